"""A trace as lines of text."""

from collections.abc import Mapping
from itertools import count

from inference import Engine
from kb.terms import Compound, Term, Var, compound, variables
from repl.prompt.paging import Pager

MOST_INDENTED = 20  # levels; a deeper call shows its depth as a number
MARK = "$variables"


class Trace:
    """Writes each port. The question's variables keep their names, and others are _1, _2..."""

    def __init__(self, engine: Engine, pager: Pager, named: Mapping[str, Var]) -> None:
        self._engine = engine
        self._pager = pager
        self._named = named
        self._names: dict[str, str] = {}  # by the name that the machine gives, which is an address
        self._numbers = count(1)

    def around(self, goal: Term) -> Term:
        """Put a goal first whose ports give away the addresses of the question's variables."""
        return compound(",", compound("=", compound(MARK, [*self._named.values()]), Var()), goal)

    def __call__(self, port: str, depth: int, goal: Term) -> None:
        match goal:
            case Compound("=", (Compound(name, (own,)), _)) if name == MARK:
                addresses = (variable.name for variable in variables(own))
                self._names.update(zip(addresses, self._named, strict=False))
                return
        names = {variable: self._name(variable) for variable in variables(goal)}
        indent = "  " * min(depth, MOST_INDENTED) + (f"[{depth}] " * (depth > MOST_INDENTED))
        self._pager.write(f"{indent}{port} {self._engine.show(goal, names=names)}")

    def _name(self, variable: Var) -> str:
        if variable.name not in self._names:
            self._names[variable.name] = f"_{next(self._numbers)}"
        return self._names[variable.name]
