"""Short cuts for joining texts and taking them apart (see `texts`)."""

import cython

from kb.safepoints import safepoint

if not cython.compiled:
    from inference.kernel.area import argument, new_list, push
    from inference.kernel.codes.cells import Atom, Form, Tag, Text
    from inference.kernel.goals import current_goal, enter_library
    from inference.kernel.machine import Machine, given, unify
    from inference.kernel.texts import (
        atomic_text,
        give_integer,
        give_text,
        is_free,
        is_short_list,
        strict_text,
        text_cell,
    )

UNKNOWN = -1  # a count that is unbound
WRONG = -2  # a count that is no small natural number
SEARCHED = 64  # characters, in which trying each place is quicker than the builtin's search


def _concatenate(m: Machine, form: int) -> int:
    front, back = atomic_text(m, given(m, 0)), atomic_text(m, given(m, 1))
    if front is not None and back is not None and is_free(m, 2):
        return give_text(m, 2, front + back, form)
    whole = atomic_text(m, given(m, 2))
    if whole is not None and front is not None and is_free(m, 1):
        return give_text(m, 1, whole[len(front) :], form) if whole.startswith(front) else 0
    if whole is not None and back is not None and is_free(m, 0):
        return give_text(m, 0, whole[: len(whole) - len(back)], form) if whole.endswith(back) else 0
    return Text.DEFER


def atom_concat(m: Machine) -> int:
    return _concatenate(m, Form.AS_ATOM)


def string_concat(m: Machine) -> int:
    return _concatenate(m, Form.AS_STRING)


def _count(m: Machine, number: int) -> int:
    cell = given(m, number)
    if cell & 7 == Tag.REF:
        return UNKNOWN
    return cell >> 3 if cell & 7 == Tag.INT and 0 <= cell >> 3 <= Text.LONGEST else WRONG


def _for_each(m: Machine, number: int, low: int, high: int) -> int:
    """Make the call again for each value of one of its arguments."""
    goal = current_goal(m, m.predicate)
    m.stack[2] = m.stack[number]
    m.stack[0], m.stack[1], m.stack[3] = low << 3 | Tag.INT, high << 3 | Tag.INT, goal
    m.next = enter_library(m, m.db.atom("$for_each"), 4)
    return 1


def _part(m: Machine, form: int) -> int:
    text, part = atomic_text(m, given(m, 0)), atomic_text(m, given(m, 4))
    before, length, after = _count(m, 1), _count(m, 2), _count(m, 3)
    if text is None or min(before, length, after) == WRONG or (part is None and not is_free(m, 4)):
        return Text.DEFER
    size = len(text)
    if part is not None:
        if length != UNKNOWN and length != len(part):
            return 0
        length = len(part)
        if before == UNKNOWN and after == UNKNOWN:
            before = text.find(part)
            if before >= 0 and text.find(part, before + 1) >= 0:
                return Text.DEFER if size > SEARCHED else _for_each(m, 1, before, text.rfind(part))
            if before < 0:
                return 0
    if before == UNKNOWN and (length == UNKNOWN or after == UNKNOWN):
        return _for_each(m, 1, 0, size - max(0, length, after))
    if length == UNKNOWN and after == UNKNOWN:
        return _for_each(m, 2, 0, size - before)
    if before == UNKNOWN:
        before = size - length - after
    elif length == UNKNOWN:
        length = size - before - after
    if before < 0 or length < 0 or before + length > size:
        return 0
    if part is not None and not text.startswith(part, before):
        return 0
    if not (give_integer(m, 1, before) and give_integer(m, 2, length)):
        return 0
    if not give_integer(m, 3, size - before - length):
        return 0
    return 1 if part is not None else give_text(m, 4, text[before : before + length], form)


def sub_atom(m: Machine) -> int:
    return _part(m, Form.AS_ATOM)


def sub_string(m: Machine) -> int:
    return _part(m, Form.AS_STRING)


def _join(m: Machine, separator: str | None, result: int) -> int:
    rest = given(m, 0)
    if separator is None or not is_free(m, result) or not is_short_list(m, rest):
        return Text.DEFER
    pieces = []
    size = 0
    while rest != Atom.NIL:
        piece = atomic_text(m, argument(m, rest, 0))
        if piece is None or size > Text.LONGEST:
            return Text.DEFER
        pieces.append(piece)
        size += len(piece) + len(separator)
        rest = argument(m, rest, 1)
    return give_text(m, result, separator.join(pieces), Form.AS_ATOM)


def concatenate(m: Machine) -> int:
    return _join(m, "", 1)


def _give_parts(m: Machine, number: int, parts: list[str], form: int) -> int:
    start = m.work.top
    for part in parts:
        push(m.work, text_cell(m, part, form))
    return unify(m, m.stack[number], new_list(m, m.work, start))


def join_or_split(m: Machine) -> int:
    separator = atomic_text(m, given(m, 1))
    if is_free(m, 2):
        return _join(m, separator, 2)
    text, first = atomic_text(m, given(m, 2)), given(m, 0)
    if first & 7 == Tag.LIST:
        first = argument(m, first, 0)
    if text is None or not separator or first & 7 != Tag.REF:
        return Text.DEFER
    return _give_parts(m, 0, text.split(separator), Form.AS_ATOM)


def split_string(m: Machine) -> int:
    """Handle separators that are not padding too."""
    text = strict_text(m, given(m, 0))
    cuts, pad = strict_text(m, given(m, 1)), strict_text(m, given(m, 2))
    if text is None or cuts is None or pad is None:
        return Text.DEFER
    if pad:
        text = text.strip(pad)
    for cut in cuts:
        if cut in pad:
            return Text.DEFER
    parts = []
    start = 0
    for place in range(len(text) + 1):
        if place == len(text) or text[place] in cuts:
            parts.append(text[start:place].strip(pad) if pad else text[start:place])
            start = place + 1
            if len(parts) & 0xFFFF == 0:
                safepoint()
    return _give_parts(m, 3, parts, Form.AS_STRING)
