"""Ask `rules/chess/coaching/marks.pl` what a move's scores mean: its mark, phase and praise."""

from typing import Literal, cast

import chess

from chess_expert.advice.rulebook import Rulebook
from chess_expert.review.scoring import ScoredMove
from chess_expert.search.scores import winning_chance
from kb.terms import Term

Mark = Literal["inaccuracy", "mistake", "blunder"]
Phase = Literal["opening", "middlegame", "endgame"]
Praise = Literal["only_move", "sacrifice"]

MARKS: tuple[Mark, ...] = ("blunder", "mistake", "inaccuracy")


def least_loss(mark: Mark, rulebook: Rulebook) -> float:
    """Return the points of winning chance from which a move gets `mark`."""
    return cast("float", rulebook.ask("least_loss(Mark, Points)", Mark=mark)["Points"])


def mark_of(scored: ScoredMove, rulebook: Rulebook) -> Mark | None:
    goal = "move_mark(Position, Move, Lost, Chance, Answer)"
    return cast("Mark | None", answer_about(scored, goal, rulebook, Lost=scored.lost))


def praise_of(scored: ScoredMove, rulebook: Rulebook) -> Praise | None:
    """Say why a move was hard to find, if it was. It must be the best of several."""
    if scored.other is None or scored.played != scored.best:
        return None
    goal, next_best = "hard_move(Position, Move, Chance, Next, Answer)", scored.other
    praise = answer_about(scored, goal, rulebook, Next=winning_chance(next_best))
    return cast("Praise | None", praise)


def phase_of(board: chess.Board, rulebook: Rulebook) -> Phase:
    position = rulebook.perception.add(board)
    return cast("Phase", rulebook.ask("game_phase(Position, Phase)", Position=position)["Phase"])


def answer_about(scored: ScoredMove, goal: str, rulebook: Rulebook, **more: Term) -> Term | None:
    """Return the first `Answer` to a goal about a move's `Position`, `Move` and `Chance`."""
    answers = rulebook.ask(
        f"findall(Answer, once({goal}), Answers)",
        Position=rulebook.perception.add(scored.board),
        Move=scored.played.moves[0].uci(),
        Chance=winning_chance(scored.played),
        **more,
    )["Answers"]
    return next(iter(cast("list[Term]", answers)), None)
