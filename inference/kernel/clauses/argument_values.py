"""Collect the values that a predicate's ground facts have in one argument, for the checker."""

from collections.abc import Iterable
from typing import Any

import cython

from kb.support.name_normalising import fold_spelling

if not cython.compiled:
    from inference.kernel.area import argument, box_kind, has_functor
    from inference.kernel.clauses.exact_decimals import generation_of
    from inference.kernel.clauses.indexing import first_alive, next_alive
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.constants.layout import Clause, ClauseList, Pred, Shape
    from inference.kernel.database import Database
    from inference.kernel.terms.conversion import decode


Origins = dict[Any, int]  # for each value, that of its first fact
HASH_MULTIPLIER = 1_000_003
HASH_BITS = (1 << 40) - 1  # so that a product fits in a word


def column(db: Database, pred: int, place: int) -> tuple[Origins, Origins]:
    """Return an argument's texts, and then its other numbers and its dates. A list's items count.

    The texts are the atoms, the strings and the floats that stand for no decimal. An atom is given
    as its cell, since the text of most is never needed. Another text is alone in a tuple, so
    that no float equals a cell.
    """
    texts: Origins = {}
    others: Origins = {}
    is_met = bytearray(len(db.names) if 16 * db.cells[pred + Pred.LIVE] > len(db.names) else 0)
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
    while at < until:
        clause = db.cells[at]
        if db.cells[clause + Clause.EXTENT] & 3 <= Shape.GROUND:
            cell = db.cells[clause + Clause.ARGUMENTS + place]
            while cell & 7 == Tag.LIST:
                _add_value(db, clause, argument(db, cell, 0), texts, others)
                cell = argument(db, cell, 1)
            if cell & 7 != Tag.ATOM or cell >> 3 >= len(is_met):
                _add_value(db, clause, cell, texts, others)
            elif not is_met[cell >> 3]:  # cheaper than a lookup in `texts`
                is_met[cell >> 3] = 1
                _add_value(db, clause, cell, texts, others)
        at = next_alive(db, at + 1, until)
    return texts, others


def _add_value(db: Database, clause: int, cell: int, texts: Origins, others: Origins) -> None:
    if cell & 7 == Tag.ATOM:
        if cell != Atom.NIL:
            texts.setdefault(cell, db.cells[clause + Clause.ORIGIN])
    elif cell & 7 == Tag.INT:
        others.setdefault(cell >> 3, db.cells[clause + Clause.ORIGIN])
    elif cell & 7 == Tag.BOX or _is_date(db, cell):
        is_text: bool = box_kind(db, cell) == Header.STRING or (
            box_kind(db, cell) == Header.FLOAT and 0 <= db.exact_since < generation_of(db, clause)
        )
        value = decode(db, db, cell, {}, False)
        found = texts if is_text else others
        key = (value,) if is_text else value
        found.setdefault(key, db.cells[clause + Clause.ORIGIN])


def text_key(db: Database, value: Any) -> Any:
    """Return the key that a value would have among a column's texts."""
    return db.atom(value) if isinstance(value, str) else (value,)


def texts_of(db: Database, keys: Iterable[Any]) -> list[Any]:
    """Return the values for some keys of a column's texts."""
    return [db.atom_text(key >> 3) if type(key) is int else key[0] for key in keys]


def letters_hash(text: str) -> int:
    """Return a hash that is blind to ASCII's case and to the marks that `fold_spelling` drops."""
    code = 0
    for character in text:
        point = ord(character)
        if point >= ord("0") and point != ord("_"):
            code = (code * HASH_MULTIPLIER + (point | 32)) & HASH_BITS
    return code


def sharing_letters(db: Database, keys: Iterable[Any], alone: dict[int, Any]) -> list[Any]:
    """Return the keys of those texts that have the same letters as another, new or earlier.

    `alone` has the key of each other text by its `letters_hash`, and None for a shared hash.
    """
    found = []
    for key in keys:
        if type(key) is not int and type(key[0]) is float:
            continue
        text = db.atom_text(key >> 3) if type(key) is int else key[0].text
        code = letters_hash(text if text.isascii() else fold_spelling(text))
        first = alone.setdefault(code, key)
        if first is not key:
            found += [key] if first is None else [first, key]
            alone[code] = None
    return found


def _is_date(db: Database, cell: int) -> bool:
    return cell & 7 == Tag.STRUCT and (
        has_functor(db, cell, db.atom("date"), 3)
        and argument(db, cell, 0) & argument(db, cell, 1) & argument(db, cell, 2) & 7 == Tag.INT
    )


def first_with(db: Database, pred: int, place: int, atoms: set[int]) -> dict[str, int]:
    """Return those of some atoms that stand in an argument, each with the origin of its fact."""
    found: dict[str, int] = {}
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
    while at < until:
        cell = db.cells[db.cells[at] + Clause.ARGUMENTS + place]
        if cell & 7 == Tag.ATOM and cell in atoms:
            found.setdefault(db.name(cell), db.cells[db.cells[at] + Clause.ORIGIN])
        at = next_alive(db, at + 1, until)
    return found
