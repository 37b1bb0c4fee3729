"""What the user's tablebases and case file add to a piece of advice."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import chess

from chess_expert.advice import Advice
from chess_expert.knowledge import Knowledge
from chess_expert.suggestion import KNOWN_CASE, Score, forces_mate
from inference import Engine
from kb.errors import HornbookError
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from chess_expert.cases import CaseFile
    from chess_expert.tablebases import Ruling, Tablebases

WINNING_CENTIPAWNS = 400  # a plan that only holds the draw is not worth keeping
NEW_CASE = "new_case(Position, Move, Ours, Theirs, Plan)"


class Endings:
    def __init__(
        self, knowledge: Knowledge, engine: Engine, module: str, note: Callable[[str], None]
    ) -> None:
        self._engine, self._module, self._note = engine, module, note
        self.tablebases: Tablebases | None = None
        self._cases: CaseFile | None = None
        if knowledge.syzygy is not None:
            from chess_expert import tablebases

            self.tablebases = tablebases.Tablebases(knowledge.syzygy, note)
        if knowledge.cases is not None:
            from chess_expert import cases

            self._cases = cases.CaseFile(knowledge.cases, engine, module)

    def ruling(self, board: chess.Board, preferred: list[chess.Move]) -> "Ruling | None":
        """Ask the tables, before the search takes what time is left."""
        return self.tablebases.ruling(board, preferred) if self.tablebases else None

    def conclude(self, advice: Advice, ruling: "Ruling | None", position: Term) -> Advice:
        """Let the tables overrule the search, and keep a case whose plan has stood the test."""
        if ruling:
            advice = ruling.applied_to(advice)
        if self._cases and (case := self._confirmed_case(advice, position)):
            try:
                if self._cases.add(case):
                    self._note(f"this ending is now a case in {self._cases.label}")
            except HornbookError as error:
                self._note(f"the new case was not kept: {error}")
        return advice

    def _confirmed_case(self, advice: Advice, position: Term) -> Compound | None:
        for each in advice.suggestions:
            is_planned = any(reason.idea == KNOWN_CASE for reason in each.reasons)
            if is_planned and each.verdict == "confirmed" and is_winning(each.score):
                given: dict[str, Term] = {"Position": position, "Move": each.move.uci()}
                with self._engine.query(NEW_CASE, given, module=self._module) as query:
                    for row in query:
                        return Compound("case", (row["Ours"], row["Theirs"], row["Plan"]))
        return None


def is_winning(score: Score | None) -> bool:
    return score is not None and (forces_mate(score) or (score.cp or 0) >= WINNING_CENTIPAWNS)
