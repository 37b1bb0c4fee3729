"""Read the proofs of values that a table has combined from several, such as sums.

Each derivation of a recursive sum cites the final totals that it used. Where the data has a circle,
so do those citations, and a proof must stop at the one that closes it.
"""

from collections.abc import Iterator
from typing import Any

from inference.kernel.proof_reader import Log, Step
from inference.runtime.runtime import Runtime
from kb.clauses import key_of
from kb.support.time_checks import safepoint
from kb.terms import Compound, subterms


def contributions(combined: Any, stores: dict[int, Any]) -> list[Step]:
    """Return the derivations of a step `combined(Goal, [Lemma])`, less the values on the way.

    The lemma has the latest derivation, and then a lemma for the value before it.
    """
    found: list[Step] = []
    while True:
        *own, before = _cited(combined.args[1][0], stores).steps()
        found += reversed(own)
        earlier = before.lemma().steps()
        if not _is_combined(earlier):
            return [*earlier, *reversed(found)]
        combined, stores = earlier[0].term(0), earlier[0].stores()


def _is_combined(steps: list[Step]) -> bool:
    is_own = len(steps) == 1 and steps[0].kind == "$step"
    return is_own and key_of(steps[0].term(0)) == ("combined", 2)


class Circles:
    """Finds the citations that close a circle of totals: a depth-first search's `back_edges`."""

    def __init__(self, runtime: Runtime) -> None:
        self._modes = runtime.linker.table_modes
        self._seen: set[object] = set()
        self.back_edges: set[object] = set()

    def search(self, steps: list[Step]) -> None:
        """Search beneath the steps of a lemma, if it is that of a total."""
        if not self._is_total(steps) or steps[0].identity in self._seen:
            return
        path: dict[object, Iterator[Step]] = {None: iter(steps)}
        while path:
            safepoint()
            latest = next(reversed(path))
            step = next(path[latest], None)
            if step is None:
                path.popitem()
            elif step.identity in path:
                self.back_edges.add(latest)
            elif step.identity not in self._seen:
                self._seen.add(step.identity)
                path[step.identity] = iter(self._beneath(step))

    def _is_total(self, steps: list[Step]) -> bool:
        if len(steps) == 1 and steps[0].kind == "$rule":
            return "sum" in self._modes.get(steps[0].number(2), ())
        return _is_combined(steps)

    def _beneath(self, step: Step) -> list[Step]:
        if step.kind in ("$rule", "$call"):
            return step.steps(0)
        if step.kind == "$lemma":
            steps = step.lemma().steps()
            return steps if self._is_total(steps) else []
        if step.kind != "$step":
            return []
        if _is_combined([step]):
            return contributions(step.term(0), step.stores())
        stores = step.stores()
        return [
            below
            for part in subterms(step.term(0))
            if isinstance(part, Compound) and part.functor == "$lemma"
            for below in _cited(part, stores).steps()
        ]


def _cited(lemma: Any, stores: dict[int, Any]) -> Log:
    return Log(stores[lemma.args[0]], lemma.args[1])
