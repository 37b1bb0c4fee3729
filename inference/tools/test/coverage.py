"""Record which of a program's rules the tests have run to their end."""

from collections import Counter

from inference.kernel.constants.layout import Boot, Clause, Shape
from inference.program.builtin_registry import Result, builtin
from inference.program.extensions import Extension
from inference.program.library import PROTECTED
from inference.runtime.argument_checks import need_integer
from inference.runtime.runtime import Runtime
from kb.clauses import conjunction, goals, key_of, operands
from kb.terms import Compound, Term

DEAD_ENDS = (("fail", 0), ("false", 0), ("throw", 1), ("halt", 0), ("halt", 1))
PLAIN = {key for key in PROTECTED if key[0] != "call"}  # goals that cannot be a loop's next turn
MAX_LAST_CALLS = 10_000  # that a rule makes with its frame kept


class Coverage(Extension):
    """Records which rules have run to their end.

    A rule from a source is compiled with a last goal that reports it, until it has done so, so make
    this before any rule runs. A rule that ends in `fail` or `throw` counts as used when it gets
    that far. The report keeps a rule's frame during its last call, which would fill the memory in a
    long loop, so a rule also counts as used once it has made that call often.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._store, self._origins = runtime.store, runtime.origins
        runtime.hooks.before_compiling.append(self._marked_body)
        self._marked: dict[int, int] = {}  # the predicate of each rank
        self._used: set[int] = set()
        self._last_calls: Counter[int] = Counter()

    def _is_watched(self, clause: int) -> bool:
        store = self._store
        return (
            store.shape(clause) == Shape.RULE
            and store.get(clause, Clause.RANK) in self._origins.notes
            and store.get(clause, Clause.RANK) not in self._used
        )

    def _marked_body(self, clause: int, body: Term) -> Term:
        if not self._is_watched(clause):
            return body
        rank = self._store.get(clause, Clause.RANK)
        self._marked[rank] = self._store.get(clause, Clause.OWNER)
        *before, last = operands(body, ",")
        used, near = (_report(name, rank) for name in ("$rule_used", "$rule_near_end"))
        if key_of(last) in DEAD_ENDS:
            sequence = [*before, used, last]
        elif all(key_of(goal.term) in PLAIN for goal in goals(last, "")):
            sequence = [*before, last, used]
        else:
            sequence = [*before, near, last, used]
        return conjunction(sequence)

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


def _report(name: str, rank: int) -> Term:
    return Compound(":", ("system", Compound(name, (rank,))))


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
