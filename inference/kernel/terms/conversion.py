"""Convert terms between cells and Python values."""

from fractions import Fraction
from typing import Any

import cython

from inference.errors import type_error
from kb.numerals import DecimalFraction
from kb.support.time_checks import safepoint
from kb.terms import Compound, String, Term, Var, list_with_tail

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        claim,
        deref,
        first_argument,
        functor_name,
        is_compound,
        new_compound,
        skip_list,
    )
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.database import Database
    from inference.kernel.terms.boxed_values import (
        box_float,
        box_integer,
        box_rational,
        box_text,
        unbox,
    )

LARGEST_SMALL = (1 << 60) - 1
TREE_SIZE = 100_000  # compound terms that are decoded before sharing and cycles are looked for
SMALL_SIZE, SMALL_DEPTH = 10_000, 40  # parts and levels of a term that is decoded by recursion
ELLIPSIS = "..."  # stands where a cyclic term meets itself

# A frozen dataclass is slow to make, so these are made blank and then filled in.
_blank = object.__new__
if not cython.compiled:
    _set_field = object.__setattr__


def encode_atomic(db: Database, area: Area, term: Any) -> int:
    """Return the cell of an atom, a number, a string, or a Python value that stands for a term."""
    kind = type(term)
    if kind is str:
        return db.atom(term)
    if kind is int:
        if -LARGEST_SMALL - 1 <= term <= LARGEST_SMALL:
            return _small_integer(term)
        return box_integer(area, term)
    if kind is float:
        return box_float(area, term)
    if kind is String:
        return box_text(area, term.text)
    if kind is Fraction or kind is DecimalFraction:
        above, below = term.as_integer_ratio()
        return box_rational(area, above, below) or encode_atomic(db, area, above)
    return encode(db, area, db.host.as_term(term), {})


def _small_integer(value: int) -> int:
    return value << 3 | Tag.INT


def encode(db: Database, area: Area, term: Any, variables: dict[Var, int]) -> int:
    """Build a term in an area. `variables` gives and gets the cells of its variables.

    A large term shares the parts that its value shares, since unfolding them may never end.
    """
    kind = type(term)
    if (
        kind is str
        or kind is int
        or kind is Fraction
        or not isinstance(term, (Compound, list, tuple, Var))
    ):
        return encode_atomic(db, area, term)
    if type(term) is Compound and _is_flat(term.args):
        cell = new_compound(area, db.atom(term.functor), len(term.args))
        _fill(db, area, first_argument(cell), 1, term.args, [])
        return cell
    root = claim(area, 1)
    pending: list[Any] = [term, root]
    built: dict[int, int] | None = None  # by identity, once the term has proved large
    turns = 0
    while pending:
        turns += 1
        if turns & 0xFFFF == 0:
            safepoint()
        slot = pending.pop()
        term = pending.pop()
        if built is None and area.top - root > TREE_SIZE:
            built = {}
        if isinstance(term, Var):
            cell = variables.setdefault(term, slot << 3)
        elif built is not None and id(term) in built:
            cell = built[id(term)]
        elif isinstance(term, Compound):
            cell = new_compound(area, db.atom(term.functor), len(term.args))
            _fill(db, area, first_argument(cell), 1, term.args, pending)
        elif not isinstance(term, (list, tuple)):
            cell = encode_atomic(db, area, term)
        elif term:
            start = claim(area, 2 * len(term))
            for tail in range(start + 1, area.top, 2):
                area.cells[tail] = (tail + 1) << 3 | Tag.LIST
            area.cells[area.top - 1] = Atom.NIL
            _fill(db, area, start, 2, term, pending)
            cell = start << 3 | Tag.LIST
        else:
            cell = Atom.NIL
        if built is not None and is_compound(cell):
            built[id(term)] = cell
        area.cells[slot] = cell
    return area.cells[root]


def _is_flat(terms: Any) -> bool:
    for term in terms:  # noqa: SIM110 (a generator would not be compiled to a loop)
        if type(term) is not str and type(term) is not int:
            return False
    return True


def _fill(db: Database, area: Area, slot: int, step: int, terms: Any, pending: list[Any]) -> None:
    """Write the atoms and integers of `terms` from `slot` on, and push the others on `pending`."""
    slot += step * len(terms)
    for term in reversed(terms):
        slot -= step
        if slot & 0x1FFFF < step:
            safepoint()
        if type(term) is str or type(term) is int:
            cell = encode_atomic(db, area, term)
            area.cells[slot] = cell
        else:
            pending.append(term)
            pending.append(slot)


def decode_atomic(db: Database, area: Area, cell: int) -> Any:
    """Return the value of a dereferenced cell that is neither a variable nor compound."""
    tag = cell & 7
    if tag == Tag.ATOM:
        if db.convert is not None and (cell == Atom.TRUE or cell == Atom.FALSE):
            return cell == Atom.TRUE
        return [] if cell == Atom.NIL else db.name(cell)
    if tag != Tag.BOX:
        return cell >> 3
    return unbox(db, area, cell)


