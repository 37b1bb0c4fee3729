"""The instruction set.

An operand that names a register is an index: from 0 up for the X registers, which a call
overwrites, and from -1 down for the slots of the current frame. `live` is the address of a
`LiveMap`; it stands last, so a return address finds it at -1.
`otherwise` is where a test jumps when it fails. A test that merely backtracks has 0 for its `live`.
"""


class Op:
    """An instruction, with its operands beside it."""

    MOVE = 0  # to, from
    MOVE_TWO = 1  # to, from, to, from
    PUT_CONSTANT = 2  # to, cell
    PUT_VARIABLE = 3  # to, to
    PUT_STRUCTURE = 4  # to, functor; UNIFY instructions follow
    PUT_LIST = 5  # to; UNIFY instructions follow
    PUT_PAIR = 6  # to, head, tail
    PUT_TERM = 7  # to, start and end of a record in the store, the generation of its clause
    GET_CONSTANT = 8  # from, cell
    GET_VALUE = 9  # from, from
    GET_STRUCTURE = 10  # from, functor; UNIFY instructions follow
    GET_LIST = 11  # from; UNIFY instructions follow
    GET_PAIR = 12  # from, to head, to tail
    GET_TAIL = 13  # from, from head, to tail
    UNIFY_VARIABLE = 14  # to
    UNIFY_VALUE = 15  # from
    UNIFY_CONSTANT = 16  # cell
    UNIFY_VOID = 17
    ADD = 18  # to, from, from
    ADD_CONSTANT = 19  # to, from, cell
    SUBTRACT = 20  # to, from, from
    APPLY = 21  # to, from, from, functor
    EVALUATE = 22  # to, from
    COMPARE = 23  # from, from, orders, otherwise, live
    COMPARE_CONSTANT = 24  # from, cell, orders, otherwise, live
    ORDER = 25  # from, from, orders, otherwise, live
    EXPECT = 26  # from, cell, orders, otherwise, live: SAME if it is that cell, else UNORDERED
    TYPE = 27  # from, kinds, otherwise, live
    UNIFIABLE = 28  # to, from, from, live
    ALLOCATE = 29  # slots
    CALL = 30  # predicate, live
    LAST_CALL = 31  # predicate; leaves the frame first
    EXECUTE = 32  # predicate; the clause has no frame
    RETURN = 33  # leaves the frame, then proceeds
    PROCEED = 34
    JUMP = 35  # address
    TRY = 36  # to barrier, alternative (which follows a `live`), kind of choice point
    LEVEL = 37  # to barrier
    CUT = 38  # barrier, live
    SOFT_CUT = 39  # barrier
    WAKE = 40  # live
    RESERVE = 41
    NOTE = 42  # from: a step to add to the log
    NOTE_COPY = 43  # from: the same, with its variables as they are now
    PUT_MARK = 44  # to: a number that changes with every guess at an unknown value
    # The rest stand only in the boot code, at the addresses that `Boot` names.
    FAIL = 45
    ENTER = 46
    DELIVER = 47
    SCAN = 48
    MATCH = 49
    COMPILE = 50
    ANSWER = 51
    STOP = 52
    ADD_ANSWER = 53
    CLOSE_STEP = 54


class Register:
    """How the X registers are used. Arguments come first."""

    MAX_ARITY = 1024
    CUT_BARRIER = 1030  # the choice point that was newest when the predicate was called
    TEMPORARIES = 1031
    COUNT = 1280
