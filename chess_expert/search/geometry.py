"""The constant tables behind move generation, built at import in a few milliseconds.

Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line
into an index. The tables take 8 KB, where magic bitboards would take 800 KB and a slow start.
"""

from array import array
from collections.abc import Iterable
from random import Random

import chess

A_FILE = 0x0101_0101_0101_0101
B_FILE = A_FILE << 1
FILE_GATHER = 0x0080_4020_1008_0400  # the diagonal c2-h7, which turns the a-file into a rank


def bitboards(values: Iterable[int]) -> memoryview:
    """Return a read-only array, which is safe for every searcher to share."""
    return memoryview(array("Q", values)).toreadonly()


def integers(values: Iterable[int]) -> memoryview:
    """Return a read-only array of small signed numbers."""
    return memoryview(array("i", values)).toreadonly()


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


KNIGHT_ATTACKS = bitboards(chess.BB_KNIGHT_ATTACKS)
KING_ATTACKS = bitboards(chess.BB_KING_ATTACKS)
PAWN_ATTACKS = bitboards(  # by side << 3 | square
    [*chess.BB_PAWN_ATTACKS[chess.WHITE], *chess.BB_PAWN_ATTACKS[chess.BLACK]]
)
RISING = bitboards(diagonal(square, 1) for square in range(64))
FALLING = bitboards(diagonal(square, -1) for square in range(64))
STRAIGHT = bitboards(A_FILE << (square & 7) ^ 255 << (square & 56) for square in range(64))
ROW_ATTACKS = bitboards(slide(file, inner) * A_FILE for file in range(8) for inner in range(64))
FILE_ATTACKS = bitboards(file_attacks())
LINES = bitboards(line for row in chess.BB_RAYS for line in row)  # by first << 6 | second
BETWEEN = bitboards(chess.between(first, second) for first in range(64) for second in range(64))

# Castling rights are the bits K=1, Q=2, k=4, q=8. A move from or to a square keeps these.
RIGHTS_LOST = {chess.H1: 1, chess.A1: 2, chess.E1: 3, chess.H8: 4, chess.A8: 8, chess.E8: 12}
RIGHTS_KEPT = integers(15 ^ RIGHTS_LOST.get(square, 0) for square in range(64))

# Zobrist keys, by piece << 6 | square. The rows that no piece uses key the rest of the state.
KEYS = bitboards(map(Random(64).getrandbits, [64] * 1024))
