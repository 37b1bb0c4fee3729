cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport Board, lowest
from chess_expert.search.constants cimport Kind, Side
from chess_expert.search.count.counter cimport Count
from chess_expert.search.move_generation cimport MoveGenerator

cdef uint64_t ONE, EVERY_SQUARE
cdef const int[::1] RIGHTS_KEPT
cdef dict SIDES, KINDS, SQUARES, PIECES, MOVES


@cython.final
cdef class Position:
    cdef readonly object term
    cdef list kinds, moves, mates
    cdef dict counts
    cdef uint64_t black, key
    cdef int side, rights, en_passant, clock, plies_ahead
    cdef object past, ply
    cdef dict successors
    cdef readonly object parent
    cdef readonly int step

    cdef void lead_to(self, int step, Position successor) except *
    cdef void copy(self, Board board) except *


@cython.final
cdef class PositionStore:
    cdef Board board
    cdef MoveGenerator generator
    cdef Count count
    cdef readonly dict positions
    cdef int64_t handles
    cdef object current

    cpdef Position add(self, Board board, object past, object ply, int plies_ahead)

    @cython.locals(found=Position)
    cdef Position select(self, object position)

    @cython.locals(found=Position)
    cdef Position successor(self, Position state, int move)

    @cython.locals(state=Position, following=Position)
    cpdef object follow(self, object position, int move)

    cdef Position without_piece(self, Position state, int square)
    cdef object piece(self, int square)

    @cython.locals(found=uint64_t, index=int)
    cdef uint64_t pieces_like(self, object pattern) except? 0xDEAD

    cdef list legal_moves(self, Position state)
    cdef list moves_like(self, Position state, object pattern)


@cython.locals(square=int)
cdef uint64_t squares_like(object pattern) except? 0xDEAD
