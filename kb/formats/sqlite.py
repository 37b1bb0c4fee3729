"""Read and write SQLite databases.

A database is read without being changed. An export adds tables, and leaves the rest as it is.
"""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kb.data_values import is_blank, iso_date
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.formats.relations import Relation, table_names, term_text
from kb.formats.tables.dates import sqlite_day
from kb.formats.tables.errors import comma_list, quote_atom, quote_cell
from kb.formats.tables.grid import (
    BLOCK_ROWS,
    Block,
    Cell,
    Grid,
    ReadRequest,
    TermCell,
    UnreadableCell,
)
from kb.numerals import write_exact
from kb.reader import Syntax, read_term
from kb.sources import SQLITE_HEADER, open_data
from kb.support.atomic_files import draft_beside, exclusively, replacing
from kb.support.decoding import ERRORS
from kb.support.english import printable
from kb.terms import String, variables

VIEW_SECONDS = 60  # that a view may take, since a recursive one need never end
BUILT_IN_COLLATIONS = {"BINARY", "NOCASE", "RTRIM"}
EXPORT_MARK_START = "/* hornbook export, format "
EXPORT_MARK = f"{EXPORT_MARK_START}1 */"  # SQLite keeps it in the table's definition
# The positions of the exported columns in which NULL means "none". Without this mark all do.
OPTIONAL_MARK = re.compile(r"/\* optional columns:([ \d]*) \*/")
EXACT_DIGITS = 15  # that survive in a float
LOCK_WAIT_SECONDS = 5  # of waiting for another program to finish with the database
ColumnType = tuple[str, Callable[[Any], object]]  # as declared, and how a value is stored
COLUMN_TYPES: dict[str, ColumnType] = {
    "text": ("TEXT", str),
    "string": ("STRING TEXT", lambda value: value.text),
    "integer": ("INTEGER", int),
    "decimal": ("DECIMAL", float),
    "float": ("REAL", float),
    "number": ("", lambda value: value),
    "date": ("DATE", iso_date),
    "term": ("PROLOG TEXT", term_text),
}


def read_grids(request: ReadRequest) -> Iterator[Grid]:
    """Yield the tables or the view that the request asks for."""
    with request.path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) not in (SQLITE_HEADER, b""):
            raise request.fail(1, "this is not a SQLite database, or it is encrypted")
    with _reporting_errors(request, "the database"):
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
            option = f"table({quote_atom(next(iter(kinds)))})"
            raise request.fail(1, "the database has only views", "choose one, as in {}", option)
        if not chosen:
            raise request.fail(1, "the database has no tables")
        if kinds[chosen[0]] == "table":
            _register_collations(db)
        lacks = {name: lack for name in chosen if (lack := _missing_extension(db, name))}
    readable = [name for name in chosen if name not in lacks] or chosen
    for name in readable:
        with _reporting_errors(request, f"the {kinds[name]} {quote_atom(name)}"):
            grid = _grid(request, db, name, kinds[name])
        if lacks and name == readable[0]:
            others = comma_list(f"{quote_atom(each)} ({lack})" for each, lack in lacks.items())
            grid.remarks.append(f"left out the tables that need an extension of SQLite: {others}")
        yield grid


