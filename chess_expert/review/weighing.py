"""How much winning chance each move of a game gave away."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

import chess

from chess_expert.search import Line, Thinker
from chess_expert.verification import winning_chance

FIRST_SHARE = 0.45  # of a move's effort, for a first look at every move
SECOND_SHARE = 0.4  # pooled over the game for the moves in doubt; the rules take the rest
MOST_EFFORTS = 3  # for one second look
IN_DOUBT = 3.5  # points of winning chance lost at first sight


@dataclass(frozen=True)
class Effort:
    """What a move may take on average. The search stops at the first limit that it meets."""

    seconds: float | None
    nodes: int | None


@dataclass(frozen=True)
class Weighed:
    """The line of the move that was played, and the best line, which may be the same."""

    board: chess.Board
    played: Line
    best: Line

    @property
    def lost(self) -> float:
        return round(max(winning_chance(self.best) - winning_chance(self.played), 0), 1)


def weigh_game(turns: Sequence[tuple[chess.Board, chess.Move]], effort: Effort) -> list[Weighed]:
    """Go from the last move to the first, so that each search knows what came of its move."""
    thinker = Thinker()
    found = [weigh(thinker, *turn, effort, FIRST_SHARE) for turn in reversed(turns)]
    doubtful = [index for index, each in enumerate(found) if each.lost >= IN_DOUBT]
    for index in doubtful:
        share = max(min(SECOND_SHARE * len(found) / len(doubtful), MOST_EFFORTS), FIRST_SHARE)
        found[index] = weigh(
            thinker, found[index].board, found[index].played.moves[0], effort, share
        )
    return found[::-1]


def weigh(
    thinker: Thinker, board: chess.Board, move: chess.Move, effort: Effort, share: float = 1
) -> Weighed:
    end = effort.seconds and monotonic() + effort.seconds * share
    analysis = thinker.analyse(
        board,
        [move],
        nodes=effort.nodes and max(int(effort.nodes * share), 1),
        should_stop=lambda: end is not None and monotonic() >= end,
    )
    if analysis.best is None:  # however little the effort, a move needs a score
        analysis = thinker.analyse(board, [move], depth=1)
        assert analysis.best is not None
    return Weighed(board, analysis.lines[move], analysis.best)
