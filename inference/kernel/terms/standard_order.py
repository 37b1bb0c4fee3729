"""The standard order of terms (variables, numbers, strings, atoms, compounds), and sorting."""

import cython

from inference.errors import existence_error, instantiation_error, type_error
from kb.big_numbers import is_less
from kb.support.time_checks import safepoint

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        arity_of,
        box_kind,
        claim,
        functor_name,
        functor_of,
        has_functor,
        is_compound,
        new_list,
        pop,
        push,
        skip_list,
    )
    from inference.kernel.constants.cells import Atom, Header, Order, Tag
    from inference.kernel.constants.layout import Polling
    from inference.kernel.machine import (
        Machine,
        defer_arguments,
        note_traversal,
        poll_soon,
        revisited,
    )
    from inference.kernel.terms.conversion import culprit, decode_atomic

PAIR_KEY = -1  # in place of an argument number: the elements must be Key-Value


def order_of(left: int, right: int) -> int:
    if left == right:
        return Order.SAME
    return Order.BELOW if left < right else Order.ABOVE


def compare(m: Machine, left: int, right: int) -> int:
    """Return the `Order` of two terms."""
    base = m.work.top
    steps = remaining = lefts = rights = 0
    while True:
        while left & 7 == Tag.REF and m.cells[left >> 3] != left:
            left = m.cells[left >> 3]
        while right & 7 == Tag.REF and m.cells[right >> 3] != right:
            right = m.cells[right >> 3]
        tag = left & 7
        if left == right:
            pass
        elif tag == right & 7 and (
            tag == Tag.LIST or (tag == Tag.STRUCT and m.cells[left >> 3] == m.cells[right >> 3])
        ):
            steps += 1
            if steps == Polling.LONG_TRAVERSAL:
                poll_soon(m)
                safepoint()
            if steps <= m.top or not revisited(m, left, right, steps):
                if remaining:
                    defer_arguments(m.work, lefts, rights, remaining)
                remaining = 2 if tag == Tag.LIST else m.cells[left >> 3] >> 32
                lefts = (left >> 3) + (tag & 1)
                rights = (right >> 3) + (tag & 1)
        else:
            outcome = _compare_principal(m, left, right)
            if outcome != Order.SAME:
                m.work.top = base
                return outcome
        if not remaining:
            if m.work.top == base:
                return Order.SAME
            remaining = pop(m.work)
            rights = pop(m.work)
            lefts = pop(m.work)
        left = m.cells[lefts]
        right = m.cells[rights]
        lefts += 1
        rights += 1
        remaining -= 1


def _type_rank(m: Machine, cell: int) -> int:
    tag = cell & 7
    if tag == Tag.REF:
        return 0
    if tag == Tag.ATOM:
        return 3
    if tag == Tag.STRUCT or tag == Tag.LIST:
        return 4
    return 2 if box_kind(m, cell) == Header.STRING else 1


def _compare_principal(m: Machine, left: int, right: int) -> int:
    """Compare two different cells that are not compound terms of one functor."""
    if left & 7 == Tag.INT and right & 7 == Tag.INT:
        return order_of(left, right)
    rank = _type_rank(m, left)
    if rank != _type_rank(m, right):
        return order_of(rank, _type_rank(m, right))
    if rank == 0:
        return order_of(left, right)
    if rank == 1:
        return _compare_numbers(m, left, right)
    if rank == 2:
        return _compare_text(decode_atomic(m.db, m, left).text, decode_atomic(m.db, m, right).text)
    if rank == 4:
        left = functor_of(m, left)
        right = functor_of(m, right)
        if left >> 32 != right >> 32:
            return order_of(left, right)
        left = functor_name(left)
        right = functor_name(right)
    if left == Atom.NIL or right == Atom.NIL:
        return Order.BELOW if left == Atom.NIL else Order.ABOVE
    return _compare_text(m.db.name(left), m.db.name(right))


def _compare_text(left: str, right: str) -> int:
    if left < right:
        return Order.BELOW
    return Order.SAME if left == right else Order.ABOVE


def _compare_numbers(m: Machine, left: int, right: int) -> int:
    """Compare by value. NaN comes first, a float precedes an equal integer, and -0.0 precedes 0."""
    left_floats = box_kind(m, left) == Header.FLOAT
    right_floats = box_kind(m, right) == Header.FLOAT
    if left_floats and right_floats:
        if m.reals[(left >> 3) + 1] < m.reals[(right >> 3) + 1]:
            return Order.BELOW
        if m.reals[(left >> 3) + 1] > m.reals[(right >> 3) + 1]:
            return Order.ABOVE
    first = decode_atomic(m.db, m, left)
    second = decode_atomic(m.db, m, right)
    if first != first or second != second:
        return order_of(1 if first == first else 0, 1 if second == second else 0)
    if first != second:
        return Order.BELOW if is_less(first, second) else Order.ABOVE
    if left_floats and right_floats:
        return order_of(m.cells[(left >> 3) + 1], m.cells[(right >> 3) + 1])
    return order_of(right_floats, left_floats)


def list_length(m: Machine, cell: int) -> int:
    """Return the length of a term that must be a proper list."""
    end = skip_list(m, cell)
    note_traversal(m, m.side_result)
    if end & 7 == Tag.REF:
        raise instantiation_error()
    if end != Atom.NIL:
        raise type_error("list", culprit(m.db, m, cell))
    return m.side_result


def _key(m: Machine, element: int, key: int) -> int:
    if key == 0:
        return element
    if element & 7 == Tag.REF:
        raise instantiation_error()
    if key == PAIR_KEY:
        if not has_functor(m, element, Atom.MINUS, 2):
            raise type_error("pair", culprit(m.db, m, element))
        return argument(m, element, 0)
    if not is_compound(element):
        raise type_error("compound", culprit(m.db, m, element))
    if key > arity_of(m, element):
        raise existence_error("argument", key, culprit(m.db, m, element))
    return argument(m, element, key - 1)


def sorted_list(m: Machine, cell: int, key: int, wrong: int, distinct: bool) -> int:
    """Return a list in which no element stands in the `wrong` order to the next.

    This is a stable merge sort of (key, element) pairs on top of `m.bag`.
    """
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
            if (low ^ high) >> 14:  # once in every 8,192 pairs
                safepoint()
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


def keysorted(m: Machine, pairs: int) -> int:
    return sorted_list(m, pairs, PAIR_KEY, Order.ABOVE, False)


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
        right += 2 * take_right
        left += 2 - 2 * take_right
