"""Evaluating expressions. The commonest cases are done here, and the rest by the host.

Integer division and remainder round differently in C and Python, so they get operands that are
not negative.
"""

from contextlib import suppress

import cython

from inference.errors import instantiation_error, type_error
from kb.big_numbers import is_less
from kb.terms import Term

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        box_kind,
        deref,
        functor_name,
        make_functor,
        pop,
        push,
    )
    from inference.kernel.codes.cells import Atom, Header, Order, Tag
    from inference.kernel.codes.layout import Pace
    from inference.kernel.convert import culprit, decode_atomic, encode_atomic
    from inference.kernel.days import compare_dates, is_date
    from inference.kernel.functions import (
        common_divisor,
        constant,
        finite,
        of_float,
        of_integer,
        power,
    )
    from inference.kernel.machine import Machine, overdue, poll_now
    from inference.kernel.naturals import apply_to_naturals
    from inference.kernel.order import order_of
    from inference.kernel.ratios import apply_to_ratios, compare_ratios, is_short
    from inference.kernel.walks import is_acyclic

SMALL_PRODUCT = 1e18  # below the largest small integer by more than a float's error
MODEST_WORDS = 1000


def evaluate(m: Machine, cell: int) -> int:
    """Return the cell of an expression's value.

    The work stack holds the terms to evaluate and, below the arguments of each function, its
    functor. The values wait on top of the bag.
    """
    cell = deref(m, cell)
    if _is_number(m, cell):
        return cell
    base = m.work.top
    steps = 0
    whole = cell
    enough = m.top
    push(m.work, cell)
    while m.work.top > base:
        cell = deref(m, pop(m.work))
        if cell & 7 == Tag.FUNCTOR:
            cell = _apply_to_bag(m, cell)
        elif cell & 7 == Tag.STRUCT:
            steps += 1
            if steps & (Pace.LONG_WALK - 1) == 0:
                poll_now(m)
            if steps == enough and not is_acyclic(m, whole):
                raise type_error("acyclic_term", culprit(m.db, m, whole))
            push(m.work, m.cells[cell >> 3])
            for number in range(m.cells[cell >> 3] >> 32, 0, -1):
                push(m.work, m.cells[(cell >> 3) + number])
            continue
        elif not _is_number(m, cell):
            cell = _evaluate_leaf(m, cell)
        push(m.bag, cell)
    return pop(m.bag)


def _is_number(m: Machine, cell: int) -> bool:
    return cell & 7 == Tag.INT or (cell & 7 == Tag.BOX and box_kind(m, cell) != Header.STRING)


def _evaluate_leaf(m: Machine, cell: int) -> int:
    if cell & 7 == Tag.REF:
        raise instantiation_error()
    if cell & 7 == Tag.LIST and argument(m, cell, 1) == Atom.NIL and argument(m, cell, 0) & 7 == 0:
        raise instantiation_error()
    value = constant(m, m.db.name(cell)) if cell & 7 == Tag.ATOM else 0
    return value or encode_atomic(m.db, m, m.db.host.evaluate_leaf(culprit(m.db, m, cell)))


def _apply_to_bag(m: Machine, functor: int) -> int:
    """Pop the values of a function's arguments, and return its own."""
    arity = functor >> 32
    m.bag.top -= arity
    first = m.bag.top
    if arity == 2:
        return apply(m, functor, m.bag.cells[first], m.bag.cells[first + 1])
    if arity == 1 and m.bag.cells[first] & 7 == Tag.INT:
        value = m.bag.cells[first] >> 3
        if functor == make_functor(Atom.MINUS, 1):
            return _integer(m, -value)
        if functor == make_functor(Atom.ABS, 1):
            return _integer(m, max(value, -value))
    if arity == 1 and _is_simple(m, m.bag.cells[first]):
        cell = m.bag.cells[first]
        name: str = m.db.name(functor_name(functor))
        cell = (
            of_integer(m, name, cell >> 3)
            if cell & 7 == Tag.INT
            else of_float(m, name, _real(m, cell))
        )
        if cell:
            return cell
    values = []
    for address in range(first, first + arity):
        values.append(decode_atomic(m.db, m, m.bag.cells[address]))
    return _ask_host(m, functor, values)


def _ask_host(m: Machine, functor: int, values: list[Term]) -> int:
    if overdue(m):
        poll_now(m)
    name = m.db.name(functor_name(functor))
    return encode_atomic(m.db, m, m.db.host.evaluate(name, values))


def _integer(m: Machine, value: int) -> int:
    if ((value >> 60) + 1) >> 1 == 0:
        return value << 3 | Tag.INT
    return encode_atomic(m.db, m, value)


def apply(m: Machine, functor: int, left: int, right: int) -> int:
    """Return the value of a function of two expressions."""
    if left & 7 != Tag.INT:
        left = evaluate(m, left)
    if right & 7 != Tag.INT:
        right = evaluate(m, right)
    name: int = (functor & Header.NAME_BITS) - 2
    cell = 0
    if left & 7 == Tag.INT and right & 7 == Tag.INT:
        cell = _apply_to_integers(m, name, left >> 3, right >> 3)
    elif _is_simple(m, left) and _is_simple(m, right):
        cell = _apply_to_floats(m, name, _real(m, left), _real(m, right))
        if (name == Atom.MIN or name == Atom.MAX) and _real(m, left) < _real(m, right):
            cell = left if name == Atom.MIN else right
        elif (name == Atom.MIN or name == Atom.MAX) and _real(m, left) > _real(m, right):
            cell = right if name == Atom.MIN else left
    elif is_short(m, left) and is_short(m, right):
        cell = apply_to_ratios(m, name, left, right)
    if cell == 0 and cython.compiled:  # interpreted, Python's own integers are far quicker
        cell = apply_to_naturals(m, name, left, right)
    if cell:
        return cell
    first = decode_atomic(m.db, m, left)
    second = decode_atomic(m.db, m, right)
    if _is_modest(m, left) and _is_modest(m, right):
        if name == Atom.PLUS or name == Atom.MINUS:
            return encode_atomic(m.db, m, first + second if name == Atom.PLUS else first - second)
        if name == Atom.TIMES:
            return encode_atomic(m.db, m, first * second)
        if name == Atom.MOD and second:
            return encode_atomic(m.db, m, first % second)
    return _ask_host(m, functor, [first, second])


