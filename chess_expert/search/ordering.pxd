cimport cython

from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport Side, Size
from chess_expert.search.exchange cimport first_gain, static_exchange
from chess_expert.search.generator cimport Generator

cdef int CAPTURE_MERIT, KILLER_MERIT, QUIET_MERIT, HISTORY_BITS


@cython.final
cdef class Picker:
    cdef Generator generator
    cdef Board board
    cdef int[::1] moves, merits, unrated, killers, steps
    cdef short[::1] history, sequels, spoils
    cdef unsigned long long[::1] threats

    @cython.locals(index=int, start=int)
    cdef int prepare(self, int ply, bint quiet, int favourite) noexcept

    @cython.locals(best=int, other=int, merit=int, move=int)
    cdef int pick(self, int ply, int index, int end) noexcept

    cdef inline int merit(self, int move, int ply) noexcept

    @cython.locals(other=int)
    cdef int keep_forcing(self, int index, int end) noexcept

    cdef bint is_quiet(self, int move) noexcept
    cdef inline bint is_sound(self, int capture) noexcept
    cdef bint is_bad_capture(self, int index) noexcept
    cdef bint is_killer(self, int index) noexcept
    cdef int step(self, int move) noexcept
    cdef inline int spoil(self, int capture) noexcept

    @cython.locals(flees=int, dares=int)
    cdef inline int circumstance(self, int move, int ply) noexcept

    cdef int record(self, int move, int ply) noexcept

    @cython.locals(earlier=int, bonus=int, quiet=bint)
    cdef void reward(self, int ply, int index, int depth) noexcept

    @cython.locals(slot=int, back=int)
    cdef void reward_last(self, int ply, int depth) noexcept

    @cython.locals(slot=int, back=int)
    cdef inline void adjust(self, int move, int ply, int bonus) noexcept


cdef int nudged(int record, int bonus) noexcept
