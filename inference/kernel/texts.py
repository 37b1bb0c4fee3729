"""Text between cells and `str`, for the short cuts of the builtins that work on it.

A short cut handles a builtin's commonest modes without making terms of its arguments. It returns 1
or 0 for success or failure, or DEFER to leave the call, and so every error, to the builtin itself.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, box_kind, new_list, push, skip_list
    from inference.kernel.boxes import box_text, unbox_text
    from inference.kernel.codes.cells import Atom, Form, Header, Tag, Text
    from inference.kernel.machine import Machine, given, unify


def is_free(m: Machine, number: int) -> bool:
    return given(m, number) & 7 == Tag.REF


def atomic_text(m: Machine, cell: int) -> str | None:
    """Return the text of an atom, a string or a small integer, unless it is long."""
    if cell & 7 == Tag.INT:
        return str(cell >> 3)
    if cell & 7 == Tag.ATOM and cell != Atom.NIL:
        text: str = m.db.name(cell)
        return text if len(text) <= Text.LONGEST else None
    if box_kind(m, cell) == Header.STRING and m.cells[(cell >> 3) + 1] <= Text.LONGEST:
        return unbox_text(m, cell)
    return None


def code_of(m: Machine, cell: int) -> int:
    """Return the code of a character or of a code, or -1."""
    if cell & 7 == Tag.INT:
        return cell >> 3 if 0 < cell >> 3 <= Text.MAX_CODE else -1
    if cell & 7 != Tag.ATOM:
        return -1
    name: str = m.db.name(cell)
    return ord(name[0]) if len(name) == 1 else -1


def is_short_list(m: Machine, cell: int) -> bool:
    return skip_list(m, cell) == Atom.NIL and 0 < m.skipped <= Text.LONGEST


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
    if form == Form.AS_ATOM:
        return m.db.atom(text)
    if form == Form.AS_STRING:
        return box_text(m, text)
    start = m.work.top
    for character in text:
        code: int = ord(character)
        push(m.work, code << 3 | Tag.INT if form == Form.AS_CODES else m.db.letter(code))
    return new_list(m, m.work, start)


def give_text(m: Machine, number: int, text: str, form: int) -> int:
    return unify(m, m.stack[number], text_cell(m, text, form))


def give_integer(m: Machine, number: int, value: int) -> int:
    return unify(m, m.stack[number], value << 3 | Tag.INT)
