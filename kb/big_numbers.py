"""Interruptible arithmetic on huge integers and rationals.

One operation of Python's can take minutes, and one of GMP's seconds, and neither can be stopped.
So these functions cut the work into quick pieces, with a safepoint between them.
"""

import math
import numbers
from fractions import Fraction
from typing import NamedTuple, TypeVar

from kb.support.time_checks import safepoint

Exact = int | Fraction
Kind = TypeVar("Kind", bound=Fraction)

QUICK = 1 << 36  # the product of two operands' bits, up to which Python is left to itself
LEADING_BITS = 4096  # from which Lehmer's method finds many steps of Euclid's at once
WORD_BITS = 64


def bits(value: Exact) -> int:
    """Return the length of an integer, or of the longer part of a rational."""
    if type(value) is int:
        return value.bit_length()
    above, below = value.as_integer_ratio()
    return (abs(above) | below).bit_length()


def is_quick(left: Exact, right: Exact) -> bool:
    """Tell whether Python's own operations on two numbers take only a moment."""
    return bits(left) * bits(right) <= QUICK


def _halves(value: int, place: int) -> tuple[int, int]:
    return value >> place, value & ((1 << place) - 1)


def multiply(left: int, right: int) -> int:
    """Multiply by Karatsuba's method."""
    if left.bit_length() * right.bit_length() <= QUICK:
        return left * right
    safepoint()
    shorter, longer = sorted((left, right), key=int.bit_length)
    half = longer.bit_length() // 2
    high, low = _halves(longer, half)
    if shorter.bit_length() <= half:
        return (multiply(high, shorter) << half) + multiply(low, shorter)
    upper, lower = _halves(shorter, half)
    top, bottom = multiply(high, upper), multiply(low, lower)
    middle = multiply(high + low, upper + lower) - top - bottom
    return (((top << half) + middle) << half) + bottom


def divide(above: int, below: int) -> tuple[int, int]:
    """Return what `divmod` does, finding each half of the quotient in turn."""
    length = above.bit_length() - below.bit_length()
    if length * below.bit_length() <= QUICK or length <= WORD_BITS:
        return divmod(above, below)
    safepoint()
    if below < 0:
        whole, rest = divide(-above, -below)
        return whole, -rest
    spare = below.bit_length() - length - WORD_BITS
    if spare > 0:  # the divisor's last bits change the quotient by one at most
        guess = divide(above >> spare, below >> spare)[0]
        error, rest = divmod(above - multiply(guess, below), below)
        return guess + error, rest
    half = length // 2
    high, low = _halves(above, half)
    upper, rest = divide(high, below)
    lower, rest = divide(rest << half | low, below)
    return (upper << half) + lower, rest


def power(base: int, exponent: int) -> int:
    """Raise to an exponent that is not negative."""
    if (base.bit_length() * exponent) ** 2 <= QUICK or exponent < 2:
        value: int = base**exponent
        return value
    root = power(base, exponent // 2)
    return multiply(multiply(root, root), base if exponent % 2 else 1)


def modular_power(base: int, exponent: int, modulus: int) -> int:
    """Return what `pow(base, exponent, modulus)` does."""
    base = divide(base, modulus)[1]
    if exponent.bit_length() * (modulus.bit_length() + WORD_BITS) ** 2 <= QUICK:
        return pow(base, exponent, modulus)
    value = 1 % modulus
    for byte in exponent.to_bytes(exponent.bit_length() // 8 + 1):
        for bit in f"{byte:08b}":
            safepoint()
            value = divide(multiply(value, value), modulus)[1]
            if bit == "1":
                value = divide(multiply(value, base), modulus)[1]
    return value


def gcd(left: int, right: int) -> int:
    """Return the greatest common divisor, by Lehmer's method.

    Its matrices can be inverted, so a wrong guess costs only time.
    """
    while not is_quick(left, right):
        safepoint()
        right, left = sorted((abs(left), abs(right)))
        left, right = right, divide(left, right)[1]
        spare = max(0, left.bit_length() - LEADING_BITS)
        larger, smaller, a, b, c, d = left >> spare, right >> spare, 1, 0, 0, 1
        while smaller.bit_length() > LEADING_BITS // 2 + 1:
            times, rest = divmod(larger, smaller)
            larger, smaller, a, b, c, d = smaller, rest, c, d, a - times * c, b - times * d
        left, right = multiply(a, left) + multiply(b, right), multiply(c, left) + multiply(d, right)
    return math.gcd(left, right)


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """A numerator and denominator that are known to be in lowest terms.

    `Fraction` copies the parts of such a `Rational`, where it would reduce two integers again.
    """

    numerator: int
    denominator: int


def in_lowest_terms(above: int, below: int, kind: type[Kind]) -> Kind:
    """Return the quotient of two integers that have no common divisor."""
    if not below:
        raise ZeroDivisionError
    parts = _LowestTerms(above, below) if below > 0 else _LowestTerms(-above, -below)
    return kind(parts)  # type: ignore[call-overload, no-any-return]


def ratio(above: int, below: int, kind: type[Kind]) -> Kind:
    """Return the quotient of two integers."""
    if is_quick(above, below):
        return kind(above, below)
    common = gcd(above, below)
    return in_lowest_terms(divide(above, common)[0], divide(below, common)[0], kind)


def cross(left: Exact, right: Exact) -> tuple[int, int]:
    """Return two numbers' numerators over the product of their denominators."""
    return multiply(left.numerator, right.denominator), multiply(right.numerator, left.denominator)


def is_less(left: Exact | float, right: Exact | float) -> bool:
    """Return `left < right`."""
    if isinstance(left, float) or isinstance(right, float) or is_quick(left, right):
        return left < right
    first, second = cross(left, right)
    return first < second
