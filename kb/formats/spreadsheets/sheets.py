"""Open a workbook of any format, choose its sheets, and find the table on each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import islice
from typing import IO
from zipfile import ZipFile

from kb.errors import HornbookError
from kb.formats.spreadsheets import ods, xls, xlsx
from kb.formats.spreadsheets.workbook import Rows, Sheet, Workbook
from kb.formats.tables.dates import spreadsheet_day
from kb.formats.tables.errors import TableError, TableFault, comma_list, quote_atom
from kb.formats.tables.grid import (
    MAX_COLUMNS,
    Block,
    Cell,
    Grid,
    ReadRequest,
    Spool,
    block_from_rows,
)
from kb.formats.tables.header_detection import SAMPLED_ROWS, Header, Row, find_header
from kb.support.english import printable

MAX_UNPACKED_BYTES = 2 << 30  # of a workbook once it is unpacked
MAX_UNPACK_RATIO = 200  # by which a workbook may grow on unpacking; real ones grow by about 10
SMALL_BYTES = 16 << 20  # up to which it may grow by any ratio
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how an .xls file starts, and an .xlsx file with a password
NOTES = re.compile(r"(?i)read ?me|notes?|about|info|instructions|cover|metadata|help")


def read_grids(request: ReadRequest) -> Iterator[Grid]:
    """Yield a table for each sheet that the request asks for."""
    file = request.resources.enter_context(request.path.open("rb"))
    with _reporting_damage(request):
        book = _open(request, file)
        sheets = {sheet.title: sheet for sheet in book.sheets}
        used = [title for title, sheet in sheets.items() if _row_widths(sheet, 1)]
        shown = [title for title in used if not sheets[title].is_hidden]
        if any(not NOTES.fullmatch(title) for title in shown):
            shown = [title for title in shown if not _is_notes(sheets[title])]
    hidden = [title for title in used if title not in shown]
    chosen = request.choose(list(sheets), "sheet", shown)
    if not chosen and hidden:
        cause, option = (
            "only hidden sheets have anything in them",
            f"sheet({quote_atom(hidden[0])})",
        )
        raise request.fail(1, cause, "choose one, as in {}", option)
    if not chosen:
        raise request.fail(1, "no sheet has anything in it", "a table needs at least its header")
    for title in chosen:
        with _reporting_damage(request):
            grid = SheetTable(request, sheets[title], is_alone=shown == [title]).grid(book.epoch)
        if request.options.table is None and title == chosen[0] and title in shown and hidden:
            others = comma_list(map(quote_atom, hidden))
            grid.remarks.append(f"left out as hidden or as notes: {others}; sheet(Name) reads one")
        yield grid


@contextmanager
def _reporting_damage(request: ReadRequest) -> Iterator[None]:
    try:
        yield
    except (HornbookError, MemoryError):
        raise
    except Exception as error:  # damage shows as an error of any kind, from any of the parsers
        detail = printable(str(error)[:80]) or "unreadable"
        cause = f"this is not a workbook, or it is damaged or has a password ({detail})"
        raise request.fail(1, cause, "save it again as .xlsx or CSV, without a password") from None


def _open(request: ReadRequest, file: IO[bytes]) -> Workbook:
    """Open a workbook by its content, since many have the file ending of another format."""
    start = file.read(len(OLD_OFFICE))
    if not start:
        raise request.fail(1, "the file is empty")
    if start == OLD_OFFICE:
        return xls.read_workbook(file)
    archive = request.resources.enter_context(ZipFile(file))
    size = sum(member.file_size for member in archive.infolist())
    if size > min(
        MAX_UNPACKED_BYTES, max(SMALL_BYTES, MAX_UNPACK_RATIO * request.path.stat().st_size)
    ):
        cause = (
            f"it would unpack to {size >> 20:,} MiB, which is too much for a workbook of its size"
        )
        raise request.fail(1, cause, "save it as CSV")
    if "xl/workbook.bin" in archive.namelist():
        raise request.fail(1, "this is a binary .xlsb workbook", "save it as .xlsx or CSV")
    if ods.CONTENT in archive.namelist():
        return ods.read_workbook(archive, request)
    return xlsx.read_workbook(archive)


def _row_widths(sheet: Sheet, count: int) -> list[int]:
    """Return how many cells each of the first rows has."""
    return [len(cells) for _, cells in islice(sheet.rows(lambda done: None), count)]


def _is_notes(sheet: Sheet) -> bool:
    """Tell whether this is a page of remarks: so named, and with one cell to a row."""
    return bool(NOTES.fullmatch(sheet.title)) and max(_row_widths(sheet, SAMPLED_ROWS)) == 1


class SheetTable:
    """The table on a sheet, whose rows are spooled as it is made."""

    def __init__(self, request: ReadRequest, sheet: Sheet, is_alone: bool) -> None:
        self._request, self._sheet, self._layout = request, sheet, sheet.layout
        self._title = "" if is_alone else sheet.title
        self._label = request.label if is_alone else request.part_label(sheet.title)
        self._used: set[int] = set()  # columns
        self._last_line = 0
        self._spool = Spool(request, self._measure_rows())

    def _measure_rows(self) -> Rows:
        for line, cells in self._sheet.rows(self._request.progress):
            self._last_line = line
            self._used.update(cells)
            if len(self._used) > MAX_COLUMNS:
                cause = (
                    f"the sheet {quote_atom(self._sheet.title)} has over {MAX_COLUMNS:,} columns"
                )
                raise self._request.fail(1, cause)
            yield line, cells

    def grid(self, epoch: date) -> Grid:
        header = self._header()
        self._refuse_sums(header.line)
        if totals := sorted({area.top for area in self._layout.totals}):
            header.remarks.append(f"left out the totals in row {comma_list(map(str, totals), 5)}")

        def blocks() -> Iterator[Block]:
            for batch, done in self._rows(header.line):
                if batch:
                    yield block_from_rows(
                        [row for _, row in batch], [line for line, _ in batch], done
                    )

        return Grid(
            self._label,
            header.cells,
            header.line,
            blocks,
            self._title,
            numbering=partial(spreadsheet_day, epoch=epoch),
            remarks=header.remarks,
        )

    def _header(self) -> Header:
        wanted = self._request.options.header
        rows = (row for batch, _ in self._rows((wanted or 1) - 1) for row in batch)
        first = list(islice(rows, SAMPLED_ROWS))
        banners = {area.top for area in self._layout.merged if area.right > area.left}
        header = find_header(self._label, first, wanted, banners)
        if not header.cells:
            raise self._request.fail(1, f"the sheet {quote_atom(self._sheet.title)} is empty")
        if wanted is None and header.line in self._layout.headless:
            return Header([""] * len(header.cells), header.line - 1, [])
        return header

    def _refuse_sums(self, after: int) -> None:
        """Stop at a row that adds up others, unless `last_row` is given."""
        marked = {area.top for area in self._layout.totals}
        sums = [each for each in self._layout.sums if each[0] > after and each[0] not in marked]
        if not sums or self._request.options.last_row:
            return
        line, column = min(sums)
        keep = f"last_row({self._last_line})"
        if all(each == line for each, _ in sums) and line == self._last_line:
            remedy, option = (
                f"leave it out with {{}}, or keep it with {keep}",
                f"last_row({line - 1})",
            )
        else:
            remedy, option = "delete the rows of totals, or keep every row with {}", keep
        cause = "this row is a total of other rows"
        raise TableError(TableFault(self._label, line, cause, remedy, option, column))

    def _rows(self, after: int) -> Iterator[tuple[list[Row], float]]:
        """Yield the rows below a line, less totals. A cell merged downwards stands in each row."""
        columns, last = sorted(self._used), self._request.options.last_row
        starts = defaultdict(list)
        for area in self._layout.merged | self._layout.totals:
            starts[area.top].append(area)
        covered: dict[int, tuple[int, Cell]] = {}  # by column: its last row, and the value
        for batch, done in self._spool:
            rows: list[Row] = []
            for line, cells in batch:
                for area in starts.get(line, ()):
                    for column in columns:
                        if area.left <= column <= area.right:
                            is_shown = column == area.left and area not in self._layout.totals
                            covered[column] = area.bottom, cells.get(column, "") if is_shown else ""
                if covered:
                    covered = {column: run for column, run in covered.items() if run[0] >= line}
                    cells |= {column: value for column, (_, value) in covered.items()}
                    if all(value == "" for value in cells.values()):
                        continue
                if after < line <= (last or line):
                    rows.append((line, [cells.get(column, "") for column in columns]))
            yield rows, done
