"""Noting which of a program's rules get to their end."""

from collections import Counter
from typing import TYPE_CHECKING

from inference.kernel.constants.layout import Boot, Clause, Shape
from inference.kernel.store import Store
from inference.program.linker import PROTECTED
from kb.clauses import conjunction, goals, key_of, operands
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.program.origins import Origins

DEAD_ENDS = (("fail", 0), ("false", 0), ("throw", 1), ("halt", 0), ("halt", 1))
PLAIN = {key for key in PROTECTED if key[0] != "call"}  # goals that cannot be a loop's next turn
MOST_LAST_CALLS = 10_000  # that a rule makes with its frame kept


class Coverage:
    """A rule from a source is compiled with a last goal that reports it, until it has done so.

    Set this on the runtime before any rule runs. A rule that ends in `fail` or `throw` counts as
    used when it gets that far. The report keeps a rule's frame during its last call, which would
    fill the memory in a long loop, so a rule also counts as used once it has made that call often.
    """

    def __init__(self, store: Store, origins: "Origins") -> None:
        self._store = store
        self._origins = origins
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

    def marked(self, clause: int, body: Term) -> Term:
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
        if self._last_calls[rank] == MOST_LAST_CALLS:
            self.note(rank)

    def note(self, rank: int) -> None:
        """Count a rule as used, and have it compiled again, so that its last call is one."""
        self._used.add(rank)
        if pred := self._marked.pop(rank, 0):
            for clause in self._store.clauses(pred, Shape.RULE):
                if self._store.get(clause, Clause.RANK) == rank:
                    self._store.set(clause, Clause.CODE, Boot.COMPILE)

    def was_used(self, rank: int) -> bool:
        return rank in self._used


def _report(name: str, rank: int) -> Term:
    return Compound(":", ("system", Compound(name, (rank,))))
