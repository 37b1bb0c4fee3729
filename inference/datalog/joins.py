"""A rule as one non-recursive pyDatalog clause, which is run on a batch of rows of one call."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from inference.datalog.rules import (
    Call,
    Check,
    Identity,
    Negation,
    Row,
    Rule,
    Site,
    Step,
    variables_among,
)
from inference.datalog.solver import Literal, Pred, Solver
from kb.terms import Var

Columns = tuple[int, ...]


@dataclass
class View:
    """Some columns of a relation as pyDatalog facts, looked up by the columns in `key`."""

    relation: int
    key: Columns
    results: Columns
    pred: Pred
    loaded: int = 0  # how many of the relation's rows it has

    def load(self, solver: Solver, rows: Sequence[Row]) -> None:
        for row in rows:
            key = tuple(row[n] for n in self.key)
            solver.add_fact(self.pred, key, [row[n] for n in self.results])
        self.loaded += len(rows)


@dataclass
class Workshop:
    """What the joins of one query share."""

    solver: Solver
    holds: Callable[[Site, Row], bool]  # decides a Check
    views: dict[tuple[int, Columns, Columns, int], View] = field(default_factory=dict)


class Join:
    """The call at the place `driver` reads the batch, and the others their whole relations."""

    def __init__(self, workshop: Workshop, rule: Rule, driver: int | None) -> None:
        self._workshop = workshop
        self._solver = solver = workshop.solver
        self._head = rule.head.arguments
        self._uses = Counter(each for step in (rule.head, *rule.body) for each in step.arguments)
        self._copies: Counter[tuple[int, Columns, Columns]] = Counter()
        self._batch: View | None = None
        self.views: list[View] = []  # that must be up to date for a run
        self._variables = variables_among(self._head)
        pred = solver.predicate(len(self._variables))
        self._goal = solver.literal(pred, (), self._variables)
        solver.add_clause(self._goal, self._body(rule.body, set(), driver))

    def run(self, batch: Sequence[Row]) -> list[Row]:
        """Return the rows of the rule's head."""
        if self._batch:
            self._batch.load(self._solver, batch)
        found = self._solver.solve(self._goal)
        if self._batch:
            self._solver.forget(self._batch.pred, len(batch))
        places = {variable: n for n, variable in enumerate(self._variables)}
        return [
            tuple(values[places[each]] if isinstance(each, Var) else each for each in self._head)
            for values in found
        ]

    def _body(self, body: Sequence[Step], bound: set[Var], driver: int | None) -> list[Literal]:
        literals = []
        waiting = dict(enumerate(body))
        while waiting:
            place = driver if driver is not None and driver in waiting else _next(waiting, bound)
            match step := waiting.pop(place):
                case Call():
                    literals.append(self._call(step, bound, place == driver))
                    bound = bound.union(variables_among(step.arguments))
                case Identity(sides, same):
                    literals.append(self._solver.identity(sides, same))
                case Check(site, values):
                    holds = partial(self._workshop.holds, site)
                    literals.append(self._solver.primitive(values, holds))
                case Negation():
                    literals.append(self._negation(step, bound))
        return literals

    def _negation(self, negation: Negation, bound: set[Var]) -> Literal:
        shared = [each for each in variables_among(negation.arguments) if each in bound]
        head = self._solver.literal(self._solver.predicate(len(shared)), (), shared)
        self._solver.add_clause(head, self._body(negation.body, bound, None))
        return self._solver.negation(head)

    def _call(self, call: Call, bound: set[Var], drives: bool) -> Literal:
        terms = call.arguments
        key = tuple(n for n, each in enumerate(terms) if isinstance(each, int) or each in bound)
        results = tuple(n for n, each in enumerate(terms) if n not in key and self._uses[each] > 1)
        if drives:
            view = self._batch = self._new_view(call.relation, key, results)
        else:
            view = self._shared_view(call.relation, key, results)
        return self._solver.literal(view.pred, [terms[n] for n in key], [terms[n] for n in results])

    def _new_view(self, relation: int, key: Columns, results: Columns) -> View:
        return View(relation, key, results, self._solver.predicate(len(results)))

    def _shared_view(self, relation: int, key: Columns, results: Columns) -> View:
        """No clause uses a view twice, so pyDatalog never meets a subgoal that is half done."""
        shape, views = (relation, key, results), self._workshop.views
        self._copies[shape] += 1
        name = *shape, self._copies[shape]
        if name not in views:
            views[name] = self._new_view(*shape)
        self.views.append(views[name])
        return views[name]


def _next(waiting: dict[int, Step], bound: set[Var]) -> int:
    """Choose a step. A test waits for all to its left, which may be keeping bad values from it."""
    first = next(iter(waiting))
    if not isinstance(waiting[first], Call):
        return first

    def cost(place: int) -> tuple[bool, bool]:
        names = variables_among(waiting[place].arguments)
        return not bound.issuperset(names), bound.isdisjoint(names)

    return min((place for place, step in waiting.items() if isinstance(step, Call)), key=cost)
