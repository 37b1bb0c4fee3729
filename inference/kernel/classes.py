"""Short cuts for the classes of ASCII characters (see `texts`)."""

import cython

from inference.builtins.characters import WEIGHTS, ascii_tables

if not cython.compiled:
    from inference.kernel.area import argument, functor_name, functor_of
    from inference.kernel.codes.cells import Atom, Form, Tag, Text
    from inference.kernel.machine import Machine, given, unify
    from inference.kernel.texts import code_of, text_cell

OUTSIDE = 255  # in a table, a character that is not of the class
PLAIN, WITH_ARGUMENT = ascii_tables(OUTSIDE)


def _classify(m: Machine, as_code: bool) -> int:
    code, kind = code_of(m, given(m, 0)), given(m, 1)
    functor = functor_of(m, kind)
    if not 0 <= code < 128 or functor == 0 or functor >> 32 > 1 or kind == Atom.NIL:
        return Text.DEFER
    name: str = m.db.name(functor_name(functor))
    tables: dict[str, bytes] = WITH_ARGUMENT if functor >> 32 else PLAIN
    table: bytes | None = tables.get(name)
    if table is None or (functor >> 32 and argument(m, kind, 0) & 7 != Tag.REF):
        return Text.DEFER
    value: int = table[code]
    if value == OUTSIDE or functor >> 32 == 0:
        return value != OUTSIDE
    is_number: bool = as_code or name in WEIGHTS
    cell = value << 3 | Tag.INT if is_number else text_cell(m, chr(value), Form.AS_ATOM)
    return unify(m, argument(m, kind, 0), cell)


def char_type(m: Machine) -> int:
    return _classify(m, False)


def code_type(m: Machine) -> int:
    return _classify(m, True)
