"""Copy terms out of the heap and back, for findall/3, assert/1, tables and copy_term/2.

A packed term is a run of cells that points only into itself, laid out as on the heap. Moving one to
another area is a single pass that shifts its pointers.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import Area, claim, pop, push
    from inference.kernel.constants.cells import Header, Tag
    from inference.kernel.machine import (
        Machine,
        has_suspended_goals,
        note_traversal,
        unknown_symbol,
    )


def pack_term(m: Machine, cell: int, target: Area, goals: bool) -> bool:
    """Append a packed copy of a term to `target`, with its variables' suspended `goals` or not.

    Returns False if the term shares so much, or is cyclic, that the copy had to share too.
    """
    top = target.top
    if _copy_breadth_first(m, cell, target, goals, None, m.top):
        return True
    target.top = top
    _copy_breadth_first(m, cell, target, goals, {}, m.top)
    return False


def pack_small(m: Machine, cell: int, target: Area, most: int) -> bool:
    """Append a packed copy of a term unless it has over about `most` cells, and tell if it did.

    Leaves the number of its variables in `m.side_result`.
    """
    top = target.top
    if _copy_breadth_first(m, cell, target, False, None, most):
        return True
    target.top = top
    return False


def _copy_breadth_first(
    m: Machine, cell: int, target: Area, goals: bool, shared: dict[int, int] | None, most: int
) -> bool:
    """Copy breadth first. Without `shared`, give up once the copy has over `most` cells.

    An unknown value stays one. While this runs, each variable met holds its copy's address as a
    negative FUNCTOR cell.
    """
    work = m.work
    base = work.top
    enough = target.top + most
    scan = push(target, cell)
    try:
        while scan < target.top:
            cell = target.cells[scan]
            while cell & 7 == Tag.REF and m.cells[cell >> 3] != cell:
                cell = m.cells[cell >> 3]
            tag = cell & 7
            if tag == Tag.REF:
                push(work, cell)
                copy = scan
                if m.coroutining and _keeps_goals(m, cell, goals):
                    copy = push(target, -(target.top << 3) - 2)
                    push(target, Header.SUSPENDED)
                    push(target, m.cells[(cell >> 3) + 2])
                m.cells[cell >> 3] = -(copy << 3) - 2
                cell = copy << 3
            elif tag == Tag.FUNCTOR:
                if cell < 0:
                    cell = -cell - 2
                elif cell & Header.NAME_BITS <= Header.STRING:
                    scan += 1 + (cell >> 32)
                    continue
            elif not tag & 4:
                if shared is None:
                    if target.top > enough:
                        return False
                    cell = _copy_block(m, cell, target)
                else:
                    if cell not in shared:
                        shared[cell] = _copy_block(m, cell, target)
                    cell = shared[cell]
            target.cells[scan] = cell
            scan += 1
    finally:
        note_traversal(m, target.top + most - enough)
        m.side_result = work.top - base
        while work.top > base:
            cell = pop(work)
            m.cells[cell >> 3] = cell
    return True


def _keeps_goals(m: Machine, variable: int, goals: bool) -> bool:
    return has_suspended_goals(m, variable >> 3) if goals else unknown_symbol(m, variable) != 0


def _copy_block(m: Machine, cell: int, target: Area) -> int:
    """Append the cells that a pointer points at, unchanged, and return the new pointer."""
    source = cell >> 3
    size = 2 if cell & 7 == Tag.LIST else 1 + (m.cells[source] >> 32)
    start = target.top
    if start + size > target.limit:
        target.grow(start + size)
    target.top = start + size
    for offset in range(size):
        target.cells[start + offset] = m.cells[source + offset]
    return start << 3 | cell & 7


def relocate(source: Area, start: int, end: int, target: Area, to: int) -> None:
    """Copy the packed term between `start` and `end` to the address `to`."""
    shift = (to - start) << 3
    while start < end:
        cell = source.cells[start]
        target.cells[to] = cell if cell & 4 else cell + shift
        start += 1
        to += 1
        if cell & 7 == Tag.FUNCTOR and cell & Header.NAME_BITS <= Header.STRING:
            for offset in range(cell >> 32):
                target.cells[to + offset] = source.cells[start + offset]
            start += cell >> 32
            to += cell >> 32


def unpack_term(m: Machine, source: Area, start: int, end: int) -> int:
    """Copy a packed term onto the heap, and return its address there."""
    note_traversal(m, end - start)
    to = claim(m, end - start)
    relocate(source, start, end, m, to)
    return to


def duplicate(m: Machine, cell: int, goals: bool) -> int:
    """Return a copy of a term with new variables."""
    start = m.bag.top
    pack_term(m, cell, m.bag, goals)
    copy = unpack_term(m, m.bag, start, m.bag.top)
    m.bag.top = start
    return m.cells[copy]


def next_cell(area: Area, address: int) -> int:
    """Return the address of the next cell of a packed term, passing over the bytes of a box."""
    cell = area.cells[address]
    if cell & 7 == Tag.FUNCTOR and cell & Header.NAME_BITS <= Header.STRING:
        return address + 1 + (cell >> 32)
    return address + 1
