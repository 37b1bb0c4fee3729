"""Convert Python values such as dates, `Decimal`s and dataclasses to terms, and back."""

import sys
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from inference.program.decimals import Decimals
from kb.errors import NotATerm
from kb.numerals import DecimalFraction, as_decimal, write_number
from kb.support.name_normalising import snake_case
from kb.terms import Compound, String, Term, Var, map_leaves

MAX_EXPONENT = 10_000  # of a Decimal, whose digits are all spelled out
TERMS = {str, int, Fraction, DecimalFraction, String, Var}


def as_term(value: Any, is_exact: bool) -> Term:
    """Convert a Python value to a term.

    Floats and `Decimal`s alike become exact decimals if `is_exact`, and otherwise floats.
    """
    return map_leaves(value, lambda part: _leaf(part, is_exact))


def as_result(decimals: Decimals, value: object) -> Term:
    """Convert what a Python predicate returned to a term for the running query."""
    if type(value) in TERMS:
        return value  # type: ignore[return-value]
    is_undecided = decimals.decision is None and not decimals.are_exact
    if is_undecided and decimals.running and has_decimal(value):
        decimals.switch_to_exact()
    return as_term(value, decimals.are_exact or (is_undecided and has_decimal(value)))


def has_decimal(value: Any) -> bool:
    """Tell whether there is a `Decimal` anywhere in a value."""
    pending, entered = [value], set[int]()
    while pending:
        part = pending.pop()
        if isinstance(part, Decimal):
            return True
        if type(part) not in TERMS and id(part) not in entered:
            entered.add(id(part))
            pending += _parts(part)
    return False


def _parts(value: Any) -> Any:
    if isinstance(value, Compound):
        return value.args
    if isinstance(value, Enum):
        return (value.value,)
    if isinstance(value, list | tuple):
        return value
    return fields_of(value).values() if is_record(value) else ()


def is_record(value: object) -> bool:
    """Tell whether a value is an instance of one of the user's dataclasses."""
    return is_dataclass(value) and not isinstance(value, type | Compound | String | Var)


def fields_of(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _leaf(value: Any, is_exact: bool) -> Term:
    if type(value) in TERMS:
        return value  # type: ignore[no-any-return]
    numpy, uuid = sys.modules.get("numpy"), sys.modules.get("uuid")  # each is slow to import
    if isinstance(value, Enum):
        return as_term(value.value, is_exact)
    if isinstance(value, bool) or (numpy and isinstance(value, numpy.bool_)):
        return "true" if value else "false"
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Decimal | Real):
        return _number(value, is_exact)
    if isinstance(value, date | time) and value == value:  # pandas has a NaT
        return _moment(value)
    if uuid and isinstance(value, uuid.UUID):
        return str(value)
    if is_record(value):
        parts = tuple(fields_of(value).values())
        return as_term(Compound(snake_case(type(value).__name__), parts), is_exact)
    kinds = "a str, a number, a date, a list, a String or a Compound"
    raise NotATerm(f"{value!r:.60} is not a term: use {kinds}")


def _number(value: Decimal | Real, is_exact: bool) -> Term:
    if isinstance(value, Decimal):
        if not value.is_finite() or abs(value.adjusted()) > MAX_EXPONENT:
            raise NotATerm(f"{value!r:.60} is not an exact number of a size that can be held")
        if not is_exact:
            return int(value) if int(value.as_tuple().exponent) >= 0 else float(value)
        above, below = value.as_integer_ratio()
        return above if below == 1 else DecimalFraction(above, below)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return exact.numerator if exact.denominator == 1 else exact
    # NumPy's shorter floats stand for what they print as, not for the bits that they are padded to.
    number = float(str(value)) if type(value).__module__ == "numpy" else float(value)
    return as_decimal(number) if is_exact else number


def _moment(value: date | time) -> Term:
    """Return the term for a date or a time.

    One with a time of day is text, as in a data table. With a zone it is put in UTC, so that the
    same moment is always the same atom.
    """
    if isinstance(value, time):
        return value.isoformat()
    if isinstance(value, datetime) and value.time() != time():
        return (value.astimezone(UTC) if value.tzinfo else value).isoformat(" ")
    return Compound("date", (value.year, value.month, value.day))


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


def plain_value(term: Term) -> Any:
    """Return a whole term as `Engine.ask` gives it, with dates, `Decimal`s and bools in it."""
    if (value := as_value(term)) is not term:
        return value
    if isinstance(term, list):
        return [*map(plain_value, term)]
    if isinstance(term, Compound):
        return Compound(term.functor, tuple(map(plain_value, term.args)))
    return term == "true" if term in ("true", "false") else term
