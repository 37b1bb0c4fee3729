"""Arithmetic functions that take only integers, such as `mod`, `gcd` and the shifts."""

import math
import operator
from collections.abc import Callable

from inference.errors import domain_error, resource_error
from kb import big_numbers
from kb.big_numbers import divide, gcd, multiply

# What would take many minutes is refused at once.
MAX_PRODUCT_BITS = 1 << 25  # ten million digits
MAX_SHIFTED_BITS = 1 << 28  # a shift, or a power of two, costs only its memory
MAX_MODULAR_WORK = 1 << 46  # the exponent's bits times the square of the modulus's


def check_product(bits: float) -> None:
    if bits > MAX_PRODUCT_BITS:
        raise resource_error("memory")


def natural(value: int) -> int:
    if value < 0:
        raise domain_error("not_less_than_zero", value)
    return value


def positive(value: int) -> int:
    if value < 1:
        raise domain_error("not_less_than_one", value)
    return value


def quotient(left: int, right: int) -> int:
    return divide(left, right)[0] if (left < 0) == (right < 0) else -divide(-left, right)[0]


def remainder(left: int, right: int) -> int:
    return divide(left, abs(right))[1] if left >= 0 else -divide(-left, abs(right))[1]


def shift(value: int, places: int) -> int:
    if places <= 0 or not value:
        return value >> abs(places)
    if value.bit_length() + places > MAX_SHIFTED_BITS:
        raise resource_error("memory")
    return value << places


def power(base: int, exponent: int) -> int:
    """Raise to an exponent that is not negative."""
    if -1 <= base <= 1:
        exponent = exponent and 2 - exponent % 2
    elif base == 2:
        return shift(1, exponent)
    else:
        check_product(min(exponent, MAX_PRODUCT_BITS) * math.log2(abs(base)))
    return big_numbers.power(base, exponent)


def root(degree: int, value: int) -> int:
    """Return the whole part of a root of a number that is not negative."""
    if degree == 2 and big_numbers.is_quick(value, value):
        return math.isqrt(value)
    if degree >= value.bit_length():
        return min(value, 1)
    # Newton's method, from above. The root of the leading half makes a close first guess.
    half = value.bit_length() // degree // 2
    guess = (root(degree, value >> half * degree) + 1) << half if half else 4
    while True:
        share = divide(value, big_numbers.power(guess, degree - 1))[0]
        better = ((degree - 1) * guess + share) // degree
        if better >= guess:
            return guess
        guess = better


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    natural(base)
    if natural(exponent).bit_length() * positive(modulus).bit_length() ** 2 > MAX_MODULAR_WORK:
        raise resource_error("memory")
    return big_numbers.modular_power(base, exponent, modulus)


def _least_multiple(left: int, right: int) -> int:
    check_product(left.bit_length() + right.bit_length())
    return abs(multiply(divide(left, gcd(left, right) or 1)[0], right))


FUNCTIONS: dict[tuple[str, int], Callable[..., int]] = {
    ("//", 2): quotient,
    ("mod", 2): lambda left, right: divide(left, right)[1],
    ("rem", 2): remainder,
    ("div", 2): lambda left, right: divide(left, right)[0],
    ("gcd", 2): gcd,
    ("lcm", 2): _least_multiple,
    ("<<", 2): shift,
    (">>", 2): lambda value, places: shift(value, -places),
    ("/\\", 2): operator.and_,
    ("\\/", 2): operator.or_,
    ("xor", 2): operator.xor,
    ("\\", 1): operator.invert,
    ("msb", 1): lambda value: positive(value).bit_length() - 1,
    ("lsb", 1): lambda value: (positive(value) & -value).bit_length() - 1,
    ("popcount", 1): lambda value: natural(value).bit_count(),
    ("getbit", 2): lambda value, place: natural(value) >> natural(place) & 1,
    ("powm", 3): _modular_power,
}
