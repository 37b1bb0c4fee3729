"""Turn a term into a call: strip its module, check it, and load its arguments into registers."""

import cython

from inference.errors import instantiation_error, representation_error, type_error

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        deref,
        first_argument,
        functor_name,
        functor_of,
        has_functor,
        make_functor,
        new_binary,
        new_compound,
        pop,
        push,
    )
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.instructions import Register
    from inference.kernel.constants.layout import Boot, Pred
    from inference.kernel.machine import Machine
    from inference.kernel.terms.conversion import culprit
    from inference.kernel.terms.traversal import is_acyclic


def strip_module(m: Machine, cell: int) -> int:
    """Return a term without its `Module:` prefixes, the last of which becomes `m.module`."""
    cell = deref(m, cell)
    steps = 0
    while has_functor(m, cell, Atom.COLON, 2) and argument(m, cell, 0) & 7 == Tag.ATOM:
        steps += 1
        if steps > m.top:
            raise type_error("acyclic_term", culprit(m.db, m, cell))
        m.module = argument(m, cell, 0)
        cell = argument(m, cell, 1)
    return cell


def callable_functor(m: Machine, cell: int) -> int:
    """Return the functor of a stripped term that must be a goal or a head."""
    if cell & 7 == Tag.REF:
        raise instantiation_error()
    functor = functor_of(m, cell)
    if functor == 0 or cell == Atom.NIL:
        raise type_error("callable", culprit(m.db, m, cell))
    if functor == make_functor(Atom.COLON, 2):
        if argument(m, cell, 0) & 7 == Tag.REF:
            raise instantiation_error()
        raise type_error("module", culprit(m.db, m, argument(m, cell, 0)))
    if functor >> 32 > Register.MAX_ARITY:
        raise representation_error("max_procedure_arity")
    return functor


def load_goal(m: Machine, goal: int, extra: int) -> int:
    """Put a goal's arguments in the registers, and return its record in `m.module`.

    `extra` more arguments are taken from the registers after the first.
    """
    goal = strip_module(m, goal)
    functor = callable_functor(m, goal)
    arity = functor >> 32
    if arity + extra > Register.MAX_ARITY:
        raise representation_error("max_procedure_arity")
    if arity == 0:
        for number in range(extra):
            m.stack[number] = m.stack[number + 1]
    else:
        for number in range(extra, 0, -1):
            m.stack[arity + number - 1] = m.stack[number]
    first = first_argument(goal)
    for number in range(arity):
        m.stack[number] = m.cells[first + number]
    return m.db.record(m.module, functor + (extra << 32))


def current_goal(m: Machine, pred: int) -> int:
    """Return the call in the registers as a term."""
    functor = m.db.cells[pred + Pred.FUNCTOR]
    if functor >> 32 == 0:
        return functor_name(functor)
    goal = new_compound(m, functor_name(functor), functor >> 32)
    for number in range(functor >> 32):
        m.cells[first_argument(goal) + number] = m.stack[number]
    return goal


def qualified_goal(m: Machine, pred: int) -> int:
    return new_binary(m, Atom.COLON, m.db.cells[pred + Pred.MODULE], current_goal(m, pred))


def enter_library(m: Machine, name: int, arity: int) -> int:
    """Return the address that calls a library predicate on the registers."""
    m.predicate = m.db.record(Atom.SYSTEM, make_functor(name, arity))
    return Boot.ENTER


def is_control(m: Machine, cell: int) -> bool:
    return cell & 7 == Tag.STRUCT and is_control_functor(m.cells[cell >> 3])


def is_control_functor(functor: int) -> bool:
    name = functor_name(functor)
    if functor >> 32 == 1:
        return name == Atom.NOT
    return functor >> 32 == 2 and Atom.COMMA <= name <= Atom.SOFT_ARROW


def convert_body(m: Machine, body: int) -> int:
    """Return a term as a clause body, in which each variable goal has become `call(Goal)`."""
    body = deref(m, body)
    root = push(m, body)
    base = m.work.top
    steps = 0
    push(m.work, root)
    while m.work.top > base:
        slot = pop(m.work)
        goal = deref(m, m.cells[slot])
        if goal & 7 == Tag.REF:
            copy = new_compound(m, Atom.CALL, 1)
            m.cells[first_argument(copy)] = goal
            m.cells[slot] = copy
        elif is_control(m, goal):
            steps += 1
            if steps == root and not is_acyclic(m, body):
                raise type_error("acyclic_term", culprit(m.db, m, body))
            functor = m.cells[goal >> 3]
            copy = new_compound(m, functor_name(functor), functor >> 32)
            m.cells[slot] = copy
            for number in range(functor >> 32):
                m.cells[first_argument(copy) + number] = m.cells[first_argument(goal) + number]
                push(m.work, first_argument(copy) + number)
        elif functor_of(m, goal) == 0 or goal == Atom.NIL:
            raise type_error("callable", culprit(m.db, m, body))
    return m.cells[root]
