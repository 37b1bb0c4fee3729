"""Fast paths for writing terms and for the common directives of format/2.

ASCII text for the current output waits in `db.output_buffer`, which is flushed before any builtin
that is written in Python runs, at each poll, and when the machine stops.
"""

from typing import Any

import cython

from kb.characters import needs_quotes
from kb.numerals import write_number
from kb.operators import INFIX
from kb.terms import String

if not cython.compiled:
    from inference.kernel.area import argument, box_kind, functor_name, has_functor
    from inference.kernel.clauses.bulk_loading import FactReader
    from inference.kernel.constants.cells import Atom, FastPath, Header, Tag, TextForm
    from inference.kernel.fast_paths.text import atomic_text, code_of, strict_text, text_cell
    from inference.kernel.goals import strip_module
    from inference.kernel.machine import Machine, call_arg, poll_soon, unify

DEEPEST = 24  # bounds the recursion
MOST_PIECES = 2000  # of one term, which also stops a cyclic one
ARGUMENT, WHOLE = 999, 1200  # priorities


class Speller:
    """Each method adds to `pieces`, or gives False for what only the full writer knows."""

    def __init__(self, m: Machine, is_quoted: bool) -> None:
        self.m: Machine = m
        self.is_quoted: bool = is_quoted
        self.uses: dict[str, Any] | None = None  # fetched when first needed
        self.pieces: list[str] = []

    def term(self, cell: int, priority: int, depth: int) -> bool:
        if depth > DEEPEST or len(self.pieces) > MOST_PIECES:
            return False
        if cell & 7 == Tag.LIST:
            return self._list(cell, depth)
        if cell & 7 == Tag.STRUCT:
            return self._compound(cell, priority, depth)
        text = self._leaf(cell)
        if text is not None:
            self.pieces.append(text)
        return text is not None

    def _leaf(self, cell: int) -> str | None:
        m = self.m
        if cell & 7 == Tag.REF:
            return f"_G{cell >> 3}"
        if cell == Atom.NIL:
            return "[]"
        if box_kind(m, cell) == Header.FLOAT:
            return write_number(m.reals[(cell >> 3) + 1])
        text = atomic_text(m, cell)
        if text is None or not self.is_quoted or cell & 7 == Tag.INT:
            return text
        if cell & 7 == Tag.ATOM and (_is_name(text) or not needs_quotes(text)):
            return text
        mark = "'" if cell & 7 == Tag.ATOM else '"'
        is_plain: bool = text.isprintable() and mark not in text and "\\" not in text
        return mark + text + mark if is_plain else None

    def _list(self, cell: int, depth: int) -> bool:
        opening = "["
        while cell & 7 == Tag.LIST:
            self.pieces.append(opening)
            if not self.term(argument(self.m, cell, 0), ARGUMENT, depth + 1):
                return False
            cell, opening = argument(self.m, cell, 1), ","
        self.pieces.append("]")
        return cell == Atom.NIL

    def _operators(self) -> dict[str, Any]:
        if self.uses is None:
            self.uses = self.m.db.host.modules["user"].syntax.operators.uses
        assert self.uses is not None
        return self.uses

    def _compound(self, cell: int, priority: int, depth: int) -> bool:
        m = self.m
        functor = m.cells[cell >> 3]
        name: str = m.db.name(functor_name(functor))
        if functor >> 32 <= 2 and name in self._operators():
            return functor >> 32 == 2 and self._infix(cell, name, priority, depth)
        if not _is_name(name):
            return False
        self.pieces.append(name)
        self.pieces.append("(")
        for number in range(functor >> 32):
            if number:
                self.pieces.append(",")
            if not self.term(argument(m, cell, number), ARGUMENT, depth + 1):
                return False
        self.pieces.append(")")
        return True

    def _infix(self, cell: int, name: str, priority: int, depth: int) -> bool:
        """Write the commonest operators, where they need neither brackets nor spaces."""
        use: Any = self._operators()[name][INFIX]
        if name not in ("-", "+", "*", "/", ":", "=") or use is None or use.priority > priority:
            return False
        if use.priority == priority and use.left < priority:
            return False
        if not self._operand(argument(self.m, cell, 0), use.left, depth):
            return False
        self.pieces.append(name)
        right: int = min(use.right, use.priority - 1)
        return self._operand(argument(self.m, cell, 1), right, depth)

    def _operand(self, cell: int, priority: int, depth: int) -> bool:
        if cell & 7 == Tag.ATOM and cell != Atom.NIL:
            name: str = self.m.db.name(cell)
            if not _is_name(name) or name in self._operators():
                return False
        elif cell & 7 == Tag.BOX or (cell & 7 == Tag.INT and cell < 0):
            return False
        return self.term(cell, priority, depth + 1)

    def template(self, text: str, arguments: int) -> bool:
        m = self.m
        start = 0
        at: int = text.find("~")
        if arguments & 7 != Tag.LIST and arguments != Atom.NIL:
            return False
        while 0 <= at < len(text) - 1:
            self.pieces.append(text[start:at])
            letter: int = ord(text[at + 1])
            if letter == ord("n"):
                self.pieces.append("\n")
            elif arguments & 7 == Tag.LIST and _is_digit(letter) and text.startswith("f", at + 2):
                if not self._figures(argument(m, arguments, 0), letter - ord("0")):
                    return False
                arguments, at = argument(m, arguments, 1), at + 1
            elif arguments & 7 == Tag.LIST and self._directive(letter, argument(m, arguments, 0)):
                arguments = argument(m, arguments, 1)
            else:
                return False
            start = at + 2
            at = text.find("~", start)
        self.pieces.append(text[start:])
        return at < 0 and arguments == Atom.NIL

    def _figures(self, cell: int, places: int) -> bool:
        is_float: bool = box_kind(self.m, cell) == Header.FLOAT
        if is_float:
            self.pieces.append(format(self.m.reals[(cell >> 3) + 1], f".{places}f"))
        return is_float

    def _directive(self, letter: int, cell: int) -> bool:
        self.is_quoted = letter == ord("q")
        if letter == ord("s"):
            text = strict_text(self.m, cell)
            self.pieces.append(text or "")
            return text is not None
        is_known: bool = letter == ord("w") or self.is_quoted
        is_known |= letter == ord("d") and cell & 7 == Tag.INT
        is_known |= letter == ord("a") and cell & 7 == Tag.ATOM and cell != Atom.NIL
        return is_known and self.term(cell, WHOLE, 0)


