"""Building each bracket's term as it closes."""

from kb.operators import INFIX
from kb.reader.priorities import PUNCTUATION, resolve
from kb.reader.tokens import Problem, Token
from kb.safepoints import paced
from kb.terms import LIST_CELL, Compound, Term, list_with_tail

CLOSER_OF = {
    "OPEN": "CLOSE",
    "OPEN_CALL": "CLOSE",
    "OPEN_LIST": "CLOSE_LIST",
    "OPEN_BRACES": "CLOSE_BRACES",
}
BRACKETS = frozenset((*CLOSER_OF, *CLOSER_OF.values()))


def pair_brackets(tokens: list[Token]) -> Term | None:
    """Return the term of a sentence whose last token is END, or None if the grammar must decide.

    This gives what grammar.py gives, without the cost of loading lark and of its steps.
    """
    outer: list[tuple[list[Token], Token]] = []
    items: list[Token] = []
    try:
        for token in paced(tokens):
            if token.type not in BRACKETS:
                items.append(token)
            elif token.type in CLOSER_OF:
                outer.append((items, token))
                items = []
            elif outer and token.type == CLOSER_OF[outer[-1][1].type]:
                inside, (items, opener) = items, outer.pop()
                if opener.type == "OPEN_CALL":
                    items[-1] = call(items[-1], opener, inside, token)
                else:
                    items.append(bracketed(opener, inside, token))
            else:
                return None
        stop = items.pop()
        return None if outer else resolve(items, stop)
    except Problem:
        return None


def call(name: Token, opener: Token, items: list[Token], closer: Token) -> Token:
    """Return the token that stands for `name(items)`."""
    token = Token("TERM", "", name.start, closer.end)
    arguments: list[Term] = []
    try:
        arguments = _arguments(items, closer) if items else []
    except Problem as problem:
        if not name.uses:
            raise
        token.problem = problem
    if name.value == LIST_CELL and len(arguments) == 2:
        join = list_with_tail if name.uses else _prepend
        token.value = join(arguments[:1], arguments[1])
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


def bracketed(opener: Token, items: list[Token], closer: Token) -> Token:
    """Return the token that stands for `(items)`, `[items]` or `{items}`."""
    term: Term
    if opener.type == "OPEN":
        term = resolve(items, closer)
    elif opener.type == "OPEN_LIST":
        term = _list(items, closer)
    else:
        term = Compound(opener.value, (resolve(items, closer),)) if items else "{}"
    return Token("TERM", term, opener.start, closer.end)


def _list(items: list[Token], closer: Token) -> Term:
    for index, item in enumerate(items):
        if item.type == "BAR":
            elements, rest = _arguments(items[:index], item), items[index + 1 :]
            for extra in rest:
                if extra.type in PUNCTUATION:
                    raise Problem("list_tail", extra)
            return _prepend(elements, resolve(rest, closer))
    return _arguments(items, closer) if items else []


def _prepend(elements: list[Term], tail: Term) -> Term:
    """Grow a tail in place, which spares `[a|[b|[c|...]]]` a copy at every level."""
    if isinstance(tail, list) and tail:
        tail[:0] = elements
        return tail
    return list_with_tail(elements, tail)


def _arguments(items: list[Token], closer: Token) -> list[Term]:
    arguments = []
    run: list[Token] = []
    for item in paced((*items, closer)):
        if item.type != "COMMA" and item is not closer:
            run.append(item)
            continue
        if len(run) == 1 and not run[0].uses and not run[0].problem:
            arguments.append(run[0].value)
        else:
            arguments.append(resolve(run, item))
        run = []
    return arguments
