"""Terms as text, spelled as SWI-Prolog spells them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from kb import characters
from kb.escapes import quote
from kb.numerals import write_number
from kb.operators import (
    ARGUMENT_PRIORITY,
    INFIX,
    MAX_PRIORITY,
    NO_USES,
    POSTFIX,
    PREFIX,
    Operators,
    Uses,
)
from kb.terms import LIST_CELL, Compound, String, Term, Var, split_list, subterms

ELLIPSIS = "..."

# What is left to write: a piece of text with its role, or a term with its role, the priority that
# it may have, and its depth.
Task = tuple[int, Term, int, int]
PUNCTUATION, INFIX_NAME, PREFIX_NAME, NAME, ARGUMENT, OPERAND = range(6)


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
) -> str:
    """Return what `write_term/2` writes. A variable is written as its name, or as `names` says."""
    uses = {} if ignore_ops else (operators or Operators()).uses
    return _Writer(uses, quoted, numbervars, spacing, max_depth, names or {}).write(term, priority)


def show(term: Term, operators: Operators | None = None) -> str:
    """Return `term` as answers, proofs and messages show it: quoted, and spaced as `f(a, b)`."""
    return write_term(term, operators, quoted=True, numbervars=True, spacing=True)


def write_canonical(term: Term) -> str:
    """Return what `write_canonical/1` writes, which reads back whatever the operators are."""
    writer = _Writer({}, quoted=True, names=letter_names(term), braces=False)
    return writer.write(term, MAX_PRIORITY)


def letter_names(term: Term) -> dict[Var, str]:
    """Name the variables of `term` A, B, C and so on, and `_` where one appears only once."""
    counts = Counter(part for part in subterms(term) if isinstance(part, Var))
    shared = (variable for variable, count in counts.items() if count > 1)
    return dict.fromkeys(counts, "_") | {var: _letter(index) for index, var in enumerate(shared)}


def _letter(number: int) -> str:
    lap, index = divmod(number, 26)
    return chr(ord("A") + index) + (write_number(lap) if lap else "")


@dataclass
class _Writer:
    uses: Mapping[str, Uses]
    quoted: bool = False
    numbervars: bool = False
    spacing: bool = False
    max_depth: int = 0
    names: Mapping[Var, str] = field(default_factory=dict)
    braces: bool = True

    def write(self, term: Term, priority: int) -> str:
        pieces: list[str] = []
        last = " "  # the last character written
        after_prefix = ""  # the prefix operator just written, if any
        tasks: list[Task] = [(ARGUMENT, term, priority, 1)]
        while tasks:
            role, term, priority, depth = tasks.pop()
            if role < ARGUMENT:
                text = str(term)
            elif 0 < self.max_depth < depth:
                text = ELLIPSIS
            elif isinstance(term, str):
                text = self._atom(term)
                if role == OPERAND and term in self.uses:
                    tasks += (_mark(")"), (NAME, text, 0, 0), _mark("("))
                    continue
            elif isinstance(term, Compound | list):
                tasks += reversed(self._parts(term, priority, depth))
                continue
            elif isinstance(term, Var):
                text = self.names.get(term, term.name)
            elif isinstance(term, String):
                text = quote(term.text, '"') if self.quoted else term.text
            else:
                text = write_number(term)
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

    def _atom(self, name: str) -> str:
        return quote(name, "'") if self.quoted and characters.needs_quotes(name) else name

    def _parts(self, term: Compound | list[Term], priority: int, depth: int) -> list[Task]:
        """Return, in order, the pieces and subterms that make up `term`."""
        if isinstance(term, list) or (term.functor == LIST_CELL and len(term.args) == 2):
            return self._list(term, depth)
        name, args = term.functor, term.args
        depth += 1
        if len(args) == 1:
            if name == "$VAR" and self.numbervars and (variable := _numbered(args[0])):
                return [(NAME, variable, 0, 0)]
            if name == "{}" and self.braces:
                return [_mark("{"), (ARGUMENT, args[0], MAX_PRIORITY, depth), _mark("}")]
        uses, text = self.uses.get(name, NO_USES), self._atom(name)
        parts: list[Task]
        if len(args) == 1 and (operator := uses[PREFIX]):
            parts = [(PREFIX_NAME, text, 0, 0), (OPERAND, args[0], operator.right, depth)]
        elif len(args) == 1 and (operator := uses[POSTFIX]):
            parts = [(OPERAND, args[0], operator.left, depth), (NAME, text, 0, 0)]
        elif len(args) == 2 and (operator := uses[INFIX]):
            parts = [
                (OPERAND, args[0], operator.left, depth),
                self._separator(name) if name in (",", "|") else (INFIX_NAME, text, 0, 0),
                (OPERAND, args[1], operator.right, depth),
            ]
        else:
            parts, comma = [(NAME, text, 0, 0), _mark("(")], self._separator(",")
            for argument in args:
                parts += ((ARGUMENT, argument, ARGUMENT_PRIORITY, depth), comma)
            return [*(parts[:-1] if args else parts), _mark(")")]
        return [_mark("("), *parts, _mark(")")] if operator.priority > priority else parts

    def _list(self, term: Term, depth: int) -> list[Task]:
        items, tail = split_list(term)
        if not items:
            return [_mark("[]")]
        parts, comma = [_mark("[")], self._separator(",")
        for item in items:
            if len(parts) > 1 and 0 < self.max_depth <= depth:
                return [*parts[:-1], _mark(f"|{ELLIPSIS}]")]
            depth += 1
            parts += ((ARGUMENT, item, ARGUMENT_PRIORITY, depth), comma)
        parts.pop()
        if not isinstance(tail, list):
            parts += (_mark("|"), (ARGUMENT, tail, ARGUMENT_PRIORITY, depth + 1))
        return [*parts, _mark("]")]

    def _separator(self, mark: str) -> Task:
        return _mark(f"{mark} " if self.spacing else mark)


def _mark(text: str) -> Task:
    return (PUNCTUATION, text, 0, 0)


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
