"""Decide whether the tables of a tabled predicate still hold, and drop them if not."""

from inference.kernel.constants.layout import Pred
from inference.kernel.tabling.table_store import TableStore
from inference.program.builtin_registry import Effect
from inference.program.call_graph import CallGraph, Reach
from inference.program.effects import EffectAnalysis, Effects
from inference.program.linker import Linker


class Dependencies:
    """What a tabled predicate's answers depend on, as of one revision of the call graph."""

    def __init__(self, revision: int, reach: Reach, effects: Effects) -> None:
        self.revision = revision
        self.called, self.read = reach.records, effects.records
        self.has_python = reach.has_python
        self.reads_anything = reach.has_unknown or Effect.READS_PROGRAM in effects.kinds
        self.reads_globals = self.reads_anything or Effect.READS_GLOBALS in effects.kinds
        self.reads_outside = Effect.READS_OUTSIDE in effects.kinds


class Tables:
    """Hands out each tabled predicate's tables, and drops those that are out of date."""

    def __init__(self, linker: Linker, graph: CallGraph, effects: EffectAnalysis) -> None:
        self._linker, self._store, self._graph, self._effects = linker, linker.store, graph, effects
        self._dependencies: dict[int, Dependencies] = {}
        self._for_one_query: set[int] = set()  # those that rest on Python, a file or the clock
        self._open_ended: set[int] = set()  # those that call goals which are not known

    def begin_query(self) -> None:
        """Drop the tables that held only for the query before."""
        if self._linker.reads_outside:
            self._for_one_query |= self._open_ended
            self._open_ended.clear()
        while self._for_one_query:
            self._store.db.spaces.pop(self._for_one_query.pop(), None)

    def current_tables(self, name: int, stamp: int, effects: int) -> TableStore:
        """Return a predicate's tables, or empty ones if what they depend on has changed.

        `name` is the predicate, negated for the tables that keep proofs. `stamp` identifies the
        state of the caller's backtrackable global variables, and `effects` counts the side effects
        that it has had.
        """
        db, pred = self._store.db, abs(name)
        space: TableStore | None = db.spaces.get(name)
        known = self._dependencies.get(name)
        if space is None or known is None or self._is_stale(space, known, stamp, effects):
            space = TableStore(pred)
        if known is None or known.revision != self._graph.revision:
            revision, reach = self._graph.revision, self._graph.reach(pred)
            known = Dependencies(revision, reach, self._effects.of_reach(reach))
            self._dependencies[name] = known
        if known.has_python or known.reads_outside:
            self._for_one_query.add(name)
        elif known.reads_anything:
            self._open_ended.add(name)
        space.is_outside = known.reads_outside
        space.checked = space.finished = db.generation
        space.stamp, space.effects = stamp, effects
        db.spaces[name] = space
        return space

    def _is_stale(self, space: TableStore, known: Dependencies, stamp: int, effects: int) -> bool:
        """Tell whether anything that the tables depend on has changed.

        Facts that a tabled goal changes itself, such as a counter, matter only if it also calls
        them.
        """
        return (
            self._latest_change(known.called) > space.checked
            or self._latest_change(known.read) > space.finished
            or (known.reads_anything and self._store.db.generation > space.finished)
            or (known.reads_globals and stamp != space.stamp)
            or (known.reads_outside and effects != space.effects)
        )

    def _latest_change(self, records: set[int]) -> int:
        return max((self._store.get(record, Pred.CHANGED) for record in records), default=0)
