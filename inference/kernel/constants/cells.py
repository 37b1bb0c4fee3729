"""What a 64-bit cell can hold.

    REF, STRUCT, LIST, BOX    address << 3 | tag     a pointer into the same area
    ATOM                      number << 3 | tag
    INT                       value << 3 | tag       61 bits, signed
    FUNCTOR                   arity << 32 | atom + 2 heads a structure's arguments or a box's bytes
    BARRIER                   choice << 3 | tag      how far a cut cuts; negative for a code address

An unbound variable is a REF to itself, and every variable lives on the heap. A LIST points at
a head and a tail. Address 0 is never used, so the cell 0 means "none".
"""


class Tag:
    """The low three bits of a cell. Pointers come first: `cell & 4` is 0 for them alone."""

    REF = 0
    STRUCT = 1
    LIST = 2
    BOX = 3
    ATOM = 4
    INT = 5
    FUNCTOR = 6
    BARRIER = 7


class Header:
    """The kinds of box: the low halves of the FUNCTOR cells that name no atom.

    A box's arity counts its words.
    """

    FLOAT = 6
    BIG = 14
    RATIONAL = 22
    STRING = 30
    SUSPENDED = 38  # follows a variable that has suspended goals; the list of them comes next
    NAME_BITS = 0x7FFFFFFF


class Order:
    """The outcome of a comparison, as one bit, so that a test can accept several."""

    BELOW = 1
    SAME = 2
    ABOVE = 4
    UNORDERED = 8


class Worlds:
    """The two conditions that rest on no unknown value. `condition ^ 1` is always the opposite."""

    ALWAYS = 0
    NEVER = 1


class TextForm:
    """The kinds of term that can hold text."""

    AS_ATOM = 0
    AS_STRING = 1
    AS_CODES = 2
    AS_CHARS = 3


class FastPath:
    """The special result and the limits of the fast paths (see `fast_paths`)."""

    DEFER = -2
    LONGEST = 10000  # characters; longer text goes to the builtin, which checks the memory limit
    MAX_CODE = 0x10FFFF


class Atom:
    """The cells of the atoms that the kernel itself uses, which every database interns first."""

    NIL = 44
    CONS = 52
    COMMA = 60
    SEMICOLON = 68
    BAR = 76
    ARROW = 84
    SOFT_ARROW = 92
    NOT = 100
    COLON = 108
    NECK = 116
    LESS = 124
    EQUAL = 132
    GREATER = 140
    PLUS = 148
    MINUS = 156
    TIMES = 164
    DIVIDE = 172
    QUOTIENT = 180
    SHIFT_LEFT = 188
    SHIFT_RIGHT = 196
    AND = 204
    OR = 212
    XOR = 220
    MOD = 228
    REM = 236
    DIV = 244
    MIN = 252
    MAX = 260
    ABS = 268
    TRUE = 276
    FALSE = 284
    FAIL = 292
    CALL = 300
    THROW = 308
    SYSTEM = 316
    USER = 324
    SOLVE = 332
    TRY = 340
    WAKE = 348
    RESUME = 356
    CLEAN_UP = 364
    ABORT = 372
    UNIFIABLE = 380
    MODED = 388
    LOOPING = 396
    EACH_ARGUMENT = 404
    COUNT_FROM = 412
    EXIT = 420
    BUILTIN = 428
    CLAUSES = 436
    TABLED = 444
    BEST = 452
    WATCHED = 460
    POWER = 468
    CARET = 476
    RULE_STEP = 484
    FACT_STEP = 492
    CALL_STEP = 500
    DOUBT = 508
    LEMMA = 516
    CASES = 524
    BLANK = 532
    TRACED = 540
    DERIVED_FACT = 548
    OFF = 556
    MET = 564
    UNCERTAIN = 572
    DOUBTFUL = 580
    POSSIBLE_LIST = 588
    ABSENT = 596


# Any other known atom is spelled as its name in lower case.
SPELLINGS = {
    Atom.NIL: "[]",
    Atom.CONS: "[|]",
    Atom.COMMA: ",",
    Atom.SEMICOLON: ";",
    Atom.BAR: "|",
    Atom.ARROW: "->",
    Atom.SOFT_ARROW: "*->",
    Atom.NOT: "\\+",
    Atom.COLON: ":",
    Atom.NECK: ":-",
    Atom.LESS: "<",
    Atom.EQUAL: "=",
    Atom.GREATER: ">",
    Atom.PLUS: "+",
    Atom.MINUS: "-",
    Atom.TIMES: "*",
    Atom.DIVIDE: "/",
    Atom.QUOTIENT: "//",
    Atom.SHIFT_LEFT: "<<",
    Atom.SHIFT_RIGHT: ">>",
    Atom.POWER: "**",
    Atom.CARET: "^",
    Atom.AND: "/\\",
    Atom.OR: "\\/",
    Atom.SOLVE: "$solve",
    Atom.TRY: "$try",
    Atom.WAKE: "$wake",
    Atom.RESUME: "$resume",
    Atom.CLEAN_UP: "$clean_up",
    Atom.ABORT: "$abort",
    Atom.UNIFIABLE: "$unifiable",
    Atom.MODED: "$moded",
    Atom.LOOPING: "$looping",
    Atom.EACH_ARGUMENT: "$each_argument",
    Atom.COUNT_FROM: "$count_from",
    Atom.RULE_STEP: "$rule",
    Atom.FACT_STEP: "$fact",
    Atom.CALL_STEP: "$call",
    Atom.ABSENT: "$absent",
    Atom.DOUBT: "$doubt",
    Atom.LEMMA: "$lemma",
    Atom.CASES: "$cases",
    Atom.BLANK: "$blank",
    Atom.TRACED: "$traced",
    Atom.DERIVED_FACT: "$derived",
    Atom.MET: "$met",
    Atom.UNCERTAIN: "$uncertain",
    Atom.DOUBTFUL: "$doubtful",
    Atom.POSSIBLE_LIST: "$possible_list",
}
NAMES = {
    cell: SPELLINGS.get(cell, name.lower()) for name, cell in vars(Atom).items() if name.isupper()
}
