"""Fit the network to labelled positions by gradient descent, and round it to integers.

The network is that of chess_expert/search/evaluation/network.py in floating point, where a neuron
is fully active at 1 and the output is in units of `OUTPUT` centipawns.
"""

import platform
import subprocess
from collections.abc import Callable
from ctypes import CDLL, c_long, c_void_p
from functools import cache
from math import cos, pi
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.chess_network.positions import POSITION
from chess_expert.search.bitboards import zeroed
from chess_expert.search.constants import Kind, Side
from chess_expert.search.evaluation.constants import Shape
from chess_expert.search.scores import CHANCE_SLOPE

Floats = NDArray[np.float32]
Positions = NDArray[np.void]

PIECES = [side | kind for side in Side for kind in Kind]
WIDTH = int(Shape.WIDTH)
OUTPUT = 256  # centipawns
OUTPUT_STEPS = (OUTPUT << Shape.SHIFT) // Shape.ACTIVE**2  # integers in an output weight of 1
LARGEST_ROW, LARGEST = 2, 127 / OUTPUT_STEPS  # weights, so that nothing overflows in the search
FIRST_WORTHS = (100, 350, 370, 520, 950, 0)  # centipawns, from pawn to king
SLOPE = 1 / 170  # log-odds a centipawn: steeper than players' curve, so that close games count most
STEP = 16384  # positions
RATE, DECAY = 0.006, 0.05  # Adam's greatest step, and the share of it by which weights shrink
OWN, NEAR, FAR = 0.5, 0.03, 0.01  # see `kinship`
MOMENTUM, MEMORY = 0.9, 0.999

