"""Fast paths for converting, joining and splitting atoms, strings and lists of characters."""

import cython

from kb.support.time_checks import safepoint

if not cython.compiled:
    from inference.kernel.area import argument, box_kind, new_list, push, skip_list
    from inference.kernel.constants.cells import Atom, FastPath, Header, Tag, TextForm
    from inference.kernel.goals import current_goal, enter_library
    from inference.kernel.machine import Machine, call_arg, unify
    from inference.kernel.terms.boxed_values import box_float, box_text, unbox_text
MAX_DIGITS = 17  # that are sure to make a small integer
UNKNOWN = -1  # a count that is unbound
INVALID = -2  # a count that is no small natural number
MAX_SCANNED = 64  # characters, in which trying each place is quicker than the builtin's search


def is_unbound(m: Machine, number: int) -> bool:
    return call_arg(m, number) & 7 == Tag.REF


def atomic_text(m: Machine, cell: int) -> str | None:
    """Return the text of an atom, a string or a small integer, unless it is long."""
    if cell & 7 == Tag.INT:
        return f"{cell >> 3}"
    if cell & 7 == Tag.ATOM and cell != Atom.NIL:
        text: str = m.db.name(cell)
        return text if len(text) <= FastPath.LONGEST else None
    if box_kind(m, cell) == Header.STRING and m.cells[(cell >> 3) + 1] <= FastPath.LONGEST:
        return unbox_text(m, cell)
    return None


def code_of(m: Machine, cell: int) -> int:
    """Return the code of a character or of a code, or -1."""
    if cell & 7 == Tag.INT:
        return cell >> 3 if 0 < cell >> 3 <= FastPath.MAX_CODE else -1
    if cell & 7 != Tag.ATOM:
        return -1
    name: str = m.db.name(cell)
    return ord(name[0]) if len(name) == 1 else -1


def is_short_list(m: Machine, cell: int) -> bool:
    return skip_list(m, cell) == Atom.NIL and 0 < m.side_result <= FastPath.LONGEST


def list_text(m: Machine, cell: int) -> str | None:
    """Return the text of a list of codes or of characters that is neither empty nor long."""
    if not is_short_list(m, cell):
        return None
    tag = argument(m, cell, 0) & 7
    characters = []
    while cell != Atom.NIL:
        code = code_of(m, argument(m, cell, 0))
        if code < 0 or argument(m, cell, 0) & 7 != tag:
            return None
        characters.append(chr(code))
        cell = argument(m, cell, 1)
    return "".join(characters)


def strict_text(m: Machine, cell: int) -> str | None:
    """Return the text of an atom, a string or a list, but not of a number."""
    if cell & 7 == Tag.LIST:
        return list_text(m, cell)
    return None if cell & 7 == Tag.INT else atomic_text(m, cell)


def text_cell(m: Machine, text: str, form: int) -> int:
    if form == TextForm.AS_ATOM:
        return m.db.atom(text)
    if form == TextForm.AS_STRING:
        return box_text(m, text)
    start = m.work.top
    for character in text:
        code: int = ord(character)
        push(
            m.work, code << 3 | Tag.INT if form == TextForm.AS_CODES else m.db.character_atom(code)
        )
    return new_list(m, m.work, start)


def unify_text(m: Machine, number: int, text: str, form: int) -> int:
    return unify(m, m.stack[number], text_cell(m, text, form))


def unify_integer(m: Machine, number: int, value: int) -> int:
    return unify(m, m.stack[number], value << 3 | Tag.INT)


def _list_or_string(m: Machine, cell: int) -> str | None:
    """Return the text of a list or a string."""
    is_spelled: bool = cell & 7 == Tag.LIST or box_kind(m, cell) == Header.STRING
    return strict_text(m, cell) if is_spelled else None


def _relate_to_list(m: Machine, whole: int, parts: int) -> int:
    """Relate a first argument of the form `whole` to a list of the form `parts`."""
    other = call_arg(m, 1)
    if is_unbound(m, 0):
        text = _list_or_string(m, other)
        return FastPath.DEFER if text is None else unify_text(m, 0, text, whole)
    text = atomic_text(m, call_arg(m, 0))
    if text is None or (other & 7 != Tag.REF and other & 7 != Tag.LIST):
        return FastPath.DEFER
    if other & 7 == Tag.LIST:
        known = list_text(m, other)
        if known is not None:
            return known == text
        if m.side_result > FastPath.LONGEST:
            return FastPath.DEFER
    return unify_text(m, 1, text, parts)


def atom_codes(m: Machine) -> int:
    return _relate_to_list(m, TextForm.AS_ATOM, TextForm.AS_CODES)


def atom_chars(m: Machine) -> int:
    return _relate_to_list(m, TextForm.AS_ATOM, TextForm.AS_CHARS)


def string_codes(m: Machine) -> int:
    return _relate_to_list(m, TextForm.AS_STRING, TextForm.AS_CODES)


def string_chars(m: Machine) -> int:
    return _relate_to_list(m, TextForm.AS_STRING, TextForm.AS_CHARS)


