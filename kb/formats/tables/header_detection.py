"""Find the header among the first rows of a sheet or a CSV file, below any title."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from kb.formats.tables.column_types import classify_cell
from kb.formats.tables.errors import TableError, TableFault, quote_cell
from kb.formats.tables.grid import Cell, UnreadableCell
from kb.formats.tables.numbers import has_digit
from kb.support.lazy_patterns import lazy_pattern

SAMPLED_ROWS = 100
MAX_TITLE_ROWS = 30
YEAR = lazy_pattern(r"(19|20)\d\d")
CODE_OR_ADDRESS = re.compile(r"\A[^@\s]+@[^@\s]+\Z|\d+")  # what varies among ids of one form
Row = tuple[int, Sequence[Cell]]  # with its line


class Header(NamedTuple):
    """The header's cells, which are empty if there is none, and the last line before the data."""

    cells: list[str]
    line: int
    remarks: list[str]


def find_header(
    label: str, rows: list[Row], wanted: int | None, banners: Collection[int] = ()
) -> Header:
    """Return the header, given the first rows that are not blank, from line `wanted` if any.

    `banners` are the lines that have a cell merged across columns.
    """
    if wanted and (not rows or rows[0][0] != wanted):
        raise TableError(TableFault(label, wanted, "this row is empty, so it cannot be the header"))
    if not rows:
        return Header([], 0, [])
    start = _count_titles(rows, banners) if wanted is None else 0
    line, cells = rows[start]
    remarks = []
    if start:
        titles = f"row {rows[0][0]}" if start == 1 else f"rows {rows[0][0]} to {rows[start - 1][0]}"
        remarks.append(f"took {titles} for a title, and row {line} for the header")
    if wanted is None and _is_data(label, rows[start:], is_titled=start > 0):
        remarks.append(f"row {line} looks like data, not a header; header({line}) says otherwise")
    elif wanted != 0:
        names = ["" if isinstance(cell, UnreadableCell) else str(cell) for cell in cells]
        return Header(names, line, remarks)
    return Header([""] * len(cells), line - 1, remarks)


def _count_filled(cells: Sequence[Cell]) -> int:
    return sum(cell != "" for cell in cells)


def _kind(cell: Cell) -> str:
    if isinstance(cell, int | Decimal):
        return "number"
    kind = classify_cell(cell)[0] if isinstance(cell, str) and has_digit(cell) else ""
    return {"number": "number", "code": "number", "date": "date", "unordered": "date"}.get(kind, "")


def _count_titles(rows: list[Row], banners: Collection[int]) -> int:
    """Return how many rows stand above the header."""
    counts = Counter(_count_filled(cells) for _, cells in rows[1:])
    width = max(counts, key=lambda count: (counts[count], count), default=0)
    for number in range(min(MAX_TITLE_ROWS, len(rows))):
        if not _is_title(rows[number], rows[number + 1 : MAX_TITLE_ROWS + 1], width, banners):
            return number
    return 0


def _is_title(row: Row, later: list[Row], width: int, banners: Collection[int]) -> bool:
    """Tell whether a row is no header for the later ones, which mostly fill `width` cells."""
    line, cells = row
    filled, first = _count_filled(cells), str(next(cell for cell in cells if cell != ""))
    worded = [(at, each) for at, each in later if not any(map(_kind, each))]
    if first.startswith("# ") and worded and (filled < width or later[0][0] > line + 1):
        return True
    wider = [at for at, each in later if _count_filled(each) > filled]
    header = next((at for at, _ in worded if at in wider), None)
    if filled == 1 and wider:
        is_corner = len(cells) == 2 and not cells[0] and later[0][0] == line + 1
        is_sparse = header == later[0][0] and all(len(each) > 1 for _, each in later)
        return (width > 1 or is_sparse) and not is_corner
    # A row of two cells or more is the header, unless something sets it apart.
    return header is not None and (
        line in banners
        or first.endswith(":")
        or (header == wider[0] and 2 * filled <= width)
        or (header == wider[0] and filled < width and any(map(_kind, cells)))
        or (header == wider[0] and filled < width and header - 1 not in dict([row, *later]))
    )


def _is_data(label: str, rows: list[Row], is_titled: bool) -> bool:
    """Tell whether the first row is data: it has a number or a date, as has the column below."""
    (line, cells), below = rows[0], [row for _, row in rows[1:]]
    alike = [
        str(cell)
        for position, cell in enumerate(cells)
        if (kind := _kind(cell))
        and any(position < len(row) and _kind(row[position]) == kind for row in below or [cells])
    ]
    if not alike and (cell := _like_those_below(cells, below)):
        cause = f"this row has {quote_cell(cell)}, like those below it, so it may not be a header"
        remedy = f"if it is data, say so with {{}}, and otherwise with header({line})"
        raise TableError(TableFault(label, line, cause, remedy, "header(none)"))
    years = [cell for cell in alike if YEAR.fullmatch(cell)]
    if not alike or (years == alike and len(years) > 1 and _is_series(years)):
        return False
    if is_titled or years == alike:
        cause = f"this row has {quote_cell(alike[0])}, so it could be the header or data"
        remedy = "name the header's row, as in {}, or say header(none)"
        remedy += "; a file of one column may need separator(tab)" * is_titled
        raise TableError(TableFault(label, line, cause, remedy, f"header({line})"))
    return True


def _like_those_below(cells: Sequence[Cell], below: list[Sequence[Cell]]) -> str | None:
    """Return a word that stands again in its column, or has the form of all the words there."""
    rows = [row for row in below if len(cells) == 1 or list(row) != list(cells)]
    for position, cell in enumerate(cells):
        column = [str(row[position]) for row in rows if position < len(row) and row[position] != ""]
        if isinstance(cell, str) and cell and column:
            forms = {CODE_OR_ADDRESS.sub("0", each) for each in (cell, *column)}
            if cell in column or len(forms) == 1:
                return cell
    return None


def _is_series(years: list[str]) -> bool:
    steps = {int(later) - int(earlier) for earlier, later in pairwise(years)}
    return len(steps) == 1 and (len(years) > 2 or steps <= {1, -1})
