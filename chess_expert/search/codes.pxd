cdef enum Side:
    WHITE = 0
    BLACK = 8

cdef enum Kind:
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6

cdef enum Score:
    DRAW = 0
    MATE_BOUND = 31000
    MATE = 32000
    INFINITE = 32001

cdef enum Bound:
    LOWER = 1
    UPPER = 2
    EXACT = 3

cdef enum Size:
    PLIES = 100
    PAST = 100
    MOVES = 256
