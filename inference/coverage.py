"""Noting which of a program's rules get to their end."""

from typing import TYPE_CHECKING

from inference.bodies import key_of, operands
from inference.kernel.codes.layout import Boot, Clause, Shape
from inference.store import Store
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.origins import Origins

DEAD_ENDS = (("fail", 0), ("false", 0), ("throw", 1), ("halt", 0), ("halt", 1))


class Coverage:
    """A rule from a source is compiled with a last goal that reports it, until it has done so.

    Set this on the runtime before any rule runs. A rule that ends in `fail` or `throw` counts as
    used when it gets that far.
    """

    def __init__(self, store: Store, origins: "Origins") -> None:
        self._store = store
        self._origins = origins
        self._marked: dict[int, int] = {}  # the predicate of each rank
        self._used: set[int] = set()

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
        goals = operands(body, ",")
        report = Compound(":", ("system", Compound("$rule_used", (rank,))))
        goals.insert(len(goals) - (key_of(goals[-1]) in DEAD_ENDS), report)
        body = goals.pop()
        while goals:
            body = Compound(",", (goals.pop(), body))
        return body

    def note(self, rank: int) -> None:
        """Count a rule as used, and have it compiled again, so that its last call is one."""
        self._used.add(rank)
        if pred := self._marked.pop(rank, 0):
            for clause in self._store.clauses(pred, Shape.RULE):
                if self._store.get(clause, Clause.RANK) == rank:
                    self._store.set(clause, Clause.CODE, Boot.COMPILE)

    def was_used(self, rank: int) -> bool:
        return rank in self._used
