"""Taking back the changes made since a generation.

A clause that was added since then has a later rank. One that was erased left a copy in
`db.erased` (see `changes.erase`), which goes back to its place in the row.
"""

import cython

if not cython.compiled:
    from inference.kernel.changes import advance, clauses_of, erase
    from inference.kernel.codes.layout import Clause, Origin, Row, Shape
    from inference.kernel.database import Database
    from inference.kernel.indexes import drop_indexes
    from inference.kernel.rows import add_to_row, first_alive, next_alive, retire_row


def erase_added(db: Database, pred: int, since: int) -> None:
    """Erase the clauses that a predicate has gained.

    They lie at the two ends of its row, unless the row has been made anew, as by `sort_row`.
    """
    added = []
    at = first_alive(db, pred)
    until = db.cells[pred + Row.END]
    while at < until:
        rank = db.cells[db.cells[at] + Clause.RANK]
        if max(rank, -rank) > since:
            added.append(db.cells[at])
        elif db.cells[pred + Row.MADE] <= since:
            break
        at = next_alive(db, at + 1, until)
    while at < until and db.cells[until - 1] > 0:
        until -= 1
        if db.cells[db.cells[until] + Clause.RANK] <= since:
            break
        added.append(db.cells[until])
    for item in added:
        clause: int = item
        if db.cells[clause + Clause.ORIGIN] != Origin.DERIVED:
            erase(db, clause)


def settle_erased(db: Database, mark: int, since: int) -> None:
    """Put back the copies from `mark` on that are no later than `since`, and release the rest."""
    returning: dict[int, list[int]] = {}
    for at in range(mark, db.erased.top):
        clause = db.erased.cells[at]
        rank = db.cells[clause + Clause.RANK]
        if max(rank, -rank) <= since:
            returning.setdefault(db.cells[clause + Clause.OWNER], []).append(clause)
        else:
            db.release(clause, db.cells[clause + Clause.EXTENT] >> 2)
    db.erased.top = mark
    for pred, clauses in returning.items():
        sort_row(db, pred, clauses)


def sort_row(db: Database, pred: int, returning: list[int]) -> None:
    """Put a predicate's clauses in the order of their places, with some that had been erased."""
    placed = []
    for item in clauses_of(db, pred, Shape.FLAT) + returning:
        clause: int = item
        placed.append((db.cells[clause + Clause.PLACE], db.cells[clause + Clause.RANK], clause))
    placed.sort()
    retire_row(db, pred)
    drop_indexes(db, pred)
    for at in range(Row.ROW_SIZE):
        db.cells[pred + at] = 0
    for _, _, clause in placed:
        add_to_row(db, pred, clause, False)
    for clause in returning:
        advance(db, clause, True)
