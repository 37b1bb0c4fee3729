"""A line of best play, with its worth."""

from dataclasses import dataclass

import chess

from chess_expert.search.codes import Score


@dataclass(frozen=True)
class Line:
    """Best play from a position, and its worth to the side that starts it."""

    moves: tuple[chess.Move, ...]
    value: int

    @property
    def mate(self) -> int | None:
        """Return the moves to mate, negative if the side that starts is the one mated."""
        if abs(self.value) <= Score.MATE_BOUND:
            return None
        moves = (Score.MATE - abs(self.value) + 1) // 2
        return moves if self.value > 0 else -moves

    def rest(self) -> "Line":
        """Return the line after its first move, as the other side sees it."""
        nearer = 0 if self.mate is None else 1 if self.value > 0 else -1
        return Line(self.moves[1:], -(self.value + nearer))
