"""Releasing the retired blocks of the store that no open query can reach.

A choice point that walks a row may read any block that was in use in its generation. A return
address keeps the code of its clause.
"""

from bisect import bisect_left

import cython

if not cython.compiled:
    from inference.kernel.codes.layout import Boot, Choice, Clause, Resume
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine

LEAST_WORDS = 4096  # that are worth reclaiming


def _note_frames(m: Machine, frame: int, back: int, seen: set[int], returns: set[int]) -> None:
    while back != Boot.ANSWER:
        returns.add(back)
        if frame in seen:
            break
        seen.add(frame)
        back = m.stack[frame + 1]
        frame = m.stack[frame]


def _survey(m: Machine, generations: set[int], returns: set[int]) -> int:
    """Note what a machine's stacks refer to, and return how large they are."""
    seen: set[int] = set()
    _note_frames(m, m.frame, m.continuation, seen, returns)
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] <= Resume.NEXT_RETRACTED:
            generations.add(m.choices[choice + Choice.GENERATION])
        frame = m.choices[choice + Choice.FRAME]
        _note_frames(m, frame, m.choices[choice + Choice.CONTINUATION], seen, returns)
        choice = m.choices[choice + Choice.PREVIOUS]
    return m.choice + 16 * len(seen)


def _any_between(values: list[int], low: int, high: int) -> bool:
    """Tell whether a sorted list has a value from `low` to `high`."""
    position: int = bisect_left(values, low)
    return position < len(values) and values[position] <= high


def reclaim(db: Database) -> None:
    """Release what can be, if enough is retired. Every machine must be between two calls."""
    if db.retired_words <= db.reclaim_at:
        return
    generations: set[int] = set()
    addresses: set[int] = set()
    effort = 0
    newest: int = 0
    code_in_terms = False
    for machine in db.machines:
        m: Machine = machine
        effort += _survey(m, generations, addresses)
        code_in_terms = code_in_terms or m.interrupted != 0 or m.pending != 0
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
            needed = code_in_terms or _any_between(returns, code, code + db.cells[code - 1])
            if not needed:
                db.host.forget_code(code)
                db.release(code - 1, db.cells[code - 1])
        if needed:
            for offset in range(4):
                retired.cells[kept + offset] = retired.cells[entry + offset]
            kept += 4
        else:
            db.release(address, max(size, -size))
            db.retired_words -= max(size, -size)
    retired.top = kept
    db.reclaim_at = 2 * db.retired_words + effort + LEAST_WORDS
