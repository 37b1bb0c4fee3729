"""Garbage collection of a machine's heap (`collect`) and of the shared store (`reclaim`).

The heap is marked, and then its live cells slide down, keeping their order. One bit a cell marks it
live, 32 to a word. Each word of marks is followed by the number of live cells before it, so a
cell's new address is a count of bits.

In the store, a retired block is released once no open query can reach it. A choice point that is
inside a clause list may read any block that was in use in its generation, and a return address
keeps the code of its clause.
"""

from bisect import bisect_left

import cython

if not cython.compiled:
    from inference.kernel.area import Area, claim, new_block, pop, push
    from inference.kernel.constants.cells import Header, Tag
    from inference.kernel.constants.layout import Boot, Choice, Clause, Code, LiveMap, Resume
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine, has_suspended_goals
    from inference.kernel.terms.copying import pack_small


ONE = 1
BYTE_SUMS = 0x01010101
UNSHARED_CELLS = 2000  # up to which a plain copy is quicker than marking
MIN_RECLAIMED = 4096  # that are worth reclaiming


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
            end += 3 if m.coroutining and has_suspended_goals(m, start) else 1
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
        for number in range(m.db.cells[live + LiveMap.LIVE_COUNT]):
            slot = frame + m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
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
        m.choices[choice + Choice.LOG] = _moved(marks, m.choices[choice + Choice.LOG])
        m.choices[choice + Choice.HEAP] = _new_address(marks, m.choices[choice + Choice.HEAP])
        saved = choice + Choice.CHOICE_SIZE
        choice = saved + m.choices[choice + Choice.SAVED]
        for address in range(saved, choice):
            m.choices[address] = _moved(marks, m.choices[address])
    m.trail_top = m.woken = kept


def _count_marks(m: Machine, marks: Marks, start: int) -> int:
    """Number the marked cells from `start` on, and return the number that follows the last."""
    for pair in range(0, 2 * (m.top >> 5) + 2, 2):
        marks.bits[pair + 1] = start
        start += _count_bits(marks.bits[pair])
    return start


def _slide_heap(m: Machine, marks: Marks, target: Area) -> None:
    """Copy the marked cells to their new addresses, which are in the heap itself or elsewhere."""
    address = 1
    to = _new_address(marks, address)
    while address < m.top:
        bits = marks.bits[address >> 5 << 1] >> (address & 31)
        if bits == 0:
            address = (address | 31) + 1
        elif bits & 1 == 0:
            address += 1
        else:
            cell = m.cells[address]
            target.cells[to] = _moved(marks, cell)
            address += 1
            to += 1
            if cell & 7 == Tag.FUNCTOR and cell & Header.NAME_BITS <= Header.STRING:
                for offset in range(cell >> 32):
                    target.cells[to + offset] = m.cells[address + offset]
                address += cell >> 32
                to += cell >> 32
    target.top = to


def pack_sharing(m: Machine, cell: int, target: Area) -> None:
    """Append a packed copy of a term that shares whatever the term shares, however large it is."""
    if pack_small(m, cell, target, UNSHARED_CELLS):
        return
    marks = Marks(m.top)
    _set_mark(marks, 0)  # its place takes the root
    _mark(m, marks, cell)
    root = target.top
    claim(target, _count_marks(m, marks, root) - root)
    target.cells[root] = _moved(marks, cell)
    _slide_heap(m, marks, target)


