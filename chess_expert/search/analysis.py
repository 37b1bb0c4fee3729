"""What a search found about some moves of a position, and whether that has settled."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

import chess

from chess_expert.search.scores import Line, chance_at, winning_chance

RECENT = 2  # depths before a line's last, over which its score must have held
MOVING = 4  # points of winning chance


@dataclass(frozen=True)
class Analysis:
    """The best line, and a line for each candidate move. `depth` is the best line's.

    `earlier` has each of those moves' values at the depths before its last, oldest first.
    `doubted` are the moves whose lines a deeper search has contradicted without time to mend them,
    and a best move that has only just taken the lead.
    """

    best: Line | None  # None if the search stopped before it finished depth 1
    lines: Mapping[chess.Move, Line]
    depth: int
    nodes: int
    earlier: Mapping[chess.Move, Sequence[int]] = field(default_factory=dict)
    doubted: Set[chess.Move] = frozenset()

    def is_settled(self, move: chess.Move) -> bool:
        """Has the score of a candidate, or of the best move, stopped falling, and is it trusted?"""
        line = self.lines.get(move, self.best)
        if line is None or move in self.doubted:
            return False
        highest = max(self.earlier.get(move, ())[-RECENT:], default=line.value)
        return line.mate is not None or chance_at(highest) - winning_chance(line) < MOVING
