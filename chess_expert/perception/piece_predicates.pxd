cimport cython
from libc.stdint cimport uint64_t

from chess_expert.perception.position_store cimport PositionStore, squares_like
from chess_expert.search.board cimport Board, lowest, pawn_attacks, population
from chess_expert.search.constants cimport Kind, Side
from chess_expert.search.exchange cimport freedom, static_exchange

cdef uint64_t ONE
cdef const int[::1] VALUES
cdef list SQUARE_NAMES

cdef list contacts(PositionStore store, object first, object second, int flip, bint staked)

@cython.locals(side=int, kind=int, total=int)
cpdef list material(PositionStore store, position, owner, centipawns)

cpdef list stands(PositionStore store, position, piece)
cpdef list piece_count(PositionStore store, position, pattern, count)
cpdef list controls(PositionStore store, position, piece, square)
cpdef list attacks(PositionStore store, position, attacker, target)
cpdef list guards(PositionStore store, position, guard, piece)
cpdef list stake(PositionStore store, position, attacker, target, gain)
cpdef list lined_up(PositionStore store, position, slider, front, back)
cpdef list could_go(PositionStore store, position, piece, square, gain)
cpdef list scope(PositionStore store, position, piece, count)
