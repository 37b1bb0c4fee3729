"""Write terms as text, spelled as SWI-Prolog spells them.

This is the only writer: write/1, answers, messages and explanations all use it. It is compiled
where the kernels are (see `writer.pxd`).
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count, filterfalse
from typing import Any

from kb.escapes import CONTROLS
from kb.numerals import DecimalFraction, show_number, write_number, write_standard
from kb.operators import ARGUMENT_PRIORITY, INFIX, MAX_PRIORITY, POSTFIX, PREFIX, Operators, Uses
from kb.support.time_checks import STRIDE, paced, safepoint
from kb.syntax_characters import (
    is_symbol_character,
    is_word,
    is_word_character,
    needs_quotes,
    starts_variable,
)
from kb.terms import LIST_CELL, Compound, Number, String, Term, Var, split_list, subterms

ELLIPSIS = "..."
MAX_RECURSION = 50  # levels of a term, beyond which its parts wait on a stack
SHORT = 1 << 62  # every `numeral` spells a smaller integer as Python does
SHORT_ATOM = 100  # characters
MINUS_SHORT = -SHORT
SAFEPOINT_STEPS = STRIDE
ESCAPES = {char: f"\\{letter}" for letter, char in CONTROLS.items()}
STANDARD_USES = Operators().uses
NO_OPERATORS: dict[str, Uses] = {}

# The role of a token decides whether a space must precede it.
PUNCTUATION, INFIX_NAME, PREFIX_NAME, NAME = range(4)
# The role of a subterm decides whether it needs brackets. An EQUAL_OPERAND is right of an fy or
# xfy operator, so it may have that operator's own priority.
ARGUMENT, OPERAND, EQUAL_OPERAND = range(4, 7)
# Two characters of one of these kinds would read as one token.
OTHER, WORD, SYMBOL = range(3)
AFTER_MINUS = 2

# A token or a subterm that is yet to be written: its role, itself, its priority and its depth.
Task = tuple[int, Any, int, int]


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
    anonymous: bool = False,
    unicode_escapes: bool = False,
    dotlists: bool = False,
    no_lists: bool = False,
    numeral: Callable[[Number], str] = show_number,
) -> str:
    """Return what `write_term/2` writes.

    A variable is written as `names` says, or else as `_` if `anonymous`, or else as its own name.
    `unicode_escapes` spells an unprintable character `\\u001B`, as SWI-Prolog's `write_term/2` and
    `print/1` do, and not `\\x1B\\`, as its `writeq/1` does. `numeral` spells the numbers.
    """
    uses = NO_OPERATORS if ignore_ops else STANDARD_USES if operators is None else operators.uses
    writer = new_writer(uses, numeral, quoted)
    writer.names = names
    writer.anonymous = anonymous
    writer.numbervars = numbervars
    writer.unicode_escapes = unicode_escapes
    writer.max_depth = min(max_depth, SHORT) if max_depth else 0
    if spacing:
        writer.set_spacing()
    if dotlists or no_lists:
        writer.list_functor = "." if dotlists else "'[|]'" if quoted else LIST_CELL
    return writer.write(term, priority)


def show(term: Term, operators: Operators | None = None) -> str:
    """Return `term` as answers, proofs and messages show it: quoted, and spaced as `f(a, b)`."""
    return write_term(term, operators, quoted=True, numbervars=True, spacing=True)


def with_full_stop(text: str) -> str:
    """Return a written term with its full stop, set apart where it would join a symbol."""
    return f"{text} ." if text and is_symbol_character(text[len(text) - 1]) else f"{text}."


def write_canonical(term: Term, numeral: Callable[[Number], str] = write_standard) -> str:
    """Return what `write_canonical/1` writes, which reads back whatever the operators are."""
    writer = new_writer(NO_OPERATORS, numeral, True)
    writer.names = letter_names(term)
    writer.canonical = True
    return writer.write(term, MAX_PRIORITY)


def quote(text: str, mark: str, unicode_escapes: bool = False) -> str:
    """Return `text` between two quotation marks `mark`, spelled so that it reads back."""
    text = text.replace("\\", "\\\\")
    if mark in text:
        text = text.replace(mark, f"\\{mark}")
    if not text.isprintable():
        text = "".join([_escape(character, unicode_escapes) for character in paced(text)])
    return f"{mark}{text}{mark}"


def _escape(character: str, unicode_escapes: bool) -> str:
    if character.isprintable():
        return character
    if character in ESCAPES:
        return ESCAPES[character]
    code = ord(character)
    if unicode_escapes:
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
    return f"\\x{code:X}\\"


def letter_names(term: Term, taken: Iterable[str] = ()) -> dict[Var, str]:
    """Name the variables of `term` A, B, C and so on, and `_` where one appears only once."""
    found = [part for part in subterms(term) if isinstance(part, Var)]
    if not found:
        return {}
    counts = Counter(found)
    shared = (variable for variable, times in counts.items() if times > 1)
    letters = filterfalse(set(taken).__contains__, map(_letter, count()))
    return dict.fromkeys(counts, "_") | dict(zip(shared, letters, strict=False))


def _letter(number: int) -> str:
    lap, index = divmod(number, 26)
    return chr(ord("A") + index) + (write_number(lap) if lap else "")


class Writer:
    """The options and the state of writing one term.

    It recurses over the term. At MAX_RECURSION levels, that subterm and all that the calls around
    it have yet to write become tasks in `postponed`, from which `add_term` starts again.

    Only `visit` looks at how a term is represented, and the kernel overrides it to read cells.
    `prepare` stands in for `__init__`, which compiled code would call more slowly.
    """

    uses: dict[str, Uses]
    names: Mapping[Var, str] | None
    numeral: Callable[[Number], str]
    quoted: bool
    anonymous: bool
    numbervars: bool
    unicode_escapes: bool
    canonical: bool
    max_depth: int
    comma: str
    bar: str
    list_functor: str | None  # if set, lists are written as compound terms of this name
    pieces: list[str]
    last: int  # the code of the last character written, or 0 if nothing can join it
    after_prefix: int  # 1 or AFTER_MINUS if a prefix operator has just been written, and else 0
    postponed: list[Task] | None
    levels: int
    steps: int

    def prepare(
        self, uses: dict[str, Uses], numeral: Callable[[Number], str], quoted: bool
    ) -> None:
        """Start with all the other options off."""
        self.uses, self.numeral, self.quoted = uses, numeral, quoted
        self.anonymous = self.numbervars = self.unicode_escapes = self.canonical = False
        self.comma, self.bar = ",", "|"
        self.names = self.list_functor = self.postponed = None
        self.max_depth = self.levels = self.steps = self.last = self.after_prefix = 0
        self.pieces = []

    def set_spacing(self) -> None:
        self.comma, self.bar = ", ", "| "

    def write(self, term: Any, priority: int) -> str:
        self.add_term(term, priority)
        return self.text()

    def text(self) -> str:
        return "".join(self.pieces)

    def add_text(self, text: str) -> None:
        """Add text between two terms, as format/2 does. Neither is spaced from it."""
        if text:
            self.pieces.append(text)
        self.last = self.after_prefix = 0

    def add_term(self, term: Any, priority: int) -> None:
        self._term(ARGUMENT, term, priority, 1)
        if self.postponed is not None:
            self._write_postponed()

    def _write_postponed(self) -> None:
        stack: list[Task] = []
        while stack or self.postponed is not None:
            if self.postponed is not None:
                stack.extend(reversed(self.postponed))
                self.postponed = None
            role, item, priority, depth = stack.pop()
            if role < ARGUMENT:
                self._token(role, item)
            else:
                self._term(role, item, priority, depth)

    def _token(self, role: int, text: str) -> None:
        """Write a token, with a space before it if it would otherwise read differently."""
        if self.postponed is not None:
            self.postponed.append((role, text, 0, 0))
        elif len(text):
            is_minus = role == PREFIX_NAME and text == "-"
            if (self.last or self.after_prefix) and self._needs_space(role, ord(text[0])):
                text = f" {text} " if role == INFIX_NAME else f" {text}"
            self.pieces.append(text)
            self.last = ord(text[len(text) - 1])
            self.after_prefix = AFTER_MINUS if is_minus else role == PREFIX_NAME

    def _mark(self, text: str) -> None:
        """Write a bracket or a separator, which no token can join."""
        if self.postponed is not None or self.after_prefix:
            self._token(PUNCTUATION, text)
        else:
            self.pieces.append(text)
            self.last = 0

    def _needs_space(self, role: int, first: int) -> bool:
        if self.after_prefix and (first == ord("(") or first == ord("{")):
            return True
        if self.after_prefix == AFTER_MINUS and chr(first).isdecimal():
            return True
        return role != PUNCTUATION and _would_join(self.last, first)

    def _term(self, role: int, term: Any, priority: int, depth: int) -> None:
        """Write a subterm, in brackets if its priority is above the given one."""
        if self.levels == MAX_RECURSION and self.postponed is None:
            self.postponed = []
        if self.postponed is not None:
            self.postponed.append((role, term, priority, depth))
            return
        self.steps += 1
        if self.steps == SAFEPOINT_STEPS:
            self.steps = 0
            safepoint()
        if 0 < self.max_depth < depth:
            self._token(NAME, ELLIPSIS)
        else:
            self.levels += 1
            self.visit(role, term, priority, depth)
            self.levels -= 1

    def visit(self, role: int, term: Any, priority: int, depth: int) -> None:
        """Pass a term to `write_atom`, `write_atomic`, `write_compound` or `write_list`."""
        if type(term) is str:
            self.write_atom(role, term)
        elif type(term) is int or not isinstance(term, (Compound, list)):
            self.write_atomic(role, term)
        elif isinstance(term, list):
            self.write_list(term, None, depth)
        else:
            name, args = _exact(term.functor), tuple(term.args)
            if len(args) == 2 and name == LIST_CELL:
                items, tail = split_list(term)
                self.write_list(items, None if isinstance(tail, list) else tail, depth)
            else:
                self.write_compound(role, name, args, priority, depth)

    def write_atom(self, role: int, name: str) -> None:
        if role >= OPERAND and name in self.uses:
            self._token(PUNCTUATION, f"({self._atom(name)})")
        else:
            self._token(NAME, self._atom(name))

    def write_digits(self, digits: str) -> None:
        self._token(NAME, digits)

    def write_atomic(self, role: int, term: Any) -> None:
        """Write any term that has no parts."""
        if isinstance(term, str):
            self.write_atom(role, _exact(term))
        elif type(term) is int or self.quoted or type(term) is not String:
            self._token(NAME, self._leaf(term))
        else:
            self._token(PUNCTUATION, _exact(term.text))

    def _leaf(self, term: Any) -> str:
        if type(term) is int and MINUS_SHORT < term < SHORT:
            return f"{term}"
        if type(term) is DecimalFraction:
            above, below = term.as_integer_ratio()
            if MINUS_SHORT < above < SHORT and below < SHORT:
                return _short_decimal(self.numeral, above, below)
        elif isinstance(term, Var):
            if self.names is not None and term in self.names:
                return _exact(self.names[term])
            return "_" if self.anonymous else _exact(term.name)
        elif isinstance(term, String):
            return quote(term.text, '"', self.unicode_escapes)
        return self.numeral(term)

    def _atom(self, name: str) -> str:
        if not self.quoted or _is_plain_name(name):
            return name
        if _needs_quotes(name) or (self.canonical and max(name) > "ÿ"):
            return quote(name, "'", self.unicode_escapes)
        return name

    def write_compound(
        self, role: int, name: str, args: tuple[Any, ...], priority: int, depth: int
    ) -> None:
        if len(args) > 2 or not self._special(role, name, args, priority, depth + 1):
            self._token(NAME, self._atom(name))
            self._mark("(")
            for place in range(len(args)):
                if place:
                    self._mark(self.comma)
                self._term(ARGUMENT, args[place], ARGUMENT_PRIORITY, depth + 1)
            self._mark(")")

    def _special(
        self, role: int, name: str, args: tuple[Term, ...], priority: int, depth: int
    ) -> bool:
        """Write a term that is not spelled `name(arguments)`, and tell whether it is one."""
        if len(args) == 1:
            if name == "$VAR" and self.numbervars and (variable := _numbered(args[0])):
                self._token(NAME, variable)
                return True
            if name == "{}" and not self.canonical:
                self._mark("{")
                self._term(ARGUMENT, args[0], MAX_PRIORITY, depth)
                self._mark("}")
                return True
        uses = self.uses.get(name)
        if uses is None or not args:
            return False
        operator = uses[INFIX if len(args) == 2 else PREFIX]
        if operator is None and len(args) == 1 and uses[INFIX] is None:
            operator = uses[POSTFIX]  # one that is infix too could read back as that
        if operator is not None:
            self._operation(role, name, operator, args, priority, depth)
        return operator is not None

    def _operation(
        self, role: int, name: str, operator: Any, args: tuple[Term, ...], priority: int, depth: int
    ) -> None:
        own, left, right = operator.priority, operator.left, operator.right
        # Of equal priorities, a yfx or yf would take the operator before it as its left operand.
        is_bracketed = own > priority or (role == EQUAL_OPERAND and left == priority)
        if is_bracketed:
            self._mark("(")
        if left >= 0:
            self._term(OPERAND, args[0], left, depth)
        if len(args) == 1:
            self._token(NAME if left >= 0 else PREFIX_NAME, self._atom(name))
        elif name in (",", "|"):
            self._mark(self.comma if name == "," else self.bar)
        else:
            self._token(INFIX_NAME, self._atom(name))
        if right >= 0:
            last = args[len(args) - 1]
            self._term(EQUAL_OPERAND if right == own else OPERAND, last, right, depth)
        if is_bracketed:
            self._mark(")")

    def write_list(self, items: Any, tail: Any, depth: int) -> None:
        """Write a list. The `tail` of a proper list is None."""
        if not items:
            self._token(NAME, "[]")
            return
        if self.list_functor is not None:
            self._list_cells(items, [] if tail is None else tail, depth)
            return
        size = shown = len(items)
        if self.max_depth:
            shown = min(size, max(1, self.max_depth - depth))
        for place in range(shown):
            self._mark(self.comma if place else "[")
            self._term(ARGUMENT, items[place], ARGUMENT_PRIORITY, depth + place + 1)
        if shown < size:
            self._token(PUNCTUATION, f"|{ELLIPSIS}")
        elif tail is not None:
            self._mark("|")
            self._term(ARGUMENT, tail, ARGUMENT_PRIORITY, depth + size + 1)
        self._mark("]")

    def _list_cells(self, items: Any, tail: Term, depth: int) -> None:
        for item in items:
            depth += 1
            self._token(NAME, f"{self.list_functor}(")
            self._term(ARGUMENT, item, ARGUMENT_PRIORITY, depth)
            self._mark(self.comma)
        self._term(ARGUMENT, tail, ARGUMENT_PRIORITY, depth)
        self._token(PUNCTUATION, ")" * len(items))


def new_writer(uses: dict[str, Uses], numeral: Callable[[Number], str], quoted: bool) -> Writer:
    """Return a writer for compiled code, which `write_term`'s keywords would slow down."""
    writer = Writer.__new__(Writer)
    writer.prepare(uses, numeral, quoted)
    return writer


