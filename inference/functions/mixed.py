"""The functions that take numbers of any type, and keep exact ones exact."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from inference.errors import evaluation_error, type_error
from inference.functions import integers
from kb.terms import Number

Rational = int | Fraction


def _bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _rational(value: Number) -> Rational:
    if isinstance(value, float):
        raise type_error("rational", value)
    return value


def multiply(left: Number, right: Number) -> Number:
    if not isinstance(left, float) and not isinstance(right, float):
        integers.check_product(_bits(left) + _bits(right))
    return left * right


def divide(left: Number, right: Number) -> Number:
    if not right and (isinstance(left, float) or isinstance(right, float)):
        if not left or left != left:
            return math.nan
    elif isinstance(left, int) and isinstance(right, int) and left % right == 0:
        return left // right
    return left / right


def divide_exactly(left: Number, right: Number) -> Number:
    left, right = _rational(left), _rational(right)
    integers.check_product(_bits(left) + _bits(right))
    return Fraction(left, right)


def power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, int):
        if isinstance(base, int) and (exponent >= 0 or abs(base) == 1):
            return integers.power(base, abs(exponent))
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


def exact_power(base: Rational, exponent: int) -> Fraction:
    above, below = (integers.power(part, abs(exponent)) for part in base.as_integer_ratio())
    return Fraction(above, below) if exponent >= 0 else Fraction(below, above)


def _fractional_power(base: Number, exponent: Fraction) -> Number:
    if base < 0:
        if exponent.denominator % 2 == 0:
            return math.nan
        return _fractional_power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    if not isinstance(base, float):
        parts = base.as_integer_ratio()
        above, below = (integers.root(exponent.denominator, part) for part in parts)
        if (above**exponent.denominator, below**exponent.denominator) == parts:
            return exact_power(Fraction(above, below), exponent.numerator)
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


def _nearest(value: Number) -> int:
    """Round halves away from zero. Adding 0.5 first would itself round."""
    whole = math.trunc(value)
    return whole + (value - whole >= 0.5) - (value - whole <= -0.5)


def _rounding(function: Callable[[Number], int]) -> Callable[[Number], Number]:
    def apply(value: Number) -> Number:
        return value if isinstance(value, float) and not math.isfinite(value) else function(value)

    return apply


def _integer_part(value: Number) -> Number:
    return math.modf(value)[1] if isinstance(value, float) else math.trunc(value)


def _fractional_part(value: Number) -> Number:
    return math.modf(value)[0] if isinstance(value, float) else value - math.trunc(value)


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
    ("max", 2): _extreme(operator.gt),
    ("min", 2): _extreme(operator.lt),
    ("integer", 1): _rounding(_nearest),
    ("round", 1): _rounding(_nearest),
    ("truncate", 1): _rounding(math.trunc),
    ("trunc", 1): _rounding(math.trunc),
    ("floor", 1): _rounding(math.floor),
    ("ceiling", 1): _rounding(math.ceil),
    ("ceil", 1): _rounding(math.ceil),
}
FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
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
