"""The builtins that steer the search: control constructs, exceptions and clean-up handlers.

A CATCH choice point saves the catcher, the recovery and a variable that is bound while the goal
has exited. It keeps the mark of the innermost findall in FIRST.
A CLEANUP choice point saves its handler, and keeps the next older one and the mark.
"""

import cython

from inference.errors import instantiation_error, type_error

if not cython.compiled:
    from inference.kernel.area import deref, first_argument, new_compound, new_variable
    from inference.kernel.codes.cells import Atom, Tag
    from inference.kernel.codes.layout import Boot, Choice, Resume
    from inference.kernel.convert import culprit
    from inference.kernel.copying import fetch, record
    from inference.kernel.goals import convert_body, current_goal, enter_library, strip_module
    from inference.kernel.machine import (
        Machine,
        cut_to,
        given,
        pop_choice,
        push_choice,
        restore,
        unify,
    )
    from inference.kernel.scheduling import abandon
    from inference.kernel.solutions import drop_bags


def construct(m: Machine) -> bool:
    """Run a control construct that was called as a goal, and so is opaque to cut."""
    m.stack[0] = convert_body(m, current_goal(m, m.predicate))
    m.stack[1] = m.module
    m.stack[2] = m.choice << 3 | Tag.BARRIER
    m.next = enter_library(m, Atom.SOLVE, 3)
    return True


def as_body(m: Machine) -> bool:
    """`'$body'(Goal, Module, Body)`"""
    goal = strip_module(m, m.stack[0])
    if goal & 7 == Tag.REF:
        raise instantiation_error()
    return unify(m, m.stack[1], m.module) and unify(m, m.stack[2], convert_body(m, goal))


def split_module(m: Machine) -> bool:
    plain = strip_module(m, m.stack[0])
    return unify(m, m.stack[1], m.module) and unify(m, m.stack[2], plain)


def level(m: Machine) -> bool:
    return unify(m, m.stack[0], m.choice << 3 | Tag.BARRIER)


def cut(m: Machine) -> bool:
    """Cut back to a barrier that may be stale, or no barrier at all."""
    barrier = given(m, 0)
    if barrier & 7 != Tag.BARRIER or barrier < 0:
        raise type_error("barrier", culprit(m.db, m, barrier))
    if m.cleanup > barrier >> 3:
        m.next = clean_up(m, current_goal(m, m.predicate))
    else:
        while m.choice > barrier >> 3:
            pop_choice(m)
    return True


def catch(m: Machine) -> bool:
    goal = m.stack[0]
    exited = new_variable(m)
    m.stack[0] = m.stack[1]
    m.stack[1] = m.stack[2]
    m.stack[2] = exited
    choice = push_choice(m, Resume.CATCH, 3)
    m.choices[choice + Choice.FIRST] = m.bag_mark
    m.stack[0] = goal
    m.stack[1] = exited
    m.next = enter_library(m, Atom.TRY, 2)
    return True


def _exited(m: Machine, choice: int) -> int:
    return deref(m, m.choices[choice + Choice.CHOICE_SIZE + 2])


def exit_catch(m: Machine) -> bool:
    if m.choices[m.choice + Choice.KIND] == Resume.CATCH and _exited(m, m.choice) == given(m, 0):
        pop_choice(m)
        return True
    return unify(m, m.stack[0], Atom.TRUE)


def throw(m: Machine) -> bool:
    if given(m, 0) & 7 == Tag.REF:
        raise instantiation_error()
    m.ball.top = 1
    record(m, m.stack[0], m.ball, True)
    m.next = unwind(m, True)
    return True


def abort(m: Machine) -> bool:
    m.next = unwind(m, False)
    return True


def unwind(m: Machine, catchable: bool) -> int:
    """Pass `m.ball` down the choice points, and return the address at which to go on.

    A clean-up handler on the way is run first, and throws again when it is done.
    """
    m.work.top = 1
    while True:
        choice = m.choice
        kind = m.choices[choice + Choice.KIND]
        if kind == Resume.BOTTOM:
            return Boot.STOP
        if kind == Resume.GENERATOR:
            abandon(m, m.choices[choice + Choice.FIRST])
        if kind == Resume.CLEANUP:
            drop_bags(m, m.choices[choice + Choice.SECOND])
            _forget_exited(m)
            restore(m)
            return clean_up(m, _rethrow(m) if catchable else Atom.ABORT)
        if kind == Resume.CATCH and catchable and _exited(m, choice) & 7 == Tag.REF:
            restore(m)
            drop_bags(m, m.choices[choice + Choice.FIRST])
            ball = fetch(m, m.ball, 1, m.ball.top)
            if unify(m, m.stack[0], m.cells[ball]):
                pop_choice(m)
                m.stack[0] = m.stack[1]
                m.collect_at = min(m.collect_at, 2 * m.top + m.limit // 2)
                return enter_library(m, Atom.CALL, 1)
        pop_choice(m)


def _forget_exited(m: Machine) -> None:
    """Disarm the catches whose goals have exited, since undoing bindings would revive them."""
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] == Resume.CATCH:
            if _exited(m, choice) & 7 == Tag.REF:
                break
            m.choices[choice + Choice.KIND] = Resume.NOTHING
        choice = m.choices[choice + Choice.PREVIOUS]


def _rethrow(m: Machine) -> int:
    ball = fetch(m, m.ball, 1, m.ball.top)
    goal = new_compound(m, Atom.THROW, 1)
    m.cells[first_argument(goal)] = m.cells[ball]
    return goal


def arm_cleanup(m: Machine) -> bool:
    """`'$arm_cleanup'(Handler, Barrier)`"""
    choice = push_choice(m, Resume.CLEANUP, 1)
    m.choices[choice + Choice.FIRST] = m.cleanup
    m.choices[choice + Choice.SECOND] = m.bag_mark
    m.cleanup = choice
    return unify(m, m.stack[1], choice << 3 | Tag.BARRIER)


def exit_cleanup(m: Machine) -> bool:
    """Run the handler behind a barrier if its goal has left no choice point."""
    if m.cleanup == m.choice and m.choice and given(m, 0) == m.choice << 3 | Tag.BARRIER:
        m.next = clean_up(m, Atom.EXIT)
    return True


def clean_up(m: Machine, then: int) -> int:
    """Cut away the newest clean-up handler, and return the address that runs it and then `then`."""
    choice = m.cleanup
    m.cleanup = m.choices[choice + Choice.FIRST]
    m.stack[0] = m.choices[choice + Choice.CHOICE_SIZE]
    m.stack[1] = then
    cut_to(m, m.choices[choice + Choice.PREVIOUS])
    return enter_library(m, Atom.CLEAN_UP, 2)
