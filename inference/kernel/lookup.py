"""Finding the clauses that may match the arguments in the registers.

The machine holds a place in two rows, `at` and `spare`: the clauses with the call's key and those
with none. Each place is at a candidate or at its row's end, so a call that takes the last
candidate leaves no choice point.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import is_compound, key_of
    from inference.kernel.codes.cells import Tag
    from inference.kernel.codes.layout import Choice, Clause, Pred, Route, Row
    from inference.kernel.codes.ops import Register
    from inference.kernel.database import Database
    from inference.kernel.indexes import deep_key, find_slot, index_for, row_in
    from inference.kernel.machine import Machine, given, pop_choice, push_choice
    from inference.kernel.rows import first_alive

FEW = 8  # clauses that are quicker to scan than to index


def clashes(m: Machine, db: Database, clause: int, mask: int) -> bool:
    """Tell whether a clause's head differs at first sight from an argument in `mask`."""
    number = 0
    while mask:
        cell = db.cells[clause + Clause.ARGUMENTS + number]
        if mask & 1 and cell & 7 != Tag.REF:
            value = m.stack[number]
            while value & 7 == Tag.REF and m.cells[value >> 3] != value:
                value = m.cells[value >> 3]
            if value & 7 == Tag.REF:
                pass
            elif (cell | value) & 4:
                if cell != value:
                    return True
            elif (cell ^ value) & 7 or (cell & 1 and db.cells[cell >> 3] != m.cells[value >> 3]):
                return True
        mask >>= 1
        number += 1
    return False


def _seek(m: Machine, db: Database, at: int, until: int, mask: int, generation: int) -> int:
    while at < until:
        clause = db.cells[at]
        if clause < 0:
            at = -clause
        elif db.cells[clause + Clause.DIED] > generation and not clashes(m, db, clause, mask):
            break
        else:
            at += 1
    return at


def _candidates(m: Machine) -> int:
    return m.until - m.at + m.spare_until - m.spare


def _consider(m: Machine, db: Database, index: int, key: int) -> None:
    """Move to the clauses that an index gives for a key, if they are fewer."""
    slot = find_slot(db, index, key)
    spare = first_alive(db, index)
    unkeyed = db.cells[index + Row.END] - spare
    at = until = 0
    if db.cells[slot + 1] > 0 and unkeyed == 0:
        at = slot + 1  # a lone candidate, so no choice point will keep this place
        until = slot + 2
    elif db.cells[slot + 1]:
        row = row_in(db, slot)
        at = first_alive(db, row)
        until = db.cells[row + Row.END]
    if until - at + unkeyed < _candidates(m):
        m.at = at
        m.until = until
        m.spare = spare
        m.spare_until = spare + unkeyed


def _narrow(m: Machine, db: Database, pred: int) -> None:
    """Try an index on each bound argument, then one on all of them, until few clauses remain."""
    mask = db.cells[pred + Pred.MASK]
    number = 0
    while mask >> number:
        key = key_of(m, m.stack[number]) if mask >> number & 1 else 0
        number += 1
        index = index_for(db, pred, number) if key else 0
        if index:
            _consider(m, db, index, key)
            if _candidates(m) <= FEW:
                return
    state = 1
    combined = parts = 0
    while number:
        number -= 1
        if mask >> number & 1 and deep_key(m, m.stack[number], 1):
            combined = combined << 1 | 1
            parts += 2 if is_compound(given(m, number)) else 1
        else:
            combined <<= 1
    index = index_for(db, pred, -combined) if parts > 1 else 0
    if index:
        while combined >> number:
            if combined >> number & 1:
                state = deep_key(m, m.stack[number], state)
            number += 1
        _consider(m, db, index, state)


def open_rows(m: Machine, db: Database, pred: int) -> None:
    """Go to the first candidates among a predicate's clauses."""
    m.at = first_alive(db, pred)
    m.until = db.cells[pred + Row.END]
    m.spare = m.spare_until = 0
    if db.cells[pred + Pred.ROUTE] & Route.LARGE:
        _narrow(m, db, pred)
    mask = db.cells[pred + Pred.MASK]
    m.at = _seek(m, db, m.at, m.until, mask, db.generation)
    m.spare = _seek(m, db, m.spare, m.spare_until, mask, db.generation)


def _precedes(db: Database, clause: int, other: int) -> bool:
    if db.cells[clause + Clause.PLACE] == db.cells[other + Clause.PLACE]:
        return db.cells[clause + Clause.RANK] < db.cells[other + Clause.RANK]
    return db.cells[clause + Clause.PLACE] < db.cells[other + Clause.PLACE]


def take_candidate(m: Machine, db: Database, pred: int, generation: int) -> int:
    """Return the earlier of the two candidates, and move on from it."""
    mask = db.cells[pred + Pred.MASK]
    clause = db.cells[m.at] if m.at < m.until else 0
    if m.spare < m.spare_until:
        other = db.cells[m.spare]
        if clause == 0 or _precedes(db, other, clause):
            m.spare = _seek(m, db, m.spare + 1, m.spare_until, mask, generation)
            return other
    m.at = _seek(m, db, m.at + 1, m.until, mask, generation)
    return clause


def _keep_place(m: Machine) -> None:
    m.choices[m.choice + Choice.AT] = m.at
    m.choices[m.choice + Choice.UNTIL] = m.until
    m.choices[m.choice + Choice.FIRST] = m.spare
    m.choices[m.choice + Choice.SECOND] = m.spare_until


def first_clause(m: Machine, db: Database, pred: int, kind: int, saved: int) -> int:
    """Return the first candidate or 0, leaving a choice point of this kind for any others."""
    open_rows(m, db, pred)
    if _candidates(m) == 0:
        return 0
    m.stack[Register.CUT_BARRIER + 0] = m.choice << 3 | Tag.BARRIER
    clause = take_candidate(m, db, pred, db.generation)
    if _candidates(m):
        choice = push_choice(m, kind, saved)
        m.choices[choice + Choice.GENERATION] = db.generation
        m.choices[choice + Choice.THIRD] = pred
        _keep_place(m)
    return clause


def next_clause(m: Machine, db: Database) -> int:
    """Return the next candidate of the newest choice point, which goes if that is the last."""
    choice = m.choice
    m.at = m.choices[choice + Choice.AT]
    m.until = m.choices[choice + Choice.UNTIL]
    m.spare = m.choices[choice + Choice.FIRST]
    m.spare_until = m.choices[choice + Choice.SECOND]
    m.stack[Register.CUT_BARRIER + 0] = m.choices[choice + Choice.PREVIOUS] << 3 | Tag.BARRIER
    clause = take_candidate(
        m, db, m.choices[choice + Choice.THIRD], m.choices[choice + Choice.GENERATION]
    )
    if _candidates(m):
        _keep_place(m)
    else:
        pop_choice(m)
    return clause
