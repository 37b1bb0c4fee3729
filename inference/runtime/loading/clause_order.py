"""Find the clauses that a source gave, and keep their order when it is loaded again."""

from collections.abc import Iterator
from typing import NamedTuple

from inference.kernel.clauses.updates import sort_clauses
from inference.kernel.constants.layout import Clause, Origin, Pred
from inference.program.origins import LINE_BITS, LoadedSource
from inference.program.program import Program


class ClausePositions(NamedTuple):
    """Where a source's clauses stood in each predicate, so that a reload keeps their order.

    In a predicate that is not listed, they go at `start`.
    """

    start: int
    by_pred: dict[int, list[int]]


def clauses_from(program: Program, loaded: LoadedSource) -> dict[int, list[int]]:
    """Return, by predicate, the clauses that a source states or that its directives asserted."""
    store, files = program.store, list(_with_included(loaded))
    numbers = {each.number for each in files}
    preds = {pred for each in files for pred in each.preds}
    spans = loaded.asserting
    if spans:
        preds.update(p for p in store.own_preds() if store.get(p, Pred.CHANGED) >= spans[0].start)
    # A directive may load another source, whose own directives then run within its span.
    others = (each for each in program.origins.files if each is not loaded and each.is_current)
    inner = [s for each in others for s in each.asserting if any(_within(s, it) for it in spans)]

    def is_its(clause: int) -> bool:
        origin = store.get(clause, Clause.ORIGIN)
        if origin != Origin.TOLD:
            return origin >> LINE_BITS in numbers
        rank = abs(store.get(clause, Clause.RANK))
        return any(rank in span for span in spans) and not any(rank in span for span in inner)

    return {pred: found for pred in preds if (found := [*filter(is_its, store.clauses(pred))])}


def _within(inner: range, outer: range) -> bool:
    return outer.start <= inner.start and inner.stop < outer.stop


def _with_included(loaded: LoadedSource) -> Iterator[LoadedSource]:
    yield loaded
    for included in loaded.included:
        yield from _with_included(included)


def put_in_place(program: Program, loaded: LoadedSource, places: ClausePositions) -> None:
    """Give each clause of a source the place of the one that stood there before."""
    store = program.store
    for pred, clauses in clauses_from(program, loaded).items():
        old = places.by_pred.get(pred, [places.start])
        for number, clause in enumerate(clauses):
            store.set(clause, Clause.PLACE, old[min(number, len(old) - 1)])
        if len(clauses) < store.get(pred, Pred.LIVE):
            store.touch(pred)
            sort_clauses(store.db, pred, [])
