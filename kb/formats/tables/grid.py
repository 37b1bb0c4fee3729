"""The interface of a format's reader: it takes a `ReadRequest` and gives a `Grid` of raw cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from decimal import Decimal
from importlib import import_module
from itertools import compress, islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from kb.formats.tables.dates import DayNumbering, spreadsheet_day
from kb.formats.tables.errors import (
    TableError,
    TableFault,
    comma_list,
    quote_atom,
)
from kb.formats.tables.options import Options
from kb.sources import data_format
from kb.support import deferred
from kb.support.name_normalising import snake_case
from kb.terms import Term
from kb.writer import write_term

# The module whose `read_grids` reads each format, by the names in `kb.sources.DATA_FORMATS`.
READERS = {
    ".csv": "kb.formats.csv",
    ".tsv": "kb.formats.csv",
    ".json": "kb.formats.json",
    ".jsonl": "kb.formats.json",
    ".xlsx": "kb.formats.spreadsheets.sheets",
    ".db": "kb.formats.sqlite",
}
BLOCK_ROWS = 4096
MAX_COLUMNS = 1000
SPOOLED_BYTES = 8 << 20  # beyond which rows wait on disk for their second reading
Item = TypeVar("Item")
Progress = Callable[[float], None]  # gets the share of a file that is done


class JsonList(list[Any]):
    """A JSON array or object within a cell. Its Decimals wait for their column to convert them."""


class JsonCompound(NamedTuple):
    """A compound term within a JSON cell. Its Decimals wait for their column to convert them."""

    name: str
    parts: tuple[Any, ...]


class TermCell(NamedTuple):
    """A cell that holds a term or a JSON array, and so fits none of the column types."""

    term: Term | JsonList | JsonCompound

    def __str__(self) -> str:
        if isinstance(self.term, JsonCompound):
            return f"{self.term.name}(...)"
        return "[...]" if isinstance(self.term, list) else write_term(self.term)


class UnreadableCell(NamedTuple):
    """A cell with no usable value, such as a spreadsheet's error.

    `what` describes it. The option `blank` can list its `text`, to count it as empty.
    """

    what: str
    remedy: str
    text: str = ""

    def __str__(self) -> str:
        return self.text or self.what


Cell: TypeAlias = str | int | Decimal | TermCell | UnreadableCell  # "" if it is empty


@dataclass(eq=False, repr=False)
class Block:
    """Some rows, by column. `done` is the share of the table that has been read."""

    columns: list[list[Any]]
    lines: Sequence[int]
    done: float


@dataclass(eq=False, repr=False)
class Grid:
    """A table that can be read more than once. `title` is its sheet's or table's own name.

    With `is_text`, every cell is a str. With `is_typed`, the format tells numbers from text, so
    digits in quotes are text. `types` has those that it declares, by position from 0. `trusted`
    has the marks that may be read the English way in `1,200` and `1.200`. A `spare` column
    is left out if it is empty, as one without a header is. In an `optional` one, the file says
    that an empty cell means "none".
    """

    label: str
    header: list[str]
    header_line: int
    blocks: Callable[[], Iterator[Block]]
    title: str = ""
    is_text: bool = False
    is_typed: bool = False
    types: dict[int, str] = field(default_factory=dict)
    trusted: str = "."
    numbering: DayNumbering = (
        spreadsheet_day  # of the days, in a column that is known to hold dates
    )
    spare: set[int] = field(default_factory=set)
    optional: set[int] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class ReadRequest:
    """What a reader is asked for. What it opens stays open until `resources` is closed.

    With a `name`, one table is wanted. A reader that spools tells `progress` its share done.
    """

    path: Path
    label: str
    options: Options
    name: str | None
    resources: ExitStack
    progress: Callable[[float], None]
    skipped: set[int] = field(default_factory=set)  # the lines of ragged rows

    def fail(
        self, line: int, cause: str, remedy: str = "", option: str = "", column: int = 1
    ) -> TableError:
        """Return an error at a line of the file, for the caller to raise."""
        return TableError(TableFault(self.label, line, cause, remedy, option, column))

    def choose(self, titles: list[str], kind: str, usual: list[str] | None = None) -> list[str]:
        """Return the sheets or tables to read: the one asked for, else the one that has the facts'
        name, else the `usual` ones.
        """
        wanted, usual = self.options.table, titles if usual is None else usual
        if wanted is None and self.name is None:
            return usual
        if isinstance(wanted, int) and str(wanted) not in titles and wanted <= len(titles):
            return [titles[wanted - 1]]
        text = str(self.name if wanted is None else wanted)
        same = [title for title in titles if title == text]
        if found := same or [
            title for title in titles if snake_case(title) == snake_case(text) != ""
        ]:
            if len(found) == 1:
                return found
            cause = f"{quote_atom(text)} could be the {kind} {' or '.join(map(quote_atom, found))}"
            raise self.fail(1, cause, "choose one, as in {}", f"{kind}({quote_atom(found[0])})")
        if wanted is None and len(usual) <= 1:
            return usual
        known = comma_list(map(quote_atom, titles)) or "none"
        if wanted is not None:
            raise self.fail(1, f"there is no {kind} {quote_atom(text)}", f"it has {known}")
        cause = f"it has several {kind}s: {known}"
        raise self.fail(1, cause, "choose one, as in {}", f"{kind}({quote_atom(usual[0])})")

    def part_label(self, title: str) -> str:
        """Return the label by which proofs cite one sheet or table of the file."""
        return f"{self.label}[{''.join(filter(str.isprintable, title))}]"


class Spool(Generic[Item]):
    """A temporary file of parsed rows, so that a slow format is parsed only once."""

    def __init__(self, request: ReadRequest, items: Iterable[Item]) -> None:
        self._file = deferred.tempfile.SpooledTemporaryFile(SPOOLED_BYTES)
        request.resources.enter_context(self._file)
        self._batches = 0
        pending = iter(items)
        while batch := list(islice(pending, BLOCK_ROWS)):
            deferred.pickle.dump(batch, self._file)
            self._batches += 1

    def __iter__(self) -> Iterator[tuple[list[Item], float]]:
        """Yield each batch, with the share of them that is then done."""
        position = 0
        for number in range(1, self._batches + 1):
            self._file.seek(position)
            batch = deferred.pickle.load(self._file)
            position = self._file.tell()
            yield batch, number / self._batches


def block_from_rows(rows: Sequence[Sequence[Cell]], lines: Sequence[int], done: float) -> Block:
    return Block([list(column) for column in zip(*rows, strict=True)], lines, done)


def open_grids(request: ReadRequest) -> Iterator[Grid]:
    """Yield the tables of a file. Only the reader of its format is imported."""
    reader = import_module(READERS.get(data_format(request.path), READERS[".csv"]))
    yield from reader.read_grids(request)


def filter_rows(block: Block, kept: Sequence[bool]) -> Block:
    """Return some of a block's rows."""
    columns = [list(compress(cells, kept)) for cells in block.columns]
    return Block(columns, list(compress(block.lines, kept)), block.done)
