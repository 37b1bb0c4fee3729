"""Parse a sentence's tokens with lark and tokens.lark, the reference for the fast parser."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from kb.reader.parser import CLOSER_OF, bracket_token, compound_token, resolve_operators
from kb.reader.tokens import CLOSERS, OPENERS, ParseError, Token, grammar_text
from kb.terms import Term


def parse(tokens: list[Token]) -> Term:
    """Return the term of a sentence whose last token is END, or raise Problem."""
    try:
        return _parser().parse(tokens)  # type: ignore[return-value]
    except UnexpectedToken as error:
        raise _misplaced(tokens, error.token) from None


class _Scanned(Lexer):
    """A lexer for lark that passes on the tokens which our own scanner has made."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


class _Builders:
    """The callbacks that build terms. lark calls the one named for each rule, with its parts."""

    def sentence(self, parts: list[Any]) -> Term:
        return resolve_operators(parts[0], parts[1])

    def first_item(self, parts: list[Any]) -> Any:
        return parts

    def next_item(self, parts: list[Any]) -> Any:
        parts[0].append(parts[1])
        return parts[0]

    def compound(self, parts: list[Any]) -> Token:
        return compound_token(parts[0], parts[1], parts[2] if len(parts) == 4 else [], parts[-1])

    def group(self, parts: list[Any]) -> Token:
        return bracket_token(parts[0], parts[1] if len(parts) == 3 else [], parts[-1])

    list = braces = group


@cache
def _parser() -> Lark:
    """Build the parser. It keeps nothing between sentences, so threads can share it."""
    return Lark(
        grammar_text(), parser="lalr", lexer=_Scanned, start="sentence", transformer=_Builders()
    )


def _misplaced(tokens: list[Token], culprit: Token) -> ParseError:
    """Say why the grammar has no place for `culprit`, which is a closing bracket or END."""
    opened = []
    for token in tokens[: tokens.index(culprit)]:
        if token.type in OPENERS:
            opened.append(token)
        elif token.type in CLOSERS:
            opened.pop()
    if not opened:
        return ParseError("missing_term" if culprit.type == "END" else "unopened_bracket", culprit)
    if culprit.type == CLOSER_OF[opened[-1].type]:
        return ParseError("missing_term", culprit)
    return ParseError("unclosed_bracket", opened[-1], culprit)
