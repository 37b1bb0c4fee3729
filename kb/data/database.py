"""SQLite databases, which are opened read-only."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import Any

from kb.data.faults import shown
from kb.data.grid import BLOCK_ROWS, Block, Cell, Exact, Given, Grid, Request, Unreadable
from kb.diagnostics import SourceError
from kb.sources import SQLITE_HEADER
from kb.terms import String, variables

VIEW_SECONDS = 60  # that a view may take, since a recursive one need never end


def read_grids(request: Request) -> Iterator[Grid]:
    with request.path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) not in (SQLITE_HEADER, b""):
            raise request.fail(1, "this is not a SQLite database, or it is encrypted")
    with _guarded(request):
        address = f"{request.path.absolute().as_uri()}?mode=ro"
        db = request.resources.enter_context(closing(sqlite3.connect(address, uri=True)))
        db.text_factory = _text
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("BEGIN")  # so that both readings see the same rows
        kinds = dict(
            db.execute(
                "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view')"
                " AND substr(name, 1, 7) != 'sqlite_'"
            )
        )
        inner = {row[1] for row in db.execute("PRAGMA table_list") if row[2] == "shadow"}
    tables = [name for name, kind in kinds.items() if kind == "table" and name not in inner]
    chosen = request.choose(list(kinds), "table", tables)
    if not chosen:
        raise request.fail(1, "the database has no tables")
    for name in chosen:
        with _guarded(request):
            grid = _grid(request, db, name, is_view=kinds[name] == "view")
        yield grid


@contextmanager
def _guarded(request: Request) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        cause = f"a view takes over {VIEW_SECONDS} s" if str(error) == "interrupted" else error
        raise request.fail(1, f"the database cannot be read: {cause}") from None


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _grid(request: Request, db: sqlite3.Connection, name: str, is_view: bool) -> Grid:
    table = '"' + name.replace('"', '""') + '"'
    deadline = time.monotonic() + VIEW_SECONDS
    db.set_progress_handler((lambda: time.monotonic() > deadline) if is_view else None, 100_000)
    declared = {row[1]: row[2].upper() for row in db.execute(f"PRAGMA table_xinfo({table})")}
    header = [column[0] for column in db.execute(f"SELECT * FROM {table} LIMIT 0").description]
    types = [declared.get(column, "") for column in header]
    (total,) = db.execute(f"SELECT count(*) FROM {table}").fetchone()
    has_ids = not is_view and _has_row_ids(db, table, header)
    query = (
        f"SELECT *, _rowid_ FROM {table} ORDER BY _rowid_" if has_ids else f"SELECT * FROM {table}"
    )

    def blocks() -> Iterator[Block]:
        count = 0
        with _guarded(request):
            cursor = db.execute(query)
            while rows := cursor.fetchmany(BLOCK_ROWS):
                columns = list(zip(*rows, strict=True))
                lines = columns.pop() if has_ids else range(count + 1, count + len(rows) + 1)
                count += len(rows)
                cells = [
                    list(map(_reader(each), values))
                    for each, values in zip(types, columns, strict=True)
                ]
                yield Block(cells, lines, count / max(total, count))

    known = {place: found for place, each in enumerate(types) if (found := _type(each))}
    return Grid(request.part_label(name), header, 1, blocks, name, is_typed=True, types=known)


def _has_row_ids(db: sqlite3.Connection, table: str, header: list[str]) -> bool:
    """Tell whether a table's rows have ids that can be cited as lines."""
    try:
        low, high = db.execute(f"SELECT min(_rowid_), max(_rowid_) FROM {table}").fetchone()
    except sqlite3.OperationalError:
        return False
    return (
        "_rowid_" not in map(str.lower, header) and low is not None and 0 <= low <= high < 1 << 32
    )


def _type(declared: str) -> str | None:
    """Return the type that a column's declaration settles, if it does."""
    word = declared.partition("(")[0].strip()
    if word in ("DATE", "DECIMAL", "DECIMAL TEXT", "MONEY", "BOOL", "BOOLEAN"):
        return {"DA": "date", "BO": "boolean"}.get(word[:2], "decimal")
    return "text" if any(each in word for each in ("CHAR", "CLOB", "TEXT")) else None


def _reader(declared: str) -> Callable[[Any], Cell]:
    """Return how to read a column. These three types are those that `hornbook export` writes."""
    readers = {"PROLOG TEXT": _term, "DECIMAL TEXT": _decimal, "STRING TEXT": _string}
    return readers.get(declared, _cell)


def _string(value: Any) -> Cell:
    return Given(String(value)) if type(value) is str else _cell(value)


def _cell(value: Any) -> Cell:
    if type(value) is str:
        return "" if value.isspace() else value
    if type(value) is int:
        return value
    return "" if value is None else value.hex() if type(value) is bytes else Decimal(repr(value))


def _decimal(value: Any) -> Cell:
    try:
        return Exact(value) if type(value) is str else _cell(value)
    except ArithmeticError:
        return _cell(value)


def _term(value: Any) -> Cell:
    from kb.reader import Syntax, read_term

    if type(value) is not str:
        return "" if value is None else Given(value if type(value) is not bytes else value.hex())
    try:
        term = read_term(value, Syntax()).term
        if not variables(term):
            return Given(term)
    except SourceError:
        pass
    return Unreadable(f"{shown(value)}, not a term without variables", "mend it")
