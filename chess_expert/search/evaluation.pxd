cimport cython

from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport lowest

cdef const int[::1] MIDDLEGAME, ENDGAME, PHASES
cdef int FULL_PHASE, TEMPO


@cython.final
cdef class Evaluator:
    cdef Board board

    cpdef int evaluate(self) noexcept
