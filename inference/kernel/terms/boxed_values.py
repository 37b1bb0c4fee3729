"""The values that do not fit in a cell: floats, large integers, rationals and strings.

A box is a header and then words: a float's bits, or a length in bytes and then those bytes,
padded with zeros. Equal values have equal words.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import cython

from kb.big_numbers import in_lowest_terms
from kb.numerals import DecimalFraction
from kb.terms import String

if not cython.compiled:
    from inference.kernel.area import Area, box_kind, claim
    from inference.kernel.constants.cells import Header, Tag
    from inference.kernel.database import Database

SHORT_RATIONAL = 24  # bytes in the box, up to which reducing it again costs next to nothing
FEW_BYTES = 200  # that are quicker to copy one by one than as a slice

# A frozen dataclass is slow to make, so its field is set through its slot.
_blank = object.__new__
_set_text = vars(String)["text"].__set__


def box_float(area: Area, value: float) -> int:
    start = claim(area, 2)
    area.cells[start] = box_header(Header.FLOAT, 1)
    area.reals[start + 1] = value
    return start << 3 | Tag.BOX


def box_header(kind: int, size: int) -> int:
    return size << 32 | kind


def _box_bytes(area: Area, kind: int, data: bytes) -> int:
    size = 1 + (len(data) + 7) // 8
    start = claim(area, 1 + size)
    area.cells[start + size] = 0
    area.cells[start] = box_header(kind, size)
    area.cells[start + 1] = len(data)
    first = 8 * (start + 2)
    if len(data) > FEW_BYTES:
        area.octets[first : first + len(data)] = data
    else:
        for offset in range(len(data)):
            area.raw[first + offset] = data[offset]
    return start << 3 | Tag.BOX


def _unbox_bytes(area: Area, start: int) -> bytes:
    first, size = 8 * (start + 2), area.cells[start + 1]
    if size == 0:
        return b""
    if cython.compiled:  # slicing a memoryview would take several times as long
        pointer: Any = cython.cast(cython.p_char, cython.address(area.raw[first]))
        return pointer[:size]  # type: ignore[no-any-return]
    else:  # noqa: RET505 (Cython would warn of code that is never reached)
        return bytes(area.octets[first : first + size])


def box_text(area: Area, text: str) -> int:
    data = text.encode() if text.isascii() else text.encode("utf-8", "surrogatepass")
    return _box_bytes(area, Header.STRING, data)


def unbox_text(area: Area, cell: int) -> str:
    return _unbox_bytes(area, cell >> 3).decode("utf-8", "surrogatepass")


def _box_word(area: Area, value: int) -> int:
    """Box an integer of eight bytes, which is common enough to spare the conversion."""
    start = claim(area, 3)
    area.cells[start] = box_header(Header.BIG, 2)
    area.cells[start + 1] = 8
    area.cells[start + 2] = value
    return start << 3 | Tag.BOX


def _byte_count(size: int) -> int:
    count = 1
    while size >> (8 * count - 1):
        count += 1
    return count


def box_ratio(area: Area, above: int, below: int) -> int:
    """Box a rational in lowest terms whose two parts share a word, or return 0 if they cannot."""
    length = _byte_count(max(above, -above))
    if length + _byte_count(below) > 8:
        return 0
    start = claim(area, 4)
    area.cells[start] = box_header(Header.RATIONAL, 3)
    area.cells[start + 1] = 8 + length + _byte_count(below)
    area.cells[start + 2] = length
    area.cells[start + 3] = below << 8 * length | above - (above >> 8 * length << 8 * length)
    return start << 3 | Tag.BOX


def box_rational(area: Area, above: Any, below: Any) -> int:
    if below == 1:
        return 0
    cell = box_ratio(area, above, below) if above.bit_length() + below.bit_length() < 60 else 0
    if cell:
        return cell
    data = _integer_bytes(above)
    data = len(data).to_bytes(8, "little") + data + _integer_bytes(below)
    return _box_bytes(area, Header.RATIONAL, data)


def _integer_bytes(value: int) -> bytes:
    return value.to_bytes(value.bit_length() // 8 + 1, "little", signed=True)


def box_integer(area: Area, value: Any) -> int:
    if value.bit_length() < 64:
        return _box_word(area, value)
    return _box_bytes(area, Header.BIG, _integer_bytes(value))


@lru_cache(maxsize=1024)
def _short_rational(above: int, below: int, kind: Any) -> Any:
    """Make a Fraction, with a cache: it is slow, and a proof holds the same amounts many times."""
    return kind(above, below)


def unbox(db: Database, area: Area, cell: int) -> Any:
    start = cell >> 3
    kind = box_kind(area, cell)
    if kind == Header.FLOAT:
        return area.reals[start + 1]
    if kind == Header.BIG and area.cells[start + 1] == 8:
        return area.cells[start + 2]
    if kind == Header.STRING:
        string = _blank(String)
        _set_text(string, unbox_text(area, cell))
        return string
    data = _unbox_bytes(area, start)
    if kind == Header.BIG:
        return int.from_bytes(data, "little", signed=True)
    middle = 8 + area.cells[start + 2]
    is_decimal: bool = db.is_exact or (area is db and len(db.exact_names) > 0)
    above = int.from_bytes(data[8:middle], "little", signed=True)
    below = int.from_bytes(data[middle:], "little", signed=True)
    make = _short_rational if len(data) <= SHORT_RATIONAL else in_lowest_terms
    rational = make(above, below, DecimalFraction if is_decimal else Fraction)
    return rational if db.convert is None else db.convert(rational)
