"""Arithmetic on big integers that are not negative, in place on the heap.

That is quicker than converting them to Python's integers. A box holds its length in bytes, and then
the number from its lowest byte up, with a spare bit for the sign. Here it is read as 32-bit limbs.
A result of 0 leaves the operation to Python.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import box_kind, claim
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.machine import Machine, note_traversal
    from inference.kernel.terms.boxed_values import box_header

LIMB_MASK = 0xFFFFFFFF
MAX_WORDS = 1 << 19  # beyond which the host decides whether a number is too large


def _limb_count(m: Machine, cell: int) -> int:
    """Return how many limbs a natural number has, or 0 for any other number."""
    if cell & 7 == Tag.INT:
        return 2 if cell >= 0 else 0
    start = cell >> 3
    if box_kind(m, cell) != Header.BIG or m.cells[start] >> 32 > MAX_WORDS:
        return 0
    return (
        0 if m.raw[8 * (start + 2) + m.cells[start + 1] - 1] >> 7 else (m.cells[start + 1] + 3) >> 2
    )


def _first_limb(m: Machine, cell: int) -> int:
    """Return where a number's limbs start. A small integer is first copied to the heap."""
    if cell & 7 == Tag.BOX:
        return 2 * ((cell >> 3) + 2)
    start = claim(m, 2)
    m.cells[start] = box_header(Header.FLOAT, 1)
    m.cells[start + 1] = cell >> 3
    return 2 * (start + 1)


def _new_box(m: Machine, limbs: int) -> int:
    """Claim a box for so many limbs, with zeros after them, and return the place of the first."""
    words = (limbs >> 1) + 2
    start = claim(m, 2 + words)
    m.cells[start + words] = m.cells[start + words + 1] = 0
    note_traversal(m, words)
    return 2 * (start + 2)


def _trim_box(m: Machine, first: int, limbs: int) -> int:
    """Cut the newest box to its number's size, and return the number's cell."""
    start = (first >> 1) - 2
    size = 4 * limbs
    while size and m.raw[4 * first + size - 1] == 0:
        size -= 1
    if size <= 8 and m.cells[start + 2] >> 60 == 0:
        m.top = start
        return m.cells[start + 2] << 3 | Tag.INT
    size += m.raw[4 * first + size - 1] >> 7
    m.cells[start] = box_header(Header.BIG, 1 + ((size + 7) >> 3))
    m.cells[start + 1] = size
    m.top = start + 2 + ((size + 7) >> 3)
    return start << 3 | Tag.BOX


def _sum(m: Machine, left: int, right: int, sign: int) -> int:
    """Add or subtract, as `sign` says. `left` has at least as many limbs as `right`."""
    longer, shorter = _limb_count(m, left), _limb_count(m, right)
    one, other = _first_limb(m, left), _first_limb(m, right)
    result = _new_box(m, longer + 1)
    carry = 0
    for place in range(shorter):
        term: int = m.limbs[other + place]
        carry += sign * term + m.limbs[one + place]
        m.limbs[result + place] = carry & LIMB_MASK
        carry >>= 32
    for place in range(shorter, longer):
        carry += m.limbs[one + place]
        m.limbs[result + place] = carry & LIMB_MASK
        carry >>= 32
    if carry < 0:
        m.top = (result >> 1) - 2
        return 0
    m.limbs[result + longer] = carry
    return _trim_box(m, result, longer + 1)


def _product(m: Machine, left: int, factor: int) -> int:
    count, one = _limb_count(m, left), _first_limb(m, left)
    result = _new_box(m, count + 1)
    carry = 0
    for place in range(count):
        carry += factor * m.limbs[one + place]
        m.limbs[result + place] = carry & LIMB_MASK
        carry >>= 32
    m.limbs[result + count] = carry
    return _trim_box(m, result, count + 1)


def _quotient(m: Machine, left: int, divisor: int, wants_rest: bool) -> int:
    count, one = _limb_count(m, left), _first_limb(m, left)
    result = _new_box(m, count)
    rest = 0
    for place in range(count - 1, -1, -1):
        rest = rest << 32 | m.limbs[one + place]
        m.limbs[result + place] = rest // divisor
        rest %= divisor
    if not wants_rest:
        return _trim_box(m, result, count)
    m.top = (result >> 1) - 2
    return rest << 3 | Tag.INT


def _is_one_limb(cell: int) -> bool:
    return cell & 7 == Tag.INT and cell >> 34 == 0


def apply_to_big_integers(m: Machine, name: int, left: int, right: int) -> int:
    if _limb_count(m, left) == 0 or _limb_count(m, right) == 0:
        return 0
    is_longer: bool = _limb_count(m, left) >= _limb_count(m, right)
    if name == Atom.PLUS:
        return _sum(m, left, right, 1) if is_longer else _sum(m, right, left, 1)
    if name == Atom.MINUS:
        return _sum(m, left, right, -1) if is_longer else 0
    if name == Atom.TIMES and _is_one_limb(left):
        return _product(m, right, left >> 3)
    if not _is_one_limb(right):
        return 0
    if name == Atom.TIMES:
        return _product(m, left, right >> 3)
    if right >> 3 and (name == Atom.QUOTIENT or name == Atom.MOD):
        return _quotient(m, left, right >> 3, name == Atom.MOD)
    return 0
