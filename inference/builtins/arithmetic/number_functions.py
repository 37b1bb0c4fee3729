"""Arithmetic functions on any number: the operators, rounding, logarithms and trigonometry.

Exact arguments give exact results where there is one. Where Python's float functions raise an error
for an infinite result, these return that result, as C's do.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from inference.builtins.arithmetic import integer_functions
from inference.errors import domain_error, evaluation_error, type_error
from kb import big_numbers
from kb.big_numbers import Exact, bits, cross, in_lowest_terms, is_less, is_quick, ratio
from kb.terms import Number

MAX_PLACES = 1000  # on either side of the point


def _rational(value: Number) -> Exact:
    if isinstance(value, float):
        raise type_error("rational", value)
    return value


def add(left: Number, right: Number) -> Number:
    if isinstance(left, float) or isinstance(right, float) or is_quick(left, right):
        return left + right
    below = big_numbers.multiply(left.denominator, right.denominator)
    return ratio(sum(cross(left, right)), below, Fraction)


def subtract(left: Number, right: Number) -> Number:
    if isinstance(left, float) or isinstance(right, float) or is_quick(left, right):
        return left - right
    return add(left, -1 * right)


def multiply(left: Number, right: Number) -> Number:
    if isinstance(left, float) or isinstance(right, float):
        return left * right
    sizes = bits(left), bits(right)
    integer_functions.check_product(sizes[0] + sizes[1])
    if sizes[0] * sizes[1] <= big_numbers.QUICK:
        return left * right
    above = big_numbers.multiply(left.numerator, right.numerator)
    return ratio(above, big_numbers.multiply(left.denominator, right.denominator), Fraction)


def divide(left: Number, right: Number) -> Number:
    if isinstance(left, float) or isinstance(right, float):
        return math.nan if not right and (not left or left != left) else left / right
    if isinstance(left, int) and isinstance(right, int):
        whole, rest = big_numbers.divide(left, right)
        return left / right if rest else whole
    return quotient(left, right)


def quotient(left: Exact, right: Exact) -> Fraction:
    if is_quick(left, right):
        return Fraction(left, right)
    return ratio(*cross(left, right), Fraction)


def divide_exactly(left: Number, right: Number) -> Number:
    left, right = _rational(left), _rational(right)
    integer_functions.check_product(bits(left) + bits(right))
    return quotient(left, right)


def power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, int):
        if isinstance(base, int) and (exponent >= 0 or abs(base) == 1):
            return integer_functions.power(base, abs(exponent))
        if not isinstance(base, (int, float)):
            return exact_power(base, exponent)
    if not exponent:
        return 1
    if isinstance(base, int) and (base == 1 or (base == 0 and exponent > 0)):
        return base
    if not isinstance(exponent, (int, float)):
        return _fractional_power(base, exponent)
    return float_power(base, exponent)


def float_power(base: Number, exponent: Number) -> float:
    if not base and exponent < 0:
        raise ZeroDivisionError
    return math.pow(base, exponent)


def exact_power(base: Exact, exponent: int) -> Fraction:
    above, below = (
        integer_functions.power(part, abs(exponent)) for part in base.as_integer_ratio()
    )
    return in_lowest_terms(*((above, below) if exponent >= 0 else (below, above)), Fraction)


def _fractional_power(base: Number, exponent: Fraction) -> Number:
    if base < 0:
        if exponent.denominator % 2 == 0:
            return math.nan
        return _fractional_power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    if not isinstance(base, float):
        parts = base.as_integer_ratio()
        above, below = (integer_functions.root(exponent.denominator, part) for part in parts)
        if tuple(big_numbers.power(each, exponent.denominator) for each in (above, below)) == parts:
            return exact_power(in_lowest_terms(above, below, Fraction), exponent.numerator)
    return float_power(base, exponent)


def _extreme(beats: Callable[[Number, Number], bool]) -> Callable[[Number, Number], Number]:
    """Return max or min. Of two equal numbers the float wins, and -0.0 is below 0.0."""

    def choose(left: Number, right: Number) -> Number:
        if left != right:
            return right if left != left or beats(right, left) else left
        if not isinstance(left, float) or not isinstance(right, float):
            return left if isinstance(left, float) else right
        return right if beats(math.copysign(1, right), math.copysign(1, left)) else left

    return choose


def _sign(value: Number) -> Number:
    sign = (value > 0) - (value < 0)
    return (float(sign) if value == value else value) if isinstance(value, float) else sign


def is_negative(value: Number) -> bool:
    """Say whether a number has a minus sign, as -0.0 has."""
    return math.copysign(1, value) < 0 if isinstance(value, float) else value < 0


def _copy_sign(value: Number, model: Number) -> Number:
    return -value if is_negative(model) != is_negative(value) else value


def _floor(value: Number) -> int:
    return big_numbers.divide(*value.as_integer_ratio())[0]


def _ceiling(value: Number) -> int:
    return -_floor(-1 * value)


def _truncate(value: Number) -> int:
    return integer_functions.quotient(*value.as_integer_ratio())


def _nearest(value: Number) -> int:
    """Round halves away from zero."""
    above, below = value.as_integer_ratio()
    return integer_functions.quotient(2 * above + (below if above > 0 else -below), 2 * below)


def _rounding(function: Callable[[Number], int]) -> Callable[[Number], Number]:
    def apply(value: Number) -> Number:
        return value if isinstance(value, float) and not math.isfinite(value) else function(value)

    return apply


def _integer_part(value: Number) -> Number:
    return math.modf(value)[1] if isinstance(value, float) else _truncate(value)


def _fractional_part(value: Number) -> Number:
    if isinstance(value, float):
        return math.modf(value)[0]
    above, below = value.as_integer_ratio()
    return in_lowest_terms(integer_functions.remainder(above, below), below, Fraction)


def _exact(value: Number) -> Fraction:
    if isinstance(value, float) and math.isinf(value):
        raise evaluation_error("rational_overflow")
    if value != value:
        raise evaluation_error("undefined")
    return Fraction(value)


def _rationalize(value: Number) -> Number:
    """Return the first convergent of a float's continued fraction that rounds to that float."""
    if not isinstance(value, float):
        return value
    rest, divisor = _exact(value).as_integer_ratio()
    above, below, last_above, last_below = 1, 0, 0, 1
    while not below or above / below != value:
        whole, rest, divisor = rest // divisor, divisor, rest % divisor
        above, last_above = whole * above + last_above, above
        below, last_below = whole * below + last_below, below
    return Fraction(above, below)


