"""Short cuts for converting between atoms, strings, numbers and lists (see `texts`)."""

import cython

if not cython.compiled:
    from inference.kernel.area import box_kind
    from inference.kernel.boxes import box_float
    from inference.kernel.codes.cells import Form, Header, Tag, Text
    from inference.kernel.machine import Machine, given, unify
    from inference.kernel.texts import (
        atomic_text,
        code_of,
        give_integer,
        give_text,
        is_free,
        list_text,
        strict_text,
    )

MOST_DIGITS = 17  # that are sure to make a small integer


def _spelled(m: Machine, cell: int) -> str | None:
    """Return text that is a list or a string."""
    is_spelled: bool = cell & 7 == Tag.LIST or box_kind(m, cell) == Header.STRING
    return strict_text(m, cell) if is_spelled else None


def _spell(m: Machine, whole: int, parts: int) -> int:
    """Relate a first argument of the form `whole` to a list of the form `parts`."""
    other = given(m, 1)
    if is_free(m, 0):
        text = _spelled(m, other)
        return Text.DEFER if text is None else give_text(m, 0, text, whole)
    text = atomic_text(m, given(m, 0))
    if text is None or (other & 7 != Tag.REF and other & 7 != Tag.LIST):
        return Text.DEFER
    if other & 7 == Tag.LIST:
        known = list_text(m, other)
        if known is not None:
            return known == text
        if m.skipped > Text.LONGEST:
            return Text.DEFER
    return give_text(m, 1, text, parts)


def atom_codes(m: Machine) -> int:
    return _spell(m, Form.AS_ATOM, Form.AS_CODES)


def atom_chars(m: Machine) -> int:
    return _spell(m, Form.AS_ATOM, Form.AS_CHARS)


def string_codes(m: Machine) -> int:
    return _spell(m, Form.AS_STRING, Form.AS_CODES)


def string_chars(m: Machine) -> int:
    return _spell(m, Form.AS_STRING, Form.AS_CHARS)


def _convert(m: Machine, first: int, second: int) -> int:
    """Give whichever of two arguments is unbound the other's text, in its own form."""
    known = 1 if is_free(m, 0) else 0
    text = atomic_text(m, given(m, known))
    if text is None or not is_free(m, 1 - known):
        return Text.DEFER
    return give_text(m, 1 - known, text, first if known else second)


def atom_string(m: Machine) -> int:
    return _convert(m, Form.AS_ATOM, Form.AS_STRING)


def string_to_atom(m: Machine) -> int:
    return _convert(m, Form.AS_STRING, Form.AS_ATOM)


def _number(m: Machine, text: str) -> int:
    """Return the cell of plain digits, perhaps with a minus sign and a point, or else 0."""
    value = digits = 0
    point = -1
    for place in range(len(text)):
        code: int = ord(text[place])
        if ord("0") <= code <= ord("9") and digits < MOST_DIGITS:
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


def _give_number(m: Machine, number: int, text: str | None) -> int:
    cell = 0 if text is None else _number(m, text)
    return unify(m, m.stack[number], cell) if cell else Text.DEFER


def _spell_number(m: Machine, form: int) -> int:
    if is_free(m, 0):
        return _give_number(m, 0, _spelled(m, given(m, 1)))
    if given(m, 0) & 7 != Tag.INT or not is_free(m, 1):
        return Text.DEFER
    return give_text(m, 1, str(given(m, 0) >> 3), form)


def number_codes(m: Machine) -> int:
    return _spell_number(m, Form.AS_CODES)


def number_chars(m: Machine) -> int:
    return _spell_number(m, Form.AS_CHARS)


def number_string(m: Machine) -> int:
    return _spell_number(m, Form.AS_STRING)


def _is_word(text: str) -> bool:
    """Tell whether text starts as no number can. `inf` and `nan` are atoms."""
    return len(text) > 0 and ord("a") <= ord(text[0]) | 32 <= ord("z")


def atom_number(m: Machine) -> int:
    text = None if given(m, 0) & 7 == Tag.INT else atomic_text(m, given(m, 0))
    return 0 if text is not None and _is_word(text) else _give_number(m, 1, text)


def name(m: Machine) -> int:
    if not is_free(m, 0):
        return atom_codes(m)
    text = _spelled(m, given(m, 1))
    if text is not None and _is_word(text):
        return give_text(m, 0, text, Form.AS_ATOM)
    return _give_number(m, 0, text)


def atom_length(m: Machine) -> int:
    cell = given(m, 0)
    text = m.db.name(cell) if cell & 7 == Tag.ATOM else atomic_text(m, cell)
    if text is None or text == "[]" or (not is_free(m, 1) and given(m, 1) & 7 != Tag.INT):
        return Text.DEFER
    return give_integer(m, 1, len(text))


def char_code(m: Machine) -> int:
    character, code = given(m, 0), given(m, 1)
    if character & 7 == Tag.ATOM and code & 7 == Tag.REF and code_of(m, character) >= 0:
        return give_integer(m, 1, code_of(m, character))
    if character & 7 == Tag.REF and code & 7 == Tag.INT and code_of(m, code) >= 0:
        return unify(m, character, m.db.letter(code >> 3))
    return Text.DEFER


def string_code(m: Machine) -> int:
    index, text = given(m, 0), strict_text(m, given(m, 1))
    if text is None or index & 7 != Tag.INT or index < 0:
        return Text.DEFER
    return give_integer(m, 2, ord(text[(index >> 3) - 1])) if 0 < index >> 3 <= len(text) else 0


def _change_case(m: Machine, to_upper: bool, form: int) -> int:
    text = atomic_text(m, given(m, 0))
    if text is None or not is_free(m, 1) or not text.isascii():
        return Text.DEFER
    return give_text(m, 1, text.upper() if to_upper else text.lower(), form)


def upcase_atom(m: Machine) -> int:
    return _change_case(m, True, Form.AS_ATOM)


def downcase_atom(m: Machine) -> int:
    return _change_case(m, False, Form.AS_ATOM)


def string_upper(m: Machine) -> int:
    return _change_case(m, True, Form.AS_STRING)


def string_lower(m: Machine) -> int:
    return _change_case(m, False, Form.AS_STRING)
