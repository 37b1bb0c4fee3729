"""Find values that a person would take for the same, though they do not unify."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse, product
from typing import Any, Self

from inference.error_messages import shown
from inference.kernel.clauses.argument_values import (
    Origins,
    letters_hash,
    sharing_letters,
    text_key,
    texts_of,
)
from inference.kernel.database import Database
from kb.formats.batches import ColumnOrigin
from kb.formats.tables.dates import DateStyle
from kb.formats.tables.errors import BadCell, quote_atom
from kb.formats.tables.numbers import read_numeral
from kb.numerals import as_decimal
from kb.support.lazy_patterns import lazy_pattern
from kb.support.name_normalising import fold_spelling
from kb.terms import Compound, String, Term

# Digits after a sign or a currency, or after the name of a day or a month
LIKE_A_VALUE = lazy_pattern(r"[^\w]{0,3}(?:[A-Z]{1,3}\W*)?\d|[A-Za-z]{3,9}[-., ].*\d")
DATE_STYLES = [DateStyle(order, None, None) for order in ("dmy", "mdy")]
TRUTHS = {"yes": "true", "no": "false"}
# Among many names that programs go by, a few differ only in their hyphens, as two packages may.
IDENTIFIER = lazy_pattern(r"[a-z0-9+.]+(?:[-_][a-z0-9+.]+)*(?<!\.)")
NAMES_PER_LIKENESS = 1000


class Spellings:
    """Texts by their folded form. Columns share one, since their keys are mostly the same.

    A text is folded only once another has its letters, or once they are looked for.
    """

    def __init__(self, db: Database) -> None:
        self.db = db
        self.several: dict[str, list[Term]] = {}  # the texts of the forms that have several
        self._folded: dict[str, list[Term]] = {}
        # See `sharing_letters`. The words for yes and no are alike without the same letters.
        self._alone: dict[int, Any] = dict.fromkeys(map(letters_hash, (*TRUTHS, *TRUTHS.values())))
        self._seen: set[Any] = set()

    def add(self, texts: Origins) -> None:
        keys = [*filterfalse(self._seen.__contains__, texts)]
        self._seen.update(keys)
        self._fold(sharing_letters(self.db, keys, self._alone))

    def of(self, form: str) -> list[Term]:
        """Return the texts that have a folded form."""
        letters = letters_hash(form)
        if (key := self._alone.get(letters)) is not None:
            self._alone[letters] = None
            self._fold([key])
        return self._folded.get(TRUTHS.get(form, form), [])

    def _fold(self, keys: list[Any]) -> None:
        texts = texts_of(self.db, keys)
        for form, text in zip(_forms(texts), texts, strict=True):
            alike = self._folded.setdefault(form, [])
            alike.append(text)
            if len(alike) > 1:
                self.several[form] = alike


class ValueSet:
    """The values of one column or place, indexed to find those that another value almost matches.

    `fetch` gives the texts and then the other values, as `column` does. A float counts as text:
    like text, it may print as a decimal without being one.
    """

    def __init__(self, fetch: Callable[[], tuple[Origins, Origins]], known: Spellings) -> None:
        self._fetch, self._known = fetch, known

    @classmethod
    def of(cls, db: Database, values: Iterable[tuple[Term, int]]) -> Self:
        texts: Origins = {}
        others: Origins = {}
        for value, origin in values:
            if isinstance(value, str | String):
                texts.setdefault(text_key(db, value), origin)
            else:
                others.setdefault(value, origin)
        return cls(lambda: (texts, others), Spellings(db))

    @cached_property
    def _fetched(self) -> tuple[Origins, Origins]:
        return self._fetch()

    @property
    def texts(self) -> Origins:
        """The origins of the texts, by `text_key`."""
        return self._fetched[0]

    @property
    def non_texts(self) -> Origins:
        return self._fetched[1]

    def every_text(self) -> list[Any]:
        return texts_of(self._known.db, self.texts)

    @cached_property
    def folded(self) -> Spellings:
        """The spellings of these texts, and perhaps of others."""
        self._known.add(self.texts)
        return self._known

    @cached_property
    def readings(self) -> dict[Term, Term]:
        """The numbers and dates that texts could be read as, each with its text."""
        return {value: text for text in self.every_text() for value in _readings(text)}

    def release(self) -> None:
        """Free the values, which can be fetched again. What is known of their spellings stays."""
        for name in ("_fetched", "readings"):
            self.__dict__.pop(name, None)

    def has(self, value: Term) -> bool:
        if isinstance(value, str | String | float):
            return text_key(self._known.db, value) in self.texts
        return value in self.non_texts

    def origin(self, value: Term) -> int:
        key = text_key(self._known.db, value)
        return self.texts[key] if key in self.texts else self.non_texts[value]

    def origin_of_any(self, text: str) -> int | None:
        """Return the origin of a text, in whatever case and spacing it is here."""
        return next(map(self.origin, self.spellings(fold_spelling(text))), None)

    def spellings(self, form: str) -> list[Term]:
        return [text for text in self.folded.of(form) if self.has(text)]

    def may_miss(self, value: Term) -> bool:
        """Tell quickly whether a value could just miss one of these."""
        if type(value) is int:
            return value in self.readings
        if type(value) is not str:
            return True
        is_numeral = bool(self.non_texts and [*_readings(value)])
        return is_numeral or self.spellings(fold_spelling(value)) not in ([], [value])

    def near_misses(self, others: "ValueSet") -> Iterator[tuple[Term, Term]]:
        """Yield each value here, with one of the others that it just misses."""
        if self.texts and others.texts:
            if self.folded is others.folded:
                forms = [*self.folded.several]
            else:
                fewer = min(self, others, key=lambda each: len(each.texts))
                forms = [*dict.fromkeys(_forms(fewer.every_text()))]
            misses = [
                (own, it)
                for form in forms
                for own, it in product(self.spellings(form), others.spellings(form))
                if own != it
            ]
            alike = {frozenset(pair) for pair in misses if all(map(_is_identifier, pair))}
            if alike and len(alike) * NAMES_PER_LIKENESS <= min(len(self.texts), len(others.texts)):
                misses = [pair for pair in misses if frozenset(pair) not in alike]
            yield from misses
        if others.non_texts and self.texts:
            shared = self.readings.keys() & others.non_texts.keys()
            yield from ((self.readings[it], it) for it in sorted(shared, key=others.origin))
        if self.non_texts and others.texts:
            shared = others.readings.keys() & self.non_texts.keys()
            yield from ((it, others.readings[it]) for it in sorted(shared, key=self.origin))


def _forms(texts: list[Any]) -> list[str]:
    """Return the folded form of each text that is no float."""
    kept = [text for text in texts if not isinstance(text, float)]
    words = (text if isinstance(text, str) else text.text for text in kept)
    return [TRUTHS.get(form, form) for form in map(fold_spelling, words)]


def _is_identifier(value: Term) -> bool:
    return isinstance(value, str) and IDENTIFIER.fullmatch(value) is not None


def _readings(text: str | String | float) -> Iterator[Term]:
    if isinstance(text, float):
        yield as_decimal(text)
        return
    text = text if isinstance(text, str) else text.text
    if not LIKE_A_VALUE.match(text):
        return
    if numeral := read_numeral(text):
        for mark in numeral.marks:
            number = Fraction(numeral.value(mark))
            yield number.numerator if number.denominator == 1 else number
    elif len(text) >= len("1/1/2026"):
        for style in DATE_STYLES:
            with suppress(BadCell):
                if day := style.read(text):
                    yield day


def _kind(value: Term) -> str:
    if isinstance(value, str | String):
        return "text" if isinstance(value, str) else "a string"
    if isinstance(value, float):
        return "a float"
    return "a date" if isinstance(value, Compound) else "a number"


def _differ_in_case(cell: Term, value: Term) -> bool:
    return str(cell).lower() == str(value).lower()


def _are_truths(cell: Term, value: Term) -> bool:
    return sum(fold_spelling(str(each)) in TRUTHS for each in (cell, value)) == 1


def describe_difference(cell: Term, value: Term) -> str:
    if _kind(cell) == _kind(value) == "text" and _are_truths(cell, value):
        return "they are two words for one answer"
    if _kind(cell) == _kind(value):
        return (
            "they differ in case"
            if _differ_in_case(cell, value)
            else "they differ in spacing or marks"
        )
    return f"one is {_kind(cell)} and the other {_kind(value)}"


def remedy_for(about: ColumnOrigin, cell: Term, other: ColumnOrigin | None, value: Term) -> str:
    """Say how to make a cell and a value match. `other` is the value's column, if it has one."""
    name = quote_atom(about.name)
    if isinstance(cell, str) and isinstance(value, str):
        remedy = "mend one of them"
        if _are_truths(cell, value) and value in TRUTHS.values():
            remedy += f", or load the table with columns([{name}:boolean])"
        elif not other:
            remedy += (
                f", or load the table with columns([{name}:one_of([{quote_atom(value)}, ...])])"
            )
        elif _differ_in_case(cell, value):
            remedy += (
                f", or give both columns the type lowercase, as in columns([{name}:lowercase])"
            )
        return f"{remedy}; if they are meant to differ, say columns([{name}:verbatim])"
    if other is None:
        kind = {"text": "text", "a date": "date", "a number": "decimal"}.get(_kind(value))
        typed = f", or load the table with columns([{name}:{kind}])" if kind else ""
        return f"write it as {shown(cell)}{typed}"
    if isinstance(cell, str):
        about, name = other, quote_atom(other.name)
    kind = "decimal" if float in (type(cell), type(value)) else "text"
    return f"give both columns one type, as by loading {about.label} with columns([{name}:{kind}])"
