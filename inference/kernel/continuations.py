"""Saving the rest of a derivation as a record, and putting it back on the stack.

A continuation is a list: a template, then for each frame from the outermost in, a term that holds
its return address, as a negative barrier, and its live slots.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import Area, argument, first_argument, new_binary, new_compound
    from inference.kernel.codes.cells import Atom, Tag
    from inference.kernel.codes.layout import Boot, Choice, Live
    from inference.kernel.copying import fetch, next_cell, record
    from inference.kernel.machine import Machine, push_frame


def capture(m: Machine, template: int, target: Area) -> bool:
    """Record the frames up to the nearest `Boot.DELIMITER`, and tell whether there was one."""
    frames: int = Atom.NIL
    frame = m.frame
    back = m.continuation
    while back != Boot.ANSWER:
        live = m.db.cells[back - 1]
        count = m.db.cells[live + Live.LIVE_COUNT]
        saved = new_compound(m, Atom.RESUME, count + 1)
        first = first_argument(saved)
        m.cells[first] = -back << 3 | Tag.BARRIER
        for number in range(count):
            slot = m.db.cells[live + Live.LIVE_REGISTERS + number]
            m.cells[first + 1 + number] = m.stack[frame + slot] if slot < 0 else Atom.NIL
        frames = new_binary(m, Atom.CONS, saved, frames)
        if back == Boot.DELIMITER:
            record(m, new_binary(m, Atom.CONS, template, frames), target, True)
            return True
        back = m.stack[frame + 1]
        frame = m.stack[frame]
    return False


def reinstate(m: Machine, source: Area, start: int, end: int) -> int:
    """Push the frames of a continuation, and return its template.

    The choice points that its cuts aimed at are gone, so they now cut to the next one pushed.
    """
    barrier = m.choice + Choice.CHOICE_SIZE + m.choices[m.choice + Choice.SAVED]
    copy = address = fetch(m, source, start, end)
    while address < m.top:
        if m.cells[address] & 7 == Tag.BARRIER and m.cells[address] > 0:
            m.cells[address] = barrier << 3 | Tag.BARRIER
        address = next_cell(m, address)
    frames = argument(m, m.cells[copy], 1)
    while frames != Atom.NIL:
        first = first_argument(argument(m, frames, 0))
        back = -(m.cells[first] >> 3)
        live = m.db.cells[back - 1]
        frame = push_frame(m, m.db.cells[live + Live.FRAME_SLOTS])
        for number in range(m.db.cells[live + Live.LIVE_COUNT]):
            slot = m.db.cells[live + Live.LIVE_REGISTERS + number]
            if slot < 0:
                m.stack[frame + slot] = m.cells[first + 1 + number]
        m.continuation = back
        frames = argument(m, frames, 1)
    return argument(m, m.cells[copy], 0)
