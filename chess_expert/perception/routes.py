"""How the rules came to a position that they hold a handle to."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess

from chess_expert.perception.scenes import Scene
from chess_expert.search.bridge import decode
from kb.terms import Compound, Term


@dataclass(frozen=True)
class Route:
    """`steps` are moves, `pass` and `without(Square)`, and `words` has each as a player says it."""

    board: chess.Board
    steps: tuple[Term, ...] = ()
    words: tuple[str, ...] = ()
    earlier: tuple[chess.Board, ...] = ()  # the board before each step

    def __str__(self) -> str:
        text = " ".join(self.words).strip(", ").replace(" ,", ",").replace(",,", ",")
        return text if not text or text.startswith("without") else f"after {text}"

    def then(self, step: int) -> "Route":
        """Take a step as `Scene.successors` numbers it."""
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
        return Route(board, (*self.steps, term), (*self.words, words), (*self.earlier, self.board))


class Routes:
    def __init__(self, scenes: Mapping[int, Scene], starts: Mapping[Term, chess.Board]) -> None:
        self._known = {handle: Route(board) for handle, board in starts.items()}
        self._origins = {
            successor.term: (scene.term, step)
            for scene in scenes.values()
            for step, successor in scene.successors.items()
        }

    def to(self, handle: Term) -> Route | None:
        """Return None for what is not the handle of a position in view."""
        if not (isinstance(handle, Compound) and all(type(each) is int for each in handle.args)):
            return None
        if handle not in self._known and handle in self._origins:
            earlier, step = self._origins[handle]
            if route := self.to(earlier):
                self._known[handle] = route.then(step)
        return self._known.get(handle)
