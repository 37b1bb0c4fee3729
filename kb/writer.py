"""Terms as text, spelled as SWI-Prolog spells them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, filterfalse
from typing import NamedTuple

from kb import characters
from kb.escapes import quote
from kb.numerals import show_number, write_number, write_standard
from kb.operators import (
    ARGUMENT_PRIORITY,
    INFIX,
    MAX_PRIORITY,
    NO_USES,
    POSTFIX,
    PREFIX,
    Operator,
    Operators,
    Uses,
)
from kb.safepoints import STRIDE, paced, safepoint
from kb.terms import LIST_CELL, Compound, Number, String, Term, Var, split_list, subterms

ELLIPSIS = "..."
NESTED = (Compound, list)

# What is left to write: a piece of text with its role, or a term with its role, the priority that
# it may have, and its depth.
Task = tuple[int, Term, int, int]
PUNCTUATION, INFIX_NAME, PREFIX_NAME, NAME, ARGUMENT, OPERAND, EQUAL_OPERAND = range(7)
# An EQUAL_OPERAND is right of an fy or xfy operator, so it may have that operator's own priority.


def write_term(
    term: Term,
    operators: Operators | None = None,
    *,
    quoted: bool = False,
    ignore_ops: bool = False,
    numbervars: bool = False,
    spacing: bool = False,
    priority: int = MAX_PRIORITY,
    max_depth: int = 0,
    names: Mapping[Var, str] | None = None,
    unicode_escapes: bool = False,
    dotlists: bool = False,
    no_lists: bool = False,
    numeral: Callable[[Number], str] = show_number,
) -> str:
    """Return what `write_term/2` writes. A variable is written as its name, or as `names` says.

    `unicode_escapes` spells an unprintable character `\\u001B`, as SWI-Prolog's `write_term/2` and
    `print/1` do, and not `\\x1B\\`, as its `writeq/1` does. `numeral` spells the numbers.
    """
    if isinstance(term, str):
        plain = not quoted or not characters.needs_quotes(term)
        return term if plain else quote(term, "'", unicode_escapes)
    if isinstance(term, (int, float)):
        return numeral(term)
    uses = {} if ignore_ops else (operators or Operators()).uses
    cell = "." if dotlists else ("'[|]'" if quoted else LIST_CELL) if no_lists else ""
    gap = " " if spacing else ""
    writer = _Writer(
        uses, names or {}, numeral, quoted, numbervars, gap, max_depth, unicode_escapes, cell
    )
    return writer.write(term, priority)


def show(term: Term, operators: Operators | None = None) -> str:
    """Return `term` as answers, proofs and messages show it: quoted, and spaced as `f(a, b)`."""
    return write_term(term, operators, quoted=True, numbervars=True, spacing=True)


def with_full_stop(text: str) -> str:
    """Return a written term with its full stop, set apart where it would join a symbol."""
    return f"{text} ." if text and characters.is_symbol_character(text[-1]) else f"{text}."


def write_canonical(term: Term, numeral: Callable[[Number], str] = write_standard) -> str:
    """Return what `write_canonical/1` writes, which reads back whatever the operators are."""
    writer = _Writer({}, letter_names(term), numeral, quoted=True, canonical=True)
    return writer.write(term, MAX_PRIORITY)


def letter_names(term: Term, taken: Iterable[str] = ()) -> dict[Var, str]:
    """Name the variables of `term` A, B, C and so on, and `_` where one appears only once."""
    counts = Counter(part for part in subterms(term) if isinstance(part, Var))
    shared = (variable for variable, times in counts.items() if times > 1)
    letters = filterfalse(set(taken).__contains__, map(_letter, count()))
    return dict.fromkeys(counts, "_") | dict(zip(shared, letters, strict=False))


def _letter(number: int) -> str:
    lap, index = divmod(number, 26)
    return chr(ord("A") + index) + (write_number(lap) if lap else "")


class _Writer(NamedTuple):
    uses: Mapping[str, Uses]
    names: Mapping[Var, str]
    numeral: Callable[[Number], str]
    quoted: bool = False
    numbervars: bool = False
    gap: str = ""  # what follows a comma
    max_depth: int = 0
    unicode_escapes: bool = False
    cell: str = ""  # if set, lists are written as compound terms of this name
    canonical: bool = False

    def write(self, term: Term, priority: int) -> str:
        pieces: list[str] = []
        last = " "  # the last character written
        after_prefix = ""  # the prefix operator just written, if any
        tasks: list[Task] = [(ARGUMENT, term, priority, 1)]
        turns = 0
        while tasks:
            if not (turns := turns + 1) % STRIDE:
                safepoint()
            role, term, priority, depth = tasks.pop()
            if role < ARGUMENT:
                text = str(term)
            elif 0 < self.max_depth < depth:
                text = ELLIPSIS
            elif (leaf := self._leaf(term)) is None:
                tasks += reversed(self._parts(term, role, priority, depth))
                continue
            elif role >= OPERAND and isinstance(term, str) and term in self.uses:
                text, role = f"({leaf})", PUNCTUATION
            else:
                text = leaf
                if not self.quoted and isinstance(term, String):
                    role = PUNCTUATION
            if not text:
                continue
            first = text[0]
            if (role != PUNCTUATION and _would_join(last, first)) or (
                after_prefix and (first in "({" or (after_prefix == "-" and first.isdecimal()))
            ):
                text = f" {text} " if role == INFIX_NAME else f" {text}"
            pieces.append(text)
            last = text[-1]
            after_prefix = str(term) if role == PREFIX_NAME else ""
        return "".join(pieces)

    def _leaf(self, term: Term) -> str | None:
        """Return the text of a term that has no parts."""
        if isinstance(term, str):
            return self._atom(term) if self.quoted else term
        if isinstance(term, NESTED):
            return None if term else "[]"
        if isinstance(term, Var):
            return self.names.get(term, term.name)
        if isinstance(term, String):
            return quote(term.text, '"', self.unicode_escapes) if self.quoted else term.text
        return self.numeral(term)

    def _atom(self, name: str) -> str:
        if self.quoted and (characters.needs_quotes(name) or (self.canonical and max(name) > "ÿ")):
            return quote(name, "'", self.unicode_escapes)
        return name

    def _parts(self, term: Term, role: int, priority: int, depth: int) -> list[Task]:
        """Return, in order, the pieces and subterms that make up `term`."""
        if not isinstance(term, Compound) or (term.functor == LIST_CELL and len(term.args) == 2):
            return self._list(term, depth)
        name, args = term.functor, term.args
        depth += 1
        if len(args) == 1:
            if name == "$VAR" and self.numbervars and (variable := _numbered(args[0])):
                return [(NAME, variable, 0, 0)]
            if name == "{}" and not self.canonical:
                return [_mark("{"), (ARGUMENT, args[0], MAX_PRIORITY, depth), _mark("}")]
        uses, text = self.uses.get(name, NO_USES), self._atom(name)
        parts: list[Task]
        if len(args) == 1 and (operator := uses[PREFIX]):
            parts = [(PREFIX_NAME, text, 0, 0), _right(operator, args[0], depth)]
        elif len(args) == 1 and (operator := uses[POSTFIX]) and not uses[INFIX]:
            # A name that is infix too could read back as that, so it is written `name(term)`.
            parts = [(OPERAND, args[0], operator.left, depth), (NAME, text, 0, 0)]
        elif len(args) == 2 and (operator := uses[INFIX]):
            parts = [
                (OPERAND, args[0], operator.left, depth),
                _mark(name + self.gap) if name in (",", "|") else (INFIX_NAME, text, 0, 0),
                _right(operator, args[1], depth),
            ]
        else:
            return self._sequence(f"{text}(", args, ")", depth, 0)
        # Of equal priorities, a yfx or yf would take the operator before it as its left operand.
        if operator.priority > priority or (role == EQUAL_OPERAND and operator.left == priority):
            return [_mark("("), *parts, _mark(")")]
        return parts

    def _sequence(
        self, opening: str, items: Sequence[Term], closing: str, depth: int, step: int
    ) -> list[Task]:
        """Return `items` between commas, each `step` deeper. Leaves in a row make one piece."""
        parts: list[Task] = []
        role, run, comma = NAME, [], "," + self.gap
        for item in paced(items):
            depth += step
            if self.max_depth or (text := self._leaf(item)) is None:
                run.append("")
                parts += ((role, opening + comma.join(run), 0, 0), _argument(item, depth))
                role, opening, run = PUNCTUATION, "", [""]
            else:
                run.append(text)
        parts.append((role, opening + comma.join(run) + closing, 0, 0))
        return parts

    def _list(self, term: Term, depth: int) -> list[Task]:
        items, tail = split_list(term)
        if self.cell:
            parts: list[Task] = []
            for level, item in enumerate(paced(items), depth + 1):
                parts += self._sequence(f"{self.cell}(", (item,), "," + self.gap, level, 0)
            return [*parts, _argument(tail, depth + len(items)), _mark(")" * len(items))]
        if self.max_depth and len(items) > (shown := max(1, self.max_depth - depth)):
            return self._sequence("[", items[:shown], f"|{ELLIPSIS}]", depth, 1)
        if isinstance(tail, list):
            return self._sequence("[", items, "]", depth, 1)
        parts = self._sequence("[", items, "|", depth, 1)
        return [*parts, _argument(tail, depth + len(items) + 1), _mark("]")]


def _argument(term: Term, depth: int) -> Task:
    return (ARGUMENT, term, ARGUMENT_PRIORITY, depth)


def _mark(text: str) -> Task:
    return (PUNCTUATION, text, 0, 0)


def _right(operator: Operator, operand: Term, depth: int) -> Task:
    role = EQUAL_OPERAND if operator.right == operator.priority else OPERAND
    return (role, operand, operator.right, depth)


def _numbered(argument: Term) -> str | None:
    """Return the variable that `'$VAR'(argument)` stands for, if it stands for one."""
    if isinstance(argument, int):
        return _letter(argument) if argument >= 0 else f"S_{write_number(-argument)}"
    if isinstance(argument, str) and characters.is_word(argument):
        return argument if characters.starts_variable(argument[0]) else None
    return None


@lru_cache(maxsize=4096)
def _would_join(last: str, first: str) -> bool:
    """Say whether two tokens that meet at these characters would read differently unspaced."""
    if characters.is_word_character(last):
        return characters.is_word_character(first) or (first == "'" and last.isdigit())
    if characters.is_symbol_character(last):
        return characters.is_symbol_character(first)
    return last == first and last in "'\""
