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
    """A relation with its arguments: a call in a body, or the head of a rule."""

    relation: int
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Identity:
    """A test that two values are identical, or if `same` is false that they differ."""

    arguments: tuple[Argument, ...]
    same: bool


@dataclass(frozen=True)
class Check:
    """A built-in test, such as a comparison. `arguments` fill its goal's variables, in order."""

    site: Site
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Negation:
    """A test that a body has no solution. Variables that are not yet bound are local to it."""

    site: Site
    body: tuple["Step", ...]

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return tuple(argument for step in self.body for argument in step.arguments)


Step: TypeAlias = Subgoal | Identity | Check | Negation


@dataclass(frozen=True)
class DatalogRule:
    """A Datalog rule: a head, and the steps of its body."""

    head: Subgoal
    body: tuple[Step, ...]


class Constants:
    """Gives each ground term a number, which pyDatalog gets in its place.

    The terms themselves would not do: Python holds 1 and 1.0 equal, and pyDatalog rounds floats.
    """

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self._numbers: dict[object, int] = {}

    def number(self, term: Term) -> int:
        key = term if isinstance(term, str | int) else tuple(map(_top_level_key, subterms(term)))
        number = self._numbers.setdefault(key, len(self.terms))
        if number == len(self.terms):
            self.terms.append(term)
        return number


def _top_level_key(part: Term) -> object:
    """Return a key for the top level of a term: its functor, its length or its exact value."""
    if isinstance(part, Compound):
        return part.functor, len(part.args)
    if isinstance(part, list):
        return list, len(part)
    return (float, part.hex()) if isinstance(part, float) else part


@dataclass
class DatalogProgram:
    """The facts and rules of a Datalog program, by relation. No relation has both."""

    constants: Constants = field(default_factory=Constants)
    facts: dict[int, list[Row]] = field(default_factory=dict)
    rules: defaultdict[int, list[DatalogRule]] = field(default_factory=lambda: defaultdict(list))
    _invented: int = 0

    def new_relation(self) -> int:
        """Return a new relation's number. It is negative, since a predicate's is its address."""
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
