"""Coroutining: goals suspended until a variable is bound, as by freeze/2 and dif/2.

Such a variable is followed on the heap by `Header.SUSPENDED` and the list of its goals. A clause
may have to be interrupted to run them. It then becomes the goal `'$resume'(State)`, whose state
holds the address at which to go on and that of a `LiveMap`, both as negative barriers, and then the
X registers that the map names.
"""

import cython

from inference.errors import type_error

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        claim,
        first_argument,
        new_binary,
        new_compound,
        new_list,
        new_variable,
        push,
    )
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.constants.layout import Choice, LiveMap
    from inference.kernel.goals import enter_library
    from inference.kernel.machine import (
        Machine,
        assign,
        bind,
        call_arg,
        has_suspended_goals,
        undo,
        unify,
    )
    from inference.kernel.terms.conversion import culprit

ABOVE_ANY_HEAP = 1 << 60


def suspend_goal(m: Machine) -> bool:
    """`'$wait'(Variable, Goal)` suspends a goal until the variable is bound."""
    variable = call_arg(m, 0)
    if variable & 7 != Tag.REF:
        return False
    wait_on(m, variable, m.stack[1])
    return True


def begin_coroutining(m: Machine) -> None:
    if not m.coroutining:
        m.coroutining = ABOVE_ANY_HEAP
        m.boundary |= m.coroutining
        m.woken = m.trail_top
        m.alarm = 0


def wait_on(m: Machine, variable: int, goal: int) -> None:
    """Suspend a goal on an unbound variable."""
    begin_coroutining(m)
    address = variable >> 3
    if has_suspended_goals(m, address):
        assign(m, address + 2, new_binary(m, Atom.CONS, goal, m.cells[address + 2]))
        return
    goals = new_binary(m, Atom.CONS, goal, Atom.NIL)
    address = claim(m, 3)
    m.cells[address] = address << 3
    m.cells[address + 1] = Header.SUSPENDED
    m.cells[address + 2] = goals
    bind(m, variable, address << 3)


def suspended_goals(m: Machine) -> bool:
    """`'$waiting'(Variable, Goals)` gives the goals suspended on a variable, the latest first."""
    variable = call_arg(m, 0)
    if variable & 7 == Tag.REF and has_suspended_goals(m, variable >> 3):
        return unify(m, m.stack[1], m.cells[(variable >> 3) + 2])
    return unify(m, m.stack[1], Atom.NIL)


def woken_goals(m: Machine) -> int:
    """Return a list of the goal lists of the variables bound since the last look, or 0."""
    start = m.work.top
    for entry in range(m.woken, m.trail_top):
        address = m.trail[entry]
        if address > 0 and has_suspended_goals(m, address):
            push(m.work, m.cells[address + 2])
    m.woken = m.trail_top
    return new_list(m, m.work, start) if m.work.top > start else 0


def wake(m: Machine, goals: int, then: int) -> int:
    """Return the address that runs woken goals, and then the goal `then`."""
    m.stack[0] = goals
    m.stack[1] = then
    return enter_library(m, Atom.WAKE, 2)


def interrupt(m: Machine, resume_at: int, after: int) -> int:
    """Return the goal that resumes a clause, whose `LiveMap` is named just before `after`."""
    live = m.db.cells[after - 1]
    count = m.db.cells[live + LiveMap.LIVE_COUNT]
    if m.db.cells[live + LiveMap.FRAME_SLOTS] >= 0:
        m.continuation = after  # never returned to, but it tells the collector about the frame
    state = new_compound(m, Atom.RESUME, count + 2)
    first = first_argument(state)
    m.cells[first] = -resume_at << 3 | Tag.BARRIER
    m.cells[first + 1] = -live << 3 | Tag.BARRIER
    for number in range(count):
        register = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
        m.cells[first + 2 + number] = m.stack[register] if register >= 0 else Atom.NIL
    goal = new_compound(m, Atom.RESUME, 1)
    m.cells[first_argument(goal)] = state
    m.interrupted = 1
    return goal


def resume(m: Machine) -> bool:
    state = call_arg(m, 0)
    address = argument(m, state, 0) if state & 7 == Tag.STRUCT and m.cells[state >> 3] >> 33 else 0
    if address & 7 != Tag.BARRIER or address > 0:
        raise type_error("continuation", culprit(m.db, m, state))
    m.next = continue_from(m, state)
    return True


def continue_from(m: Machine, state: int) -> int:
    """Load the registers of an interrupted clause, and return the address at which it goes on."""
    live = -(argument(m, state, 1) >> 3)
    for number in range(m.db.cells[live + LiveMap.LIVE_COUNT]):
        register = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
        if register >= 0:
            m.stack[register] = argument(m, state, number + 2)
    return -(argument(m, state, 0) >> 3)


def try_unifying(m: Machine, left: int, right: int, bound: bool) -> int:
    """Unify two terms and undo it. Return 0 if that failed.

    Otherwise return a list of the `Variable = Value` that it `bound`, if asked, or else `true`.
    """
    mark = m.trail_top
    m.boundary = ABOVE_ANY_HEAP
    outcome: int = Atom.TRUE if unify(m, left, right) else 0
    start = m.work.top
    if outcome and bound:
        for entry in range(m.trail_top - 1, mark - 1, -1):
            address = m.trail[entry]
            push(m.work, new_binary(m, Atom.EQUAL, address << 3, m.cells[address]))
        outcome = new_list(m, m.work, start)
    undo(m, mark)
    m.boundary = m.choices[m.choice + Choice.HEAP] | m.coroutining
    return outcome


def unifiable(m: Machine) -> bool:
    bindings = try_unifying(m, m.stack[0], m.stack[1], True)
    return bindings != 0 and unify(m, m.stack[2], bindings)


def ask_unifiable(m: Machine, to: int, left: int, right: int, after: int) -> int:
    """Return the address that leaves in `to` whether two terms unify, waiting goals and all."""
    outcome = new_variable(m)
    m.stack[to] = outcome
    m.stack[3] = interrupt(m, after, after)
    m.stack[0] = left
    m.stack[1] = right
    m.stack[2] = outcome
    return enter_library(m, Atom.UNIFIABLE, 4)
