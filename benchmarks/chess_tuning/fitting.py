"""Logistic regression of games' outcomes on the kernel's own feature counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess
import numpy as np
from numpy.typing import NDArray

from benchmarks.chess_tuning.priors import PRIORS, SQUARES, guessed
from benchmarks.chess_tuning.selfplay import Game
from chess_expert.search.board import Board
from chess_expert.search.conversion import arrange
from chess_expert.search.evaluation.constants import Feature, Unit
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.weights import FAMILIES, NAMES, Weights

Floats = NDArray[np.float64]

SLOPE = 0.007  # log-odds a centipawn, as in games played by the priors; it fixes the unit
RESULT_SHARE = 0.3  # of the target; the rest is the search's score, which is far less noisy
EVIDENCE = 1.0  # what a position counts for against the priors; it beat 0.1 and 0.3 on other games
KINSHIP = 0.6  # how alike the errors of two neighbours' guesses are, in a table
TABLES = {  # families whose members lie in a row
    *(family for family, names in FAMILIES.items() if names[-1].endswith("rank 7")),
    *(family for family, names in FAMILIES.items() if "mobility" in names[0]),
}
STEPS = 4  # of Newton's method
BATCH = 4096  # positions whose rows are in memory at once


def chance(centipawns: Floats) -> Floats:
    return 1 / (1 + np.exp(-SLOPE * centipawns))


def vector(weights: Weights) -> Floats:
    """Return all middlegame weights, then all endgame weights."""
    return np.array([weights[name][half] for half in (0, 1) for name in NAMES], dtype=float)


@dataclass(frozen=True)
class Samples:
    """A row for each position, for its side to move. `shares` weigh middlegame and endgame."""

    counts: NDArray[np.int8]
    shares: Floats
    scores: Floats
    results: Floats

    @classmethod
    def of(cls, games: Sequence[Game], weights: Weights) -> "Samples":
        """`weights` only decide who leads, and so whether an ending is drawish."""
        kernel = Board()
        evaluator = Evaluator(kernel, weights)
        size = sum(len(game.positions) for game in games)
        counts, rest = np.zeros((size, len(NAMES)), np.int8), np.zeros((size, 4))
        found = ((fen, score, game.result) for game in games for fen, score in game.positions)
        for row, (fen, score, result) in enumerate(found):
            board = chess.Board(fen)
            arrange(kernel, board)
            counts[row] = evaluator.trace()
            share, scale = evaluator.phase / Unit.FULL_PHASE, evaluator.scale / Unit.FULL_SCALE
            outcome = (score, result) if board.turn else (-score, 1 - result)
            rest[row] = share * scale, (1 - share) * scale, *outcome
        return cls(counts, rest[:, :2], rest[:, 2], rest[:, 3])

    def targets(self) -> Floats:
        return RESULT_SHARE * self.results + (1 - RESULT_SHARE) * chance(self.scores)

    def batches(self) -> Iterator[tuple[slice, Floats]]:
        for start in range(0, len(self.counts), BATCH):
            rows = slice(start, start + BATCH)
            yield rows, np.hstack([self.counts[rows] * self.shares[rows, [k]] for k in (0, 1)])

    def evaluations(self, weights: Weights) -> Floats:
        values = vector(weights)
        return np.concatenate([matrix @ values for _, matrix in self.batches()])

    def loss(self, weights: Weights) -> float:
        """Return the mean squared error of the predicted results."""
        return float(np.mean((chance(self.evaluations(weights)) - self.results) ** 2))


def prior_precision() -> Floats:
    """Tie each weight to its guess, and to its neighbours, so that rare squares borrow evidence."""
    covariance = np.zeros((len(NAMES), len(NAMES)))
    for family, names in FAMILIES.items():
        places = np.arange(len(names))[:, None]
        if family == Feature.PLACEMENT:
            places = np.array(SQUARES) * (100, 1, 1)
        elif family not in TABLES:
            places = places * 100
        steps = np.abs(places[:, None] - places[None]).sum(axis=2)
        block = slice(family, family + len(names))
        covariance[block, block] = PRIORS[family][0] ** 2 * KINSHIP**steps
    return np.kron(np.eye(2), np.linalg.inv(covariance))


def fit(samples: Samples) -> Weights:
    """Return the likeliest weights, given the priors and the samples."""
    guess, precision, targets = vector(guessed()), prior_precision(), samples.targets()
    values = guess.copy()
    for _ in range(STEPS):
        gradient, curvature = precision @ (values - guess), precision.copy()
        for rows, matrix in samples.batches():
            predicted = chance(matrix @ values)
            gradient += EVIDENCE * SLOPE * (predicted - targets[rows]) @ matrix
            scaled = (matrix * np.sqrt(predicted * (1 - predicted))[:, None]).astype(np.float32)
            curvature += EVIDENCE * SLOPE**2 * (scaled.T @ scaled)
        values -= np.linalg.solve(curvature, gradient)
    pairs = np.rint(values).astype(int).reshape(2, -1).T.tolist()
    return dict(zip(NAMES, pairs, strict=True))
