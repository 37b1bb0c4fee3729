from libc.stdint cimport uint64_t

cdef extern from *:
    int lowest "__builtin_ctzll"(uint64_t bits)

cdef inline int population(uint64_t bits) noexcept:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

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

cdef enum Value:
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
