"""Fast paths for writing terms and for the common directives of format/2.

ASCII text for the current output waits in `db.output_buffer`, which is flushed before any builtin
that is written in Python runs, at each poll, and when the machine stops.
"""

from typing import Any

import cython

from kb.numerals import write_number
from kb.operators import MAX_PRIORITY
from kb.terms import String, Var

if not cython.compiled:
    from inference.kernel.area import argument, arity_of, box_kind, functor_name, has_functor
    from inference.kernel.clauses.bulk_loading import FactReader
    from inference.kernel.constants.cells import Atom, FastPath, Header, Tag, TextForm
    from inference.kernel.fast_paths.text import atomic_text, code_of, strict_text, text_cell
    from inference.kernel.goals import strip_module
    from inference.kernel.machine import Machine, call_arg, poll_soon, unify
    from inference.kernel.terms.conversion import decode_atomic
    from kb.writer import Writer

LONG_TEXT = 2000  # characters, after writing which the limits are checked
WHOLE_TERM = MAX_PRIORITY
NO_OPERATORS: dict[str, Any] = {}
MAX_PARTS = 2000  # of one term, which also stops a cyclic one


class CellWriter(Writer):
    """The writer, reading terms from the heap. Its subterms are cells.

    It gives up, with `parts_left` below 0, on a large term and on what needs the whole builtin.
    """

    m: Machine
    parts_left: int
    has_operators: bool  # they are fetched when the first compound term needs them

    def visit(self, role: int, term: Any, priority: int, depth: int) -> None:
        m = self.m
        cell: int = term
        self.parts_left -= 1
        if self.parts_left < 0:
            pass
        elif cell & 7 == Tag.STRUCT:
            self._visit_structure(role, cell, priority, depth)
        elif cell & 7 == Tag.LIST or cell == Atom.NIL:
            self._visit_list(cell, depth)
        elif cell & 7 == Tag.REF:
            self.write_atomic(role, Var(f"_G{cell >> 3}"))
        elif cell & 7 == Tag.INT:
            self.write_digits(f"{cell >> 3}")
        elif box_kind(m, cell) == Header.FLOAT:
            self.write_atomic(role, decode_atomic(m.db, m, cell))
        elif (text := atomic_text(m, cell)) is None:
            self.parts_left = -1
        elif cell & 7 == Tag.ATOM:
            self.write_atom(role, text)
        else:
            self.write_atomic(role, decode_atomic(m.db, m, cell))

    def _visit_structure(self, role: int, cell: int, priority: int, depth: int) -> None:
        m = self.m
        name: str = m.db.name(functor_name(m.cells[cell >> 3]))
        arity = arity_of(m, cell)
        if arity > self.parts_left or len(name) > FastPath.LONGEST or name == "$VAR":
            self.parts_left = -1
        else:
            if arity <= 2 and not self.has_operators:
                self.uses = m.db.host.modules["user"].syntax.operators.uses
                self.has_operators = True
            self.write_compound(role, name, _arguments(m, cell, arity), priority, depth)

    def _visit_list(self, cell: int, depth: int) -> None:
        items: list[int] = []
        while cell & 7 == Tag.LIST and self.parts_left >= 0:
            self.parts_left -= 1
            items.append(argument(self.m, cell, 0))
            cell = argument(self.m, cell, 1)
        self.write_list(items, None if cell == Atom.NIL else cell, depth)

    def add_cell(self, cell: int, quoted: bool) -> bool:
        """Add a term as write/1 or writeq/1 spells it, and tell whether that was possible."""
        text = atomic_text(self.m, cell) if not quoted or cell & 7 == Tag.INT else None
        if text is None:
            self.quoted = quoted
            self.add_term(cell, WHOLE_TERM)
        else:
            self.add_text(text)
        return self.parts_left >= 0

    def add_directive(self, letter: int, cell: int) -> bool:
        """Add the text of `~w`, `~q`, `~a`, `~d` or `~s`, and tell whether that was possible."""
        if letter == ord("w") or letter == ord("q"):
            return self.add_cell(cell, letter == ord("q"))
        text = strict_text(self.m, cell) if letter == ord("s") else None
        if (letter == ord("d") and cell & 7 == Tag.INT) or (
            letter == ord("a") and cell & 7 == Tag.ATOM
        ):
            text = atomic_text(self.m, cell)
        if text is not None:
            self.add_text(text)
        return text is not None


def _new_writer(m: Machine) -> CellWriter:
    writer = CellWriter.__new__(CellWriter)
    writer.prepare(NO_OPERATORS, write_number, False)
    writer.m, writer.parts_left, writer.has_operators = m, MAX_PARTS, False
    return writer


def _arguments(m: Machine, cell: int, arity: int) -> tuple[int, ...]:
    if arity == 1:  # compiled, a tuple that is written out needs no list
        return (argument(m, cell, 0),)
    if arity == 2:
        return argument(m, cell, 0), argument(m, cell, 1)
    return tuple([argument(m, cell, number) for number in range(arity)])


