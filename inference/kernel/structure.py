"""The builtins that take terms apart, build them and compare them."""

import cython

from inference.errors import domain_error, instantiation_error, type_error

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        arity_of,
        box_kind,
        first_argument,
        functor_name,
        functor_of,
        is_compound,
        new_binary,
        new_compound,
        new_list,
        push,
        skip_list,
    )
    from inference.kernel.codes.cells import Atom, Header, Order, Tag
    from inference.kernel.codes.layout import Choice
    from inference.kernel.convert import culprit, decode_atomic
    from inference.kernel.copying import duplicate
    from inference.kernel.goals import enter_library
    from inference.kernel.machine import Machine, assign, given, unify, walked
    from inference.kernel.order import compare
    from inference.kernel.sorting import list_length
    from inference.kernel.walks import is_acyclic, is_ground, push_variables, variant_hash

HASHED_PARTS = 1 << 40  # more than any finite term has


def _bound(m: Machine, number: int) -> int:
    cell = given(m, number)
    if cell & 7 == Tag.REF:
        raise instantiation_error()
    return cell


def _compound(m: Machine, number: int) -> int:
    cell = _bound(m, number)
    if not is_compound(cell):
        raise type_error("compound", culprit(m.db, m, cell))
    return cell


def _integer(m: Machine, number: int) -> int:
    """Return an integer argument. One too large for a cell gives a value that no term reaches."""
    cell = _bound(m, number)
    if box_kind(m, cell) == Header.BIG:
        return HASHED_PARTS if decode_atomic(m.db, m, cell) > 0 else -1
    if cell & 7 != Tag.INT:
        raise type_error("integer", culprit(m.db, m, cell))
    return cell >> 3


def _new_blank(m: Machine, name: int, arity: int) -> int:
    if arity < 0:
        raise domain_error("not_less_than_zero", culprit(m.db, m, m.stack[2]))
    if name & 7 != Tag.ATOM:
        raise type_error("atom", culprit(m.db, m, name))
    if arity >> 31:
        raise MemoryError
    walked(m, arity)
    term = new_compound(m, name, arity)
    for address in range(first_argument(term), first_argument(term) + arity):
        m.cells[address] = address << 3
    return term


def _name(m: Machine, term: int) -> int:
    return functor_name(functor_of(m, term))


def functor(m: Machine) -> bool:
    term = given(m, 0)
    if is_compound(term):
        if arity_of(m, term) == 0:
            raise domain_error("compound_non_zero_arity", culprit(m.db, m, term))
        return name_and_arity(m)
    if term & 7 != Tag.REF:
        return unify(m, m.stack[1], term) and unify(m, m.stack[2], Tag.INT)
    name = _bound(m, 1)
    if is_compound(name):
        raise type_error("atomic", culprit(m.db, m, name))
    arity = _integer(m, 2)
    return unify(m, term, _new_blank(m, name, arity) if arity else name)


def name_and_arity(m: Machine) -> bool:
    if given(m, 0) & 7 == Tag.REF:
        return unify(m, m.stack[0], _new_blank(m, _bound(m, 1), _integer(m, 2)))
    term = _compound(m, 0)
    arity = arity_of(m, term) << 3 | Tag.INT
    return unify(m, m.stack[1], _name(m, term)) and unify(m, m.stack[2], arity)


def arg(m: Machine) -> bool:
    term = _compound(m, 1)
    if given(m, 0) & 7 == Tag.REF:
        m.next = enter_library(m, Atom.EACH_ARGUMENT, 3)
        return True
    number = _integer(m, 0)
    if number < 0:
        raise domain_error("not_less_than_zero", culprit(m.db, m, m.stack[0]))
    if number == 0 or number > arity_of(m, term):
        return False
    return unify(m, m.stack[2], m.cells[first_argument(term) + number - 1])


def _arguments(m: Machine, term: int) -> int:
    walked(m, arity_of(m, term))
    start = m.work.top
    for number in range(arity_of(m, term)):
        push(m.work, m.cells[first_argument(term) + number])
    return new_list(m, m.work, start)


def _assemble(m: Machine, name: int, arguments: int) -> int:
    arity = list_length(m, arguments)
    if name & 7 != Tag.ATOM:
        raise type_error("atom", culprit(m.db, m, name))
    term = new_compound(m, name, arity)
    for number in range(arity):
        m.cells[first_argument(term) + number] = argument(m, arguments, 0)
        arguments = argument(m, arguments, 1)
    return term


