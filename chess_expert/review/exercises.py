"""Make an exercise of a mistake, if a second search finds a clear answer to it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from time import monotonic

import chess
import chess.pgn

from chess_expert.advice.options import Budget
from chess_expert.advice.rulebook import Rulebook
from chess_expert.notation.pgn import write_pgn
from chess_expert.review.annotation import NAGS, VARIATION_PLIES, as_comment
from chess_expert.review.games import GameReview
from chess_expert.review.marks import least_loss
from chess_expert.review.mistakes import SHORT_MATE, MoveReviewer, result_given_up
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.scoring import ScoredMove
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.scores import Line, chance_given_up, forces_mate, score_of
from chess_expert.search.verifiers.choice import Deadline

MOST_ANSWERS = 4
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
        while left and len(lines) <= most:
            lines.append(self.best_of(left))
            left.remove(lines[-1].moves[0])
            lines.sort(key=lambda line: -line.value)
            best = lines[0]
            needs_mate = not self.is_mistake(played, best)
            if needs_mate and not (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE:
                break
            good = [line for line in lines if self.is_as_good(line, best, needs_mate=needs_mate)]
            if len(good) < len(lines) or not left:
                next_best = [*lines, played][len(good)]
                gap = self.lost(next_best, best) - self.lost(good[-1], best)
                if len(good) <= most and (needs_mate or gap >= CLEAR_GAP):
                    return good, needs_mate
                break
        return [], False


def exercises_in(review: GameReview, sides: Collection[str]) -> list[Exercise]:
    """Return the exercises of `sides` in a game, searched as its review was."""
    moves = [move for move in review.moves if move.side in sides and is_worth_practising(move)]
    if not (moves and review.game):
        return []
    nodes, rulebook = list(review.game.mainline()), review.rules.restore()
    with rulebook.searchers.ending(review.budget.verifier):
        found = [
            exercise_at(nodes[move.ply - 1].parent.board(), move, rulebook, review.budget)
            for move in moves
        ]
    return list(filter(None, found))


def is_worth_practising(move: MoveReview) -> bool:
    misses_mate = bool(move.missed or move.allowed) and forces_mate(move.best.score)
    return move.mark in ("mistake", "blunder") or misses_mate


def exercise_at(
    board: chess.Board, move: MoveReview, rulebook: Rulebook, budget: Budget
) -> Exercise | None:
    # The answer must not depend on repetitions, which whoever is asked cannot see.
    board = board.copy(stack=1 if board.move_stack and board.peek() else 0)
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