def _convert(m: Machine, first: int, second: int) -> int:
    """Give whichever of two arguments is unbound the other's text, in its own form."""
    known = 1 if is_unbound(m, 0) else 0
    text = atomic_text(m, call_arg(m, known))
    if text is None or not is_unbound(m, 1 - known):
        return FastPath.DEFER
    return unify_text(m, 1 - known, text, first if known else second)


def atom_string(m: Machine) -> int:
    return _convert(m, TextForm.AS_ATOM, TextForm.AS_STRING)


def string_to_atom(m: Machine) -> int:
    return _convert(m, TextForm.AS_STRING, TextForm.AS_ATOM)


def _parse_number(m: Machine, text: str) -> int:
    """Return the cell of plain digits, perhaps with a minus sign and a point, or else 0."""
    value = digits = 0
    point = -1
    for place in range(len(text)):
        code: int = ord(text[place])
        if ord("0") <= code <= ord("9") and digits < MAX_DIGITS:
            value = 10 * value + code - ord("0")
            digits += 1
        elif code == ord(".") and digits and point < 0 and place + 1 < len(text):
            point = place
        elif code != ord("-") or place:
            return 0
    if digits == 0 or (point >= 0 and m.db.is_exact):
        return 0
    if point >= 0:
        return box_float(m, float(text))
    return (-value if text[0] == "-" else value) << 3 | Tag.INT


def _unify_number(m: Machine, number: int, text: str | None) -> int:
    cell = 0 if text is None else _parse_number(m, text)
    return unify(m, m.stack[number], cell) if cell else FastPath.DEFER


def _relate_number(m: Machine, form: int) -> int:
    if is_unbound(m, 0):
        return _unify_number(m, 0, _list_or_string(m, call_arg(m, 1)))
    if call_arg(m, 0) & 7 != Tag.INT or not is_unbound(m, 1):
        return FastPath.DEFER
    return unify_text(m, 1, str(call_arg(m, 0) >> 3), form)


def number_codes(m: Machine) -> int:
    return _relate_number(m, TextForm.AS_CODES)


def number_chars(m: Machine) -> int:
    return _relate_number(m, TextForm.AS_CHARS)


def number_string(m: Machine) -> int:
    return _relate_number(m, TextForm.AS_STRING)


def _starts_with_letter(text: str) -> bool:
    """Tell whether text starts as no number can. `inf` and `nan` are atoms."""
    return len(text) > 0 and ord("a") <= ord(text[0]) | 32 <= ord("z")


def atom_number(m: Machine) -> int:
    text = None if call_arg(m, 0) & 7 == Tag.INT else atomic_text(m, call_arg(m, 0))
    return 0 if text is not None and _starts_with_letter(text) else _unify_number(m, 1, text)


def name(m: Machine) -> int:
    if not is_unbound(m, 0):
        return atom_codes(m)
    text = _list_or_string(m, call_arg(m, 1))
    if text is not None and _starts_with_letter(text):
        return unify_text(m, 0, text, TextForm.AS_ATOM)
    return _unify_number(m, 0, text)


def atom_length(m: Machine) -> int:
    cell = call_arg(m, 0)
    text = m.db.name(cell) if cell & 7 == Tag.ATOM else atomic_text(m, cell)
    if text is None or text == "[]" or (not is_unbound(m, 1) and call_arg(m, 1) & 7 != Tag.INT):
        return FastPath.DEFER
    return unify_integer(m, 1, len(text))


def char_code(m: Machine) -> int:
    character, code = call_arg(m, 0), call_arg(m, 1)
    if character & 7 == Tag.ATOM and code & 7 == Tag.REF and code_of(m, character) >= 0:
        return unify_integer(m, 1, code_of(m, character))
    if character & 7 == Tag.REF and code & 7 == Tag.INT and code_of(m, code) >= 0:
        return unify(m, character, m.db.character_atom(code >> 3))
    return FastPath.DEFER


def string_code(m: Machine) -> int:
    index, text = call_arg(m, 0), strict_text(m, call_arg(m, 1))
    if text is None or index & 7 != Tag.INT or index < 0:
        return FastPath.DEFER
    return unify_integer(m, 2, ord(text[(index >> 3) - 1])) if 0 < index >> 3 <= len(text) else 0


def _change_case(m: Machine, to_upper: bool, form: int) -> int:
    text = atomic_text(m, call_arg(m, 0))
    if text is None or not is_unbound(m, 1) or not text.isascii():
        return FastPath.DEFER
    return unify_text(m, 1, text.upper() if to_upper else text.lower(), form)


def upcase_atom(m: Machine) -> int:
    return _change_case(m, True, TextForm.AS_ATOM)


def downcase_atom(m: Machine) -> int:
    return _change_case(m, False, TextForm.AS_ATOM)


def string_upper(m: Machine) -> int:
    return _change_case(m, True, TextForm.AS_STRING)


def string_lower(m: Machine) -> int:
    return _change_case(m, False, TextForm.AS_STRING)


