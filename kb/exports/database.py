"""Relations as tables of a SQLite database, whose other contents stay as they are."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from kb.cells import is_blank, iso_date
from kb.data.database import quoted
from kb.errors import HornbookError
from kb.exports.relation import Relation, table_names, term_text
from kb.files import draft_beside, exclusively, replacing
from kb.numerals import write_exact
from kb.sources import SQLITE_HEADER

MARK_START = "/* hornbook export, format "
MARK = f"{MARK_START}1 */"  # SQLite keeps it in the table's definition
EXACT_DIGITS = 15  # that survive in a float
LOCKED_SECONDS = 5  # of waiting for another program to finish with the database
Type = tuple[str, Callable[[Any], object]]  # as declared, and how a value is stored
TYPES: dict[str, Type] = {
    "text": ("TEXT", str),
    "string": ("STRING TEXT", lambda value: value.text),
    "integer": ("INTEGER", int),
    "decimal": ("DECIMAL", float),
    "float": ("REAL", float),
    "number": ("", lambda value: value),
    "date": ("DATE", iso_date),
    "term": ("PROLOG TEXT", term_text),
}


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
                    _fill(draft, path, relations)
                return
        _fill(Path(path), path, relations)
    except (sqlite3.Error, UnicodeError, ValueError) as error:
        raise HornbookError(f"cannot write {path}: {error}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error


def _fill(file: Path, label: str, relations: Sequence[Relation]) -> None:
    connection = sqlite3.connect(file.absolute(), LOCKED_SECONDS, isolation_level=None)
    with closing(connection) as db:  # which undoes what has not been committed
        db.execute("BEGIN IMMEDIATE")
        for relation, name in zip(relations, table_names(relations), strict=True):
            additions = _make_way(db, name, relation, label)
            _create(db, name, relation)
            for statement in additions:
                db.execute(statement)
        db.execute("COMMIT")


def _make_way(db: sqlite3.Connection, name: str, relation: Relation, label: str) -> list[str]:
    """Drop an earlier export of a relation, and return the indexes and triggers that it had got."""
    entries = db.execute(
        "SELECT type, sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL",
        [name],
    ).fetchall()
    for kind, definition in entries:
        if kind in ("table", "view"):
            width = len(db.execute(f"PRAGMA table_xinfo({quoted(name)})").fetchall())
            if MARK not in definition:
                is_later = MARK_START in definition
                cause = "a later Hornbook wrote it" if is_later else "no export wrote it"
            elif width != relation.arity:
                cause = f"it has {width} columns, unlike {relation.indicator}"
            else:
                db.execute(f"DROP TABLE {quoted(name)}")
                continue
            raise HornbookError(
                f"will not replace the {kind} {name} in {label}: {cause}; "
                "drop or rename it, or export to another file"
            )
    return [definition for kind, definition in entries if kind in ("index", "trigger")]


def _create(db: sqlite3.Connection, name: str, relation: Relation) -> None:
    types = [_type(relation, place) for place in range(relation.arity)]
    columns = zip(relation.columns, types, strict=True)
    declared = ", ".join(f"{quoted(column)} {kind}".rstrip() for column, (kind, _) in columns)
    db.execute(f"CREATE TABLE {quoted(name)} {MARK} ({declared})")
    stores = [store for _, store in types]
    rows = (
        [
            None if is_blank(value) else store(value)
            for store, value in zip(stores, row, strict=True)
        ]
        for row in relation.rows
    )
    db.executemany(f"INSERT INTO {quoted(name)} VALUES ({', '.join('?' * len(types))})", rows)


def _type(relation: Relation, place: int) -> Type:
    """Decimals are numbers, which SQL can add up, unless a float would lose a figure of one."""
    kind = relation.kinds[place]
    values: Any = (value for value in relation.column(place) if not is_blank(value))
    if kind == "decimal" and any(
        len(write_exact(value).lstrip("-").replace(".", "")) > EXACT_DIGITS for value in values
    ):
        return "DECIMAL TEXT", write_exact
    return TYPES[kind]
