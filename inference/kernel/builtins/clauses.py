"""Match stored clauses as terms: clause/2, retract/1, assert/1, and clauses not yet compiled."""

import cython

from inference.errors import type_error

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        first_argument,
        functor_of,
        has_functor,
        new_binary,
        new_list,
    )
    from inference.kernel.clauses.exact_decimals import fetch_clause
    from inference.kernel.clauses.selection import first_clause
    from inference.kernel.clauses.updates import add_clause, erase, is_uncertain, sort_clauses
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.instructions import Register
    from inference.kernel.constants.layout import (
        Boot,
        Clause,
        ClauseList,
        Origin,
        Pred,
        Resume,
        Route,
        Shape,
    )
    from inference.kernel.coroutining import woken_goals
    from inference.kernel.database import Database
    from inference.kernel.goals import enter_library, load_goal, strip_module
    from inference.kernel.machine import Machine, bind, call_arg, unify
    from inference.kernel.terms.conversion import culprit, encode
    from inference.kernel.terms.traversal import push_variables
    from inference.kernel.unknown_values import meet_blanks, storable

INTERPRETED_CALLS = 30  # of an asserted rule, before it is compiled


def match_fact(m: Machine, db: Database, clause: int) -> bool:
    """Unify the registers with a clause's arguments."""
    extent = db.cells[clause + Clause.EXTENT]
    if extent & 3 != Shape.FLAT:
        return _match_copy(m, db, clause, fetch_clause(m, db, clause))
    for number in range((extent >> 2) - Clause.ARGUMENTS):
        cell = m.stack[number]
        while cell & 7 == Tag.REF and m.cells[cell >> 3] != cell:
            cell = m.cells[cell >> 3]
        if cell & 7 == Tag.REF:
            bind(m, cell, db.cells[clause + Clause.ARGUMENTS + number])
        elif cell != db.cells[clause + Clause.ARGUMENTS + number]:
            return False
    return True


def start_rule(m: Machine, db: Database, clause: int) -> int:
    """Return the address that runs a clause that has no code yet.

    Compiling takes as long as hundreds of calls, and an asserted rule may be needed only once.
    """
    is_asserted: bool = db.cells[clause + Clause.ORIGIN] == Origin.TOLD
    if db.cells[clause + Clause.DIED] > db.generation:  # so NEXT_ERASED is free to count its calls
        db.cells[clause + Clause.NEXT_ERASED] += 1
        is_asserted &= db.cells[clause + Clause.NEXT_ERASED] <= INTERPRETED_CALLS
    if not is_asserted:
        code: int = db.host.compile(clause, 0)
        db.cells[clause + Clause.CODE] = code
        return code
    copy = fetch_clause(m, db, clause)
    if not _match_copy(m, db, clause, copy):
        return Boot.BACKTRACK
    m.stack[0] = m.cells[copy]
    m.stack[1] = db.cells[db.cells[clause + Clause.OWNER] + Pred.MODULE]
    m.stack[2] = m.stack[Register.CUT_BARRIER + 0]
    return enter_library(m, Atom.SOLVE, 3)


def _arity(db: Database, clause: int) -> int:
    return db.cells[db.cells[clause + Clause.OWNER] + Pred.FUNCTOR] >> 32


def _match_copy(m: Machine, db: Database, clause: int, copy: int) -> bool:
    number = 0
    arity = _arity(db, clause)
    while number < arity and unify(m, m.stack[number], m.cells[copy + 1 + number]):
        number += 1
    if number == arity and m.cells[copy] & 7 == Tag.LIST and is_uncertain(db, clause):
        parts = m.cells[copy]
        m.cells[copy] = Atom.TRUE
        return meet_blanks(m, parts)
    return number == arity


def inspect_clause(m: Machine, db: Database, clause: int, kind: int) -> bool:
    """Unify a clause with the registers, and erase it if the `kind` of search says so.

    After the head's arguments, the registers hold the body and then what the caller wants to
    know about the clause, or `[]` for nothing.
    """
    arity = _arity(db, clause)
    extent = db.cells[clause + Clause.EXTENT]
    matched: bool
    before = m.condition
    if extent & 3 == Shape.FLAT and m.stack[arity + 1] == Atom.NIL:
        matched = match_fact(m, db, clause) and unify(m, m.stack[arity], Atom.TRUE)
    else:
        copy = fetch_clause(m, db, clause)
        matched = (
            (m.stack[arity + 1] == Atom.NIL or _describe(m, db, clause, copy))
            and _match_copy(m, db, clause, copy)
            and unify(m, m.stack[arity], m.cells[copy])
        )
    if matched and kind == Resume.NEXT_RETRACTED:
        if m.has_unknowns and (before or _compares_unknowns(m, db, clause)):
            _leave_in_doubt(m, db, clause)
        erase(db, clause)
        if db.retired_words > db.reclaim_at or (db.is_unsettled and not db.is_settling):
            m.alarm = 0
    return matched


