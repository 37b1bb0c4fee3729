"""What the weights are believed to be before any game is played: a player's rules of thumb.

Each family has a guess at its members' middlegame and endgame weights, and a spread: how many
centipawns the guess may well be out by.
"""

from math import sqrt

from chess_expert.search.bitboards import inward
from chess_expert.search.constants import Kind
from chess_expert.search.evaluation.constants import Feature
from chess_expert.search.evaluation.weights import FAMILIES, Weights

Pairs = list[tuple[float, float]]


def placement(kind: Kind, file: int, rank: int) -> tuple[float, float]:
    """Reward the centre, development, and a king that hides until the ending."""
    centre = file + inward(rank) - 3
    at_home = rank == 0
    match kind:
        case Kind.PAWN if 0 < rank < 7:
            return (-4, -2, 3, 8)[file] * min(rank - 1, 2) + 6 * max(rank - 4, 0), 2 * (rank - 2)
        case Kind.PAWN:
            return 0, 0
        case Kind.KNIGHT:
            return 6 * centre + 2 * min(rank, 5) - 6 - 4 * at_home, 6 * centre
        case Kind.BISHOP:
            return centre + 6 * (file == inward(rank)) - 10 * at_home, 3 * centre
        case Kind.ROOK:
            return 3 * file - 4 + 14 * (rank == 6), 10 * (rank == 6) + rank - 2
        case Kind.QUEEN:
            return 0, 4 * centre
        case _:
            return (15, 28, 0, -12)[file] - 14 * min(rank, 4), 9 * centre + 2 * min(rank, 5) - 6


def mobility(most: int, usual: int, middlegame: float, endgame: float) -> Pairs:
    """The first squares matter most."""
    gains = (sqrt(squares + 1) - sqrt(usual + 1) for squares in range(most + 1))
    return [(middlegame * gain, endgame * gain) for gain in gains]


def rising(middlegame: float, endgame: float, base: float = 0) -> Pairs:
    """Grow with the square of a pawn's advance, to these values on the seventh rank."""
    return [
        (base + middlegame * (row / 5) ** 2, base + endgame * (row / 5) ** 2) for row in range(6)
    ]


def early(*values: float) -> Pairs:
    return [(value, 0) for value in values]


SQUARES = [(kind, file, rank) for kind in Kind for rank in range(8) for file in range(4)]
UNGUESSED = {  # by spread
    4: (
        *(Feature.HOME_DISTANCE, Feature.APPROACH, Feature.BISHOP_BLOCKED, Feature.BISHOP_TARGETS),
        *(Feature.OPEN_KING, Feature.WING, Feature.GUARDED_ZONE),
    ),
    10: (
        *(Feature.KING_PAWN_DISTANCE, Feature.LONG_DIAGONAL, Feature.KINGS_WING),
        *(Feature.ESCORTED, Feature.LINKED, Feature.RISKY_CHECK, Feature.FLIGHTS),
        *(Feature.QUEEN_THREAT, Feature.OUTNUMBERED),
    ),
}
PRIORS: dict[Feature, tuple[float, Pairs]] = {
    Feature.MATERIAL: (20, [(80, 105), (330, 320), (340, 335), (460, 560), (990, 1030)]),
    Feature.BISHOP_PAIR: (10, [(25, 50)]),
    Feature.KNIGHT_WITH_PAWNS: (3, [(2, 4)]),
    Feature.ROOK_WITH_PAWNS: (3, [(-3, 0)]),
    Feature.PLACEMENT: (10, [placement(*square) for square in SQUARES]),
    Feature.OUTPOST: (8, [(25, 15), (18, 6)]),
    Feature.MINOR_BEHIND_PAWN: (5, [(6, 4)]),
    Feature.BISHOP_PAWNS: (3, [(-2, -5)]),
    Feature.ROOK_FILE: (8, [(14, 8), (32, 8)]),
    Feature.KNIGHT_MOBILITY: (8, mobility(8, 5, 24, 28)),
    Feature.BISHOP_MOBILITY: (8, mobility(13, 6, 24, 28)),
    Feature.ROOK_MOBILITY: (8, mobility(14, 7, 15, 28)),
    Feature.QUEEN_MOBILITY: (8, mobility(27, 12, 12, 28)),
    Feature.ISOLATED: (5, [(-6, -10)]),
    Feature.BACKWARD: (5, [(-5, -8)]),
    Feature.EXPOSED: (5, [(-10, -6)]),
    Feature.DOUBLED: (6, [(-8, -20)]),
    Feature.SUPPORTED: (6, rising(25, 25, 7)),
    Feature.ABREAST: (6, rising(40, 50, 3)),
    Feature.CANDIDATE: (8, rising(20, 50, 3)),
    Feature.PASSED: (14, rising(70, 110)),
    Feature.PASSED_INWARD: (3, [(-2, -4)]),
    Feature.OWN_KING_DISTANCE: (4, rising(0, -18)),
    Feature.ENEMY_KING_DISTANCE: (5, rising(0, 38)),
    Feature.BLOCKADED: (8, rising(-10, -20)),
    Feature.SAFE_STEP: (8, rising(20, 40)),
    Feature.FREE_PATH: (12, rising(20, 80)),
    Feature.ROOK_BEHIND: (8, [(10, 20)]),
    Feature.UNSTOPPABLE: (50, [(0, 300)]),
    Feature.SHELTER: (8, early(-18, 10, 3, -8, -10, -10, -10, -26, 12, 2, -10, -12, -12, -12)),
    Feature.STORM: (8, early(0, 0, -2, -10, -24, -5, 0, 0, 0, -2, -18, 0)),
    Feature.CASTLING: (10, early(22)),
    Feature.ZONE_ATTACKS: (3, early(2, 2, 2, 1)),
    Feature.SAFE_CHECK: (12, [(20, 4), (10, 8), (22, 4), (12, 10)]),
    Feature.WEAK_ZONE: (4, early(4)),
    Feature.DANGER: (3, [(3, 0), (8, 3)]),
    Feature.PAWN_THREAT: (12, [(50, 30), (50, 40), (60, 30), (50, 25)]),
    Feature.MINOR_THREAT: (10, [(3, 10), (18, 20), (20, 22), (42, 22), (38, 15)]),
    Feature.ROOK_THREAT: (10, [(0, 12), (12, 16), (12, 16), (0, 0), (45, 15)]),
    Feature.KING_THREAT: (10, [(10, 25)]),
    Feature.HANGING: (6, [(12, 14)]),
    Feature.PUSH_THREAT: (6, [(14, 10)]),
    Feature.TEMPO: (5, [(16, 10)]),
    # No rule of thumb gives these, so the games decide.
    **{
        family: (spread, [(0, 0)] * len(FAMILIES[family]))
        for spread, families in UNGUESSED.items()
        for family in families
    },
    # These guide the search to a mate in games that are won anyway, so results cannot teach them.
    Feature.KING_TO_EDGE: (0.01, [(20, 20)]),
    Feature.KING_TO_CORNER: (0.01, [(50, 50)]),
    Feature.KINGS_CLOSE: (0.01, [(10, 10)]),
}


def guessed() -> Weights:
    return {
        name: (round(middlegame), round(endgame))
        for family, names in FAMILIES.items()
        for name, (middlegame, endgame) in zip(names, PRIORS[family][1], strict=True)
    }
