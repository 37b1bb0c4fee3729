"""Values as the cells of a spreadsheet, in which text never runs as a formula."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import SimpleNamespace

from kb.data.batches import BLANK
from kb.terms import Compound, Number, String, Term
from kb.values import to_json

# Apostrophes before such a start get one more, so that taking one off always gives the text back.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@])")


def as_text(text: str) -> str:
    """Return a cell for some text, with a leading apostrophe if it looks like a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_text(cell: str) -> str:
    """Return the text that `as_text` made a cell of."""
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
    from datetime import date

    try:
        return date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        return None


def is_blank(value: Term) -> bool:
    """Tell whether a value stands for an empty cell of a table."""
    return (
        isinstance(value, Compound) and value.functor == BLANK and [*map(type, value.args)] == [int]
    )


def cell(value: Term, show: Callable[[Term], str]) -> str:
    """Return the CSV cell for a value. `show` writes those that a spreadsheet has no type for."""
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, Number):
        text = to_json(value)
        return as_text(text) if isinstance(text, str) else str(text)
    if isinstance(value, String):
        return as_text(value.text)
    return "" if is_blank(value) else iso_date(value) or as_text(show(value))


def csv_line(delimiter: str) -> Callable[[Iterable[str]], str]:
    """Return a function that joins cells into a line, with its line end."""
    import csv

    # `writerow` returns what `write` does. A line end is quoted only if it is in the terminator.
    lines = SimpleNamespace(write=lambda row: f"{row[:-2]}\n")
    return csv.writer(lines, delimiter=delimiter, lineterminator="\r\n").writerow
