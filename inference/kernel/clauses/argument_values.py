"""Collect the values that a predicate's ground facts have in one argument, for the checker."""

from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.area import argument, box_kind, has_functor
    from inference.kernel.clauses.exact_decimals import generation_of
    from inference.kernel.clauses.indexing import first_alive, next_alive
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.constants.layout import Clause, ClauseList, Pred, Shape
    from inference.kernel.database import Database
    from inference.kernel.terms.conversion import decode


def column(
    db: Database, pred: int, place: int, is_text: bool, seen: set[int] | None = None
) -> dict[Any, int]:
    """Return each value with the origin of its first fact. The items of a list count too.

    With `is_text` they are the atoms, the strings and the floats that stand for no decimal, and
    otherwise the other numbers and the dates. Atoms that are in `seen` are left out, and the others
    are added to it.
    """
    found: dict[Any, int] = {}
    is_met = bytearray(len(db.names) if 16 * db.cells[pred + Pred.LIVE] > len(db.names) else 0)
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
    while at < until:
        clause = db.cells[at]
        if db.cells[clause + Clause.EXTENT] & 3 <= Shape.GROUND:
            cell = db.cells[clause + Clause.ARGUMENTS + place]
            while cell & 7 == Tag.LIST:
                _add_value(db, clause, argument(db, cell, 0), is_text, found)
                cell = argument(db, cell, 1)
            if cell & 7 == Tag.ATOM and cell >> 3 < len(is_met):  # cheaper than a lookup in `found`
                if is_met[cell >> 3]:
                    cell = Atom.NIL
                is_met[cell >> 3] = 1
            if seen is None or cell & 7 != Tag.ATOM or cell == Atom.NIL:
                _add_value(db, clause, cell, is_text, found)
            elif cell not in seen:
                seen.add(cell)
                _add_value(db, clause, cell, is_text, found)
        at = next_alive(db, at + 1, until)
    return found


def _add_value(db: Database, clause: int, cell: int, is_text: bool, found: dict[Any, int]) -> None:
    is_float: bool = box_kind(db, cell) == Header.FLOAT and 0 <= db.exact_since < generation_of(
        db, clause
    )
    if cell & 7 == Tag.ATOM:
        if is_text and cell != Atom.NIL:
            found.setdefault(db.atom_text(cell >> 3), db.cells[clause + Clause.ORIGIN])
    elif is_text == (is_float or box_kind(db, cell) == Header.STRING) and (
        cell & 7 == Tag.INT or cell & 7 == Tag.BOX or _is_date(db, cell)
    ):
        found.setdefault(decode(db, db, cell, {}, False), db.cells[clause + Clause.ORIGIN])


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
