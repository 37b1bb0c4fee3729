"""Evaluate and compare arithmetic expressions, and compare dates.

The common functions of small integers and floats are computed here. A function that returns the
cell 0 leaves the case, and so every error and special value, to the host. Integer division and
remainder round differently in C and Python, so they get operands that are not negative.
"""

import math
from contextlib import suppress
from typing import Any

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
        new_binary,
        pop,
        push,
    )
    from inference.kernel.arithmetic.big_integers import apply_to_big_integers
    from inference.kernel.arithmetic.rationals import (
        apply_to_rationals,
        compare_rationals,
        is_small_rational,
        round_rational,
    )
    from inference.kernel.constants.cells import Atom, Header, Order, Tag
    from inference.kernel.constants.layout import Polling
    from inference.kernel.machine import Machine, is_poll_due, poll_now
    from inference.kernel.terms.boxed_values import box_float
    from inference.kernel.terms.conversion import culprit, decode_atomic, encode_atomic
    from inference.kernel.terms.standard_order import order_of
    from inference.kernel.terms.traversal import is_acyclic
    from inference.kernel.unknown_values import mentions_unknown, unknown_result


SMALL_PRODUCT = 1e18  # below the largest small integer by more than a float's error
MEDIUM_WORDS = 1000
MEDIUM_RATIONAL_WORDS = 64  # fewer, since each operation reduces its result
LARGEST_FLOAT = 1.7976931348623157e308
EXACT_FLOATS = 4e15  # below it, a float's whole part and what is left of it are exact
REAL_FUNCTIONS: dict[str, Any] = {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "atan")
}
CONSTANTS = {"pi": math.pi, "e": math.e}
LAST_YEAR = 9999


def evaluate(m: Machine, cell: int) -> int:
    """Return the cell of an expression's value.

    The work stack holds the terms to evaluate and, below the arguments of each function, its
    functor. The values wait on top of the bag.
    """
    cell = deref(m, cell)
    if _is_number(m, cell):
        return cell
    if m.has_unknowns and mentions_unknown(m, cell):
        return unknown_result(m, cell)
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
            if steps & (Polling.LONG_TRAVERSAL - 1) == 0:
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
    value = _constant(m, m.db.name(cell)) if cell & 7 == Tag.ATOM else 0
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
            return _integer_cell(m, -value)
        if functor == make_functor(Atom.ABS, 1):
            return _integer_cell(m, max(value, -value))
    if arity == 1 and _fits_float(m, m.bag.cells[first]):
        cell = m.bag.cells[first]
        name: str = m.db.name(functor_name(functor))
        cell = (
            _function_of_integer(m, name, cell >> 3)
            if cell & 7 == Tag.INT
            else _function_of_float(m, name, _as_float(m, cell))
        )
        if cell:
            return cell
    elif (
        arity == 1
        and m.bag.cells[first] & 7 == Tag.BOX
        and is_small_rational(m, m.bag.cells[first])
    ):
        cell = round_rational(m, m.db.name(functor_name(functor)), m.bag.cells[first])
        if cell:
            return cell
    values = []
    for address in range(first, first + arity):
        values.append(decode_atomic(m.db, m, m.bag.cells[address]))
    return _ask_host(m, functor, values)


def _ask_host(m: Machine, functor: int, values: list[Term]) -> int:
    if is_poll_due(m):
        poll_now(m)
    name = m.db.name(functor_name(functor))
    m.observed += name == "random"
    return encode_atomic(m.db, m, m.db.host.evaluate(name, values))


def _integer_cell(m: Machine, value: int) -> int:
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
    elif left & 7 == Tag.REF or right & 7 == Tag.REF:
        return unknown_result(m, new_binary(m, name, left, right))
    elif _fits_float(m, left) and _fits_float(m, right):
        cell = _apply_to_floats(m, name, _as_float(m, left), _as_float(m, right))
        if (name == Atom.MIN or name == Atom.MAX) and _as_float(m, left) < _as_float(m, right):
            cell = left if name == Atom.MIN else right
        elif (name == Atom.MIN or name == Atom.MAX) and _as_float(m, left) > _as_float(m, right):
            cell = right if name == Atom.MIN else left
    elif is_small_rational(m, left) and is_small_rational(m, right):
        cell = apply_to_rationals(m, name, left, right)
    if cell == 0 and cython.compiled:  # interpreted, Python's own integers are far quicker
        cell = apply_to_big_integers(m, name, left, right)
    if cell:
        return cell
    first = decode_atomic(m.db, m, left)
    second = decode_atomic(m.db, m, right)
    if _is_medium(m, left) and _is_medium(m, right):
        if name == Atom.PLUS or name == Atom.MINUS:
            return encode_atomic(m.db, m, first + second if name == Atom.PLUS else first - second)
        if name == Atom.TIMES:
            return encode_atomic(m.db, m, first * second)
        if name == Atom.MOD and type(first) is int and type(second) is int and second:
            return encode_atomic(m.db, m, first % second)
    return _ask_host(m, functor, [first, second])