def _concatenate(m: Machine, form: int) -> int:
    front, back = atomic_text(m, call_arg(m, 0)), atomic_text(m, call_arg(m, 1))
    if front is not None and back is not None and is_unbound(m, 2):
        return unify_text(m, 2, front + back, form)
    whole = atomic_text(m, call_arg(m, 2))
    if whole is not None and front is not None and is_unbound(m, 1):
        return unify_text(m, 1, whole[len(front) :], form) if whole.startswith(front) else 0
    if whole is not None and back is not None and is_unbound(m, 0):
        return (
            unify_text(m, 0, whole[: len(whole) - len(back)], form) if whole.endswith(back) else 0
        )
    return FastPath.DEFER


def atom_concat(m: Machine) -> int:
    return _concatenate(m, TextForm.AS_ATOM)


def string_concat(m: Machine) -> int:
    return _concatenate(m, TextForm.AS_STRING)


def _count(m: Machine, number: int) -> int:
    cell = call_arg(m, number)
    if cell & 7 == Tag.REF:
        return UNKNOWN
    return cell >> 3 if cell & 7 == Tag.INT and 0 <= cell >> 3 <= FastPath.LONGEST else INVALID


def _for_each(m: Machine, number: int, low: int, high: int) -> int:
    """Make the call again for each value of one of its arguments."""
    goal = current_goal(m, m.predicate)
    m.stack[2] = m.stack[number]
    m.stack[0], m.stack[1], m.stack[3] = low << 3 | Tag.INT, high << 3 | Tag.INT, goal
    m.next = enter_library(m, m.db.atom("$for_each"), 4)
    return 1


def _substring(m: Machine, form: int) -> int:
    """Serve sub_atom/5 and sub_string/5."""
    text, part = atomic_text(m, call_arg(m, 0)), atomic_text(m, call_arg(m, 4))
    before, length, after = _count(m, 1), _count(m, 2), _count(m, 3)
    if (
        text is None
        or min(before, length, after) == INVALID
        or (part is None and not is_unbound(m, 4))
    ):
        return FastPath.DEFER
    size = len(text)
    if part is not None:
        if length != UNKNOWN and length != len(part):
            return 0
        length = len(part)
        if before == UNKNOWN and after == UNKNOWN:
            before = text.find(part)
            if before >= 0 and text.find(part, before + 1) >= 0:
                return (
                    FastPath.DEFER
                    if size > MAX_SCANNED
                    else _for_each(m, 1, before, text.rfind(part))
                )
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
    if not (unify_integer(m, 1, before) and unify_integer(m, 2, length)):
        return 0
    if not unify_integer(m, 3, size - before - length):
        return 0
    return 1 if part is not None else unify_text(m, 4, text[before : before + length], form)


def sub_atom(m: Machine) -> int:
    return _substring(m, TextForm.AS_ATOM)


def sub_string(m: Machine) -> int:
    return _substring(m, TextForm.AS_STRING)


def _join(m: Machine, separator: str | None, result: int) -> int:
    rest = call_arg(m, 0)
    if separator is None or not is_unbound(m, result) or not is_short_list(m, rest):
        return FastPath.DEFER
    pieces = []
    size = 0
    while rest != Atom.NIL:
        piece = atomic_text(m, argument(m, rest, 0))
        if piece is None or size > FastPath.LONGEST:
            return FastPath.DEFER
        pieces.append(piece)
        size += len(piece) + len(separator)
        rest = argument(m, rest, 1)
    return unify_text(m, result, separator.join(pieces), TextForm.AS_ATOM)


def concatenate(m: Machine) -> int:
    return _join(m, "", 1)


def _unify_parts(m: Machine, number: int, parts: list[str], form: int) -> int:
    start = m.work.top
    for part in parts:
        push(m.work, text_cell(m, part, form))
    return unify(m, m.stack[number], new_list(m, m.work, start))


def join_or_split(m: Machine) -> int:
    separator = atomic_text(m, call_arg(m, 1))
    if is_unbound(m, 2):
        return _join(m, separator, 2)
    text, first = atomic_text(m, call_arg(m, 2)), call_arg(m, 0)
    if first & 7 == Tag.LIST:
        first = argument(m, first, 0)
    if text is None or not separator or first & 7 != Tag.REF:
        return FastPath.DEFER
    return _unify_parts(m, 0, text.split(separator), TextForm.AS_ATOM)


def split_string(m: Machine) -> int:
    """Serve split_string/4 where no separator is also padding."""
    text = strict_text(m, call_arg(m, 0))
    cuts, pad = strict_text(m, call_arg(m, 1)), strict_text(m, call_arg(m, 2))
    if text is None or cuts is None or pad is None:
        return FastPath.DEFER
    if pad:
        text = text.strip(pad)
    for cut in cuts:
        if cut in pad:
            return FastPath.DEFER
    parts = []
    start = 0
    for place in range(len(text) + 1):
        if place == len(text) or text[place] in cuts:
            parts.append(text[start:place].strip(pad) if pad else text[start:place])
            start = place + 1
            if len(parts) & 0xFFFF == 0:
                safepoint()
    return _unify_parts(m, 3, parts, TextForm.AS_STRING)