def _written(m: Machine, cell: int, quoted: bool) -> str | None:
    """Return a term as write/1 or writeq/1 spells it, or None to leave it to the builtin."""
    text = None if quoted else atomic_text(m, cell)
    if text is not None:
        return text
    writer = _new_writer(m)
    return writer.text() if writer.add_cell(cell, quoted) else None


def _filled(m: Machine, template: int, arguments: int) -> str | None:
    """Return the text of format/2, or None if it needs more than the common directives."""
    text = strict_text(m, template)
    if text is None or (arguments & 7 != Tag.LIST and arguments != Atom.NIL):
        return None
    writer = _new_writer(m)
    start = 0
    at: int = text.find("~")
    while 0 <= at < len(text) - 1:
        writer.add_text(text[start:at])
        letter: int = ord(text[at + 1])
        start = at + 2
        if letter == ord("n"):
            writer.add_text("\n")
        elif arguments & 7 != Tag.LIST:
            return None
        else:
            cell, arguments = argument(m, arguments, 0), argument(m, arguments, 1)
            if box_kind(m, cell) == Header.FLOAT and _is_fixed_point(text, at):
                writer.add_text(format(m.reals[(cell >> 3) + 1], f".{text[at + 1]}f"))
                start += 1
            elif not writer.add_directive(letter, cell):
                return None
        at = text.find("~", start)
    writer.add_text(text[start:])
    return writer.text() if at < 0 and arguments == Atom.NIL else None


def _is_fixed_point(template: str, at: int) -> bool:
    """Tell whether the directive at this place is one such as `~2f`."""
    return ord("0") <= ord(template[at + 1]) <= ord("9") and template.startswith("f", at + 2)


def _print(m: Machine, text: str) -> int:
    """Buffer ASCII text. The stream may be unable to encode other text, which is an error now."""
    if not text.isascii():
        return FastPath.DEFER
    m.db.output_buffer.append(text)
    if len(text) > LONG_TEXT:
        poll_soon(m)
    return 1


def _write(m: Machine, quoted: bool, ending: str) -> int:
    text = _written(m, call_arg(m, 0), quoted)
    return FastPath.DEFER if text is None else _print(m, text + ending)


def write(m: Machine) -> int:
    return _write(m, False, "")


def writeln(m: Machine) -> int:
    return _write(m, False, "\n")


def writeq(m: Machine) -> int:
    return _write(m, True, "")


def nl(m: Machine) -> int:
    return _print(m, "\n")


def put_char(m: Machine) -> int:
    code = code_of(m, call_arg(m, 0))
    return FastPath.DEFER if code < 0 else _print(m, chr(code))


def tab(m: Machine) -> int:
    count = call_arg(m, 0)
    is_short: bool = count & 7 == Tag.INT and count >> 3 <= FastPath.LONGEST
    return _print(m, " " * (count >> 3)) if is_short else FastPath.DEFER


def format_alone(m: Machine) -> int:
    text = _filled(m, call_arg(m, 0), Atom.NIL)
    return FastPath.DEFER if text is None else _print(m, text)


def format_(m: Machine) -> int:
    text = _filled(m, call_arg(m, 0), strip_module(m, m.stack[1]))
    return FastPath.DEFER if text is None else _print(m, text)


def format_to(m: Machine) -> int:
    sink = call_arg(m, 0)
    form: int = (
        TextForm.AS_ATOM if has_functor(m, sink, m.db.atom("atom"), 1) else TextForm.AS_STRING
    )
    if form == TextForm.AS_STRING and not has_functor(m, sink, m.db.atom("string"), 1):
        return FastPath.DEFER
    text = _filled(m, call_arg(m, 1), strip_module(m, m.stack[2]))
    return (
        FastPath.DEFER if text is None else unify(m, argument(m, sink, 0), text_cell(m, text, form))
    )


def _read(m: Machine, text: str | None) -> int:
    syntax = m.db.host.source_module.syntax
    if text is None or m.db.is_exact or syntax.double_quotes != "string":
        return FastPath.DEFER
    reader: FactReader = FactReader(m, text, float, String, syntax.operators.uses)
    cell = reader.read_term()
    return unify(m, m.stack[0], cell) if cell else FastPath.DEFER


def _term_text(m: Machine, form: int) -> int:
    target = call_arg(m, 1)
    if target & 7 != Tag.REF:
        return _read(m, atomic_text(m, target))
    text = _written(m, call_arg(m, 0), True)
    return FastPath.DEFER if text is None else unify(m, target, text_cell(m, text, form))


def term_to_atom(m: Machine) -> int:
    return _term_text(m, TextForm.AS_ATOM)


def term_string(m: Machine) -> int:
    return _term_text(m, TextForm.AS_STRING)
