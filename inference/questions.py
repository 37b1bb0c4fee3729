"""Goals as they are asked, and a memory of those that have been read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from inference.modules import Modules
from kb.errors import UsageError
from kb.reader import read_term
from kb.terms import Compound, Term, Var, variables

REMEMBERED = 512  # goals
LONGEST_REMEMBERED = 2000  # characters


@dataclass(slots=True)
class Question:
    """A goal, the variables that its answers name, and those that are given values."""

    module: str
    goal: Term
    wanted: dict[str, Var]
    given: dict[Var, Term]


class Questions:
    """Reading a goal takes far longer than looking up a fact, so each text is read once."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._read: dict[str, tuple[object, Term, dict[str, Var], dict[str, Var]]] = {}

    def put(self, goal: Term, bindings: Mapping[str, Any], module: str) -> Question:
        """Return the question for a goal, as text or as a term, and its variables' values."""
        if isinstance(goal, str):
            syntax = self._modules[module].syntax
            how = syntax.operators.uses, syntax.double_quotes, syntax.back_quotes
            how_read = how, syntax.exact_decimals
            known = self._read.get(goal)
            if known is None or known[0] != how_read:
                sentence = read_term(goal, syntax)
                known = how_read, sentence.term, sentence.variables, _shown(sentence.variables)
                if len(self._read) >= REMEMBERED:
                    self._read.clear()
                if len(goal) <= LONGEST_REMEMBERED:
                    self._read[goal] = known
            _, goal, named, wanted = known
        elif isinstance(goal, Compound | Var | list):
            named = {variable.name: variable for variable in variables(goal)}
            wanted = _shown(named)
        else:
            raise UsageError(f"a goal is text or a Compound, not {goal!r:.60}")
        given = {}
        for name, value in bindings.items():
            if name not in named:
                others = f"it has {', '.join(named)}" if named else "it has none"
                raise UsageError(f"the goal has no variable {name}: {others}")
            given[named[name]] = value
        return Question(module, goal, wanted, given)


def _shown(named: dict[str, Var]) -> dict[str, Var]:
    return {name: variable for name, variable in named.items() if not name.startswith("_")}
