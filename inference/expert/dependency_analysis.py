"""Find the predicates that lead to an interview's question or to a certainty factor."""

from collections.abc import Container
from typing import Protocol

from inference.kernel.constants.layout import Pred, Route
from inference.program.builtin_registry import Effect
from inference.runtime.runtime import Runtime
from kb.terms import Compound, Term

ACTING = Effect.ACTS | Effect.READS_GLOBALS
STATED, BARE = (Compound("askable", ("true", each)) for each in ("clauses", "nothing"))
LAMBDAS = {"$lambda", "$yall"}  # their goals may get more arguments


class Declarations(Protocol):
    """The predicates that are askable, and those that have factors."""

    @property
    def askables(self) -> Container[int]: ...

    @property
    def factor_holders(self) -> Container[int]: ...


class DependencyAnalysis:
    """Tells `certainty_interpreter.pl` how to run each predicate, which it calls its nature.

    That is `plain` if the predicate leads to no question and no factor, so the machine can run it.
    Otherwise it is `weighed`, `certainty`, `meta(Marks)`, `recursive`, `rules(Quiet)` or
    `askable(Quiet, Stated)`. A quiet predicate has no effects.
    """

    def __init__(self, runtime: Runtime, system: Declarations) -> None:
        self._runtime, self._store, self._system = runtime, runtime.store, system
        self._revision = -1
        self._known: dict[tuple[str, str, int], tuple[int, Term]] = {}

    def forget(self) -> None:
        self._revision = -1

    def nature(self, module: str, name: str, arity: int) -> Term:
        if self._revision != self._runtime.graph.revision:
            self._revision, self._known = self._runtime.graph.revision, {}
        found = self._known.get((module, name, arity))
        if found is None:
            pred = self._runtime.linker.find(self._store.record(module, name, arity))
            found = self._known[module, name, arity] = (
                pred,
                self._find_nature(pred) if pred else "plain",
            )
        pred, nature = found
        return BARE if nature == STATED and not self._store.get(pred, Pred.LIVE) else nature

    def _find_nature(self, pred: int) -> Term:
        runtime, store, system = self._runtime, self._store, self._system
        if store.is_library(pred):
            marks = [*runtime.linker.metas.get(pred, ())]
            if (store.module(pred), store.key(pred)) == ("$certainty", ("certainty", 2)):
                return "certainty"
            if store.key(pred)[0] != "slot" and not any(
                isinstance(mark, int) or mark in ("^", "//") for mark in marks
            ):
                return "plain"
            return Compound("meta", ([] if store.module(pred) in LAMBDAS else marks,))
        if pred in system.factor_holders and pred not in system.askables:
            return "weighed"
        if store.routed(pred, Route.BUILTIN):
            return "plain"
        reach = runtime.graph.reach(pred)
        if not reach.has_unknown and not any(map(self._asks_or_has_factors, reach.records)):
            return "plain"
        if pred not in system.askables and runtime.linker.table_modes.get(pred):
            return Compound("meta", ([],))
        is_quiet = not (reach.has_unknown or runtime.effects.of_reach(reach).kinds & ACTING)
        quiet = "true" if is_quiet else "false"
        if pred not in system.askables:
            tabled = reach.records & runtime.linker.table_modes.keys()
            if any(pred in runtime.graph.reach(each).records and each != pred for each in tabled):
                return "recursive"  # it lies on a cycle with a table, and shares its answers
            return Compound("rules", (quiet,))
        stated = "factors" if pred in system.factor_holders else "clauses"
        return Compound("askable", (quiet, stated))

    def _asks_or_has_factors(self, pred: int) -> bool:
        is_slot = self._store.module(pred) == "$frames"  # a frame's procedures may ask
        return is_slot or pred in self._system.askables or pred in self._system.factor_holders

    def forget_tables(self) -> None:
        """Drop the tables that could hold what someone answered."""
        spaces, store = self._runtime.db.spaces, self._store
        for name, space in [*spaces.items()]:
            if self.nature(store.module(space.pred), *store.key(space.pred)) != "plain":
                del spaces[name]
