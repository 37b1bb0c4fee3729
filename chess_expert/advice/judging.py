"""Bring a move's verdict and its reasons together, as a `Suggestion` or as the `Best` move."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from time import monotonic

import chess

from chess_expert.advice.explain import Explainer
from chess_expert.advice.line_wording import describe_line
from chess_expert.advice.move_wording import caution_from, reason_from
from chess_expert.advice.options import is_bundled
from chess_expert.advice.results import Best, Origin, Reason, Suggestion, significant_reasons
from chess_expert.advice.suggest import Candidate, RuleRun
from chess_expert.advice.verify import BOOK_IDEAS, Verification
from chess_expert.search.scores import Line, chance_given_up, score_of
from inference import Proof

CLEARLY_WORSE = 5  # points of winning chance, from which a move is one to compare another with


class Judge:
    """Judges the `candidates` of a position, and explains them until the `deadline`.

    The move to play and the one `asked` about are explained however late it is. `proofs` are those
    of the candidates' opinions, by identity.
    """

    def __init__(
        self,
        run: RuleRun,
        verification: Verification,
        candidates: Sequence[Candidate],
        proofs: Mapping[int, Proof | None],
        *,
        in_book: chess.Move | None,
        asked: chess.Move | None,
        deadline: float,
    ) -> None:
        self._board, self._verification = run.board, verification
        self._proofs, self._asked, self._deadline = proofs, asked, deadline
        self._is_book = bool(
            in_book and verification.keeps_result(in_book) and not verification.known.is_tabled
        )
        self._choice = (in_book if self._is_book else verification.choice) or run.last_resort()
        self._suggested = {each.move for each in candidates if each.reasons}
        self._candidates = {each.move: each for each in candidates}
        self._candidates.setdefault(self._choice, Candidate(self._choice, 0, (), ()))
        lines = {move: verification.line_of(move) for move in (self._choice, *self._candidates)}
        self._lines = {move: line for move, line in lines.items() if line}
        self.explainer = None
        if verification.analysis.best and self._choice in self._lines:
            self.explainer = Explainer(run, list(self._lines.values()), deadline)

    def suggestions(self) -> dict[chess.Move, Suggestion]:
        """Judge every candidate, and the move to play. The most wanted are explained first."""
        moves = sorted(self._candidates, key=lambda x: x not in (self._choice, self._asked))
        return {move: self._suggestion(self._candidates[move]) for move in moves}

    def _suggestion(self, candidate: Candidate) -> Suggestion:
        board, move, verification = self._board, candidate.move, self._verification
        verdict = verification.verdict(move)
        line = None if verdict == "unchecked" else self._lines.get(move)
        explainer = self.explainer if line else None
        reasons = tuple(
            replace(
                explainer.checked(each) if explainer else reason_from(each, board),
                proof=self._proofs.get(id(each)),
            )
            for each in candidate.reasons
        )
        cautions = [caution_from(each, board) for each in candidate.cautions]
        told, difference, upshot = significant_reasons(reasons), None, None
        if explainer:
            upshot, told = explainer.upshot(move), ()
            better = (
                self._choice if move != self._choice and verification.falls_short(move) else None
            )
            cautions = explainer.cautions(move, better, candidate.cautions)
            if move in (self._choice, self._asked) or monotonic() < self._deadline:
                told = () if verdict == "refuted" else self._reasons(explainer, candidate)
                if better and move == self._asked:
                    difference = explainer.difference(
                        move, better, self._candidates[better].reasons
                    )
                elif better and verdict == "refuted":
                    difference = explainer.fault(move, better)
        if verdict == "refuted" or self._is_futile():
            told = tuple(x for x in reasons if not is_bundled(x.source) and x.holds is not False)
        proofs = {each.idea: self._proofs.get(id(each)) for each in candidate.cautions}
        return Suggestion(
            move=move,
            san=board.san(move),
            gain=candidate.merit,
            verdict=verdict,
            score=score_of(line) if line else None,
            line=line.moves if line else (move,),
            reasons=(*told, *(x for x in reasons if all(x.idea != each.idea for each in told))),
            cautions=tuple(replace(each, proof=proofs[each.idea]) for each in cautions),
            finding=verification.finding(move, upshot, [each.text for each in told]),
            told=told,
            difference=difference,
            outcome=verification.known.outcome_of(move),
            settled=verification.is_settled(move),
        )

    def _reasons(self, explainer: Explainer, candidate: Candidate) -> tuple[Reason, ...]:
        """Return the reasons that tell a move from the one asked about, or from the worse ones."""
        move, asked = candidate.move, self._asked
        if (
            move == self._choice
            and asked
            and asked != move
            and self._verification.falls_short(asked)
        ):
            return tuple(explainer.reasons_against(move, asked, candidate.reasons))
        rivals = [x for x, line in self._lines.items() if self._is_worse(line, self._lines[move])]
        return tuple(explainer.reasons(move, rivals, candidate.reasons))

    def _is_worse(self, line: Line, other: Line) -> bool:
        return chance_given_up(self._board, line, other) >= CLEARLY_WORSE

    def _is_futile(self) -> bool:
        """Would any reason be a way to play for a win that is not there?"""
        board = self._board
        is_drawn = self._verification.known.outcome == "draw"
        return is_drawn and board.has_insufficient_material(not board.turn)

    def best(self, judged: Mapping[chess.Move, Suggestion]) -> Best:
        """Return the book move, else the best by result and search, else the rules' first."""
        chosen, verification = judged[self._choice], self._verification
        move, known, found = chosen.move, verification.known, verification.analysis.best
        is_opening = self._is_book and any(x.idea in BOOK_IDEAS for x in chosen.reasons)
        origin: Origin = "book" if is_opening else "rules"
        score, moves, remarks = chosen.score, chosen.line, chosen.remarks()
        if move not in self._suggested and verification.best:
            origin = "search" if found and found.moves[0] == move else "tablebase"
            score, moves = score_of(verification.best), verification.best.moves
            if chosen.verdict == "unchecked" and self.explainer:
                line = describe_line(self.explainer.upshot(move), scored=True)
                remarks = ((f"{line}, unless a draw by rule comes first.", None),)
        elif move not in self._suggested and not known.outcome_of(move):
            remarks = (("No idea applies here, and no search has checked this move.", None),)
        return Best(
            move=move,
            san=chosen.san,
            origin="tablebase" if known.is_tabled else origin,
            score=score,
            line=known.continued(moves),
            remarks=remarks,
            outcome=chosen.outcome,
            settled=chosen.settled,
            point=chosen.point,
        )
