"""Why a rule fails whatever a blank holds: for each value that the blank leaves open, the rest."""

from collections.abc import Callable
from typing import Any

from inference.explain.why_not.failures import Attempt, Failure
from inference.explain.why_not.reasons import Reasoner
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, joined
from kb.clauses import conjunction, key_of, operands
from kb.data_values import UnknownCell
from kb.terms import Compound, Term, Var

NO_VALUE_FITS = "that is so however the blanks are filled in"
MOST_CASES = 3  # that are told; of more, the least and the greatest are


class FailedCases:
    """Words the attempts in which no condition fails by itself."""

    def __init__(
        self,
        search: WhyNotSearch,
        reasoner: Reasoner,
        failure_of: Callable[[str, Term, Term], Failure],
    ) -> None:
        self._search, self._reasoner, self._failure_of = search, reasoner, failure_of
        self._is_busy = False

    def tell(self, attempt: Attempt) -> Words:
        unchecked: Any = next(x for x in attempt.outcomes if key_of(x) == ("unchecked", 1))
        doubtful = attempt.body.at(unchecked.args[0])
        if self._is_busy or doubtful is None:  # cases within cases would multiply
            return [NO_VALUE_FITS]
        cells, answers = self._possible_answers(attempt, doubtful)
        words: Words = [NO_VALUE_FITS]
        if len(cells) == 1:
            words = [f"that is so however {cells[0].in_words} is filled in"]
        self._is_busy = True
        try:
            cases = self._cases(attempt, doubtful, answers)
        finally:
            self._is_busy = False
        return [*words, " (", *joined(cases, "; ", "; "), ")"] if cases else words

    def _possible_answers(
        self, attempt: Attempt, doubtful: Term
    ) -> tuple[list[UnknownCell], list[Term]]:
        known, result = attempt.called(), Var()
        for _, goal, written in attempt.held():
            known.match(written or goal, goal)
        qualified = Compound(":", (attempt.owner.module, known.apply(doubtful)))
        asked = Compound("$possible_answers", (qualified, result))
        found = self._search.values("system", asked, result, 1)
        conditions, answers = found[0].args if found else ([], [])
        return self._search.runtime.unknowns.cells_of(conditions), answers

    def _cases(self, attempt: Attempt, doubtful: Term, answers: list[Term]) -> list[Words]:
        search, module = self._search, attempt.owner.module
        conditions = operands(attempt.body.at(1) or "true", ",")
        others = [each for each in conditions if each is not doubtful]
        if not 0 < len(others) < len(conditions):
            return []
        cases: list[Words] = []
        for answer in answers if len(answers) <= MOST_CASES else (answers[0], answers[-1]):
            case = attempt.called()
            case.match(doubtful, answer)
            rest = case.apply(conjunction(others))
            if not search.fails(module, rest):
                return []
            causes = self._reasoner.briefly(self._failure_of(module, rest, conjunction(others)))
            cases.append(["if ", search.nodes.phrase(module, answer), ", ", *causes])
        return cases