def _is_modest(m: Machine, cell: int) -> bool:
    """Tell whether a number is an integer too short for any limit to concern it."""
    return cell & 7 == Tag.INT or (
        box_kind(m, cell) == Header.BIG and m.cells[cell >> 3] >> 32 < MODEST_WORDS
    )


def _apply_to_integers(m: Machine, name: int, left: int, right: int) -> int:
    """Return the cell of the result, or 0 to leave it to the host."""
    if name == Atom.PLUS:
        return _integer(m, left + right)
    if name == Atom.MINUS:
        return _integer(m, left - right)
    if name == Atom.TIMES:
        estimate: float = left
        return _integer(m, left * right) if -SMALL_PRODUCT < estimate * right < SMALL_PRODUCT else 0
    if name == Atom.AND:
        return _integer(m, left & right)
    if name == Atom.OR:
        return _integer(m, left | right)
    if name == Atom.XOR:
        return _integer(m, left ^ right)
    if name == Atom.MIN:
        return _integer(m, min(left, right))
    if name == Atom.MAX:
        return _integer(m, max(left, right))
    if name == Atom.SHIFT_RIGHT:
        return _integer(m, left >> right) if 0 <= right < 64 else 0
    if name == Atom.SHIFT_LEFT:
        fits = 0 <= right < 60 and left >> (60 - right) == 0
        return _integer(m, left << right) if fits else 0
    if name == Atom.POWER or name == Atom.CARET:
        return _power(m, left, right) if 0 <= right < 60 else 0
    return _divide(m, name, left, right) if right > 0 else 0


def _power(m: Machine, base: int, exponent: int) -> int:
    value = 1
    for _ in range(exponent):
        estimate: float = value
        if not -SMALL_PRODUCT < estimate * base < SMALL_PRODUCT:
            return 0
        value *= base
    return _integer(m, value)


def _divide(m: Machine, name: int, left: int, right: int) -> int:
    quotient = left // right if left >= 0 else -(-left // right)
    remainder = left - quotient * right
    if name == Atom.MOD:
        return _integer(m, remainder + right if remainder < 0 else remainder)
    if name == Atom.QUOTIENT or (name == Atom.DIVIDE and remainder == 0 and not m.db.is_iso):
        return _integer(m, quotient)
    if name == Atom.REM:
        return _integer(m, remainder)
    if name == Atom.DIV:
        return _integer(m, quotient - 1 if remainder < 0 else quotient)
    if name == Atom.DIVIDE:
        if max(left, -left, right) >> 53 or m.db.host.divides_exactly():
            return 0
        above: float = left
        return finite(m, above / right)
    return common_divisor(max(left, -left), right) if m.db.name(name) == "gcd" else 0


def _is_simple(m: Machine, cell: int) -> bool:
    """Tell whether a number is a float, or an integer that a float holds exactly."""
    if cell & 7 == Tag.INT:
        return ((cell >> 56) + 1) >> 1 == 0
    return m.cells[cell >> 3] & Header.NAME_BITS == Header.FLOAT


def _real(m: Machine, cell: int) -> float:
    return cell >> 3 if cell & 7 == Tag.INT else m.reals[(cell >> 3) + 1]


def _apply_to_floats(m: Machine, name: int, left: float, right: float) -> int:
    """Return the cell of a finite result, or 0 to leave it to the host."""
    if name == Atom.PLUS:
        left += right
    elif name == Atom.MINUS:
        left -= right
    elif name == Atom.TIMES:
        left *= right
    elif name == Atom.DIVIDE and right != 0:
        left /= right
    elif name == Atom.POWER or name == Atom.CARET:
        return power(m, left, right)
    else:
        return 0
    return finite(m, left)


def compare_values(m: Machine, left: int, right: int) -> int:
    """Return the `Order` of two expressions' values, or of two dates."""
    left = deref(m, left)
    right = deref(m, right)
    if (left & 7 == Tag.STRUCT or right & 7 == Tag.STRUCT) and (
        is_date(m, left) or is_date(m, right)
    ):
        return compare_dates(m, left, right)
    if left & 7 != Tag.INT:
        left = evaluate(m, left)
    if right & 7 != Tag.INT:
        right = evaluate(m, right)
    if left & 7 == Tag.INT and right & 7 == Tag.INT:
        return order_of(left, right)
    if _is_simple(m, left) and _is_simple(m, right):
        if _real(m, left) == _real(m, right):
            return Order.SAME
        if _real(m, left) < _real(m, right):
            return Order.BELOW
        return Order.ABOVE if _real(m, left) > _real(m, right) else Order.UNORDERED
    if is_short(m, left) and is_short(m, right):
        outcome = compare_ratios(m, left, right)
        if outcome:
            return outcome
    first = decode_atomic(m.db, m, left)
    second = decode_atomic(m.db, m, right)
    if type(first) is float or type(second) is float:
        with suppress(OverflowError):  # a number beyond the floats is compared as it is
            first, second = float(first), float(second)
    if first == second:
        return Order.SAME
    if is_less(first, second):
        return Order.BELOW
    return Order.ABOVE if is_less(second, first) else Order.UNORDERED
