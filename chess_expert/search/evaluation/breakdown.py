"""The evaluation of a position, split into terms that a player knows."""

from dataclasses import dataclass

import chess

from chess_expert.search.conversion import kernel_board
from chess_expert.search.evaluation.constants import Unit
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.weights import TERMS, bundled_weights


@dataclass(frozen=True)
class EvaluationTerm:
    """One part of the evaluation, for the side to move."""

    name: str
    centipawns: int


def evaluation_terms(board: chess.Board) -> list[EvaluationTerm]:
    """Return the terms that are not 0, largest first. They add up to the evaluation."""
    evaluator, weights = Evaluator(kernel_board(board)), bundled_weights()
    counts = evaluator.trace()
    share = evaluator.phase / Unit.FULL_PHASE
    exact = {
        term: sum(
            counts[feature] * (weights[name][0] * share + weights[name][1] * (1 - share))
            for first, names in families.items()
            for feature, name in enumerate(names, first)
        )
        for term, families in TERMS.items()
    }
    exact["drawish ending"] = sum(exact.values()) * (evaluator.scale / Unit.FULL_SCALE - 1)
    parts = {term: round(value) for term, value in exact.items()}
    largest = max(parts, key=lambda term: abs(parts[term]))
    parts[largest] += evaluator.evaluate() - sum(parts.values())  # what rounding lost
    found = [EvaluationTerm(term, value) for term, value in parts.items() if value]
    return sorted(found, key=lambda term: -abs(term.centipawns))
