"""The moves by which the rules reached each position that they hold a handle to, for proofs."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess

from chess_expert.perception.position_store import Position
from chess_expert.perception.prolog_terms import POSITION
from chess_expert.search.conversion import decode
from kb.terms import Compound, Term

RECENT_PLIES = 12  # of its past that a board keeps: enough for an exchange or a repetition


@dataclass(frozen=True)
class Variation:
    """A position, and the way to it from the one that advice was asked about.

    `steps` are moves, `pass` and `without(Square)`, and `words` has each as a player says it.
    """

    board: chess.Board
    steps: tuple[Term, ...] = ()
    words: tuple[str, ...] = ()
    earlier: tuple[chess.Board, ...] = ()  # the board before each step

    def __str__(self) -> str:
        text = " ".join(self.words).strip(", ").replace(" ,", ",").replace(",,", ",")
        return text if not text or text.startswith("without") else f"after {text}"

    def before_pass(self) -> "Variation":
        """Return this variation without a pass at its end."""
        if self.steps[-1:] != ("pass",):
            return self
        return Variation(self.earlier[-1], self.steps[:-1], self.words[:-1], self.earlier[:-1])

    def then(self, step: int) -> "Variation":
        """Take a step as `Position.successors` numbers it."""
        board = self.board.copy(stack=RECENT_PLIES)
        term: Term
        if step < 0:
            square, kind = chess.square_name(~step), board.piece_type_at(~step) or chess.PAWN
            term = Compound("without", (square,))
            words = f", without the {chess.piece_name(kind)} on {square},"
            board.remove_piece_at(~step)
        else:
            move = decode(step)
            term, words = (move.uci(), board.san(move)) if step else ("pass", ", a pass,")
            board.push(move)
        return Variation(
            board, (*self.steps, term), (*self.words, words), (*self.earlier, self.board)
        )


class Variations:
    """Finds the variation that leads to a handle."""

    def __init__(self, positions: Mapping[int, Position]) -> None:
        self._positions = positions
        self._known: dict[int, Variation] = {}

    def start(self, handle: Term, board: chess.Board) -> None:
        """Let variations start from a handle to the position on `board`."""
        self._known[number_of(handle)] = Variation(board.copy(stack=RECENT_PLIES))

    def clear(self) -> None:
        self._known.clear()

    def to(self, handle: Term) -> Variation | None:
        """Return the variation that leads to a handle, or None if it is of no position in view."""
        number = number_of(handle)
        state = None if number in self._known else self._positions.get(number)
        if state and (variation := self.to(state.parent)):
            self._known[number] = variation.then(state.step)
        return self._known.get(number)


def number_of(handle: Term) -> int:
    """Return the number in a handle, or 0, which no position has."""
    match handle:
        case Compound(functor, (int(number),)) if functor == POSITION:
            return number
    return 0
