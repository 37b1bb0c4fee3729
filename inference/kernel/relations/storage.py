"""Relations as packed rows of 32-bit numbers, and the hash indexes on them.

Rows are only ever added, so those that a rule has not yet seen are a range at the end. A row is
first written beyond that end, as a *draft*, where it can be looked up and then kept or dropped.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import enlarged, new_block

INITIAL_SLOTS = 16  # always a power of two
CACHED_SLOTS = 1 << 15  # up to which a hash table is taken to stay in the processor's cache
MAX_NUMBER = 0xFFFFFFFF
MULTIPLIER = 0x2545F4914F6CDD1D
STATE_BITS = (1 << 62) - 1
BLOCK_SHIFT = 5
BLOCK_MASK = 31
ONE = 1


class Numbers:
    """A growable array of 32-bit numbers, all 0 at first. Its owner may count them in `top`."""

    def __init__(self, room: int) -> None:
        self.top: int = 0
        self._adopt(new_block(room // 2 + 1))

    def _adopt(self, block: memoryview) -> None:
        self.block: memoryview = block
        self.items: memoryview = block.cast("B").cast("I")
        self.room: int = 2 * len(block)

    def reserve(self, needed: int) -> None:
        if needed > self.room:
            if needed > MAX_NUMBER:
                raise MemoryError
            self._adopt(enlarged(self.block, self.room // 2, max(needed, 4 * self.room) // 2 + 1))


def numbers_of(values: list[int]) -> Numbers:
    numbers = Numbers(len(values))
    for value in values:
        numbers.items[numbers.top] = value
        numbers.top += 1
    return numbers


class Relation:
    """Rows of `width` numbers, no two of which have the same `key`, their first columns.

    Each slot of the hash table holds a row's number plus one, beneath the upper bits of its hash.
    In a relation whose rows can be replaced by better ones, a last column beyond its `arity` is 0
    in a row that has been. `best` is the `Order` in which a better value stands to a worse.

    A plain set of rows only needs to tell which it has, so its table `has_blocks` instead. A block
    is the rows that differ only in the low bits of their last column: its slot holds what they
    share, and a bit for each. Where rows are dense, that is small enough to stay in the cache.
    """

    def __init__(self, arity: int, width: int, best: int = 0, is_set: bool = False) -> None:
        self.arity: int = arity
        self.width: int = width
        self.best: int = best
        self.key: int = arity - 1 if best else arity
        self.has_blocks: bool = is_set and arity > 0
        self.readers: list[object] = []  # the tasks that its new rows wake
        self.clear()

    def clear(self) -> None:
        """Start again with no rows. Whoever is reading the old ones can go on."""
        self.rows: Numbers = Numbers(8 * self.width)
        self.slots: Numbers = Numbers(INITIAL_SLOTS * _slot_size(self))
        self.mask: int = INITIAL_SLOTS - 1
        self.count: int = 0
        self.blocks: int = 0
        self.drafts: int = 0  # that wait to be kept together
        self.hashed: int = 0  # of the latest draft that was looked up, and the slot that it came to
        self.slot: int = 0


def _slot_size(relation: Relation) -> int:
    return relation.arity + 1 if relation.has_blocks else 1


def relation_words(relation: Relation) -> int:
    return (relation.count * relation.width + relation.mask * _slot_size(relation)) // 2


def draft(relation: Relation) -> int:
    """Return the address at which to write a new draft."""
    address = (relation.count + relation.drafts) * relation.width
    if address + relation.width > relation.rows.room:
        relation.rows.reserve(address + relation.width)
    return address


def _hash(relation: Relation, address: int) -> int:
    state = 0
    for column in range(relation.key):
        state = ((state ^ state >> 29) + relation.rows.items[address + column]) * MULTIPLIER
        state &= STATE_BITS
    return state >> 30


def _has_key(relation: Relation, row: int, address: int) -> bool:
    for column in range(relation.key):
        if (
            relation.rows.items[row * relation.width + column]
            != relation.rows.items[address + column]
        ):
            return False
    return True


def find_row(relation: Relation, address: int) -> int:
    """Return the row with the key of the draft at an address, or -1. `keep_row` may follow."""
    hashed = _hash(relation, address)
    mask = relation.mask
    slot = hashed & mask
    while True:
        held = relation.slots.items[slot]
        row = (held & mask) - 1
        if held == 0 or ((held ^ hashed) <= mask and _has_key(relation, row, address)):
            relation.hashed = hashed
            relation.slot = slot
            return row
        slot = (slot + 1) & mask


def keep_row(relation: Relation, address: int) -> int:
    """Make a draft the last row, in the slot that `find_row` came to, and return its number."""
    row = relation.count
    for column in range(relation.width):
        relation.rows.items[row * relation.width + column] = relation.rows.items[address + column]
    relation.count += 1
    relation.slots.items[relation.slot] = relation.hashed & ~relation.mask | relation.count
    if 8 * relation.count > 5 * relation.mask:
        _rehash(relation)
    return row


def _enlarge_table(relation: Relation) -> None:
    """Give a relation an empty hash table that is larger than the one that it has."""
    capacity = (relation.mask + 1) * (4 if relation.mask < CACHED_SLOTS else 2)
    if capacity * _slot_size(relation) > MAX_NUMBER:
        raise MemoryError
    relation.slots = Numbers(capacity * _slot_size(relation))
    relation.mask = capacity - 1


def _rehash(relation: Relation) -> None:
    """Move to a larger hash table. Of several rows with one key, it gets the last."""
    _enlarge_table(relation)
    for row in range(relation.count - 1, -1, -1):
        if find_row(relation, row * relation.width) < 0:
            relation.slots.items[relation.slot] = relation.hashed & ~relation.mask | row + 1


def fetch_soon(numbers: Numbers, address: int) -> None:
    """Have a number brought from memory while other work is done."""
    if cython.compiled:
        prefetch(cython.address(numbers.items[address]))  # type: ignore  # noqa: F821


def _block_hash(numbers: Numbers, address: int, last: int, shift: int) -> int:
    state = numbers.items[address + last] >> shift
    for column in range(last):
        state = (state * MULTIPLIER + numbers.items[address + column]) & STATE_BITS
    state = state * MULTIPLIER & STATE_BITS
    return ((state ^ state >> 31) * MULTIPLIER & STATE_BITS) >> 30


def _find_block(relation: Relation, numbers: Numbers, address: int, shift: int) -> int:
    """Return the address of the bits of the block that a row belongs to, or of an empty slot's.

    The last column is shifted by `BLOCK_SHIFT` for a row, and by 0 for another block's key.
    """
    slots, last = relation.slots, relation.arity - 1
    wanted = numbers.items[address + last] >> shift
    slot = _block_hash(numbers, address, last, shift) & relation.mask
    while True:
        at = slot * (last + 2)
        differences = slots.items[at + last] ^ wanted
        for column in range(last):
            differences |= slots.items[at + column] ^ numbers.items[address + column]
        if differences == 0 or slots.items[at + last + 1] == 0:
            return at + last + 1
        slot = (slot + 1) & relation.mask


def has_row(relation: Relation, address: int) -> bool:
    """Tell whether a relation has the draft at an address, or its key."""
    if not relation.has_blocks:
        return find_row(relation, address) >= 0
    bits = relation.slots.items[_find_block(relation, relation.rows, address, BLOCK_SHIFT)]
    return bits >> (relation.rows.items[address + relation.arity - 1] & BLOCK_MASK) & 1 != 0


def keep_drafts(relation: Relation) -> None:
    """Keep those of the waiting drafts that are new.

    In a large table each would wait for memory in turn, so their slots are all sent for first.
    """
    rows, arity = relation.rows, relation.arity
    first = relation.count
    end = first + relation.drafts
    relation.drafts = 0
    if not relation.has_blocks:
        for row in range(first, end):
            if find_row(relation, row * relation.width) < 0:
                keep_row(relation, row * relation.width)
        return
    if relation.mask > CACHED_SLOTS:
        for row in range(first, end):
            slot = _block_hash(rows, row * arity, arity - 1, BLOCK_SHIFT) & relation.mask
            fetch_soon(relation.slots, slot * (arity + 1))
    for row in range(first, end):
        at = _find_block(relation, rows, row * arity, BLOCK_SHIFT)
        bits = relation.slots.items[at]
        bit = ONE << (rows.items[(row + 1) * arity - 1] & BLOCK_MASK)
        relation.slots.items[at] = bits | bit
        for column in range(arity):  # done for a repeat too, since a branch would cost more
            rows.items[relation.count * arity + column] = rows.items[row * arity + column]
        relation.count += bits & bit == 0
        if bits == 0:
            _begin_block(relation, row * arity, at - arity)


def _begin_block(relation: Relation, address: int, at: int) -> None:
    arity = relation.arity
    for column in range(arity):
        relation.slots.items[at + column] = relation.rows.items[address + column]
    relation.slots.items[at + arity - 1] >>= BLOCK_SHIFT
    relation.blocks += 1
    if 8 * relation.blocks > 5 * relation.mask:
        old, capacity = relation.slots, relation.mask + 1
        _enlarge_table(relation)
        for slot in range(capacity):
            if old.items[slot * (arity + 1) + arity]:
                at = _find_block(relation, old, slot * (arity + 1), 0) - arity
                for column in range(arity + 1):
                    relation.slots.items[at + column] = old.items[slot * (arity + 1) + column]


class Index:
    """The rows of a relation, grouped by the values in some columns.

    Each row of `keys` is those values, and then where the group starts in `members` and its size.
    An index with a `pred` has rows of its own, which it loads from that predicate's facts one
    group at a time (see `model`).
    """

    def __init__(self, relation: Relation, columns: list[int], pred: int, used: int) -> None:
        self.relation: Relation = relation
        self.columns: Numbers = numbers_of(columns)
        self.pred: int = pred
        self.used: int = used  # a bit for each column of those facts that its readers look at
        self.is_lazy: bool = pred != 0  # some groups may not be loaded yet
        self.keys: Relation = Relation(len(columns), len(columns) + 2)
        self.members: Numbers = Numbers(8)
        self.covered: int = 0  # how many of the relation's rows it has

    def clear(self) -> None:
        self.is_lazy = self.pred != 0
        self.keys.clear()
        self.members = Numbers(8)
        self.covered = 0


def index_words(index: Index) -> int:
    return relation_words(index.keys) + index.members.top // 2


def group_at(index: Index, group: int) -> int:
    """Return the address in `index.keys.rows` of a group's start, which its size follows."""
    return group * index.keys.width + index.keys.arity


