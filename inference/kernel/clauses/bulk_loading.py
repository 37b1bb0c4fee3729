"""Store many ground facts at once, from rows of values or straight from the text of a source.

`FactReader` accepts less than the full reader does, and stores what that would give for whatever it
accepts: names, numbers and quoted text with no escape, in lists, in compound terms, and joined by
one symbolic operator.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

import cython

from kb.data_values import Blank
from kb.operators import INFIX, Uses
from kb.syntax_characters import SYMBOL_CHARACTERS, is_word, starts_variable
from kb.terms import Term

if not cython.compiled:
    from inference.kernel.area import (
        first_argument,
        functor_of,
        new_binary,
        new_compound,
        new_list,
        new_variable,
        push,
    )
    from inference.kernel.clauses.updates import add_clause
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Clause
    from inference.kernel.machine import Machine
    from inference.kernel.terms.boxed_values import box_rational
    from inference.kernel.terms.conversion import encode

MAX_DEPTH = 32  # brackets within brackets, which bounds the recursion
SYMBOLS = bytes(chr(code) in SYMBOL_CHARACTERS for code in range(128))
MAX_DIGITS = 18  # of an integer that is sure to fit in a cell


def add_facts(
    m: Machine, module: int, name: int, rows: Iterable[Sequence[Any]], origins: Iterable[int]
) -> int:
    """Store a fact for each row of terms or Decimals, and return the last one's predicate, or 0."""
    clause = 0
    marks = iter(origins)
    for row in rows:
        m.top = m.bag.top = m.work.top = 1
        m.module = module
        head = new_compound(m, name, len(row)) if len(row) else name
        slot = first_argument(head)
        variables: dict[Any, int] = {}
        parts: int = Atom.NIL
        for value in row:
            if type(value) is Blank:
                cell = new_variable(m)
                parts = _with_blank(m, parts, value, cell)
            elif type(value) is Decimal:
                above, below = value.as_integer_ratio()
                cell = box_rational(m, above, below) or encode(m.db, m, above, variables)
            else:
                cell = encode(m.db, m, value, variables)
            m.cells[slot] = cell
            slot += 1
        if parts != Atom.NIL:
            head = new_binary(m, Atom.UNCERTAIN, head, parts)
        clause = add_clause(m, head, False, next(marks))
    return m.db.cells[clause + Clause.OWNER] if clause else 0


def _with_blank(m: Machine, parts: int, blank: Any, variable: int) -> int:
    """Return the parts of an uncertain fact with one more unknown value (see `unknown_values`)."""
    m.db.host.unknowns.blanks[blank.number] = (blank.cell,)
    number = encode(m.db, m, blank.number, {})
    parts = new_binary(m, Atom.CONS, new_binary(m, Atom.MINUS, number, variable), parts)
    return new_binary(m, Atom.CONS, number, parts) if blank.is_whole_fact else parts


