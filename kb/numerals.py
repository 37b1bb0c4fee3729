"""Parse and write Prolog numbers: integers of any length, floats, rationals, exact decimals."""

import decimal
import math
import re
from fractions import Fraction

from kb.big_numbers import divide, in_lowest_terms, multiply, power, ratio
from kb.support.time_checks import safepoint
from kb.terms import Number, Term, map_leaves

# Python refuses to convert long integers, by a limit that is global and never under 640 digits.
SAFE_DIGITS = 600
SAFE_BITS = 1900
QUICK_BITS = 1 << 24  # up to which one product of `decimal` takes only a moment
BASES = {"0x": 16, "0o": 8, "0b": 2}
SHORT_SCALE = 10**9  # a decimal with no more places is written the quick way, as most amounts are
SHOWN_DIGITS = 6  # of a decimal that never ends, for a person: places, and significant digits
DATA_DIGITS = 20  # likewise, for a program


class DecimalFraction(Fraction):
    """A rational that is spelled as a decimal. An exact query gives only these.

    `str` gives the figures for JSON and CSV, which are rounded only if they would never end.
    """

    __slots__ = ()

    def __neg__(self) -> "DecimalFraction":
        return in_lowest_terms(-self.numerator, self.denominator, DecimalFraction)

    def __str__(self) -> str:
        if text := _ending(self):
            return text
        places = _places_for(self, DATA_DIGITS)
        return with_point(round(self * 10**places), places)


def parse_numeral(text: str, exact: bool = False) -> Number:
    """Return the value of an unsigned NUMBER token other than `0'c`.

    If `exact`, a decimal is a rational, unless it ends in `e0`.
    Raises ValueError, with the cause in plain words, if it has none.
    """
    if text.isdecimal():
        return _integer(text, 10)
    if exact and "." in text:
        whole, _, part = text.partition(".")
        if part.isdecimal():
            return exact_decimal(_integer(whole + part, 10), len(part))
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
        exactly = ratio(top, bottom, Fraction)
        return exactly.numerator if exactly.denominator == 1 else exactly
    if text.endswith(("Inf", "NaN")):
        return float(text[-3:])
    if math.isinf(value := float(text)):
        raise ValueError("this number is too large for a float, which ends near 1.8e308")
    if exact and not text.endswith("e0"):
        return _rational(decimal.Decimal(text)) if value else 0
    return value


def exact_decimal(digits: int, places: int) -> Number:
    """Return the number that has a point before the last `places` of these digits."""
    value = ratio(digits, power(10, places), DecimalFraction)
    return value if value.denominator > 1 else value.numerator


def as_decimal(number: float) -> Number:
    """Return the decimal that a float prints as, if it is finite."""
    return _rational(decimal.Decimal(repr(number))) if math.isfinite(number) else number


def with_decimals(term: Term) -> Term:
    """Return a term with decimals in place of its floats."""
    return map_leaves(term, lambda part: as_decimal(part) if type(part) is float else part)


def _rational(number: decimal.Decimal) -> Number:
    above, below = number.as_integer_ratio()
    return above if below == 1 else DecimalFraction(above, below)


def write_number(number: Number) -> str:
    """Return the shortest text that reads back as `number`, where it came from."""
    if type(number) is DecimalFraction and (text := _ending(number)):
        return text
    return write_standard(number)


def show_number(number: Number) -> str:
    """Return a number for a person to read: a decimal that never ends is `83.333333...`."""
    if type(number) is not DecimalFraction:
        return write_standard(number)
    if text := _ending(number):
        return text
    places = _places_for(number, SHOWN_DIGITS)
    shown = divide(multiply(abs(number.numerator), power(10, places)), number.denominator)[0]
    return with_point(shown if number > 0 else -shown, places) + "..."


def write_standard(number: Number) -> str:
    """Return the text that reads back where decimals are floats."""
    if isinstance(number, int):
        return _digits(number)
    if isinstance(number, float):
        return _float(number)
    return f"{_digits(number.numerator)}r{_digits(number.denominator)}"


def write_exact(number: Number) -> str:
    """Return the text that reads back where decimals are exact."""
    if isinstance(number, int | float):
        return write_portable(number)
    return _ending(number) or write_standard(number)


def write_portable(number: Number) -> str:
    """Return text that reads back whether or not decimals are exact: a float ends in `e0`."""
    if not isinstance(number, float) or not math.isfinite(number):
        return write_standard(number)
    text = f"{decimal.Decimal(repr(number)):f}"
    return f"{text}e0" if "." in text else f"{text}.0e0"


def with_point(digits: int, places: int) -> str:
    """Return an integer with a point before its last `places` digits."""
    text = _digits(abs(digits)).rjust(places + 1, "0")
    return "-" * (digits < 0) + (f"{text[:-places]}.{text[-places:]}" if places else text)


def short_decimal(above: int, below: int) -> str | None:
    """Return the figures of a positive quotient, if it has few before and after its point."""
    if SHORT_SCALE % below or not 0 < above < SHORT_SCALE:
        return None
    part = str(SHORT_SCALE + above % below * (SHORT_SCALE // below))[1:].rstrip("0")
    return f"{above // below}.{part}" if part else str(above // below)


def _ending(number: Fraction) -> str | None:
    """Return all the figures of a rational, or None if they never end."""
    above, below = number.as_integer_ratio()
    if short := short_decimal(above, below):
        return short
    twos = (below & -below).bit_length() - 1
    fives = round(math.log(below >> twos, 5))
    if power(5, fives) != below >> twos:
        return None
    places = max(twos, fives)
    return with_point(multiply(above, power(5, places - fives)) << places - twos, places)


def _places_for(number: Fraction, digits: int) -> int:
    """Return the places that give so many digits after the point, not counting leading zeros."""
    if abs(number.numerator) >= number.denominator:
        return digits
    return digits + len(_digits(divide(number.denominator, abs(number.numerator))[0])) - 1


def _integer(digits: str, base: int) -> int:
    if len(digits) <= SAFE_DIGITS:
        return int(digits, base)
    half = len(digits) // 2
    safepoint()
    high, low = _integer(digits[:-half], base), _integer(digits[-half:], base)
    return multiply(high, power(base, half)) + low


def _digits(number: int) -> str:
    if number.bit_length() <= SAFE_BITS:
        return f"{number:d}"
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def convert(part: int) -> decimal.Decimal:
        if part.bit_length() <= SAFE_BITS:
            return decimal.Decimal(part)
        half = part.bit_length() // 2
        high, low = convert(part >> half), convert(part & ((1 << half) - 1))
        for done in range(0, half, QUICK_BITS):
            scale = exact.power(2, min(QUICK_BITS, half - done))
            high = _product(exact, high, scale)
        return exact.add(high, low)

    return f"{convert(number):f}"


def _product(
    exact: decimal.Context, long: decimal.Decimal, scale: decimal.Decimal
) -> decimal.Decimal:
    """Multiply a whole number of any length, half by half if it is too long for one step."""
    safepoint()
    half = long.adjusted() // 2
    if half < QUICK_BITS // 6:  # a digit is over three bits
        return exact.multiply(long, scale)
    high = exact.scaleb(long, -half).to_integral_value(decimal.ROUND_DOWN, exact)
    low = exact.subtract(long, exact.scaleb(high, half))
    return exact.add(exact.scaleb(_product(exact, high, scale), half), _product(exact, low, scale))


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
