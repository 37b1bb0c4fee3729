from libc.stdint cimport uint64_t

from chess_expert.search.board cimport Board
from chess_expert.search.codes cimport Kind, Side, lowest, population
from chess_expert.search.features.codes cimport Unit

cdef uint64_t A_FILE, LIGHT_SQUARES
cdef const int[::1] DISTANCES

cdef int force(Board board, int side) noexcept
cdef int scale(Board board, int leader) noexcept
cdef bint holds_corner(Board board, int leader) noexcept
