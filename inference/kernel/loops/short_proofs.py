"""Give an answer that depth-first search has found the long way round its smallest proof."""

from typing import Any, cast

import cython

if not cython.compiled:
    from inference.kernel.area import Area, argument, deref, has_functor, new_binary
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Choice, LiveMap, Pred, Resume
    from inference.kernel.constants.relations import Asking
    from inference.kernel.loops.watch import Watch, root_as_called
    from inference.kernel.machine import Machine
    from inference.kernel.proof_log import ProofStore, is_recording
    from inference.kernel.relations.calls import smallest_proof
    from inference.kernel.terms.traversal import is_ground

MOST_SHORTENED = 16  # answers of one call, since each may take a search of its own
MOST_CHOICES = 64  # that are looked through for a goal that collects the call's answers
SMALLEST_RECURSION = 3  # steps


def shorten_proof(m: Machine, watch: Watch, goal: int) -> None:
    """Replace the step of a root's answer in the log, if the relations have a smaller one."""
    if watch.shortened >= MOST_SHORTENED or m.condition or not is_recording(m):
        return
    if _may_be_collected(m, watch) or not is_ground(m, goal):
        return
    if not _has_more_steps(m, argument(m, m.log, 0), SMALLEST_RECURSION - 1):
        return
    called = root_as_called(m, watch)
    arity = m.db.cells[watch.pred + Pred.FUNCTOR] >> 32
    if called == 0 or arity > Asking.MAX_COLUMNS:
        return
    bound = 0
    for number in range(arity - 1, -1, -1):
        bound = bound << 1 | is_ground(m, argument(m, called, number))
    watch.shortened += 1
    step = smallest_proof(m, watch.pred, bound, Asking.RECORDED_ALONE, goal)
    if step and _has_more_steps(m, argument(m, m.log, 0), m.side_result):
        m.log = new_binary(m, Atom.CONS, step, argument(m, m.log, 1))


def _may_be_collected(m: Machine, watch: Watch) -> bool:
    """Tell whether a root may stand in a count or a list, which shows each derivation."""
    choice = watch.choice
    for _ in range(MOST_CHOICES):
        if choice == 0 or m.choices[choice + Choice.KIND] == Resume.OTHERWISE:
            break
        choice = m.choices[choice + Choice.PREVIOUS]
    if choice == 0 or m.choices[choice + Choice.KIND] != Resume.OTHERWISE:
        return m.bag_mark != 0
    live = m.db.cells[m.choices[choice + Choice.CONTINUATION] - 1]
    for number in range(m.db.cells[live + LiveMap.LIVE_COUNT]):
        slot = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
        cell = deref(m, m.stack[m.choices[choice + Choice.FRAME] + slot]) if slot < 0 else 0
        if has_functor(m, cell, Atom.CASES, 3):
            return True
    return m.bag_mark != 0


def _has_more_steps(m: Machine, step: int, most: int) -> bool:
    """Tell whether a step's proof has over so many rules and facts, those in tables included."""
    pending: list[tuple[Area, int]] = [(m, new_binary(m, Atom.CONS, step, Atom.NIL))]
    while pending and most >= 0:
        area, log = pending.pop()
        while log & 7 == Tag.LIST and most >= 0:
            step, log = argument(area, log, 0), argument(area, log, 1)
            if has_functor(area, step, Atom.LEMMA, 2) and argument(area, step, 1) > 0:
                store = _store_of(m, area, argument(area, step, 0) >> 3)
                pending.append((store, deref(store, store.cells[argument(area, step, 1) >> 3])))
            elif has_functor(area, step, Atom.RULE_STEP, 6):
                pending.append((area, argument(area, step, 0)))
                most -= 1
            elif has_functor(area, step, Atom.FACT_STEP, 6):
                most -= 1
    return most < 0


def _store_of(m: Machine, area: Area, number: int) -> ProofStore:
    """Return the store that a step in an area cites."""
    assert m.proof_stores is not None
    store: ProofStore = m.proof_stores[number] if area is m else cast("Any", area)
    return store if store.number == number else store.cited[number]
