"""The field offsets of the records in the store, on the stacks and in tables, and their flags."""


class Boot:
    """The fixed addresses at the bottom of the store: small routines that every query uses."""

    BACKTRACK = 1
    SUCCEED = 2  # continue at `m.continuation`
    ENTER = 3  # call `m.predicate`
    SCAN = 4  # try the few clauses of `m.predicate`
    MATCH = 5  # the code of a fact that is unified as it is stored
    COMPILE = 6  # the code of a clause that has not run yet
    STOP = 7
    # Return addresses. Each follows the address of its `LiveMap`.
    ANSWER = 9  # of a query
    UNWATCH = 11  # of a loop-checked call inside another
    DELIVER = 13  # of the outermost loop-checked call
    DELIMITER = 15  # of the derivation of a table's answer
    STEP_END = 17  # of a clause or a call that is being recorded
    TWO_LIVE = 18
    FREE_LISTS = 22
    BOOT_SIZE = 400


class Code:
    """The words before a clause's first instruction.

    Plain code points at the clause's code for the other modes, or has 0 until that is needed.
    """

    TRACING = -3
    RECORDING = -2
    CODE_SIZE = -1  # of the whole block
    CODE_HEADER = 3


class LiveMap:
    """The registers that a clause still needs at some point in its code."""

    LIVE_COUNT = 0
    FRAME_SLOTS = 1  # -1 if the clause has no frame
    LIVE_REGISTERS = 2


class Status:
    """Why the instruction loop stopped."""

    ANSWERED = 0
    FAILED = 1
    THREW = 2


class ClauseList:
    """A sequence of clauses: a window on a block of their addresses (see `clauses.indexing`)."""

    START = 0
    END = 1
    LOW = 2  # the lowest word of the block that was ever used
    BASE = 3
    LIMIT = 4
    MADE = 5  # the generation in which the block was allocated
    LIST_SIZE = 6


class Pred:
    """A predicate: a name and arity in one module. It begins with the list of all its clauses."""

    ROUTE = 6
    MASK = 7  # bit N: some clause has had a non-variable as argument N
    FUNCTOR = 8
    MODULE = 9
    TARGET = 10  # where an undefined one resolves to; a builtin's number
    META = 11  # bit N: argument N needs the caller's module
    SAME_NAME = 12  # the next record with the same name
    INDEXES = 13
    LIVE = 14
    ERASED = 15  # how many erased clauses are still in its lists
    LAST_ERASED = 16  # the head of the chain of those
    CHANGED = 17  # the generation of the latest change
    LOCKED = 18  # it belongs to the library, whose clauses programs cannot change
    COMPONENT = 19  # of loop-checked predicates that call each other; odd if they may make terms
    NOTED = 20  # how forward rules take its changes; see `Noted`
    FLOATS = 21  # bit N: argument N of some clause has a decimal that was read as a float
    LIBRARY = 22  # its module is the library's, so a call to it is no step of a proof
    OPEN_CLAUSES = 23  # how many of the live ones have a body or a variable
    UNCERTAIN_FACTS = 24
    PRED_SIZE = 25


class Route:
    """The flags of a predicate that keep a call from going straight to a scan of its clauses."""

    UNDEFINED = 1
    BUILTIN = 2
    CALLS = 4  # call/N
    QUALIFIES = 8  # some arguments get the caller's module
    UNANALYSED = 16  # whether it needs the loop check is not yet known
    TABLED = 32
    WATCHED = 64  # its calls go through the loop check
    LARGE = 128  # it has enough clauses to be indexed
    MODED = 256  # tabled, keeping the best answers
    EFFECT = 512  # a builtin that changes or reads something outside the query
    UNSETTLED = 1024  # forward rules conclude it, and may be behind
    EXACT = 2048  # it has exact decimals, in a program that is not exact as a whole
    STRICT = 4096  # a builtin that cannot run on an unknown value


class Clause:
    """A stored clause. The arguments of its head follow the body, and their subterms follow."""

    KEY = 0  # of the first argument
    DIED = 1  # the generation that erased it
    CODE = 2
    OWNER = 3
    RANK = 4  # the generation that added it, negated if it went in front
    EXTENT = 5  # words << 2 | Shape
    ORIGIN = 6  # file number << 32 | line
    NEXT_ERASED = 7  # in the owner's chain of erased clauses; until then, a count of its calls
    PLACE = 8  # in its predicate's order: its rank, unless it replaces an older clause
    BODY = 9
    ARGUMENTS = 10


class Origin:
    """The origins of clauses that come from no file."""

    TOLD = 0  # asserted
    DERIVED = 1  # by forward rules, which alone decide when it goes


class Noted:
    """What a change to a predicate means to the forward rules that read it."""

    AS_FACTS = 1  # a ground fact is logged, and any other clause makes them start afresh
    AS_RULES = 2  # any clause makes them start afresh


class Shape:
    """The kind of a clause, from the simplest to the most general."""

    FLAT = 0  # a fact of atoms and small integers
    GROUND = 1  # any other fact without variables, or an uncertain fact (see `unknown_values`)
    OPEN = 2  # a fact with variables
    RULE = 3