# These pass an infinite float on, where the others take it for an overflow.
SELECTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("-", 1): operator.neg,
    ("+", 1): operator.pos,
    ("eval", 1): operator.pos,
    ("abs", 1): abs,
    ("sign", 1): _sign,
    ("copysign", 2): _copy_sign,
    ("max", 2): _extreme(lambda left, right: is_less(right, left)),
    ("min", 2): _extreme(is_less),
    ("integer", 1): _rounding(_nearest),
    ("round", 1): _rounding(_nearest),
    ("truncate", 1): _rounding(_truncate),
    ("trunc", 1): _rounding(_truncate),
    ("floor", 1): _rounding(_floor),
    ("ceiling", 1): _rounding(_ceiling),
    ("ceil", 1): _rounding(_ceiling),
}
FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("+", 2): add,
    ("-", 2): subtract,
    ("*", 2): multiply,
    ("/", 2): divide,
    ("**", 2): power,
    ("^", 2): power,
    ("rdiv", 2): divide_exactly,
    ("rational", 1): _exact,
    ("rationalize", 1): _rationalize,
    ("numerator", 1): lambda value: _rational(value).numerator,
    ("denominator", 1): lambda value: _rational(value).denominator,
    ("float_integer_part", 1): _integer_part,
    ("float_fractional_part", 1): _fractional_part,
}


def _logarithm(function: Callable[[float], float]) -> Callable[[Number], float]:
    return lambda value: function(float(value)) if value else -math.inf


_log = _logarithm(math.log)


def _atanh(value: float) -> float:
    return math.inf * value if abs(value) == 1 else math.atanh(value)


def _lgamma(value: float) -> float:
    return math.inf if value <= 0 and value % 1 == 0 else math.lgamma(value)


FLOAT_FUNCTIONS: dict[tuple[str, int], Callable[..., float]] = {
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


def _to_places(to_even: bool) -> Callable[[Number, Number], Number]:
    def apply(value: Number, places: Number) -> Number:
        if not isinstance(places, int):
            raise type_error("integer", places)
        if abs(places) > MAX_PLACES:
            raise domain_error(f"number_of_places_up_to_{MAX_PLACES}", places)
        if isinstance(value, float):
            # A float is rounded as it is printed, so 2.675 is a half, though its bits fall short.
            return float(apply(Fraction(repr(value)), places)) if math.isfinite(value) else value
        above, below = (10**places, 1) if places >= 0 else (1, 10**-places)
        divisor = value.denominator * below
        whole, rest = big_numbers.divide(abs(value.numerator) * above, divisor)
        if 2 * rest > divisor or (2 * rest == divisor and (whole % 2 or not to_even)):
            whole += 1
        return Fraction((-whole if value.numerator < 0 else whole) * below, above)

    return apply


ROUNDING_FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("round", 2): _to_places(to_even=False),
    ("round_half_even", 2): _to_places(to_even=True),
}