PASSES = Path(__file__).with_name("propagate.c")
FLAGS = ["-shared", "-fPIC", "-march=native"]
FLAGS += ["-O2", "-ftree-vectorize", "-funroll-loops"]  # -O3 mixes the loops, and takes far longer
FLAGS += ["-ffinite-math-only", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"]
FLAGS += ["-mprefer-vector-width=512"] if platform.machine() == "x86_64" else []


class Layers(NamedTuple):
    """The network's weights, or their gradients, laid out as in propagate.c."""

    rows: Floats
    worths: Floats
    outputs: Floats
    biases: Floats

    @classmethod
    def within(cls, numbers: Floats) -> "Layers":
        rows, worths, outputs, biases = np.split(numbers, np.cumsum(SIZES[:-1]))
        return cls(rows.reshape(-1, WIDTH), worths, outputs.reshape(-1, 2, WIDTH), biases)


SIZES = (768 * WIDTH, 768, Shape.STAGES * 2 * WIDTH, Shape.STAGES)


def zeros(size: int) -> Floats:
    """Return floats at an address that suits vector instructions."""
    return np.frombuffer(zeroed(4 * size), np.float32)


@cache
def compiled_passes() -> Callable[..., object]:
    """Compile propagate.c for this processor, and return its function."""
    names = {"WIDTH": WIDTH, "STAGES": int(Shape.STAGES), "OUTPUT": OUTPUT, "SLOPE": f"{SLOPE}f"}
    defined = [f"-D{name}={value}" for name, value in names.items()]
    with TemporaryDirectory() as folder:
        library = Path(folder, "propagate.so")
        subprocess.run(["cc", *FLAGS, *defined, "-o", library, PASSES, "-lm"], check=True)
        function = CDLL(library).propagate
    function.argtypes = c_void_p, c_long, c_void_p, c_void_p, c_void_p
    return function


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
        self.state = np.zeros((3, sum(SIZES)), np.float32)
        self.searched, self.slopes = zeros(sum(SIZES)), zeros(sum(SIZES))
        self.layers = rows, worths, outputs, _ = Layers.within(self.state[0])
        rows[:] = random.normal(0, 0.04, rows.shape)
        rows[5 * 64 : 6 * 64] += 0.2 / self.kinship.sum(axis=1).mean()  # the king's serve as biases
        worths[:] = np.outer([1, -1], FIRST_WORTHS).repeat(64) / (2 * OUTPUT)
        outputs[:] = np.outer([1, -1], random.normal(0, WIDTH**-0.5, WIDTH))

    def shared(self, rows: Floats) -> Floats:
        return (self.kinship @ rows.reshape(12, 64, WIDTH)).reshape(rows.shape)

    def as_searched(self) -> Floats:
        """Return the weights, with the rows that the search adds up."""
        self.searched[:] = self.state[0]
        rows = Layers.within(self.searched).rows
        self.shared(rows).clip(-LARGEST_ROW, LARGEST_ROW, out=rows)
        return self.searched

    def propagate(self, positions: Positions, gradient: Floats | None = None) -> Floats:
        """Return each position's centipawns, and add to `gradient`."""
        given, found = np.ascontiguousarray(positions, POSITION), np.empty(len(positions), "f4")
        sums = None if gradient is None else gradient.ctypes
        compiled_passes()(given.ctypes, len(given), self.as_searched().ctypes, found.ctypes, sums)
        return found

    def gradient(self, positions: Positions) -> Floats:
        """Return the gradient of the squared error in winning chances, but for a factor."""
        self.slopes[:] = 0
        self.propagate(positions, self.slopes)
        rows = Layers.within(self.slopes).rows
        rows[:] = self.shared(rows)
        return self.slopes

    def learn(self, positions: Positions, seed: int, epoch: int, epochs: int) -> None:
        """Go once through the positions. The rate falls to 0 by the end of the last epoch."""
        order = np.random.default_rng([seed, epoch]).permutation(len(positions))
        starts = range(0, len(positions), STEP)
        weights, mean, square = self.state
        rows, _, outputs, _ = self.layers
        for step, start in enumerate(starts, epoch * len(starts) + 1):
            gradient = self.gradient(positions.take(order[start : start + STEP]))
            mean += (1 - MOMENTUM) * (gradient + 1e-12 - mean)  # never 0: subnormals are slow
            square += (1 - MEMORY) * (gradient * gradient + 1e-12 - square)
            rate = RATE * (1 + cos(pi * step / (epochs * len(starts) + 1))) / 2
            weights -= rate * (1 - MEMORY**step) ** 0.5 * mean / np.sqrt(square)
            rows *= 1 - rate * DECAY
            outputs.clip(-LARGEST, LARGEST, out=outputs)

    def evaluations(self, positions: Positions) -> tuple[Floats, Floats]:
        """Return the network's centipawns and the labels, both for the side to move."""
        scores = positions["score"].astype(np.float32)
        return self.propagate(positions), np.where(positions["black_to_move"], -scores, scores)

    def rounded(self, scale: float) -> bytes:
        """Return the file that the search reads, with all scores multiplied by `scale`."""
        layers = Layers.within(self.as_searched())
        rows, worths = layers.rows * Shape.ACTIVE, np.zeros((16, 64))
        worths[PIECES] = layers.worths.reshape(12, 64) * OUTPUT * scale
        outputs = np.clip(layers.outputs * scale, -LARGEST, LARGEST) * OUTPUT_STEPS
        parts = (rows, worths, outputs, layers.biases * OUTPUT * scale)
        return b"".join(np.rint(part).astype("<i2").tobytes() for part in parts)


def error(centipawns: Floats, labels: Floats) -> float:
    """Return the root mean square error, in points of winning chance as players are shown it."""
    errors = chance(centipawns, CHANCE_SLOPE) - chance(labels, CHANCE_SLOPE)
    return 100 * float(np.sqrt(np.mean(np.square(errors))))


def fitted_scale(centipawns: Floats, labels: Floats) -> float:
    """Return the factor by which scores best give the labels' winning chances."""
    scales = (percent / 100 for percent in range(80, 126))
    return min(scales, key=lambda scale: error(scale * centipawns, labels))
