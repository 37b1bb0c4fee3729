"""Fit the network to labelled positions by gradient descent, and round it to integers.

The network is that of chess_expert/search/evaluation/network.py in floating point, where a neuron
is fully active at 1 and the output is in units of `OUTPUT` centipawns.
"""

from dataclasses import dataclass
from math import cos, pi

import numpy as np
from numpy.typing import NDArray

from chess_expert.search.constants import Kind, Side
from chess_expert.search.evaluation.constants import Shape
from chess_expert.search.scores import CHANCE_SLOPE

Floats = NDArray[np.float32]
Positions = NDArray[np.void]

PIECES = [side | kind for side in Side for kind in Kind]
OUTPUT = 256  # centipawns
OUTPUT_STEPS = (OUTPUT << Shape.SHIFT) // Shape.ACTIVE**2  # integers in an output weight of 1
LARGEST = 127 / OUTPUT_STEPS  # weight, so that nothing overflows in the search
FIRST_WORTHS = (100, 350, 370, 520, 950, 0)  # centipawns, from pawn to king
SLOPE = 1 / 170  # log-odds a centipawn: steeper than players' curve, so that close games count most
STEP = 2048  # positions
RATE, DECAY = 0.008, 0.05  # Adam's greatest step, and the share of it by which weights shrink
OWN, NEAR, FAR = 0.5, 0.1, 0.01  # see `kinship`
MOMENTUM, MEMORY = 0.9, 0.999
MIRRORED = np.packbits(np.unpackbits(np.arange(256, dtype=np.uint8)), bitorder="little")


@dataclass(frozen=True)
class Samples:
    """Positions as the network takes them. Views and scores begin with the side to move."""

    inputs: Floats  # a row of 12 bitboards' bits for each position's first view, then its second
    stages: NDArray[np.intp]
    scores: Floats

    @classmethod
    def of(cls, positions: Positions) -> "Samples":
        black, ones, twos, fours = positions["men"].T
        occupied = ones | twos | fours
        kinds = [ones & ~twos & ~fours, twos & ~ones & ~fours, ones & twos]
        kinds += [fours & ~ones & ~twos, ones & fours, twos & fours]
        views = np.empty((len(positions), 2, 12), "<u8")
        for view in (0, 1):
            is_black = positions["black_to_move"] ^ bool(view)
            own = np.where(is_black, black, ~black)
            boards = np.stack([side & kind for side in (own, ~own) for kind in kinds], axis=1)
            boards[is_black] = boards[is_black].byteswap()
            is_swapped = boards[:, 5] & 0xF0F0_F0F0_F0F0_F0F0 != 0
            boards[is_swapped] = MIRRORED.take(boards[is_swapped].view(np.uint8)).view("<u8")
            views[:, view] = boards
        bits = np.unpackbits(views.view(np.uint8), bitorder="little").reshape(-1, 12 * 64)
        stages = (np.bitwise_count(occupied).astype(np.intp) - 1) // 4
        scores = np.where(positions["black_to_move"], -positions["score"], positions["score"])
        return cls(bits.astype(np.float32), stages, scores.astype(np.float32))


def kinship() -> Floats:
    """Return how much each square's row takes from each square's weights.

    A man does much the same on neighbouring squares, so rare squares borrow evidence.
    """
    ranks, files = np.divmod(np.arange(64), 8)
    distances = np.hypot(ranks[:, None] - ranks, files[:, None] - files)
    return (OWN * np.eye(64) + NEAR * np.exp(-(distances**2) / 3) + FAR).astype(np.float32)


def chance(centipawns: Floats, slope: float) -> Floats:
    return 0.5 + 0.5 * np.tanh(slope / 2 * centipawns)


