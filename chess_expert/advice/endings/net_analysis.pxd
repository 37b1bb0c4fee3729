cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.board cimport bishop_attacks, lowest

cdef uint64_t ONE, NOT_A_FILE, NOT_H_FILE, ALL
cdef int PLACEMENTS
cdef const unsigned long long[::1] KING_ATTACKS, KNIGHT_ATTACKS

cdef int placement(int king, int bishop, int partner) noexcept

@cython.locals(beside=uint64_t)
cdef uint64_t around(uint64_t squares) noexcept


@cython.final
cdef class NetAnalysis:
    cdef bint is_light, has_knight
    cdef readonly int round
    cdef unsigned char[::1] rounds
    cdef unsigned long long[::1] men, unguarded, won, lost, fresh, reached

    @cython.locals(pair=int)
    cdef int bishop_of(self, int index) noexcept

    cdef uint64_t partner_attacks(self, int square, uint64_t men) noexcept
    cdef uint64_t standing_room(self, int index) noexcept

    @cython.locals(index=int, king=int, bishop=int, partner=int, men=uint64_t, guarded=uint64_t)
    cdef void find_mates(self) noexcept

    cdef void add(self, int index, uint64_t squares) noexcept

    @cython.locals(index=int, unguarded=uint64_t, escapes=uint64_t)
    cpdef void step_back(self) noexcept

    @cython.locals(king=int, bishop=int, partner=int, men=uint64_t, origins=uint64_t)
    cdef void take_back(self, int index, uint64_t squares) noexcept

    @cython.locals(index=int, pen=uint64_t, posts=uint64_t)
    cpdef void aim_at(self, list nets) except *

    @cython.locals(free=uint64_t, outside=uint64_t)
    cdef uint64_t shut_in(self, int index, uint64_t pen) noexcept

    cpdef int round_of(self, int king, int bishop, int partner, int lone_king) noexcept
