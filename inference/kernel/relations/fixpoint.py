"""Semi-naive evaluation: run each rule on the rows that it has not seen, until there are none.

Of the tasks that have such rows, the one with the lowest priority number runs. Priorities go by
stratum, and a rule comes after those that state its demand (see `datalog/magic_sets.py`). So when
it runs, the relations of lower strata have every row that it can ask for, and only those of its
own stratum are still growing.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.machine import Machine
    from inference.kernel.relations.joins import Rule, Step, solve
    from inference.kernel.relations.model import Model
    from inference.kernel.relations.storage import Numbers, Relation, catch_up, keep_drafts

ALL_ROWS = 1 << 40
Planner = Callable[[Any, int, bool], "Plan"]  # gets the machine, the driver, and if it must lead


class Plan:
    """The first of the steps that run a rule, and all of them that read a relation."""

    def __init__(self, rule: Rule, first: Step, lookups: list[Step]) -> None:
        self.rule: Rule = rule
        self.first: Step = first
        self.lookups: list[Step] = lookups


class Task:
    """A rule, and how many rows it has seen of each growing relation that it calls.

    It is passed over once the relation `unless` has a row. It has two plans for each call that may
    *drive* it with new rows: one in which that call leads, and one for when all its rows are new.
    """

    def __init__(
        self, priority: int, head: Relation, reads: list[Relation], unless: Any, planner: Planner
    ) -> None:
        self.priority: Any = priority
        self.head: Relation = head
        self.reads: list[Relation] = reads
        self.unless: Relation | None = unless
        self.planner: Any = planner
        self.plans: list[Plan | None] = [None] * (2 * len(reads))
        self.counts: Numbers = Numbers(len(reads))  # as the latest run began
        self.clear()
        self.listen()

    def listen(self) -> None:
        """Be woken by new rows. The first call is the demand, so all earlier rows can be old."""
        for place in range(len(self.reads)):
            relation: Relation = self.reads[place]
            self.seen.items[place] = relation.count if place else 0
            relation.readers.append(self)

    def clear(self) -> None:
        self.seen: Numbers = Numbers(len(self.reads))
        self.is_due: bool = False


def wake_readers(model: Model, relation: Relation) -> None:
    for item in relation.readers:
        task: Task = item  # type: ignore[assignment]
        if not task.is_due:
            task.is_due = True
            heappush(model.agenda, task.priority)


def complete_model(m: Machine, model: Model) -> None:
    """Run the tasks until every demand is met."""
    while model.agenda:
        task: Task = model.tasks[heappop(model.agenda)]
        task.is_due = False
        if task.unless is None or task.unless.count == 0:
            model.running = task
            before = task.head.count
            _run(m, task)
            if task.head.count > before:
                wake_readers(model, task.head)


def _run(m: Machine, task: Task) -> None:
    """Join each call's new rows with all rows of earlier calls, and the old rows of later ones."""
    calls = len(task.reads)
    last_unseen = 0  # no call before this one has old rows to join with
    is_empty = False
    for place in range(calls):
        relation: Relation = task.reads[place]
        task.counts.items[place] = relation.count
        is_empty = is_empty or relation.count == 0
        if task.seen.items[place] == 0:
            last_unseen = place
    for driver in range(calls if is_empty else last_unseen, calls):
        if task.counts.items[driver] > task.seen.items[driver]:
            plan = _plan(m, task, driver)
            for item in plan.lookups:
                _open(task, item, driver)
            solve(m, plan.rule, plan.first)
            keep_drafts(task.head)
    for place in range(calls):
        task.seen.items[place] = task.counts.items[place]


def _plan(m: Machine, task: Task, driver: int) -> Plan:
    leads: bool = task.seen.items[driver] != 0
    plan: Plan | None = task.plans[2 * driver + leads]
    if plan is None or _is_outgrown(plan):
        plan = task.planner(m, driver, leads)
        task.plans[2 * driver + leads] = plan
    return plan


def _is_outgrown(plan: Plan) -> bool:
    for item in plan.lookups:
        step: Step = item
        if step.planned_for and step.relation.count > 4 * step.planned_for:
            return True
    return False


def _open(task: Task, step: Step, driver: int) -> None:
    """Set the range of rows that a step sees, and have its index cover them."""
    place = step.watermark
    step.low = task.seen.items[place] if place == driver else 0
    if place > driver:
        step.high = task.seen.items[place]
    else:
        step.high = task.counts.items[place] if place >= 0 else step.relation.count
    if step.index is not None and step.index.pred:
        step.high = ALL_ROWS
    elif step.index is not None:
        catch_up(step.index, step.high)
