"""Semi-naive evaluation: stratum by stratum, each rule is run on new rows until there are none.

A rule becomes one non-recursive pyDatalog clause, which is run on a batch of rows of one subgoal.
pyDatalog's own recursion can hang or give wrong answers on a cycle, so it never sees any.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from inference.datalog.datalog_program import (
    Check,
    DatalogProgram,
    DatalogRule,
    Identity,
    Negation,
    Row,
    Site,
    Step,
    Subgoal,
    variables_among,
)
from inference.datalog.limit_meter import Meter
from inference.datalog.pydatalog_solver import Literal, Pred, PyDatalogSolver, private_logic
from kb.terms import Var

Columns = tuple[int, ...]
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

    def __init__(self, workshop: JoinContext, rule: DatalogRule, driver: int | None) -> None:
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
            place = (
                driver if driver is not None and driver in waiting else _next_step(waiting, bound)
            )
            match step := waiting.pop(place):
                case Subgoal():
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

    def _call(self, call: Subgoal, bound: set[Var], drives: bool) -> Literal:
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


def _next_step(waiting: dict[int, Step], bound: set[Var]) -> int:
    """Return the position of the step to run next.

    A test waits for all the steps to its left, which may be guarding it from bad values.
    """
    first = next(iter(waiting))
    if not isinstance(waiting[first], Subgoal):
        return first

    def cost(place: int) -> tuple[bool, bool]:
        names = variables_among(waiting[place].arguments)
        return not bound.issuperset(names), bound.isdisjoint(names)

    return min((place for place, step in waiting.items() if isinstance(step, Subgoal)), key=cost)


@dataclass
class _Task:
    """A rule to be run whenever its `driver` call has new rows. A rule without calls has none."""

    rule: DatalogRule
    driver: int | None
    source: int | None  # the relation of that call
    seen: int = 0
    join: Join | None = None  # made when it is first needed


def evaluate(
    program: DatalogProgram, root: int, holds: Callable[[Site, Row], bool], meter: Meter
) -> list[Row]:
    """Return the rows of a relation."""
    with private_logic():
        model = _Model(program, JoinContext(PyDatalogSolver(meter), holds), meter)
        for stratum in program.strata(root):
            model.complete(stratum)
        return model.rows[root]


class _Model:
    """The rows derived so far for each relation, which are completed stratum by stratum."""

    def __init__(self, program: DatalogProgram, workshop: JoinContext, meter: Meter) -> None:
        self._program = program
        self._workshop = workshop
        self._meter = meter
        self.rows: defaultdict[int, list[Row]] = defaultdict(list, program.facts)
        self._known: defaultdict[int, set[Row]] = defaultdict(set)

    def complete(self, stratum: list[int]) -> None:
        members = set(stratum)
        rules = (rule for relation in stratum for rule in self._program.rules.get(relation, ()))
        tasks = [task for rule in rules for task in _tasks(rule, members)]
        for task in tasks:
            if task.source is None:
                self._run(task, [])
        is_growing = True
        while is_growing:
            is_growing = False
            for task in tasks:
                rows = [] if task.source is None else self.rows[task.source]
                while batch := rows[task.seen : task.seen + BATCH_ROWS]:
                    task.seen += len(batch)
                    self._run(task, batch)
                    is_growing = True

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
        self._add(task.rule.head.relation, task.join.run(batch))

    def _add(self, relation: int, found: Iterable[Row]) -> None:
        new = sorted(set(found) - self._known[relation])
        self._meter.hold(len(new) * ROW_BYTES)
        self._known[relation].update(new)
        self.rows[relation] += new


def _tasks(rule: DatalogRule, stratum: set[int]) -> list[_Task]:
    """Return a task for each recursive call of a rule, or else a single one."""
    calls = [(n, step.relation) for n, step in enumerate(rule.body) if isinstance(step, Subgoal)]
    drivers = [call for call in calls if call[1] in stratum] or calls[:1]
    return [_Task(rule, *driver) for driver in drivers] or [_Task(rule, None, None)]