def univ(m: Machine) -> bool:
    term = given(m, 0)
    parts = given(m, 1)
    if parts & 7 != Tag.REF and parts & 7 != Tag.LIST and parts != Atom.NIL:
        raise type_error("list", culprit(m.db, m, parts))
    if term & 7 != Tag.REF and parts & 7 == Tag.LIST:
        rest = argument(m, parts, 1)
        if rest & 7 != Tag.REF and rest & 7 != Tag.LIST and rest != Atom.NIL:
            raise type_error("list", culprit(m.db, m, rest))
    if is_compound(term):
        if arity_of(m, term) == 0:
            raise domain_error("compound_non_zero_arity", culprit(m.db, m, term))
        return unify(m, parts, new_binary(m, Atom.CONS, _name(m, term), _arguments(m, term)))
    if term & 7 != Tag.REF:
        return unify(m, parts, new_binary(m, Atom.CONS, term, Atom.NIL))
    if _bound(m, 1) == Atom.NIL:
        raise domain_error("non_empty_list", [])
    name = argument(m, parts, 0)
    if name & 7 == Tag.REF:
        raise instantiation_error()
    if list_length(m, parts) > 1:
        return unify(m, term, _assemble(m, name, argument(m, parts, 1)))
    if is_compound(name):
        raise type_error("atomic", culprit(m.db, m, name))
    return unify(m, term, name)


def name_and_arguments(m: Machine) -> bool:
    if given(m, 0) & 7 == Tag.REF:
        return unify(m, m.stack[0], _assemble(m, _bound(m, 1), given(m, 2)))
    term = _compound(m, 0)
    return unify(m, m.stack[1], _name(m, term)) and unify(m, m.stack[2], _arguments(m, term))


def _argument_address(m: Machine) -> int:
    """Return the address that setarg/3 names, or 0 if the term has no such argument."""
    number = _integer(m, 0)
    if number < 0:
        raise type_error("not_less_than_zero", culprit(m.db, m, m.stack[0]))
    term = _compound(m, 1)
    return first_argument(term) + number - 1 if 1 <= number <= arity_of(m, term) else 0


def setarg(m: Machine) -> bool:
    address = _argument_address(m)
    if address and given(m, 2) != address << 3:
        assign(m, address, given(m, 2))
    return address != 0


def nb_setarg(m: Machine) -> bool:
    address = _argument_address(m)
    if address == 0:
        return False
    value = given(m, 2)
    if not value & 4:
        value = duplicate(m, value, True)
        choice = m.choice  # the copy must outlive backtracking as far as the term does
        while m.choices[choice + Choice.HEAP] > address:
            m.choices[choice + Choice.HEAP] = m.top
            choice = m.choices[choice + Choice.PREVIOUS]
        m.boundary = m.choices[m.choice + Choice.HEAP] | m.watch
    m.cells[address] = value
    return True


def copy_term(m: Machine) -> bool:
    term = given(m, 0)
    return unify(m, m.stack[1], term if is_ground(m, term) else duplicate(m, term, True))


def duplicate_term(m: Machine) -> bool:
    return unify(m, m.stack[1], duplicate(m, m.stack[0], True))


def copy_without_goals(m: Machine) -> bool:
    return unify(m, m.stack[1], duplicate(m, m.stack[0], False))


def term_variables(m: Machine) -> bool:
    start = m.bag.top
    push_variables(m, m.stack[0], m.bag, m.top)
    return unify(m, m.stack[1], new_list(m, m.bag, start))


def ground(m: Machine) -> bool:
    return is_ground(m, m.stack[0])


def acyclic_term(m: Machine) -> bool:
    return is_acyclic(m, m.stack[0])


def hash_variant(m: Machine) -> bool:
    if not is_acyclic(m, m.stack[0]):
        raise type_error("acyclic_term", culprit(m.db, m, m.stack[0]))
    return unify(m, m.stack[1], variant_hash(m, m.stack[0], HASHED_PARTS) >> 1 << 3 | Tag.INT)


def compare_terms(m: Machine) -> bool:
    order = given(m, 0)
    if order & 7 != Tag.REF and not (order & 7 == Tag.ATOM and Atom.LESS <= order <= Atom.GREATER):
        if order & 7 != Tag.ATOM:
            raise type_error("atom", culprit(m.db, m, order))
        raise domain_error("order", culprit(m.db, m, order))
    outcome = compare(m, m.stack[1], m.stack[2])
    if outcome == Order.SAME:
        return unify(m, order, Atom.EQUAL)
    return unify(m, order, Atom.LESS if outcome == Order.BELOW else Atom.GREATER)


def is_list(m: Machine) -> bool:
    end = skip_list(m, m.stack[0])
    walked(m, m.skipped)
    return end == Atom.NIL


def skip_cells(m: Machine) -> bool:
    """`'$skip_list'(Length, List, Tail)`"""
    tail = skip_list(m, m.stack[1])
    walked(m, m.skipped)
    return unify(m, m.stack[0], m.skipped << 3 | Tag.INT) and unify(m, m.stack[2], tail)
