"""The builtins that forward rules run on: derived facts, and the log of changes.

`db.change_log` has a copy of each fact that a NOTED predicate has gained and, negated, of each that
it has lost. An uncertain conclusion is given as `'$uncertain'(Module:Fact, Parts)`.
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
    from inference.kernel.builtins.clauses import match_fact
    from inference.kernel.clauses.exact_decimals import fetch_clause
    from inference.kernel.clauses.selection import open_candidates, take_candidate
    from inference.kernel.clauses.updates import add_clause, clauses_of, erase, is_uncertain
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Clause, Origin, Pred, Shape
    from inference.kernel.database import Database
    from inference.kernel.goals import load_goal
    from inference.kernel.machine import Machine, call_arg, unify
    from inference.kernel.terms.conversion import encode
    from inference.kernel.unknown_values import mentions_unknown, spelled


def _find_fact(m: Machine, is_derived: bool) -> int:
    """Return a clause that is the ground fact in the first register, and perhaps derived, or 0."""
    db = m.db
    pred = load_goal(m, m.stack[0], 0)
    open_candidates(m, db, pred)
    while m.at < m.until or m.unkeyed_at < m.unkeyed_until:
        clause = take_candidate(m, db, pred, db.generation)
        if db.cells[clause + Clause.EXTENT] & 3 > Shape.GROUND or is_uncertain(db, clause):
            continue
        is_wanted: bool = not is_derived or db.cells[clause + Clause.ORIGIN] == Origin.DERIVED
        if is_wanted and match_fact(m, db, clause):
            return clause
    return 0


def is_stored(m: Machine) -> bool:
    return _find_fact(m, False) != 0


def derive(m: Machine) -> bool:
    if m.db.used - m.store_baseline > m.budget:
        raise MemoryError
    return add_clause(m, m.stack[0], False, Origin.DERIVED) != 0


def conclude(m: Machine) -> bool:
    """Derive a fact unless it is stored already."""
    fact = m.stack[0]
    is_known: bool = not (m.has_unknowns and mentions_unknown(m, fact))
    if is_known and _find_fact(m, False):
        return True
    if m.condition or not is_known:
        uncertain = m.db.host.uncertain.concluded(spelled(m, fact), m.condition)
        if uncertain is None:
            return True
        return add_clause(m, encode(m.db, m, uncertain, {}), False, Origin.DERIVED) != 0
    m.stack[0] = fact
    return derive(m)


def withdraw(m: Machine) -> bool:
    """Erase a fact if it was derived."""
    clause = _find_fact(m, True)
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
    m.db.rule = call_arg(m, 0) >> 3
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
        for at in range(1, db.change_log.top):
            twin = db.change_log.cells[at]
            kind = 2 if twin < 0 else db.cells[twin + Clause.ORIGIN] == Origin.DERIVED
            if kind == number:
                push(m.work, _change_term(m, db, max(twin, -twin)))
        is_unified = unify(m, m.stack[number], new_list(m, m.work, start)) and is_unified
    drop_notes(db)
    return is_unified


def _change_term(m: Machine, db: Database, twin: int) -> int:
    pred = db.cells[twin + Clause.OWNER]
    functor = db.cells[pred + Pred.FUNCTOR]
    fact = functor_name(functor)
    copy = fetch_clause(m, db, twin)
    if functor >> 32:
        fact = new_compound(m, fact, functor >> 32)
        for number in range(functor >> 32):
            m.cells[first_argument(fact) + number] = m.cells[copy + 1 + number]
    fact = new_binary(m, Atom.COLON, db.cells[pred + Pred.MODULE], fact)
    if is_uncertain(db, twin):
        fact = new_binary(m, Atom.UNCERTAIN, fact, m.cells[copy])
    return new_binary(m, Atom.MINUS, pred << 3 | Tag.INT, fact)


def drop_notes(db: Database) -> None:
    """Empty the change log."""
    for at in range(1, db.change_log.top):
        twin = max(db.change_log.cells[at], -db.change_log.cells[at])
        db.release(twin, db.cells[twin + Clause.EXTENT] >> 2)
    db.change_log.top = 1
    db.is_unsettled = False
