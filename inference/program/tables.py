"""Which predicates are tabled, and whether their tables still hold."""

from functools import cached_property
from typing import TYPE_CHECKING

from inference.errors import PrologError, standard_error
from inference.kernel.constants.layout import Pred, Route
from inference.kernel.tabling.table_store import TableStore
from inference.program.auto_tabling import PURE
from inference.program.linker import PROTECTED
from inference.program.reads import Library, Reads
from kb.clauses import Goal, called, goals, parts
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

MODE_ARITIES = {"lattice": 3, "po": 2}  # of the predicate that such a mode names
FIXED = PURE & PROTECTED  # tests that nothing can change, so looking them up would be wasted


class Reach:
    """The records that a predicate's answers depend on, as of a revision of the rules."""

    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.records: set[int] = set()
        self.anything = False  # it calls a goal that is not known until it runs
        self.outside = False  # it calls Python, whose answers may differ in the next query
        self.library: list[tuple[int, Goal]] = []  # its calls of the library


class Tables:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self._store = runtime.store
        self.modes: dict[int, list[Term]] = {}  # of each declared predicate; empty for all answers
        self.announced: set[int] = set()  # tabled for looping, and the user told so
        self._reaches: dict[int, tuple[Reach, Reads]] = {}
        self._fleeting: set[int] = set()
        self._open_ended: set[int] = set()  # those that call goals which are not known
        self.has_outside = False  # such a goal could reach Python, a file or the clock
        self._pure: set[int] = set()  # Python predicates whose answers never change

    def declare(self, pred: int, modes: list[Term]) -> None:
        self.modes[pred] = modes
        ways = Route.TABLED | Route.MODED | Route.WATCHED
        self._store.reroute(pred, add=Route.MODED if modes else Route.TABLED, remove=ways)
        self._store.touch(pred)
        self._runtime.analysis.redefined(pred)

    def undeclare(self, pred: int) -> None:
        if self.modes.pop(pred, None) is not None:
            self._store.reroute(pred, remove=Route.TABLED | Route.MODED)
            self._store.touch(pred)
            self._runtime.analysis.redefined(pred)

    def set_pure(self, pred: int, pure: bool) -> None:
        (self._pure.add if pure else self._pure.discard)(pred)
        self.has_outside |= not pure

    def begin_query(self) -> None:
        if self.has_outside:
            self._fleeting |= self._open_ended
            self._open_ended.clear()
        while self._fleeting:
            self._runtime.db.spaces.pop(self._fleeting.pop(), None)

    @cached_property
    def _library(self) -> Library:
        return Library(self._runtime)

    def space(self, pred: int, stamp: int, effects: int) -> TableStore:
        """Return a predicate's tables, or empty ones if what they depend on has changed.

        The caller's backtrackable variables have a `stamp`, and it has had so many `effects`.
        """
        db = self._runtime.db
        space: TableStore | None = db.spaces.get(pred)
        known = self._reaches.get(pred)
        if space is None or known is None or self._is_stale(space, *known, stamp, effects):
            space = TableStore(pred)
        if known is None or known[0].revision != self._runtime.analysis.revision:
            known = self._reaches[pred] = self.reach_of(pred), Reads()
            for call in known[0].library:
                known[1].add(self._library.reads(*call))
        reach, reads = known
        if reach.outside or reads.outside:
            self._fleeting.add(pred)
        elif reach.anything or reads.anything:
            self._open_ended.add(pred)
        space.is_outside = reads.outside
        space.checked = space.finished = db.generation
        space.stamp, space.effects = stamp, effects
        db.spaces[pred] = space
        return space

    def _is_stale(
        self, space: TableStore, reach: Reach, reads: Reads, stamp: int, effects: int
    ) -> bool:
        """What a table changes itself, such as a counter, drops it only if it calls those facts."""
        return (
            self._latest_change(reach.records) > space.checked
            or self._latest_change(reads.records) > space.finished
            or ((reach.anything or reads.anything) and self._runtime.db.generation > space.finished)
            or ((reach.anything or reads.anything or reads.backtrackable) and stamp != space.stamp)
            or (reads.outside and effects != space.effects)
        )

    def _latest_change(self, records: set[int]) -> int:
        return max((self._store.get(record, Pred.CHANGED) for record in records), default=0)

    def reached(self, pred: int) -> set[int]:
        """Return the records that a predicate's rules can be seen to lead to, and its own."""
        return self.reach_of(pred).records

    def reach_of(self, pred: int) -> Reach:
        store, linker = self._store, self._runtime.linker
        reach = Reach(self._runtime.analysis.revision)
        name, arity = store.key(pred)
        pending = [Goal(store.module(pred), Compound(name, (Var(),) * arity), False)]
        expanded = set()
        while pending:
            module, term, _ = goal = pending.pop()
            name, arguments = parts(term) or (":", (term, term))
            if (name, len(arguments)) == (":", 2):
                reach.anything = True
                continue
            if (name, len(arguments)) in FIXED:
                continue
            record = store.record(module, name, len(arguments))
            callee = linker.find(record)
            reach.records |= {record, store.record("user", name, len(arguments)), callee or record}
            if callee and store.is_library(callee):
                reach.library.append((callee, goal))
            for mark, argument in zip(linker.metas.get(callee, ()), arguments, strict=False):
                reads = mark == ":" and name == "clause"
                pending += called(0 if reads else mark, argument, module)
            if callee and callee not in expanded and not store.is_library(callee):
                expanded.add(callee)
                reach.outside |= store.routed(callee, Route.BUILTIN) and callee not in self._pure
                for _, body in store.rules(callee):
                    pending += goals(body, store.module(callee))
                for mode in self.modes.get(callee, ()):
                    if isinstance(mode, Compound):
                        pending += called(MODE_ARITIES[mode.functor], mode.args[0], module)
                if (expertise := self._runtime.expertise) and callee in expertise.weighed:
                    reach.records.add(expertise.weighed[callee])
                    pending += expertise.premises(callee)
        return reach

    def unstratified(self, preds: list[int]) -> PrologError:
        cycle = [self._store.indicator(pred) for pred in dict.fromkeys(preds) if pred]
        return standard_error(Compound("unstratified", (cycle,)))
