"""The functions whose value is a float.

Where Python's own raise an error for an infinite value, these return that value, as C's do.
"""

import math
from collections.abc import Callable

from kb.terms import Number


def _logarithm(function: Callable[[float], float]) -> Callable[[Number], float]:
    return lambda value: function(float(value)) if value else -math.inf


_log = _logarithm(math.log)


def _atanh(value: float) -> float:
    return math.inf * value if abs(value) == 1 else math.atanh(value)


def _lgamma(value: float) -> float:
    return math.inf if value <= 0 and value % 1 == 0 else math.lgamma(value)


FUNCTIONS: dict[tuple[str, int], Callable[..., float]] = {
    ("float", 1): float,
    ("sqrt", 1): math.sqrt,
    ("exp", 1): math.exp,
    ("log", 1): _log,
    ("log2", 1): _logarithm(math.log2),
    ("log10", 1): _logarithm(math.log10),
    ("log", 2): lambda base, value: _log(value) / _log(base),
    ("sin", 1): math.sin,
    ("cos", 1): math.cos,
    ("tan", 1): math.tan,
    ("cot", 1): lambda value: 1 / math.tan(value) if value else math.nan,
    ("asin", 1): math.asin,
    ("acos", 1): math.acos,
    ("atan", 1): math.atan,
    ("acot", 1): lambda value: math.atan(1 / value) if value else math.copysign(math.pi / 2, value),
    ("atan", 2): math.atan2,
    ("atan2", 2): math.atan2,
    ("sinh", 1): math.sinh,
    ("cosh", 1): math.cosh,
    ("tanh", 1): math.tanh,
    ("asinh", 1): math.asinh,
    ("acosh", 1): math.acosh,
    ("atanh", 1): _atanh,
    ("acoth", 1): lambda value: _atanh(1 / value) if value else math.nan,
    ("erf", 1): math.erf,
    ("erfc", 1): math.erfc,
    ("lgamma", 1): _lgamma,
    ("nexttoward", 2): math.nextafter,
}
