cimport cython

from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport Size
from chess_expert.search.exchange cimport first_gain, static_exchange
from chess_expert.search.generator cimport Generator

cdef int TABLE_MERIT, CAPTURE_MERIT, KILLER_MERIT, HISTORY_LIMIT


@cython.final
cdef class Picker:
    cdef Generator generator
    cdef Board board
    cdef int[::1] moves, merits, killers, history

    @cython.locals(index=int)
    cdef int prepare(self, int ply, bint quiet, int favourite) noexcept

    @cython.locals(safe=bint)
    cdef int merit(self, int move, int ply) noexcept

    @cython.locals(best=int, other=int)
    cdef int pick(self, int index, int end) noexcept

    cdef bint loses_material(self, int index) noexcept

    @cython.locals(other=int)
    cdef void reward(self, int move, int ply, int depth) noexcept
