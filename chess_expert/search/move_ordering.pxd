cimport cython

from chess_expert.search.board cimport Board
from chess_expert.search.constants cimport Side, Size
from chess_expert.search.exchange cimport first_gain, static_exchange
from chess_expert.search.move_generation cimport MoveGenerator

cdef int CAPTURE_PRIORITY, KILLER_PRIORITY, QUIET_PRIORITY, HISTORY_BITS


@cython.final
cdef class MovePicker:
    cdef MoveGenerator generator
    cdef Board board
    cdef int[::1] moves, priorities, unrated, killers, steps
    cdef short[::1] history, continuations, capture_history
    cdef unsigned long long[::1] threats

    cdef share_histories(self, MovePicker other)

    @cython.locals(index=int, start=int)
    cdef int prepare(self, int ply, bint quiet, int hash_move) noexcept nogil

    @cython.locals(best=int, other=int, priority=int, move=int)
    cdef int pick(self, int ply, int index, int end) noexcept nogil

    cdef inline int priority(self, int move, int ply) noexcept nogil

    @cython.locals(other=int)
    cdef int keep_forcing(self, int index, int end) noexcept nogil

    cdef bint is_quiet(self, int move) noexcept nogil
    cdef inline bint is_sound(self, int capture) noexcept nogil
    cdef bint is_bad_capture(self, int index) noexcept nogil
    cdef bint is_killer(self, int index) noexcept nogil
    cdef int step(self, int move) noexcept nogil
    cdef inline int capture_slot(self, int capture) noexcept nogil

    @cython.locals(flees=int, dares=int)
    cdef inline int history_slot(self, int move, int ply) noexcept nogil

    cdef int history_score(self, int move, int ply) noexcept nogil

    @cython.locals(earlier=int, bonus=int, quiet=bint)
    cdef void reward(self, int ply, int index, int depth) noexcept nogil

    @cython.locals(slot=int, back=int)
    cdef void reward_last(self, int ply, int depth) noexcept nogil

    @cython.locals(slot=int, back=int)
    cdef inline void adjust(self, int move, int ply, int bonus) noexcept nogil


cdef int with_bonus(int history_score, int bonus) noexcept nogil