def _is_medium(m: Machine, cell: int) -> bool:
    """Tell whether a number is an integer or a rational too short for any limit to concern it."""
    if cell & 7 == Tag.INT:
        return True
    if box_kind(m, cell) == Header.RATIONAL:
        return m.cells[cell >> 3] >> 32 < MEDIUM_RATIONAL_WORDS
    return box_kind(m, cell) == Header.BIG and m.cells[cell >> 3] >> 32 < MEDIUM_WORDS


def _apply_to_integers(m: Machine, name: int, left: int, right: int) -> int:
    """Return the cell of the result, or 0 to leave it to the host."""
    if name == Atom.PLUS:
        return _integer_cell(m, left + right)
    if name == Atom.MINUS:
        return _integer_cell(m, left - right)
    if name == Atom.TIMES:
        estimate: float = left
        return (
            _integer_cell(m, left * right)
            if -SMALL_PRODUCT < estimate * right < SMALL_PRODUCT
            else 0
        )
    if name == Atom.AND:
        return _integer_cell(m, left & right)
    if name == Atom.OR:
        return _integer_cell(m, left | right)
    if name == Atom.XOR:
        return _integer_cell(m, left ^ right)
    if name == Atom.MIN:
        return _integer_cell(m, min(left, right))
    if name == Atom.MAX:
        return _integer_cell(m, max(left, right))
    if name == Atom.SHIFT_RIGHT:
        return _integer_cell(m, left >> right) if 0 <= right < 64 else 0
    if name == Atom.SHIFT_LEFT:
        fits = 0 <= right < 60 and left >> (60 - right) == 0
        return _integer_cell(m, left << right) if fits else 0
    if name == Atom.POWER or name == Atom.CARET:
        return _integer_power(m, left, right) if 0 <= right < 60 else 0
    return _divide(m, name, left, right) if right > 0 else 0


def _integer_power(m: Machine, base: int, exponent: int) -> int:
    value = 1
    for _ in range(exponent):
        estimate: float = value
        if not -SMALL_PRODUCT < estimate * base < SMALL_PRODUCT:
            return 0
        value *= base
    return _integer_cell(m, value)


def _divide(m: Machine, name: int, left: int, right: int) -> int:
    quotient = left // right if left >= 0 else -(-left // right)
    remainder = left - quotient * right
    if name == Atom.MOD:
        return _integer_cell(m, remainder + right if remainder < 0 else remainder)
    if name == Atom.QUOTIENT or (name == Atom.DIVIDE and remainder == 0 and not m.db.is_iso):
        return _integer_cell(m, quotient)
    if name == Atom.REM:
        return _integer_cell(m, remainder)
    if name == Atom.DIV:
        return _integer_cell(m, quotient - 1 if remainder < 0 else quotient)
    if name == Atom.DIVIDE:
        if max(left, -left, right) >> 53 or m.db.host.divides_exactly():
            return 0
        above: float = left
        return _box_if_finite(m, above / right)
    return _gcd(max(left, -left), right) if m.db.name(name) == "gcd" else 0


def _fits_float(m: Machine, cell: int) -> bool:
    """Tell whether a number is a float, or an integer that a float holds exactly."""
    if cell & 7 == Tag.INT:
        return ((cell >> 56) + 1) >> 1 == 0
    return m.cells[cell >> 3] & Header.NAME_BITS == Header.FLOAT


def _as_float(m: Machine, cell: int) -> float:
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
        return _float_power(m, left, right)
    else:
        return 0
    return _box_if_finite(m, left)


def compare_values(m: Machine, left: int, right: int) -> int:
    """Return the `Order` of two expressions' values, or of two dates."""
    left = deref(m, left)
    right = deref(m, right)
    if (left & 7 == Tag.STRUCT or right & 7 == Tag.STRUCT) and (
        _is_date(m, left) or _is_date(m, right)
    ):
        return _compare_dates(m, left, right)
    if left & 7 != Tag.INT:
        left = evaluate(m, left)
    if right & 7 != Tag.INT:
        right = evaluate(m, right)
    if left & 7 == Tag.INT and right & 7 == Tag.INT:
        return order_of(left, right)
    if _fits_float(m, left) and _fits_float(m, right):
        if _as_float(m, left) == _as_float(m, right):
            return Order.SAME
        if _as_float(m, left) < _as_float(m, right):
            return Order.BELOW
        return Order.ABOVE if _as_float(m, left) > _as_float(m, right) else Order.UNORDERED
    if is_small_rational(m, left) and is_small_rational(m, right):
        outcome = compare_rationals(m, left, right)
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


