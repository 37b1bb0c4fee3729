"""Heap garbage collection: mark, then slide the live cells down, keeping their order.

One bit a cell marks it live, 32 to a word. Each word of marks is followed by the number of live
cells before it, so a cell's new address is a count of bits.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import Area, new_block, pop, push
    from inference.kernel.codes.cells import Header, Tag
    from inference.kernel.codes.layout import Boot, Choice, Live
    from inference.kernel.machine import Machine, has_goals

ONE = 1
BYTE_SUMS = 0x01010101


class Marks:
    """A bit for each word of the heap, or of the stack."""

    def __init__(self, count: int) -> None:
        self.bits: memoryview = new_block(2 * (count >> 5) + 4)


def _is_marked(marks: Marks, address: int) -> bool:
    return marks.bits[address >> 5 << 1] >> (address & 31) & 1 != 0


def _set_mark(marks: Marks, address: int) -> None:
    marks.bits[address >> 5 << 1] |= ONE << (address & 31)


def _count_bits(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * BYTE_SUMS >> 24 & 255


def _new_address(marks: Marks, address: int) -> int:
    pair = address >> 5 << 1
    return marks.bits[pair + 1] + _count_bits(marks.bits[pair] & ((ONE << (address & 31)) - 1))


def _moved(marks: Marks, cell: int) -> int:
    return cell if cell & 4 else _new_address(marks, cell >> 3) << 3 | cell & 7


def _mark(m: Machine, marks: Marks, cell: int) -> None:
    """Mark whatever a cell reaches."""
    base = m.work.top
    while True:
        tag = cell & 7
        start = end = cell >> 3
        cell = Tag.INT
        if tag == Tag.REF:
            end += 3 if m.watch and has_goals(m, start) else 1
        elif tag == Tag.LIST:
            end += 2
        elif not tag & 4 and not _is_marked(marks, start):
            end += 1 + (m.cells[start] >> 32)
        while end > start:
            end -= 1
            if not _is_marked(marks, end):
                _set_mark(marks, end)
                if tag != Tag.BOX and not m.cells[end] & 4:
                    if not cell & 4:
                        push(m.work, cell)
                    cell = m.cells[end]
        if cell & 4:
            if m.work.top == base:
                break
            cell = pop(m.work)


def _mark_frames(
    m: Machine, marks: Marks, seen: Marks, roots: Area, frame: int, continuation: int
) -> None:
    """Mark from the live slots of a chain of frames, and note each slot once in `roots`."""
    while True:
        live = m.db.cells[continuation - 1]
        for number in range(m.db.cells[live + Live.LIVE_COUNT]):
            slot = frame + m.db.cells[live + Live.LIVE_REGISTERS + number]
            if slot < frame and not m.stack[slot] & 4 and not _is_marked(seen, slot):
                _set_mark(seen, slot)
                push(roots, slot)
                _mark(m, marks, m.stack[slot])
        if continuation == Boot.ANSWER or _is_marked(seen, frame):
            break
        _set_mark(seen, frame)
        continuation = m.stack[frame + 1]
        frame = m.stack[frame]


def _mark_trail(m: Machine, marks: Marks) -> None:
    """Blank the entries that no choice point needs, and mark the old values that remain."""
    choice = m.choice
    end = m.trail_top
    while end:
        start = m.choices[choice + Choice.TRAIL]
        assigned: set[int] | None = None
        for entry in range(start, end):
            pair = -m.trail[entry]
            address = m.cells[pair] >> 3 if pair > 0 else -pair
            if address >= m.choices[choice + Choice.HEAP]:
                m.trail[entry] = 0
            elif pair > 0:
                if assigned is None:
                    assigned = set()
                if address in assigned:
                    m.trail[entry] = 0
                else:
                    assigned.add(address)
                    _mark(m, marks, pair << 3 | Tag.LIST)
        end = start
        choice = m.choices[choice + Choice.PREVIOUS]


def _slide_choices(m: Machine, marks: Marks) -> None:
    """Move the trail and the choice points to the new addresses, from the oldest up."""
    choice = entry = kept = 0
    while True:
        end = m.trail_top if choice > m.choice else m.choices[choice + Choice.TRAIL]
        while entry < end:
            address = m.trail[entry]
            entry += 1
            if address and _is_marked(marks, max(address, -address)):
                moved = _new_address(marks, max(address, -address))
                m.trail[kept] = moved if address > 0 else -moved
                kept += 1
        if choice > m.choice:
            break
        m.choices[choice + Choice.TRAIL] = kept
        m.choices[choice + Choice.HEAP] = _new_address(marks, m.choices[choice + Choice.HEAP])
        saved = choice + Choice.CHOICE_SIZE
        choice = saved + m.choices[choice + Choice.SAVED]
        for address in range(saved, choice):
            m.choices[address] = _moved(marks, m.choices[address])
    m.trail_top = m.woken = kept


def _slide_heap(m: Machine, marks: Marks) -> None:
    address = to = 1
    while address < m.top:
        bits = marks.bits[address >> 5 << 1] >> (address & 31)
        if bits == 0:
            address = (address | 31) + 1
        elif bits & 1 == 0:
            address += 1
        else:
            cell = m.cells[address]
            m.cells[to] = _moved(marks, cell)
            address += 1
            to += 1
            if cell & 7 == Tag.FUNCTOR and cell & Header.NAME_BITS <= Header.STRING:
                for offset in range(cell >> 32):
                    m.cells[to + offset] = m.cells[address + offset]
                address += cell >> 32
                to += cell >> 32
    m.top = to


def collect(m: Machine, arity: int) -> None:
    """Collect between two instructions at which only `arity` registers are live."""
    marks = Marks(m.top)
    seen = Marks(max(m.frame + 2, m.choices[m.choice + Choice.FLOOR]))
    roots = m.bag
    base = roots.top
    _set_mark(marks, 0)
    for number in range(arity):
        push(roots, number)
        _mark(m, marks, m.stack[number])
    _mark_frames(m, marks, seen, roots, m.frame, m.continuation)
    choice = 0
    while choice <= m.choice:
        frame = m.choices[choice + Choice.FRAME]
        _mark_frames(m, marks, seen, roots, frame, m.choices[choice + Choice.CONTINUATION])
        saved = choice + Choice.CHOICE_SIZE
        choice = saved + m.choices[choice + Choice.SAVED]
        for address in range(saved, choice):
            _mark(m, marks, m.choices[address])
    _mark_trail(m, marks)
    count = 0
    for pair in range(0, 2 * (m.top >> 5) + 2, 2):
        marks.bits[pair + 1] = count
        count += _count_bits(marks.bits[pair])
    while roots.top > base:
        slot = pop(roots)
        m.stack[slot] = _moved(marks, m.stack[slot])
    _slide_choices(m, marks)
    _slide_heap(m, marks)
    m.boundary = m.choices[m.choice + Choice.HEAP] | m.watch
