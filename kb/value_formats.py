"""The formats of a sentence's fields, as in `{Amount:money}`. Babel does the writing."""

import decimal
import math
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from kb.data_values import iso_date
from kb.numerals import DecimalFraction, write_number
from kb.support import deferred
from kb.support.did_you_mean import did_you_mean
from kb.templates import Field
from kb.terms import Number, Term

DEFAULT_LOCALE = "en_GB"
MOST_LISTED = 20  # items of a list; the rest are counted
MOST_DIGITS = 100  # of a number; a longer one is written plainly
MOST_KEPT = 4096  # numbers and dates that have been formatted
DATE_LENGTHS = ("short", "medium", "long", "full")
USAGE = {
    "money": "money, or money(EUR)",
    "number": "number, or number(2) for two decimal places",
    "percent": "percent, or percent(1) for one decimal place",
    "date": f"date, or date(short); the lengths are {', '.join(DATE_LENGTHS)}",
    "list": "list, or list(or)",
    "plural": "plural(child, children), or plural(year)",
    "words": "words, or words(name) to look the value up among the facts of name/2",
}


def format_fault(field: Field) -> tuple[str, str] | None:
    """Return what is wrong with a field's format, and the remedy."""
    match field.format, field.options:
        case (None | "money" | "number" | "percent" | "date" | "list", ()):
            return None
        case "words", () | (_,):
            return None
        case "money", (code,):
            if is_currency(code):
                return None
            return f"{code} is not a currency", "use an ISO 4217 code, such as EUR or USD"
        case "number" | "percent", (places,) if places.isdecimal() and len(places) <= 2:
            return None
        case "date", (length,) if length in DATE_LENGTHS:
            return None
        case "list", ("and" | "or",):
            return None
        case "plural", (_,) | (_, _) if all(field.options):
            return None
        case name, _ if name in USAGE:
            return f"the format in {field.written} has the wrong options", f"write {USAGE[name]}"
    remedy = did_you_mean(str(field.format), [*USAGE]) or f"there are {', '.join(USAGE)}"
    return f"{field.written} names no format", remedy


def is_currency(code: Term) -> bool:
    return isinstance(code, str) and code.upper() in _currencies()


def is_locale(name: Term) -> bool:
    return isinstance(name, str) and _parsed_locale(name) is not None


class Formats:
    """Applies formats, as the flags `locale` and `currency` say. The environment has no say.

    `word_tables` has the facts of each predicate that a `words` format names.
    """

    def __init__(
        self,
        locale_flag: str = DEFAULT_LOCALE,
        currency_flag: str = "",
        word_tables: Mapping[str, Mapping[Term, Term]] | None = None,
    ) -> None:
        self.locale_flag, self.currency_flag = locale_flag, currency_flag
        self.word_tables = word_tables or {}

    @cached_property
    def _locale(self) -> Any:
        return _parsed_locale(self.locale_flag) or _parsed_locale(DEFAULT_LOCALE)

    def apply(self, field: Field, value: Term, words: Callable[[Term], str]) -> str:
        """Return a value in a field's format, or in plain `words` where that does not fit it."""
        if field.format == "words" and isinstance(value, str | int):
            table = self.word_tables.get(field.options[0], {}) if field.options else {}
            return words(table[value]) if value in table else words(value).replace("_", " ")
        if field.format == "list" and isinstance(value, list):
            shown = [*map(words, value[:MOST_LISTED])]
            return self.listed(shown, len(value), "or" in field.options)
        if field.format == "plural" and isinstance(value, list):
            value = len(value)
        plain: Any = iso_date(value) if field.format == "date" else value
        is_fit = plain is not None if field.format == "date" else isinstance(plain, Number)
        text = _formatted(self, field, plain) if is_fit else None
        if text is None and field.format == "plural" and not format_fault(field):
            return f"{words(value)} {plural_of(field)}"
        return words(value) if text is None else text

    def listed(self, items: Sequence[str], count: int = 0, is_choice: bool = False) -> str:
        """Return `a, b and c`, for the first items of a list that has `count` in all."""
        shown = [*items[:MOST_LISTED]]
        if (more := max(count, len(items)) - len(shown)) > 0:
            shown.append(f"{more:,} more")
        if len(shown) < 2:
            return shown[0] if shown else "none"
        return str(deferred.format_list(shown, "or" if is_choice else "standard", self._locale))

    def date(self, field: Field, iso: str) -> str:
        length = field.options[0] if field.options else "long"
        return str(deferred.format_date(date.fromisoformat(iso), length, self._locale))

    def money(self, field: Field, amount: decimal.Decimal, is_exact: bool) -> str:
        code = (field.options[0] if field.options else self.currency_flag).upper()
        if not is_currency(code):
            return self._digits(amount, "#,##0.00", is_exact)
        return str(
            deferred.format_currency(
                amount, code, locale=self._locale, decimal_quantization=not is_exact
            )
        )

    def number(self, field: Field, number: decimal.Decimal, is_exact: bool) -> str:
        if field.options:
            return self._digits(number, _with_places(field), False)
        return self._digits(number, None, is_exact)

    def percent(self, field: Field, share: decimal.Decimal, is_exact: bool) -> str:
        places = _with_places(field) if field.options else "#,##0.##"
        pattern = self._locale.percent_formats[None].pattern.replace("#,##0", places)
        return self._digits(share, pattern, is_exact and not field.options)

    def plural(self, field: Field, count: decimal.Decimal, is_exact: bool) -> str:
        is_one = self._locale.plural_form(count) == "one"
        noun = field.options[0] if is_one else plural_of(field)
        return f"{self._digits(count, None, is_exact)} {noun}"

    def _digits(self, number: decimal.Decimal, pattern: str | None, keeps_all: bool) -> str:
        return str(
            deferred.format_decimal(
                number, pattern, self._locale, decimal_quantization=not keeps_all
            )
        )


def plural_of(field: Field) -> str:
    return field.options[1] if field.options[1:] else f"{field.options[0]}s"


@lru_cache(maxsize=MOST_KEPT, typed=True)
def _formatted(formats: Formats, field: Field, value: Any) -> str | None:
    if format_fault(field) or field.format in ("list", "words"):
        return None
    if field.format == "date":
        return formats.date(field, value)
    if not abs(value) < 10**MOST_DIGITS or (isinstance(value, float) and math.isnan(value)):
        return None
    with decimal.localcontext(decimal.Context(3 * MOST_DIGITS, decimal.ROUND_HALF_UP)):
        return str(getattr(formats, str(field.format))(field, *_as_decimal(value)))


def _as_decimal(number: Number) -> tuple[decimal.Decimal, bool]:
    """Return a number as a decimal, and whether that is exact, so that no digit may be dropped."""
    if not isinstance(number, Fraction):
        return decimal.Decimal(repr(number)), isinstance(number, int)
    text = write_number(DecimalFraction(number))
    if "r" not in text and len(text) <= 2 * MOST_DIGITS:
        return decimal.Decimal(text), True
    return decimal.Decimal(number.numerator) / number.denominator, False


def _with_places(field: Field) -> str:
    return f"#,##0.{'0' * int(field.options[0])}".removesuffix(".")


@lru_cache(maxsize=1)
def _currencies() -> frozenset[str]:
    return frozenset(deferred.list_currencies())


@lru_cache(maxsize=16)
def _parsed_locale(name: str) -> Any:
    try:
        return deferred.Locale.parse(name.replace("-", "_"))
    except (ValueError, TypeError, deferred.UnknownLocaleError):
        return None
