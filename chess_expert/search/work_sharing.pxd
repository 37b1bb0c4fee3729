cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.constants cimport Value

cdef int SLOTS


@cython.final
cdef class Claims:
    cdef unsigned long long[::1] entries

    cdef void claim(self, uint64_t key) noexcept nogil
    cdef bint is_claimed(self, uint64_t key) noexcept nogil
    cdef void release(self, uint64_t key) noexcept nogil
    cdef void refute(self, uint64_t key, int depth, int score) noexcept nogil

    @cython.locals(score=int, searched=int)
    cdef int ceiling(self, uint64_t key, int depth) noexcept nogil
