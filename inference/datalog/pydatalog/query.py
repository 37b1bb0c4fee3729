"""Answer a query with pyDatalog in place of the machine: `--engine pydatalog`."""

from collections import deque
from collections.abc import Sequence
from typing import Self

from inference.datalog.datalog_program import DatalogProgram, Row, Site
from inference.datalog.pydatalog.limit_meter import Meter
from inference.datalog.pydatalog.refusals import point_at, translate_goal
from inference.datalog.pydatalog.semi_naive import evaluate
from inference.errors import PrologError
from inference.kernel.constants.layout import Shape
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedAnswer
from kb.terms import Compound, Term, Var, split_list, variables


class DatalogQuery:
    """The distinct answers to a goal, in the standard order of terms, as a `Query` gives them.

    All are found at once. Raises NotDatalogError if the goal reaches a clause outside the subset.
    """

    def __init__(self, runtime: Runtime, goal: str) -> None:
        self._runtime = runtime
        question = runtime.goal_cache.prepare(goal, {}, "user")
        runtime.refresh()
        runtime.check_program()
        with runtime.decimals.exactly(question.is_exact):
            self.names = tuple(question.wanted)
            self.conditions: list[Term] = []  # answers are ground, so nothing waits on them
            self.undecided: list[UndecidedAnswer] = []  # uncertain facts are refused
            self.had_effects = False
            meter = Meter(runtime.limits)
            with runtime.timed():
                program = translate_goal(runtime, question)
            self._terms = program.constants.terms
            facts = {each: self._facts(program, each, meter) for each in program.stored}
            rows = evaluate(program, facts, self._holds, meter)
            self._rows = deque(self._in_order(rows))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[str, Term]:
        if (values := self.next_values()) is None:
            raise StopIteration
        return dict(zip(self.names, values, strict=True))

    def next_values(self) -> list[Term] | None:
        return [self._terms[number] for number in self._rows.popleft()] if self._rows else None

    @property
    def exhausted(self) -> bool:
        return not self._rows

    def skip_repeats(self) -> None:
        """Do nothing, since there are none."""

    def close(self) -> None:
        self._rows.clear()

    def _facts(self, program: DatalogProgram, relation: int, meter: Meter) -> list[Row]:
        store, rows = self._runtime.store, []
        for clause in store.clauses(program.preds[relation]):
            meter.tick()
            if store.shape(clause) <= Shape.GROUND:
                rows.append(tuple(map(program.constants.number, store.contents(clause)[0])))
        return rows

    def _holds(self, site: Site, row: Row) -> bool:
        """Decide a test by the builtin itself, so that numbers compare alike in both engines."""
        values = [self._terms[number] for number in row]
        given = Compound("=", ([*variables(site.goal)], values))
        try:
            return self._runtime.once(Compound(",", (given, site.goal)), "system") is not None
        except PrologError as error:
            error.diagnostic = point_at(self._runtime, site, error.message, error.remedy)
            raise

    def _in_order(self, rows: Sequence[Row]) -> list[Row]:
        numbers = {number for row in rows for number in row}
        pairs: list[Term] = [[self._terms[number], number] for number in numbers]
        ordered = Var()
        found = self._runtime.once(Compound("msort", (pairs, ordered)), "system", [ordered])
        assert found is not None
        ranks = {split_list(pair)[0][1]: n for n, pair in enumerate(split_list(found[0])[0])}
        return sorted(rows, key=lambda row: [ranks[number] for number in row])
