cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport Board, bishop_attacks, lowest, rook_attacks
from chess_expert.search.constants cimport Kind, Side, Size

cdef uint64_t ONE, LAST_RANKS
cdef const unsigned long long[::1] KNIGHT_ATTACKS, KING_ATTACKS, PAWN_ATTACKS, LINES, BETWEEN


@cython.final
cdef class MoveGenerator:
    cdef Board board
    cdef int[::1] moves
    cdef int end

    cdef int generate(self, int ply, bint quiet) noexcept nogil

    @cython.locals(pinned=uint64_t)
    cdef uint64_t pinned(self, int king, uint64_t own, uint64_t enemy) noexcept nogil

    cdef inline void push(self, int move) noexcept nogil
    cdef inline void add(self, int origin, uint64_t targets) noexcept nogil
    cdef void add_king_moves(self, int king, uint64_t targets, uint64_t occupied) noexcept nogil
    cdef bint is_safe(self, int square, uint64_t occupied) noexcept nogil
    cdef void add_castling(self, int king, uint64_t occupied) noexcept nogil
    cdef void add_castle(self, int king, int rook, int step, uint64_t occupied) noexcept nogil
    cdef void add_pawn_moves(
        self, int origin, uint64_t attacks_from, uint64_t enemy, uint64_t occupied, bint quiet
    ) noexcept nogil
    cdef void add_en_passant(self, int king, uint64_t occupied) noexcept nogil
    cpdef list legal_moves(self)
    cpdef bint gives_check(self, int move) noexcept nogil

    @cython.locals(count=int64_t, start=int, index=int)
    cpdef int64_t perft(self, int depth, object poll) except -1
