"""A line of best play, with its worth."""

from dataclasses import dataclass

import chess

from chess_expert.search.codes import Score

# The search counts a pawn as 100, but the curve of winning chances was fitted to engines that give
# a small lead more. These bring the two together; docs/chess/search.md says how they were found.
STRETCH = 0.45  # of a value
MOST_STRETCH = 70  # centipawns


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

    @property
    def centipawns(self) -> int:
        """Return the value on the scale that players are shown, if it is no mate."""
        return self.value + round(max(-MOST_STRETCH, min(STRETCH * self.value, MOST_STRETCH)))

    def rest(self) -> "Line":
        """Return the line after its first move, as the other side sees it."""
        nearer = 0 if self.mate is None else 1 if self.value > 0 else -1
        return Line(self.moves[1:], -(self.value + nearer))
