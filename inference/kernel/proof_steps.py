"""Open and close the steps of a proof, as a query calls predicates and tries their clauses.

A step runs in a frame that returns to `Boot.STEP_END`. The frame holds the outer log with the step
already in front, and the condition under which the step began. The library's own clauses and calls
make no steps, so beneath a library predicate stand just the program's goals that it has called.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        deref,
        first_argument,
        functor_name,
        functor_of,
        has_functor,
        new_binary,
        new_compound,
    )
    from inference.kernel.builtins.clauses import match_fact
    from inference.kernel.clauses.updates import is_uncertain
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Boot, Clause, Code, Origin, Pred, Route, Shape
    from inference.kernel.database import Database
    from inference.kernel.garbage_collection import pack_sharing
    from inference.kernel.goals import (
        current_goal,
        enter_library,
        is_control_functor,
        load_goal,
        qualified_goal,
    )
    from inference.kernel.machine import Machine, bind, push_frame
    from inference.kernel.proof_log import is_recording, note
    from inference.kernel.terms.copying import unpack_term
    from inference.kernel.unknown_values import mentions_unknown


def log_call(m: Machine, db: Database, called: int, pred: int) -> int:
    """Begin a call that the program makes. Return 0 to go on with it, or the address to run."""
    functor = db.cells[pred + Pred.FUNCTOR]
    if is_control_functor(functor) and functor >> 32 == 2:
        return 0
    if not is_recording(m):
        if m.stepping == called:
            m.stepping = 0
            return 0
        m.stack[0] = qualified_goal(m, called)
        return enter_library(m, Atom.TRACED, 1)
    is_opaque: bool = db.cells[pred + Pred.LIBRARY] or db.cells[pred + Pred.ROUTE] & Route.BUILTIN
    if is_opaque and not is_control_functor(functor):
        _open_step(m, _new_step(m, Atom.CALL_STEP, 3, called))
    return 0


def step_into(m: Machine) -> bool:
    """`'$step_into'(Goal)` calls a goal whose ports are being reported already."""
    m.predicate = m.stepping = load_goal(m, m.stack[0], 0)
    m.next = Boot.ENTER
    return True


def log_clause(m: Machine, db: Database) -> int:
    """Return the address that runs `m.clause` in a query that is recorded or traced."""
    clause = m.clause
    pred = db.cells[clause + Clause.OWNER]
    if not is_recording(m):
        return _code_for(db, clause, Code.TRACING)
    if db.cells[pred + Pred.LIBRARY]:
        return _code_for(db, clause, Code.RECORDING)
    shape = db.cells[clause + Clause.EXTENT] & 3
    if db.cells[clause + Clause.ORIGIN] == Origin.DERIVED and not is_uncertain(db, clause):
        return _derive_again(m, db, clause)
    step = _new_step(m, Atom.RULE_STEP if shape == Shape.RULE else Atom.FACT_STEP, 5, pred)
    first = first_argument(step)
    m.cells[first + 3] = db.cells[clause + Clause.RANK] << 3 | Tag.INT
    m.cells[first + 4] = db.cells[clause + Clause.ORIGIN] << 3 | Tag.INT
    if shape == Shape.FLAT and not m.has_unknowns:
        m.cells[first] = Atom.NIL
        note(m, step)
    else:
        _open_step(m, step)
    return _code_for(db, clause, Code.RECORDING)


def _derive_again(m: Machine, db: Database, clause: int) -> int:
    """Match a fact that a forward rule gave, and have the library record that rule's conditions."""
    if not match_fact(m, db, clause):
        return Boot.BACKTRACK
    m.stack[0] = qualified_goal(m, db.cells[clause + Clause.OWNER])
    m.stack[1] = db.cells[clause + Clause.RANK] << 3 | Tag.INT
    return enter_library(m, Atom.DERIVED_FACT, 2)


def _code_for(db: Database, clause: int, mode: int) -> int:
    plain = db.cells[clause + Clause.CODE]
    if plain == Boot.MATCH:
        return plain
    code: int
    if plain == Boot.COMPILE:
        code = db.host.compile(clause, 0)
        plain = db.cells[clause + Clause.CODE] = code
    if db.cells[plain + mode] == 0:
        code = db.host.compile(clause, mode)
        db.cells[plain + mode] = code
    return db.cells[plain + mode]


def _new_step(m: Machine, kind: int, size: int, pred: int) -> int:
    """Return a step for the call in the registers, whose own log is still a variable."""
    goal = current_goal(m, pred)
    step = new_compound(m, kind, size)
    first = first_argument(step)
    m.cells[first] = first << 3
    m.cells[first + 1] = goal
    m.cells[first + 2] = pred << 3 | Tag.INT
    return step


def _open_step(m: Machine, step: int) -> None:
    outer = new_binary(m, Atom.CONS, step, m.log)
    frame = push_frame(m, 2)
    m.stack[frame - 1] = outer
    m.stack[frame - 2] = m.condition << 3 | Tag.INT
    m.continuation = Boot.STEP_END
    m.log = Atom.NIL


def close_step(m: Machine) -> None:
    """Put the log beneath the step of the current frame, and go back to the outer log."""
    outer = deref(m, m.stack[m.frame - 1])
    step = argument(m, outer, 0)
    if m.log != Atom.NIL and has_functor(m, argument(m, m.log, 0), Atom.CASES, 3):
        step = _detached(m, step)
        outer = new_binary(m, Atom.CONS, step, argument(m, outer, 1))
    if m.condition != m.stack[m.frame - 2] >> 3 and _assumes_something(m, step):
        note(m, Atom.DOUBT)
    bind(m, argument(m, step, 0), m.log)
    m.log = outer


def _assumes_something(m: Machine, step: int) -> bool:
    """Tell whether a step has itself taken an unknown value to go one way.

    Its condition also changes if it merely comes after one that might have been cut short.
    """
    if has_functor(m, step, Atom.CALL_STEP, 3) and mentions_unknown(m, argument(m, step, 1)):
        return True
    log = m.log
    while log != Atom.NIL and not _is_assumption(m, argument(m, log, 0)):
        log = argument(m, log, 1)
    return log != Atom.NIL


def _is_assumption(m: Machine, step: int) -> bool:
    name = functor_name(functor_of(m, step))
    if name in (Atom.RULE_STEP, Atom.FACT_STEP, Atom.CALL_STEP):
        log = argument(m, step, 0)
        return log != Atom.NIL and argument(m, log, 0) == Atom.DOUBT
    if name == Atom.ABSENT:
        return argument(m, step, 1) != argument(m, step, 2)
    return name in (Atom.BLANK, Atom.DOUBT, Atom.CASES) or mentions_unknown(m, step)


def _detached(m: Machine, step: int) -> int:
    """Return a copy of a step that has gathered answers, as its variables may be used again."""
    start = m.bag.top
    pack_sharing(m, step, m.bag)
    copy = unpack_term(m, m.bag, start, m.bag.top)
    m.bag.top = start
    return m.cells[copy]
