"""What a search finds: a line of best play, its score, and its winning chance."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp

import chess

from chess_expert.search.constants import Value

Json = dict[str, object]


@dataclass(frozen=True)
class Score:
    """Centipawns or moves to mate, for the side to move. Exactly one of them is set."""

    cp: int | None = None
    mate: int | None = None

    def __str__(self) -> str:
        if self.mate is None:
            return f"{(self.cp or 0) / 100:+.2f}"
        return f"mate in {self.mate}" if self.mate > 0 else f"mated in {-self.mate}"

    @classmethod
    def from_json(cls, fields: Mapping[str, int]) -> "Score":
        return cls(fields.get("cp"), fields.get("mate"))

    def to_json(self) -> Json:
        return {"cp": self.cp} if self.mate is None else {"mate": self.mate}


@dataclass(frozen=True)
class Line:
    """Best play from a position, and its worth to the side that starts it."""

    moves: tuple[chess.Move, ...]
    value: int
    depth: int = field(default=0, compare=False)  # of the search that found it

    @property
    def mate(self) -> int | None:
        """Return the moves to mate, negative if the side that starts is the one mated."""
        if abs(self.value) <= Value.MATE_BOUND:
            return None
        moves = (Value.MATE - abs(self.value) + 1) // 2
        return moves if self.value > 0 else -moves

    def rest(self) -> "Line":
        """Return the line after its first move, as the other side sees it."""
        nearer = 0 if abs(self.value) <= Value.WON_BOUND else 1 if self.value > 0 else -1
        return Line(self.moves[1:], -(self.value + nearer), self.depth)


def value_before(value: int) -> int:
    """Return the value of a move, given that of the position after it."""
    further = 0 if abs(value) <= Value.WON_BOUND else 1 if value > 0 else -1
    return further - value


def value_to_beat(leader: Line, margin: int) -> int:
    """Return what a rival must exceed to be preferred. A certain result has no `margin`."""
    return leader.value + (margin if abs(leader.value) <= Value.WON_BOUND else 0)


def forces_mate(score: Score | None) -> bool:
    return score is not None and (score.mate or 0) > 0


def score_of(line: Line) -> Score:
    """Return a line's score as players are shown it."""
    if line.mate is not None:
        return Score(mate=line.mate)
    if abs(line.value) > Value.WON_BOUND:
        return Score(cp=int(Value.WON) if line.value > 0 else -Value.WON)
    return Score(cp=int(line.value))


CHANCE_SLOPE = 0.00368208  # per centipawn, on Lichess's scale of winning chances
ENDING_MEN = 7
DECISIVE = 300  # centipawns, from which such an ending counts as won
DETOUR = 4  # points that a slower win gives up at most: less than an inaccuracy


def winning_chance(line: Line) -> float:
    """Return the chance of winning for the side that starts a line, in points from 0 to 100."""
    return chance_at(line.value)


def chance_given_up(board: chess.Board, line: Line, best: Line) -> float:
    """Return the points of winning chance by which a line falls short of the best one.

    In an ending that both win, the scores only say how soon the search saw the end.
    """
    points = winning_chance(best) - winning_chance(line)
    is_ending = board.occupied.bit_count() <= ENDING_MEN
    return min(points, DETOUR) if is_ending and line.value >= DECISIVE else points


def chance_at(value: int) -> float:
    if abs(value) > Value.WON_BOUND:
        return 100 if value > 0 else 0
    return 100 / (1 + exp(-CHANCE_SLOPE * value))
