"""The builtins that take terms apart, build, copy, compare and sort them."""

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
        new_variable,
        push,
        skip_list,
    )
    from inference.kernel.conditions import is_narrower_since
    from inference.kernel.constants.cells import Atom, Header, Order, Tag
    from inference.kernel.goals import enter_library
    from inference.kernel.loops.watch import note_lasting
    from inference.kernel.machine import (
        Machine,
        assign,
        call_arg,
        keep_heap,
        note_traversal,
        unify,
        unknown_symbol,
    )
    from inference.kernel.terms.conversion import culprit, decode_atomic
    from inference.kernel.terms.copying import duplicate
    from inference.kernel.terms.standard_order import compare, keysorted, list_length, sorted_list
    from inference.kernel.terms.traversal import is_acyclic, is_ground, variant_hash
    from inference.kernel.unknown_values import make_vague, pass_over, push_free_variables


HASHED_PARTS = 1 << 40  # more than any finite term has


def _need_bound(m: Machine, number: int) -> int:
    cell = call_arg(m, number)
    if cell & 7 == Tag.REF:
        raise instantiation_error()
    return cell


def _need_compound(m: Machine, number: int) -> int:
    cell = _need_bound(m, number)
    if not is_compound(cell):
        raise type_error("compound", culprit(m.db, m, cell))
    return cell


def _need_integer(m: Machine, number: int) -> int:
    """Return an integer argument. One too large for a cell gives a value that no term reaches."""
    cell = _need_bound(m, number)
    if box_kind(m, cell) == Header.BIG:
        return HASHED_PARTS if decode_atomic(m.db, m, cell) > 0 else -1
    if cell & 7 != Tag.INT:
        raise type_error("integer", culprit(m.db, m, cell))
    return cell >> 3


def _most_general(m: Machine, name: int, arity: int) -> int:
    """Return a compound term whose arguments are new variables."""
    if arity < 0:
        raise domain_error("not_less_than_zero", culprit(m.db, m, m.stack[2]))
    if name & 7 != Tag.ATOM:
        raise type_error("atom", culprit(m.db, m, name))
    if arity >> 31:
        raise MemoryError
    note_traversal(m, arity)
    term = new_compound(m, name, arity)
    for address in range(first_argument(term), first_argument(term) + arity):
        m.cells[address] = address << 3
    return term


def _name(m: Machine, term: int) -> int:
    return functor_name(functor_of(m, term))


def functor(m: Machine) -> bool:
    term = call_arg(m, 0)
    if is_compound(term):
        if arity_of(m, term) == 0:
            raise domain_error("compound_non_zero_arity", culprit(m.db, m, term))
        return name_and_arity(m)
    if term & 7 != Tag.REF:
        return unify(m, m.stack[1], term) and unify(m, m.stack[2], Tag.INT)
    name = _need_bound(m, 1)
    if is_compound(name):
        raise type_error("atomic", culprit(m.db, m, name))
    arity = _need_integer(m, 2)
    return unify(m, term, _most_general(m, name, arity) if arity else name)


def name_and_arity(m: Machine) -> bool:
    if call_arg(m, 0) & 7 == Tag.REF:
        return unify(m, m.stack[0], _most_general(m, _need_bound(m, 1), _need_integer(m, 2)))
    term = _need_compound(m, 0)
    arity = arity_of(m, term) << 3 | Tag.INT
    return unify(m, m.stack[1], _name(m, term)) and unify(m, m.stack[2], arity)


def arg(m: Machine) -> bool:
    term = _need_compound(m, 1)
    if call_arg(m, 0) & 7 == Tag.REF:
        m.next = enter_library(m, Atom.EACH_ARGUMENT, 3)
        return True
    number = _need_integer(m, 0)
    if number < 0:
        raise domain_error("not_less_than_zero", culprit(m.db, m, m.stack[0]))
    if number == 0 or number > arity_of(m, term):
        return False
    return unify(m, m.stack[2], m.cells[first_argument(term) + number - 1])


