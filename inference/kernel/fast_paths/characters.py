"""Fast paths for char_type/2 and code_type/2 on ASCII characters."""

from collections.abc import Callable

import cython

from kb.char_type_classes import CLASSES, PARTNERS, WEIGHTS

if not cython.compiled:
    from inference.kernel.area import argument, functor_name, functor_of
    from inference.kernel.constants.cells import Atom, FastPath, Tag, TextForm
    from inference.kernel.fast_paths.text import code_of, text_cell
    from inference.kernel.machine import Machine, call_arg, unify

OUTSIDE = 255  # in a table, a character that is not of the class


def _table(argument_of: Callable[[str], str | int | None]) -> bytes:
    """Return a byte for each ASCII character: its argument in a class, or else OUTSIDE."""
    table = []
    for code in range(128):
        found = argument_of(chr(code))
        table.append(OUTSIDE if found is None else ord(found) if isinstance(found, str) else found)
    return bytes(table)


PLAIN = {name: _table(test).replace(b"\0", bytes([OUTSIDE])) for name, test in CLASSES.items()}
WITH_ARGUMENT = {name: _table(function) for name, function in {**PARTNERS, **WEIGHTS}.items()}


def _classify(m: Machine, as_code: bool) -> int:
    code, kind = code_of(m, call_arg(m, 0)), call_arg(m, 1)
    functor = functor_of(m, kind)
    if not 0 <= code < 128 or functor == 0 or functor >> 32 > 1 or kind == Atom.NIL:
        return FastPath.DEFER
    name: str = m.db.name(functor_name(functor))
    tables: dict[str, bytes] = WITH_ARGUMENT if functor >> 32 else PLAIN
    table: bytes | None = tables.get(name)
    if table is None or (functor >> 32 and argument(m, kind, 0) & 7 != Tag.REF):
        return FastPath.DEFER
    value: int = table[code]
    if value == OUTSIDE or functor >> 32 == 0:
        return value != OUTSIDE
    is_number: bool = as_code or name in WEIGHTS
    cell = value << 3 | Tag.INT if is_number else text_cell(m, chr(value), TextForm.AS_ATOM)
    return unify(m, argument(m, kind, 0), cell)


def char_type(m: Machine) -> int:
    return _classify(m, False)


def code_type(m: Machine) -> int:
    return _classify(m, True)
