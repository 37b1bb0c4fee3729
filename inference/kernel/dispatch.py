"""The calls, retries and cuts that the instruction loop does not handle itself.

These are calls to builtins and to undefined, tabled or indexed predicates, backtracking into their
choice points, and cuts that must first run woken goals or a clean-up handler. Each function returns
the address at which to go on.
"""

import cython

from inference.errors import EffectRefused, standard_error

if not cython.compiled:
    from inference.kernel.area import deref, functor_name, has_functor, new_binary
    from inference.kernel.builtins.clauses import inspect_clause
    from inference.kernel.builtins.control import clean_up, leave_catch, next_number
    from inference.kernel.clauses.selection import first_clause, next_clause
    from inference.kernel.conditions import narrow_choices
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Boot, Clause, Pred, Resume, Route
    from inference.kernel.coroutining import continue_from, interrupt, wake, woken_goals
    from inference.kernel.database import Database
    from inference.kernel.goals import enter_library, load_goal, qualified_goal, strip_module
    from inference.kernel.loops.loop_check import call_with_loop_check, leave_root
    from inference.kernel.loops.pruning import run_out
    from inference.kernel.loops.watch import overlook_changes
    from inference.kernel.machine import Machine, pop_choice, unify
    from inference.kernel.proof_steps import log_call, log_clause
    from inference.kernel.python_predicates import call_builtin, next_solution
    from inference.kernel.relations.calls import call_bottom_up, count_bottom_up, next_row
    from inference.kernel.safepoint import refuel, run_safepoint
    from inference.kernel.tabling.resolution import (
        call_tabled,
        continue_generator,
        next_answer,
        next_consumed,
    )
    from inference.kernel.unknown_values import call_on_unknowns


def _follow(db: Database, pred: int) -> int:
    """Return the defined predicate that a record stands for, or 0."""
    while pred and db.cells[pred + Pred.ROUTE] & Route.UNDEFINED:
        target: int = db.cells[pred + Pred.TARGET]
        if target == 0:
            target = db.host.resolve(pred)
        pred = target
    return pred


def _prepare(db: Database, pred: int) -> None:
    """Let the host do what must precede a call: exact decimals, forward rules and analysis."""
    if db.cells[pred + Pred.ROUTE] & Route.EXACT and not db.is_exact:
        db.host.decimals.switch_to_exact(pred)
    if db.cells[pred + Pred.ROUTE] & Route.UNSETTLED:
        if not db.is_settling:
            db.is_unsettled = True
            db.host.settle()
        elif not db.is_acting:
            db.host.check_read(pred)
    if db.cells[pred + Pred.ROUTE] & Route.UNANALYSED:
        db.host.analyse(pred)


def _makes_text(m: Machine, db: Database, pred: int) -> bool:
    """Tell whether this is a call such as `format(atom(A), ...)`, which writes to no stream."""
    functor = db.cells[pred + Pred.FUNCTOR]
    if functor >> 32 < 3 or deref(m, m.stack[0]) & 7 != Tag.STRUCT:
        return False
    name: str = db.name(functor_name(functor))
    return name == "format" or name == "format_time"


def _qualify(m: Machine, mask: int) -> None:
    """Qualify the arguments in `mask` with the caller's module."""
    number = 0
    while mask >> number:
        if mask >> number & 1 and not has_functor(m, deref(m, m.stack[number]), Atom.COLON, 2):
            m.stack[number] = new_binary(m, Atom.COLON, m.module, m.stack[number])
        number += 1


def dispatch(m: Machine, db: Database, pred: int) -> int:
    """Call a predicate on the registers, as its `Route` flags require."""
    m.predicate = pred
    if m.fuel < 0 or m.top > m.alarm:
        address = run_safepoint(m, pred)
        if address:
            return address
    m.module = db.cells[pred + Pred.MODULE]
    called = pred
    if db.cells[pred + Pred.ROUTE] & Route.UNDEFINED:
        pred = _follow(db, pred)
        if pred == 0:
            return Boot.BACKTRACK
        m.predicate = pred
    _prepare(db, pred)
    route = db.cells[pred + Pred.ROUTE]
    if route & Route.CALLS:
        m.predicate = load_goal(m, m.stack[0], (db.cells[pred + Pred.FUNCTOR] >> 32) - 1)
        return Boot.ENTER
    if m.log and not db.cells[called + Pred.LIBRARY] and (address := log_call(m, db, called, pred)):
        return address
    if route & Route.QUALIFIES:
        _qualify(m, db.cells[pred + Pred.META])
    acts: bool = route & Route.EFFECT != 0 and not _makes_text(m, db, pred)
    if acts:
        if m.effects < 0:
            raise standard_error("has_effect") if m.effects == -1 else EffectRefused()
        m.effects += 1
    if m.has_unknowns and (address := call_on_unknowns(m, db, pred, acts)):
        return address
    if route & Route.BUILTIN:
        return call_builtin(m, db, pred)
    if route & (Route.MODED | Route.TABLED) and (address := call_bottom_up(m, pred)):
        return address
    address = 0
    if route & Route.MODED:
        m.stack[0] = qualified_goal(m, pred)
        address = enter_library(m, Atom.MODED, 1)
    elif route & Route.TABLED:
        address = call_tabled(m, pred)
    elif route & Route.WATCHED:
        address = call_with_loop_check(m, pred)
    return address if address else _try_clauses(m, db, pred)


