"""Verify the suggested moves: give each a verdict, by its known result or the search's line."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

import chess

from chess_expert.advice.chess_rule import Opinion
from chess_expert.advice.claims import LineOutcome, is_defensive, is_mating
from chess_expert.advice.move_wording import (
    caution_from,
    describe_line,
    describe_unsettled,
    describe_verdict,
    is_punished,
    reason_from,
)
from chess_expert.advice.result_wording import describe_lone_result, describe_result
from chess_expert.advice.results import Best, Origin, Suggestion, Verdict
from chess_expert.advice.suggest import Candidate, RuleRun
from chess_expert.search.analysis import Analysis
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import ENDINGS, KnownResults
from chess_expert.search.scores import Line, chance_given_up, score_of, winning_chance

CONFIRMED_UNDER = 2  # points of winning chance given up
PLAYABLE_UNDER = 10

REPLY_SECONDS = 4.0  # for users' rules to judge a reply, when nothing else limits them

BOOK_IDEAS = "book_move", "opening_line"
CLEARLY_WORSE = 3  # points of winning chance: about a third of a pawn in a level position

UNCHECKED = "Not checked by a search."


def verdict_on(board: chess.Board, line: Line, best: Line) -> Verdict:
    """Judge a move by the winning chance that its line gives up against the best line."""
    given_up = chance_given_up(board, line, best)
    mate_slips = (best.mate or 0) > 0 >= (line.mate or 0)
    if given_up < CONFIRMED_UNDER and not mate_slips:
        return "confirmed"
    return "playable" if given_up < PLAYABLE_UNDER else "refuted"


def sound_ideas(outcome: LineOutcome, run: RuleRun, deadline: float) -> list[Opinion]:
    """Return the ideas for a line's first move that the line does not refute, best first."""
    opinions = run.reasons_for(outcome.board, outcome.line.moves[0], deadline)
    sound = [each for each in opinions if outcome.bears_out(each.claim) is not False]
    if (outcome.line.mate or 0) > 0:  # what else a mating move does is beside the point
        sound.sort(key=lambda each: not is_mating(each.claim))
    return sound


