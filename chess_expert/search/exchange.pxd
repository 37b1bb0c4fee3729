cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.board cimport Board, lowest
from chess_expert.search.constants cimport Kind, Side, Size
from chess_expert.search.move_generation cimport MoveGenerator

cdef uint64_t ONE
cdef int PAWN_VALUE
cdef const unsigned long long[::1] LINES
cdef const int[::1] VALUES

cdef int first_gain(Board board, int move) noexcept nogil

@cython.locals(line=uint64_t)
cdef uint64_t freedom(Board board, int square) noexcept

cpdef int static_exchange(Board board, int move) noexcept nogil

@cython.locals(kind=int)
cdef int recapture(Board board, int target, int standing, int side, uint64_t occupied) noexcept nogil

@cython.locals(index=int, reply=int, cheaper=bint)
cpdef int played_exchange(MoveGenerator generator, int move, int ply) noexcept