class Index:
    """A hash table of clauses. It begins with the `ClauseList` of the clauses that have no key."""

    NEXT_INDEX = 6
    SIGNATURE = 7  # argument number + 1, or minus the mask of a combined index
    SLOTS = 8  # pairs of a key and either a clause or a negated clause list
    CAPACITY = 9
    USED = 10
    INDEX_SIZE = 11


class IndexLimit:
    """How much of a clause's head an index can use."""

    MASK_BITS = 60  # arguments
    DEEP_PARTS = 64  # parts of each, which also bounds the recursion over them


class Choice:
    """A choice point. The saved argument registers follow it, then the next choice point."""

    PREVIOUS = 0
    KIND = 1
    HEAP = 2
    TRAIL = 3
    FRAME = 4
    CONTINUATION = 5
    FLOOR = 6  # the top of the frames that it protects
    SAVED = 7
    LOG = 8
    CONDITION = 9
    GENERATION = 10
    # The rest belong to its kind.
    AT = 11
    UNTIL = 12
    FIRST = 13
    SECOND = 14
    THIRD = 15
    CHOICE_SIZE = 16


class Resume:
    """The kind of a choice point. The first four hold a position in a `ClauseList`."""

    NEXT_CLAUSE = 0
    NEXT_INDEXED = 1
    NEXT_INSPECTED = 2
    NEXT_RETRACTED = 3
    NEXT_SOLUTION = 4  # of a Python predicate
    NEXT_ANSWER = 5  # of a complete table
    NEXT_CONSUMED = 6  # of a table that is still growing
    NEXT_NUMBER = 7  # of between/3
    BRANCH = 8
    OTHERWISE = 9  # the branch after a condition, a negation or a findall
    CATCH = 10
    CLEANUP = 11
    GENERATOR = 12  # stands below the derivation of a table's answers
    ROOT = 13  # stands below the outermost loop-checked call
    NOTHING = 14
    BOTTOM = 15
    FORK = 16  # the other outcome of a test of an unknown value
    NEXT_ROW = 17  # of a relation that was derived bottom up
    RUN_OUT = 18  # stands below a call in a trial
    UNSEEN = 19  # stands below what follows an answer whose repeats are not wanted
    COUNTED = 20  # stands below a watched call whose answers are only counted


class Bag:
    """The header of a findall's list of solutions."""

    OUTER_BAG = 0
    OPEN_TAIL = 1  # the address of the list's last tail
    BEGUN_UNDER = 2  # the condition
    HAS_DOUBTFUL = 3  # some solution holds under a narrower one
    SOLUTIONS = 4
    BAG_SIZE = 5


class Entry:
    """A call or an answer in a `TableStore`. Its packed key follows, and then its packed value."""

    STATE = -1  # calls alone: 0 if not evaluated, -1 if complete, -2 if read too, or its handle
    TABLE = 0  # the entry of the call that it answers; 0 for a call
    LINK = 1  # a call's first answer; an answer's next
    SIZES = 2  # of the value << 32 | of the key; 0 once a better answer has replaced it
    ENTRY_SIZE = 3


class Table:
    """A table under evaluation. The last three fields matter only in a leader."""

    HANDLE = 0  # a serial number << 28 | its place on the stack
    CALL_ENTRY = 1
    LAST_ENTRY = 2
    IDLE = 3  # the consumers that have seen every answer
    MARK = 4  # the top of the consumers when it began
    OLDER_LEADER = 5
    QUEUE_HEAD = 6  # the consumers that have answers to see
    QUEUE_TAIL = 7
    TABLE_SIZE = 8


class Consumer:
    """A suspended call to a table. Its packed template and frames follow."""

    SOURCE = 0  # the table's handle
    SEEN = 1  # the latest entry that it has taken
    FOLLOWER = 2  # in its list or queue
    RECORD_END = 3
    SUSPENDED_UNDER = 4  # the condition
    CONSUMER_SIZE = 5


class Mode:
    """How the search of a watched call goes on (see `loops.loop_check`)."""

    WATCHING = 0  # depth first, looking for a sign that it repeats itself
    STANDARD = 1  # depth first, since it ends
    UNWATCHED = 2  # depth first, since tables could not take over
    FROM_TABLES = 3
    PRUNED = 4  # depth first, without repeated derivations
    CATCHING_UP = 5  # depth first, passing over the answers that it gave while it was pruned
    TRIAL = 6
    QUIET = 7  # depth first, since it ends, but looking for a sign of repeated derivations


class Verdict:
    """Whether the depth-first search of a call ends."""

    UNTRIED = 0
    ENDS = 1
    LOOPS = 2
    UNKNOWN = 3  # its terms may grow, or are too large, or it raises an error


class Sampling:
    """How closely a watched search is looked at. Its steps are its calls and its returns."""

    SAMPLE_MASK = 15  # one step in 16 is noted
    SHORT_SEARCH = 256  # steps, in which only those are looked at, and repeats are not avoided
    CHEAP_PARTS = 32  # of a call that is worth looking at each time
    LARGEST = 1000  # parts of a call or an answer; a search with a larger one is not watched


class Position:
    """Where a watched call stands in the one around it."""

    LAST = 0
    INNER = 1
    IN_TABLE = 2  # that one is being answered from tables


class Polling:
    """How often a long traversal, which counts as no inference, has the limits checked."""

    LONG_TRAVERSAL = 1024  # parts of a term
    ENDLESS_MASK = 65535  # a traversal that unfolds shared parts polls once in so many steps
