"""How `rules/library/weighing.pl` is to run each predicate."""

from typing import TYPE_CHECKING

from inference.kernel.constants.layout import Pred, Route
from inference.program.builtin_registry import Effect
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.expert.expertise import Expertise
    from inference.runtime.runtime import Runtime

ACTING = Effect.ACTS | Effect.READS_GLOBALS
CHANGING = Effect.CHANGES_PROGRAM | Effect.READS_GLOBALS
STATED, BARE = (Compound("askable", ("true", each)) for each in ("clauses", "nothing"))
LAMBDAS = {"$lambda", "$yall"}  # their goals may get more arguments


class Natures:
    """A nature is `plain` if it leads to no question and no factor, so the machine can run it.

    Otherwise it is `weighed`, `certainty`, `meta(Marks)`, `rules(Quiet)` or
    `askable(Quiet, Stated)`. A quiet predicate has no effects.
    """

    def __init__(self, runtime: "Runtime", expertise: "Expertise") -> None:
        self._runtime, self._store, self._expertise = runtime, runtime.store, expertise
        self._revision = -1
        self._known: dict[tuple[str, str, int], tuple[int, Term]] = {}

    def forget(self) -> None:
        self._revision = -1

    def of(self, module: str, name: str, arity: int) -> Term:
        if self._revision != self._runtime.graph.revision:
            self._revision, self._known = self._runtime.graph.revision, {}
        found = self._known.get((module, name, arity))
        if found is None:
            pred = self._runtime.linker.find(self._store.record(module, name, arity))
            found = self._known[module, name, arity] = pred, self._judge(pred) if pred else "plain"
        pred, nature = found
        return BARE if nature == STATED and not self._store.get(pred, Pred.LIVE) else nature

    def _judge(self, pred: int) -> Term:
        runtime, store, expertise = self._runtime, self._store, self._expertise
        if store.is_library(pred):
            marks = [*runtime.linker.metas.get(pred, ())]
            if (store.module(pred), store.key(pred)) == ("$certainty", ("certainty", 2)):
                return "certainty"
            if store.key(pred)[0] != "slot" and not any(
                isinstance(mark, int) or mark in ("^", "//") for mark in marks
            ):
                return "plain"
            return Compound("meta", ([] if store.module(pred) in LAMBDAS else marks,))
        if pred in expertise.weighed and pred not in expertise.askables:
            return "weighed"
        if store.routed(pred, Route.BUILTIN):
            return "plain"
        reach = runtime.graph.reach(pred)
        if not reach.has_unknown and not any(map(self._is_special, reach.records)):
            return "plain"
        if pred not in expertise.askables and runtime.linker.table_modes.get(pred):
            return Compound("meta", ([],))
        is_quiet = not (reach.has_unknown or runtime.effects.of_reach(reach).kinds & ACTING)
        quiet = "true" if is_quiet else "false"
        if pred not in expertise.askables:
            return Compound("rules", (quiet,))
        stated = "factors" if pred in expertise.weighed else "clauses"
        return Compound("askable", (quiet, stated))

    def _is_special(self, pred: int) -> bool:
        is_slot = self._store.module(pred) == "$frames"  # a frame's procedures may ask
        return is_slot or pred in self._expertise.askables or pred in self._expertise.weighed

    def may_change(self, module: str, goal: Term) -> bool:
        """Tell whether a goal could change what later goals find."""
        reach = self._runtime.graph.reach_of_goal(goal, module)
        return bool(self._runtime.effects.of_reach(reach).kinds & CHANGING)

    def may_ask(self, module: str, goal: Term) -> bool:
        """Tell whether a goal can be seen to lead to an askable."""
        reach = self._runtime.graph.reach_of_goal(goal, module)
        return not reach.records.isdisjoint(self._expertise.askables)

    def forget_tables(self) -> None:
        """Drop the tables that could hold what someone answered."""
        spaces, store = self._runtime.db.spaces, self._store
        for pred in [*spaces]:
            if not pred or self.of(store.module(pred), *store.key(pred)) != "plain":
                del spaces[pred]
