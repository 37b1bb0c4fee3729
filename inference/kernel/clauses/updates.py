"""Add and erase clauses (see `Clause`), and undo that when a transaction is rolled back.

Every change passes through `note_change`, and starts a new generation. A clause that was added
since a transaction began has a later rank. One that was erased left a copy in `db.erased`, which a
rollback puts back in its place.
"""

import cython

from inference.errors import type_error

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        first_argument,
        has_functor,
        index_key,
        new_binary,
        new_compound,
        push,
    )
    from inference.kernel.clauses.exact_decimals import names_exact, note_floats
    from inference.kernel.clauses.indexing import (
        add_to_indexes,
        add_to_list,
        compact_list,
        drop_indexes,
        first_alive,
        next_alive,
        retire_list,
    )
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import (
        Boot,
        Clause,
        ClauseList,
        IndexLimit,
        Noted,
        Origin,
        Pred,
        Route,
        Shape,
    )
    from inference.kernel.database import Database
    from inference.kernel.goals import callable_functor, convert_body, strip_module
    from inference.kernel.machine import Machine
    from inference.kernel.terms.conversion import culprit
    from inference.kernel.terms.copying import next_cell, pack_term, relocate
    from inference.kernel.terms.traversal import is_acyclic


ALIVE = 1 << 62  # later than any generation
INDEXED_FROM = 16  # clauses, above which a predicate is indexed


def note_change(db: Database, clause: int, added: bool) -> None:
    """Start a new generation, and tell the host and the forward rules what has changed."""
    pred = db.cells[clause + Clause.OWNER]
    db.generation += 1
    db.cells[pred + Pred.CHANGED] = db.generation
    db.cells[pred + Pred.LIVE] += 1 if added else -1
    if db.cells[pred + Pred.LIVE] > INDEXED_FROM:
        db.cells[pred + Pred.ROUTE] |= Route.LARGE
    if db.cells[clause + Clause.EXTENT] & 3 >= Shape.OPEN:
        db.cells[pred + Pred.OPEN_CLAUSES] += 1 if added else -1
        db.host.rule_changed(clause, added)
    elif is_uncertain(db, clause):
        db.cells[pred + Pred.UNCERTAIN_FACTS] += 1 if added else -1
    if db.cells[pred + Pred.NOTED]:
        db.is_unsettled = True
        is_rule: bool = db.cells[clause + Clause.EXTENT] & 3 >= Shape.OPEN
        is_told: bool = db.cells[clause + Clause.ORIGIN] != Origin.DERIVED
        if (
            is_rule
            or db.cells[pred + Pred.NOTED] == Noted.AS_RULES
            or (is_told and is_uncertain(db, clause))
        ):
            db.is_reshaped = True
        elif not db.is_reshaped:
            twin = _copy_clause(db, clause)
            push(db.change_log, twin if added else -twin)


