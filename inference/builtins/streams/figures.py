"""Numbers as the directives of `format/2` spell them, exactly at any size."""

import math

from inference.builtins.arithmetic.integers import quotient
from kb import numerals
from kb.big_numbers import divide, multiply, power, ratio
from kb.numerals import DecimalFraction, write_number
from kb.terms import Number

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def grouped(digits: str, size: int, mark: str) -> str:
    """Return digits, which may have a sign, with `mark` between groups counted from the right."""
    sign, digits = ("-", digits[1:]) if digits[0] == "-" else ("", digits)
    first = len(digits) % size or size
    rest = (digits[start : start + size] for start in range(first, len(digits), size))
    return sign + mark.join([digits[:first], *rest])


def with_point(number: int | DecimalFraction, places: int, commas: bool = False) -> str:
    """Return a number with its point moved `places` to the left."""
    if isinstance(number, int):
        text = numerals.with_point(number, places)
    else:
        text = numerals.show_number(
            ratio(
                number.numerator, multiply(number.denominator, power(10, places)), DecimalFraction
            )
        )
    whole, point, fraction = text.partition(".")
    return (grouped(whole, 3, ",") if commas else whole) + point + fraction


def in_radix(number: int, radix: int) -> str:
    if number < 0:
        return "-" + in_radix(-number, radix)
    if number < radix:
        return DIGITS[number]
    half = max(1, int(number.bit_length() / math.log2(radix)) // 2)
    high, low = divide(number, power(radix, half))
    return in_radix(high, radix) + in_radix(low, radix).rjust(half, "0")


def as_float(number: Number, style: str, places: int) -> str:
    """Return a number as C's `%f`, `%e` or `%g` would, if it had every digit."""
    if isinstance(number, float):
        return f"{number:.{places}{style}}"
    if style == "f":
        above = multiply(abs(number.numerator), power(10, places))
        scaled = divide(2 * above + number.denominator, 2 * number.denominator)[0]
        return "-" * (number < 0 < scaled) + with_point(scaled, places)
    try:
        return f"{float(number):.{places}{style}}"
    except OverflowError:
        return _huge(
            quotient(*number.as_integer_ratio()),
            places if style == "e" else max(0, places - 1),
            style == "g",
        )


def _huge(number: int, places: int, trimmed: bool) -> str:
    exponent = len(write_number(abs(number))) - 1
    scale = power(10, exponent)
    whole, rest = divide(multiply(abs(number), power(10, places)), scale)
    digits = write_number(whole + (2 * rest + whole % 2 > scale))  # a half goes to the even digit
    exponent += len(digits) - places - 1  # rounding may have carried
    fraction = digits[1 : places + 1].rstrip("0" if trimmed else "")
    return f"{'-' * (number < 0)}{digits[0]}{'.' if fraction else ''}{fraction}e+{exponent}"
