"""Goals as they are asked, and a memory of those that have been read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from kb.errors import UsageError
from kb.numerals import with_decimals
from kb.terms import Compound, Term, Var, variables

if TYPE_CHECKING:
    from inference.runtime import Runtime

SIMPLE = {str, int}  # values that are terms as they stand
REMEMBERED = 512  # goals
LONGEST_REMEMBERED = 2000  # characters


@dataclass(slots=True)
class Question:
    """A goal, the variables that its answers name, and those that are given values.

    It `is_exact` if it has exact decimals though the program as a whole may not.
    """

    module: str
    goal: Term
    wanted: dict[str, Var]
    given: dict[Var, Term]
    is_exact: bool = False


class Reading(NamedTuple):
    """A goal's text as it was read, in the circumstances `how`."""

    how: object
    goal: Term
    named: dict[str, Var]
    wanted: dict[str, Var]
    is_exact: bool


class Questions:
    """Reading a goal takes far longer than looking up a fact, so each text is read once."""

    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._read: dict[str, Reading] = {}

    def put(self, goal: Term, bindings: Mapping[str, Any], module: str) -> Question:
        """Return the question for a goal, as text or as a term, and its variables' values."""
        is_simple = SIMPLE.issuperset(map(type, bindings.values()))
        has_decimal = not is_simple and self._has_decimal([*bindings.values()])
        with self._runtime.lock:
            _, goal, named, wanted, is_exact = self._reading(goal, module, has_decimal)
            given = {}
            for name, value in bindings.items():
                if name not in named:
                    others = f"it has {', '.join(named)}" if named else "it has none"
                    raise UsageError(f"the goal has no variable {name}: {others}")
                given[named[name]] = value if is_simple else self._term(value, is_exact)
            if self._runtime.joins:
                self._runtime.joins.check_question(goal, module, given)
        return Question(module, goal, wanted, given, is_exact)

    def _has_decimal(self, values: list[Any]) -> bool:
        from inference.python.values import has_decimal

        return self._runtime.decimals.decision is None and has_decimal(values)

    def _term(self, value: Any, is_exact: bool) -> Term:
        from inference.python.values import as_term

        return as_term(value, is_exact)

    def _reading(self, goal: Term, module: str, has_decimal: bool) -> Reading:
        runtime, decimals = self._runtime, self._runtime.decimals
        is_exact = has_decimal or runtime.db.is_exact
        if isinstance(goal, Compound | Var | list):
            named = {variable.name: variable for variable in variables(goal)}
            if not runtime.db.is_exact and (is_exact or decimals.is_about(goal)):
                goal, is_exact = with_decimals(goal), True
            return Reading(None, goal, named, _shown(named), is_exact)
        if not isinstance(goal, str):
            raise UsageError(f"a goal is text or a Compound, not {goal!r:.60}")
        syntax = runtime.modules[module].syntax
        how = syntax.operators.uses, syntax.double_quotes, syntax.back_quotes, decimals.names
        known = self._read.get(goal)
        if known is None or known.how != (how, is_exact):
            sentence = decimals.read(goal, module, is_exact)
            term, named = sentence.term, sentence.variables
            is_about = is_exact or decimals.is_about(term)
            known = Reading((how, is_exact), term, named, _shown(named), is_about)
            if len(self._read) >= REMEMBERED:
                self._read.clear()
            if len(goal) <= LONGEST_REMEMBERED:
                self._read[goal] = known
        return known


def _shown(named: dict[str, Var]) -> dict[str, Var]:
    return {name: variable for name, variable in named.items() if not name.startswith("_")}