@contextmanager
def _reporting_errors(request: ReadRequest, what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        cause, remedy = printable(str(error)), ""
        if cause == "interrupted":
            cause = f"it takes over {VIEW_SECONDS} s"
        elif _needs_extension(error):
            remedy = "copy its rows to a plain table, in the program that made it"
        raise request.fail(1, f"{what} cannot be read: {cause}", remedy) from None


def _open(request: ReadRequest) -> sqlite3.Connection:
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


def _connect(request: ReadRequest, address: str) -> sqlite3.Connection:
    db = request.resources.enter_context(closing(sqlite3.connect(address, uri=True)))
    db.text_factory = _decode_text
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("BEGIN")  # so that both readings see the same rows
    db.execute("SELECT count(*) FROM sqlite_master")
    return db


def _register_collations(db: sqlite3.Connection) -> None:
    """Register a stand-in for each collation that SQLite lacks, such as Android's.

    SQLite wants a table's collations, though reading it compares nothing. A view may well compare,
    so it must go without these.
    """
    for _, name in db.execute("PRAGMA collation_list").fetchall():
        if name.upper() not in BUILT_IN_COLLATIONS:
            db.create_collation(name, lambda one, other: (one > other) - (one < other))


def _missing_extension(db: sqlite3.Connection, name: str) -> str:
    """Return what a table needs from an extension, if it does."""
    try:
        db.execute(f"SELECT * FROM {quote_identifier(name)} LIMIT 0")
    except sqlite3.Error as error:
        return printable(str(error)) if _needs_extension(error) else ""
    return ""


def _needs_extension(error: Exception) -> bool:
    missing = ("module", "function", "collation", "tokenizer")
    return str(error).startswith(("unknown function", *(f"no such {each}" for each in missing)))


def quote_identifier(name: str) -> str:
    """Return a table's or column's name, quoted for SQL."""
    return '"' + name.replace('"', '""') + '"'


def _decode_text(data: bytes) -> str:
    return data.decode("utf-8", ERRORS)


def _grid(request: ReadRequest, db: sqlite3.Connection, name: str, kind: str) -> Grid:
    table, is_view = quote_identifier(name), kind == "view"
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
        with _reporting_errors(request, f"the {kind} {quote_atom(name)}"):
            cursor = db.execute(query)
            while rows := cursor.fetchmany(BLOCK_ROWS):
                columns = list(zip(*rows, strict=True))
                lines = columns.pop() if has_ids else range(count + 1, count + len(rows) + 1)
                count += len(rows)
                cells = [
                    list(map(_cell_reader(each), values))
                    for each, values in zip(types, columns, strict=True)
                ]
                yield Block(cells, lines, count / max(total, count))

    known = {
        position: found for position, each in enumerate(types) if (found := _declared_type(each))
    }
    label = request.part_label(name)
    grid = Grid(label, header, 1, blocks, name, is_typed=True, types=known, numbering=sqlite_day)
    (definition,) = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", [name]).fetchone()
    if EXPORT_MARK in definition:
        mark = OPTIONAL_MARK.search(definition)
        grid.optional = {int(x) - 1 for x in mark[1].split()} if mark else {*range(len(header))}
    return grid


def _has_row_ids(db: sqlite3.Connection, table: str, header: list[str]) -> bool:
    """Tell whether a table's rows have ids that can be cited as lines."""
    try:
        low, high = db.execute(f"SELECT min(_rowid_), max(_rowid_) FROM {table}").fetchone()
    except sqlite3.OperationalError:
        return False
    return (
        "_rowid_" not in map(str.lower, header) and low is not None and 0 <= low <= high < 1 << 32
    )


def _declared_type(declared: str) -> str | None:
    """Return the type that a column's declaration settles, if it does."""
    word = declared.partition("(")[0].strip()
    if word in ("DATE", "DECIMAL", "DECIMAL TEXT", "MONEY", "BOOL", "BOOLEAN"):
        return {"DA": "date", "BO": "boolean"}.get(word[:2], "decimal")
    return "text" if any(each in word for each in ("CHAR", "CLOB", "TEXT")) else None


def _cell_reader(declared: str) -> Callable[[Any], Cell]:
    """Return how to read a column. These three types are those that `hornbook export` writes."""
    readers = {"PROLOG TEXT": _term, "DECIMAL TEXT": _decimal, "STRING TEXT": _string}
    return readers.get(declared, _cell)


def _string(value: Any) -> Cell:
    return TermCell(String(value)) if type(value) is str else _cell(value)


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
    if type(value) is not str:
        return "" if value is None else TermCell(value if type(value) is not bytes else value.hex())
    try:
        term = read_term(value, Syntax()).term
        if not variables(term):
            return TermCell(term)
    except SourceError:
        pass
    return UnreadableCell(f"{quote_cell(value)}, not a term without variables", "mend it")


def check_database(path: str) -> None:
    """Refuse a file that is something else, which tables cannot be added to."""
    if os.path.exists(path):
        if not os.path.isfile(path):
            raise HornbookError(f"cannot write a database to {path}: it is not a regular file")
        with open(path, "rb") as file:
            if file.read(len(SQLITE_HEADER)) not in (SQLITE_HEADER, b""):
                raise HornbookError(f"will not write over {path}: it is not a SQLite database")


def write_database(path: str, relations: Sequence[Relation]) -> None:
    """Add a table for each relation, in place of one that an export wrote. All go in, or none."""
    try:
        with exclusively(Path(path)):  # or two exports that each made the file would keep only one
            if not os.path.exists(path):
                target = Path(os.path.realpath(path))
                draft = draft_beside(target)
                with replacing(target, draft):
                    _write_tables(draft, path, relations)
                return
        _write_tables(Path(path), path, relations)
    except (sqlite3.Error, UnicodeError, ValueError) as error:
        raise HornbookError(f"cannot write {path}: {error}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error


def _write_tables(file: Path, label: str, relations: Sequence[Relation]) -> None:
    connection = sqlite3.connect(file.absolute(), LOCK_WAIT_SECONDS, isolation_level=None)
    with closing(connection) as db:  # which undoes what has not been committed
        db.execute("BEGIN IMMEDIATE")
        for relation, name in zip(relations, table_names(relations), strict=True):
            additions = _drop_earlier_export(db, name, relation, label)
            _create_table(db, name, relation)
            for statement in additions:
                db.execute(statement)
        db.execute("COMMIT")


def _drop_earlier_export(
    db: sqlite3.Connection, name: str, relation: Relation, label: str
) -> list[str]:
    """Drop an earlier export of a relation, and return the indexes and triggers that it had got."""
    entries = db.execute(
        "SELECT type, sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL",
        [name],
    ).fetchall()
    for kind, definition in entries:
        if kind in ("table", "view"):
            width = len(db.execute(f"PRAGMA table_xinfo({quote_identifier(name)})").fetchall())
            if EXPORT_MARK not in definition:
                is_later = EXPORT_MARK_START in definition
                cause = "a later Hornbook wrote it" if is_later else "no export wrote it"
            elif width != relation.arity:
                cause = f"it has {width} columns, unlike {relation.indicator}"
            else:
                db.execute(f"DROP TABLE {quote_identifier(name)}")
                continue
            raise HornbookError(
                f"will not replace the {kind} {name} in {label}: {cause}; "
                "drop or rename it, or export to another file"
            )
    return [definition for kind, definition in entries if kind in ("index", "trigger")]


def _create_table(db: sqlite3.Connection, name: str, relation: Relation) -> None:
    types = [_column_type(relation, position) for position in range(relation.arity)]
    columns = zip(relation.columns, types, strict=True)
    declared = ", ".join(
        f"{quote_identifier(column)} {kind}".rstrip() for column, (kind, _) in columns
    )
    optional = f"/* optional columns:{''.join(f' {at + 1}' for at in relation.optional)} */"
    db.execute(f"CREATE TABLE {quote_identifier(name)} {EXPORT_MARK} {optional} ({declared})")
    cells = [_stored(relation, position, store) for position, (_, store) in enumerate(types)]
    rows = zip(*cells, strict=True)
    db.executemany(
        f"INSERT INTO {quote_identifier(name)} VALUES ({', '.join('?' * len(types))})", rows
    )


def _stored(relation: Relation, position: int, store: Callable[[Any], object]) -> Iterator[object]:
    """Return a column's values as SQL holds them. An empty cell is NULL."""
    column = relation.rows.column(position)
    if any(map(is_blank, relation.values[position])):
        return (None if is_blank(value) else store(value) for value in column)
    return map(store, column)


def _column_type(relation: Relation, position: int) -> ColumnType:
    """Return a column's SQL type, and the function that converts its values.

    Decimals are numbers, which SQL can add up, unless a float would lose a figure of one.
    """
    kind = relation.kinds[position]
    values: Any = (value for value in relation.values[position] if not is_blank(value))
    if kind == "decimal" and any(
        len(write_exact(value).lstrip("-").replace(".", "")) > EXACT_DIGITS for value in values
    ):
        return "DECIMAL TEXT", write_exact
    return COLUMN_TYPES[kind]