def decode(db: Database, area: Area, cell: int, variables: dict[int, Var], finite: bool) -> Term:
    """Return a term as a Python value. `variables` gives and gets the variables of its cells.

    A cyclic term is a type error if it must be `finite`, and is otherwise cut off with `...`.
    """
    cell = deref(area, cell)
    if not is_compound(cell):
        return _decode_leaf(db, area, cell, variables)
    db.parts_left = SMALL_SIZE
    small: Term | None = _decode_small(db, area, cell, variables, SMALL_DEPTH)
    if small is not None:
        return small
    found: list[Term] = []
    if not _decode_large(db, area, cell, variables, None, found):
        shared: dict[int, Term | None] = {}
        found = []
        if not _decode_large(db, area, cell, variables, shared, found) and finite:
            raise type_error("acyclic_term", found[0])
    return found[0]


def decode_with(
    db: Database, area: Area, cell: int, variables: dict[int, Var], finite: bool, convert: Any
) -> Term:
    """Decode a term. With `convert`, which replaces each date and rational, truths are bools."""
    db.convert = convert
    try:
        return decode(db, area, cell, variables, finite)
    finally:
        db.convert = None


def culprit(db: Database, area: Area, cell: int) -> Term:
    """Return a term as an error should show it."""
    return decode(db, area, cell, {}, False)


def _decode_leaf(db: Database, area: Area, cell: int, variables: dict[int, Var]) -> Term:
    if cell & 7 != Tag.REF:
        value: Term = decode_atomic(db, area, cell)
        return value
    variable = variables.get(cell)
    if variable is None:
        variable = variables[cell] = _blank(Var)
        _set_field(variable, "name", f"_G{cell >> 3}")
    return variable


def _decode_small(
    db: Database, area: Area, cell: int, variables: dict[int, Var], levels: int
) -> Any:
    """Return the value of a dereferenced cell, or None if it is large, deep or an open list."""
    if not is_compound(cell):
        return _decode_leaf(db, area, cell, variables)
    if levels == 0 or db.parts_left < 0:
        return None
    parts: list[Any] = []
    if cell & 7 == Tag.STRUCT:
        db.parts_left -= area.cells[cell >> 3] >> 32
        for number in range(area.cells[cell >> 3] >> 32):
            part = _decode_small(db, area, argument(area, cell, number), variables, levels - 1)
            if part is None:
                return None
            parts.append(part)
        return _make_compound(db, area.cells[cell >> 3], parts)
    if skip_list(area, cell) != Atom.NIL:
        return None
    db.parts_left -= area.side_result
    while cell != Atom.NIL:
        part = _decode_small(db, area, argument(area, cell, 0), variables, levels - 1)
        if part is None:
            return None
        parts.append(part)
        if len(parts) & 0xFFFF == 0:
            safepoint()
        cell = argument(area, cell, 1)
    return parts


def _make_compound(db: Database, functor: int, parts: list[Term]) -> Any:
    term = _blank(Compound)
    _set_field(term, "functor", db.name(functor_name(functor)))
    _set_field(term, "args", tuple(parts))
    if db.convert is not None and functor >> 32 == 3 and term.functor == "date":
        return db.convert(term)
    return term


def _decode_large(
    db: Database,
    area: Area,
    cell: int,
    variables: dict[int, Var],
    shared: dict[int, Term | None] | None,
    found: list[Term],
) -> bool:
    """Append a compound term's value to `found`, and tell whether it is whole.

    Without `shared`, this gives up on a large term. With it, each cell is decoded once.
    """
    budget = min(TREE_SIZE, area.top)
    room = 3 * area.top  # more entries than a term that shares nothing can leave to do
    whole = True
    # The cells to visit. Below a compound term's parts lie the term and None, which stand for
    # making it from the values of those parts.
    pending: list[Any] = [cell]
    turns = 0
    while pending:
        turns += 1
        if turns & 0xFFFF == 0:
            safepoint()
        item = pending.pop()
        if item is None:
            cell = pending.pop()
            _assemble(db, area, cell, found)
            if shared is not None:
                shared[cell] = found[len(found) - 1]
            continue
        cell = item
        if not is_compound(cell):
            found.append(_decode_leaf(db, area, cell, variables))
        elif shared is None:
            budget -= 1
            room += len(pending)
            _push_parts(area, cell, pending)
            room -= len(pending)
            if budget < 0 or room < 0:
                return False
        elif cell in shared:
            known = shared[cell]
            whole = whole and known is not None
            found.append(ELLIPSIS if known is None else known)
        else:
            shared[cell] = None
            _push_parts(area, cell, pending)
    return whole


def _push_parts(area: Area, cell: int, pending: list[Any]) -> None:
    """Push a compound term's parts, leftmost last. A list's are its elements and its tail."""
    pending.append(cell)
    pending.append(None)
    if cell & 7 == Tag.STRUCT:
        for number in range((area.cells[cell >> 3] >> 32) - 1, -1, -1):
            pending.append(argument(area, cell, number))
        return
    pending.append(skip_list(area, cell))
    elements = []
    for _ in range(area.side_result):
        elements.append(argument(area, cell, 0))
        cell = argument(area, cell, 1)
    elements.reverse()
    pending.extend(elements)


def _assemble(db: Database, area: Area, cell: int, found: list[Term]) -> None:
    """Replace the values of a compound term's parts, the last in `found`, by its own."""
    if cell & 7 == Tag.STRUCT:
        functor = area.cells[cell >> 3]
        start = len(found) - (functor >> 32)
        found[start:] = [_make_compound(db, functor, found[start:])]
        return
    end = skip_list(area, cell)
    tail = found.pop()
    start = len(found) - area.side_result
    elements = found[start:]
    found[start:] = [elements if end == Atom.NIL else list_with_tail(elements, tail)]
