"""Convert terms to JSON values and CSV cells. Text in a cell never runs as a formula."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

from kb.json_text import json_line
from kb.numerals import DecimalFraction, write_number
from kb.row_templates import RowTemplate, Show, Speller
from kb.support import deferred
from kb.support.english import reads_as_verb
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound, Number, String, Term, Var

BLANK = "blank"  # `blank(N)` stands for an empty cell, and no two cells of an engine share an N
UNCERTAIN = "$uncertain"  # the first goal of a clause that rests on unknown cells, which it names
MOST_NAMED = 5  # cells, in one sentence
# Apostrophes before such a start get one more, so that taking one off always gives the text back.
FORMULA = lazy_pattern(r"'*(?:[\t\r]|\s*[-=+@])")


class UnknownCell(NamedTuple):
    """A blank cell whose value is not known. `row` is its row's key as text, if there is one."""

    column: str
    row: str | None = None
    source: str | None = None  # the file and the line

    @property
    def is_keyed(self) -> bool:
        return self.row is not None and self.source is not None

    def __str__(self) -> str:
        return f"{self.column} of {self.row}" if self.row else self.column

    @property
    def in_words(self) -> str:
        words = self.column.replace("_", " ")
        name = f"“{words}” entry" if reads_as_verb(words) else words
        return f"the {self._replace(column=name)}"

    @property
    def cited(self) -> str:
        return self.with_source(str(self))

    def with_source(self, name: str) -> str:
        return f"{name} ({self.source})" if self.source else name


def cells_in_words(cells: Sequence[UnknownCell], *, in_english: bool = False) -> str:
    """Return the first few of some cells, each with its place, and how many more there are."""
    named = [x.with_source(x.in_words) if in_english else x.cited for x in cells[:MOST_NAMED]]
    more = f" and {len(cells) - MOST_NAMED:,} more" if len(cells) > MOST_NAMED else ""
    return ", ".join(named) + more


@dataclass(slots=True, eq=False)
class Blank:
    """An unknown value in a row. If it `is_whole_fact`, not even the fact is known to hold."""

    number: int
    cell: UnknownCell
    is_whole_fact: bool = False


def to_json(term: Term) -> object:
    """Return `term` as strings, numbers, lists and `{"functor": ..., "args": [...]}` objects.

    A variable gives its name and a rational the nearest float. A number that JSON cannot hold,
    such as infinity, gives its Prolog text. An exact decimal stays as it is: `str` spells it.
    """
    if not isinstance(term, Compound | list):
        return _scalar(term)
    result: list[object] = []
    pending: list[tuple[Term, list[object]]] = [(term, result)]
    while pending:
        term, siblings = pending.pop()
        if isinstance(term, Compound | list):
            children: list[object] = []
            if isinstance(term, Compound):
                siblings.append({"functor": term.functor, "args": children})
            else:
                siblings.append(children)
            parts = term.args if isinstance(term, Compound) else term
            pending.extend((part, children) for part in reversed(parts))
        else:
            siblings.append(_scalar(term))
    return result[0]


def _scalar(term: str | int | Fraction | float | String | Var) -> object:
    if isinstance(term, str | int) or type(term) is DecimalFraction:
        return term
    if isinstance(term, String):
        return term.text
    if isinstance(term, Var):
        return term.name
    try:
        return float(term) if math.isfinite(term) else write_number(term)
    except OverflowError:
        return write_number(term)


def escape_formula(text: str) -> str:
    """Return a cell for some text, with a leading apostrophe if it looks like a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def unescape_formula(cell: str) -> str:
    """Return the text that `escape_formula` made a cell of."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def iso_date(value: Term) -> str | None:
    """Return `2026-12-31` for a `date/3` term that is a day of the calendar."""
    if isinstance(value, Compound) and value.functor == "date" and len(value.args) == 3:
        year, month, day = value.args
        if type(year) is int and type(month) is int and type(day) is int:
            return _iso(year, month, day)
    return None


@lru_cache(maxsize=1024)
def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        return None


def is_blank(value: Term) -> bool:
    """Tell whether a value stands for an empty cell of a table."""
    return (
        isinstance(value, Compound) and value.functor == BLANK and [*map(type, value.args)] == [int]
    )


def csv_cell(value: Term, show: Show) -> str:
    """Return the CSV cell for a value. `show` writes those that a spreadsheet has no type for."""
    if isinstance(value, str):
        return escape_formula(value)
    if isinstance(value, Number):
        text = to_json(value)
        return escape_formula(text) if isinstance(text, str) else str(text)
    if isinstance(value, String):
        return escape_formula(value.text)
    return "" if is_blank(value) else iso_date(value) or escape_formula(show(value))


def csv_line(delimiter: str) -> Callable[[Iterable[str]], str]:
    """Return a function that joins cells into a line, with its line end."""
    # `writerow` returns what `write` does. A line end is quoted only if it is in the terminator.
    lines = SimpleNamespace(write=lambda row: f"{row[:-2]}\n")
    return deferred.csv.writer(lines, delimiter=delimiter, lineterminator="\r\n").writerow


def csv_template(width: int, delimiter: str, speller: Speller) -> RowTemplate:
    """Return the template of a line with its line end. `speller` gives cells, yet to be quoted."""
    line = csv_line(delimiter)

    def quoting(row: Sequence[Term]) -> Show:
        cell = speller(row)
        # An empty cell is quoted only if it stands alone, since an empty line is not a row.
        return lambda value: line([text])[:-1] if (text := cell(value)) or width == 1 else ""

    return RowTemplate(["", *[delimiter] * (width - 1), "\n"], quoting)


def json_template(keys: Sequence[str], convert: Callable[[Term], object] = to_json) -> RowTemplate:
    """Return the template of an object with these keys, on one line and with no line end."""
    texts = [f"{', ' if place else '{'}{json_line(key)}: " for place, key in enumerate(keys)]

    def show(value: Term) -> str:
        return json_line(convert(value))

    return RowTemplate([*texts, "}" if keys else "{}"], lambda row: show)
