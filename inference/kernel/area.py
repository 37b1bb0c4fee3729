"""A growable array of cells, and the functions that read and build terms in one.

The heap, the store and the scratch buffers are all areas. Cells refer to each other by index, so
growing an area changes no cell. At least MARGIN cells are free above `limit`, which lets the
instruction loop build a clause's terms without a check for each.
"""

import mmap
from contextlib import suppress

import cython

if not cython.compiled:
    from inference.kernel.constants.cells import Atom, Header, Tag

COMPILED: bool = cython.compiled
MARGIN = 1024  # cells
MAPPED_FROM = 1 << 15  # cells from which a block is mapped, so that untouched pages cost nothing
HUGE_PAGE = 1 << 18  # cells in a large page. A block of several asks for them, to spare page faults
COPY_STEP = 1 << 20  # cells that are copied at a time; a whole number of pages
HASH_MULTIPLIER = 0x2545F4914F6CDD1D
HASH_BITS = (1 << 60) - 1


def new_block(count: int) -> memoryview:
    """Return `count` cells of zeros."""
    if count < MAPPED_FROM:
        return memoryview(bytearray(8 * count)).cast("q")
    try:
        block = mmap.mmap(-1, 8 * count, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError) as error:
        raise MemoryError from error
    if count >= 2 * HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(block).cast("q")


def next_size(wanted: int, ceiling: int) -> int:
    """Return the size to grow to. Near its ceiling a block takes all it may, and grows no more."""
    return max(wanted, ceiling + (ceiling >> 3)) if wanted > ceiling >> 2 else wanted


def enlarged(block: memoryview, used: int, count: int) -> memoryview:
    """Return a block of `count` cells that begins with the first `used` of `block`.

    The old block's pages are given back as they are copied, so that the two are never held whole.
    """
    larger, old = new_block(count), memoryview(block)
    pages = old.obj if COMPILED and hasattr(mmap, "MADV_DONTNEED") else None
    for start in range(0, used, COPY_STEP):
        end = min(start + COPY_STEP, used)
        larger[start:end] = old[start:end]
        if isinstance(pages, mmap.mmap):
            pages.madvise(mmap.MADV_DONTNEED, 8 * start, 8 * (end - start))
    return larger


class Area:
    """Cells, filled from the bottom up to `top`. `view` is the same memory for plain Python."""

    def __init__(self, count: int) -> None:
        self.top = 1
        self.side_result = 0  # a second result of the latest function that has one
        self.ceiling = HASH_BITS
        self.adopt(new_block(count + MARGIN))

    def adopt(self, block: memoryview) -> None:
        self.view = block
        self.cells = block
        self.octets = self.raw = block.cast("B")
        self.reals = self.octets.cast("d")
        self.limbs = self.octets.cast("I")
        self.limit = len(block) - MARGIN

    def grow(self, needed: int) -> None:
        """Raise `limit` to at least `needed`."""
        if needed > self.ceiling:
            raise MemoryError
        count = min(next_size(max(needed, 4 * self.limit), self.ceiling), self.ceiling)
        self.adopt(enlarged(self.view, self.top, count + MARGIN))


def claim(area: Area, count: int) -> int:
    """Return the address of `count` new cells, which the caller must fill."""
    start = area.top
    if start + count > area.limit:
        area.grow(start + count)
    area.top = start + count
    return start


def push(area: Area, value: int) -> int:
    """Append one word, and return its address."""
    address = claim(area, 1)
    area.cells[address] = value
    return address


def pop(area: Area) -> int:
    area.top -= 1
    return area.cells[area.top]


def deref(area: Area, cell: int) -> int:
    """Follow bound variables to a value or an unbound variable."""
    while cell & 7 == Tag.REF:
        value = area.cells[cell >> 3]
        if value == cell:
            break
        cell = value
    return cell


def make_functor(name: int, arity: int) -> int:
    return arity << 32 | name + 2


def functor_name(functor: int) -> int:
    return (functor & Header.NAME_BITS) - 2


