"""The numbers of the evaluation, in centipawns. `python -m benchmarks.chess_tuning` fits them."""

import json
from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from chess_expert.search.features.catalogue import NAMES
from chess_expert.search.features.codes import Unit
from chess_expert.search.geometry import integers

Weights = Mapping[str, Sequence[int]]  # a middlegame and an endgame weight, by feature name

FILE = Path(__file__).with_name("weights.json")
FORMAT = 1
# By kind. Exchanges use a player's round numbers, so that a bishop for a knight is an even trade.
EXCHANGE_VALUES = integers([0, 100, 300, 300, 500, 900, 10_000])


def bundled() -> Weights:
    weights: Weights = json.loads(FILE.read_bytes())["weights"]
    return weights


def packed(weights: Weights | None) -> memoryview:
    """Return each feature's pair of weights as one number, in the kernel's order."""
    if weights is None:
        return packed_bundle()
    pairs = (weights[name] for name in NAMES)
    table = array("q", [(endgame << Unit.HALF) + middlegame for middlegame, endgame in pairs])
    return memoryview(table).toreadonly()


@cache
def packed_bundle() -> memoryview:
    return packed(bundled())
