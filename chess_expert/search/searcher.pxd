cimport cython
from libc.stdint cimport int64_t

from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport Bound, Score, Size
from chess_expert.search.evaluation cimport evaluate
from chess_expert.search.generator cimport Generator
from chess_expert.search.ordering cimport Picker
from chess_expert.search.transposition cimport Table

cdef int POLL_MASK, FIFTY_MOVES, FREE_CAPTURES


# 99999 is no score, so it can signal the KeyboardInterrupt that a poll raises.
@cython.final
cdef class Searcher:
    cdef Board board
    cdef Table table
    cdef Generator generator
    cdef Picker picker
    cdef object should_stop
    cdef int64_t node_limit
    cdef readonly int64_t nodes
    cdef readonly bint stopped
    cdef int[::1] lines, line_ends

    @cython.locals(move=int, first=bint)
    cpdef tuple search_root(self, list moves, int depth, int alpha)

    cdef int try_move(
        self, int move, bint first, int depth, int ply, int alpha, int beta
    ) except 99999

    @cython.locals(
        principal=bint, in_check=bint, favourite=int, start=int, best=int, best_move=int, bound=int,
        index=int
    )
    cdef int search(self, int depth, int ply, int alpha, int beta) except 99999

    @cython.locals(in_check=bint, best=int, index=int)
    cdef int quiesce(self, int captures, int ply, int alpha, int beta, int last_move) except 99999

    cdef bint is_drawn(self, int ply) noexcept

    @cython.locals(row=int, index=int)
    cdef void extend_line(self, int move, int ply) noexcept

    cdef bint count_node(self) except -1
