"""Prepare a goal and its bindings for running. The text of a goal is parsed only once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from inference.program.program import Program
from inference.program.python_values import as_term, has_decimal
from kb.errors import UsageError
from kb.numerals import with_decimals
from kb.terms import Compound, Term, Var, variables

SIMPLE = {str, int}  # values that are terms as they stand
REMEMBERED = 512  # goals
LONGEST_REMEMBERED = 2000  # characters


@dataclass(slots=True, eq=False, repr=False)
class PreparedGoal:
    """A goal that is ready to run, with the variables `wanted` in answers and the `given` values.

    `is_exact` means that it uses exact decimals, though the program as a whole may not.
    """

    module: str
    goal: Term
    wanted: dict[str, Var]
    given: dict[Var, Term]
    is_exact: bool = False


class ParsedGoal(NamedTuple):
    """A cached parse of a goal's text. It is valid while the syntax settings equal `how`."""

    how: object
    goal: Term
    named: dict[str, Var]
    wanted: dict[str, Var]
    is_exact: bool


class GoalCache:
    """Prepares goals for running, and caches the parse of each text.

    Parsing a goal takes far longer than looking up a fact.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self._read: dict[str, ParsedGoal] = {}

    def prepare(self, goal: Term, bindings: Mapping[str, Any], module: str) -> PreparedGoal:
        """Return a goal, given as text or as a term, prepared to run with these `bindings`."""
        program = self._program
        with program.lock:
            is_simple = SIMPLE.issuperset(map(type, bindings.values()))
            is_exact = program.db.is_exact
            if not is_simple:
                is_exact |= program.decimals.decision is None and has_decimal([*bindings.values()])
            syntax = program.modules[module].syntax
            quotes = syntax.double_quotes, syntax.back_quotes
            how = syntax.operators.uses, quotes, program.decimals.names, is_exact
            known = self._read.get(goal) if type(goal) is str else None
            if known is None or known.how != how:
                known = self._reading(goal, module, how, is_exact)
            _, goal, named, wanted, is_exact = known
            given = {}
            for name, value in bindings.items():
                if name not in named:
                    others = f"it has {', '.join(named)}" if named else "it has none"
                    raise UsageError(f"the goal has no variable {name}: {others}")
                given[named[name]] = value if is_simple else as_term(value, is_exact)
            for check in program.hooks.check_question:
                check(goal, module, given)
        return PreparedGoal(module, goal, wanted, given, is_exact)

    def _reading(self, goal: Term, module: str, how: object, is_exact: bool) -> ParsedGoal:
        decimals = self._program.decimals
        if isinstance(goal, Compound | Var | list):
            named = {variable.name: variable for variable in variables(goal)}
            if not self._program.db.is_exact and (is_exact or decimals.is_about(goal)):
                goal, is_exact = with_decimals(goal), True
            return ParsedGoal(how, goal, named, _shown(named), is_exact)
        if not isinstance(goal, str):
            raise UsageError(f"a goal is text or a Compound, not {goal!r:.60}")
        term, named = decimals.read(goal, module, is_exact)[:2]
        reading = ParsedGoal(how, term, named, _shown(named), is_exact or decimals.is_about(term))
        if len(self._read) >= REMEMBERED:
            self._read.clear()
        if len(goal) <= LONGEST_REMEMBERED:
            self._read[goal] = reading
        return reading


def _shown(named: dict[str, Var]) -> dict[str, Var]:
    return {name: variable for name, variable in named.items() if not name.startswith("_")}
