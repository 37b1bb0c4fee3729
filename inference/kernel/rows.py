"""Sequences of clauses that can change while calls walk them (see `Row`).

A call keeps its own window on a row's block, and no word inside a window is ever overwritten: a
clause is added beyond either end, and an erased one stays until the row moves to a new block.
That is the logical update view. A negative entry says to go on at that address, negated.
"""

import cython

if not cython.compiled:
    from inference.kernel.codes.layout import Clause, Row
    from inference.kernel.database import Database


def next_alive(db: Database, at: int, until: int) -> int:
    """Return the first place from `at` on that holds a clause not erased, or else `until`."""
    while at < until:
        clause = db.cells[at]
        if clause < 0:
            at = -clause
        elif db.cells[clause + Clause.DIED] > db.generation:
            break
        else:
            at += 1
    return at


def first_alive(db: Database, row: int) -> int:
    """Return where a row starts, having dropped the erased clauses at its front."""
    start = next_alive(db, db.cells[row + Row.START], db.cells[row + Row.END])
    db.cells[row + Row.START] = start
    return start


def add_to_row(db: Database, row: int, clause: int, front: bool) -> None:
    if front:
        if db.cells[row + Row.LOW] - 2 < db.cells[row + Row.BASE]:
            rebuild(db, row, True)
        low = db.cells[row + Row.LOW] - 1
        if db.cells[row + Row.START] != low + 1:
            db.cells[low] = -db.cells[row + Row.START]
            low -= 1
        db.cells[low] = clause
        db.cells[row + Row.LOW] = db.cells[row + Row.START] = low
    else:
        if db.cells[row + Row.END] == db.cells[row + Row.LIMIT]:
            rebuild(db, row, False)
        db.cells[db.cells[row + Row.END]] = clause
        db.cells[row + Row.END] += 1


def rebuild(db: Database, row: int, front: bool) -> None:
    """Move the clauses that are alive to a new block with room behind, and in `front` too."""
    until = db.cells[row + Row.END]
    count = 0
    at = first_alive(db, row)
    while at < until:
        count += 1
        at = next_alive(db, at + 1, until)
    size = 2 * count + 4
    base = db.allocate(size)
    start = end = base + (count >> 1) + 2 if front else base
    at = db.cells[row + Row.START]
    while at < until:
        db.cells[end] = db.cells[at]
        end += 1
        at = next_alive(db, at + 1, until)
    retire_row(db, row)
    db.cells[row + Row.START] = db.cells[row + Row.LOW] = start
    db.cells[row + Row.END] = end
    db.cells[row + Row.BASE] = base
    db.cells[row + Row.LIMIT] = base + size
    db.cells[row + Row.MADE] = db.generation


def retire_row(db: Database, row: int) -> None:
    base = db.cells[row + Row.BASE]
    if base:
        db.retire(base, db.cells[row + Row.LIMIT] - base, db.cells[row + Row.MADE])
