"""Parse what a person gives as an answer: the words for yes and no, a certainty, or a number."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from kb.terms import Number

YES_NO_WORDS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NUMERAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
GRADED = re.compile(rf"(?:([a-z]+)[ ,(]*)?({NUMERAL}) *(%?)\)?", re.ASCII)
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
LONGEST_NUMERAL = 400  # characters


def parse_yes_or_no(plain: Any) -> bool | float | None:
    """Return an answer as a bool or a certainty, or None if it is neither.

    A bare 0 is no, as it is in a spreadsheet.
    """
    if isinstance(plain, bool) or type(plain).__name__ in ("bool", "bool_"):
        return bool(plain)
    sign = 1
    if isinstance(plain, str):
        text = plain.lower().removesuffix(".")
        graded = GRADED.fullmatch(text)
        if not graded:
            return YES_NO_WORDS.get(text)
        word, numeral, percent = graded.groups()
        number = parse_number(numeral, True)
        if number is None or (word and (word not in YES_NO_WORDS or number <= 0)):
            return None
        plain, sign = (
            Fraction(number) / (100 if percent else 1),
            1 if YES_NO_WORDS.get(word, True) else -1,
        )
    number = parse_number(plain, True)
    if number is None or not -1 <= number <= 1:
        return None
    return sign * number > 0 if number in (-1, 0, 1) else float(sign * number)


def parse_number(plain: Any, is_exact: bool) -> Number | None:
    """Return an answer as a number, or None if it is not one.

    A whole number is an integer, however it is written, so that it matches one in a rule.
    """
    if isinstance(plain, str):
        text = plain.replace(",", "") if GROUPED.fullmatch(plain) else plain
        text = text.replace("\N{MINUS SIGN}", "-")
        if len(text) > LONGEST_NUMERAL or not re.fullmatch(NUMERAL, text, re.ASCII | re.I):
            return None
        plain = Decimal(text)
    if isinstance(plain, bool) or not isinstance(plain, Real | Decimal):
        return None
    if isinstance(plain, Integral):
        return int(plain)
    try:
        if not math.isfinite(plain):
            return None
    except (OverflowError, ValueError):
        return None
    exact = Fraction(plain if isinstance(plain, Fraction | Decimal) else repr(float(plain)))
    return int(exact) if exact.denominator == 1 else exact if is_exact else float(exact)
