"""Run exact queries on clauses whose decimals were read as floats. See `program.decimals`.

Such a clause is never rewritten. While `db.is_exact`, each float of a clause that is no later than
`db.floats_until` becomes a decimal as it is copied to the heap. Its key is still a float's, so
meanwhile the arguments that have such floats are not indexed.
"""

import cython

from kb.numerals import as_decimal

if not cython.compiled:
    from inference.kernel.area import argument, arity_of, box_kind, functor_name, is_compound
    from inference.kernel.constants.cells import Header, Tag
    from inference.kernel.constants.layout import Clause, IndexLimit, Origin, Pred, Route, Shape
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine
    from inference.kernel.terms.boxed_values import box_header
    from inference.kernel.terms.conversion import encode_atomic
    from inference.kernel.terms.copying import next_cell, unpack_term

NEVER = 1 << 62  # the generation of a library's clause, whose floats are always floats


def set_exact(db: Database, is_exact: bool) -> None:
    """Make decimals exact from now on, or floats."""
    if db.is_exact == is_exact:
        return
    db.is_exact = is_exact
    db.floats_until = db.exact_since if db.exact_since >= 0 else db.generation
    if not is_exact:
        db.floats_until = 0
    for item in db.float_preds:
        pred: int = item
        db.cells[pred + Pred.MASK] |= db.cells[pred + Pred.FLOATS]
        if is_exact:
            db.cells[pred + Pred.MASK] ^= db.cells[pred + Pred.FLOATS]


def generation_of(db: Database, clause: int) -> int:
    """Return the generation that added a clause, or NEVER for the library, whose floats stay.

    It is compared with `db.floats_until`.
    """
    if db.cells[db.cells[clause + Clause.OWNER] + Pred.LOCKED]:
        return NEVER
    return max(db.cells[clause + Clause.RANK], -db.cells[clause + Clause.RANK])


def fetch_clause(m: Machine, db: Database, clause: int) -> int:
    """Copy a clause's body and arguments onto the heap, and return their address there."""
    copy = unpack_term(
        m, db, clause + Clause.BODY, clause + (db.cells[clause + Clause.EXTENT] >> 2)
    )
    if db.floats_until and generation_of(db, clause) <= db.floats_until:
        make_exact(m, copy)
    return copy


def make_exact(m: Machine, address: int) -> None:
    """Replace the floats on the heap from an address up by the decimals that they print as."""
    end = m.top
    while address < end:
        if box_kind(m, m.cells[address]) == Header.FLOAT:
            cell = encode_atomic(m.db, m, as_decimal(m.reals[(m.cells[address] >> 3) + 1]))
            m.cells[address] = cell
        address = next_cell(m, address)


def has_floats(m: Machine) -> bool:
    """Tell whether a query has met a float."""
    address = 1
    while address < m.top and m.cells[address] != box_header(Header.FLOAT, 1):
        address = next_cell(m, address)
    return address < m.top


def note_floats(db: Database, clause: int) -> None:
    """Mark the arguments of a new clause that have a float where an index would look."""
    pred = db.cells[clause + Clause.OWNER]
    if db.cells[pred + Pred.LOCKED]:
        return
    mask = 0
    for number in range(min(db.cells[pred + Pred.FUNCTOR] >> 32, IndexLimit.MASK_BITS) - 1, -1, -1):
        db.side_result = IndexLimit.DEEP_PARTS
        mask = mask << 1 | _has_indexed_float(db, db.cells[clause + Clause.ARGUMENTS + number])
    if mask and not db.cells[pred + Pred.FLOATS]:
        db.float_preds.append(pred)
    db.cells[pred + Pred.FLOATS] |= mask


def _has_indexed_float(db: Database, cell: int) -> bool:
    """Look for a float in the parts that `deep_key` uses, which `db.side_result` counts."""
    db.side_result -= 1
    if is_compound(cell):
        for number in range(arity_of(db, cell)):
            if db.side_result > 0 and _has_indexed_float(db, argument(db, cell, number)):
                return True
    return box_kind(db, cell) == Header.FLOAT


def names_exact(db: Database, clause: int) -> bool:
    """Tell whether a clause names a predicate that has exact decimals, and so may use them.

    The atoms of a fact that was told, or that is itself a row, are only data.
    """
    pred = db.cells[clause + Clause.OWNER]
    is_data: bool = db.cells[clause + Clause.EXTENT] & 3 != Shape.RULE and (
        db.cells[clause + Clause.ORIGIN] <= Origin.DERIVED
        or db.cells[pred + Pred.ROUTE] & Route.EXACT != 0
    )
    if db.cells[pred + Pred.LOCKED] or (is_data and db.cells[pred + Pred.ROUTE] & Route.EXACT):
        return False
    address = clause + Clause.BODY
    while address < clause + (db.cells[clause + Clause.EXTENT] >> 2):
        cell = db.cells[address]
        if cell & 7 == Tag.FUNCTOR and functor_name(cell) in db.exact_names:
            return True
        if cell & 7 == Tag.ATOM and not is_data and cell in db.exact_names:
            return True
        address = next_cell(db, address)
    return False
