"""The sorting builtins: a stable merge sort of (key, element) pairs on top of the bag."""

import cython

from inference.errors import existence_error, instantiation_error, type_error
from kb.safepoints import safepoint

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        arity_of,
        claim,
        is_a,
        is_compound,
        new_list,
        push,
        skip_list,
    )
    from inference.kernel.codes.cells import Atom, Order, Tag
    from inference.kernel.convert import culprit
    from inference.kernel.machine import Machine, given, unify, walked
    from inference.kernel.order import compare

PAIR_KEY = -1  # in place of an argument number: the elements must be Key-Value


def sort(m: Machine) -> bool:
    return unify(m, m.stack[1], _sorted(m, given(m, 0), 0, Order.ABOVE, True))


def msort(m: Machine) -> bool:
    return unify(m, m.stack[1], _sorted(m, given(m, 0), 0, Order.ABOVE, False))


def keysort(m: Machine) -> bool:
    return unify(m, m.stack[1], _sorted(m, given(m, 0), PAIR_KEY, Order.ABOVE, False))


def sort_on(m: Machine) -> bool:
    """`'$sort'(Key, Descending, Distinct, List, Sorted)`"""
    key = max(given(m, 0) >> 3, 0)
    wrong = Order.BELOW if given(m, 1) == Atom.TRUE else Order.ABOVE
    return unify(m, m.stack[4], _sorted(m, given(m, 3), key, wrong, given(m, 2) == Atom.TRUE))


def list_length(m: Machine, cell: int) -> int:
    """Return the length of a term that must be a proper list."""
    end = skip_list(m, cell)
    walked(m, m.skipped)
    if end & 7 == Tag.REF:
        raise instantiation_error()
    if end != Atom.NIL:
        raise type_error("list", culprit(m.db, m, cell))
    return m.skipped


def _key(m: Machine, element: int, key: int) -> int:
    if key == 0:
        return element
    if element & 7 == Tag.REF:
        raise instantiation_error()
    if key == PAIR_KEY:
        if not is_a(m, element, Atom.MINUS, 2):
            raise type_error("pair", culprit(m.db, m, element))
        return argument(m, element, 0)
    if not is_compound(element):
        raise type_error("compound", culprit(m.db, m, element))
    if key > arity_of(m, element):
        raise existence_error("argument", key, culprit(m.db, m, element))
    return argument(m, element, key - 1)


def _sorted(m: Machine, cell: int, key: int, wrong: int, distinct: bool) -> int:
    """Return a list in which no element stands in the `wrong` order to the next."""
    bag = m.bag
    size = 2 * list_length(m, cell)
    start = source = claim(bag, 2 * size)
    target = start + size
    for address in range(start, start + size, 2):
        bag.cells[address + 1] = argument(m, cell, 0)
        bag.cells[address] = _key(m, bag.cells[address + 1], key)
        cell = argument(m, cell, 1)
    width = 2
    while width < size:
        low = 0
        while low < size:
            middle = min(low + width, size)
            high = min(middle + width, size)
            _merge(m, bag, source + low, source + middle, source + high, target + low, wrong)
            low = high
        source, target = target, source
        width *= 2
    base = m.work.top
    for address in range(source, source + size, 2):
        if (
            not distinct
            or address == source
            or compare(m, bag.cells[address - 2], bag.cells[address]) != Order.SAME
        ):
            push(m.work, bag.cells[address + 1])
    bag.top = start
    return new_list(m, m.work, base)


def _merge(m: Machine, bag: Area, left: int, middle: int, end: int, to: int, wrong: int) -> None:
    right = middle
    while left < middle or right < end:
        if left == middle or right == end:
            take_right = left == middle
        elif bag.cells[left] & 7 == Tag.INT and bag.cells[right] & 7 == Tag.INT:
            if wrong == Order.ABOVE:
                take_right = bag.cells[left] > bag.cells[right]
            else:
                take_right = bag.cells[left] < bag.cells[right]
        else:
            take_right = compare(m, bag.cells[left], bag.cells[right]) == wrong
        taken = right if take_right else left
        bag.cells[to] = bag.cells[taken]
        bag.cells[to + 1] = bag.cells[taken + 1]
        to += 2
        if to & 0x3FFF < 2:
            safepoint()
        right += 2 * take_right
        left += 2 - 2 * take_right
