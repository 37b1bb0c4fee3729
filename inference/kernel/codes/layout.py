"""Where things stand in the store, the frames and the choice points.

Cython gives all the members of a `.pxd` one namespace, so no name occurs twice.
"""


class Boot:
    """The fixed addresses at the bottom of the store."""

    BACKTRACK = 1
    SUCCEED = 2  # continue at `m.continuation`
    ENTER = 3  # call `m.predicate`
    SCAN = 4  # try the few clauses of `m.predicate`
    MATCH = 5  # the code of a fact that is unified as it is stored
    COMPILE = 6  # the code of a clause that has not run yet
    STOP = 7
    # Return addresses. Each follows the address of its `Live` map.
    ANSWER = 9  # of a query
    UNWATCH = 11  # of a watched call inside another
    DELIVER = 13  # of the outermost watched call
    DELIMITER = 15  # of the derivation of a table's answer
    TWO_LIVE = 16
    FREE_LISTS = 20
    BOOT_SIZE = 400


class Live:
    """The registers that a clause still needs at some point in its code."""

    LIVE_COUNT = 0
    FRAME_SLOTS = 1  # -1 if the clause has no frame
    LIVE_REGISTERS = 2


class Status:
    """Why the instruction loop stopped."""

    ANSWERED = 0
    FAILED = 1
    THREW = 2


class Row:
    """A sequence of clauses: a window on a block of their addresses."""

    START = 0
    END = 1
    LOW = 2  # the lowest word of the block that was ever used
    BASE = 3
    LIMIT = 4
    MADE = 5  # the generation in which the block was allocated
    ROW_SIZE = 6


class Pred:
    """A name and arity in one module. It begins with the `Row` of all its clauses."""

    ROUTE = 6
    MASK = 7  # bit N: some clause has had a non-variable as argument N
    FUNCTOR = 8
    MODULE = 9
    TARGET = 10  # where an undefined one resolves to; a builtin's number
    META = 11  # bit N: argument N needs the caller's module
    NAMESAKE = 12  # the next record with the same name
    INDEXES = 13
    LIVE = 14
    ERASED = 15  # how many erased clauses wait in GRAVE
    GRAVE = 16
    CHANGED = 17  # the generation of the latest change
    LOCKED = 18  # it belongs to the library, whose clauses programs cannot change
    COMPONENT = 19  # shared by watched predicates that call each other
    NOTED = 20  # how forward rules take its changes; see `Noted`
    FLOATS = 21  # bit N: argument N of some clause has a decimal that was read as a float
    PRED_SIZE = 22


class Route:
    """The reasons why a call cannot go straight to a scan of the clauses."""

    UNDEFINED = 1
    BUILTIN = 2
    CALLS = 4  # call/N
    QUALIFIES = 8
    UNANALYSED = 16
    TABLED = 32
    WATCHED = 64
    LARGE = 128
    MODED = 256  # tabled, keeping the best answers
    EFFECT = 512  # a builtin that changes or reads something outside the query
    UNSETTLED = 1024  # forward rules conclude it, and may be behind
    EXACT = 2048  # it has exact decimals, in a program that is not exact as a whole


class Clause:
    """A stored clause. The arguments of its head follow the body, and their subterms follow."""

    KEY = 0  # of the first argument
    DIED = 1  # the generation that erased it
    CODE = 2
    OWNER = 3
    RANK = 4  # the generation that added it, negated if it went in front
    EXTENT = 5  # words << 2 | Shape
    ORIGIN = 6  # file number << 32 | line
    BURIED = 7  # the next clause in the owner's GRAVE; until then, its calls without code
    PLACE = 8  # in its predicate's order: its rank, unless it replaces an older clause
    BODY = 9
    ARGUMENTS = 10


class Origin:
    """The origins that are in no file."""

    TOLD = 0
    DERIVED = 1  # by forward rules, which alone decide when it goes


class Noted:
    """What a change to a predicate means to the forward rules, if they read it."""

    AS_FACTS = 1  # a ground fact is news, and any other clause reshapes them
    AS_RULES = 2  # any clause reshapes them


class Shape:
    """How much a clause needs of the machine."""

    FLAT = 0  # a fact of atoms and small integers
    GROUND = 1  # any other fact without variables
    OPEN = 2  # a fact with variables
    RULE = 3


class Index:
    """A hash table of clauses. It begins with the `Row` of the clauses that have no key."""

    NEXT_INDEX = 6
    SIGNATURE = 7  # argument number + 1, or minus the mask of a combined index
    SLOTS = 8  # pairs of a key and either a clause or a negated row
    CAPACITY = 9
    USED = 10
    INDEX_SIZE = 11


class Keyed:
    """How much of a clause's head an index can go by."""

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
    GENERATION = 8
    # The rest belong to its kind.
    AT = 9
    UNTIL = 10
    FIRST = 11
    SECOND = 12
    THIRD = 13
    CHOICE_SIZE = 14


class Resume:
    """What backtracking into a choice point does. The first four hold a place in a row."""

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
    ROOT = 13  # stands below the outermost watched call
    NOTHING = 14
    BOTTOM = 15


class Entry:
    """A call or an answer in a table space. The record of its key follows, then of its value."""

    STATE = -1  # calls alone: 0 if not evaluated, -1 if complete, else the table's handle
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
    """A suspended call to a table. The record of its template and its frames follows."""

    SOURCE = 0  # the table's handle
    SEEN = 1  # the latest entry that it has taken
    FOLLOWER = 2  # in its list or queue
    RECORD_END = 3
    CONSUMER_SIZE = 4


class Link:
    """The arguments of the heap term that stands for an active watched call."""

    HASH = 0
    PARENT = 1
    DEPTH = 2
    OUTERMOST = 3  # the ROOT choice point
    GROUP = 4  # the predicate's component
    LINK_SIZE = 5


class Pace:
    """When work that is no inference brings the next look at the limits forward."""

    LONG_WALK = 1024  # parts of a term
    ENDLESS_MASK = 65535  # a walk that unfolds shared parts looks once in so many steps
