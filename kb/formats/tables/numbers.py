"""Parse the numbers in cells: `1,200.50`, `1.200,50 €`, `(35)`, `35%`."""

import re
from decimal import Decimal
from typing import NamedTuple

from kb.formats.tables.errors import BadCell
from kb.support.lazy_patterns import lazy_pattern

MAX_NUMBER_CHARACTERS = 200  # of a number; a longer row of digits is text
MAX_EXPONENT = 308
ENGLISH_UNITS = ("£", "$", "¥", "₹")  # beside which a point is the decimal mark
CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|kr|zł|Kč"
CURRENCY = rf"(?:US|AU?|CA?|NZ|HK|R)?\$|[£¥₠-₿]|{CURRENCY_CODES}"
NUMBER = lazy_pattern(
    rf"(?P<sign>[-+−–]?)(?:(?P<before>{CURRENCY})\s*)?(?P<inner>[-−–(]?)"
    r"(?P<digits>[0-9](?:[0-9.,'’\s]*[0-9])?|[.,][0-9]+)(?P<exponent>[eE][-+]?[0-9]{1,3})?"
    rf"(?:\s*(?P<after>{CURRENCY}|%))?(?P<last>[-)]?)"
)
GROUPED = r"[1-9][0-9]{0,2}(G)[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
DIGITS = {
    mark: lazy_pattern(rf"(?:{GROUPED}|[0-9]*)(?:\{mark}[0-9]+)?".replace("G", groups))
    for mark, groups in ((".", "[,'’ \xa0\u202f\u2009]"), (",", "[.'’ \xa0\u202f\u2009]"))
}
# A number with a leading zero, a telephone number, an internet address, and an id such as 12E3
CODE = re.compile(r"0[0-9].*|\+[0-9 ]{8,}|(?:[0-9]{3}\.){3}[0-9]{3}|[0-9]+E[0-9]+")
PLAIN_INTEGERS = re.compile(r"(?:[1-9][0-9]{0,17}+\0|0\0)++")
DIGIT_SET = frozenset("0123456789")
WORD_LETTERS = set(range(ord("a"), ord("z") + 1)) - set(f"e{CURRENCY_CODES}".encode())
ALL_BUT_WORD_LETTERS = bytes(set(range(1, 256)) - WORD_LETTERS)  # and NUL, which ends a cell


class Numeral(NamedTuple):
    """A number as written. `marks` has each decimal mark with which it makes sense."""

    digits: str
    exponent: str
    is_negative: bool
    unit: str
    marks: str

    @property
    def is_ambiguous(self) -> bool:
        return len(self.marks) == 2 and ("." in self.digits or "," in self.digits)

    def value(self, mark: str) -> Decimal:
        whole, _, fraction = self.digits.partition(mark)
        text = "".join(filter(str.isdigit, whole)) + (f".{fraction}" if fraction else "")
        power = int(self.exponent[1:] or 0) - 2 * (self.unit == "%")
        return Decimal(f"{'-' * self.is_negative}{text}e{power}")


def has_digit(text: str) -> bool:
    return not DIGIT_SET.isdisjoint(text)


def are_plain_integers(joined: str) -> bool:
    """Tell whether cells, with a NUL between each two, have no sign, separator or leading zero."""
    return PLAIN_INTEGERS.fullmatch(f"{joined}\0") is not None


def may_have_numeral(cells: list[str]) -> bool:
    """Tell quickly whether some cell lacks the small letters that no number is written with."""
    joined = "\0".join(cells).encode(errors="replace")
    return b"\0\0" in b"\0%b\0" % joined.translate(None, ALL_BUT_WORD_LETTERS)


def read_numeral(text: str) -> Numeral | None:
    """Return the parts of a number as written, or None if the text is no number."""
    if not has_digit(text):
        return None
    if text.isascii() and text.isdigit() and len(text) <= MAX_NUMBER_CHARACTERS:
        return Numeral(text, "", False, "", "".join(DIGITS))
    is_bracketed = text[:1] == "(" and text[-1:] == ")"
    text = text[1:-1] if is_bracketed else text
    found = NUMBER.fullmatch(text) if len(text) <= MAX_NUMBER_CHARACTERS else None
    if not found or (found["before"] and found["after"]):
        return None
    signs = "()" * is_bracketed + found["sign"] + found["inner"] + found["last"]
    marks = "".join(mark for mark, form in DIGITS.items() if form.fullmatch(found["digits"]))
    if not marks or signs not in ("", "+", "-", "−", "–", "()"):
        return None
    unit = found["before"] or found["after"] or ""
    return Numeral(found["digits"], found["exponent"] or "", signs not in ("", "+"), unit, marks)


class NumberStyle(NamedTuple):
    """How a column writes numbers.

    The decimal `mark` is None if no cell shows it. If `unit` is None, any unit is accepted.
    """

    mark: str | None
    unit: str | None

    def read(self, numeral: Numeral) -> Decimal:
        if self.mark is None and numeral.is_ambiguous:
            readings = " or ".join(f"{numeral.value(mark).normalize():f}" for mark in ".,")
            remedy = "say which with {} or decimal_mark(point)"
            raise BadCell(f"could be {readings}", remedy, "decimal_mark(comma)")
        if self.mark and self.mark not in numeral.marks:
            cause = (
                f"does not have a {'point' if self.mark == '.' else 'comma'} as its decimal mark"
            )
            remedy = (
                "mend it, or set decimal_mark(comma) or decimal_mark(point), or keep text with {}"
            )
            raise BadCell(cause, remedy, "columns([COLUMN:text])")
        if (
            self.unit is not None
            and self.unit != numeral.unit
            and (numeral.unit or self.unit == "%")
        ):
            others = f"are in {self.unit}" if self.unit else "are plain numbers"
            remedy = "mend it, or take each as it stands with {}"
            raise BadCell(f"stands among others that {others}", remedy, "columns([COLUMN:decimal])")
        return numeral.value(self.mark or numeral.marks[0])


def checked_range(number: Decimal) -> Decimal:
    """Return a number, with no sign on a zero. Raises BadCell if no float is of its size."""
    if not number.is_finite() or (number and abs(number.adjusted()) >= MAX_EXPONENT):
        raise BadCell(
            "is out of range", "keep the column as text with {}", "columns([COLUMN:text])"
        )
    return number or Decimal("0.0" if number.as_tuple().exponent else 0)