class Verification:
    """What the search and the known endings together say about the moves of a position.

    A certain result overrules the search. `best` is the line that moves are measured against, and
    is None if nothing was searched and the position's result is not known. `choice` is the move to
    play unless a book has one, and is None if nothing speaks for any.
    """

    def __init__(
        self, analysis: Analysis, known: KnownResults, suggested: Sequence[chess.Move] = ()
    ) -> None:
        self.board, self.analysis = known.board, analysis
        self.known = known.with_search(analysis)
        self._searched = dict(analysis.lines)
        if analysis.best:
            self._searched[analysis.best.moves[0]] = analysis.best
        self._exact = {
            move: each.value for move, each in self.known.results.items() if move in known.results
        }
        self._keeping = self.known.best_moves()
        if analysis.best and analysis.best.value < -Value.WON_BOUND and self._stands(analysis.best):
            self._keeping = [analysis.best.moves[0]]  # the moves that are not known lose sooner
        self.choice = next((x for x in self._by_merit(suggested) if x in self._keeping), None)
        if self.choice is None and len(self._keeping) < self.board.legal_moves.count():
            self.choice = self._keeping[0]
        self.best = self.line_of(self.choice) if self.choice and self._can_judge() else None

    def _can_judge(self) -> bool:
        """Is there a search, or a known ending? A lone mate in one does not make it one."""
        results = self.known.results
        is_ending = any(each.cause != "checkmate" for each in results.values())
        return self.analysis.best is not None or (is_ending and self.known.outcome is not None)

    def _by_merit(self, suggested: Sequence[chess.Move]) -> list[chess.Move]:
        """Return the moves of which anything is known, best first. Ties go to the rules."""
        found = self.analysis.best
        moves = list(dict.fromkeys([*suggested, *self._searched, *self.known.results]))
        if found is None:
            return moves if self.known.outcome else list(suggested)
        leader = found.moves[0]
        values = {move: line.value for move, line in self._searched.items()} | self._exact
        ranked = sorted(
            (move for move in moves if move in values),
            key=lambda move: (-values[move], move != leader or values[move] != 0),
        )
        return [leader, *ranked] if self._stands(found) else ranked

    def _stands(self, found: Line) -> bool:
        """Do the known endings neither correct the search's best line, nor have a better one?"""
        move, top = found.moves[0], max(self._exact.values(), default=found.value)
        if move in self._exact or abs(found.value) > Value.WON_BOUND:
            return self._exact.get(move, found.value) == found.value >= top
        return verdict_on(self.board, found, Line((), top)) == "confirmed"

    def line_of(self, move: chess.Move) -> Line | None:
        return self.known.line_of(move, self._searched.get(move))

    def is_settled(self, move: chess.Move) -> bool:
        is_searched = move in self._searched and self.analysis.is_settled(move)
        return is_searched or self.known.outcome_of(move) is not None

    def is_by_result(self, move: chess.Move) -> bool:
        """Are the results of this move and of the best one certain, and one a known ending?"""
        known, best = self.known, self.best.moves[0] if self.best else None
        if best is None or not (known.outcome_of(move) and known.outcome_of(best)):
            return False
        rival = known.ending_result(best)
        gives_up = known.outcome_of(move) != known.outcome_of(best)
        return move in self._exact or (gives_up and rival is not None and rival.cause in ENDINGS)

    def judge(self, move: chess.Move, said: str = "") -> tuple[Verdict, str]:
        """Return a move's verdict, and the words for it after the reason that was `said`."""
        known, line, best = self.known, self.line_of(move), self.best
        if line is None or best is None:
            words = line and known.outcome_of(move) and describe_lone_result(known, line)
            return "unchecked", words or UNCHECKED
        keeps = known.outcome_of(move) == known.outcome_of(best.moves[0])
        if self.is_by_result(move):
            return "confirmed" if keeps else "refuted", describe_result(known, line, best)
        if move not in self._searched:
            return "unchecked", UNCHECKED
        outcome, verdict = LineOutcome(self.board, line), verdict_on(self.board, line, best)
        if known.outcome_of(move) and known.outcome_of(best.moves[0]):
            verdict = "confirmed" if keeps else "refuted"
        if verdict == "confirmed" and not self.is_settled(move):
            return "playable", describe_unsettled(outcome)
        return verdict, describe_verdict(outcome, verdict, best, known, said)

    def suggestion(self, candidate: Candidate) -> Suggestion:
        """Return the candidate with its verdict, which is `unchecked` if nothing can judge it."""
        board, move = self.board, candidate.move
        searched = self._searched.get(move)
        outcome = LineOutcome(board, searched) if searched else None
        reasons = tuple(reason_from(opinion, board, outcome) for opinion in candidate.reasons)
        verdict, words = self.judge(move, reasons[0].text if reasons else "")
        line = None if verdict == "unchecked" else self.line_of(move)
        cannot_lose = board.has_insufficient_material(not board.turn)
        return Suggestion(
            move=move,
            san=board.san(move),
            gain=candidate.merit,
            verdict=verdict,
            score=score_of(line) if line else None,
            line=line.moves if line else (move,),
            reasons=reasons,
            cautions=tuple(caution_from(opinion, board) for opinion in candidate.cautions),
            finding=words,
            outcome=self.known.outcome_of(move),
            settled=self.is_settled(move),
            is_futile=self.known.outcome == "draw" and cannot_lose,
        )

    def best_move(
        self, suggestions: Sequence[Suggestion], run: RuleRun, in_book: chess.Move | None
    ) -> Best:
        """Choose the book move, else the best by result and search, else the rules' first."""
        is_book = in_book in self._keeping and not self.known.is_tabled
        move = (in_book if is_book else self.choice) or run.last_resort()
        origin: Origin = "book" if is_book else "rules"
        if chosen := next((each for each in suggestions if each.move == move), None):
            score, moves, remarks = chosen.score, chosen.line, chosen.remarks()
        else:
            origin, words = self._unsuggested(move)
            score = score_of(self.best) if self.best else None
            moves = self.best.moves if self.best else (move,)
            remarks = tuple((text, None) for text in words)
        return Best(
            move=move,
            san=self.board.san(move),
            origin="tablebase" if self.known.is_tabled else origin,
            score=score,
            line=self.known.continued(moves),
            remarks=remarks,
            outcome=self.known.outcome_of(move),
            settled=self.is_settled(move),
        )

    def _unsuggested(self, move: chess.Move) -> tuple[Origin, list[str]]:
        """Return where a best move that no rule suggests comes from, and the words for it."""
        is_found = self.analysis.best is not None and move == self.analysis.best.moves[0]
        if self.known.ending_result(move) and self.known.outcome_of(move):
            origin: Origin = "search" if is_found else "tablebase" if self.best else "rules"
            return origin, [self.judge(move)[1]]
        if self.best is None:
            return "rules", ["No idea applies here, and no search has checked this move."]
        outcome = LineOutcome(self.board, self.best)
        if move not in self._searched:
            return "tablebase", [f"{describe_line(outcome)}, unless a draw by rule comes first."]
        told = f"To depth {self.best.depth}: {describe_line(outcome)}."
        told = told if self.is_settled(move) else describe_unsettled(outcome)
        return "search", ["The search found this move, not the rules.", told]


