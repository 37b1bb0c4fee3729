"""The everyday functions beyond the operators, on floats and small integers.

A result of 0 leaves the function, and so every error and special value, to the host.
"""

import math
from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.boxes import box_float
    from inference.kernel.codes.cells import Tag
    from inference.kernel.machine import Machine

LARGEST_FLOAT = 1.7976931348623157e308
WHOLE = 4e15  # below it, a float's whole part and what is left of it are exact
REAL: dict[str, Any] = {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "atan")
}
CONSTANTS = {"pi": math.pi, "e": math.e}


def finite(m: Machine, value: float) -> int:
    return box_float(m, value) if -LARGEST_FLOAT <= value <= LARGEST_FLOAT else 0


def constant(m: Machine, name: str) -> int:
    if name == "random_float":
        value: float = m.db.host.random.random()
        return box_float(m, value) if value > 0 else 0
    return box_float(m, CONSTANTS[name]) if name in CONSTANTS else 0


def of_integer(m: Machine, name: str, value: int) -> int:
    if name in REAL or name == "float":
        return of_float(m, name, value)
    if name == "sign":
        return ((value > 0) - (value < 0)) << 3 | Tag.INT
    if name == "\\":
        return ~value << 3 | Tag.INT
    if name == "msb" and value > 0:
        return (_bit_length(value) - 1) << 3 | Tag.INT
    if name == "random" and value > 0:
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


def of_float(m: Machine, name: str, value: float) -> int:
    function = REAL.get(name)
    if function is not None:
        try:
            return finite(m, function(value))
        except (ValueError, OverflowError):
            return 0
    if name == "float":
        return finite(m, value)
    if name == "-":
        return finite(m, -value)
    if name == "abs":
        return finite(m, abs(value))
    if not -WHOLE < value < WHOLE:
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


def power(m: Machine, base: float, exponent: float) -> int:
    """Bases of 0 and 1, and an exponent of 0, have rules of their own."""
    if base == 0 or base == 1 or exponent == 0:
        return 0
    try:
        return finite(m, math.pow(base, exponent))
    except (ValueError, OverflowError):
        return 0


def common_divisor(left: int, right: int) -> int:
    """Return the cell of the greatest, for two integers that are not negative."""
    while right:
        left, right = right, left % right
    return left << 3 | Tag.INT
