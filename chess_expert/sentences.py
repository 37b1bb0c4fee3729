"""Which clause of a predicate a goal holds by, and so which `@reason` words it.

Recording a proof would tell, but costs several times as much as running a numbered copy.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from inference import Clause, Engine
from kb.terms import Compound, Term, Var, compound, variables

WORDED = "$worded"  # WORDED(Head, Number, Values) is the copy of a clause


@dataclass(frozen=True)
class Worded:
    template: str
    values: Mapping[str, Term]
    source: str | None
    found: Mapping[str, Term]  # the values of the goal's variables, among others


class Sentences:
    """Serves one module, whose predicates must be known to end."""

    def __init__(self, engine: Engine, module: str) -> None:
        self._engine, self._module = engine, module
        self._clauses: list[Clause] = []
        self._prepared: set[tuple[str, int]] = set()

    def prepare(self, name: str, arity: int) -> None:
        """Copy a predicate. That changes the program, so it is done before any position."""
        if (name, arity) in self._prepared:
            return
        self._prepared.add((name, arity))
        for clause in self._engine.clauses(name, arity, self._module):
            head, body = head_and_body(clause)
            copy = compound(WORDED, head, len(self._clauses), named_in(clause))
            self._engine.add(compound(":-", copy, body), self._module)
            self._clauses.append(clause)

    def words(self, goal: Compound) -> Worded | None:
        """Return None if the first clause that gives a prepared goal has no `@reason`."""
        question = compound(WORDED, goal, Var("Number"), Var("Values"))
        with self._engine.query(question, module=self._module) as query:
            match found := next(query, {}):
                case {
                    "Number": int(number),
                    "Values": list(pairs),
                }:
                    clause = self._clauses[number]
                    if clause.reason:
                        return Worded(clause.reason, values_of(pairs), clause.source, found)
        return None


def head_and_body(clause: Clause) -> tuple[Term, Term]:
    match clause.term:
        case Compound(":-", (head, body)):
            return head, body
    return clause.term, "true"


def named_in(clause: Clause) -> list[Term]:
    """Return `Name = Variable` for each variable that the clause's `@reason` speaks of."""
    named = set(re.findall(r"\w+", clause.reason or ""))
    return [compound("=", each.name, each) for each in variables(clause.term) if each.name in named]


def values_of(pairs: list[Term]) -> dict[str, Term]:
    return {str(each.args[0]): each.args[1] for each in pairs if isinstance(each, Compound)}
