cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport Board, lowest, population
from chess_expert.search.constants cimport Kind, Side
from chess_expert.search.evaluation.constants cimport Feature

cdef int SLOTS, FAR
cdef uint64_t ONE, A_FILE
cdef const unsigned long long[::1] KEYS, PAWN_ATTACKS, PATHS, FLANKS
cdef const int[::1] SPOTS, DISTANCES

@cython.locals(result=uint64_t, _=int)
cdef uint64_t flipped(uint64_t bits) noexcept nogil


@cython.final
cdef class PawnEvaluator:
    cdef Board board
    cdef const long long[::1] weights
    cdef int[::1] counts
    cdef unsigned long long[::1] keys, passers
    cdef long long[::1] sums
    cdef uint64_t passed
    cdef int sign

    cdef inline int64_t weigh(self, int feature, int count) noexcept nogil
    cdef int64_t evaluate(self, int sign) noexcept nogil

    @cython.locals(nearest=int)
    cdef int64_t side(self, uint64_t own, uint64_t enemy, int king, int enemy_king) noexcept nogil

    @cython.locals(total=int64_t)
    cdef int64_t structure(self, int square, uint64_t own, uint64_t enemy) noexcept nogil

    cdef int64_t passer(self, int square, int king, int enemy_king) noexcept nogil

    @cython.locals(total=int64_t, file=int, middle=int)
    cdef int64_t shelter(self, uint64_t own, uint64_t enemy, int king) noexcept nogil
