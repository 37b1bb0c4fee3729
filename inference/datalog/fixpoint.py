"""Semi-naive evaluation: stratum by stratum, each rule is run on new rows until there are none.

pyDatalog's own recursion can hang or give wrong answers on a cycle, so it never sees any.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from inference.datalog.joins import Join, Workshop
from inference.datalog.meter import Meter
from inference.datalog.rules import Call, Program, Row, Rule, Site
from inference.datalog.solver import Solver, private_logic

BATCH_ROWS = 1000  # pyDatalog keeps every subgoal of a run, so runs are kept short
ROW_BYTES = 150


@dataclass
class _Task:
    """A rule, with the call whose new rows set it going, if it has any call."""

    rule: Rule
    driver: int | None
    source: int | None  # the relation of that call
    seen: int = 0
    join: Join | None = None  # made when it is first needed


def evaluate(
    program: Program, root: int, holds: Callable[[Site, Row], bool], meter: Meter
) -> list[Row]:
    """Return the rows of a relation."""
    with private_logic():
        model = _Model(program, Workshop(Solver(meter), holds), meter)
        for stratum in program.strata(root):
            model.complete(stratum)
        return model.rows[root]


class _Model:
    def __init__(self, program: Program, workshop: Workshop, meter: Meter) -> None:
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
        if any(isinstance(step, Call) and not self.rows[step.relation] for step in task.rule.body):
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


def _tasks(rule: Rule, stratum: set[int]) -> list[_Task]:
    """Return a task for each recursive call of a rule, or else a single one."""
    calls = [(n, step.relation) for n, step in enumerate(rule.body) if isinstance(step, Call)]
    drivers = [call for call in calls if call[1] in stratum] or calls[:1]
    return [_Task(rule, *driver) for driver in drivers] or [_Task(rule, None, None)]
