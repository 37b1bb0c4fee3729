cdef enum Boot:
    BACKTRACK = 1
    SUCCEED = 2
    ENTER = 3
    SCAN = 4
    MATCH = 5
    COMPILE = 6
    STOP = 7
    ANSWER = 9
    UNWATCH = 11
    DELIVER = 13
    DELIMITER = 15
    TWO_LIVE = 16
    FREE_LISTS = 20
    BOOT_SIZE = 400

cdef enum Live:
    LIVE_COUNT = 0
    FRAME_SLOTS = 1
    LIVE_REGISTERS = 2

cdef enum Status:
    ANSWERED = 0
    FAILED = 1
    THREW = 2

cdef enum Row:
    START = 0
    END = 1
    LOW = 2
    BASE = 3
    LIMIT = 4
    MADE = 5
    ROW_SIZE = 6

cdef enum Pred:
    ROUTE = 6
    MASK = 7
    FUNCTOR = 8
    MODULE = 9
    TARGET = 10
    META = 11
    NAMESAKE = 12
    INDEXES = 13
    LIVE = 14
    ERASED = 15
    GRAVE = 16
    CHANGED = 17
    LOCKED = 18
    COMPONENT = 19
    NOTED = 20
    FLOATS = 21
    PRED_SIZE = 22

cdef enum Route:
    UNDEFINED = 1
    BUILTIN = 2
    CALLS = 4
    QUALIFIES = 8
    UNANALYSED = 16
    TABLED = 32
    WATCHED = 64
    LARGE = 128
    MODED = 256
    EFFECT = 512
    UNSETTLED = 1024
    EXACT = 2048

cdef enum Clause:
    KEY = 0
    DIED = 1
    CODE = 2
    OWNER = 3
    RANK = 4
    EXTENT = 5
    ORIGIN = 6
    BURIED = 7
    PLACE = 8
    BODY = 9
    ARGUMENTS = 10

cdef enum Origin:
    TOLD = 0
    DERIVED = 1

cdef enum Noted:
    AS_FACTS = 1
    AS_RULES = 2

cdef enum Shape:
    FLAT = 0
    GROUND = 1
    OPEN = 2
    RULE = 3

cdef enum Index:
    NEXT_INDEX = 6
    SIGNATURE = 7
    SLOTS = 8
    CAPACITY = 9
    USED = 10
    INDEX_SIZE = 11

cdef enum Keyed:
    MASK_BITS = 60
    DEEP_PARTS = 64

cdef enum Choice:
    PREVIOUS = 0
    KIND = 1
    HEAP = 2
    TRAIL = 3
    FRAME = 4
    CONTINUATION = 5
    FLOOR = 6
    SAVED = 7
    GENERATION = 8
    AT = 9
    UNTIL = 10
    FIRST = 11
    SECOND = 12
    THIRD = 13
    CHOICE_SIZE = 14

cdef enum Resume:
    NEXT_CLAUSE = 0
    NEXT_INDEXED = 1
    NEXT_INSPECTED = 2
    NEXT_RETRACTED = 3
    NEXT_SOLUTION = 4
    NEXT_ANSWER = 5
    NEXT_CONSUMED = 6
    NEXT_NUMBER = 7
    BRANCH = 8
    OTHERWISE = 9
    CATCH = 10
    CLEANUP = 11
    GENERATOR = 12
    ROOT = 13
    NOTHING = 14
    BOTTOM = 15

cdef enum Entry:
    STATE = -1
    TABLE = 0
    LINK = 1
    SIZES = 2
    ENTRY_SIZE = 3

cdef enum Table:
    HANDLE = 0
    CALL_ENTRY = 1
    LAST_ENTRY = 2
    IDLE = 3
    MARK = 4
    OLDER_LEADER = 5
    QUEUE_HEAD = 6
    QUEUE_TAIL = 7
    TABLE_SIZE = 8

cdef enum Consumer:
    SOURCE = 0
    SEEN = 1
    FOLLOWER = 2
    RECORD_END = 3
    CONSUMER_SIZE = 4

cdef enum Link:
    HASH = 0
    PARENT = 1
    DEPTH = 2
    OUTERMOST = 3
    GROUP = 4
    LINK_SIZE = 5

cdef enum Pace:
    LONG_WALK = 1024
    ENDLESS_MASK = 65535
