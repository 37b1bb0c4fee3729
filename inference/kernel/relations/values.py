"""The values in relations: each ground term has a number, and rows can be sorted by their terms."""

from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.area import Area, push
    from inference.kernel.constants.cells import Order, Tag
    from inference.kernel.constants.layout import Entry
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine
    from inference.kernel.relations.storage import (
        Numbers,
        Relation,
        add_member,
        draft,
        fetch_soon,
        find_row,
        keep_row,
        relation_words,
    )
    from inference.kernel.safepoint import refuel
    from inference.kernel.tabling.table_store import (
        TableStore,
        draft_entry,
        find_entry,
        insert_entry,
    )
    from inference.kernel.terms.conversion import decode, encode
    from inference.kernel.terms.copying import unpack_term
    from inference.kernel.terms.standard_order import compare

KEPT_SCRATCH = 1 << 16  # numbers
FETCHED_AHEAD = 24  # rows


class Values:
    """The terms that have numbers.

    `cells` has the cell of each atom and small integer. Any other term is `packed`, and its cell
    points there.
    """

    def __init__(self) -> None:
        self.cells: Area = Area(256)
        self.cells.top = 0
        self.numbers: Relation = Relation(2, 2)  # the halves of each cell
        self.packed: TableStore = TableStore(0)
        # For sorting
        self.places: Numbers = Numbers(256)  # one for each value; all 0 between two sorts
        self.distinct: Numbers = Numbers(256)
        self.keys: Numbers = Numbers(256)
        self.scratch: Numbers = Numbers(256)

    def __len__(self) -> int:
        return self.numbers.count

    def number(self, m: Machine, term: Any) -> int:
        """Return the number of a ground term that is a Python value."""
        top = m.top
        number = number_of(m, self, encode(m.db, m, term, {}))
        m.top = top
        return number

    def term(self, db: Database, number: int) -> Any:
        cell = self.cells.cells[number]
        if not cell & 4:
            cell = self.packed.cells[(cell >> 3) + Entry.ENTRY_SIZE]
        return decode(db, self.packed, cell, {}, False)


def value_words(values: Values) -> int:
    return values.cells.top + relation_words(values.numbers) + values.packed.top


def number_of(m: Machine, values: Values, cell: int) -> int:
    """Return the number of a ground term, given its dereferenced cell."""
    if not cell & 4:
        entry = draft_entry(m, values.packed, 0, cell, False)
        known = find_entry(values.packed, entry)
        if known:
            values.packed.top = entry
        else:
            insert_entry(values.packed, entry)
        cell = (known or entry) << 3 | Tag.STRUCT
    address = draft(values.numbers)
    values.numbers.rows.items[address] = cell - (cell >> 32 << 32)
    values.numbers.rows.items[address + 1] = (cell >> 32) - (cell >> 63 << 32)
    number = find_row(values.numbers, address)
    if number < 0:
        push(values.cells, cell)
        number = keep_row(values.numbers, address)
    return number


def cell_of(m: Machine, values: Values, number: int) -> int:
    """Return the cell of a value, copying it to the heap if it has parts."""
    cell = values.cells.cells[number]
    if cell & 4:
        return cell
    start = (cell >> 3) + Entry.ENTRY_SIZE
    end = start + values.packed.cells[(cell >> 3) + Entry.SIZES]
    copy = unpack_term(m, values.packed, start, end)
    return m.cells[copy]


def order_of_values(m: Machine, values: Values, left: int, right: int) -> int:
    """Return the `Order` of two values in the standard order of terms."""
    top = m.top
    left = cell_of(m, values, left)
    right = cell_of(m, values, right)
    if left & 7 == Tag.INT and right & 7 == Tag.INT:
        return 1 << ((left >= right) + (left > right))
    outcome = compare(m, left, right)
    m.top = top
    return outcome


def _sort_distinct(m: Machine, values: Values) -> None:
    """Put `values.distinct` in the standard order, by merging runs of doubling length."""
    items, merged = values.distinct, values.scratch
    count = items.top
    length = 1
    while length < count:
        start = 0
        while start + length < count:
            left = start
            right = middle = start + length
            end = min(middle + length, count)
            for place in range(start, end):
                if right == end or (
                    left < middle
                    and order_of_values(m, values, items.items[left], items.items[right])
                    == Order.BELOW
                ):
                    merged.items[place] = items.items[left]
                    left += 1
                else:
                    merged.items[place] = items.items[right]
                    right += 1
            for place in range(start, end):
                items.items[place] = merged.items[place]
            m.fuel -= end - start
            if m.fuel < 0:
                refuel(m)
            start = end
        length *= 2


def sort_rows(
    m: Machine, values: Values, relation: Relation, rows: Numbers, start: int, column: int
) -> None:
    """Sort the row numbers from `start` on by one column, keeping the order of equal ones.

    Only the distinct values are compared. The rows are then counted into their places.
    """
    places, distinct, width = values.places, values.distinct, relation.width
    places.reserve(values.numbers.count)
    keys = values.keys
    keys.reserve(rows.top - start)
    values.scratch.reserve(rows.top - start)
    distinct.top = 0
    try:
        for at in range(start, rows.top):
            if at + FETCHED_AHEAD < rows.top:
                fetch_soon(relation.rows, rows.items[at + FETCHED_AHEAD] * width)
            value = keys.items[at - start] = relation.rows.items[rows.items[at] * width + column]
            if places.items[value] == 0:
                add_member(distinct, value)
            places.items[value] += 1
        _sort_distinct(m, values)
        place = 0
        for at in range(distinct.top):
            count = places.items[distinct.items[at]]
            places.items[distinct.items[at]] = place
            place += count
        for at in range(start, rows.top):
            value = keys.items[at - start]
            values.scratch.items[places.items[value]] = rows.items[at]
            places.items[value] += 1
        for at in range(start, rows.top):
            rows.items[at] = values.scratch.items[at - start]
    finally:
        for at in range(distinct.top):
            places.items[distinct.items[at]] = 0
        if values.scratch.room > KEPT_SCRATCH:
            values.keys, values.scratch = Numbers(256), Numbers(256)