def _is_digit(code: int) -> bool:
    return ord("0") <= code <= ord("9")


def _is_name(text: str) -> bool:
    """Tell whether an atom is ASCII letters and digits that start with a small letter."""
    for character in text:
        code: int = ord(character)
        if not (ord("a") <= code | 32 <= ord("z") or _is_digit(code) or code == 95):
            return False
    return len(text) > 0 and ord("a") <= ord(text[0]) <= ord("z")


def _print(m: Machine, text: str) -> int:
    """Other text may be more than the stream can encode, which must be an error here and now."""
    if not text.isascii():
        return FastPath.DEFER
    m.db.output_buffer.append(text)
    if len(text) > MOST_PIECES:
        poll_soon(m)
    return 1


def _write(m: Machine, is_quoted: bool, ending: str) -> int:
    text = None if is_quoted else atomic_text(m, call_arg(m, 0))
    if text is None:
        speller = Speller(m, is_quoted)
        if not speller.term(call_arg(m, 0), WHOLE, 0):
            return FastPath.DEFER
        text = "".join(speller.pieces)
    return _print(m, text + ending)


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


def _filled(m: Machine, template: int, arguments: int) -> str | None:
    text, speller = strict_text(m, template), Speller(m, False)
    is_filled: bool = text is not None and speller.template(text, arguments)
    return "".join(speller.pieces) if is_filled else None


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
    target, speller = call_arg(m, 1), Speller(m, True)
    if target & 7 != Tag.REF:
        return _read(m, atomic_text(m, target))
    if not speller.term(call_arg(m, 0), WHOLE, 0):
        return FastPath.DEFER
    return unify(m, target, text_cell(m, "".join(speller.pieces), form))


def term_to_atom(m: Machine) -> int:
    return _term_text(m, TextForm.AS_ATOM)


def term_string(m: Machine) -> int:
    return _term_text(m, TextForm.AS_STRING)