def with_refutation(
    suggestion: Suggestion, analysis: Analysis, run: RuleRun, deadline: float
) -> Suggestion:
    """Add the rules' own reason for the reply that refutes a move, if the line bears one out.

    The reply to a move that is punished must win something. The reply to a tactic that merely
    fails may be a defence.
    """
    line = analysis.lines.get(suggestion.move)
    if line is None or line.moves[:2] != suggestion.line[:2]:  # a known result has overruled it
        return suggestion
    is_costly = is_punished(LineOutcome(run.board, line), analysis.best or line)
    is_parried = bool(suggestion.reasons) and suggestion.reasons[0].holds is False
    if not line.moves[1:] or not (is_costly or is_parried):
        return suggestion
    board = run.board.copy()
    board.push(suggestion.move)
    outcome = LineOutcome(board, line.rest())
    deadline = min(deadline, monotonic() + REPLY_SECONDS)
    for opinion in run.reasons_for(board, line.moves[1], deadline):
        if (line.mate or 0) < 0 and not is_mating(opinion.claim):
            continue
        if outcome.bears_out(opinion.claim) and not (is_costly and is_defensive(opinion.claim)):
            found = replace(reason_from(opinion, board, outcome), proof=run.proof_of(opinion))
            return replace(suggestion, refutation=found, reply=board.variation_san(line.moves[1:2]))
    return suggestion


def book_moves(candidates: Sequence[Candidate]) -> list[chess.Move]:
    """Return the candidates that are in a book, first the one that the rules weigh most."""
    weights = {
        candidate.move: weight
        for candidate in candidates
        for weight in sorted(x.centipawns for x in candidate.reasons if x.idea in BOOK_IDEAS)
    }
    return sorted(weights, key=lambda move: -weights[move])


def book_choice(candidates: Sequence[Candidate], analysis: Analysis) -> chess.Move | None:
    """Return the book move that the rules weigh most, of those that are not clearly worse.

    Without a search the master's first move stands, whether it is in a book or not.
    """
    best = analysis.best
    for move in book_moves(candidates if best else candidates[:1]):
        if best is None:
            return move
        line = analysis.lines[move]
        if best.mate is not None or line.mate is not None:
            if line.mate == best.mate:
                return move
        elif winning_chance(best) - winning_chance(line) < CLEARLY_WORSE:
            return move
    return None
