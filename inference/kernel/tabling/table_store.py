"""The storage of tables: the calls to one predicate and their answers (see `Entry`).

One hash table finds both. Each slot holds 28 bits of an entry's hash above its address. Packed
variants differ only by where they lie, so they are compared cell by cell.
"""

import cython

from inference.errors import type_error
from kb.terms import Compound

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        claim,
        first_argument,
        has_functor,
        mix_hash,
        new_block,
        new_compound,
    )
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.constants.layout import Entry
    from inference.kernel.machine import Machine, bind, unify
    from inference.kernel.proof_log import ProofStore
    from inference.kernel.terms.conversion import culprit
    from inference.kernel.terms.copying import pack_term, unpack_term
    from inference.kernel.terms.traversal import is_acyclic

INITIAL_SLOTS = 64  # always a power of two
ADDRESS_BITS = 0x7FFFFFFFF  # 35 of them
MAX_SLOTS = 1 << 28


class TableStore(Area):
    """The tables of one predicate, which are dropped together."""

    def __init__(self, pred: int) -> None:
        Area.__init__(self, 256)
        self.pred: int = pred
        self.checked: int = -1  # the latest generation in which they were known to hold
        self.finished: int = -1  # the generation in which the latest was completed
        self.effects: int = 0  # that its query had had by then
        self.stamp: int = 0  # of the backtrackable variables with which they hold
        self.is_outside: bool = False  # they rest on files, which any effect may change
        self.unfinished: int = 0  # how many are being evaluated
        self.epoch: int = 0  # the latest evaluation that used them
        self.is_exact: bool = False  # they were filled with exact decimals
        self.has_sums: bool = False  # one of the predicate's modes is `sum`
        self.slots: memoryview = new_block(INITIAL_SLOTS)
        self.capacity: int = INITIAL_SLOTS
        self.used: int = 0
        # The rest stay None unless its answers are recorded, or rest on unknown values.
        self.proofs: ProofStore | None = None
        self.justifications: dict[int, int] | None = None  # each answer's address in `proofs`
        # Of each answer that is not firm and, under its entry negated, of its being unlike the rest
        self.conditions: dict[int, int] | None = None
        # For each call with modes, the keys of its answers that have unknown values, by their text
        self.unknown_keys: dict[int, dict[str, Compound]] | None = None


def store_words(space: TableStore) -> int:
    """Return how much memory a store holds."""
    return space.top + space.capacity + (0 if space.proofs is None else space.proofs.top)


def append_term(m: Machine, space: TableStore, cell: int, goals: bool) -> int:
    """Pack a term on top of a store, and return its size."""
    start = space.top
    if not pack_term(m, cell, space, goals) and not is_acyclic(m, cell):
        raise type_error("acyclic_term", culprit(m.db, m, cell))
    return space.top - start


def draft_entry(m: Machine, space: TableStore, table: int, key: int, keeps_goals: bool) -> int:
    """Write an entry on top of a store, not yet hashed. An answer's key is a compound term.

    If it `keeps_goals`, those that wait on its variables are part of the key.
    """
    entry = claim(space, Entry.ENTRY_SIZE)
    space.cells[entry + Entry.TABLE] = table
    space.cells[entry + Entry.LINK] = 0
    size = _append_flat(m, space, key) if table else 0
    if size == 0:
        size = append_term(m, space, key, keeps_goals)
    space.cells[entry + Entry.SIZES] = size
    return entry


def _append_flat(m: Machine, space: TableStore, key: int) -> int:
    """Write just the arguments of a key that has only atoms and small integers, or return 0."""
    arity = m.cells[key >> 3] >> 32
    if space.top + arity > space.limit:
        space.grow(space.top + arity)
    for number in range(arity):
        cell = m.cells[(key >> 3) + 1 + number]
        while cell & 7 == Tag.REF and m.cells[cell >> 3] != cell:
            cell = m.cells[cell >> 3]
        if not cell & 4:
            return 0
        space.cells[space.top + number] = cell
    space.top += arity
    return arity


def _key_size(space: TableStore, entry: int) -> int:
    return space.cells[entry + Entry.SIZES] & Header.NAME_BITS


def _hash(space: TableStore, entry: int) -> int:
    state = mix_hash(0, space.cells[entry + Entry.TABLE])
    first = entry + Entry.ENTRY_SIZE
    end = first + _key_size(space, entry)
    raw = 0
    for address in range(first, end):
        cell = space.cells[address]
        state = mix_hash(state + 1, cell if raw or cell & 4 else cell - (first << 3))
        raw = _bytes_left(cell, raw)
    return state >> 32


def _bytes_left(cell: int, raw: int) -> int:
    """Return how many words of a box follow a packed cell, given how many it was among."""
    if raw:
        return raw - 1
    return cell >> 32 if cell & 7 == Tag.FUNCTOR and cell & Header.NAME_BITS <= Header.STRING else 0


