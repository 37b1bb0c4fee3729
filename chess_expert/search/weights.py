"""The numbers of the evaluation, in centipawns. They follow rules of thumb and are not fitted."""

from collections.abc import Callable

from chess_expert.search.codes import Kind, Side
from chess_expert.search.geometry import integers

# By kind. Exchanges use a player's round numbers, so that a bishop for a knight is an even trade.
EXCHANGE_VALUES = integers([0, 100, 300, 300, 500, 900, 10_000])
MATERIAL = (0, 100, 315, 325, 500, 950, 0)
PHASES = integers([0, 0, 1, 1, 2, 4, 0])  # how much each piece makes a position a middlegame
FULL_PHASE = 24  # the sum over the initial position
TEMPO = 10


def inward(coordinate: int) -> int:
    """Return the steps from the nearer edge, 0 to 3."""
    return min(coordinate, 7 - coordinate)


def middlegame(kind: int, file: int, rank: int) -> int:
    """Reward the centre, development and a sheltered king. Rank 0 is the piece's own back rank."""
    centre = inward(file) + inward(rank) - 3
    at_home = rank == 0
    match kind:
        case Kind.PAWN:
            return (-2, -2, 3, 10)[inward(file)] * min(rank - 1, 2) + 12 * max(rank - 4, 0) ** 2
        case Kind.KNIGHT:
            return 8 * centre + 2 * min(rank, 5) - 8 * at_home
        case Kind.BISHOP:
            return 3 * centre + 5 * (inward(file) == inward(rank)) - 14 * at_home
        case Kind.ROOK:
            return 3 * inward(file) + 18 * (rank == 6)
        case Kind.QUEEN:
            return centre - 4 * (2 <= rank <= 4)
        case _:
            return (20, 32, 10, -8)[inward(file)] - 22 * min(rank, 4)


def endgame(kind: int, file: int, rank: int) -> int:
    """Reward advanced pawns and central pieces, the king above all."""
    centre = inward(file) + inward(rank) - 3
    if kind == Kind.PAWN:
        return 5 + 3 * (rank - 1) ** 2
    return centre * {Kind.KNIGHT: 7, Kind.BISHOP: 4, Kind.QUEEN: 4, Kind.KING: 10}.get(
        Kind(kind), 0
    )


def piece_squares(bonus: Callable[[int, int, int], int]) -> memoryview:
    """Return material plus `bonus` for White, by `piece << 6 | square`."""
    table = [0] * 1024
    for kind in Kind:
        for square in range(64):
            worth = MATERIAL[kind] + bonus(kind, square % 8, square // 8)
            table[(Side.WHITE | kind) << 6 | square] = worth
            table[(Side.BLACK | kind) << 6 | square ^ 56] = -worth
    return integers(table)


MIDDLEGAME = piece_squares(middlegame)
ENDGAME = piece_squares(endgame)