def fetch_rows(index: Index, start: int, end: int) -> None:
    for at in range(start, end):
        fetch_soon(index.relation.rows, index.members.items[at] * index.relation.width)


def add_group(index: Index, address: int, start: int) -> int:
    """Keep a key that was not found, with the members from `start` on, and return its group."""
    index.keys.rows.items[address + index.keys.arity] = start
    index.keys.rows.items[address + index.keys.arity + 1] = index.members.top - start
    return keep_row(index.keys, address)


def add_member(members: Numbers, row: int) -> None:
    if members.top == members.room:
        members.reserve(members.top + 1)
    members.items[members.top] = row
    members.top += 1


def catch_up(index: Index, end: int) -> None:
    """Add the rows before `end` to an index. A group moves whenever its size doubles."""
    relation, keys, members = index.relation, index.keys, index.members
    for row in range(index.covered, end):
        address = draft(keys)
        for place in range(keys.arity):
            column = index.columns.items[place]
            keys.rows.items[address + place] = relation.rows.items[row * relation.width + column]
        group = find_row(keys, address)
        at = group_at(index, group if group >= 0 else add_group(index, address, members.top))
        start = keys.rows.items[at]
        size = keys.rows.items[at + 1]
        if size & (size - 1) == 0:
            members.reserve(members.top + 2 * size + 1)
            for place in range(size):
                members.items[members.top + place] = members.items[start + place]
            start = members.top
            members.top += max(2 * size, 1)
        members.items[start + size] = row
        keys.rows.items[at] = start
        keys.rows.items[at + 1] = size + 1
        index.covered = row + 1