def _same_key(space: TableStore, entry: int, other: int) -> bool:
    size = _key_size(space, entry)
    if space.cells[entry + Entry.TABLE] != space.cells[other + Entry.TABLE]:
        return False
    if size != _key_size(space, other):
        return False
    return _same_cells(space, entry, other, size)


def same_answer(space: TableStore, entry: int, other: int) -> bool:
    """Tell whether two answers have the same key and the same value."""
    sizes = space.cells[entry + Entry.SIZES]
    if sizes != space.cells[other + Entry.SIZES]:
        return False
    return _same_cells(space, entry, other, _key_size(space, entry) + (sizes >> 32))


def _same_cells(space: TableStore, entry: int, other: int, size: int) -> bool:
    raw = 0
    for offset in range(Entry.ENTRY_SIZE, Entry.ENTRY_SIZE + size):
        cell = space.cells[entry + offset]
        expected = cell if raw or cell & 4 else cell + ((other - entry) << 3)
        if space.cells[other + offset] != expected:
            return False
        raw = _bytes_left(cell, raw)
    return True


def find_entry(space: TableStore, entry: int) -> int:
    """Return the entry with the same key as a draft, or 0. `insert_entry` may follow."""
    hashed = _hash(space, entry)
    slot = hashed & (space.capacity - 1)
    while space.slots[slot]:
        other = space.slots[slot] & ADDRESS_BITS
        if space.slots[slot] >> 35 == hashed and _same_key(space, entry, other):
            break
        slot = (slot + 1) & (space.capacity - 1)
    space.side_result = hashed << 32 | slot
    return space.slots[slot] & ADDRESS_BITS


def find_answer(space: TableStore, entry: int) -> int:
    """Do as `find_entry` does, but pass over an answer from before its table was last emptied."""
    known = find_entry(space, entry)
    first = space.cells[space.cells[entry + Entry.TABLE] + Entry.LINK]
    return known if 0 < first <= known else 0


def insert_entry(space: TableStore, entry: int) -> None:
    """Put a draft in the slot that `find_entry` came to."""
    slot = space.side_result & (MAX_SLOTS - 1)
    space.used += space.slots[slot] == 0
    space.slots[slot] = space.side_result >> 32 << 35 | entry
    if 2 * space.used > space.capacity:
        if space.capacity == MAX_SLOTS:
            raise MemoryError
        old: memoryview = space.slots
        space.slots = new_block(2 * space.capacity)
        for position in range(space.capacity):
            if old[position]:
                slot = old[position] >> 35 & (2 * space.capacity - 1)
                while space.slots[slot]:
                    slot = (slot + 1) & (2 * space.capacity - 1)
                space.slots[slot] = old[position]
        space.capacity *= 2


def has_value(m: Machine, template: int) -> bool:
    """Tell a template `Key-Value` from one that is only a key."""
    return has_functor(m, template, Atom.MINUS, 2)


def is_flat(space: TableStore, entry: int) -> bool:
    """Tell whether an entry holds just its key's arguments, and not a packed term."""
    return space.cells[entry + Entry.ENTRY_SIZE] & 4 != 0


def value_of(m: Machine, space: TableStore, entry: int) -> int:
    start = entry + Entry.ENTRY_SIZE + _key_size(space, entry)
    copy = unpack_term(m, space, start, start + (space.cells[entry + Entry.SIZES] >> 32))
    return m.cells[copy]


def variant_of(m: Machine, space: TableStore, call: int) -> int:
    """Return a copy of a call's goal or, if its predicate has modes, of its other arguments."""
    first = call + Entry.ENTRY_SIZE
    copy = unpack_term(m, space, first, first + _key_size(space, call))
    return m.cells[copy]


def key_of_answer(m: Machine, space: TableStore, entry: int) -> int:
    """Return a copy of the term that holds the values of a call's variables in an answer."""
    first = entry + Entry.ENTRY_SIZE
    if not is_flat(space, entry):
        copy = unpack_term(m, space, first, first + _key_size(space, entry))
        return m.cells[copy]
    key = new_compound(m, Atom.CALL, _key_size(space, entry))
    for number in range(_key_size(space, entry)):
        m.cells[first_argument(key) + number] = space.cells[first + number]
    return key


def match_answer(m: Machine, space: TableStore, entry: int, template: int) -> bool:
    """Unify a template, whose key has distinct unbound variables, with an answer."""
    key = argument(m, template, 0) if has_value(m, template) else template
    first = entry + Entry.ENTRY_SIZE
    if is_flat(space, entry):
        for number in range(_key_size(space, entry)):
            bind(m, argument(m, key, number), space.cells[first + number])
    else:
        unify(m, key, key_of_answer(m, space, entry))
    return key == template or unify(m, argument(m, template, 1), value_of(m, space, entry))


def next_current(space: TableStore, entry: int) -> int:
    """Return the next answer after an entry that has not been replaced, or 0."""
    entry = space.cells[entry + Entry.LINK]
    while entry and space.cells[entry + Entry.SIZES] == 0:
        entry = space.cells[entry + Entry.LINK]
    return entry