class FactReader:
    """A fast parser for plain ground facts. `origin` grows by one with each line."""

    def __init__(
        self,
        m: Machine,
        text: str,
        decimal: Callable[[str], Term],
        quoted: Callable[[str], Term],
        uses: dict[str, Uses],
    ) -> None:
        self.m: Machine = m
        self.text: str = text
        self.size: int = len(text)
        self.decimal: Any = decimal  # gives the value of `1.5`
        self.quoted: Any = quoted  # and of what stands in double quotes
        self.uses: dict[str, Any] = uses
        self.at = self.origin = 0
        self.finished = False  # the latest reading ended at something that it could not take

    def read_facts(self, module: int, preds: set[int], at: int, origin: int, most: int) -> int:
        """Store up to `most` facts of these predicates from `at` on. Return the offset reached."""
        m = self.m
        self.at, self.origin = at, origin
        known = 0
        for _ in range(most):
            m.top = m.bag.top = m.work.top = 1
            self._pass_remarks()
            origin = self.origin
            head = self._term(0)
            if head & 7 != Tag.STRUCT or self._next() != ord("."):
                break
            self.at += 1
            if self.at < self.size and not _is_space(self._next()) and self._next() != ord("%"):
                break
            if functor_of(m, head) != known:
                known = functor_of(m, head)
                if m.db.record(module, known) not in preds:
                    break
            m.module = module
            add_clause(m, head, False, origin)
            at = self.at
        else:
            return at
        self.finished = True
        return at

    def read_term(self) -> int:
        """Return the cell of the one ground term that the text is, or 0."""
        top = self.m.work.top
        cell = self._argument(1)
        self.m.work.top = top
        return cell if self.at == self.size and not self._is_operator(cell) else 0

    def _next(self) -> int:
        return ord(self.text[self.at]) if self.at < self.size else 0

    def _pass_space(self) -> None:
        while _is_space(self._next()):
            self.origin += self._next() == ord("\n")
            self.at += 1

    def _pass_remarks(self) -> None:
        """Skip space and comments, but stop at one that may matter: `%!`, `%%`, or one with `@`."""
        self._pass_space()
        while self._next() == ord("%"):
            end = self.text.find("\n", self.at)
            remark = self.text[self.at + 1 : end]
            if end < 0 or remark.startswith(("!", "%")) or "@" in remark:
                break
            self.at = end
            self._pass_space()

    def _term(self, depth: int) -> int:
        """Return the cell of the term that starts here, or 0 if the reader must decide."""
        first = self._next()
        if depth >= MAX_DEPTH:
            return 0
        if _is_digit(first) or first == ord("-"):
            return self._number()
        if first == ord("["):
            return self._bracketed(Atom.NIL, ord("]"), depth)
        if first == ord('"'):
            text = self._quote(first)
            return 0 if text is None else encode(self.m.db, self.m, self.quoted(text), {})
        text = self._quote(first) if first == ord("'") and depth else self._word()
        if text is None:
            return 0
        name = self.m.db.atom(text)
        return self._bracketed(name, ord(")"), depth) if self._next() == ord("(") else name

    def _argument(self, depth: int) -> int:
        left = self._term(depth)
        self._pass_space()
        joiner = ""
        while left and _is_symbol(self._next()):
            start = self.at
            while _is_symbol(self._next()):
                self.at += 1
            name = self.text[start : self.at]
            use = self.uses[name][INFIX] if name in self.uses and "." not in name else None
            if (
                use is None
                or use.priority > 999
                or (joiner and (joiner, "yfx") != (name, use.kind))
            ):
                return 0
            joiner = name
            self._pass_space()
            right = self._term(depth)
            if right == 0 or self._is_operator(left) or self._is_operator(right):
                return 0
            left = new_binary(self.m, self.m.db.atom(name), left, right)
            self._pass_space()
        return left

    def _is_operator(self, cell: int) -> bool:
        return cell & 7 == Tag.ATOM and self.m.db.name(cell) in self.uses

    def _word(self) -> str | None:
        start = self.at
        if not (ord("a") <= self._next() <= ord("z") or self._next() > 127):
            return None
        widest = 0
        while _continues_word(self._next()):
            widest |= self._next()
            self.at += 1
        text = self.text[start : self.at]
        return None if widest > 127 and (starts_variable(text[0]) or not is_word(text)) else text

    def _quote(self, mark: int) -> str | None:
        self.at += 1
        start = self.at
        while self._next() != mark:
            if self._next() == ord("\\") or self._next() < ord(" "):
                return None
            self.at += 1
        self.at += 1
        return self.text[start : self.at - 1]

    def _number(self) -> int:
        start = self.at
        sign = -1 if self._next() == ord("-") else 1
        self.at += sign < 0
        value = digits = 0
        while _is_digit(self._next()) and digits < MAX_DIGITS:
            value = 10 * value + self._next() - ord("0")
            digits += 1
            self.at += 1
        if digits == 0:
            return 0
        if self._next() != ord("."):
            return (sign * value) << 3 | Tag.INT
        self.at += 1
        digits = 0
        while _is_digit(self._next()):
            digits += 1
            self.at += 1
        if digits == 0 or digits > MAX_DIGITS:
            return 0
        return encode(self.m.db, self.m, self.decimal(self.text[start : self.at]), {})

    def _bracketed(self, name: int, closer: int, depth: int) -> int:
        m = self.m
        base = m.work.top
        self.at += 1
        if name == Atom.NIL and self._next() == closer:
            self.at += 1
            return name
        following = ord(",")
        while following == ord(","):
            self._pass_space()
            cell = self._argument(depth + 1)
            if cell == 0:
                return 0
            push(m.work, cell)
            following = self._next()
            self.at += 1
        if following != closer:
            return 0
        if name == Atom.NIL:
            return new_list(m, m.work, base)
        cell = new_compound(m, name, m.work.top - base)
        for number in range(m.work.top - base):
            m.cells[first_argument(cell) + number] = m.work.cells[base + number]
        m.work.top = base
        return cell


def _is_space(code: int) -> bool:
    return code == ord(" ") or code == ord("\n") or code == ord("\t")


def _is_symbol(code: int) -> bool:
    return code < 128 and SYMBOLS[code] != 0


def _is_digit(code: int) -> bool:
    return ord("0") <= code <= ord("9")


def _continues_word(code: int) -> bool:
    return ord("a") <= code | 32 <= ord("z") or _is_digit(code) or code == ord("_") or code > 127
