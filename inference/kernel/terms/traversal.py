"""Traversals of a whole term: its variables, groundness, cycles, size and variant hash.

Each keeps its own stack, and ends on a cyclic term.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        arity_of,
        deref,
        first_argument,
        index_key,
        is_compound,
        mix_hash,
        pop,
        push,
    )
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.layout import Polling
    from inference.kernel.machine import Machine, note_traversal, poll_now, revisited


def _push_arguments(m: Machine, cell: int) -> None:
    """Put a compound term's arguments on the work stack, the leftmost on top."""
    first = first_argument(cell)
    for number in range(arity_of(m, cell) - 1, -1, -1):
        push(m.work, m.cells[first + number])


def push_variables(m: Machine, cell: int, found: Area, most: int) -> None:
    """Append up to `most` distinct variables of a term to `found`, depth first from the left."""
    base = m.work.top
    start = found.top
    steps = 0
    push(m.work, cell)
    try:
        while m.work.top > base and found.top - start < most:
            cell = deref(m, pop(m.work))
            if cell & 7 == Tag.REF:
                push(found, cell)
                m.cells[cell >> 3] = Tag.INT  # hides it from the rest of the walk
            elif is_compound(cell):
                steps = min(steps + arity_of(m, cell), m.top) if steps < m.top else steps + 1
                if steps <= m.top or not revisited(m, cell, 0, steps):
                    _push_arguments(m, cell)
    finally:
        note_traversal(m, steps)
        m.work.top = base
        for address in range(start, found.top):
            m.cells[found.cells[address] >> 3] = found.cells[address]


def is_ground(m: Machine, cell: int) -> bool:
    start = m.bag.top
    push_variables(m, cell, m.bag, 1)
    ground = m.bag.top == start
    m.bag.top = start
    return ground


def is_acyclic(m: Machine, cell: int) -> bool:
    base = m.work.top
    steps = 0
    push(m.work, cell)
    while m.work.top > base and steps <= m.top:
        part = deref(m, pop(m.work))
        if is_compound(part):
            steps += arity_of(m, part)
            _push_arguments(m, part)
    note_traversal(m, steps)
    m.work.top = base
    return steps <= m.top or _has_no_cycle(m, cell)


def _has_no_cycle(m: Machine, cell: int) -> bool:
    """Search a term that shares parts. A negated cell on the stack marks the end of its parts."""
    base = m.work.top
    finished: dict[int, bool] = {}
    push(m.work, cell)
    while m.work.top > base:
        cell = pop(m.work)
        if cell < 0 and not cell & 4:
            finished[-(cell >> 3)] = True
            continue
        cell = deref(m, cell)
        if not is_compound(cell):
            continue
        if cell not in finished:
            finished[cell] = False
            push(m.work, -cell << 3)
            _push_arguments(m, cell)
        elif not finished[cell]:
            m.work.top = base
            return False
    return True


def is_huge_unshared(m: Machine, cell: int, most: int) -> bool:
    """Tell whether a finite term, written out, has over `most` more parts than the heap."""
    base = m.work.top
    steps = 0
    known_finite = False
    push(m.work, cell)
    while m.work.top > base and steps <= m.top + most:
        part = deref(m, pop(m.work))
        if is_compound(part):
            steps += arity_of(m, part)
            if steps > m.top and not known_finite:
                if not _has_no_cycle(m, cell):
                    m.work.top = base
                    return False
                known_finite = True
            _push_arguments(m, part)
    m.work.top = base
    return steps > m.top + most


def variant_hash(m: Machine, cell: int, budget: int) -> int:
    """Return a hash that variants share, or 0 for a term of more than `budget` parts.

    Leaves the number of parts visited in `m.side_result`.
    """
    base = m.work.top
    start = m.bag.top
    state = steps = 0
    push(m.work, cell)
    try:
        while m.work.top > base and steps <= budget:
            steps += 1
            if steps & Polling.ENDLESS_MASK == 0:
                poll_now(m)
            cell = deref(m, pop(m.work))
            if cell & 7 == Tag.REF:
                push(m.bag, cell)
                m.cells[cell >> 3] = (m.bag.top - start) << 3 | Tag.FUNCTOR
                cell = m.cells[cell >> 3]
            state = mix_hash(state + 1, index_key(m, cell))
            if is_compound(cell):
                _push_arguments(m, cell)
    finally:
        m.work.top = base
        while m.bag.top > start:
            cell = pop(m.bag)
            m.cells[cell >> 3] = cell
    note_traversal(m, steps)
    m.side_result = steps
    return state | 1 if steps <= budget else 0
