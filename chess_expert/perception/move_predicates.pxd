cimport cython
from libc.stdint cimport uint64_t

from chess_expert.perception.position_store cimport PositionStore, squares_like
from chess_expert.search.board cimport lowest
from chess_expert.search.constants cimport Kind, Size
from chess_expert.search.count.counter cimport victim_square
from chess_expert.search.exchange cimport first_gain, played_exchange

cdef list SQUARE_NAMES, KIND_NAMES
cdef dict MOVE_NAMES

cdef bint is_stuck(PositionStore store) noexcept

cpdef list turn(PositionStore store, position, side)
cpdef list move_number(PositionStore store, position, number)
cpdef list clock(PositionStore store, position, plies)
cpdef list played(PositionStore store, position, ago, name, start, end)
cpdef list seen_before(PositionStore store, position, times)
cpdef bint in_check(PositionStore store, position) except -1
cpdef bint checkmate(PositionStore store, position) except -1
cpdef bint stalemate(PositionStore store, position) except -1
cpdef list move_count(PositionStore store, position, count)
cpdef list may_castle(PositionStore store, position, side, wing)
cpdef list after_pass(PositionStore store, position, result)
cpdef list without(PositionStore store, position, piece, result)

@cython.locals(move=int)
cpdef list moves(PositionStore store, position, name, kind, start, end)

@cython.locals(move=int)
cpdef list captures(PositionStore store, position, name, victim)

@cython.locals(move=int)
cpdef list profits(PositionStore store, position, name, victim, amount)

@cython.locals(move=int)
cpdef list exchange(PositionStore store, position, name, gain)

@cython.locals(move=int)
cpdef list calm_move(PositionStore store, position, name, kind, start, end)

@cython.locals(move=int, targets=uint64_t)
cpdef list attacks_two(PositionStore store, position, name)

@cython.locals(move=int)
cpdef list checks(PositionStore store, position, name)

@cython.locals(move=int)
cpdef list checkmates(PositionStore store, position, name)

@cython.locals(move=int)
cpdef list promotes(PositionStore store, position, name, kind)

@cython.locals(move=int)
cpdef list castles(PositionStore store, position, name, wing)

@cython.locals(move=int)
cpdef list after(PositionStore store, position, name, result)
