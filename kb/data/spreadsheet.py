"""Excel workbooks. A sheet is a table."""

import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kb.data.faults import atom, listed
from kb.data.grid import (
    MOST_COLUMNS,
    Block,
    Cell,
    Exact,
    Grid,
    Request,
    Spool,
    Unreadable,
    by_column,
)
from kb.data.heading import SAMPLED_ROWS, Row, find_heading
from kb.errors import HornbookError

MOST_BYTES = 2 << 30  # of a workbook once it is unpacked
MOST_RATIO = 200  # by which a workbook may grow on unpacking; real ones grow by about 10
SMALL_BYTES = 16 << 20  # up to which it may grow by any ratio
MONEY = re.compile(r"[%£¥₠-₿]|\$(?!-)|\b(?:USD|EUR|GBP|CHF)\b")  # `[$-409]` only names a language
NOTES = re.compile(r"(?i)read ?me|notes?|about|info|instructions|cover|metadata|help")
UNCALCULATED = Unreadable(
    "a formula whose result was never saved", "open the workbook in a spreadsheet and save it"
)
Cells = dict[int, Cell]  # those of a row that are not empty, by column


class _Parser(WorkSheetParser):
    """openpyxl's streaming reader hides merged cells and missing results. Its parser does not."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        is_empty = cell["value"] is None and element.get("t") != "str"
        if is_empty and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNCALCULATED
        return cell


def read_grids(request: Request) -> Iterator[Grid]:
    file = request.resources.enter_context(request.path.open("rb"))
    with _guarded(request):
        _refuse_others(request, file)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: Sheet(request, book, sheet) for sheet in book.worksheets}
        used = [title for title, sheet in sheets.items() if sheet.is_used()]
    shown = [title for title in used if book[title].sheet_state == "visible"]
    if any(not NOTES.fullmatch(title) for title in shown):
        with _guarded(request):
            shown = [title for title in shown if not sheets[title].is_notes()]
    chosen = request.choose(list(sheets), "sheet", shown)
    if not chosen:
        raise request.fail(1, "no sheet has anything in it", "a table needs at least its header")
    for title in chosen:
        with _guarded(request):
            grid = sheets[title].grid(is_alone=shown == [title])
        if request.options.table is None and title == chosen[0] and used != shown:
            others = listed(atom(each) for each in used if each not in shown)
            grid.remarks.append(f"left out as hidden or as notes: {others}; sheet(Name) reads one")
        yield grid


@contextmanager
def _guarded(request: Request) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (HornbookError, MemoryError):
        raise
    except Exception as error:  # damage shows as an error of any kind, from deep in openpyxl
        cause = f"this is not a workbook, or it is damaged ({str(error)[:80] or 'unreadable'})"
        raise request.fail(1, cause, "save it again as .xlsx or CSV") from None


def _refuse_others(request: Request, file: Any) -> None:
    if file.read(4) == b"\xd0\xcf\x11\xe0":
        cause = "this is an old .xls workbook, or it has a password"
        raise request.fail(1, cause, "save it as .xlsx without a password, or as CSV")
    with zipfile.ZipFile(file) as archive:
        if "content.xml" in archive.namelist():
            raise request.fail(1, "this is an OpenDocument file", "save it as .xlsx or CSV")
        size = sum(member.file_size for member in archive.infolist())
    if size > min(MOST_BYTES, max(SMALL_BYTES, MOST_RATIO * request.path.stat().st_size)):
        cause = (
            f"it would unpack to {size >> 20:,} MiB, which is too much for a workbook of its size"
        )
        raise request.fail(1, cause, "save it as CSV")


class Sheet:
    def __init__(self, request: Request, book: Any, sheet: Any) -> None:
        self._request, self._book, self._sheet = request, book, sheet
        self._formats: dict[int, str] = {}  # by style
        self._used: set[int] = set()  # columns
        self._merged: list[Any] = []

    def is_used(self) -> bool:
        return next(self._parsed(lambda done: None), None) is not None

    def is_notes(self) -> bool:
        """Tell whether this is a page of remarks: so named, and with one cell to a row."""
        rows = islice(self._parsed(lambda done: None), SAMPLED_ROWS)
        return bool(NOTES.fullmatch(self._sheet.title)) and all(len(row) == 1 for _, row in rows)

    def grid(self, is_alone: bool) -> Grid:
        request, title = self._request, self._sheet.title
        label = request.label if is_alone else request.part_label(title)
        self._spool = Spool(request, self._parsed(request.progress))
        if len(self._used) > MOST_COLUMNS:
            raise request.fail(1, f"the sheet {atom(title)} has over {MOST_COLUMNS:,} columns")
        start = (request.options.header or 1) - 1
        rows = (row for batch, _ in self._rows(start) for row in batch)
        banners = {area.min_row for area in self._merged if area.max_col > area.min_col}
        heading = find_heading(
            label, list(islice(rows, SAMPLED_ROWS)), request.options.header, banners
        )
        if not heading.cells:
            raise request.fail(1, f"the sheet {atom(title)} is empty")

        def blocks() -> Iterator[Block]:
            for batch, done in self._rows(heading.line):
                if batch:
                    yield by_column([row for _, row in batch], [line for line, _ in batch], done)

        title = "" if is_alone else title
        return Grid(
            label,
            heading.cells,
            heading.line,
            blocks,
            title,
            epoch=self._book.epoch.date(),
            remarks=heading.remarks,
        )

    def _parsed(self, progress: Callable[[float], None]) -> Iterator[tuple[int, Cells]]:
        book, sheet = self._book, self._sheet
        size = book._archive.getinfo(sheet._worksheet_path).file_size
        with sheet._get_source() as source:
            parser = _Parser(
                source,
                sheet._shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
            )
            for line, found in parser.parse():
                values = ((cell["column"], self._cell(cell)) for cell in found)
                parser.row_dimensions.clear()
                if not 0 < line < 1 << 31:
                    raise ValueError(f"it has a row {line}")
                if cells := {column: value for column, value in values if value != ""}:
                    self._used.update(cells)
                    yield line, cells
                if line % 1024 == 0:
                    progress(source.tell() / size)
            self._merged = list(parser.merged_cells.mergeCell) if parser.merged_cells else []

    def _cell(self, cell: dict[str, Any]) -> Cell:
        match value := cell["value"]:
            case None:
                return ""
            case str():
                return (
                    value.replace("_x000D_", "").replace("\r\n", "\n").replace("\xa0", " ").strip()
                )
            case bool():
                return str(value).lower()
            case int() | float():
                return self._number(value, cell["style_id"] or 0)
            case datetime() if value.time() != time():
                return value.isoformat(" ")
            case date():
                return value.isoformat()[:10]
            case time():
                return value.isoformat()
            case timedelta():
                minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
                return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        return UNCALCULATED

    def _number(self, value: int | float, style: int) -> Cell:
        if style not in self._formats:
            cell = openpyxl.cell.read_only.ReadOnlyCell(self._sheet, 1, 1, None, style_id=style)
            self._formats[style] = (cell.number_format or "") if style else ""
        form = self._formats[style]
        # A spreadsheet keeps 15 digits, and those beyond are the noise of binary arithmetic.
        number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
        if MONEY.search(form):
            return Exact(number)
        if not number.is_finite() or number != number.to_integral_value():
            return number
        if re.fullmatch("00+", form) and len(str(int(number))) < len(form):
            return str(int(number)).zfill(len(form))
        return int(number)

    def _rows(self, after: int) -> Iterator[tuple[list[Row], float]]:
        """Yield the rows below a line. A cell that is merged downwards stands in each row."""
        columns, last = sorted(self._used), self._request.options.last_row
        starts = defaultdict(list)
        for area in self._merged:
            starts[area.min_row].append(area)
        running: dict[int, tuple[int, Cell]] = {}  # by column: its last row, and the value
        for batch, done in self._spool:
            rows: list[Row] = []
            for line, cells in batch:
                for area in starts.get(line, ()):
                    running[area.min_col] = area.max_row, cells.get(area.min_col, "")
                running = {column: run for column, run in running.items() if run[0] >= line}
                cells |= {column: value for column, (_, value) in running.items()}
                if after < line <= (last or line):
                    rows.append((line, [cells.get(column, "") for column in columns]))
            yield rows, done
