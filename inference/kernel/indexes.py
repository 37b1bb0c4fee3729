"""Hash indexes on a predicate's clauses, built when a call first needs one (see `Index`).

A simple index goes by the principal functor of one argument. A combined one goes by the first
DEEP_PARTS parts of each of several. A clause with a variable there has no key.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        arity_of,
        deref,
        first_argument,
        is_compound,
        key_of,
        mix,
    )
    from inference.kernel.codes.layout import Clause, Index, Keyed, Pred, Row
    from inference.kernel.database import Database
    from inference.kernel.rows import add_to_row, first_alive, next_alive, retire_row

FIRST_CAPACITY = 16  # keys; always a power of two
MAX_INDEXES = 24  # for each predicate


def deep_key(area: Area, cell: int, state: int) -> int:
    """Fold a term into the key `state`. The result is 0 if the term has a variable early on."""
    area.skipped = Keyed.DEEP_PARTS
    return _fold(area, cell, state)


def _fold(area: Area, cell: int, state: int) -> int:
    cell = deref(area, cell)
    key = key_of(area, cell)
    if key == 0 or state == 0:
        return 0
    state = mix(state, key) << 1 | 1
    area.skipped -= 1
    if is_compound(cell):
        for number in range(arity_of(area, cell)):
            if area.skipped <= 0 or state == 0:
                break
            state = _fold(area, area.cells[first_argument(cell) + number], state)
    return state


def _clause_key(db: Database, clause: int, signature: int) -> int:
    address = clause + Clause.ARGUMENTS
    if signature > 0:
        return key_of(db, db.cells[address + signature - 1])
    state = 1
    mask = -signature
    while mask:
        if mask & 1:
            state = deep_key(db, db.cells[address], state)
        mask >>= 1
        address += 1
    return state


def find_slot(db: Database, index: int, key: int) -> int:
    """Return the address of the pair that holds a key, or of the empty pair where it would go."""
    slots = db.cells[index + Index.SLOTS]
    mask = db.cells[index + Index.CAPACITY] - 1
    number = mix(0, key) & mask
    while db.cells[slots + 2 * number] != key and db.cells[slots + 2 * number] != 0:
        number = (number + 1) & mask
    return slots + 2 * number


def row_in(db: Database, slot: int) -> int:
    """Return the row of a key's clauses, making one for a key that has a single clause."""
    clause = db.cells[slot + 1]
    if clause > 0:
        row = db.allocate_zeros(Row.ROW_SIZE)
        add_to_row(db, row, clause, False)
        db.cells[slot + 1] = -row
    return -db.cells[slot + 1]


def _insert(db: Database, index: int, clause: int, front: bool) -> None:
    key = _clause_key(db, clause, db.cells[index + Index.SIGNATURE])
    if key == 0:
        add_to_row(db, index, clause, front)
    else:
        if 3 * db.cells[index + Index.USED] >= 2 * db.cells[index + Index.CAPACITY]:
            _resize(db, index, 2 * db.cells[index + Index.CAPACITY])
        slot = find_slot(db, index, key)
        held = db.cells[slot + 1]
        if held == 0 or (held > 0 and db.cells[held + Clause.DIED] <= db.generation):
            db.cells[index + Index.USED] += held == 0
            db.cells[slot] = key
            db.cells[slot + 1] = clause
        else:
            add_to_row(db, row_in(db, slot), clause, front)


def _resize(db: Database, index: int, capacity: int) -> None:
    old = db.cells[index + Index.SLOTS]
    size = 2 * db.cells[index + Index.CAPACITY]
    slots = db.allocate_zeros(2 * capacity)
    db.cells[index + Index.SLOTS] = slots
    db.cells[index + Index.CAPACITY] = capacity
    for pair in range(old, old + size, 2):
        if db.cells[pair]:
            slot = find_slot(db, index, db.cells[pair])
            db.cells[slot] = db.cells[pair]
            db.cells[slot + 1] = db.cells[pair + 1]
    if size:
        db.release(old, size)


def index_for(db: Database, pred: int, signature: int) -> int:
    """Return a predicate's index, building it if need be, or 0 if it has too many already."""
    index = db.cells[pred + Pred.INDEXES]
    count = 0
    while index:
        if db.cells[index + Index.SIGNATURE] == signature:
            return index
        index = db.cells[index + Index.NEXT_INDEX]
        count += 1
    if count >= MAX_INDEXES:
        return 0
    index = db.allocate_zeros(Index.INDEX_SIZE)
    db.cells[index + Index.SIGNATURE] = signature
    _resize(db, index, FIRST_CAPACITY)
    at = first_alive(db, pred)
    until = db.cells[pred + Row.END]
    while at < until:
        _insert(db, index, db.cells[at], False)
        at = next_alive(db, at + 1, until)
    db.cells[index + Index.NEXT_INDEX] = db.cells[pred + Pred.INDEXES]
    db.cells[pred + Pred.INDEXES] = index
    return index


def add_to_indexes(db: Database, pred: int, clause: int, front: bool) -> None:
    index = db.cells[pred + Pred.INDEXES]
    while index:
        _insert(db, index, clause, front)
        index = db.cells[index + Index.NEXT_INDEX]


def drop_indexes(db: Database, pred: int) -> None:
    """Give up a predicate's indexes. Calls hold places in their rows' blocks, and nothing else."""
    while db.cells[pred + Pred.INDEXES]:
        index = db.cells[pred + Pred.INDEXES]
        db.cells[pred + Pred.INDEXES] = db.cells[index + Index.NEXT_INDEX]
        slots = db.cells[index + Index.SLOTS]
        size = 2 * db.cells[index + Index.CAPACITY]
        for pair in range(slots, slots + size, 2):
            if db.cells[pair + 1] < 0:
                retire_row(db, -db.cells[pair + 1])
                db.release(-db.cells[pair + 1], Row.ROW_SIZE)
        retire_row(db, index)
        db.release(slots, size)
        db.release(index, Index.INDEX_SIZE)