def add_clause(m: Machine, term: int, front: bool, origin: int) -> int:
    """Store a clause in `m.module`, and return it. `origin` is 0 unless it comes from a source."""
    db = m.db
    head = strip_module(m, term)
    body: int = Atom.TRUE
    is_uncertain_fact = has_functor(m, head, Atom.UNCERTAIN, 2)
    if is_uncertain_fact:
        db.may_be_unknown = True
        body = argument(m, head, 1)
        head = strip_module(m, argument(m, head, 0))
    elif has_functor(m, head, Atom.NECK, 2):
        module = m.module
        body = argument(m, head, 1)
        head = strip_module(m, argument(m, head, 0))
        callable_functor(m, head)
        if body != Atom.TRUE:
            body = convert_body(m, body)
            if m.module != module:
                body = new_binary(m, Atom.COLON, module, body)
    pred: int = db.record(m.module, callable_functor(m, head))
    if db.cells[pred + Pred.ROUTE] & Route.UNDEFINED or db.cells[pred + Pred.LOCKED]:
        pred = db.host.writable(pred)
    arity = db.cells[pred + Pred.FUNCTOR] >> 32
    clause = _store(m, db, head, arity, body)
    if is_uncertain_fact:
        db.cells[clause + Clause.EXTENT] += Shape.GROUND - Shape.RULE
    db.cells[clause + Clause.KEY] = (
        index_key(db, db.cells[clause + Clause.ARGUMENTS]) if arity else 0
    )
    db.cells[clause + Clause.DIED] = ALIVE
    db.cells[clause + Clause.OWNER] = pred
    db.cells[clause + Clause.RANK] = -db.generation - 1 if front else db.generation + 1
    db.cells[clause + Clause.PLACE] = db.cells[clause + Clause.RANK]
    db.cells[clause + Clause.ORIGIN] = origin
    _reset_code(db, clause)
    mask = 0
    for number in range(min(arity, IndexLimit.MASK_BITS) - 1, -1, -1):
        mask = mask << 1 | (db.cells[clause + Clause.ARGUMENTS + number] & 7 != Tag.REF)
    if db.is_exact:
        mask &= ~db.cells[pred + Pred.FLOATS]
    elif db.cells[clause + Clause.EXTENT] & 3 != Shape.FLAT:
        note_floats(db, clause)
    db.cells[pred + Pred.MASK] |= mask
    add_to_list(db, pred, clause, front)
    add_to_indexes(db, pred, clause, front)
    note_change(db, clause, True)
    if db.exact_names and names_exact(db, clause):
        db.host.decimals.note_rule(clause)
    return clause


def is_uncertain(db: Database, clause: int) -> bool:
    """Tell whether a clause is a fact that has unknown values or may not hold at all."""
    is_ground: bool = db.cells[clause + Clause.EXTENT] & 3 == Shape.GROUND
    return is_ground and db.cells[clause + Clause.BODY] != Atom.TRUE


def _reset_code(db: Database, clause: int) -> None:
    db.cells[clause + Clause.NEXT_ERASED] = 0
    shape = db.cells[clause + Clause.EXTENT] & 3
    compiled = shape == Shape.RULE or (
        shape == Shape.OPEN and db.cells[clause + Clause.ORIGIN] != 0
    )
    db.cells[clause + Clause.CODE] = Boot.COMPILE if compiled else Boot.MATCH


def _store(m: Machine, db: Database, head: int, arity: int, body: int) -> int:
    """Return a new clause with its terms and its extent filled in."""
    parts = new_compound(m, Atom.NECK, arity + 1)
    first = first_argument(parts)
    m.cells[first] = body
    flat = body == Atom.TRUE
    for number in range(arity):
        m.cells[first + 1 + number] = argument(m, head, number)
        flat = flat and m.cells[first + 1 + number] & 4 != 0
    if flat:
        clause = db.allocate(Clause.ARGUMENTS + arity)
        relocate(m, first, first + 1 + arity, db, clause + Clause.BODY)
        db.cells[clause + Clause.EXTENT] = (Clause.ARGUMENTS + arity) << 2 | Shape.FLAT
        return clause
    start = m.bag.top
    if not pack_term(m, parts, m.bag, False) and not is_acyclic(m, parts):
        raise type_error("acyclic_term", culprit(db, m, head))
    size = Clause.BODY + m.bag.top - (start + 2)  # the record's root and functor are left out
    clause = db.allocate(size)
    relocate(m.bag, start + 2, m.bag.top, db, clause + Clause.BODY)
    m.bag.top = start
    shape: int = Shape.GROUND if body == Atom.TRUE else Shape.RULE
    address = clause + Clause.ARGUMENTS
    while shape == Shape.GROUND and address < clause + size:
        if db.cells[address] & 7 == Tag.REF:
            shape = Shape.OPEN
        address = next_cell(db, address)
    db.cells[clause + Clause.EXTENT] = size << 2 | shape
    return clause


