"""The scanner, which cuts text into the tokens of tokens.lark, a sentence at a time.

It also defines what goes into the reader (`Syntax`) and what comes out (`Sentence`).
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from kb import syntax_characters
from kb.diagnostics import Place
from kb.escapes import EscapeError, unescape
from kb.numerals import SAFE_DIGITS, parse_numeral
from kb.operators import Operators, Uses
from kb.support.time_checks import STRIDE, paced, safepoint
from kb.terms import Compound, Number, String, Term, Var

MAX_NESTING = 100_000  # brackets open at once
ATOMS = ("NAME", "QUOTED", "EMPTY")
OPENERS = ("OPEN", "OPEN_CALL", "OPEN_LIST", "OPEN_BRACES")
CLOSERS = ("CLOSE", "CLOSE_LIST", "CLOSE_BRACES")


@dataclass
class Syntax:
    """What a program can change about reading. Quotes give a string, codes, chars or an atom.

    `is_exact` says whether `0.35` is now a rational, and not a float.
    """

    operators: Operators = field(default_factory=Operators)
    double_quotes: str = "string"
    back_quotes: str = "codes"
    is_exact: Callable[[], bool] = lambda: False

    @property
    def quotes(self) -> tuple[str, str]:
        """What double quotes and back quotes give."""
        return self.double_quotes, self.back_quotes

    @quotes.setter
    def quotes(self, forms: tuple[str, str]) -> None:
        self.double_quotes, self.back_quotes = forms


class Sentence(NamedTuple):
    """One term, up to its full stop."""

    term: Term
    variables: dict[str, Var]  # the named ones, in order of appearance
    names: tuple[str, ...]  # of all the variables in that order, each `_` included
    singletons: tuple[str, ...]  # those that appear once and do not start with `_`
    place: Place
    end: int  # the offset just past the full stop
    comments: tuple[str, ...]  # all since the last sentence, as written, `%` or `/*` included
    start: int  # the offset of `place`
    uses: dict[str, Uses]  # for `locate`


def text_term(text: str, form: str) -> Term:
    """Return quoted text in the `form` that a flag of `Syntax` names."""
    if form == "string":
        return String(text)
    if form == "codes":
        return [*map(ord, text)]
    return [*text] if form == "chars" else text


class Token:
    """A token, or a bracketed term that now stands as one, from offset `start` to `end`.

    `uses` is set on a name that is an operator. `infix` is set where the token has a second
    reading as an operator and its right operand, as `-1` has in `N-1` and `=(a, b)` in `X=(a, b)`.
    `problem` is set where the first reading is impossible.
    """

    __slots__ = ("end", "infix", "problem", "start", "type", "uses", "value")
    # lark copies these from the last token to its own end marker.
    start_pos = end_pos = line = end_line = column = end_column = None

    def __init__(
        self, kind: str, value: Term, start: int, end: int, uses: Uses | None = None
    ) -> None:
        self.type = kind
        self.value: Any = value  # a str wherever the token can be a functor
        self.start = start
        self.end = end
        self.uses = uses
        self.infix: tuple[Token, Token] | None = None
        self.problem: ParseError | None = None


class ParseError(Exception):
    """Why a sentence cannot be read: a `code`, the token at fault, and a related token."""

    def __init__(self, code: str, token: Token, other: Token | None = None, cause: str = ""):
        self.code = code
        self.token = token
        self.other = other or token
        self.cause = cause


@cache
def grammar_text() -> str:
    """Return the text of tokens.lark."""
    with open(os.path.join(os.path.dirname(__file__), "tokens.lark"), encoding="utf-8") as file:
        return file.read()


@cache
def _terminals() -> dict[str, str]:
    return dict(re.findall(r"(?m)^([A-Z_]+): /(.*)/$", grammar_text()))


@cache
def _token_pattern() -> re.Pattern[str]:
    choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _terminals().items())
    return re.compile(rf"(?u:\s)*+(?:{choices})", re.ASCII)


class Scanner:
    """Cuts one text into sentences. After `scan`, its attributes describe the latest.

    With `short_cut` off, every name gets a token of its own.
    """

    def __init__(self, text: str, syntax: Syntax, *, short_cut: bool = True) -> None:
        self.text = text
        self.syntax = syntax
        self.short_cut = short_cut
        self._is_exact = syntax.is_exact
        self.comments_nest = True
        self.variables: dict[str, Var] = {}
        self.names: list[str] = []
        self.repeated: set[str] = set()
        self.comments: list[str] = []
        self.problem: ParseError | None = None

    def scan(self, position: int) -> list[Token]:
        """Return the tokens from `position` to the next END, or to the end of the text."""
        text, match, operators = self.text, _token_pattern().match, self.syntax.operators.uses
        self.variables, self.repeated, self.comments, self.problem = {}, set(), [], None
        self.names = []
        tokens: list[Token] = []
        depth = 0
        due = position + STRIDE
        while found := match(text, position):
            if position > due:
                due = position + STRIDE
                safepoint()
            kind = found.lastgroup or ""
            start, position = found.span(kind)
            word = text[start:position]
            if kind == "PLAIN_CALL":
                name, _, inside = word.partition("(")
                if name not in operators and self.short_cut:
                    call = Compound(name, self._plain_arguments(inside))
                    tokens.append(Token(kind, call, start, position))
                    continue
                kind, word, position = "NAME", name, start + len(name)
            if kind == "COMMA" or kind == "NAME" or kind == "BAR":
                tokens.append(Token(kind, word, start, position, operators.get(word)))
            elif kind == "END":
                tokens.append(Token(kind, word, start, position))
                break
            elif kind == "VARIABLE":
                tokens.append(Token(kind, self._variable(word), start, position))
            elif kind == "NUMBER" and len(word) < SAFE_DIGITS and word.isdecimal():
                tokens.append(Token(kind, int(word), start, position))
            elif kind in OPENERS:
                if word == "(" and tokens and tokens[-1].end == start and tokens[-1].type in ATOMS:
                    kind = "OPEN_CALL"
                tokens.append(Token(kind, "{}" if word == "{" else word, start, position))
                depth += 1
                if depth > MAX_NESTING:
                    self._refuse("too_deep", start, position)
                    break
            elif kind in CLOSERS:
                tokens.append(Token(kind, word, start, position))
                depth -= 1
            elif kind == "LINE_COMMENT":
                self.comments.append(word)
            elif kind == "BLOCK_COMMENT":
                if position := self._comment_end(start):
                    self.comments.append(text[start:position])
                else:
                    tokens.append(self._refuse("unclosed_comment", start, start + 2))
                    break
            else:
                token = self._other(start) if kind == "OTHER" else self._literal(kind, word, start)
                tokens.append(token)
                position = token.end
                if token.type == "UNCLOSED_QUOTE":
                    break
        return tokens

    def _plain_arguments(self, inside: str) -> tuple[Term, ...]:
        arguments: list[Term] = []
        words = inside[:-1].replace(" ", "").split(",")
        for word in words if len(inside) < STRIDE else paced(words):
            if word >= "a":
                arguments.append(word)
            elif word >= "A":
                arguments.append(self._variable(word))
            else:
                arguments.append(int(word))
        return tuple(arguments)

    def _variable(self, name: str) -> Var:
        if name in self.variables:
            self.repeated.add(name)
            return self.variables[name]
        variable = Var(name)
        self.names.append(name)
        if name != "_":
            self.variables[name] = variable
        return variable

    def _literal(self, kind: str, word: str, start: int) -> Token:
        end = start + len(word)
        if kind == "QUASI_QUOTATION":
            return self._refuse("quasi_quotation", start, end)
        try:
            if kind == "NUMBER":
                return self._number(word, start)
            if kind == "EMPTY":
                if word[0] == "[":
                    return Token(kind, [], start, end)
                return Token(kind, "{}", start, end, self.syntax.operators.uses.get("{}"))
            content = unescape(word[1:-1], word[0])
        except EscapeError as error:
            body = start + (word.index("'") if kind == "NUMBER" else 0) + 1
            token = Token(kind, word, start, end)
            escape = self._refuse("bad_escape", body + error.start, body + error.end, str(error))
            token.problem = escape.problem
            return token
        except ValueError as error:
            return self._refuse("bad_number", start, end, str(error))
        if kind != "QUOTED":
            form = self.syntax.double_quotes if kind == "STRING" else self.syntax.back_quotes
            return Token(kind, text_term(content, form), start, end)
        uses = self.syntax.operators.uses.get(content)
        if uses and syntax_characters.needs_quotes(content):
            kind = "NAME"  # it has no other spelling, so it is an operator in full
        elif uses:
            uses = (None, uses[1], uses[2])  # quotes keep a prefix operator from acting as one
        return Token(kind, content, start, end, uses)

    def _number(self, word: str, start: int) -> Token:
        end = start + len(word)
        if word[0] != "-":
            return Token("NUMBER", _unsigned(word, self._is_exact()), start, end)
        size = _unsigned(word[1:], self._is_exact())
        token = Token("NUMBER", -size, start, end)
        minus = Token("NAME", "-", start, start + 1, self.syntax.operators.uses.get("-"))
        token.infix = (minus, Token("NUMBER", size, start + 1, end))
        return token

    def _other(self, start: int) -> Token:
        """Read a token that has characters outside ASCII, or refuse what starts no token."""
        text, first, end = self.text, self.text[start], start + 1
        if first in "'\"`":
            return self._refuse("unclosed_quote", start, end)
        belongs: Callable[[str], bool]
        if first.isdecimal():
            belongs = str.isdecimal
        elif syntax_characters.is_word(first):
            belongs = syntax_characters.is_word_character
        elif syntax_characters.is_symbol_character(first):
            belongs = syntax_characters.is_symbol_character
        elif syntax_characters.is_solo_character(first):
            return Token("NAME", first, start, end, self.syntax.operators.uses.get(first))
        else:
            return self._refuse("bad_character", start, end)
        while end < len(text) and belongs(text[end]):
            end += 1
        word = text[start:end]
        if first.isdecimal():
            return Token("NUMBER", parse_numeral(word), start, end)
        if syntax_characters.is_word(first) and syntax_characters.starts_variable(first):
            return Token("VARIABLE", self._variable(word), start, end)
        return Token("NAME", word, start, end, self.syntax.operators.uses.get(word))

    def _comment_end(self, start: int) -> int:
        """Return the offset past the block comment at `start`, or 0 if it never ends."""
        if self.comments_nest:
            depth = 1
            for mark in re.compile(r"/(?=\*)|\*(?=/)").finditer(self.text, start + 2):
                depth += 1 if mark[0] == "/" else -1
                if not depth:
                    return mark.end() + 1
            # The text was written for a Prolog whose comments do not nest, as ISO's do not.
            self.comments_nest = False
        close = self.text.find("*/", start + 2)
        return close + 2 if close >= 0 else 0

    def _refuse(self, code: str, start: int, end: int, cause: str = "") -> Token:
        token = Token(code.upper(), "", start, end)
        token.problem = ParseError(code, token, cause=cause)
        if self.problem is None or code == "too_deep":
            self.problem = token.problem
        return token


def read_number(text: str, exact: bool = False) -> Number | None:
    """Return the number that all of `text` spells, with an optional sign, or None."""
    digits = text[1:] if text.startswith(("+", "-")) else text
    if digits.startswith("-") or not (
        digits.isdecimal() or re.fullmatch(_terminals()["NUMBER"], digits, re.ASCII)
    ):
        return None
    try:
        size = _unsigned(digits, exact)
    except ValueError:
        return None
    return -size if text[0] == "-" else size


def _unsigned(word: str, exact: bool) -> Number:
    if not word.startswith("0'"):
        return parse_numeral(word, exact)
    character = unescape(word[2:], "'")
    if len(character) != 1:
        raise ValueError("0' must be followed by one character")
    return ord(character)
