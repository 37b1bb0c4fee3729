cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.board cimport Board

cdef int SLOTS, MAX_ERROR


@cython.final
cdef class CorrectionHistory:
    cdef Board board
    cdef int[::1] errors

    @cython.locals(key=uint64_t)
    cdef inline int slot(self, int table) noexcept nogil

    @cython.locals(error=int)
    cdef int corrected(self, int evaluation) noexcept nogil

    @cython.locals(found=int, table=int, error=int)
    cdef void update(self, int centipawns, int depth) noexcept nogil
