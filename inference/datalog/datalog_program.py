"""Datalog rules, in which relations and constants are numbers.

A body is in Prolog's order, and every variable of a test is bound by a call to its left.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from inference.program.call_graph import components
from kb.terms import Compound, Term, Var, subterms

Argument: TypeAlias = Var | int
Row: TypeAlias = tuple[int, ...]
GOAL = 0  # the relation of the goal's answers, and the clause that stands for the goal


@dataclass(frozen=True)
class Site:
    """A goal as it was written, and the address of its clause."""

    clause: int
    goal: Term


@dataclass(frozen=True)
class Subgoal:
    relation: int
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Identity:
    """Two values are the `same`, or are not."""

    arguments: tuple[Argument, ...]
    same: bool


@dataclass(frozen=True)
class Check:
    """A built-in test holds when the variables of its goal, in order, have these values."""

    site: Site
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Negation:
    """A body has no solution. Those of its variables that are not yet bound are its own."""

    site: Site
    body: tuple["Step", ...]

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return tuple(argument for step in self.body for argument in step.arguments)


Step: TypeAlias = Subgoal | Identity | Check | Negation


@dataclass(frozen=True)
class DatalogRule:
    head: Subgoal
    body: tuple[Step, ...]


class Constants:
    """Numbers for ground terms. Python holds 1 and 1.0 equal, and pyDatalog rounds floats."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self._numbers: dict[object, int] = {}

    def number(self, term: Term) -> int:
        key = term if isinstance(term, str | int) else tuple(map(_mark, subterms(term)))
        number = self._numbers.setdefault(key, len(self.terms))
        if number == len(self.terms):
            self.terms.append(term)
        return number


def _mark(part: Term) -> object:
    """Return what tells a part of a term from any other, leaving aside what is inside it."""
    if isinstance(part, Compound):
        return part.functor, len(part.args)
    if isinstance(part, list):
        return list, len(part)
    return (float, part.hex()) if isinstance(part, float) else part


@dataclass
class DatalogProgram:
    """A relation has facts or rules, never both."""

    constants: Constants = field(default_factory=Constants)
    facts: dict[int, list[Row]] = field(default_factory=dict)
    rules: defaultdict[int, list[DatalogRule]] = field(default_factory=lambda: defaultdict(list))
    _invented: int = 0

    def new_relation(self) -> int:
        """Return a number that no predicate has: theirs are their addresses."""
        self._invented -= 1
        return self._invented

    def add(self, rule: DatalogRule) -> None:
        self.rules[rule.head.relation].append(rule)

    def callees(self, relation: int) -> list[int]:
        rules = self.rules.get(relation, ())
        return [call.relation for rule in rules for call in calls(rule.body)]

    def strata(self, root: int) -> Iterator[list[int]]:
        """Yield the groups of relations that depend on each other, each after those it needs."""
        return components([root], self.callees)


def calls(body: Iterable[Step]) -> Iterator[Subgoal]:
    """Yield the calls of a body, negated ones too."""
    for step in body:
        if isinstance(step, Subgoal):
            yield step
        elif isinstance(step, Negation):
            yield from calls(step.body)


def variables_among(arguments: Iterable[Argument]) -> list[Var]:
    return list(dict.fromkeys(each for each in arguments if isinstance(each, Var)))