def _try_clauses(m: Machine, db: Database, pred: int) -> int:
    if not (db.cells[pred + Pred.ROUTE] & Route.LARGE or m.log):
        m.predicate = pred
        return Boot.SCAN
    m.clause = first_clause(m, db, pred, Resume.NEXT_INDEXED, db.cells[pred + Pred.FUNCTOR] >> 32)
    return _start_clause(m, db, False) if m.clause else Boot.BACKTRACK


def _start_clause(m: Machine, db: Database, is_retry: bool) -> int:
    return log_clause(m, db, is_retry) if m.log else db.cells[m.clause + Clause.CODE]


def run_clauses(m: Machine) -> bool:
    """`'$clauses'(Goal)` runs the goal's clauses, bypassing its tables."""
    pred = _follow(m.db, load_goal(m, m.stack[0], 0))
    if pred:
        m.next = _try_clauses(m, m.db, pred)
    return pred != 0


def count_rows(m: Machine) -> bool:
    """`'$count_rows'(Goal, Count)` counts a relation's rows, and fails for any other goal."""
    db, goal, count = m.db, m.stack[0], m.stack[1]
    if m.log or m.coroutining or strip_module(m, goal) & 7 != Tag.STRUCT:
        return False
    pred = load_goal(m, goal, 0)
    if db.cells[pred + Pred.ROUTE] & Route.UNDEFINED:
        pred = db.cells[pred + Pred.TARGET]
    if pred == 0 or not db.cells[pred + Pred.ROUTE] & Route.TABLED:
        return False
    _prepare(db, pred)
    rows = count_bottom_up(m, pred) if db.cells[pred + Pred.ROUTE] & Route.TABLED else -1
    return rows >= 0 and unify(m, count, rows << 3 | Tag.INT)


def route_of(m: Machine) -> bool:
    """`'$route'(Goal, Module:Head, Way)` gives a goal as its clauses would see it.

    The way is `builtin`, `best`, `tabled`, `watched` or `clauses`.
    """
    db = m.db
    goal, head, way = m.stack[0], m.stack[1], m.stack[2]
    pred = _follow(db, load_goal(m, goal, 0))
    if pred == 0 or db.cells[pred + Pred.LOCKED] or db.cells[pred + Pred.ROUTE] & Route.BUILTIN:
        return unify(m, head, goal) and unify(m, way, Atom.BUILTIN)
    _prepare(db, pred)
    route = db.cells[pred + Pred.ROUTE]
    m.explaining = pred
    _qualify(m, db.cells[pred + Pred.META])
    name: int = Atom.WATCHED if route & Route.WATCHED else Atom.CLAUSES
    if route & (Route.MODED | Route.TABLED):
        name = Atom.BEST if route & Route.MODED else Atom.TABLED
    return unify(m, head, qualified_goal(m, pred)) and unify(m, way, name)


def retry(m: Machine, db: Database, kind: int) -> int:
    """Take the next alternative of the newest choice point, whose state has been restored."""
    if kind == Resume.NEXT_INDEXED:
        m.clause = next_clause(m, db)
        return _start_clause(m, db, True)
    m.fuel -= 1
    if m.fuel < 0:
        m.alarm = 0
    if kind == Resume.NEXT_NUMBER:
        next_number(m)
        return Boot.SUCCEED
    if kind == Resume.NEXT_INSPECTED or kind == Resume.NEXT_RETRACTED:
        return Boot.SUCCEED if inspect_clause(m, db, next_clause(m, db), kind) else Boot.BACKTRACK
    if kind == Resume.NEXT_SOLUTION:
        if m.fuel < 0:  # the rows may be endless, and none of them need match
            refuel(m)
        return Boot.SUCCEED if next_solution(m) else Boot.BACKTRACK
    if kind == Resume.NEXT_ROW:
        return next_row(m)
    if kind == Resume.NEXT_ANSWER:
        return next_answer(m)
    if kind == Resume.NEXT_CONSUMED:
        return next_consumed(m)
    if kind == Resume.ROOT:
        return leave_root(m)
    if kind == Resume.RUN_OUT:
        return run_out(m)
    if kind == Resume.UNSEEN:
        return overlook_changes(m)
    if kind == Resume.GENERATOR:
        return continue_generator(m)
    if kind == Resume.CLEANUP:
        return clean_up(m, Atom.FAIL)
    if kind == Resume.CATCH:
        return leave_catch(m)
    if kind == Resume.FORK:
        pop_choice(m)
        return continue_from(m, m.stack[0])
    pop_choice(m)
    return Boot.BACKTRACK


def before_cut(m: Machine, choice: int, at: int, after: int) -> int:
    """Run what must precede the instruction `at`, which cuts to `choice`. Return 0 if nothing."""
    goals = woken_goals(m) if m.coroutining else 0
    if goals:
        return wake(m, goals, interrupt(m, at, after))
    if m.condition and narrow_choices(m, choice):
        return after
    return clean_up(m, interrupt(m, at, after)) if m.cleanup > choice else 0
