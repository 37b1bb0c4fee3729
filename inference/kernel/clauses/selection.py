"""Select the clauses that may match the arguments in the registers, using indexes.

The machine holds a position in two lists: `at` among the clauses with the call's key, and
`unkeyed_at` among those with none. Each position is at a candidate or at its list's end, so a call
that takes the last candidate leaves no choice point.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import index_key, is_compound
    from inference.kernel.clauses.indexing import (
        deep_key,
        find_slot,
        first_alive,
        index_for,
        list_in_slot,
    )
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.instructions import Register
    from inference.kernel.constants.layout import Choice, Clause, ClauseList, Pred, Route
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine, call_arg, pop_choice, push_choice

FEW_CLAUSES = 8  # clauses that are quicker to scan than to index


def clashes(m: Machine, db: Database, clause: int, mask: int) -> bool:
    """Tell whether a clause's head has another principal functor than an argument in `mask`."""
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


def _candidate_count(m: Machine) -> int:
    return m.until - m.at + m.unkeyed_until - m.unkeyed_at


def _try_index(m: Machine, db: Database, index: int, key: int) -> None:
    """Move to the clauses that an index gives for a key, if they are fewer."""
    slot = find_slot(db, index, key)
    spare = first_alive(db, index)
    unkeyed = db.cells[index + ClauseList.END] - spare
    at = until = 0
    if db.cells[slot + 1] > 0 and unkeyed == 0:
        at = slot + 1  # a lone candidate, so no choice point will keep this place
        until = slot + 2
    elif db.cells[slot + 1]:
        clauses = list_in_slot(db, slot)
        at = first_alive(db, clauses)
        until = db.cells[clauses + ClauseList.END]
    if until - at + unkeyed < _candidate_count(m):
        m.at = at
        m.until = until
        m.unkeyed_at = spare
        m.unkeyed_until = spare + unkeyed


def _use_indexes(m: Machine, db: Database, pred: int) -> None:
    """Try an index on each bound argument, then one on all of them, until few clauses remain."""
    mask = db.cells[pred + Pred.MASK]
    number = 0
    while mask >> number:
        key = index_key(m, m.stack[number]) if mask >> number & 1 else 0
        number += 1
        index = index_for(db, pred, number) if key else 0
        if index:
            _try_index(m, db, index, key)
            if _candidate_count(m) <= FEW_CLAUSES:
                return
    state = 1
    combined = parts = 0
    while number:
        number -= 1
        if mask >> number & 1 and deep_key(m, m.stack[number], 1):
            combined = combined << 1 | 1
            parts += 2 if is_compound(call_arg(m, number)) else 1
        else:
            combined <<= 1
    index = index_for(db, pred, -combined) if parts > 1 else 0
    if index:
        while combined >> number:
            if combined >> number & 1:
                state = deep_key(m, m.stack[number], state)
            number += 1
        _try_index(m, db, index, state)


def open_candidates(m: Machine, db: Database, pred: int) -> None:
    """Go to the first candidates among a predicate's clauses."""
    m.at = first_alive(db, pred)
    m.until = db.cells[pred + ClauseList.END]
    m.unkeyed_at = m.unkeyed_until = 0
    if db.cells[pred + Pred.ROUTE] & Route.LARGE:
        _use_indexes(m, db, pred)
    mask = db.cells[pred + Pred.MASK]
    m.at = _seek(m, db, m.at, m.until, mask, db.generation)
    m.unkeyed_at = _seek(m, db, m.unkeyed_at, m.unkeyed_until, mask, db.generation)


def _precedes(db: Database, clause: int, other: int) -> bool:
    if db.cells[clause + Clause.PLACE] == db.cells[other + Clause.PLACE]:
        return db.cells[clause + Clause.RANK] < db.cells[other + Clause.RANK]
    return db.cells[clause + Clause.PLACE] < db.cells[other + Clause.PLACE]


def take_candidate(m: Machine, db: Database, pred: int, generation: int) -> int:
    """Return the earlier of the two candidates, and move on from it."""
    mask = db.cells[pred + Pred.MASK]
    clause = db.cells[m.at] if m.at < m.until else 0
    if m.unkeyed_at < m.unkeyed_until:
        other = db.cells[m.unkeyed_at]
        if clause == 0 or _precedes(db, other, clause):
            m.unkeyed_at = _seek(m, db, m.unkeyed_at + 1, m.unkeyed_until, mask, generation)
            return other
    m.at = _seek(m, db, m.at + 1, m.until, mask, generation)
    return clause


def _save_position(m: Machine) -> None:
    m.choices[m.choice + Choice.AT] = m.at
    m.choices[m.choice + Choice.UNTIL] = m.until
    m.choices[m.choice + Choice.FIRST] = m.unkeyed_at
    m.choices[m.choice + Choice.SECOND] = m.unkeyed_until


def first_clause(m: Machine, db: Database, pred: int, kind: int, saved: int) -> int:
    """Return the first candidate or 0, leaving a choice point of this kind for any others."""
    open_candidates(m, db, pred)
    if _candidate_count(m) == 0:
        return 0
    m.stack[Register.CUT_BARRIER + 0] = m.choice << 3 | Tag.BARRIER
    clause = take_candidate(m, db, pred, db.generation)
    if _candidate_count(m):
        choice = push_choice(m, kind, saved)
        m.choices[choice + Choice.GENERATION] = db.generation
        m.choices[choice + Choice.THIRD] = pred
        _save_position(m)
    return clause


def next_clause(m: Machine, db: Database) -> int:
    """Return the next candidate of the newest choice point, which goes if that is the last."""
    choice = m.choice
    m.at = m.choices[choice + Choice.AT]
    m.until = m.choices[choice + Choice.UNTIL]
    m.unkeyed_at = m.choices[choice + Choice.FIRST]
    m.unkeyed_until = m.choices[choice + Choice.SECOND]
    m.stack[Register.CUT_BARRIER + 0] = m.choices[choice + Choice.PREVIOUS] << 3 | Tag.BARRIER
    clause = take_candidate(
        m, db, m.choices[choice + Choice.THIRD], m.choices[choice + Choice.GENERATION]
    )
    if _candidate_count(m):
        _save_position(m)
    else:
        pop_choice(m)
    return clause
