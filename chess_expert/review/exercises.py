"""Make an exercise of a mistake, if a second search finds a clear answer to it."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from time import monotonic

import chess
import chess.pgn

from chess_expert.advice.options import Budget
from chess_expert.advice.rulebook import Rulebook
from chess_expert.notation.pgn import write_pgn
from chess_expert.review.annotation import NAGS, VARIATION_PLIES, as_comment
from chess_expert.review.games import GameReview, MainLine, turns
from chess_expert.review.marks import least_loss
from chess_expert.review.mistakes import SHORT_MATE, MoveReviewer, result_given_up
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.scoring import ScoredMove
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.scores import Line, chance_given_up, forces_mate, score_of
from chess_expert.search.verifiers.choice import Deadline

MOST_ANSWERS = 5
CLEAR_GAP = 2  # points of winning chance between the last move that is accepted and the next
LINE_PLIES = 5  # of an answer that has no reason
SEARCH_SHARE = 1.5  # of a review's effort for a move, for each search


@dataclass(frozen=True)
class Exercise:
    """The position before a bad `move`, with the lines of all the `answers`, the best first.

    `board` remembers only the move that led to it. `point` explains the first answer, and `fault`
    the move of the game. If the exercise `needs_mate`, no other way of winning will do.
    """

    board: chess.Board
    move: MoveReview
    answers: tuple[Line, ...]
    needs_mate: bool
    point: Finding
    fault: str

    def to_pgn(self, game: chess.pgn.Game) -> str:
        """Return a game whose main line is the answer. The move of `game` is its last variation."""
        puzzle = chess.pgn.Game()
        for name in ("Site", "Date", "Round", "White", "Black"):
            puzzle.headers[name] = game.headers[name]
        puzzle.headers["Event"] = f"Find better than {self.move.label}"
        puzzle.setup(self.board.fen())
        for line in self.answers:
            puzzle.add_line(line.moves[:VARIATION_PLIES])
        best, *others = puzzle.variations
        accepted = f"Also accepted: {', '.join(each.san() for each in others)}." if others else ""
        best.comments.append(as_comment(f"{self.point.text} {accepted}"))
        for other in others:
            other.comments.append("Also accepted.")
        played = puzzle.add_variation(chess.Move.from_uci(self.move.move))
        played.comments.append(as_comment(f"Played in the game. {self.fault}"))
        played.nags.update([NAGS[self.move.mark]] if self.move.mark else [])
        return write_pgn(puzzle)


class MoveComparison:
    """Searches moves of one position, each with the same effort, to see which are as good."""

    def __init__(self, board: chess.Board, rulebook: Rulebook, budget: Budget) -> None:
        self._board, self._budget = board, budget
        self._searcher = rulebook.searchers.open(budget.searching)
        self._known = known_results(board, rulebook.tablebases)
        self._inaccuracy = least_loss("inaccuracy", rulebook)
        self._mistake = least_loss("mistake", rulebook)

    def best_of(self, moves: Sequence[chess.Move]) -> Line:
        """Return the best line that starts with one of `moves`. A known ending overrules it."""
        nodes, seconds = self._budget.nodes, self._budget.seconds or math.inf
        found = self._searcher.best_lines(
            self._board,
            moves=moves,
            nodes=nodes and math.ceil(nodes * SEARCH_SHARE),
            should_stop=Deadline(monotonic() + seconds * SEARCH_SHARE),
        )
        searched = (
            found.lines or self._searcher.best_lines(self._board, moves=moves, depth=1).lines
        )[0]
        lines = [self._known.line_of(searched.moves[0], searched)]
        lines += [self._known.line_of(move, None) for move in moves]
        return max(filter(None, lines), key=lambda line: line.value)

    def lost(self, line: Line, best: Line) -> float:
        return chance_given_up(self._board, line, best)

    def is_as_good(self, line: Line, best: Line, *, needs_mate: bool) -> bool:
        return (line.mate or 0) > 0 if needs_mate else self.lost(line, best) < self._inaccuracy

    def is_mistake(self, line: Line, best: Line) -> bool:
        return self.lost(line, best) >= self._mistake

    def answers(self, played: Line) -> tuple[list[Line], bool]:
        """Return the lines that are clearly better than the rest, and whether only mate will do.

        There are none if too many would have to be accepted, or if `played` is not so bad.
        """
        left = [move for move in self._board.legal_moves if move != played.moves[0]]
        most = min(MOST_ANSWERS, (len(left) + 1) // 2)
        lines: list[Line] = []
        while len(lines) <= most:
            lines.append(self.best_of(left) if left else played)
            left = [move for move in left if move != lines[-1].moves[0]]
            *good, next_best = lines = sorted(lines, key=lambda line: -line.value)
            best = lines[0]
            needs_mate = not self.is_mistake(played, best)
            if needs_mate and not (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE:
                break
            if good and self._is_clearly_worse(next_best, good, needs_mate=needs_mate):
                last = good[-1]
                is_sound = not (
                    self.is_mistake(last, best)
                    or self.is_as_good(played, last, needs_mate=needs_mate)
                )
                return good if is_sound else [], needs_mate
        return [], False

    def _is_clearly_worse(self, line: Line, good: list[Line], *, needs_mate: bool) -> bool:
        best, last = good[0], good[-1]
        if self.is_as_good(line, best, needs_mate=needs_mate):
            return False
        return needs_mate or self.lost(line, best) - self.lost(last, best) >= CLEAR_GAP


def exercises_in(review: GameReview, sides: Collection[str]) -> list[Exercise]:
    """Return the exercises of `sides` in a game, searched as its review was."""
    if not (review.game and sides):
        return []
    moves, rulebook = [move for move in review.moves if move.side in sides], review.rules.restore()
    with rulebook.searchers.ending(review.budget.verifier):
        return exercises_from(moves, MainLine.of(review.game), rulebook, review.budget)


def exercises_from(
    moves: Iterable[MoveReview], line: MainLine, rulebook: Rulebook, budget: Budget
) -> list[Exercise]:
    """Return the exercises that some reviewed `moves` of a game make."""
    boards = {ply: board for ply, (board, _) in turns(line)}
    bad = filter(is_worth_practising, moves)
    return list(filter(None, (exercise_at(boards[x.ply], x, rulebook, budget) for x in bad)))


def is_worth_practising(move: MoveReview) -> bool:
    misses_mate = bool(move.missed or move.allowed) and forces_mate(move.best.score)
    return move.mark in ("mistake", "blunder") or misses_mate


def exercise_at(
    board: chess.Board, move: MoveReview, rulebook: Rulebook, budget: Budget
) -> Exercise | None:
    # The answer must not depend on repetitions, which whoever is asked cannot see.
    board = board.copy(stack=1)
    comparison = MoveComparison(board, rulebook, budget)
    played = comparison.best_of([chess.Move.from_uci(move.move)])
    answers, needs_mate = comparison.answers(played)
    if not answers:
        return None
    scored = ScoredMove(board, played, answers[0], other=played)
    again = MoveReviewer(rulebook).review(scored, move.ply)
    fault = [
        result_given_up(scored, rulebook),
        again.cause.text if again.cause else "",
        f"It allows {again.allowed.san}. {again.allowed.text}".rstrip() if again.allowed else "",
    ]
    point = again.best
    if point.idea is None:  # what the line wins or loses would mislead, so the scores speak
        line = board.variation_san(answers[0].moves[:LINE_PLIES])
        scores = f"{score_of(answers[0])}, and {move.san} {score_of(played)}"
        point = replace(point, text=f"There is no simple reason. {line} scores {scores}.")
    return Exercise(board, again, tuple(answers), needs_mate, point, " ".join(filter(None, fault)))
