"""Explain a move's mistake: what it missed, what it allowed, and what the rules warn of."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from time import monotonic

import chess

from chess_expert.advice.explain import RULE_SECONDS, Explainer
from chess_expert.advice.line_wording import describe_line
from chess_expert.advice.options import is_bundled
from chess_expert.advice.results import Caution, Difference, Reason
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.suggest import RuleRun
from chess_expert.advice.verify import Verification
from chess_expert.notation.fen import side_name
from chess_expert.notation.moves import board_after
from chess_expert.perception.search_predicates import MOST_PLIES
from chess_expert.review.marks import mark_of, phase_of
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.scoring import ScoredMove
from chess_expert.search.analysis import Analysis
from chess_expert.search.endings.outcomes import ENDINGS, known_results
from chess_expert.search.scores import score_of

SHORT_MATE = 3  # moves; missing such a mate is told even if the game stays won
AS_GOOD = 1  # points of winning chance lost, under which a move needs no warning
REPEAT_CAUTION_MOVES = 5  # moves for which a player is not told of the same bad habit again


class MoveReviewer:
    """Reviews the moves of one game, in order. A user's rule that fails is not asked again."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._rules = list(rulebook.rules)
        self._warned: dict[tuple[chess.Color, str], int] = {}  # the move's number

    def review(self, scored: ScoredMove, ply: int) -> MoveReview:
        board, played, best = scored.board, scored.played, scored.best
        move, result = played.moves[0], result_given_up(scored, self._rulebook)
        run = RuleRun(self._rulebook, board, monotonic() + RULE_SECONDS)
        run.rules = self._rules
        known = self._rulebook.openings.book_move(run.position)
        in_book = any(row[1] == move.uci() for row in known)
        mark = mark_of(scored, self._rulebook)
        lets_mate_slip = (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE
        is_faulted = bool(mark or result or lets_mate_slip)
        is_worse = is_faulted or (scored.lost >= AS_GOOD and not in_book)
        warnings = run.opinions_on("caution", board, run.position, move, run.deadline)
        warnings = [each for each in warnings if is_worse or not each.rule.is_bundled]

        better, missed, allowed = finding(board, best.moves), None, None
        cautions: list[Caution] = []
        difference, words = None, [f"{mark.capitalize()}." if mark else "", result]
        if is_faulted or warnings:
            explainer = Explainer(run, [best, played], inf)
            cautions = explainer.cautions(move, best.moves[0] if is_worse else None, warnings)
        if is_faulted:
            difference = explainer.difference(move, best.moves[0])
            words += comment_on(difference)
            better = finding(board, best.moves, difference.reasons, difference.better_line)
            missed = better if difference.misses or not difference.reply else None
            if difference.reply:
                after, moves = board_after(board, [move]), explainer.upshot(move).line.moves[1:]
                allowed = finding(after, moves, difference.refutation, difference.reply_line)
        cautions = self._worth_saying(board, cautions, difference)
        words += [f"Caution: {each.text}" for each in cautions]
        return MoveReview(
            ply=ply,
            number=board.fullmove_number,
            side=side_name(board.turn).lower(),
            move=played.moves[0].uci(),
            san=board.san(played.moves[0]),
            phase=phase_of(board, self._rulebook),
            score=score_of(played),
            chance=scored.chance,
            lost=scored.lost,
            mark=mark,
            book=in_book,
            best=replace(better, score=score_of(best)),
            missed=missed,
            allowed=allowed,
            cautions=tuple(cautions),
            text=" ".join(filter(None, words)),
            cause=difference.cause if difference else None,
        )

    def _worth_saying(
        self, board: chess.Board, cautions: list[Caution], difference: Difference | None
    ) -> list[Caution]:
        """Return a coach's own cautions, and the bundled ones that add something new."""
        is_explained = difference and (difference.allows or difference.misses)
        found = []
        for each in cautions:
            last = self._warned.get((board.turn, each.idea), -REPEAT_CAUTION_MOVES)
            is_new = last + REPEAT_CAUTION_MOVES <= board.fullmove_number
            if not is_bundled(each.source) or (is_new and not is_explained):
                self._warned[board.turn, each.idea] = board.fullmove_number
                found.append(each)
        return found


def comment_on(difference: Difference) -> list[str]:
    """Return the sentences about a move that falls short."""
    fault = [text for text, _ in difference.fault_remarks()]
    if line := difference.reply_line:
        fault.append(f"{line}." if difference.reply else f"Best play after it is {line}.")
    opening = f"{'It misses' if difference.misses else 'Better was'} {difference.better}."
    better = [text for text, _ in difference.better_remarks(opening)]
    return fault + better


def result_given_up(scored: ScoredMove, rulebook: Rulebook) -> str | None:
    """Say what the move makes of a known ending, if it gives up a win or a draw."""
    board, move = scored.board, scored.played.moves[0]
    known = known_results(board, rulebook.tablebases, checked=1)
    if not scored.lost or not any(each.cause in ENDINGS for each in known.results.values()):
        return None
    analysis = Analysis(scored.best, {move: scored.played}, scored.best.depth, 0)
    verification = Verification(analysis, known, [move])
    gives_up = verification.verdict(move) == "refuted" and verification.is_by_result(move)
    return verification.finding(move) if gives_up else None


def point_of_best(scored: ScoredMove, rulebook: Rulebook) -> Finding:
    """Explain the best move of a position, as against the next best."""
    board, move = scored.board, scored.best.moves[0]
    lines = [scored.best, scored.other] if scored.other else [scored.best]
    explainer = Explainer(RuleRun(rulebook, board, monotonic() + RULE_SECONDS), lines, inf)
    reasons = explainer.reasons(move, [line.moves[0] for line in lines[1:]])[:2]
    line = describe_line(explainer.upshot(move), told=[each.text for each in reasons])
    return finding(board, scored.best.moves, reasons, line)


def finding(
    board: chess.Board, moves: Sequence[chess.Move], reasons: Sequence[Reason] = (), line: str = ""
) -> Finding:
    """Return the first of some moves, with its `reasons` and the words for its `line`."""
    return Finding(
        move=moves[0].uci(),
        san=board.san(moves[0]),
        idea=reasons[0].idea if reasons else None,
        source=reasons[0].source if reasons else None,
        text=" ".join([*(each.text for each in reasons), *([f"{line}."] if line else [])]),
        line=tuple(move.uci() for move in moves[:MOST_PLIES]),
    )
