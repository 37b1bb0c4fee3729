"""Short cuts for the commonest modes of the text builtins, on atoms and small integers.

Each returns 1 or 0 for success or failure, or DEFER to leave the call to the builtin itself.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, new_list, push, skip_list
    from inference.kernel.codes.cells import Atom, Tag
    from inference.kernel.machine import Machine, given, unify

DEFER = -2
MAX_CODE = 0x10FFFF
MOST_DIGITS = 17  # that are sure to make a small integer
MOST_CHARACTERS = 10_000  # longer text is left to the builtin, which minds the memory limit
ZERO = 48


def _text(m: Machine, cell: int) -> str | None:
    """Return the spelling of an atom or a small integer."""
    if cell & 7 == Tag.INT:
        return str(cell >> 3)
    if cell & 7 != Tag.ATOM or cell == Atom.NIL:
        return None
    text: str = m.db.name(cell)
    return text if len(text) <= MOST_CHARACTERS else None


def _is_free(m: Machine, number: int) -> bool:
    return given(m, number) & 7 == Tag.REF


def _code(m: Machine, cell: int) -> int:
    """Return the code of a character or of a code, or -1."""
    if cell & 7 == Tag.INT:
        return cell >> 3 if 0 < cell >> 3 <= MAX_CODE else -1
    if cell & 7 != Tag.ATOM:
        return -1
    name: str = m.db.name(cell)
    return ord(name[0]) if len(name) == 1 else -1


def _is_short_list(m: Machine, cell: int) -> bool:
    return skip_list(m, cell) == Atom.NIL and 0 < m.skipped <= MOST_CHARACTERS


def _spell(m: Machine, as_codes: bool) -> int:
    """Give an unbound second argument the list of the first's characters."""
    text = _text(m, given(m, 0))
    if text is None or not _is_free(m, 1):
        return DEFER
    start = m.work.top
    for character in text:
        code: int = ord(character)
        push(m.work, code << 3 | Tag.INT if as_codes else m.db.atom(character))
    return unify(m, m.stack[1], new_list(m, m.work, start))


def _atom_of_list(m: Machine, tag: int) -> int:
    rest = given(m, 1)
    if not _is_short_list(m, rest):
        return DEFER
    characters = []
    while rest != Atom.NIL:
        element = argument(m, rest, 0)
        if element & 7 != tag or _code(m, element) < 0:
            return DEFER
        characters.append(chr(_code(m, element)))
        rest = argument(m, rest, 1)
    return unify(m, m.stack[0], m.db.atom("".join(characters)))


def _integer_of_list(m: Machine, tag: int) -> int:
    rest = given(m, 1)
    if not _is_short_list(m, rest) or m.skipped > MOST_DIGITS:
        return DEFER
    value = 0
    while rest != Atom.NIL:
        digit = _code(m, argument(m, rest, 0)) - ZERO
        if argument(m, rest, 0) & 7 != tag or digit < 0 or digit > 9:
            return DEFER
        value = 10 * value + digit
        rest = argument(m, rest, 1)
    return unify(m, m.stack[0], value << 3 | Tag.INT)


def atom_codes(m: Machine) -> int:
    return _atom_of_list(m, Tag.INT) if _is_free(m, 0) else _spell(m, True)


def atom_chars(m: Machine) -> int:
    return _atom_of_list(m, Tag.ATOM) if _is_free(m, 0) else _spell(m, False)


def number_codes(m: Machine) -> int:
    if given(m, 0) & 7 == Tag.INT:
        return _spell(m, True)
    return _integer_of_list(m, Tag.INT) if _is_free(m, 0) else DEFER


def number_chars(m: Machine) -> int:
    if given(m, 0) & 7 == Tag.INT:
        return _spell(m, False)
    return _integer_of_list(m, Tag.ATOM) if _is_free(m, 0) else DEFER


def atom_length(m: Machine) -> int:
    text = _text(m, given(m, 0))
    if text is None or not _is_free(m, 1):
        return DEFER
    length: int = len(text)
    return unify(m, m.stack[1], length << 3 | Tag.INT)


def char_code(m: Machine) -> int:
    character, code = given(m, 0), given(m, 1)
    if character & 7 == Tag.ATOM and code & 7 == Tag.REF and _code(m, character) >= 0:
        return unify(m, code, _code(m, character) << 3 | Tag.INT)
    if character & 7 == Tag.REF and code & 7 == Tag.INT and _code(m, code) >= 0:
        return unify(m, character, m.db.atom(chr(code >> 3)))
    return DEFER


def atom_concat(m: Machine) -> int:
    front = _text(m, given(m, 0))
    back = _text(m, given(m, 1))
    if front is None or back is None or not _is_free(m, 2):
        return DEFER
    return unify(m, m.stack[2], m.db.atom(front + back))


def _join(m: Machine, separator: str | None, result: int) -> int:
    rest = given(m, 0)
    if separator is None or not _is_free(m, result) or not _is_short_list(m, rest):
        return DEFER
    pieces = []
    size = 0
    while rest != Atom.NIL:
        piece = _text(m, argument(m, rest, 0))
        if piece is None or size > MOST_CHARACTERS:
            return DEFER
        pieces.append(piece)
        size += len(piece) + len(separator)
        rest = argument(m, rest, 1)
    return unify(m, m.stack[result], m.db.atom(separator.join(pieces)))


def concatenate(m: Machine) -> int:
    return _join(m, "", 1)


def join(m: Machine) -> int:
    return _join(m, _text(m, given(m, 1)), 2)
