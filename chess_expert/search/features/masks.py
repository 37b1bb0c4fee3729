"""The constant tables behind the evaluation."""

import chess

from chess_expert.search.geometry import A_FILE, bitboards, integers

ALL = chess.BB_ALL
NOT_A_FILE = ALL ^ chess.BB_FILE_A
NOT_H_FILE = ALL ^ chess.BB_FILE_H
LIGHT_SQUARES = chess.BB_LIGHT_SQUARES


def inward(coordinate: int) -> int:
    """Return the steps from the nearer edge, 0 to 3."""
    return min(coordinate, 7 - coordinate)


def king_zone(square: int) -> int:
    """Return the nine squares around a king, moved inwards if it stands on an edge."""
    centre = min(max(square >> 3, 1), 6) << 3 | min(max(square & 7, 1), 6)
    return chess.BB_KING_ATTACKS[centre] | 1 << centre


# By side << 3 | square: the squares ahead on the same file, and those on the files beside it.
PATHS = bitboards(
    [A_FILE << 8 + square & ALL for square in range(64)]
    + [A_FILE << 7 >> 71 - square for square in range(64)]
)
FLANKS = bitboards((path & NOT_A_FILE) >> 1 | (path & NOT_H_FILE) << 1 for path in PATHS)
# By side << 3 | square: the square's number among the 32 of a table of placements.
SPOTS = integers(
    (square ^ flip) >> 3 << 2 | inward(square & 7) for flip in (0, 56) for square in range(64)
)
CENTRE = chess.BB_CENTER
WHITE_HALF = (1 << 32) - 1
# By the king's file: the four files that are most about it.
WINGS = bitboards(15 * A_FILE << first for first in (0, 0, 0, 2, 2, 4, 4, 4))
ZONES = bitboards(map(king_zone, range(64)))
CENTRALITY = integers(inward(square & 7) + inward(square >> 3) for square in range(64))
DISTANCES = integers(  # in king's moves, by first << 6 | second
    max(files, ranks)
    for first in range(64)
    for ranks in [abs(rank - (first >> 3)) for rank in range(8)]
    for files in [abs(file - (first & 7)) for file in range(8)]
)
