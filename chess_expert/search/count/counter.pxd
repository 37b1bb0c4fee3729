cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.board cimport Board, lowest
from chess_expert.search.constants cimport Kind, Side, Size
from chess_expert.search.count.constants cimport Net, Plan
from chess_expert.search.exchange cimport first_gain, freedom, played_exchange, static_exchange
from chess_expert.search.move_generation cimport MoveGenerator

cdef int SHARP, PAWN_VALUE

cdef int plus(int net, int material) noexcept
cdef int victim_square(Board board, int move) noexcept


@cython.final
cdef class Count:
    cdef MoveGenerator generator
    cdef Board board
    cdef int reply, least, plan, blow, prey, most, staked, ready_count
    cdef int[::1] ready, ranks

    cdef int main_line(self, int move) noexcept
    cdef bint is_forcing(self, int move) noexcept

    @cython.locals(index=int, gain=int)
    cdef void note_ready_blows(self) noexcept

    @cython.locals(index=int, first=int, threatened=int, _=int)
    cdef void try_replies(self, bint is_check, bint is_forcing) noexcept

    cdef int rank_of(self, int reply, int threatened, bint is_check) noexcept

    @cython.locals(index=int)
    cdef int follow_up(self, int ply, bint with_checks, int enough) noexcept

    @cython.locals(index=int)
    cdef bint is_ready(self, int move) noexcept

    cdef void consider(self, int gain, int plan, int blow, int prey) noexcept
    cdef void consider_gain(self, int move, int ply) noexcept
    cdef void consider_escape(self, int move, int ply) noexcept

    @cython.locals(index=int, least=int, prey=int)
    cdef void consider_check(self, int move, int ply) noexcept

    cdef int exposed_by_check(self) noexcept

    @cython.locals(most=int)
    cdef int most_at_stake(self, bint pieces_only) noexcept

    cdef int at_risk(self, int ply) noexcept

    @cython.locals(index=int, most=int)
    cdef int best_exchange(self, int ply) noexcept

    @cython.locals(mated=bint)
    cdef bint is_mate(self, int move, int ply) noexcept

    @cython.locals(index=int)
    cdef int mating_move(self, int ply) noexcept

    @cython.locals(index=int)
    cdef bint is_helpless(self, int ply) noexcept