def collect(m: Machine, arity: int) -> None:
    """Collect the heap, between two instructions at which only `arity` registers are live."""
    marks = Marks(m.top)
    seen = Marks(max(m.frame + 2, m.choices[m.choice + Choice.FLOOR]))
    roots = m.bag
    base = roots.top
    _set_mark(marks, 0)
    for number in range(arity):
        push(roots, number)
        _mark(m, marks, m.stack[number])
    _mark_frames(m, marks, seen, roots, m.frame, m.continuation)
    _mark(m, marks, m.log or Tag.INT)
    choice = 0
    while choice <= m.choice:
        frame = m.choices[choice + Choice.FRAME]
        _mark_frames(m, marks, seen, roots, frame, m.choices[choice + Choice.CONTINUATION])
        _mark(m, marks, m.choices[choice + Choice.LOG] or Tag.INT)
        saved = choice + Choice.CHOICE_SIZE
        choice = saved + m.choices[choice + Choice.SAVED]
        for address in range(saved, choice):
            _mark(m, marks, m.choices[address])
    _mark_trail(m, marks)
    _count_marks(m, marks, 0)
    m.log = _moved(marks, m.log)
    while roots.top > base:
        slot = pop(roots)
        m.stack[slot] = _moved(marks, m.stack[slot])
    _slide_choices(m, marks)
    _slide_heap(m, marks, m)
    m.boundary = m.choices[m.choice + Choice.HEAP] | m.coroutining


def _scan_frames(m: Machine, frame: int, back: int, seen: set[int], returns: set[int]) -> None:
    while back != Boot.ANSWER:
        returns.add(back)
        if frame in seen:
            break
        seen.add(frame)
        back = m.stack[frame + 1]
        frame = m.stack[frame]


def _scan_stacks(m: Machine, generations: set[int], returns: set[int]) -> int:
    """Note what a machine's stacks refer to, and return how large they are."""
    seen: set[int] = set()
    _scan_frames(m, m.frame, m.continuation, seen, returns)
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] <= Resume.NEXT_RETRACTED:
            generations.add(m.choices[choice + Choice.GENERATION])
        frame = m.choices[choice + Choice.FRAME]
        _scan_frames(m, frame, m.choices[choice + Choice.CONTINUATION], seen, returns)
        choice = m.choices[choice + Choice.PREVIOUS]
    return m.choice + 16 * len(seen)


def _any_between(values: list[int], low: int, high: int) -> bool:
    """Tell whether a sorted list has a value from `low` to `high`."""
    position: int = bisect_left(values, low)
    return position < len(values) and values[position] <= high


def _release_code(db: Database, plain: int, returns: list[int]) -> bool:
    """Release a clause's code for every mode, unless a call will return into it."""
    blocks = {
        plain,
        db.cells[plain + Code.RECORDING] or plain,
        db.cells[plain + Code.TRACING] or plain,
    }
    code: int
    for code in blocks:
        if _any_between(returns, code, code + db.cells[code + Code.CODE_SIZE]):
            return False
    for code in blocks:
        db.host.forget_code(code)
        db.release(code - Code.CODE_HEADER, db.cells[code + Code.CODE_SIZE])
    return True


def reclaim(db: Database) -> None:
    """Release unreachable blocks, if enough are retired. Each machine must be between calls."""
    if db.retired_words <= db.reclaim_at:
        return
    generations: set[int] = set()
    addresses: set[int] = set()
    effort = 0
    newest: int = 0
    code_in_terms = False
    for machine in db.machines:
        m: Machine = machine
        effort += _scan_stacks(m, generations, addresses)
        code_in_terms = code_in_terms or m.interrupted != 0 or m.open_tables != 0
    readers = sorted(generations)
    returns = sorted(addresses)
    if readers:
        newest = readers[len(readers) - 1]
    retired = db.retired
    kept = 1
    for entry in range(1, retired.top, 4):
        address = retired.cells[entry]
        size = retired.cells[entry + 1]
        made = retired.cells[entry + 2]
        needed = made <= newest and _any_between(readers, made, retired.cells[entry + 3])
        code = db.cells[address + Clause.CODE] if size < 0 else 0
        if code > Boot.BOOT_SIZE and not needed:
            needed = code_in_terms or not _release_code(db, code, returns)
        if needed:
            for offset in range(4):
                retired.cells[kept + offset] = retired.cells[entry + offset]
            kept += 4
        else:
            db.release(address, max(size, -size))
            db.retired_words -= max(size, -size)
    retired.top = kept
    db.reclaim_at = 2 * db.retired_words + effort + MIN_RECLAIMED
