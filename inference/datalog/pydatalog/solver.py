"""The only file that touches pyDatalog, which gets generated names and integers and never text."""

import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from inference.datalog.datalog_program import Argument, Row
from inference.datalog.pydatalog.limit_meter import Meter
from kb.terms import Var

with warnings.catch_warnings():
    # Python 3.12 and later warn of an escape in its source, unless the installer compiled it.
    warnings.simplefilter("ignore", SyntaxWarning)
    from pyDatalog import Logic, pyEngine

Literal: TypeAlias = Any  # pyDatalog has no types
Pred: TypeAlias = Any
STEPS_PER_LOOK = 256  # between two looks at the limits
FACT_BYTES = 1000  # about what pyDatalog needs for a fact, an answer or a subgoal


@contextmanager
def private_logic() -> Iterator[None]:
    """Give this thread an empty logic, and then put back the one that it had, untouched.

    `Logic()` would also clear the variables that the host has declared.
    """
    slots = (Logic.tl, pyEngine.Fresh_var.tl)
    saved = [vars(slot).copy() for slot in slots]
    try:
        Logic.tl.logic = object.__new__(Logic)
        pyEngine.clear()
        yield
    finally:
        for slot, contents in zip(slots, saved, strict=True):
            vars(slot).clear()
            vars(slot).update(contents)


class PyDatalogSolver:
    """Stores facts and non-recursive clauses in this thread's pyDatalog logic, and solves goals.

    The first argument of each predicate is a key: the tuple of all the values that a call gives.
    With an argument for each, pyDatalog would visit every fact that has any one of them.
    """

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._numbers = itertools.count()
        self._variables: dict[Var, Any] = {}

    def predicate(self, results: int) -> Pred:
        pred = pyEngine.Pred(f"hornbook_{next(self._numbers)}", 1 + results)
        pred.prearity = pred.arity
        return pyEngine.insert(pred)

    def literal(
        self, pred: Pred, key: Iterable[Argument], results: Iterable[Argument] = ()
    ) -> Literal:
        terms = [pyEngine.VarTuple(self._terms(key)), *self._terms(results)]
        return pyEngine.Literal(pred, terms)

    def negation(self, literal: Literal) -> Literal:
        return pyEngine.Literal(f"~{literal.pred.name}", literal.terms)

    def identity(self, sides: Iterable[Argument], same: bool) -> Literal:
        return pyEngine.Literal("==" if same else "!=", self._terms(sides))

    def primitive(self, key: Iterable[Argument], holds: Callable[[Row], bool]) -> Literal:
        """Return a literal that is true when the Python function `holds` accepts its key."""

        def decide(literal: Literal, subgoal: Any) -> None:
            if holds(literal.terms[0].id):
                subgoal.fact(True)

        pred = self.predicate(0)
        pred.prim = decide
        return self.literal(pred, key)

    def _terms(self, arguments: Iterable[Argument]) -> list[Any]:
        return [
            self._variables.setdefault(each, pyEngine.Fresh_var())
            if isinstance(each, Var)
            else pyEngine.Const(each)
            for each in arguments
        ]

    def add_clause(self, head: Literal, body: Sequence[Literal]) -> None:
        pyEngine.assert_(pyEngine.Clause(head, list(body)))

    def add_fact(self, pred: Pred, key: Row, results: Iterable[int]) -> None:
        self._meter.hold(FACT_BYTES)
        self.add_clause(pyEngine.Literal(pred, [*map(pyEngine.Const, (key, *results))]), ())

    def forget(self, pred: Pred, facts: int) -> None:
        """Remove all of a predicate's facts, and credit the meter with that many `facts`."""
        self._meter.hold(-facts * FACT_BYTES)
        for fact in list(pred.db.values()):
            pyEngine.retract(fact)

    def solve(self, literal: Literal) -> list[Row]:
        """Return the results of a literal, in no order.

        This drives the tasks as `Literal.ask` does, which heeds neither Ctrl-C nor a limit.
        """
        logic = Logic.tl.logic
        logic.Tasks, logic.Recursive_Tasks = pyEngine.TaskList(), pyEngine.TaskDeque()
        logic.Subgoals, logic.Recursive = {}, False
        goal = logic.Goal = pyEngine.Subgoal(literal)
        task, arguments, steps = pyEngine.SEARCH, (goal,), 0
        while task is not None:
            task, arguments = task(*arguments)
            steps += 1
            if steps == STEPS_PER_LOOK or task is None:
                self._meter.infer(steps, (len(goal.facts) + len(logic.Subgoals)) * FACT_BYTES)
                steps = 0
        return [tuple(term.id for term in fact.terms[1:]) for fact in goal.facts.values()]
