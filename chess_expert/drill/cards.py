"""A card of a deck, and the asking of it: tries, a hint, and the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import chess
from fsrs import Rating

from chess_expert.advice.options import Budget
from chess_expert.advice.pipeline import Advice, advise_on
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.views.paragraphs import critique
from chess_expert.notation.fen import side_name
from chess_expert.notation.moves import read_move
from chess_expert.notation.positions import GivenPosition
from chess_expert.play.hints import where_to_look
from chess_expert.review.exercises import Exercise, MoveComparison
from chess_expert.search.scores import Line, score_of
from inference import Snapshot
from kb.errors import UsageError

Verdict = Literal["right", "close", "wrong"]

RESULTS: dict[str | None, str] = {"draw": "It only draws.", "loss": "It loses."}


@dataclass(frozen=True)
class Mistake:
    """What was played at a card's position in a `game`, and the `fault` of it in words."""

    game: str
    move: str
    fault: str


@dataclass(frozen=True)
class Card:
    """A position with its accepted `answers`, the best first. Moves are in UCI notation.

    The position is `fen` after the opponent's `last_move`, if there is one. `reason` is that of the
    first answer. `mistakes` has one for each time that the player went wrong here.
    """

    fen: str
    last_move: str | None
    answers: tuple[str, ...]
    needs_mate: bool
    hint: str
    reason: str
    mistakes: tuple[Mistake, ...]

    @classmethod
    def of(cls, exercise: Exercise, game: str) -> "Card":
        board, cause = exercise.board, exercise.move.cause
        hint = where_to_look(board, exercise.answers[0].moves[0], exercise.point.idea)
        if cause and cause.idea == "ignores_threat":
            hint = f"{side_name(not board.turn)} has a threat. {hint}"
        return cls(
            board.root().fen(),
            board.peek().uci() if board.move_stack else None,
            tuple(line.moves[0].uci() for line in exercise.answers),
            exercise.needs_mate,
            hint,
            exercise.point.text,
            (Mistake(game, exercise.move.move, exercise.fault),),
        )

    @property
    def board(self) -> chess.Board:
        board = chess.Board(self.fen)
        if self.last_move:
            board.push_uci(self.last_move)
        return board

    @property
    def task(self) -> str:
        """What is asked, in a sentence or two."""
        goal = "the best move" if len(self.answers) == 1 else "one of the best moves"
        goal = "a forced mate" if self.needs_mate else goal
        return f"{side_name(self.board.turn)} to move. Find {goal}."

    def solution(self) -> list[str]:
        """Return the answers with the reason, and what went wrong in the games."""
        board = self.board
        best, *others = (board.san(board.parse_uci(move)) for move in self.answers)
        lines = [f"The {'first choice' if others else 'answer'} is {best}. {self.reason}".rstrip()]
        lines += [f"Also accepted: {', '.join(others)}."] if others else []
        for move in dict.fromkeys(each.move for each in self.mistakes):
            *earlier, last = (each for each in self.mistakes if each.move == move)
            when = f"{len(earlier) + 1} times, as in" if earlier else "in"
            san = board.san(board.parse_uci(move))
            lines.append(f"You played {san} {when} {last.game}. {last.fault}".rstrip())
        return lines


@dataclass(frozen=True)
class Attempt:
    """A try at a card. One that is `close` is no mistake, but there is a better move."""

    move: chess.Move
    verdict: Verdict
    text: str

    def __str__(self) -> str:
        return self.text


class CardQuestion:
    """A card that is being asked. Its first right or wrong try is graded, and saved at once.

    `due` is when the card comes back, once it has been graded.
    """

    def __init__(
        self,
        card: Card,
        rules: Snapshot[Rulebook],
        budget: Budget,
        save: Callable[[Rating], datetime],
    ) -> None:
        self.card, self.board = card, card.board
        self.due: datetime | None = None
        self.is_over = False
        self._rules, self._budget, self._save = rules, budget, save
        self._is_hinted = False

    def hint(self) -> str:
        """Return where to look. A right answer after it counts for less."""
        self._is_hinted = True
        return self.card.hint

    def give_up(self) -> None:
        """End the question, as one that was not solved."""
        self._grade(Rating.Again)
        self.is_over = True

    def attempt(self, move: str | chess.Move) -> Attempt:
        """Judge a move in any notation. One that is not legal is an error, and costs nothing."""
        if self.is_over:
            raise UsageError("this card has been answered")
        attempt = self._judged(read_move(self.card.board, str(move)))
        if attempt.verdict == "wrong":
            self._grade(Rating.Again)
        elif attempt.verdict == "right":
            self._grade(Rating.Hard if self._is_hinted else Rating.Good)
            self.is_over = True
        return attempt

    def _grade(self, rating: Rating) -> None:
        self.due = self.due or self._save(rating)

    def _judged(self, move: chess.Move) -> Attempt:
        card, board = self.card, self.card.board
        san = board.san(move)
        if move.uci() in card.answers:
            return Attempt(move, "right", f"Right: {san}.")
        faults = {each.move: each.fault for each in card.mistakes}
        heading = f"Not {san}{', which you played in the game' * (move.uci() in faults)}."
        if fault := faults.get(move.uci()):
            return Attempt(move, "wrong", f"{heading} {fault}")
        rulebook = self._rules.restore()
        comparison = MoveComparison(board, rulebook, self._budget)
        line = comparison.best_of([move])
        best = comparison.best_of([board.parse_uci(each) for each in card.answers])
        if move.uci() not in faults and comparison.is_as_good(
            line, best, needs_mate=card.needs_mate
        ):
            return Attempt(move, "right", f"Right: {san} is as good as the answer.")
        if move.uci() in faults or comparison.is_mistake(line, best):
            advice = advise_on(rulebook, GivenPosition(board, move), self._budget)
            if move.uci() in faults or critique(advice).instead:  # two searches must agree
                return Attempt(move, "wrong", f"{heading} {refutation(advice, line, best)}")
        better = "a quick mate" if card.needs_mate else "a stronger move"
        return Attempt(move, "close", f"{san} is playable, but there is {better}.")


def refutation(advice: Advice, line: Line, best: Line) -> str:
    """Say what is wrong with the move that was asked about, without naming the better one."""
    asked = critique(advice).move
    words, difference = [], asked.difference
    if asked.outcome in RESULTS and advice.outcome not in (None, asked.outcome):
        words.append(RESULTS[asked.outcome])
    if difference:
        words += [text for text, _ in difference.fault_remarks()]
        words += [f"{difference.reply_line}."] if difference.reply_line else []
    if words:
        return " ".join(words)
    if (best.mate or 0) > 0 >= (line.mate or 0):
        return "It lets a forced mate slip."
    if difference and difference.misses:
        return "It lets slip a chance to win material."
    return f"It scores {score_of(line)} for you, and the answer {score_of(best)}."
