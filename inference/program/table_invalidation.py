"""Decide whether the tables of a tabled predicate still hold, and drop them if not."""

from inference.kernel.constants.layout import Pred
from inference.kernel.tabling.table_store import TableStore
from inference.program.builtin_registry import Effect
from inference.program.call_graph import CallGraph, Reach, components
from inference.program.effects import EffectAnalysis, Effects
from inference.program.linker import Linker


class Dependencies:
    """What the answers of some predicates that call each other depend on.

    It names only what their own clauses use, and shares the rest with the components `below`.
    """

    def __init__(self, steps: list[Reach], effects: Effects, below: set["Dependencies"]) -> None:
        self.called: set[int] = set().union(*(step.records for step in steps))
        self.read, self.below = effects.records, below
        self.kinds = effects.kinds
        self.has_python = any(step.has_python for step in steps)
        if any(step.has_unknown for step in steps):
            self.kinds |= Effect.READS_PROGRAM
        for lower in below:
            self.kinds |= lower.kinds
            self.has_python |= lower.has_python
        self.reads_anything = Effect.READS_PROGRAM in self.kinds
        self.reads_globals = self.reads_anything or Effect.READS_GLOBALS in self.kinds
        self.reads_outside = Effect.READS_OUTSIDE in self.kinds
        # The generations of the latest changes to all that is called and read, as of a generation
        self.called_changed = self.read_changed = self.as_of = -1


class Tables:
    """Hands out each tabled predicate's tables, and drops those that are out of date."""

    def __init__(self, linker: Linker, graph: CallGraph, effects: EffectAnalysis) -> None:
        self._linker, self._store, self._graph, self._effects = linker, linker.store, graph, effects
        self._dependencies: dict[int, Dependencies] = {}  # of each store, when it was last checked
        self._current: dict[int, Dependencies] = {}  # of each predicate, as of `_revision`
        self._revision = -1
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
        known = self._dependencies[name] = self._dependencies_of(pred)
        if known.has_python or known.reads_outside:
            self._for_one_query.add(name)
        elif known.reads_anything:
            self._open_ended.add(name)
        space.is_outside = known.reads_outside
        space.checked = space.finished = db.generation
        space.stamp, space.effects = stamp, effects
        db.spaces[name] = space
        return space

    def _dependencies_of(self, pred: int) -> Dependencies:
        if self._revision != self._graph.revision:
            self._revision, self._current = self._graph.revision, {}
        current, steps = self._current, dict[int, Reach]()

        def unknown_callees(caller: int) -> list[int]:
            steps[caller] = self._graph.first_step(caller)
            return [callee for callee in steps[caller].own if callee not in current]

        for members in components([] if pred in current else [pred], unknown_callees):
            own, effects = [steps[member] for member in members], Effects()
            for step in own:
                effects.add(self._effects.of_reach(step))
            below = {current[callee] for step in own for callee in step.own if callee in current}
            current.update(dict.fromkeys(members, Dependencies(own, effects, below)))
        return current[pred]

    def _is_stale(self, space: TableStore, known: Dependencies, stamp: int, effects: int) -> bool:
        """Tell whether anything that the tables depend on has changed.

        Facts that a tabled goal changes itself, such as a counter, matter only if it also calls
        them.
        """
        self._find_changes(known)
        return (
            known.called_changed > space.checked
            or known.read_changed > space.finished
            or (known.reads_anything and self._store.db.generation > space.finished)
            or (known.reads_globals and stamp != space.stamp)
            or (known.reads_outside and effects != space.effects)
        )

    def _find_changes(self, top: Dependencies) -> None:
        """Bring the latest changes up to date, from the bottom up, once in a generation."""
        generation, pending = self._store.db.generation, [top]
        while pending:
            known = pending.pop()
            if known.as_of == generation:
                continue
            if behind := [lower for lower in known.below if lower.as_of != generation]:
                pending += known, *behind
                continue
            called, read = self._latest_change(known.called), self._latest_change(known.read)
            for lower in known.below:
                called, read = max(called, lower.called_changed), max(read, lower.read_changed)
            known.called_changed, known.read_changed, known.as_of = called, read, generation

    def _latest_change(self, records: set[int]) -> int:
        return max((self._store.get(record, Pred.CHANGED) for record in records), default=0)
