cimport cython
from libc.stdint cimport uint64_t

from chess_expert.perception.scenes cimport Stage, squares_like
from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport Kind, Size, lowest
from chess_expert.search.exchange cimport played_exchange

cdef list SQUARE_NAMES, KIND_NAMES
cdef dict MOVE_NAMES

cdef bint is_stuck(Stage stage) noexcept
cdef int victim_square(Board board, int move) noexcept

cpdef list turn(Stage stage, position, side)
cpdef list move_number(Stage stage, position, number)
cpdef list clock(Stage stage, position, plies)
cpdef list played(Stage stage, position, ago, name, start, end)
cpdef list seen_before(Stage stage, position, times)
cpdef bint in_check(Stage stage, position) except -1
cpdef bint checkmate(Stage stage, position) except -1
cpdef bint stalemate(Stage stage, position) except -1
cpdef list move_count(Stage stage, position, count)
cpdef list may_castle(Stage stage, position, side, wing)
cpdef list after_pass(Stage stage, position, result)
cpdef list without(Stage stage, position, piece, result)

@cython.locals(move=int)
cpdef list moves(Stage stage, position, name, kind, start, end)

@cython.locals(move=int)
cpdef list captures(Stage stage, position, name, victim)

@cython.locals(move=int)
cpdef list profits(Stage stage, position, name, victim, amount)

@cython.locals(move=int)
cpdef list exchange(Stage stage, position, name, gain)

@cython.locals(move=int)
cpdef list checks(Stage stage, position, name)

@cython.locals(move=int)
cpdef list checkmates(Stage stage, position, name)

@cython.locals(move=int)
cpdef list promotes(Stage stage, position, name, kind)

@cython.locals(move=int)
cpdef list castles(Stage stage, position, name, wing)

@cython.locals(move=int)
cpdef list after(Stage stage, position, name, result)