def _arguments(m: Machine, term: int) -> int:
    note_traversal(m, arity_of(m, term))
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
    term = call_arg(m, 0)
    parts = call_arg(m, 1)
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
    if _need_bound(m, 1) == Atom.NIL:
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
    if call_arg(m, 0) & 7 == Tag.REF:
        return unify(m, m.stack[0], _assemble(m, _need_bound(m, 1), call_arg(m, 2)))
    term = _need_compound(m, 0)
    return unify(m, m.stack[1], _name(m, term)) and unify(m, m.stack[2], _arguments(m, term))


def _argument_address(m: Machine) -> int:
    """Return the address that setarg/3 names, or 0 if the term has no such argument."""
    number = _need_integer(m, 0)
    if number < 0:
        raise type_error("not_less_than_zero", culprit(m.db, m, m.stack[0]))
    term = _need_compound(m, 1)
    return first_argument(term) + number - 1 if 1 <= number <= arity_of(m, term) else 0


def setarg(m: Machine) -> bool:
    address = _argument_address(m)
    if address and call_arg(m, 2) != address << 3:
        assign(m, address, call_arg(m, 2))
    return address != 0


def nb_setarg(m: Machine) -> bool:
    address = _argument_address(m)
    if address == 0:
        return False
    value = call_arg(m, 2)
    if m.condition and is_narrower_since(m, address):
        value = new_variable(m)
        make_vague(m, value)
    if not value & 4:
        value = duplicate(m, value, True)
        keep_heap(m, address)
    note_lasting(m, address, m.bag.top)
    m.cells[address] = value
    return True


def copy_term(m: Machine) -> bool:
    term = call_arg(m, 0)
    return unify(m, m.stack[1], term if is_ground(m, term) else duplicate(m, term, True))


def duplicate_term(m: Machine) -> bool:
    return unify(m, m.stack[1], duplicate(m, m.stack[0], True))


def copy_without_goals(m: Machine) -> bool:
    return unify(m, m.stack[1], duplicate(m, m.stack[0], False))


def term_variables(m: Machine) -> bool:
    start = m.bag.top
    push_free_variables(m, m.stack[0])
    return unify(m, m.stack[1], new_list(m, m.bag, start))


def ground(m: Machine) -> bool:
    if not m.has_unknowns:
        return is_ground(m, m.stack[0])
    start = m.bag.top
    push_free_variables(m, m.stack[0])
    return new_list(m, m.bag, start) == Atom.NIL


def acyclic_term(m: Machine) -> bool:
    return is_acyclic(m, m.stack[0])


def hash_variant(m: Machine) -> bool:
    if not is_acyclic(m, m.stack[0]):
        raise type_error("acyclic_term", culprit(m.db, m, m.stack[0]))
    return unify(m, m.stack[1], variant_hash(m, m.stack[0], HASHED_PARTS) >> 1 << 3 | Tag.INT)


def compare_terms(m: Machine) -> bool:
    order = call_arg(m, 0)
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
    note_traversal(m, m.side_result)
    return pass_over(m, end, False) if unknown_symbol(m, end) else end == Atom.NIL


def skip_cells(m: Machine) -> bool:
    """`'$skip_list'(Length, List, Tail)` counts a list's leading cells, and gives what follows."""
    tail = skip_list(m, m.stack[1])
    note_traversal(m, m.side_result)
    return unify(m, m.stack[0], m.side_result << 3 | Tag.INT) and unify(m, m.stack[2], tail)


def sort(m: Machine) -> bool:
    return unify(m, m.stack[1], sorted_list(m, call_arg(m, 0), 0, Order.ABOVE, True))


def msort(m: Machine) -> bool:
    return unify(m, m.stack[1], sorted_list(m, call_arg(m, 0), 0, Order.ABOVE, False))


def keysort(m: Machine) -> bool:
    return unify(m, m.stack[1], keysorted(m, call_arg(m, 0)))


def sort_on(m: Machine) -> bool:
    """`'$sort'(Key, Descending, Distinct, List, Sorted)` is the sort behind sort/4."""
    key = max(call_arg(m, 0) >> 3, 0)
    wrong = Order.BELOW if call_arg(m, 1) == Atom.TRUE else Order.ABOVE
    return unify(
        m, m.stack[4], sorted_list(m, call_arg(m, 3), key, wrong, call_arg(m, 2) == Atom.TRUE)
    )