def _box_if_finite(m: Machine, value: float) -> int:
    return box_float(m, value) if -LARGEST_FLOAT <= value <= LARGEST_FLOAT else 0


def _constant(m: Machine, name: str) -> int:
    if name == "random_float":
        m.observed += 1
        value: float = m.db.host.random.random()
        return box_float(m, value) if value > 0 else 0
    return box_float(m, CONSTANTS[name]) if name in CONSTANTS else 0


def _function_of_integer(m: Machine, name: str, value: int) -> int:
    if name in REAL_FUNCTIONS or name == "float":
        return _function_of_float(m, name, value)
    if name == "sign":
        return ((value > 0) - (value < 0)) << 3 | Tag.INT
    if name == "\\":
        return ~value << 3 | Tag.INT
    if name == "msb" and value > 0:
        return (_bit_length(value) - 1) << 3 | Tag.INT
    if name == "random" and value > 0:
        m.observed += 1
        draw, bits = m.db.host.random.getrandbits, _bit_length(value)
        drawn: int = draw(bits)
        while drawn >= value:
            drawn = draw(bits)
        return drawn << 3 | Tag.INT
    is_kept: bool = name in ("+", "truncate", "integer", "round", "floor", "ceiling")
    return value << 3 | Tag.INT if is_kept else 0


def _bit_length(value: int) -> int:
    bits = 0
    while value >> bits:
        bits += 1
    return bits


def _function_of_float(m: Machine, name: str, value: float) -> int:
    function = REAL_FUNCTIONS.get(name)
    if function is not None:
        try:
            return _box_if_finite(m, function(value))
        except (ValueError, OverflowError):
            return 0
    if name == "float":
        return _box_if_finite(m, value)
    if name == "-":
        return _box_if_finite(m, -value)
    if name == "abs":
        return _box_if_finite(m, abs(value))
    if not -EXACT_FLOATS < value < EXACT_FLOATS:
        return 0
    whole: int = int(value)
    if name == "round" or name == "integer":
        whole += (value - whole >= 0.5) - (value - whole <= -0.5)
    elif name == "floor":
        whole -= value < whole
    elif name == "ceiling":
        whole += value > whole
    elif name != "truncate":
        return 0
    return whole << 3 | Tag.INT


def _float_power(m: Machine, base: float, exponent: float) -> int:
    """Raise a float to a power. The host has the rules for bases 0 and 1 and exponent 0."""
    if base == 0 or base == 1 or exponent == 0:
        return 0
    try:
        return _box_if_finite(m, math.pow(base, exponent))
    except (ValueError, OverflowError):
        return 0


def _gcd(left: int, right: int) -> int:
    """Return the cell of the greatest common divisor of two integers that are not negative."""
    while right:
        left, right = right, left % right
    return left << 3 | Tag.INT


def _is_date(m: Machine, cell: int) -> bool:
    if cell & 7 != Tag.STRUCT or m.cells[cell >> 3] >> 32 != 3:
        return False
    name: str = m.db.name(functor_name(m.cells[cell >> 3]))
    return name == "date"


def _day_number(m: Machine, cell: int) -> int:
    """Return a number that grows with a `date(Year, Month, Day)`, or 0 if there is no such day."""
    if not _is_date(m, cell):
        return 0
    year, month, day = argument(m, cell, 0), argument(m, cell, 1), argument(m, cell, 2)
    if year & 7 != Tag.INT or month & 7 != Tag.INT or day & 7 != Tag.INT:
        return 0
    year, month, day = year >> 3, month >> 3, day >> 3
    if not (1 <= year <= LAST_YEAR and 1 <= month <= 12):
        return 0
    last = 30 + (month + month // 8) % 2
    if month == 2:
        last = 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return (year * 16 + month) * 32 + day if 1 <= day <= last else 0


def _compare_dates(m: Machine, left: int, right: int) -> int:
    first, second = _day_number(m, left), _day_number(m, right)
    if first == 0 or second == 0:
        m.db.host.refuse_date_comparison(culprit(m.db, m, left), culprit(m.db, m, right))
    return order_of(first, second)
