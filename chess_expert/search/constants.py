"""Names for the small integers that the search kernel works with.

A square is 0 (a1) to 63 (h8). A piece is `side | kind`. A move is
`origin | target << 6 | promotion kind << 12`, and 0 is no move; castling is the king's move.
"""

from enum import IntEnum


class Side(IntEnum):
    """A colour, as the high bit of a piece. `side ^ Side.BLACK` is the other side."""

    WHITE = 0
    BLACK = 8


class Kind(IntEnum):
    """A kind of piece, numbered as python-chess numbers them."""

    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6


class Value(IntEnum):
    """Landmarks among scores, which are centipawns for the side to move."""

    DRAW = 0
    WON_BOUND = 19000  # anything larger is a certain win
    WON = 20000  # less the plies to a position that a tablebase calls won
    MATE_BOUND = 31000  # anything larger is `MATE` less the plies to mate
    MATE = 32000
    INFINITE = 32001
    UNKNOWN = 32002  # no score: the recognizer does not know the ending


class Clock(IntEnum):
    """Plies since the last capture or pawn move."""

    LATE = 90  # from which the transposition table is not trusted, as it ignores the clock
    FIFTY_MOVES = 100


class Bound(IntEnum):
    """What a stored score says about the true one."""

    LOWER = 1
    UPPER = 2
    EXACT = 3


class Size(IntEnum):
    """The capacities of the kernel's arrays."""

    PLIES = 100  # the deepest line, which also bounds the recursion
    PAST = 100  # earlier plies kept for repetitions: the fifty-move rule covers any before them
    MOVES = 256  # a reachable position has at most 218