def erase(db: Database, clause: int) -> None:
    """Erase a clause, unless that was done already. Calls in progress still see it."""
    if db.cells[clause + Clause.DIED] == ALIVE:
        pred = db.cells[clause + Clause.OWNER]
        rank = db.cells[clause + Clause.RANK]
        if max(rank, -rank) <= db.undoable and _is_undoable(db, clause):
            push(db.erased, _copy_clause(db, clause))
        db.cells[clause + Clause.DIED] = db.generation + 1
        db.cells[clause + Clause.NEXT_ERASED] = db.cells[pred + Pred.LAST_ERASED]
        db.cells[pred + Pred.LAST_ERASED] = clause
        db.cells[pred + Pred.ERASED] += 1
        note_change(db, clause, False)
        if db.cells[pred + Pred.ERASED] > db.cells[pred + Pred.LIVE] + INDEXED_FROM:
            _sweep(db, pred)
        else:
            first_alive(db, pred)


def _is_undoable(db: Database, clause: int) -> bool:
    is_locked: bool = db.cells[db.cells[clause + Clause.OWNER] + Pred.LOCKED] != 0
    return not is_locked and db.cells[clause + Clause.ORIGIN] != Origin.DERIVED


def _copy_clause(db: Database, clause: int) -> int:
    """Return a copy of a clause, which is in no list and has no code yet."""
    size = db.cells[clause + Clause.EXTENT] >> 2
    twin = db.allocate(size)
    for offset in range(Clause.BODY):
        db.cells[twin + offset] = db.cells[clause + offset]
    relocate(db, clause + Clause.BODY, clause + size, db, twin + Clause.BODY)
    _reset_code(db, twin)
    return twin


def _sweep(db: Database, pred: int) -> None:
    """Take a predicate's erased clauses out of its lists, and retire them."""
    compact_list(db, pred, False)
    drop_indexes(db, pred)
    if db.cells[pred + Pred.LIVE] <= INDEXED_FROM:
        db.cells[pred + Pred.ROUTE] &= ~Route.LARGE
    db.cells[pred + Pred.ERASED] = 0
    while db.cells[pred + Pred.LAST_ERASED]:
        clause = db.cells[pred + Pred.LAST_ERASED]
        db.cells[pred + Pred.LAST_ERASED] = db.cells[clause + Clause.NEXT_ERASED]
        rank = db.cells[clause + Clause.RANK]
        db.retire(clause, -(db.cells[clause + Clause.EXTENT] >> 2), max(rank, -rank))


def clauses_of(db: Database, pred: int, least_shape: int) -> list[int]:
    """Return a predicate's clauses in order, leaving out those of a simpler `Shape`."""
    found: list[int] = []
    if least_shape >= Shape.OPEN and db.cells[pred + Pred.OPEN_CLAUSES] == 0:
        return found
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
    while at < until:
        if db.cells[db.cells[at] + Clause.EXTENT] & 3 >= least_shape:
            found.append(db.cells[at])
        at = next_alive(db, at + 1, until)
    return found


def erase_added(db: Database, pred: int, since: int) -> None:
    """Erase the clauses that a predicate has gained since a generation.

    They lie at the two ends of its list, unless the list has been made anew, as by `sort_clauses`.
    """
    added = []
    at = first_alive(db, pred)
    until = db.cells[pred + ClauseList.END]
    while at < until:
        rank = db.cells[db.cells[at] + Clause.RANK]
        if max(rank, -rank) > since:
            added.append(db.cells[at])
        elif db.cells[pred + ClauseList.MADE] <= since:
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
        sort_clauses(db, pred, clauses)


def sort_clauses(db: Database, pred: int, returning: list[int]) -> None:
    """Put a predicate's clauses in the order of their places, with some that had been erased."""
    placed = []
    for item in clauses_of(db, pred, Shape.FLAT) + returning:
        clause: int = item
        placed.append((db.cells[clause + Clause.PLACE], db.cells[clause + Clause.RANK], clause))
    placed.sort()
    retire_list(db, pred)
    drop_indexes(db, pred)
    for at in range(ClauseList.LIST_SIZE):
        db.cells[pred + at] = 0
    for _, _, clause in placed:
        add_to_list(db, pred, clause, False)
    for clause in returning:
        note_change(db, clause, True)
