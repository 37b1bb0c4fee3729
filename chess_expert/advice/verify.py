"""Verify the suggested moves: give each a verdict, by its known result or the search's line."""

from collections.abc import Sequence

import chess

from chess_expert.advice.line_wording import Upshot
from chess_expert.advice.move_wording import describe_unsettled, describe_verdict
from chess_expert.advice.result_wording import describe_lone_result, describe_result
from chess_expert.advice.results import Verdict
from chess_expert.advice.suggest import Candidate
from chess_expert.search.analysis import Analysis
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import ENDINGS, KnownResults
from chess_expert.search.scores import Line, chance_given_up, winning_chance

CONFIRMED_UNDER = 2  # points of winning chance given up
PLAYABLE_UNDER = 10

BOOK_IDEAS = "book_move", "opening_line"
TEXTBOOK = "textbook"  # the claim of a standard method's move, which counts as a book's
CLEARLY_WORSE = 3  # points of winning chance: about a third of a pawn in a level position

UNCHECKED = "Not checked by a search."


def verdict_on(board: chess.Board, line: Line, best: Line) -> Verdict:
    """Judge a move by the winning chance that its line gives up against the best line."""
    given_up = chance_given_up(board, line, best)
    mate_slips = (best.mate or 0) > 0 >= (line.mate or 0)
    if given_up < CONFIRMED_UNDER and not mate_slips:
        return "confirmed"
    return "playable" if given_up < PLAYABLE_UNDER else "refuted"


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

    def is_searched(self, move: chess.Move) -> bool:
        return move in self._searched

    def keeps_result(self, move: chess.Move) -> bool:
        """Is the move among those that do best, as far as results are known?"""
        return move in self._keeping

    def verdict(self, move: chess.Move) -> Verdict:
        verdict = self._by_merit_alone(move)
        return "playable" if verdict == "confirmed" and not self.is_settled(move) else verdict

    def _by_merit_alone(self, move: chess.Move) -> Verdict:
        """Return a move's verdict, whether or not the search has settled."""
        line, best = self.line_of(move), self.best
        if line is None or best is None or not (self.is_searched(move) or self.is_by_result(move)):
            return "unchecked"
        ours, theirs = self.known.outcome_of(move), self.known.outcome_of(best.moves[0])
        if ours and theirs:
            return "confirmed" if ours == theirs else "refuted"
        return verdict_on(self.board, line, best)

    def falls_short(self, move: chess.Move) -> bool:
        return self._by_merit_alone(move) in ("playable", "refuted")

    def finding(
        self, move: chess.Move, upshot: Upshot | None = None, told: Sequence[str] = ()
    ) -> str:
        """Put a move's verdict into words, without repeating a line that was `told`."""
        known, line, best = self.known, self.line_of(move), self.best
        if line is None or best is None:
            return (
                line and known.outcome_of(move) and describe_lone_result(known, line)
            ) or UNCHECKED
        if self.is_by_result(move):
            return describe_result(known, line, best)
        if upshot is None or not self.is_searched(move):
            return UNCHECKED
        verdict = self._by_merit_alone(move)
        if verdict != self.verdict(move):
            return describe_unsettled(upshot)
        return describe_verdict(upshot, verdict, best, known, told)


def book_moves(candidates: Sequence[Candidate]) -> list[chess.Move]:
    """Return the candidates that are in a book, first the one that the rules weigh most."""
    weights = {
        candidate.move: weight
        for candidate in candidates
        for weight in sorted(
            x.centipawns for x in candidate.reasons if x.idea in BOOK_IDEAS or x.claim == TEXTBOOK
        )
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
