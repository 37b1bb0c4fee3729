cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.constants cimport Bound, Value

cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void *address)


@cython.final
cdef class TranspositionTable:
    cdef readonly object memory
    cdef unsigned long long[::1] words
    cdef uint64_t buckets
    cdef int age, move, bound, depth, score, evaluation

    cpdef void next_age(self) noexcept nogil
    cdef inline int64_t bucket(self, uint64_t key) noexcept nogil

    cdef void prefetch_bucket(self, uint64_t key) noexcept nogil

    @cython.locals(score=int, slot=int64_t)
    cdef bint probe(self, uint64_t key, int ply) noexcept nogil

    cdef bint allows_cutoff(self, int depth, int beta) noexcept nogil
    cdef bint is_better_estimate(self, int estimate) noexcept nogil

    @cython.locals(entry=uint64_t, slot=int64_t)
    cdef void store(
        self, uint64_t key, int ply, int move, int bound, int depth, int score, int evaluation
    ) noexcept nogil

    cdef inline uint64_t key_in(self, int64_t slot) noexcept nogil

    @cython.locals(depth=int, age=int)
    cdef inline int keep_priority(self, int64_t slot) noexcept nogil


cdef int shift_mate(int score, int plies) noexcept nogil
