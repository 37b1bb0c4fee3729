"""The builtins that enumerate numbers and gather solutions.

The solutions of a findall lie in the bag as one record of a list, above the previous `bag_mark`.
Each is a head, which is the root of its own record, and a tail.
"""

import cython

from inference.errors import instantiation_error, type_error

if not cython.compiled:
    from inference.kernel.area import claim, push
    from inference.kernel.codes.cells import Atom, Tag
    from inference.kernel.codes.layout import Choice, Resume
    from inference.kernel.convert import culprit
    from inference.kernel.copying import fetch, record
    from inference.kernel.goals import enter_library
    from inference.kernel.machine import Machine, bind, given, pop_choice, push_choice, unify


def open_bag(m: Machine) -> bool:
    """Start a list. Above the previous mark stand the address of its open tail, and its root."""
    mark = claim(m.bag, 3)
    m.bag.cells[mark] = m.bag_mark
    m.bag.cells[mark + 1] = mark + 2
    m.bag.cells[mark + 2] = Atom.NIL
    m.bag_mark = mark
    return True


def add_to_bag(m: Machine) -> bool:
    """Append a copy of a term to the list, and fail."""
    bag = m.bag
    if m.bag_mark:
        head = given(m, 0)
        if not head & 4:
            start = bag.top
            record(m, head, bag, True)
            head = bag.cells[start]
        pair = push(bag, head)
        push(bag, Atom.NIL)
        bag.cells[bag.cells[m.bag_mark + 1]] = pair << 3 | Tag.LIST
        bag.cells[m.bag_mark + 1] = pair + 1
    return False


def close_bag(m: Machine) -> bool:
    """`'$close_bag'(List, Tail)`"""
    mark = m.bag_mark
    if mark == 0:
        return False
    root = fetch(m, m.bag, mark + 2, m.bag.top)
    m.cells[root + m.bag.cells[mark + 1] - (mark + 2)] = m.stack[1]
    m.bag_mark = m.bag.cells[mark]
    m.bag.top = mark
    return unify(m, m.stack[0], m.cells[root])


def drop_bags(m: Machine, mark: int) -> None:
    """Forget the lists begun after the one at `mark`, and whatever else an error left there."""
    while m.bag_mark > mark:
        m.bag_mark = m.bag.cells[m.bag_mark]
    m.bag.top = m.bag.cells[m.bag_mark + 1] + 1 if m.bag_mark else 1


def tally(m: Machine) -> bool:
    """`'$tally'(total(Count))` adds one to the count for good, and fails."""
    total = given(m, 0)
    if total & 7 == Tag.STRUCT and m.cells[total >> 3] >> 32 == 1:
        count = m.cells[(total >> 3) + 1]
        m.cells[(total >> 3) + 1] = count + 8 if count & 7 == Tag.INT else count
    return False


def between(m: Machine) -> bool:
    low = given(m, 0)
    high = given(m, 1)
    value = given(m, 2)
    if low & 7 == Tag.REF or high & 7 == Tag.REF:
        raise instantiation_error()
    if low & 7 != Tag.INT or high & 7 != Tag.INT or value & 7 == Tag.BOX:
        m.next = enter_library(m, Atom.COUNT_FROM, 3)
        return True
    if value & 7 == Tag.INT:
        return low <= value <= high
    if value & 7 != Tag.REF:
        raise type_error("integer", culprit(m.db, m, value))
    if low < high:
        m.stack[0] = value
        choice = push_choice(m, Resume.NEXT_NUMBER, 1)
        m.choices[choice + Choice.AT] = low
        m.choices[choice + Choice.UNTIL] = high
    bind(m, value, low)
    return low <= high


def next_number(m: Machine) -> None:
    number = m.choices[m.choice + Choice.AT] + 8
    m.choices[m.choice + Choice.AT] = number
    if number == m.choices[m.choice + Choice.UNTIL]:
        pop_choice(m)
    bind(m, m.stack[0], number)
