"""Open and close the steps of a proof, as a query calls predicates and tries their clauses.

A step runs in a frame that returns to `Boot.STEP_END`. The frame holds the outer log with the step
already in front, and the count of guesses at unknown values before it. The library's own clauses
and calls make no steps, so beneath a library predicate stand just the program's goals that it has
called.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        claim,
        functor_name,
        functor_of,
        has_functor,
        new_binary,
        skip_list,
    )
    from inference.kernel.builtins.clauses import match_fact
    from inference.kernel.clauses.updates import is_uncertain
    from inference.kernel.constants.cells import Atom, Tag, Worlds
    from inference.kernel.constants.layout import (
        Boot,
        Clause,
        Code,
        IndexLimit,
        Origin,
        Pred,
        Route,
        Shape,
    )
    from inference.kernel.database import Database
    from inference.kernel.garbage_collection import pack_sharing
    from inference.kernel.goals import enter_library, is_control_functor, load_goal, qualified_goal
    from inference.kernel.machine import Machine, bind, call_arg, push_frame
    from inference.kernel.proof_log import doubt_mark, note
    from inference.kernel.terms.copying import unpack_term
    from inference.kernel.terms.traversal import is_ground
    from inference.kernel.unknown_values import mentions_unknown

CUT_OFF = -2  # as the `Open` of a step
PASSING = frozenset(("var", "\\==", "\\=", "\\=@=", "@<", "@>", "@=<", "@>=", "compare"))


def log_call(m: Machine, db: Database, called: int, pred: int) -> int:
    """Begin a call that the program makes. Return 0 to go on with it, or the address to run."""
    functor = db.cells[pred + Pred.FUNCTOR]
    is_opaque: bool = (
        db.cells[pred + Pred.LIBRARY] | db.cells[pred + Pred.ROUTE] & Route.BUILTIN != 0
    )
    if is_opaque and is_control_functor(functor) and functor >> 32 == 2:
        return 0
    if m.log & 7 == Tag.INT:
        if m.stepping == called:
            m.stepping = 0
            return 0
        m.stack[0] = qualified_goal(m, called)
        return enter_library(m, Atom.TRACED, 1)
    if is_opaque and not is_control_functor(functor):
        _open_step(m, _new_step(m, Atom.CALL_STEP, 3, called))
    return 0


def step_into(m: Machine) -> bool:
    """`'$step_into'(Goal)` calls a goal whose ports are being reported already."""
    m.predicate = m.stepping = load_goal(m, m.stack[0], 0)
    m.next = Boot.ENTER
    return True


def log_clause(m: Machine, db: Database, is_retry: bool) -> int:
    """Return the address that runs `m.clause` in a query that is recorded or traced."""
    clause = m.clause
    pred = db.cells[clause + Clause.OWNER]
    if m.log & 7 == Tag.INT:
        return _code_for(db, clause, Code.TRACING)
    if db.cells[pred + Pred.LIBRARY]:
        return _code_for(db, clause, Code.RECORDING)
    shape = db.cells[clause + Clause.EXTENT] & 3
    if db.cells[clause + Clause.ORIGIN] == Origin.DERIVED and not is_uncertain(db, clause):
        return _derive_again(m, db, clause)
    outer = _new_step(m, Atom.RULE_STEP if shape == Shape.RULE else Atom.FACT_STEP, 6, pred)
    first = (outer >> 3) + 3
    m.cells[first + 3] = db.cells[clause + Clause.RANK] << 3 | Tag.INT
    m.cells[first + 4] = db.cells[clause + Clause.ORIGIN] << 3 | Tag.INT
    is_firm_retry: bool = is_retry and m.condition == Worlds.ALWAYS
    m.cells[first + 5] = (_open_arguments(m, db, pred) if is_firm_retry else -1) << 3 | Tag.INT
    if shape == Shape.FLAT and not m.has_unknowns:
        m.cells[first] = Atom.NIL
        m.log = outer
    elif is_retry and m.condition and _may_be_cut_off(m, pred):
        m.cells[first + 5] = CUT_OFF << 3 | Tag.INT
        _open_step(m, outer)
        m.guesses += 1
    else:
        _open_step(m, outer)
    return _code_for(db, clause, Code.RECORDING)


def _may_be_cut_off(m: Machine, pred: int) -> bool:
    """Tell whether an earlier clause of the current call has cut for some unknown values."""
    return bool(m.db.host.unknowns.was_cut((m.frame, m.continuation, m.condition), pred))


def _open_arguments(m: Machine, db: Database, pred: int) -> int:
    mask = 0
    for number in range(min(db.cells[pred + Pred.FUNCTOR] >> 32, IndexLimit.MASK_BITS - 1), 0, -1):
        mask = mask << 1 | (call_arg(m, number - 1) & 7 == Tag.REF)
    return mask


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
    """Return the log with a step in front for the call in the registers. Its own log is unbound.

    The list cell comes first, then the step, and then its goal.
    """
    functor = m.db.cells[pred + Pred.FUNCTOR]
    start = claim(m, 4 + size + (functor >> 32))
    goal = start + 3 + size
    m.cells[start] = (start + 2) << 3 | Tag.STRUCT
    m.cells[start + 1] = m.log
    m.cells[start + 2] = size << 32 | kind + 2
    m.cells[start + 3] = (start + 3) << 3
    m.cells[start + 4] = goal << 3 | Tag.STRUCT if functor >> 32 else functor - 2
    m.cells[start + 5] = pred << 3 | Tag.INT
    m.cells[goal] = functor if functor >> 32 else Atom.NIL
    for number in range(functor >> 32):
        m.cells[goal + 1 + number] = m.stack[number]
    return start << 3 | Tag.LIST


def _open_step(m: Machine, outer: int) -> None:
    frame = push_frame(m, 2)
    m.stack[frame - 1] = outer
    m.stack[frame - 2] = m.guesses << 3 | Tag.INT
    m.continuation = Boot.STEP_END
    m.log = Atom.NIL


def close_step(m: Machine) -> None:
    """Put the log beneath the step of the current frame, and go back to the outer log."""
    _close(m, m.stack[m.frame - 1], m.stack[m.frame - 2] >> 3)


def note_gathered(m: Machine) -> bool:
    """`'$note_gathered'(Step, Cases, Mark)` adds the step of a findall/3 that was no call."""
    outer = new_binary(m, Atom.CONS, call_arg(m, 0), m.log)
    m.log = new_binary(m, Atom.CONS, m.stack[1], Atom.NIL)
    _close(m, outer, m.guesses if call_arg(m, 2) == doubt_mark(m) else -1)
    return True


def _close(m: Machine, outer: int, guesses: int) -> None:
    step = m.cells[outer >> 3]
    is_call: bool = m.cells[step >> 3] >> 32 == 3
    if is_call and _is_passing(m, step):
        step = _detached(m, step)
        outer = new_binary(m, Atom.CONS, step, argument(m, outer, 1))
    if m.condition and m.guesses != guesses and _assumes_something(m, step):
        note(m, Atom.DOUBT)
    bind(m, m.cells[(step >> 3) + 1], m.log)
    m.log = outer


def _assumes_something(m: Machine, step: int) -> bool:
    """Tell whether a step has itself taken an unknown value to go one way.

    A guess in a branch that has failed since does not count, unless all branches are gathered.
    """
    if m.log != Atom.NIL and has_functor(m, argument(m, m.log, 0), Atom.CASES, 3):
        return True
    if has_functor(m, step, Atom.CALL_STEP, 3) and mentions_unknown(m, argument(m, step, 1)):
        return True
    if m.cells[step >> 3] >> 32 == 6 and argument(m, step, 5) >> 3 == CUT_OFF:
        return True
    return _has_assumption(m, m.log)


def _has_assumption(m: Machine, log: int) -> bool:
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
    if name == Atom.CASES:
        cases = argument(m, step, 2)
        skip_list(m, cases)
        is_cut_short: bool = argument(m, step, 0) >> 3 > m.side_result
        while cases != Atom.NIL and not _has_assumption(m, argument(m, argument(m, cases, 0), 1)):
            cases = argument(m, cases, 1)
        return is_cut_short or cases != Atom.NIL
    return name == Atom.DOUBT or mentions_unknown(m, step)


def _is_passing(m: Machine, call: int) -> bool:
    """Tell whether what a call says may become false as its variables are bound later."""
    if m.log != Atom.NIL:
        return has_functor(m, argument(m, m.log, 0), Atom.CASES, 3)
    goal = argument(m, call, 1)
    return m.db.name(functor_name(functor_of(m, goal))) in PASSING and not is_ground(m, goal)


def _detached(m: Machine, step: int) -> int:
    """Return a copy of a step, which later bindings do not change."""
    start = m.bag.top
    pack_sharing(m, step, m.bag)
    copy = unpack_term(m, m.bag, start, m.bag.top)
    m.bag.top = start
    return m.cells[copy]
