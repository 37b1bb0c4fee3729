"""The moves by which the rules reached each position that they hold a handle to, for proofs."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess

from chess_expert.perception.position_store import Position
from chess_expert.search.conversion import decode
from kb.terms import Compound, Term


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

    def then(self, step: int) -> "Variation":
        """Take a step as `Position.successors` numbers it."""
        board = self.board.copy(stack=False)
        term: Term
        if step < 0:
            square, kind = chess.square_name(~step), board.piece_type_at(~step) or chess.PAWN
            term = Compound("without", (square,))
            words = f", without the {chess.piece_name(kind)} on {square},"
            board.remove_piece_at(~step)
        else:
            move = decode(step)
            term, words = (move.uci(), board.san(move)) if step else ("pass", "a pass,")
            board.push(move)
        return Variation(
            board, (*self.steps, term), (*self.words, words), (*self.earlier, self.board)
        )


class Variations:
    """Finds the variation that leads to a handle."""

    def __init__(
        self, positions: Mapping[int, Position], starts: Mapping[Term, chess.Board]
    ) -> None:
        self._known = {handle: Variation(board) for handle, board in starts.items()}
        self._origins = {
            successor.term: (state.term, step)
            for state in positions.values()
            for step, successor in state.successors.items()
        }

    def to(self, handle: Term) -> Variation | None:
        """Return the variation that leads to a handle, or None if it is of no position in view."""
        if not (isinstance(handle, Compound) and all(type(each) is int for each in handle.args)):
            return None
        if handle not in self._known and handle in self._origins:
            earlier, step = self._origins[handle]
            if variation := self.to(earlier):
                self._known[handle] = variation.then(step)
        return self._known.get(handle)
