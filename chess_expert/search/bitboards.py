"""The constant tables behind move generation and evaluation, built at import in milliseconds.

Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line
into an index. The tables take 8 KB, where magic bitboards would take 800 KB and a slow start.
"""

import mmap
import sys
from array import array
from collections.abc import Iterable
from contextlib import suppress
from random import Random

import chess

ALL = chess.BB_ALL
NOT_A_FILE = ALL ^ chess.BB_FILE_A
NOT_H_FILE = ALL ^ chess.BB_FILE_H
LIGHT_SQUARES = chess.BB_LIGHT_SQUARES
A_FILE = 0x0101_0101_0101_0101
B_FILE = A_FILE << 1
FILE_GATHER = 0x0080_4020_1008_0400  # the diagonal c2-h7, which turns the a-file into a rank

# Castling rights are the bits K=1, Q=2, k=4, q=8. A move from or to a square keeps these.
RIGHTS_LOST = {chess.H1: 1, chess.A1: 2, chess.E1: 3, chess.H8: 4, chess.A8: 8, chess.E8: 12}
CENTRE = chess.BB_CENTER
WHITE_HALF = (1 << 32) - 1


def bitboard_array(values: Iterable[int]) -> memoryview:
    """Return a read-only array, which is safe for every searcher to share."""
    return memoryview(array("Q", values)).toreadonly()


def integers(values: Iterable[int]) -> memoryview:
    """Return a read-only array of small signed numbers."""
    return memoryview(array("i", values)).toreadonly()


def zeroed(size: int) -> memoryview:
    """Return so many zero bytes, on huge pages if there are any, as tables are read at random."""
    try:
        if sys.platform != "linux":
            return memoryview(mmap.mmap(-1, size))
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    with suppress(OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)


def slide(start: int, inner: int) -> int:
    """Return the places, of eight in a row, seen from `start` when the inner six hold `inner`."""
    seen = 0
    for places in (range(start + 1, 8), range(start - 1, -1, -1)):
        for place in places:
            seen |= 1 << place
            if inner << 1 >> place & 1:
                break
    return seen


def file_attacks() -> list[int]:
    """Return a rook's attacks along the a-file, by rank and gathered occupancy."""
    upright = [sum(1 << 8 * rank for rank in range(8) if row >> rank & 1) for row in range(256)]
    table = [0] * 512
    for inner in range(64):
        index = upright[inner << 1] * FILE_GATHER >> 58 & 63
        for rank in range(8):
            table[rank << 6 | index] = upright[slide(rank, inner)]
    return table


def diagonal(square: int, slope: int) -> int:
    """Return the other squares of the diagonal that gains `slope` ranks with each file."""
    ranks = ((file, square // 8 + slope * (file - square % 8)) for file in range(8))
    return sum(1 << 8 * rank + file for file, rank in ranks if 0 <= rank < 8) ^ 1 << square


KNIGHT_ATTACKS = bitboard_array(chess.BB_KNIGHT_ATTACKS)
KING_ATTACKS = bitboard_array(chess.BB_KING_ATTACKS)
PAWN_ATTACKS = bitboard_array(  # by side << 3 | square
    [*chess.BB_PAWN_ATTACKS[chess.WHITE], *chess.BB_PAWN_ATTACKS[chess.BLACK]]
)
RISING = bitboard_array(diagonal(square, 1) for square in range(64))
FALLING = bitboard_array(diagonal(square, -1) for square in range(64))
STRAIGHT = bitboard_array(A_FILE << (square & 7) ^ 255 << (square & 56) for square in range(64))
ROW_ATTACKS = bitboard_array(
    slide(file, inner) * A_FILE for file in range(8) for inner in range(64)
)
FILE_ATTACKS = bitboard_array(file_attacks())
LINES = bitboard_array(line for row in chess.BB_RAYS for line in row)  # by first << 6 | second
BETWEEN = bitboard_array(
    chess.between(first, second) for first in range(64) for second in range(64)
)
RIGHTS_KEPT = integers(15 ^ RIGHTS_LOST.get(square, 0) for square in range(64))

# Zobrist keys, by piece << 6 | square. The rows that no piece uses key the rest of the state.
KEYS = bitboard_array(map(Random(64).getrandbits, [64] * 1024))


def inward(coordinate: int) -> int:
    """Return the steps from the nearer edge, 0 to 3."""
    return min(coordinate, 7 - coordinate)


def king_zone(square: int) -> int:
    """Return the nine squares around a king, moved inwards if it stands on an edge."""
    centre = min(max(square >> 3, 1), 6) << 3 | min(max(square & 7, 1), 6)
    return chess.BB_KING_ATTACKS[centre] | 1 << centre


# By side << 3 | square: the squares ahead on the same file, and those on the files beside it.
PATHS = bitboard_array(
    [A_FILE << 8 + square & ALL for square in range(64)]
    + [A_FILE << 7 >> 71 - square for square in range(64)]
)
FLANKS = bitboard_array((path & NOT_A_FILE) >> 1 | (path & NOT_H_FILE) << 1 for path in PATHS)
# By side << 3 | square: the square's number among the 32 of a table of placements.
SPOTS = integers(
    (square ^ flip) >> 3 << 2 | inward(square & 7) for flip in (0, 56) for square in range(64)
)
# By the king's file: the four files that are most about it.
WINGS = bitboard_array(15 * A_FILE << first for first in (0, 0, 0, 2, 2, 4, 4, 4))
ZONES = bitboard_array(map(king_zone, range(64)))
CENTRALITY = integers(inward(square & 7) + inward(square >> 3) for square in range(64))
DISTANCES = integers(  # in king's moves, by first << 6 | second
    max(files, ranks)
    for first in range(64)
    for ranks in [abs(rank - (first >> 3)) for rank in range(8)]
    for files in [abs(file - (first & 7)) for file in range(8)]
)
# By kind. Exchanges use a player's round numbers, so that a bishop for a knight is an even trade.
EXCHANGE_VALUES = integers([0, 100, 300, 300, 500, 900, 10_000])
