cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.constants cimport Kind, Side, Size

cdef extern from * nogil:
    int lowest "__builtin_ctzll"(uint64_t bits)

cdef inline int population(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef uint64_t ONE, A_FILE, B_FILE, FILE_GATHER, LIGHT_SQUARES, TURN_KEY
cdef int RIGHTS_KEYS, EN_PASSANT_KEYS
cdef const unsigned long long[::1] KNIGHT_ATTACKS, KING_ATTACKS, PAWN_ATTACKS
cdef const unsigned long long[::1] RISING, FALLING, STRAIGHT, BETWEEN
cdef const unsigned long long[::1] ROW_ATTACKS, FILE_ATTACKS, KEYS
cdef const int[::1] RIGHTS_KEPT

cdef uint64_t pawn_attacks(uint64_t pawns, int side) noexcept nogil
cdef uint64_t bishop_attacks(int square, uint64_t occupied) noexcept nogil
cdef uint64_t rook_attacks(int square, uint64_t occupied) noexcept nogil


@cython.final
cdef class Board:
    cdef readonly uint64_t[16] pieces
    cdef readonly int[64] squares
    cdef unsigned long long[::1] keys
    cdef int[::1] undo
    cdef readonly int side, rights, en_passant, clock
    cdef int made
    cdef readonly uint64_t key, pawn_key, white_key

    @cython.locals(bits=uint64_t, piece=int, square=int, kind=int)
    cpdef void arrange(
        self, object kinds, uint64_t black, int side, int rights, int en_passant, int clock
    ) except *

    cdef inline void put(self, int piece, int square) noexcept nogil
    cdef inline int remove(self, int square) noexcept nogil
    cdef void offer_en_passant(self, int square) noexcept nogil
    cpdef void make(self, int move) noexcept nogil
    cpdef void unmake(self, int move) noexcept nogil
    cdef uint64_t key_after(self, int move) noexcept nogil
    cdef void make_null_move(self) noexcept nogil
    cdef void unmake_null_move(self) noexcept nogil
    cdef uint64_t occupied(self) noexcept nogil
    cdef uint64_t attackers(self, int square, int side, uint64_t occupied) noexcept nogil

    @cython.locals(found=uint64_t)
    cdef inline uint64_t attacks_from(self, int square, uint64_t occupied) noexcept nogil

    cdef uint64_t attacked_by(self, int side) noexcept nogil
    cdef bint has_captured(self) noexcept nogil
    cpdef uint64_t checkers(self) noexcept nogil

    @cython.locals(rays=uint64_t)
    cdef bint checks_directly(self, int move) noexcept nogil
    cdef uint64_t non_pawn_pieces(self) noexcept nogil
    cpdef int victim(self, int move) noexcept nogil
    cdef bint repeats(self, int ply) noexcept nogil
    cpdef list earlier_keys(self)
    cpdef bint lacks_material(self) noexcept nogil
    cdef uint64_t of_kind(self, int kind) noexcept nogil
