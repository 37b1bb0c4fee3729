"""Record which of a program's rules the tests have run to their end."""

from collections import Counter

from inference.kernel.constants.layout import Boot, Clause, Shape
from inference.program.builtin_registry import Result, builtin
from inference.program.extensions import Extension
from inference.runtime.argument_checks import need_integer
from inference.runtime.runtime import Runtime
from kb.terms import Term

MAX_LAST_CALLS = 10_000  # that a rule makes with its frame kept


class Coverage(Extension):
    """Records which rules have run to their end.

    A rule from a source is compiled to report that until it has done so (see `compiler.recording`),
    so make this before any rule runs. The report keeps a rule's frame during its last call, which
    would fill the memory in a long loop, so a rule also counts as used once it has made that call
    often.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._store, self._origins = runtime.store, runtime.origins
        runtime.hooks.reports_its_end = self._watches
        self._marked: dict[int, int] = {}  # the predicate of each rank
        self._used: set[int] = set()
        self._last_calls: Counter[int] = Counter()

    def _watches(self, clause: int) -> bool:
        """Tell whether a clause that is being compiled must report that it has run."""
        store, rank = self._store, self._store.get(clause, Clause.RANK)
        is_rule = store.shape(clause) == Shape.RULE
        if is_watched := is_rule and rank in self._origins.notes and rank not in self._used:
            self._marked[rank] = store.get(clause, Clause.OWNER)
        return is_watched

    def note_last_call(self, rank: int) -> None:
        self._last_calls[rank] += 1
        if self._last_calls[rank] == MAX_LAST_CALLS:
            self.note(rank)

    def note(self, rank: int) -> None:
        """Count a rule as used, and have it recompiled without its report, as a true last call."""
        self._used.add(rank)
        if pred := self._marked.pop(rank, 0):
            for clause in self._store.clauses(pred, Shape.RULE):
                if self._store.get(clause, Clause.RANK) == rank:
                    self._store.set(clause, Clause.CODE, Boot.COMPILE)

    def was_used(self, rank: int) -> bool:
        return rank in self._used


@builtin("'$rule_used'(+Rank)", pure=True)
def rule_used(runtime: Runtime, rank: Term) -> Result:
    if coverage := Coverage.find(runtime):
        coverage.note(need_integer(rank))
    return True


@builtin("'$rule_near_end'(+Rank)", pure=True)
def rule_near_end(runtime: Runtime, rank: Term) -> Result:
    if coverage := Coverage.find(runtime):
        coverage.note_last_call(need_integer(rank))
    return True
