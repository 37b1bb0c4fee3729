cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.codes cimport Bound, Score


@cython.final
cdef class Table:
    cdef unsigned long long[::1] words
    cdef uint64_t mask
    cdef int move, bound, depth, score

    @cython.locals(score=int)
    cdef bint probe(self, uint64_t key, int ply) noexcept

    cdef bint settles(self, int depth, int alpha, int beta) noexcept

    @cython.locals(raised=uint64_t)
    cdef void store(self, uint64_t key, int ply, int move, int bound, int depth, int score) noexcept


cdef int shift_mate(int score, int plies) noexcept
