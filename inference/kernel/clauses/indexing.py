"""The lists that hold a predicate's clauses, and the hash indexes on them.

A `ClauseList` can change while calls are walking it. A call keeps its own window on the list's
block, and no word inside a window is ever overwritten: a clause is added beyond either end, and an
erased one stays until the list moves to a new block. That is the logical update view. A negative
entry says to go on at that address, negated.

An `Index` is built when a call first needs it. A simple index goes by the principal functor of one
argument. A combined one goes by the first DEEP_PARTS parts of each of several. A clause with a
variable there has no key.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        arity_of,
        deref,
        first_argument,
        index_key,
        is_compound,
        mix_hash,
    )
    from inference.kernel.constants.layout import Clause, ClauseList, Index, IndexLimit, Pred
    from inference.kernel.database import Database
INITIAL_CAPACITY = 16  # keys; always a power of two
MAX_INDEXES = 24  # for each predicate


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


def first_alive(db: Database, clauses: int) -> int:
    """Return where a list starts, having dropped the erased clauses at its front."""
    start = next_alive(db, db.cells[clauses + ClauseList.START], db.cells[clauses + ClauseList.END])
    db.cells[clauses + ClauseList.START] = start
    return start


def add_to_list(db: Database, clauses: int, clause: int, front: bool) -> None:
    if front:
        if db.cells[clauses + ClauseList.LOW] - 2 < db.cells[clauses + ClauseList.BASE]:
            compact_list(db, clauses, True)
        low = db.cells[clauses + ClauseList.LOW] - 1
        if db.cells[clauses + ClauseList.START] != low + 1:
            db.cells[low] = -db.cells[clauses + ClauseList.START]
            low -= 1
        db.cells[low] = clause
        db.cells[clauses + ClauseList.LOW] = db.cells[clauses + ClauseList.START] = low
    else:
        if db.cells[clauses + ClauseList.END] == db.cells[clauses + ClauseList.LIMIT]:
            compact_list(db, clauses, False)
        db.cells[db.cells[clauses + ClauseList.END]] = clause
        db.cells[clauses + ClauseList.END] += 1


def compact_list(db: Database, clauses: int, front: bool) -> None:
    """Move the clauses that are alive to a new block with room behind, and in `front` too."""
    until = db.cells[clauses + ClauseList.END]
    count = 0
    at = first_alive(db, clauses)
    while at < until:
        count += 1
        at = next_alive(db, at + 1, until)
    size = 2 * count + 4
    base = db.allocate(size)
    start = end = base + (count >> 1) + 2 if front else base
    at = db.cells[clauses + ClauseList.START]
    while at < until:
        db.cells[end] = db.cells[at]
        end += 1
        at = next_alive(db, at + 1, until)
    retire_list(db, clauses)
    db.cells[clauses + ClauseList.START] = db.cells[clauses + ClauseList.LOW] = start
    db.cells[clauses + ClauseList.END] = end
    db.cells[clauses + ClauseList.BASE] = base
    db.cells[clauses + ClauseList.LIMIT] = base + size
    db.cells[clauses + ClauseList.MADE] = db.generation


def retire_list(db: Database, clauses: int) -> None:
    base = db.cells[clauses + ClauseList.BASE]
    if base:
        db.retire(
            base, db.cells[clauses + ClauseList.LIMIT] - base, db.cells[clauses + ClauseList.MADE]
        )


def deep_key(area: Area, cell: int, state: int) -> int:
    """Fold a term into the key `state`. The result is 0 if the term has a variable early on."""
    area.side_result = IndexLimit.DEEP_PARTS
    return _fold(area, cell, state)


def _fold(area: Area, cell: int, state: int) -> int:
    cell = deref(area, cell)
    key = index_key(area, cell)
    if key == 0 or state == 0:
        return 0
    state = mix_hash(state, key) << 1 | 1
    area.side_result -= 1
    if is_compound(cell):
        for number in range(arity_of(area, cell)):
            if area.side_result <= 0 or state == 0:
                break
            state = _fold(area, area.cells[first_argument(cell) + number], state)
    return state


def _clause_key(db: Database, clause: int, signature: int) -> int:
    address = clause + Clause.ARGUMENTS
    if signature > 0:
        return index_key(db, db.cells[address + signature - 1])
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
    number = mix_hash(0, key) & mask
    while db.cells[slots + 2 * number] != key and db.cells[slots + 2 * number] != 0:
        number = (number + 1) & mask
    return slots + 2 * number


def list_in_slot(db: Database, slot: int) -> int:
    """Return the list of a key's clauses, making one for a key that has a single clause."""
    clause = db.cells[slot + 1]
    if clause > 0:
        clauses = db.allocate_zeros(ClauseList.LIST_SIZE)
        add_to_list(db, clauses, clause, False)
        db.cells[slot + 1] = -clauses
    return -db.cells[slot + 1]


def _insert(db: Database, index: int, clause: int, front: bool) -> None:
    key = _clause_key(db, clause, db.cells[index + Index.SIGNATURE])
    if key == 0:
        add_to_list(db, index, clause, front)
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
            add_to_list(db, list_in_slot(db, slot), clause, front)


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
    _resize(db, index, INITIAL_CAPACITY)
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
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
    """Free a predicate's indexes. Open calls refer only to their lists' blocks, which retire."""
    while db.cells[pred + Pred.INDEXES]:
        index = db.cells[pred + Pred.INDEXES]
        db.cells[pred + Pred.INDEXES] = db.cells[index + Index.NEXT_INDEX]
        slots = db.cells[index + Index.SLOTS]
        size = 2 * db.cells[index + Index.CAPACITY]
        for pair in range(slots, slots + size, 2):
            if db.cells[pair + 1] < 0:
                retire_list(db, -db.cells[pair + 1])
                db.release(-db.cells[pair + 1], ClauseList.LIST_SIZE)
        retire_list(db, index)
        db.release(slots, size)
        db.release(index, Index.INDEX_SIZE)
