"""Semi-naive evaluation: each guarded rule is run on new rows, by priority, until there are none.

A rule becomes one non-recursive pyDatalog clause, which is run on a batch of rows of one subgoal.
pyDatalog's own recursion can hang or give wrong answers on a cycle, so it never sees any.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush

from inference.datalog.datalog_program import (
    GOAL,
    Check,
    Columns,
    DatalogProgram,
    DatalogRule,
    Identity,
    Negation,
    Row,
    Site,
    Step,
    Subgoal,
    given_columns,
    variables_among,
)
from inference.datalog.join_order import join_order
from inference.datalog.magic_sets import MagicSets, Mode
from inference.datalog.pydatalog.limit_meter import Meter
from inference.datalog.pydatalog.solver import Literal, Pred, PyDatalogSolver, private_logic
from kb.terms import Var

BATCH_ROWS = 1000  # pyDatalog keeps every subgoal of a run, so runs are kept short
ROW_BYTES = 150


@dataclass
class View:
    """Some columns of a relation as pyDatalog facts, looked up by the columns in `key`."""

    relation: int
    key: Columns
    results: Columns
    pred: Pred
    loaded: int = 0  # how many of the relation's rows it has

    def load(self, solver: PyDatalogSolver, rows: Sequence[Row]) -> None:
        for row in rows:
            key = tuple(row[n] for n in self.key)
            solver.add_fact(self.pred, key, [row[n] for n in self.results])
        self.loaded += len(rows)


@dataclass
class JoinContext:
    """What the joins of one query share."""

    solver: PyDatalogSolver
    holds: Callable[[Site, Row], bool]  # decides a Check
    views: dict[tuple[int, Columns, Columns, int], View] = field(default_factory=dict)


class Join:
    """One rule as a pyDatalog clause, to be run on batches of new rows.

    The call at position `driver` reads the batch, and the others read their whole relations.
    """

    def __init__(self, workshop: JoinContext, rule: DatalogRule, driver: int) -> None:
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
        for place, known in join_order(body, bound, _cost, driver):
            match step := body[place]:
                case Subgoal():
                    literals.append(self._call(step, known, place == driver))
                case Identity(sides, same):
                    literals.append(self._solver.identity(sides, same))
                case Check(site, values):
                    holds = partial(self._workshop.holds, site)
                    literals.append(self._solver.primitive(values, holds))
                case Negation():
                    literals.append(self._negation(step, known))
        return literals

    def _negation(self, negation: Negation, bound: set[Var]) -> Literal:
        shared = [each for each in variables_among(negation.arguments) if each in bound]
        head = self._solver.literal(self._solver.predicate(len(shared)), (), shared)
        self._solver.add_clause(head, self._body(negation.body, bound, None))
        return self._solver.negation(head)

    def _call(self, call: Subgoal, bound: set[Var], drives: bool) -> Literal:
        terms = call.arguments
        key = given_columns(call, bound)
        results = tuple(n for n, each in enumerate(terms) if n not in key and self._uses[each] > 1)
        if drives:
            view = self._batch = self._new_view(call.relation, key, results)
        else:
            view = self._shared_view(call.relation, key, results)
        return self._solver.literal(view.pred, [terms[n] for n in key], [terms[n] for n in results])

    def _new_view(self, relation: int, key: Columns, results: Columns) -> View:
        return View(relation, key, results, self._solver.predicate(len(results)))

    def _shared_view(self, relation: int, key: Columns, results: Columns) -> View:
        """Return a view that other joins may share, but that this one has not used yet.

        No clause uses a view twice, so pyDatalog never meets a subgoal that is half done.
        """
        shape, views = (relation, key, results), self._workshop.views
        self._copies[shape] += 1
        name = *shape, self._copies[shape]
        if name not in views:
            views[name] = self._new_view(*shape)
        self.views.append(views[name])
        return views[name]


def _cost(call: Subgoal, bound: set[Var]) -> tuple[bool, bool]:
    names = variables_among(call.arguments)
    return not bound.issuperset(names), bound.isdisjoint(names)


@dataclass
class _Task:
    """A rule to be run whenever its `driver` call, of the relation `source`, has new rows."""

    rule: DatalogRule
    driver: int
    source: int
    unless: int | None
    seen: int = 0
    join: Join | None = None  # made when it is first needed


def evaluate(
    program: DatalogProgram,
    facts: dict[int, list[Row]],
    holds: Callable[[Site, Row], bool],
    meter: Meter,
) -> list[Row]:
    """Return the rows of the relation GOAL."""
    magic, goal, tasks = MagicSets(program, has_proofs=False), Mode(GOAL, ()), []
    for guarded in sorted(magic.new_rules(goal), key=lambda each: program.strata[each.owner]):
        rule = DatalogRule(guarded.rule.head, (guarded.guard, *guarded.rule.body))
        for driver, call in magic.growing_calls(guarded).items():
            tasks.append(_Task(rule, driver, call.relation, guarded.unless))
    with private_logic():
        model = _Model(facts, tasks, JoinContext(PyDatalogSolver(meter), holds), meter)
        model.add(magic.demand(goal), [()])
        model.complete()
        return model.rows[GOAL]


class _Model:
    """The rows derived so far for each relation, and the tasks, in the order of their priority."""

    def __init__(
        self, facts: dict[int, list[Row]], tasks: list[_Task], workshop: JoinContext, meter: Meter
    ) -> None:
        self._tasks = tasks
        self._workshop = workshop
        self._meter = meter
        self.rows: defaultdict[int, list[Row]] = defaultdict(list, facts)
        self._known: defaultdict[int, set[Row]] = defaultdict(set)
        self._agenda: list[int] = []  # a heap of the places of tasks that may have rows to see
        self._readers: defaultdict[int, list[int]] = defaultdict(list)
        for place, task in enumerate(tasks):
            self._readers[task.source].append(place)

    def complete(self) -> None:
        while self._agenda:
            task = self._tasks[self._agenda[0]]
            batch = self.rows[task.source][task.seen : task.seen + BATCH_ROWS]
            task.seen += len(batch)
            if not batch:
                heappop(self._agenda)
            elif task.unless is None or not self.rows[task.unless]:
                self._run(task, batch)

    def _run(self, task: _Task, batch: list[Row]) -> None:
        self._meter.tick()
        # If an empty relation gets a row later, that row drives the rule in its turn.
        if any(
            isinstance(step, Subgoal) and not self.rows[step.relation] for step in task.rule.body
        ):
            return
        task.join = task.join or Join(self._workshop, task.rule, task.driver)
        for view in task.join.views:
            view.load(self._workshop.solver, self.rows[view.relation][view.loaded :])
        self.add(task.rule.head.relation, task.join.run(batch))

    def add(self, relation: int, found: Iterable[Row]) -> None:
        new = sorted(set(found) - self._known[relation])
        self._meter.hold(len(new) * ROW_BYTES)
        self._known[relation].update(new)
        self.rows[relation] += new
        for place in self._readers[relation] if new else ():
            heappush(self._agenda, place)
