"""Search each move of a game, to find how much winning chance it gave away."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal

import chess

from chess_expert.advice.options import Budget
from chess_expert.search.scores import Line, chance_given_up
from chess_expert.search.verifiers.choice import Deadline, Searcher

FIRST_SHARE = 0.45  # of a move's effort, for a first look at every move
SECOND_SHARE = 0.4  # pooled over the game for the moves in doubt; the rules take the rest
MAX_SECOND_SHARE = 3  # for one second look
IN_DOUBT = 3.5  # points of winning chance lost by the first search


@dataclass(frozen=True)
class ScoredMove:
    """The line of the move that was played, and the best line, which may be the same."""

    board: chess.Board
    played: Line
    best: Line

    @property
    def lost(self) -> float:
        return round(max(chance_given_up(self.board, self.played, self.best), 0), 1)


def score_game(
    searcher: Searcher, turns: Sequence[tuple[chess.Board, chess.Move]], budget: Budget
) -> list[ScoredMove]:
    """Score the moves from the last to the first, so that each search knows what came next.

    `budget` is for an average move. A move that seems bad gets a second, longer search.
    """
    found = [score_move(searcher, *turn, budget, FIRST_SHARE) for turn in reversed(turns)]
    doubtful = [index for index, each in enumerate(found) if each.lost >= IN_DOUBT]
    for index in doubtful:
        share = max(min(SECOND_SHARE * len(found) / len(doubtful), MAX_SECOND_SHARE), FIRST_SHARE)
        found[index] = score_move(
            searcher, found[index].board, found[index].played.moves[0], budget, share
        )
    return found[::-1]


def score_move(
    searcher: Searcher, board: chess.Board, move: chess.Move, budget: Budget, share: float = 1
) -> ScoredMove:
    """Score one move and the best one, with a `share` of the budget."""
    analysis = searcher.analyse(
        board,
        [move],
        focus=[move],
        nodes=budget.nodes and max(int(budget.nodes * share), 1),
        should_stop=Deadline(monotonic() + (budget.seconds or math.inf) * share),
    )
    if analysis.best is None:  # however little the effort, a move needs a score
        analysis = searcher.analyse(board, [move], depth=1)
        assert analysis.best is not None
    return ScoredMove(board, analysis.lines[move], analysis.best)


Mark = Literal["inaccuracy", "mistake", "blunder"]
MARKS: dict[Mark, int] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}  # points of chance lost


def mark_for(lost: float) -> Mark | None:
    """Return the mark for a move that loses so many points of winning chance."""
    return next((mark for mark, least in MARKS.items() if lost >= least), None)
