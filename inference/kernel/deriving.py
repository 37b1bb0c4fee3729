"""The builtins that forward rules run on: derived facts, and the notes of what has changed.

`db.notes` has a twin of each fact that a NOTED predicate has gained, and negated, lost.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        first_argument,
        functor_name,
        new_binary,
        new_compound,
        new_list,
        push,
    )
    from inference.kernel.changes import add_clause, clauses_of, erase
    from inference.kernel.clauses import match_fact
    from inference.kernel.codes.cells import Atom, Tag
    from inference.kernel.codes.layout import Clause, Origin, Pred, Shape
    from inference.kernel.database import Database
    from inference.kernel.decimals import fetch_clause
    from inference.kernel.goals import load_goal
    from inference.kernel.lookup import open_rows, take_candidate
    from inference.kernel.machine import Machine, given, unify


def _find(m: Machine, is_derived: bool) -> int:
    """Return a clause that is the ground fact in the first register, and perhaps derived, or 0."""
    db = m.db
    pred = load_goal(m, m.stack[0], 0)
    open_rows(m, db, pred)
    while m.at < m.until or m.spare < m.spare_until:
        clause = take_candidate(m, db, pred, db.generation)
        if db.cells[clause + Clause.EXTENT] & 3 > Shape.GROUND:
            continue
        is_wanted: bool = not is_derived or db.cells[clause + Clause.ORIGIN] == Origin.DERIVED
        if is_wanted and match_fact(m, db, clause):
            return clause
    return 0


def is_stored(m: Machine) -> bool:
    return _find(m, False) != 0


def derive(m: Machine) -> bool:
    if m.db.used - m.stored > m.budget:
        raise MemoryError
    return add_clause(m, m.stack[0], False, Origin.DERIVED) != 0


def conclude(m: Machine) -> bool:
    """Derive a fact unless it is stored already."""
    fact = m.stack[0]
    if _find(m, False):
        return True
    m.stack[0] = fact
    return derive(m)


def withdraw(m: Machine) -> bool:
    """Erase a fact if it was derived."""
    clause = _find(m, True)
    if clause:
        erase(m.db, clause)
    return True


def withdraw_all(db: Database, pred: int) -> None:
    for item in clauses_of(db, pred, Shape.FLAT):
        clause: int = item
        if db.cells[clause + Clause.ORIGIN] == Origin.DERIVED:
            erase(db, clause)


def note_rule(m: Machine) -> bool:
    """Note which rule is at work, in case it meets an error."""
    m.db.rule = given(m, 0) >> 3
    m.db.is_acting = False
    return True


def note_action(m: Machine) -> bool:
    note_rule(m)
    m.db.is_acting = True
    return True


def take_changes(m: Machine) -> bool:
    """`'$changes'(Told, Derived, Lost)` lists each `Pred-(Module:Fact)`, or fails if reshaped."""
    db = m.db
    if db.is_reshaped:
        return False
    is_unified = True
    for number in range(3):
        start = m.work.top
        for at in range(1, db.notes.top):
            twin = db.notes.cells[at]
            kind = 2 if twin < 0 else db.cells[twin + Clause.ORIGIN] == Origin.DERIVED
            if kind == number:
                push(m.work, _change(m, db, max(twin, -twin)))
        is_unified = unify(m, m.stack[number], new_list(m, m.work, start)) and is_unified
    drop_notes(db)
    return is_unified


def _change(m: Machine, db: Database, twin: int) -> int:
    pred = db.cells[twin + Clause.OWNER]
    functor = db.cells[pred + Pred.FUNCTOR]
    fact = functor_name(functor)
    if functor >> 32:
        copy = fetch_clause(m, db, twin)
        fact = new_compound(m, fact, functor >> 32)
        for number in range(functor >> 32):
            m.cells[first_argument(fact) + number] = m.cells[copy + 1 + number]
    fact = new_binary(m, Atom.COLON, db.cells[pred + Pred.MODULE], fact)
    return new_binary(m, Atom.MINUS, pred << 3 | Tag.INT, fact)


def drop_notes(db: Database) -> None:
    for at in range(1, db.notes.top):
        twin = max(db.notes.cells[at], -db.notes.cells[at])
        db.release(twin, db.cells[twin + Clause.EXTENT] >> 2)
    db.notes.top = 1
    db.is_unsettled = False
