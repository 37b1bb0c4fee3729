"""How `rules/library/weighing.pl` is to run each predicate."""

from typing import TYPE_CHECKING

from inference.kernel.constants.layout import Pred, Route
from kb.clauses import called, goals, parts
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.expert.expertise import Expertise
    from inference.runtime.runtime import Runtime

# The library's files whose predicates have effects, though they are not built in.
WITH_EFFECTS = {"$advisory", "$csv", "$debug", "$random", "$readutil", "$statistics"}
CHANGING = {"$database", "$flag", "$globals", "$references"}
CHANGING_NAMES = {"assert", "asserta", "assertz", "retract", "retractall", "abolish"}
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
        if self._revision != self._runtime.analysis.revision:
            self._revision, self._known = self._runtime.analysis.revision, {}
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
        reached, is_open = self.reach(pred)
        if not is_open and not any(map(self._is_special, reached)):
            return "plain"
        if pred not in expertise.askables and runtime.tables.modes.get(pred):
            return Compound("meta", ([],))
        is_quiet = not is_open and not any(map(self._has_effect, reached))
        quiet = "true" if is_quiet else "false"
        if pred not in expertise.askables:
            return Compound("rules", (quiet,))
        stated = "factors" if pred in expertise.weighed else "clauses"
        return Compound("askable", (quiet, stated))

    def _is_special(self, pred: int) -> bool:
        is_slot = self._store.module(pred) == "$frames"  # a frame's procedures may ask
        return is_slot or pred in self._expertise.askables or pred in self._expertise.weighed

    def _has_effect(self, pred: int) -> bool:
        store = self._store
        return store.routed(pred, Route.EFFECT) or store.module(pred) in WITH_EFFECTS | CHANGING

    def reach(self, pred: int) -> tuple[set[int], bool]:
        """Return the records that a predicate leads to, and whether it calls goals unseen."""
        reach = self._runtime.tables.reach_of(pred)
        return reach.records, reach.anything

    def may_change(self, module: str, goal: Term) -> bool:
        """Tell whether a goal could change what later goals find."""
        store = self._store
        return any(
            store.key(record)[0] in CHANGING_NAMES or store.module(record) in CHANGING
            for pred in self._records_in(module, goal)
            for record in self.reach(pred)[0]
        )

    def may_ask(self, module: str, goal: Term) -> bool:
        """Tell whether a goal can be seen to lead to an askable."""
        expertise = self._expertise
        pending, seen = self._records_in(module, goal), set[int]()
        while pending:
            found = self.reach(pending.pop())[0] - seen
            seen |= found
            for pred in found & expertise.weighed.keys():
                for inner, premise, _ in expertise.premises(pred):
                    pending += self._records_in(inner, premise)
        return not seen.isdisjoint(expertise.askables)

    def _records_in(self, module: str, body: Term) -> list[int]:
        """Return those of a body's goals, and of the goals that these are given."""
        found, pending = [], [*goals(body, module)]
        while pending:
            inner, term, _ = pending.pop()
            if named := parts(term):
                found.append(self._store.record(inner, named[0], len(named[1])))
                marks = self._runtime.linker.metas.get(self._runtime.linker.find(found[-1]), ())
                for mark, argument in zip(marks, named[1], strict=False):
                    pending += called(mark, argument, inner)
        return found

    def forget_tables(self) -> None:
        """Drop the tables that could hold what someone answered."""
        spaces, store = self._runtime.db.spaces, self._store
        for pred in [*spaces]:
            if not pred or self.of(store.module(pred), *store.key(pred)) != "plain":
                del spaces[pred]
