"""The Python values that stand for terms, beyond the forms of `kb.terms`."""

import sys
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import TYPE_CHECKING

from kb.errors import NotATerm
from kb.numerals import DecimalFraction, write_number
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime

MAX_EXPONENT = 10_000  # of a Decimal, whose digits are all spelled out


def as_term(runtime: "Runtime", value: object) -> Term:
    """Return the term for a value that is not one as it stands."""
    numpy = sys.modules.get("numpy")
    if isinstance(value, bool) or (numpy and isinstance(value, numpy.bool_)):
        return "true" if value else "false"
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Decimal):
        if not value.is_finite() or abs(value.adjusted()) > MAX_EXPONENT:
            raise NotATerm(f"{value!r:.60} is not an exact number of a size that can be held")
        runtime.modules.show_decimals()
        value = Fraction(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return exact.numerator if exact.denominator == 1 else exact
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, date) and value == value:  # pandas has a NaT
        if isinstance(value, datetime) and value.time() != time():
            raise NotATerm(
                f"{value!r:.60} has a time of day: give its .date(), or its .timestamp()"
            )
        return Compound("date", (value.year, value.month, value.day))
    kinds = "a str, a number, a date, a list, a String or a Compound"
    raise NotATerm(f"{value!r:.60} is not a term: use {kinds}")


def as_value(term: Term) -> object:
    """Return the `date` or the `Decimal` that a term stands for, or else the term."""
    if isinstance(term, DecimalFraction):
        text = write_number(term)
        return Fraction(term.numerator, term.denominator) if "r" in text else Decimal(text)
    match term:
        case Compound("date", (int(year), int(month), int(day))):
            with suppress(ValueError, OverflowError):
                return date(year, month, day)
    return term
