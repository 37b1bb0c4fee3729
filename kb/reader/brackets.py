"""Parsing a sentence's tokens with grammar.lark, building each bracket's term as it closes."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from kb.operators import INFIX
from kb.reader.priorities import PUNCTUATION, resolve
from kb.reader.tokens import CLOSERS, OPENERS, Problem, Token, grammar
from kb.terms import LIST_CELL, Compound, Term, list_with_tail

if TYPE_CHECKING:
    from lark import Lark

CLOSER_OF = dict(zip(OPENERS, ("CLOSE", *CLOSERS), strict=True))


def parse(tokens: list[Token]) -> Term:
    """Return the term of a sentence whose last token is END, or raise Problem."""
    if len(tokens) == 2 and tokens[0].type in ("PLAIN_CALL", "NAME"):
        term: Term = tokens[0].value
        return term  # a simple question need not wait for lark to load
    parser, unexpected = _parser()
    try:
        return parser.parse(tokens)  # type: ignore[return-value]
    except unexpected as error:
        raise _misplaced(tokens, error.token) from None


@cache
def _parser() -> "tuple[Lark, type[Any]]":
    """Build the parser. It keeps nothing between sentences, so threads can share it."""
    from lark import Lark, UnexpectedToken
    from lark.lexer import Lexer

    class Scanned(Lexer):
        def __init__(self, _configuration: object) -> None:
            pass

        def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
            return iter(tokens)

    # lark looks for each rule's builder as an attribute of the transformer.
    return Lark(
        grammar(), parser="lalr", lexer=Scanned, start="sentence", transformer=_Builders
    ), UnexpectedToken


def _sentence(parts: list[Any]) -> Term:
    return resolve(parts[0], parts[1])


def _next_item(parts: list[Any]) -> Any:
    parts[0].append(parts[1])
    return parts[0]


def _compound(parts: list[Any]) -> Token:
    name, opener, closer = parts[0], parts[1], parts[-1]
    items = parts[2] if len(parts) == 4 else []
    token = Token("TERM", "", name.start, closer.end)
    arguments: list[Term] = []
    try:
        arguments = _arguments(items, closer) if items else []
    except Problem as problem:
        if not name.uses:
            raise
        token.problem = problem
    if name.value == LIST_CELL and len(arguments) == 2:
        token.value = list_with_tail(arguments[:1], arguments[1])
    else:
        token.value = Compound("[]" if name.value == [] else name.value, tuple(arguments))
    if name.uses and name.uses[INFIX]:
        # Only the enclosing run can tell `X=(a, b)` from `=(a, b)`, so both readings are kept.
        operand = Token("TERM", "", opener.start, closer.end)
        try:
            operand.value = arguments[0] if len(arguments) == 1 else resolve(items, closer)
        except Problem as problem:
            operand.problem = problem
        token.infix = (name, operand)
    return token


def _group(parts: list[Any]) -> Token:
    opener, items, closer = parts
    return Token("TERM", resolve(items, closer), opener.start, closer.end)


def _braces(parts: list[Any]) -> Token:
    opener, closer = parts[0], parts[-1]
    term = Compound(opener.value, (resolve(parts[1], closer),)) if len(parts) == 3 else "{}"
    return Token("TERM", term, opener.start, closer.end)


def _list(parts: list[Any]) -> Token:
    opener, closer = parts[0], parts[-1]
    items = parts[1] if len(parts) == 3 else []
    term: Term
    for index, item in enumerate(items):
        if item.type == "BAR":
            elements, rest = _arguments(items[:index], item), items[index + 1 :]
            for extra in rest:
                if extra.type in PUNCTUATION:
                    raise Problem("list_tail", extra)
            term = list_with_tail(elements, resolve(rest, closer))
            break
    else:
        term = _arguments(items, closer) if items else []
    return Token("TERM", term, opener.start, closer.end)


def _arguments(items: list[Token], closer: Token) -> list[Term]:
    arguments = []
    run: list[Token] = []
    for item in (*items, closer):
        if item.type != "COMMA" and item is not closer:
            run.append(item)
            continue
        if len(run) == 1 and not run[0].uses and not run[0].problem:
            arguments.append(run[0].value)
        else:
            arguments.append(resolve(run, item))
        run = []
    return arguments


class _Builders:
    sentence = _sentence
    first_item = list
    next_item = _next_item
    compound = _compound
    group = _group
    braces = _braces
    list = _list


def _misplaced(tokens: list[Token], culprit: Token) -> Problem:
    """Say why the grammar has no place for `culprit`, which is a closing bracket or END."""
    opened = []
    for token in tokens[: tokens.index(culprit)]:
        if token.type in OPENERS:
            opened.append(token)
        elif token.type in CLOSERS:
            opened.pop()
    if not opened:
        return Problem("missing_term" if culprit.type == "END" else "unopened_bracket", culprit)
    if culprit.type == CLOSER_OF[opened[-1].type]:
        return Problem("missing_term", culprit)
    return Problem("unclosed_bracket", opened[-1], culprit)
