"""A question, and what counts as an answer to it."""

import math
import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from inference.expert.askables import Askable, Kind, is_same
from inference.expert.certainty import shown
from inference.explain.nodes import Proof
from kb.errors import HornbookError
from kb.terms import Compound, Number, String, Term, substituted
from kb.writer import show, write_term

# True, False or a certainty between; a choice, a number or a text; None for unknown.
Value = bool | Term | None
YES = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NUMERAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
GRADED = re.compile(rf"(?:([a-z]+)[ ,(]*)?({NUMERAL}) *(%?)\)?", re.ASCII)
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
LONGEST_NUMERAL = 400  # characters
QUOTED = 40  # characters of a bad answer


class BadAnswer(HornbookError, ValueError):
    """An answer that does not fit its question. Its text says what is wanted."""


@dataclass(frozen=True, eq=False)
class Question:
    """`goal` has a variable where the answer goes, unless that is yes or no.

    `why` has the rules that need the answer, innermost first, each with its `text` and `source`.
    """

    goal: Term
    text: str
    _askable: Askable = field(repr=False)
    _key: tuple[str, str] = field(repr=False)
    _is_exact: bool = field(repr=False)  # the program has exact decimals
    _is_graded: bool = field(repr=False)  # and certainty factors
    why: tuple[Proof, ...] = field(default=(), repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return self.text

    @property
    def kind(self) -> Kind:
        return self._askable.kind

    @property
    def choices(self) -> tuple[Term, ...]:
        return self._askable.choices

    @property
    def low(self) -> Number | None:
        return self._askable.low

    @property
    def high(self) -> Number | None:
        return self._askable.high

    @property
    def wanted(self) -> str:
        """What an answer must be, in words."""
        if self.kind == "yes_no":
            return "yes or no" + ", or a certainty from -1 to 1" * self._is_graded
        if self.kind == "one_of":
            return f"one of {', '.join(map(write_term, self.choices))}"
        if self.kind == "text":
            return "some text"
        low, high = (None if each is None else show(each) for each in (self.low, self.high))
        if low and high:
            return f"a number from {low} to {high}"
        return "a number" + (f" of at least {low}" if low else f" of at most {high}" * bool(high))

    def read(self, answer: Any) -> bool | Term:
        """Return the value that an answer stands for. Raises BadAnswer."""
        plain = answer.text if isinstance(answer, String) else answer
        plain = plain.strip() if isinstance(plain, str) else plain
        value: Value
        if self.kind == "yes_no":
            value = _yes_or_no(plain)
        elif self.kind == "one_of":
            value = self._choice(answer, plain)
        elif self.kind == "number":
            value = self._number(plain)
        else:
            is_text = isinstance(plain, str | int | float) and not isinstance(plain, bool)
            value = (str(plain) or None) if is_text else None
        if value is None:
            given = write_term(plain) if isinstance(plain, Compound) else f"{plain!s:.{QUOTED + 1}}"
            given = given if len(given) <= QUOTED else f"{given[:QUOTED]}..."
            raise BadAnswer(f"the answer must be {self.wanted}" + f", not {given!r}" * bool(given))
        return value

    def _choice(self, answer: Any, plain: Any) -> Term | None:
        for choice in self.choices:
            if not isinstance(answer, bool) and type(choice) is type(answer) and choice == answer:
                return choice
        typed = write_term(plain) if isinstance(plain, Compound | list) else str(plain)
        number = _as_number(plain, True)
        for fits in (
            lambda choice: write_term(choice) == typed,
            lambda choice: _folded(write_term(choice)) == _folded(typed),
            lambda choice: isinstance(choice, Number) and _as_number(choice, True) == number,
            lambda choice: isinstance(choice, str) and YES.get(choice) is plain is not None,
        ):
            found = [*filter(fits, self.choices)]
            if found:
                return found[0] if len(found) == 1 else None
        return None

    def _number(self, plain: Any) -> Number | None:
        exact = _as_number(plain, True)
        if exact is None:
            return None
        low, high = (_as_number(each, True) for each in (self.low, self.high))
        if (low is not None and exact < low) or (high is not None and exact > high):
            return None
        return plain if isinstance(plain, Fraction) else _as_number(plain, self._is_exact)

    def _fact(self, value: Term) -> Term:
        place = self._askable.value
        return self.goal if place is None else substituted(self.goal, {place: value})

    def _offers(self, value: Term) -> bool:
        return self.kind != "one_of" or any(is_same(value, each) for each in self.choices)

    def _said(self, value: Value) -> str:
        """Return the question with its answer."""
        if value is None:
            words = "unknown"
        elif self.kind != "yes_no":
            words = write_term(value)
        else:
            assert isinstance(value, bool | float)
            words = "yes" if value > 0 else "no"
            words += f", with certainty {shown(abs(value))}" if isinstance(value, float) else ""
        return f"{self.text} {words}"


def _folded(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split()).replace(", ", ",")


def _yes_or_no(plain: Any) -> bool | float | None:
    """A bare 0 is no, as it is in a spreadsheet."""
    if isinstance(plain, bool) or type(plain).__name__ in ("bool", "bool_"):
        return bool(plain)
    sign = 1
    if isinstance(plain, str):
        text = plain.lower().removesuffix(".")
        graded = GRADED.fullmatch(text)
        if not graded:
            return YES.get(text)
        word, numeral, percent = graded.groups()
        number = _as_number(numeral, True)
        if number is None or (word and (word not in YES or number <= 0)):
            return None
        plain, sign = Fraction(number) / (100 if percent else 1), 1 if YES.get(word, True) else -1
    number = _as_number(plain, True)
    if number is None or not -1 <= number <= 1:
        return None
    return sign * number > 0 if number in (-1, 0, 1) else float(sign * number)


def _as_number(plain: Any, is_exact: bool) -> Number | None:
    """A whole number is an integer, however it is written, so that it matches one in a rule."""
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
