cimport cython
from libc.stdint cimport uint64_t

from chess_expert.perception.scenes cimport Stage, squares_like
from chess_expert.search.board cimport Board, pawn_attacks
from chess_expert.search.codes cimport Kind, Side, lowest, population
from chess_expert.search.exchange cimport static_exchange

cdef uint64_t ONE
cdef const unsigned long long[::1] LINES
cdef const int[::1] VALUES
cdef list SQUARE_NAMES

@cython.locals(line=uint64_t)
cdef uint64_t freedom(Board board, int square) noexcept

cdef list contacts(Stage stage, object first, object second, int flip, bint staked)

@cython.locals(side=int, kind=int, total=int)
cpdef list material(Stage stage, position, owner, centipawns)

cpdef list stands(Stage stage, position, piece)
cpdef list piece_count(Stage stage, position, pattern, count)
cpdef list controls(Stage stage, position, piece, square)
cpdef list attacks(Stage stage, position, attacker, target)
cpdef list guards(Stage stage, position, guard, piece)
cpdef list stake(Stage stage, position, attacker, target, gain)
cpdef list lined_up(Stage stage, position, slider, front, back)
cpdef list could_go(Stage stage, position, piece, square, gain)
cpdef list scope(Stage stage, position, piece, count)
