"""The standard order of terms: variables, numbers, strings, atoms, compound terms."""

import cython

from kb.big_numbers import is_less
from kb.support.time_checks import safepoint

if not cython.compiled:
    from inference.kernel.area import (
        box_kind,
        functor_name,
        functor_of,
        pop,
    )
    from inference.kernel.constants.cells import Atom, Header, Order, Tag
    from inference.kernel.constants.layout import Polling
    from inference.kernel.machine import Machine, defer_arguments, poll_soon, revisited
    from inference.kernel.terms.conversion import decode_atomic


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
