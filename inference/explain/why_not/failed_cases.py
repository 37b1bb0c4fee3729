"""Why a rule fails whatever a blank holds: for each value that the blank leaves open, the rest."""

from collections.abc import Callable
from typing import Any

from inference.explain.substitution import Substitution
from inference.explain.why_not.failures import Attempt, Failure
from inference.explain.why_not.reasons import Reasoner
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, joined
from kb.clauses import conjunction, key_of, operands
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
        if self._is_busy:  # cases within cases would multiply
            return [NO_VALUE_FITS]
        self._is_busy = True
        try:
            cases = self._cases(attempt)
        finally:
            self._is_busy = False
        return [NO_VALUE_FITS, " (", *joined(cases, "; ", "; "), ")"] if cases else [NO_VALUE_FITS]

    def _cases(self, attempt: Attempt) -> list[Words]:
        search, module, body = self._search, attempt.owner.module, attempt.body
        unchecked: Any = next(x for x in attempt.outcomes if key_of(x) == ("unchecked", 1))
        doubtful, conditions = body.at(unchecked.args[0]), operands(body.at(1) or "true", ",")
        others = [each for each in conditions if each is not doubtful]
        if body.head is None or not 0 < len(others) < len(conditions):
            return []
        assert doubtful is not None
        known, found = Substitution(), Var()
        known.match(body.head, attempt.owner.goal)
        for _, goal, written in attempt.held():
            known.match(written or goal, goal)
        asked = Compound(
            "$possible_answers", (Compound(":", (module, known.apply(doubtful))), found)
        )
        (answers,) = search.values("system", asked, found, 1) or ([],)
        cases: list[Words] = []
        for answer in answers if len(answers) <= MOST_CASES else (answers[0], answers[-1]):
            case = Substitution()
            case.match(body.head, attempt.owner.goal)
            case.match(doubtful, answer)
            rest = case.apply(conjunction(others))
            if not search.fails(module, rest):
                return []
            causes = self._reasoner.briefly(self._failure_of(module, rest, conjunction(others)))
            cases.append(["if ", search.nodes.phrase(module, answer), ", ", *causes])
        return cases
