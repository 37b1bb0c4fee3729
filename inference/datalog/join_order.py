"""Choose the order in which the steps of a body run, whatever order they were written in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from inference.compiler.guards import COMPARISONS
from inference.datalog.datalog_program import (
    NOT_NEGATIVE,
    Aggregate,
    Calculation,
    Check,
    Negation,
    Step,
    Subgoal,
    bound_by,
    needed_by,
)
from kb.terms import Compound, Var

Cost = Callable[[Subgoal, set[Var]], Any]  # of a call once some variables are bound; less is better


def may_raise(step: Step) -> bool:
    """Tell whether a step does arithmetic. The steps to its left may guard it from bad values."""
    if isinstance(step, Check):
        goal = step.site.goal
        return isinstance(goal, Compound) and goal.functor in (*COMPARISONS, NOT_NEGATIVE)
    if isinstance(step, Negation):
        return any(map(may_raise, step.body))
    return isinstance(step, Calculation | Aggregate)


def join_order(
    body: Sequence[Step],
    bound: set[Var],
    cost: Cost,
    leader: int | None = None,
    waits: Callable[[Step], bool] = may_raise,
) -> Iterator[tuple[int, set[Var]]]:
    """Yield the position of each step in turn, with the variables that are bound before it.

    After the `leader`, tests go as soon as they can, and otherwise the cheapest call does. A step
    that `waits` comes after all that are written to its left.
    """
    left = dict(enumerate(body))
    while left:
        first = next(iter(left))
        ready = {
            place: step
            for place, step in left.items()
            if place == first or (not waits(step) and bound.issuperset(needed_by(step)))
        }
        calls = {place: step for place, step in ready.items() if isinstance(step, Subgoal)}
        if leader is not None and leader in left:
            chosen = leader
        elif len(calls) < len(ready) or len(ready) == 1:
            chosen = next((place for place in ready if place not in calls), first)
        else:
            _, chosen = min((cost(call, bound), place) for place, call in calls.items())
        yield chosen, bound
        bound = bound.union(bound_by(left.pop(chosen)))
