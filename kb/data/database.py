"""SQLite databases, which are opened read-only."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kb.data.dates import sqlite_day
from kb.data.faults import atom, listed, shown
from kb.data.grid import BLOCK_ROWS, Block, Cell, Given, Grid, Request, Unreadable
from kb.decoding import ERRORS
from kb.diagnostics import SourceError
from kb.sources import SQLITE_HEADER, open_data
from kb.terms import String, variables
from kb.wording import printable

VIEW_SECONDS = 60  # that a view may take, since a recursive one need never end
OWN_COLLATIONS = {"BINARY", "NOCASE", "RTRIM"}


def read_grids(request: Request) -> Iterator[Grid]:
    with request.path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) not in (SQLITE_HEADER, b""):
            raise request.fail(1, "this is not a SQLite database, or it is encrypted")
    with _guarded(request, "the database"):
        db = _open(request)
        kinds = dict(
            db.execute(
                "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view')"
                " AND substr(name, 1, 7) != 'sqlite_'"
            )
        )
        inner = {row[1] for row in db.execute("PRAGMA table_list") if row[2] == "shadow"}
        tables = [name for name, kind in kinds.items() if kind == "table" and name not in inner]
        chosen = request.choose(list(kinds), "table", tables)
        if not chosen and kinds:
            option = f"table({atom(next(iter(kinds)))})"
            raise request.fail(1, "the database has only views", "choose one, as in {}", option)
        if not chosen:
            raise request.fail(1, "the database has no tables")
        if kinds[chosen[0]] == "table":
            _admit_collations(db)
        lacks = {name: lack for name in chosen if (lack := _lack(db, name))}
    readable = [name for name in chosen if name not in lacks] or chosen
    for name in readable:
        with _guarded(request, f"the {kinds[name]} {atom(name)}"):
            grid = _grid(request, db, name, kinds[name])
        if lacks and name == readable[0]:
            others = listed(f"{atom(each)} ({lack})" for each, lack in lacks.items())
            grid.remarks.append(f"left out the tables that need an extension of SQLite: {others}")
        yield grid


@contextmanager
def _guarded(request: Request, what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        cause, remedy = printable(str(error)), ""
        if cause == "interrupted":
            cause = f"it takes over {VIEW_SECONDS} s"
        elif _needs_extension(error):
            remedy = "copy its rows to a plain table, in the program that made it"
        raise request.fail(1, f"{what} cannot be read: {cause}", remedy) from None


def _open(request: Request) -> sqlite3.Connection:
    """Open a database, or a copy of it where SQLite would have to write to take in its log."""
    path = request.path.resolve()
    try:
        return _connect(request, f"{path.as_uri()}?mode=ro")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            raise
    copy = Path(request.resources.enter_context(TemporaryDirectory()), "copy")
    before = open_data(path, request.label)
    for ending in ("", "-wal", "-journal"):
        if Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
    if open_data(path, request.label) != before:
        raise request.fail(1, "the database changed while it was being read", "load it again")
    return _connect(request, copy.as_uri())


def _connect(request: Request, address: str) -> sqlite3.Connection:
    db = request.resources.enter_context(closing(sqlite3.connect(address, uri=True)))
    db.text_factory = _text
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("BEGIN")  # so that both readings see the same rows
    db.execute("SELECT count(*) FROM sqlite_master")
    return db


def _admit_collations(db: sqlite3.Connection) -> None:
    """SQLite wants a table's collations, such as Android's, though reading it compares nothing.

    A view may well compare, so it must go without these.
    """
    for _, name in db.execute("PRAGMA collation_list").fetchall():
        if name.upper() not in OWN_COLLATIONS:
            db.create_collation(name, lambda one, other: (one > other) - (one < other))


def _lack(db: sqlite3.Connection, name: str) -> str:
    """Return what a table needs from an extension, if it does."""
    try:
        db.execute(f"SELECT * FROM {quoted(name)} LIMIT 0")
    except sqlite3.Error as error:
        return printable(str(error)) if _needs_extension(error) else ""
    return ""


def _needs_extension(error: Exception) -> bool:
    missing = ("module", "function", "collation", "tokenizer")
    return str(error).startswith(("unknown function", *(f"no such {each}" for each in missing)))


def quoted(name: str) -> str:
    """Return a name as SQL has it."""
    return '"' + name.replace('"', '""') + '"'


def _text(data: bytes) -> str:
    return data.decode("utf-8", ERRORS)


def _grid(request: Request, db: sqlite3.Connection, name: str, kind: str) -> Grid:
    table, is_view = quoted(name), kind == "view"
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
        with _guarded(request, f"the {kind} {atom(name)}"):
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
    label = request.part_label(name)
    return Grid(label, header, 1, blocks, name, is_typed=True, types=known, numbering=sqlite_day)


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
        return Decimal(value) if type(value) is str else _cell(value)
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
