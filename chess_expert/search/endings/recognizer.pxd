cimport cython
from libc.stdint cimport uint64_t

from chess_expert.search.board cimport Board, lowest, population
from chess_expert.search.constants cimport Clock, Kind, Side, Size, Value
from chess_expert.search.move_generation cimport MoveGenerator

cdef uint64_t A_FILE, H_FILE, EDGES, LIGHT_SQUARES
cdef int PLANES, PLANE_BYTES, TO_PAWN_MOVE, CACHE_MASK
cdef const int[::1] DISTANCES


# 99999 is no score, so it can signal an interrupt that comes while a table is made or read.
@cython.final
cdef class Recognizer:
    cdef Board board
    cdef MoveGenerator generator
    cdef object tablebases
    cdef int most_men
    cdef public int reads
    cdef bint has_tables
    cdef const unsigned char[::1] tables
    cdef unsigned long long[::1] cached_keys
    cdef int[::1] cached_values

    cpdef int probe(self, int ply, bint may_read) except 99999 nogil

    @cython.locals(
        strong=int, kind=int, flip=int, index=int, piece=int, plies=int, value=int, is_weak=bint
    )
    cdef int three_men(self, int ply) except 99999 nogil

    @cython.locals(start=int, moves=int, bit=int)
    cdef int distance(self, int table, int index, bint is_weak) noexcept nogil

    @cython.locals(pawns=uint64_t, bishops=uint64_t, corner=int, weak=int)
    cdef bint holds_corner(self, int strong) noexcept nogil

    @cython.locals(minors=uint64_t)
    cdef bint has_harmless_pair(self) noexcept nogil

    @cython.locals(index=int, move=int, mates=bint)
    cdef int immediate_mate(self, int ply) noexcept nogil

    cdef bint is_mated(self) noexcept nogil

    @cython.locals(slot=int, value=int)
    cdef int from_tablebases(self, int ply, bint may_read) except 99999 nogil

    cdef int read(self) except 99999