def _exact(text: Any) -> str:
    """Return text as a plain `str`, since compiled code takes no subclass for one."""
    return text if type(text) is str else "".join(text)


def _is_plain_name(name: str) -> bool:
    """Tell whether an atom is ASCII letters, digits and underscores, from a small letter on."""
    for character in name:
        if _ascii_kind(ord(character)) != WORD:
            return False
    return len(name) > 0 and ord("a") <= ord(name[0]) <= ord("z")


def _needs_quotes(name: str) -> bool:
    return _short_needs_quotes(name) if len(name) <= SHORT_ATOM else needs_quotes(name)


_short_needs_quotes = lru_cache(maxsize=1024)(needs_quotes)


@lru_cache(maxsize=1024)
def _short_decimal(numeral: Callable[[Number], str], above: int, below: int) -> str:
    """Spell a decimal, with a cache: it is slow, and the same amounts come up again and again."""
    return numeral(DecimalFraction(above, below))


def _numbered(argument: Term) -> str | None:
    """Return the variable that `'$VAR'(argument)` stands for, if it stands for one."""
    if isinstance(argument, int):
        return _letter(argument) if argument >= 0 else f"S_{write_number(-argument)}"
    if isinstance(argument, str) and is_word(argument):
        return _exact(argument) if starts_variable(argument[0]) else None
    return None


def _kind(character: str) -> int:
    return WORD if is_word_character(character) else SYMBOL * is_symbol_character(character)


ASCII_KINDS = bytes(_kind(chr(code)) for code in range(128))


def _ascii_kind(code: int) -> int:
    return ASCII_KINDS[code] if code < 128 else OTHER


def _would_join(last: int, first: int) -> bool:
    """Say whether two tokens that meet at these characters would read differently unspaced."""
    before = _ascii_kind(last) if last < 128 else _kind(chr(last))
    if before == OTHER:
        return last == first and (last == ord("'") or last == ord('"'))
    if before == WORD and first == ord("'"):
        return chr(last).isdigit()
    return before == (_ascii_kind(first) if first < 128 else _kind(chr(first)))