def functor_of(area: Area, cell: int) -> int:
    """Return the functor of a callable term, of arity 0 for an atom, and 0 for any other."""
    tag = cell & 7
    if tag == Tag.STRUCT:
        return area.cells[cell >> 3]
    if tag == Tag.LIST:
        return make_functor(Atom.CONS, 2)
    return cell + 2 if tag == Tag.ATOM else 0


def is_compound(cell: int) -> bool:
    return cell & 7 == Tag.STRUCT or cell & 7 == Tag.LIST


def has_functor(area: Area, cell: int, name: int, arity: int) -> bool:
    """Tell whether a dereferenced cell is a structure with this name and arity."""
    return cell & 7 == Tag.STRUCT and area.cells[cell >> 3] == make_functor(name, arity)


def first_argument(cell: int) -> int:
    """Return the address of a compound term's first argument."""
    return (cell >> 3) + (cell & 1)


def arity_of(area: Area, cell: int) -> int:
    """Return the number of a compound term's arguments."""
    return 2 if cell & 7 == Tag.LIST else area.cells[cell >> 3] >> 32


def argument(area: Area, cell: int, number: int) -> int:
    """Return an argument of a compound term, dereferenced, counting from 0."""
    return deref(area, area.cells[first_argument(cell) + number])


def box_kind(area: Area, cell: int) -> int:
    """Return the `Header` of a boxed value, and 0 for any other cell."""
    return area.cells[cell >> 3] & Header.NAME_BITS if cell & 7 == Tag.BOX else 0


def new_variable(area: Area) -> int:
    return push(area, area.top << 3) << 3


def new_compound(area: Area, name: int, arity: int) -> int:
    """Return a compound term whose arguments the caller must fill."""
    if name == Atom.CONS and arity == 2:
        return claim(area, 2) << 3 | Tag.LIST
    start = claim(area, arity + 1)
    area.cells[start] = make_functor(name, arity)
    return start << 3 | Tag.STRUCT


def new_binary(area: Area, name: int, left: int, right: int) -> int:
    cell = new_compound(area, name, 2)
    area.cells[first_argument(cell)] = left
    area.cells[first_argument(cell) + 1] = right
    return cell


def new_list(area: Area, items: Area, start: int) -> int:
    """Pop the words of `items` from `start` up, and return them as a list."""
    count = items.top - start
    if count == 0:
        return Atom.NIL
    first = claim(area, 2 * count)
    for i in range(count):
        area.cells[first + 2 * i] = items.cells[start + i]
        area.cells[first + 2 * i + 1] = (first + 2 * i + 2) << 3 | Tag.LIST
    area.cells[first + 2 * count - 1] = Atom.NIL
    items.top = start
    return first << 3 | Tag.LIST


def skip_list(area: Area, cell: int) -> int:
    """Return the tail after a term's leading list cells, and leave their number in `side_result`.

    A cyclic list is found by Brent's method, and ends at one of its own cells.
    """
    area.side_result = 0
    landmark = 0
    cell = deref(area, cell)
    while cell & 7 == Tag.LIST and cell != landmark:
        area.side_result += 1
        if area.side_result & (area.side_result - 1) == 0:
            landmark = cell
        cell = deref(area, area.cells[(cell >> 3) + 1])
    return cell


def mix_hash(state: int, value: int) -> int:
    """Fold a word into a 60-bit hash, with the same result compiled and interpreted."""
    state = ((state ^ value ^ (value >> 32)) * HASH_MULTIPLIER) & HASH_BITS
    return state ^ (state >> 29)


def index_key(area: Area, cell: int) -> int:
    """Return the indexing key of a term: a word shared by terms that unify, or 0 for a variable."""
    cell = deref(area, cell)
    tag = cell & 7
    if tag == Tag.REF:
        return 0
    if tag == Tag.LIST:
        return Tag.LIST
    if tag == Tag.STRUCT:
        return area.cells[cell >> 3]
    if tag != Tag.BOX:
        return cell
    state = area.cells[cell >> 3]
    for address in range((cell >> 3) + 1, (cell >> 3) + 1 + (state >> 32)):
        state = mix_hash(state, area.cells[address])
    return state << 3 | Tag.BOX
