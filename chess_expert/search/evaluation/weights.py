"""The name of each feature of the evaluation, the term that it belongs to, and its weights.

The weights are centipawns, in `weights.json`. `python -m benchmarks.chess_tuning` fits them.
"""

import json
from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from chess_expert.search.evaluation.constants import Feature, Unit

KINDS = ("pawn", "knight", "bishop", "rook", "queen", "king")
# Ranks count from the owner's side, and files e to h are mirrored onto d to a.
SQUARES = [f"{file}{rank}" for rank in range(1, 9) for file in "abcd"]
RANKS = [f"on rank {rank}" for rank in range(2, 8)]


def named(pattern: str, members: Sequence[object]) -> list[str]:
    return [pattern.format(member) for member in members]


TERMS: dict[str, dict[Feature, list[str]]] = {
    "material": {
        Feature.MATERIAL: list(KINDS[:5]),
        Feature.BISHOP_PAIR: ["bishop pair"],
        Feature.KNIGHT_WITH_PAWNS: ["knight, for each own pawn over five"],
        Feature.ROOK_WITH_PAWNS: ["rook, for each own pawn over five"],
    },
    "piece placement": {
        Feature.PLACEMENT: [f"{kind} on {square}" for kind in KINDS for square in SQUARES],
        Feature.OUTPOST: named("{} on an outpost", KINDS[1:3]),
        Feature.MINOR_BEHIND_PAWN: ["minor piece behind a pawn"],
        Feature.BISHOP_PAWNS: ["own pawn on a bishop's colour"],
        Feature.ROOK_FILE: named("rook on {} file", ["a half-open", "an open"]),
        Feature.HOME_DISTANCE: named("{}'s distance from its king", KINDS[1:5]),
        Feature.KING_PAWN_DISTANCE: ["king's distance from its nearest pawn"],
        Feature.LONG_DIAGONAL: ["bishop that sees two centre squares"],
        Feature.BISHOP_BLOCKED: ["own blocked pawn on a bishop's colour"],
        Feature.BISHOP_TARGETS: ["enemy pawn on a bishop's colour"],
    },
    "mobility": {
        Feature.KNIGHT_MOBILITY: named("knight with mobility {}", range(9)),
        Feature.BISHOP_MOBILITY: named("bishop with mobility {}", range(14)),
        Feature.ROOK_MOBILITY: named("rook with mobility {}", range(15)),
        Feature.QUEEN_MOBILITY: named("queen with mobility {}", range(28)),
    },
    "pawn structure": {
        Feature.ISOLATED: ["isolated pawn"],
        Feature.BACKWARD: ["backward pawn"],
        Feature.EXPOSED: ["isolated or backward pawn on a half-open file"],
        Feature.DOUBLED: ["doubled pawn"],
        Feature.SUPPORTED: named("supported pawn {}", RANKS),
        Feature.ABREAST: named("pawn beside another {}", RANKS),
        Feature.KINGS_WING: [f"king's wing pawn on {square}" for square in SQUARES[4:28]],
    },
    "passed pawns": {
        Feature.CANDIDATE: named("candidate passer {}", RANKS),
        Feature.PASSED: named("passer {}", RANKS),
        Feature.PASSED_INWARD: ["passer, for each file from the edge"],
        Feature.OWN_KING_DISTANCE: named("own king's distance from a passer {}", RANKS),
        Feature.ENEMY_KING_DISTANCE: named("enemy king's distance from a passer {}", RANKS),
        Feature.BLOCKADED: named("blockaded passer {}", RANKS),
        Feature.SAFE_STEP: named("passer with a safe step {}", RANKS),
        Feature.FREE_PATH: named("passer with a free path {}", RANKS),
        Feature.ESCORTED: named("passer with a guarded step {}", RANKS),
        Feature.LINKED: named("passer beside or before a pawn {}", RANKS),
        Feature.ROOK_BEHIND: ["rook behind its passer"],
        Feature.UNSTOPPABLE: ["passer that the king cannot catch"],
    },
    "king safety": {
        Feature.SHELTER: [
            f"shelter {where} the king {rank}"
            for where in ("beside", "before")
            for rank in ("missing", *RANKS)
        ],
        Feature.STORM: named("storming pawn {}", RANKS) + named("blocked storming pawn {}", RANKS),
        Feature.CASTLING: ["right to castle"],
        Feature.ZONE_ATTACKS: named("{} attack on the king's zone", KINDS[1:5]),
        Feature.SAFE_CHECK: named("safe {} check", KINDS[1:5]),
        Feature.WEAK_ZONE: ["weak square in the king's zone"],
        Feature.RISKY_CHECK: ["check from a guarded square"],
        Feature.OPEN_KING: named("open {} square seen from the king", ["diagonal", "straight"]),
        Feature.WING: named("square of the king's wing attacked {}", ["once", "twice"]),
        Feature.GUARDED_ZONE: ["square of the king's zone that a minor piece guards"],
        Feature.FLIGHTS: named("king with {} flight squares", ["no", 1, 2, "more"]),
        Feature.APPROACH: named("{}'s distance from the enemy king", KINDS[1:5]),
        Feature.DANGER: named("pressure on the king {} a queen", ["without", "with"]),
    },
    "threats": {
        Feature.PAWN_THREAT: named("pawn attacks {}", KINDS[1:5]),
        Feature.MINOR_THREAT: named("minor piece attacks {}", KINDS[:5]),
        Feature.ROOK_THREAT: named("rook attacks {}", KINDS[:5]),
        Feature.KING_THREAT: ["king attacks an undefended man"],
        Feature.HANGING: ["attack on an undefended man"],
        Feature.PUSH_THREAT: ["pawn can step up to attack a piece"],
        Feature.QUEEN_THREAT: ["queen attacks an undefended man"],
        Feature.OUTNUMBERED: ["man attacked twice and guarded once"],
    },
    "the move": {Feature.TEMPO: ["tempo"]},
    "cornering the king": {
        Feature.KING_TO_EDGE: ["lone king's steps from the centre"],
        Feature.KING_TO_CORNER: ["lone king's steps towards the bishop's corner"],
        Feature.KINGS_CLOSE: ["steps towards the lone king"],
    },
}
FAMILIES = {first: names for families in TERMS.values() for first, names in families.items()}
NAMES = [name for names in FAMILIES.values() for name in names]


Weights = Mapping[str, Sequence[int]]  # a middlegame and an endgame weight, by feature name

FILE = Path(__file__).with_name("weights.json")
FORMAT = 1


def bundled_weights() -> Weights:
    weights: Weights = json.loads(FILE.read_bytes())["weights"]
    return weights


def packed_weights(weights: Weights | None) -> memoryview:
    """Return each feature's pair of weights as one number, in the kernel's order."""
    if weights is None:
        return packed_bundled_weights()
    pairs = (weights[name] for name in NAMES)
    table = array("q", [(endgame << Unit.HALF) + middlegame for middlegame, endgame in pairs])
    return memoryview(table).toreadonly()


@cache
def packed_bundled_weights() -> memoryview:
    return packed_weights(bundled_weights())
