"""Datalog rules, in which relations and constants are numbers.

A body is in Prolog's order, and every variable of a test is bound by a step to its left, or is an
input of its relation.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from kb.terms import Compound, Term, Var, subterms

Argument: TypeAlias = Var | int
Arguments: TypeAlias = tuple[Argument, ...]
Columns: TypeAlias = tuple[int, ...]
Row: TypeAlias = tuple[int, ...]
GOAL = 0  # the relation of a goal's answers, and the clause that stands for the goal
NOT_NEGATIVE = "$not_negative"  # a check that leaves the call to SLG if it fails


class Site(NamedTuple):
    """A goal as it was written, and the address of its clause."""

    clause: int
    goal: Term


class Refusal(Exception):
    """Raised, with the reason, for a goal of a clause that is not Datalog.

    If it `lacks_input`, the clause might do for a call that gives more of its arguments.
    """

    def __init__(self, site: Site, reason: str, remedy: str = "", lacks_input: bool = False):
        super().__init__(reason)
        self.site = site
        self.reason = reason
        self.remedy = remedy
        self.lacks_input = lacks_input


class Written(NamedTuple):
    """What a proof shows of a body.

    Each goal has its module, and the position of its step if that has a proof of its own, or -1.
    `values` says what the variables stand for that have a value in the end.
    """

    goals: tuple[tuple[str, Term, int], ...]
    values: dict[Var, Argument]


class Subgoal(NamedTuple):
    """A relation with its arguments: a call in a body, or the head of a rule."""

    relation: int
    arguments: Arguments


class Identity(NamedTuple):
    """A test that two values are identical, or if `same` is false that they differ."""

    arguments: Arguments
    same: bool


class Check(NamedTuple):
    """A built-in test, such as a comparison. `arguments` fill its goal's variables, in order."""

    site: Site
    arguments: Arguments


class Calculation(NamedTuple):
    """`is/2`. `operands` fill the expression's variables, in order."""

    expression: Term
    operands: Arguments
    result: Argument

    @property
    def arguments(self) -> Arguments:
        return *self.operands, self.result


class Negation(NamedTuple):
    """A test that a body has no solution. Variables that it has not `shared` are its own.

    One that stands for `forall/2` may have the `cases` that a proof shows.
    """

    site: Site
    body: tuple["Step", ...]
    shared: Arguments
    cases: "Aggregate | None" = None

    @property
    def arguments(self) -> Arguments:
        return arguments_of(self.body)


class Aggregate(NamedTuple):
    """The `sum`, `min` or `max` of a `value` over a body's solutions. A count is a sum of ones."""

    site: Site
    body: tuple["Step", ...]
    shared: Arguments
    operation: str
    value: Calculation
    generator: Term  # the goal whose answers a proof lists
    written: Written

    @property
    def result(self) -> Argument:
        return self.value.result

    @property
    def arguments(self) -> Arguments:
        return *arguments_of(self.body), *self.value.arguments


Step: TypeAlias = Subgoal | Identity | Check | Calculation | Negation | Aggregate


class Source(NamedTuple):
    """The clause that a rule came from, as a proof cites it."""

    pred: int
    rank: int
    origin: int
    head: Term
    body: Term
    written: Written


class DatalogRule(NamedTuple):
    """A head, and the steps of its body. A rule without a `source` is no step of a proof."""

    head: Subgoal
    body: tuple[Step, ...]
    source: Source | None = None


class Constants:
    """Gives each ground term a number. The terms would not do: Python holds 1 and 1.0 equal."""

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


class DatalogProgram:
    """The relations of a program. Each has rules, or else is the `stored` facts of a predicate.

    A relation that keeps only the least or the greatest value has that as its last column.
    """

    def __init__(self) -> None:
        self.constants = Constants()
        self.rules: dict[int, list[DatalogRule]] = {}
        self.stored: set[int] = set()
        self.preds: dict[int, int] = {}  # that each relation came from
        self.inputs: dict[int, Columns] = {}  # for which every call must give values
        self.places: dict[int, Columns] = {}  # the argument that each column stands for
        self.best: dict[int, str] = {}  # `min` or `max`
        # The rest is filled in by `strata`.
        self.strata: dict[int, int] = {}  # a number above those of all that it depends on
        self.callers: defaultdict[int, set[int]] = defaultdict(set)
        self.calculating: set[int] = set()  # they reach a recursion that makes new values
        self.joining: set[int] = set()  # they reach a chain of joins, or a cross product
        self._invented = 0

    def new_relation(self) -> int:
        """Return a new relation's number. It is negative, since a predicate's is its address."""
        self._invented -= 1
        return self._invented

    def callees(self, relation: int) -> list[int]:
        rules = self.rules.get(relation, ())
        return [call.relation for rule in rules for call in calls(rule.body)]

    def dependents(self, relations: Iterable[int]) -> set[int]:
        """Return some relations, and all that depend on them."""
        found, pending = set[int](), [*relations]
        while pending:
            if (relation := pending.pop()) not in found:
                found.add(relation)
                pending += self.callers.get(relation, ())
        return found


def calls(body: Iterable[Step]) -> Iterator[Subgoal]:
    """Yield the calls of a body, also those in its negations and aggregates."""
    for step in body:
        if isinstance(step, Subgoal):
            yield step
        elif isinstance(step, Negation | Aggregate):
            yield from calls(step.body)


def arguments_of(body: Iterable[Step]) -> Arguments:
    return tuple(argument for step in body for argument in step.arguments)


def variables_among(arguments: Iterable[Argument]) -> list[Var]:
    return list(dict.fromkeys(each for each in arguments if isinstance(each, Var)))


def needed_by(step: Step) -> list[Var]:
    """Return the variables that must have values before a step runs."""
    if isinstance(step, Negation | Aggregate):
        return variables_among(step.shared)
    if isinstance(step, Calculation):
        return variables_among(step.operands)
    return [] if isinstance(step, Subgoal) else variables_among(step.arguments)


def bound_by(step: Step) -> list[Var]:
    """Return the variables to which a step gives values, unless they have them."""
    if isinstance(step, Calculation | Aggregate):
        return variables_among([step.result])
    return variables_among(step.arguments) if isinstance(step, Subgoal) else []


def given_columns(call: Subgoal, bound: set[Var]) -> Columns:
    return tuple(n for n, each in enumerate(call.arguments) if type(each) is int or each in bound)
