"""Numbers to and from their Prolog spelling."""

import decimal
import math
import re
from fractions import Fraction

from kb.terms import Number

# Python refuses to convert long integers, by a limit that is global and never under 640 digits.
SAFE_DIGITS = 600
SAFE_BITS = 1900
BASES = {"0x": 16, "0o": 8, "0b": 2}


def parse_numeral(text: str) -> Number:
    """Return the value of an unsigned NUMBER token other than `0'c`.

    Raises ValueError, with the cause in plain words, if it has none.
    """
    if text.isdecimal():
        return _integer(text, 10)
    text = re.sub(r"[_\s]", "", text)
    if text[:2] in BASES:
        return int(text[2:], BASES[text[:2]])
    if "'" in text:
        base, digits = text.split("'")
        try:
            return _integer(digits, _integer(base, 10))
        except ValueError:
            raise ValueError(f"this number has a digit that base {base} lacks") from None
    if text.isdecimal():
        return _integer(text, 10)
    if "r" in text:
        top, bottom = (_integer(part, 10) for part in text.split("r"))
        if not bottom:
            raise ValueError("this fraction divides by zero")
        ratio = Fraction(top, bottom)
        return ratio.numerator if ratio.denominator == 1 else ratio
    if text.endswith(("Inf", "NaN")):
        return float(text[-3:])
    if math.isinf(value := float(text)):
        raise ValueError("this number is too large for a float, which ends near 1.8e308")
    return value


def write_number(number: Number) -> str:
    """Return the shortest text that reads back as `number`."""
    if isinstance(number, int):
        return _digits(number)
    if isinstance(number, float):
        return _float(number)
    return f"{_digits(number.numerator)}r{_digits(number.denominator)}"


def _integer(digits: str, base: int) -> int:
    if len(digits) <= SAFE_DIGITS:
        return int(digits, base)
    half = len(digits) // 2
    scale: int = base**half
    return _integer(digits[:-half], base) * scale + _integer(digits[-half:], base)


def _digits(number: int) -> str:
    if number.bit_length() <= SAFE_BITS:
        return f"{number:d}"
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def convert(part: int) -> decimal.Decimal:
        if part.bit_length() <= SAFE_BITS:
            return decimal.Decimal(part)
        half = part.bit_length() // 2
        high, low = convert(part >> half), convert(part & ((1 << half) - 1))
        return exact.fma(high, exact.power(2, half), low)

    return f"{convert(number):f}"


def _float(number: float) -> str:
    if math.isnan(number):
        return "1.5NaN"
    if math.isinf(number):
        return "1.0Inf" if number > 0 else "-1.0Inf"
    text = repr(number)
    if 1e15 <= abs(number) < 1e16 and number.is_integer():  # Python turns to exponents at 1e16
        text = f"{decimal.Decimal(text).normalize(decimal.Context()):e}"
    mantissa, _, exponent = text.partition("e")
    if "." not in mantissa:
        mantissa += ".0"
    return f"{mantissa}e{int(exponent):+d}" if exponent else mantissa
