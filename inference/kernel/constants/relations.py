"""The steps of a join, the record of a derivation, and the ways to ask a relation a question."""


class Join:
    """What a step of a plan does (see `relations.joins`)."""

    SCAN_ROWS = 0  # tries each row in a range
    LOOK_UP = 1  # tries the rows that an index has for a key
    FIND_ROW = 2  # tries the one row with a whole key
    HAS_ROW = 3  # tests for a row of a plain set, however new it is
    SAME_VALUE = 4  # tests whether two registers are equal
    COMPARE_NUMBERS = 5
    SCREEN = 6  # that comparison before its turn, so it passes all that is no number
    REFUSE_NEGATIVE = 7  # raises an error for a negative number
    COMPARE_TERMS = 8
    TEST_TYPE = 9
    CALCULATE = 10
    NEGATE = 11
    AGGREGATE = 12  # a sum, or with an order that it accepts, the least or the greatest
    # Each chain of steps ends with one of these.
    FOUND = 13  # a negation fails
    GATHER = 14  # an aggregate gets an answer; `is_once` if they come in Prolog's own order
    EMIT = 15  # the head gets a row
    IMPROVE = 16  # it gets one that may replace another


class Derivation:
    """How a row came about: a record in a recorded model.

    An aggregate's record has the number of its answers for STEPS, and the record of the last that
    is shown for SOURCE. Each of those has the one before it there, or 0.
    """

    STEPS = 0  # the rules and facts in its proof
    SOURCE = 1  # the number of its rule, or for a fact its predicate, negated
    REGISTERS = 2
    FACT_RANK = 2
    FACT_ORIGIN = 3
    FACT_VALUES = 4


class Asking:
    """The varieties of `relations.calls.Question`."""

    FACTORED = 0  # each call searches on its own, if the rules allow that
    SHARED = 1  # calls share the answers to the calls that they make
    RECORDED = 2  # likewise, with proofs
    RECORDED_ALONE = 3  # for the proof of one answer
    LENIENT = 4  # added to RECORDED: a proof may rest on a value that was bettered later
    MAX_COLUMNS = 24
