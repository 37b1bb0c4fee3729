cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport (
    Board, bishop_attacks, lowest, pawn_attacks, population, rook_attacks
)
from chess_expert.search.constants cimport Kind, Side
from chess_expert.search.evaluation.constants cimport Feature, Unit
from chess_expert.search.evaluation.pawns cimport PawnEvaluator

cdef int LIMIT, ENDING, MAX_PRESSURE
cdef int64_t ONE_PAIR
cdef uint64_t ONE, A_FILE, ALL, LIGHT_SQUARES
cdef uint64_t CENTRE, WHITE_HALF
cdef const unsigned long long[::1] KNIGHT_ATTACKS, KING_ATTACKS, PATHS, FLANKS, WINGS, ZONES
cdef const int[::1] SPOTS, CENTRALITY, DISTANCES

cdef int piece_material(Board board, int side) noexcept nogil
cdef int draw_scale(Board board, int leader) noexcept nogil
cdef bint holds_corner(Board board, int leader) noexcept nogil
cdef int gap(int first, int second) noexcept nogil
cdef uint64_t forward(uint64_t bits, int side) noexcept nogil


@cython.final
cdef class Evaluator:
    cdef Board board
    cdef PawnEvaluator pawns
    cdef const long long[::1] weights
    cdef int[::1] counts
    cdef int[9] pressure
    cdef uint64_t[16] attacks
    cdef uint64_t[9] twice
    cdef uint64_t occupied
    cdef int tracing, sign
    cdef readonly int phase, scale

    @cython.locals(feature=int)
    cpdef list trace(self)

    cpdef int evaluate(self) noexcept nogil
    cdef inline int64_t weigh(self, int feature, int count) noexcept nogil

    @cython.locals(total=int64_t, kind=int, mobility=int, pressure=int, reach=uint64_t)
    cdef int64_t pieces(self, int side) noexcept nogil

    @cython.locals(total=int64_t)
    cdef inline int64_t minor(self, int side, int kind, int square) noexcept nogil

    cdef inline int64_t bishop(self, int side, int square, uint64_t seen) noexcept nogil
    cdef inline int64_t rook(self, int side, int square) noexcept nogil
    cdef int64_t attack_features(self, int side) noexcept nogil
    cdef int64_t king_attack(self, int side) noexcept nogil
    cdef int64_t king_exposure(self, int side) noexcept nogil
    cdef int64_t threats(self, int side) noexcept nogil

    @cython.locals(total=int64_t)
    cdef inline int64_t victims(self, int family, uint64_t men) noexcept nogil

    @cython.locals(total=int64_t)
    cdef int64_t passer(self, int side, int square) noexcept nogil

    cdef int64_t cornering(self, int side) noexcept nogil