class Model:
    """The network's weights, with what Adam remembers of their gradients. `state` holds it all."""

    def __init__(self, seed: int) -> None:
        random = np.random.default_rng(seed)
        self.kinship = kinship()
        rows = random.normal(0, 0.04, (12, 64, Shape.WIDTH))
        rows[5] += 0.2 / self.kinship.sum(axis=1).mean()  # the own king's rows serve as biases
        worths = np.repeat([*FIRST_WORTHS, *(-worth for worth in FIRST_WORTHS)], 64) / (2 * OUTPUT)
        layer = random.normal(0, 0.1, Shape.WIDTH)
        outputs = np.tile([*layer, *-layer], (Shape.STAGES, 1))
        parts = [rows, worths, outputs, np.zeros(Shape.STAGES)]
        self.state = np.zeros((3, sum(part.size for part in parts)), np.float32)
        self.state[0] = np.concatenate([part.ravel() for part in parts])
        pieces = np.split(self.state[0], np.cumsum([part.size for part in parts[:-1]]))
        self.rows, self.worths, self.outputs, self.biases = (
            piece.reshape(part.shape) for piece, part in zip(pieces, parts, strict=True)
        )

    def shared_rows(self) -> Floats:
        """Return the rows that the search adds up, by piece and square."""
        return np.clip(self.kinship @ self.rows, -LARGEST, LARGEST)

    def forward(self, samples: Samples) -> tuple[Floats, Floats]:
        """Return each position's centipawns, and its neurons' clipped sums."""
        rows = self.shared_rows().reshape(-1, Shape.WIDTH)
        active = (samples.inputs @ rows).reshape(-1, 2 * Shape.WIDTH)
        np.clip(active, 0, 1, out=active)
        material = samples.inputs @ self.worths
        layers = np.square(active) @ self.outputs.T + self.biases
        chosen = layers[np.arange(len(layers)), samples.stages]
        return OUTPUT * (chosen + material[::2] - material[1::2]), active

    def gradient(self, samples: Samples) -> Floats:
        """Return the gradient of the squared error in winning chances, but for a factor."""
        centipawns, active = self.forward(samples)
        predicted = chance(centipawns, SLOPE)
        errors = (predicted - chance(samples.scores, SLOPE)) * predicted * (1 - predicted)
        by_stage = np.zeros((len(errors), Shape.STAGES), np.float32)
        by_stage[np.arange(len(errors)), samples.stages] = errors
        by_sum = by_stage @ (2 * self.outputs)
        by_sum *= active
        by_sum *= active < 1
        by_row = samples.inputs.T @ by_sum.reshape(-1, Shape.WIDTH)
        parts = (
            self.kinship @ by_row.reshape(self.rows.shape),
            np.stack([errors, -errors], axis=1).ravel() @ samples.inputs,
            by_stage.T @ np.square(active),
            by_stage.sum(axis=0),
        )
        return np.concatenate([part.ravel() for part in parts])

    def learn(self, positions: Positions, seed: int, epoch: int, epochs: int) -> None:
        """Go once through the positions. The rate falls to 0 by the end of the last epoch."""
        order = np.random.default_rng([seed, epoch]).permutation(len(positions))
        starts = range(0, len(positions), STEP)
        weights, mean, square = self.state
        for step, start in enumerate(starts, epoch * len(starts) + 1):
            gradient = self.gradient(Samples.of(positions.take(order[start : start + STEP])))
            mean += (1 - MOMENTUM) * (gradient + 1e-12 - mean)  # never 0: subnormals are slow
            square += (1 - MEMORY) * (gradient * gradient + 1e-12 - square)
            rate = RATE * (1 + cos(pi * step / (epochs * len(starts) + 1))) / 2
            weights -= rate * (1 - MEMORY**step) ** 0.5 * mean / np.sqrt(square)
            self.rows *= 1 - rate * DECAY
            np.clip(self.outputs, -LARGEST, LARGEST, out=self.outputs)

    def evaluations(self, positions: Positions) -> tuple[Floats, Floats]:
        """Return the network's centipawns and the labels, both for the side to move."""
        starts = range(0, len(positions), STEP)
        groups = (Samples.of(positions[start : start + STEP]) for start in starts)
        ours, labels = np.hstack([(self.forward(each)[0], each.scores) for each in groups])
        return ours, labels

    def rounded(self, scale: float) -> bytes:
        """Return the file that the search reads, with all scores multiplied by `scale`."""
        rows, worths = np.zeros((16, 64, Shape.WIDTH)), np.zeros((16, 64))
        rows[PIECES] = self.shared_rows() * Shape.ACTIVE
        worths[PIECES] = self.worths.reshape(12, 64) * OUTPUT * scale
        outputs = np.clip(self.outputs * scale, -LARGEST, LARGEST) * OUTPUT_STEPS
        parts = (rows, worths, outputs, self.biases * OUTPUT * scale)
        return b"".join(np.rint(part).astype("<i2").tobytes() for part in parts)


def error(centipawns: Floats, labels: Floats) -> float:
    """Return the root mean square error, in points of winning chance as players are shown it."""
    errors = chance(centipawns, CHANCE_SLOPE) - chance(labels, CHANCE_SLOPE)
    return 100 * float(np.sqrt(np.mean(np.square(errors))))


def fitted_scale(centipawns: Floats, labels: Floats) -> float:
    """Return the factor by which scores best give the labels' winning chances."""
    scales = (percent / 100 for percent in range(80, 126))
    return min(scales, key=lambda scale: error(scale * centipawns, labels))
