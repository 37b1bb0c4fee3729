"""Read a table of cases to interview, in which a bad cell or a ragged row spoils no other row."""

import shutil
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from heapq import merge
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.formats.tables.column_types import (
    SPREADSHEET_ERRORS,
    ColumnConverter,
    ColumnProfile,
    classify_cell,
)
from kb.formats.tables.errors import BadCell, TableError
from kb.formats.tables.grid import Cell, Grid, ReadRequest, TermCell, UnreadableCell, open_grids
from kb.formats.tables.options import BadOption, ColumnType, Options, read_options
from kb.formats.tables.table import Table
from kb.reader import Syntax, read_term
from kb.sources import open_source, reporting_read_errors

RAGGED = "this row has more or fewer cells than the table has columns"
NOT_FOR_CASES = ("required", "prefix", "repeated_keys")  # options that only facts have a use for


@dataclass(frozen=True, slots=True)
class CaseCell:
    """A cell as `text`, and in plain digits if it is a `number`.

    `doubt` says why it cannot be trusted as a number, and `fault` why it is no answer at all.
    """

    text: str
    number: str | None = None
    doubt: str | None = None
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Case:
    """One row of a table of cases. A row with a `fault` has no cells."""

    line: int
    cells: tuple[CaseCell, ...]
    fault: str | None = None


class CaseTable(Table):
    """A table with a case to interview in each row.

    Each cell is read both as text and as a number, since only its question can say which it is.
    `count` is the number of cases, and `key` the index of the column that the option `key` names.
    """

    def __init__(self, grid: Grid, request: ReadRequest, *, reports_ragged: bool) -> None:
        super().__init__(grid, request)
        whole = sum(len(block.lines) for block in self._cells())
        self._ragged = sorted(request.skipped) if reports_ragged else []
        if self._ragged:
            self.remarks[:] = [each for each in self.remarks if "ragged row" not in each]
        self.count = whole + len(self._ragged)
        self.key = None if self._options.key is None else self.index(self._options.key)

    def _converters(
        self, types: dict[int, ColumnType], profiles: dict[int, ColumnProfile]
    ) -> list[ColumnConverter]:
        return super()._converters(dict.fromkeys(self._positions, "number"), profiles)

    def cases(self) -> Iterator[Case]:
        ragged = (Case(line, (), RAGGED) for line in self._ragged)
        return merge(self._whole_cases(), ragged, key=attrgetter("line"))

    def _whole_cases(self) -> Iterator[Case]:
        for block in self._cells():
            columns = [
                [_read_cell(cell, column) for cell in block.columns[position]]
                for position, column in zip(self._positions, self.columns, strict=True)
            ]
            yield from map(Case, block.lines, zip(*columns, strict=True))


def _read_cell(cell: Cell, column: ColumnConverter) -> CaseCell:
    if isinstance(cell, UnreadableCell):
        return CaseCell("", fault=f"is {cell.what}; {cell.remedy}")
    if isinstance(cell, TermCell):
        return CaseCell(str(cell), fault="holds more than one value")
    if not isinstance(cell, str):
        return CaseCell(format(Decimal(cell), "f"), format(Decimal(cell), "f"))
    text = unicodedata.normalize("NFC", cell).strip()
    if SPREADSHEET_ERRORS.fullmatch(text):
        return CaseCell(text, fault=f"is {text}, a spreadsheet's error")
    if not text or classify_cell(text)[1] is None:
        return CaseCell(text)
    try:
        number = column.term(text)
    except BadCell as bad:
        remedy = _as_option(bad.remedy, bad.option).replace("{}", bad.option)
        advice = "" if "COLUMN" in remedy else f"; {remedy}"
        return CaseCell(text, doubt=f"is {text!r}, which {bad.cause}{advice}")
    assert isinstance(number, int | Fraction)
    exact = number if isinstance(number, int) else number.numerator / Decimal(number.denominator)
    return CaseCell(text, format(Decimal(exact), "f"))


def read_case_options(text: str) -> Options:
    """Return the options of `load_facts` that `--input-options` lists."""
    listed = text.strip().removesuffix(".").removeprefix("[").strip()
    listed = listed.removesuffix("]") if text.lstrip().startswith("[") else listed
    try:
        terms = read_term(f"[{listed}]", Syntax()).term
        options = read_options(terms if isinstance(terms, list) else [terms])
    except BadOption as bad:
        raise HornbookError(f"the table's options cannot take {text!r}: {bad}") from None
    except SourceError:
        example = "'sheet(2), decimal_mark(comma)'"
        raise HornbookError(f"cannot read the table's options; write them as {example}") from None
    for name in NOT_FOR_CASES:
        if getattr(options, name):
            raise HornbookError(f"a table of cases has no use for {name}(...): leave it out")
    return options


@contextmanager
def open_cases(name: str, options: Options) -> Iterator[CaseTable]:
    """Open a table in any format, or for `-` the CSV on standard input."""
    label = "standard input" if name == "-" else name
    lenient = options._replace(ragged=options.ragged or "skip")
    with ExitStack() as resources:
        path = Path(name)
        if name == "-":
            path = _copy_to_file(sys.stdin.buffer, "input", resources)
        elif not path.exists():
            open_source(name, is_data=True)  # which says why it cannot be found
        elif path.is_fifo():
            path = _copy_to_file(resources.enter_context(path.open("rb")), path.name, resources)
        if path.suffix.lower() == ".ged":
            raise HornbookError(f"{name} is a family tree, not a table of cases")
        request = ReadRequest(path, label, lenient, path.stem, resources, lambda _: None)
        try:
            with reporting_read_errors(label):
                grid = next(open_grids(request), None)
                if grid is None:
                    raise HornbookError(f"{label} has no table in it")
                cases = CaseTable(grid, request, reports_ragged=not options.ragged)
        except TableError as error:
            faults = (x._replace(remedy=_as_option(x.remedy, x.option)) for x in error.faults)
            raise TableError(*faults) from None
        yield cases


def _as_option(remedy: str, option: str) -> str:
    return remedy.replace("{}", '--input-options "{}"', 1) if option else remedy


def _copy_to_file(pipe: BinaryIO, name: str, resources: ExitStack) -> Path:
    """Copy a pipe to a temporary file, since a table is read more than once."""
    path = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="hornbook-")), name)
    with path.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return path