def _compares_unknowns(m: Machine, db: Database, clause: int) -> bool:
    """Tell whether the clause that has just matched did so only for some of the unknown values."""
    is_guess: bool = is_uncertain(db, clause) and m.side_result != 0
    woken = m.woken
    is_guess = is_guess or woken_goals(m) != 0
    m.woken = woken
    return is_guess


def _leave_in_doubt(m: Machine, db: Database, clause: int) -> None:
    """Add an uncertain copy of a clause that is retracted only under some condition."""
    if db.cells[clause + Clause.DIED] > db.generation:
        m.module = db.cells[db.cells[clause + Clause.OWNER] + Pred.MODULE]
        term = db.host.uncertain.left_in_doubt(clause, m.condition)
        pred = db.cells[clause + Clause.OWNER]
        is_last: bool = db.cells[db.cells[pred + ClauseList.END] - 1] == clause
        twin = add_clause(m, encode(db, m, term, {}), False, Origin.TOLD)
        db.cells[twin + Clause.PLACE] = db.cells[clause + Clause.PLACE]
        if not is_last:
            sort_clauses(db, pred, [])


def _describe(m: Machine, db: Database, clause: int, copy: int) -> bool:
    """Unify a register with a clause's `Rank-Origin-Variables`, the variables in text order."""
    arity = _arity(db, clause)
    whole = m.cells[copy]
    for number in range(arity, 0, -1):
        whole = new_binary(m, Atom.CONS, m.cells[copy + number], whole)
    start = m.bag.top
    push_variables(m, whole, m.bag, m.top)
    variables = new_list(m, m.bag, start)
    rank = db.cells[clause + Clause.RANK] << 3 | Tag.INT
    place = new_binary(m, Atom.MINUS, rank, db.cells[clause + Clause.ORIGIN] << 3 | Tag.INT)
    return unify(m, m.stack[arity + 1], new_binary(m, Atom.MINUS, place, variables))


def _search_clauses(m: Machine, head: int, body: int, about: int, kind: int) -> bool:
    db = m.db
    pred: int = load_goal(m, head, 0)
    if db.cells[pred + Pred.ROUTE] & Route.UNDEFINED or db.cells[pred + Pred.LOCKED]:
        pred = db.host.readable(pred, kind == Resume.NEXT_RETRACTED)
        if pred == 0:
            return False
    arity = db.cells[pred + Pred.FUNCTOR] >> 32
    m.stack[arity] = body
    m.stack[arity + 1] = about
    found = first_clause(m, db, pred, kind, arity + 2)
    return found != 0 and inspect_clause(m, db, found, kind)


def _body(m: Machine, number: int) -> int:
    body = call_arg(m, number)
    if body & 7 != Tag.REF and functor_of(m, body) == 0:
        raise type_error("callable", culprit(m.db, m, body))
    return body


def find_clause(m: Machine) -> bool:
    return _search_clauses(m, m.stack[0], _body(m, 1), Atom.NIL, Resume.NEXT_INSPECTED)


def find_described(m: Machine) -> bool:
    return _search_clauses(m, m.stack[0], _body(m, 1), m.stack[2], Resume.NEXT_INSPECTED)


def retract_described(m: Machine) -> bool:
    return _search_clauses(m, m.stack[0], m.stack[1], m.stack[2], Resume.NEXT_RETRACTED)


def retract(m: Machine) -> bool:
    term = strip_module(m, m.stack[0])
    if not has_functor(m, term, Atom.NECK, 2):
        return _search_clauses(m, term, Atom.TRUE, Atom.NIL, Resume.NEXT_RETRACTED)
    head = m.cells[first_argument(term)]
    return _search_clauses(m, head, argument(m, term, 1), Atom.NIL, Resume.NEXT_RETRACTED)


def _add(m: Machine, front: bool) -> int:
    if m.db.used - m.store_baseline > m.budget:
        raise MemoryError
    term = storable(m, m.stack[0], front)
    if term == 0:
        return 0
    clause = add_clause(m, term, front, 0)
    if m.db.is_unsettled and not m.db.is_settling:
        m.alarm = 0
    return clause


def asserta(m: Machine) -> bool:
    _add(m, True)
    return True


def assertz(m: Machine) -> bool:
    _add(m, False)
    return True


def assert_ranked(m: Machine) -> bool:
    """`'$assert'(Clause, Front, Rank)` adds a clause, in front or last, and gives its rank."""
    clause = _add(m, call_arg(m, 1) == Atom.TRUE)
    rank = m.db.cells[clause + Clause.RANK] if clause else 0
    return unify(m, m.stack[2], rank << 3 | Tag.INT)
