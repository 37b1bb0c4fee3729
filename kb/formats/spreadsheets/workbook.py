"""The model of a workbook that the readers of `.xlsx`, `.xls` and `.ods` files all give."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from kb.formats.tables.column_types import SPREADSHEET_ERRORS
from kb.formats.tables.errors import quote_atom, quote_cell
from kb.formats.tables.grid import Cell, UnreadableCell

UNCALCULATED = UnreadableCell(
    "a formula whose result was never saved, or is marked as out of date",
    "open the workbook in a spreadsheet, recalculate and save it",
)
SUM = re.compile(r"(?:SUM\(|SUBTOTAL\(\d+[,;] ?)([A-Z]+)(\d+):\1(\d+)\)")
Cells = dict[int, Cell]  # those of a row that are not empty, by column from 1
Rows = Iterator[tuple[int, Cells]]  # those that are not empty, each with its number from 1
Progress = Callable[[float], None]


class Area(NamedTuple):
    """A rectangle of cells, by the numbers of its first and last rows and columns."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Layout:
    """What a sheet says about its cells, apart from their values."""

    merged: set[Area] = field(default_factory=set)
    totals: set[Area] = field(default_factory=set)  # the totals rows of Excel tables
    headless: set[int] = field(default_factory=set)  # the first rows of those without a header
    sums: set[tuple[int, int]] = field(default_factory=set)  # cells that add up their columns

    def add_formula(self, formula: str, line: int, column: int) -> None:
        """Take note of a formula, written as in Excel, if it adds up others of its column."""
        found = SUM.fullmatch(formula.replace("$", "").upper())
        if (
            found
            and column_number(found[1]) == column
            and not int(found[2]) <= line <= int(found[3])
        ):
            self.sums.add((line, column))


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook. `layout` is complete once `rows` has been read to its end."""

    title: str
    is_hidden: bool
    rows: Callable[[Progress], Rows]
    layout: Layout


@dataclass(frozen=True)
class Workbook:
    """The sheets of a spreadsheet file, and the day from which it numbers its dates."""

    sheets: list[Sheet]
    epoch: date  # from which it numbers the days


def column_number(letters: str) -> int:
    """Return 1 for `A`, and 27 for `AA`."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"it has a column {quote_cell(letters)}")
    return sum((int(each, 36) - 9) * 26**power for power, each in enumerate(reversed(letters)))


def text_cell(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\xa0", " ").strip()


def error_cell(text: str) -> Cell:
    """Return a cell for an error, such as `#N/A`. Its column refuses the usual ones by itself."""
    if SPREADSHEET_ERRORS.fullmatch(text):
        return text
    remedy = f"mend it, or count it as empty with blank([{quote_atom(text)}])"
    return UnreadableCell(f"the spreadsheet's error {quote_cell(text)}", remedy, text)
