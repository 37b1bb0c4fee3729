"""The search's evaluation: a small neural network in integers, updated incrementally (NNUE).

Each side has a view of the board, in which it plays up the board with its king on the left half.
Each man in a view adds a row of weights to the sums of the neurons. A sum is clipped and squared,
and an output layer, chosen by the number of men, weighs the neurons of both views. Each man also
has a worth on its square that bypasses the neurons, so that great leads still differ.

There are four views: by side, and by whether the wings are swapped. Each remembers the men that it
last saw, and is brought up to date only on the squares that have changed. So making a move costs
nothing, and the board need not know of the network.

The file holds little-endian 16-bit numbers: the rows, the worths, the output layers, their biases.
It leaves out the rows of the numbers that are no piece.
"""

import sys
from array import array
from functools import cache
from pathlib import Path

import cython

from chess_expert.search.bitboards import zeroed

if not cython.compiled:
    from chess_expert.search.board import Board, lowest, population
    from chess_expert.search.constants import Kind, Side
    from chess_expert.search.evaluation.constants import Shape, Unit
    from chess_expert.search.evaluation.evaluator import Evaluator, draw_scale, piece_material

FILE = Path(__file__).with_name("network.bin")
VIEWS = 4
LIMIT = 15_000  # centipawns, well short of the scores of certain wins
FEW_MEN = 8  # up to which the rules of thumb for endings are asked
DEAD_DRAW = 10  # the greatest of `draw_scale`'s answers that overrules the network


def read_network(file: Path) -> memoryview:
    """Return a file's numbers, at an address that suits vector instructions."""
    numbers = array("h", file.read_bytes())
    if sys.byteorder == "big":
        numbers.byteswap()
    piece = 64 * Shape.WIDTH
    gap = array("h", [0]) * piece
    white, black, rest = (
        numbers[: 6 * piece],
        numbers[6 * piece : 12 * piece],
        numbers[12 * piece :],
    )
    numbers = gap + white + gap * 2 + black + gap + rest
    aligned = zeroed(2 * len(numbers)).cast("h")
    aligned[:] = numbers
    return aligned.toreadonly()


@cache
def bundled_network() -> memoryview:
    return read_network(FILE)


class Network:
    """Judges whatever position `board` holds, by the numbers from a network's file."""

    def __init__(self, board: "Board", numbers: memoryview) -> None:
        worths = Shape.INPUTS * Shape.WIDTH
        outputs = worths + Shape.INPUTS
        biases = outputs + Shape.STAGES * 2 * Shape.WIDTH
        if len(numbers) != biases + Shape.STAGES:
            raise ValueError("the network's file is not of the size that this search needs")
        self.board = board
        self.features = Evaluator(board)
        self.rows = numbers[:worths]
        self.worths = numbers[worths:outputs]
        self.outputs = numbers[outputs:biases]
        self.biases = numbers[biases:]
        self.sums = zeroed(2 * VIEWS * Shape.WIDTH).cast("h")
        self.material = array("i", [0]) * VIEWS  # the sum of the worths
        self.seen_pieces = array("Q", [0]) * (VIEWS * 16)
        self.seen_squares = array("i", [0]) * (VIEWS * 64)
        self.gone = array("i", [0]) * 65  # the inputs that an update takes out
        self.come = array("i", [0]) * 65

    def evaluate(self) -> int:
        """Return centipawns for the side to move."""
        us = self.board.side
        them = us ^ Side.BLACK
        if self.is_mating(us) or self.is_mating(them):
            # Won positions look alike to the network, but the features lead to the mate. They are
            # doubled so that taking the last man does not lower the score.
            return max(-LIMIT, min(2 * self.features.evaluate(), LIMIT))
        value = self.output()
        if population(self.board.pieces[us] | self.board.pieces[them]) <= FEW_MEN:
            scale = draw_scale(self.board, us if value > 0 else them)
            if scale <= DEAD_DRAW:
                lead = max(value, -value) * scale // Unit.FULL_SCALE
                return lead if value > 0 else -lead
        return max(-LIMIT, min(value, LIMIT))

    def is_mating(self, side: int) -> bool:
        """Has `side` more than pawns against a bare king?"""
        other = side ^ Side.BLACK
        return (
            self.board.pieces[other] == self.board.pieces[other | Kind.KING]
            and piece_material(self.board, side) > 0
        )

    def output(self) -> int:
        """Return the network's own answer, in centipawns for the side to move."""
        us = self.board.side
        ours = self.updated_view(us)
        theirs = self.updated_view(us ^ Side.BLACK)
        men = population(self.board.pieces[us] | self.board.pieces[us ^ Side.BLACK])
        stage = min((men - 1) >> 2, Shape.STAGES - 1)
        total = self.weighed(ours, 2 * stage)
        total += self.weighed(theirs, 2 * stage + 1)
        return (
            (total >> Shape.SHIFT)
            + self.biases[stage]
            + self.material[ours]
            - self.material[theirs]
        )

    def updated_view(self, side: int) -> int:
        """Bring up to date the view that `side` has of the board, and return its number."""
        is_swapped = lowest(self.board.pieces[side | Kind.KING]) >> 2 & 1
        view = side >> 2 | is_swapped
        turn = (side << 6 | 56 if side else 0) | 7 * is_swapped  # an input's bits that it flips
        changed = 0
        for piece in range(16):
            changed |= self.seen_pieces[16 * view + piece] ^ self.board.pieces[piece]
            self.seen_pieces[16 * view + piece] = self.board.pieces[piece]
        lost = gained = 0
        while changed:
            square = lowest(changed)
            changed &= changed - 1
            old, new = self.seen_squares[64 * view + square], self.board.squares[square]
            self.seen_squares[64 * view + square] = new
            self.gone[lost] = (old << 6 | square) ^ turn
            self.come[gained] = (new << 6 | square) ^ turn
            lost += old != 0
            gained += new != 0
        for pair in range(max(lost, gained)):  # input 0 is no man, and its row is 0
            old = self.gone[pair] if pair < lost else 0
            new = self.come[pair] if pair < gained else 0
            self.material[view] += self.worths[new] - self.worths[old]
            self.replace(view * Shape.WIDTH, old * Shape.WIDTH, new * Shape.WIDTH)
        return view

    def replace(self, sums: int, old: int, new: int) -> None:
        """Take one row from a view's sums and add another. Each is given by where it starts."""
        if cython.compiled:
            replace_row(  # type: ignore  # noqa: F821
                cython.address(self.sums[sums]),
                cython.address(self.rows[old]),
                cython.address(self.rows[new]),
            )
        else:
            for neuron in range(Shape.WIDTH):
                self.sums[sums + neuron] += self.rows[new + neuron] - self.rows[old + neuron]

    def weighed(self, view: int, layer: int) -> int:
        """Return the weighted sum of a view's neurons."""
        sums, weights = view * Shape.WIDTH, layer * Shape.WIDTH
        total = 0
        if cython.compiled:
            total = weigh_neurons(  # type: ignore  # noqa: F821
                cython.address(self.sums[sums]), cython.address(self.outputs[weights])
            )
        else:
            for neuron in range(Shape.WIDTH):
                if self.sums[sums + neuron] > 0:
                    active = min(self.sums[sums + neuron], Shape.ACTIVE)
                    total += active * active * self.outputs[weights + neuron]
        return total
