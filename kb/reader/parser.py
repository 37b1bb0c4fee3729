"""The parser, which builds a sentence's term from its tokens.

Each bracket's term is built as it closes, and then stands as one token. The flat run of tokens
between two brackets is shaped by operator precedence, since `op/3` can change the operators.
"""

from kb.operators import INFIX, MAX_PRIORITY, POSTFIX, PREFIX, Operator
from kb.reader.tokens import ParseError, Token
from kb.support.time_checks import paced
from kb.terms import LIST_CELL, Compound, Term, list_with_tail

CLOSER_OF = {
    "OPEN": "CLOSE",
    "OPEN_CALL": "CLOSE",
    "OPEN_LIST": "CLOSE_LIST",
    "OPEN_BRACES": "CLOSE_BRACES",
}
BRACKETS = frozenset((*CLOSER_OF, *CLOSER_OF.values()))
PUNCTUATION = ("COMMA", "BAR")
ABOVE_ALL = MAX_PRIORITY + 1
# An operator that waits for its right operand, with its left one if it is infix.
PendingOperator = tuple[Token, Operator, Term | None]


def parse_tokens(tokens: list[Token]) -> Term | None:
    """Return the term of a sentence whose last token is END, or None if the grammar must decide.

    This gives what the lark parser gives, without the cost of loading lark and of its steps.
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
                    items[-1] = compound_token(items[-1], opener, inside, token)
                else:
                    items.append(bracket_token(opener, inside, token))
            else:
                return None
        stop = items.pop()
        return None if outer else resolve_operators(items, stop)
    except ParseError:
        return None


def compound_token(name: Token, opener: Token, items: list[Token], closer: Token) -> Token:
    """Return the token that stands for `name(items)`."""
    token = Token("TERM", "", name.start, closer.end)
    arguments: list[Term] = []
    try:
        arguments = _arguments(items, closer) if items else []
    except ParseError as problem:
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
            operand.value = (
                arguments[0] if len(arguments) == 1 else resolve_operators(items, closer)
            )
        except ParseError as problem:
            operand.problem = problem
        token.infix = (name, operand)
    return token


def bracket_token(opener: Token, items: list[Token], closer: Token) -> Token:
    """Return the token that stands for `(items)`, `[items]` or `{items}`."""
    term: Term
    if opener.type == "OPEN":
        term = resolve_operators(items, closer)
    elif opener.type == "OPEN_LIST":
        term = _list(items, closer)
    else:
        term = Compound(opener.value, (resolve_operators(items, closer),)) if items else "{}"
    return Token("TERM", term, opener.start, closer.end)


def _list(items: list[Token], closer: Token) -> Term:
    for index, item in enumerate(items):
        if item.type == "BAR":
            elements, rest = _arguments(items[:index], item), items[index + 1 :]
            for extra in rest:
                if extra.type in PUNCTUATION:
                    raise ParseError("list_tail", extra)
            return _prepend(elements, resolve_operators(rest, closer))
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
            arguments.append(resolve_operators(run, item))
        run = []
    return arguments


def resolve_operators(items: list[Token], stop: Token) -> Term:
    """Return the term that `items` spell. `stop` is the token that ends them.

    As in SWI-Prolog, an operator with no operands is an atom of priority 0, and the whole may
    have any priority, also as an argument.
    """
    try:
        return _resolve(items, stop, words_are_atoms=False)
    except ParseError:
        # SWI-Prolog refuses `table/1` and `X = table, p`, which are good ISO Prolog.
        return _resolve(items, stop, words_are_atoms=True)


def _resolve(items: list[Token], stop: Token, words_are_atoms: bool) -> Term:
    """Build a term from tokens by operator precedence.

    With `words_are_atoms`, a word such as `table` is an atom before any infix operator.
    """
    pending: list[PendingOperator] = []
    term: Term | None = None  # None while an operand is due
    priority = 0
    for token in paced(items):
        uses = token.uses
        if uses is None:
            if term is not None:
                term, priority = _split_infix(token, term, priority, pending), 0
                continue
        elif term is None and (prefix := uses[PREFIX]):
            pending.append((token, prefix, None))
            continue
        elif operator := uses[INFIX] or uses[POSTFIX]:
            if term is None and pending and token.type != "QUOTED":
                is_atom = words_are_atoms and pending[-1][0].value.isidentifier()
                term, priority = _without_operand(pending, ABOVE_ALL if is_atom else operator.left)
            if term is not None:
                term, priority = _apply(token, operator, term, priority, pending)
                continue
            if token.type in PUNCTUATION:
                raise ParseError("missing_term", token, pending[-1][0] if pending else None)
        elif term is not None:
            raise ParseError("missing_operator", token)
        if token.problem:
            raise token.problem
        term, priority = token.value, 0
    if term is None:
        if pending:
            term, priority = _without_operand(pending, ABOVE_ALL)
        if term is None:
            raise ParseError("missing_term", stop, items[-1] if items else None)
    return _reduce(pending, term, priority, MAX_PRIORITY)[0] if pending else term


def _apply(
    token: Token, operator: Operator, term: Term, priority: int, pending: list[PendingOperator]
) -> tuple[Term | None, int]:
    """Give an infix or postfix operator its left operand."""
    if pending and pending[-1][1].priority <= operator.left:
        term, priority = _reduce(pending, term, priority, operator.left)
    if priority > operator.left:
        raise ParseError("operator_clash", token)
    if operator.right < 0:
        return Compound(token.value, (term,)), operator.priority
    pending.append((token, operator, term))
    return None, 0


def _split_infix(token: Token, term: Term, priority: int, pending: list[PendingOperator]) -> Term:
    """Take a token that follows an operand as an infix operator and its right operand."""
    if token.infix:
        name, operand = token.infix
        if name.uses and (operator := name.uses[INFIX]):
            if operand.problem:
                raise operand.problem
            _apply(name, operator, term, priority, pending)
            right: Term = operand.value
            return right
    raise ParseError("missing_operator", token)


def _reduce(
    pending: list[PendingOperator], term: Term, priority: int, bound: int
) -> tuple[Term, int]:
    """Build the pending operators of priority `bound` or less, with `term` rightmost."""
    inner = None
    while pending and pending[-1][1].priority <= bound:
        token, operator, left = pending.pop()
        if priority > operator.right:
            raise ParseError("operator_clash", inner or token, token)
        operands = (term,) if left is None else (left, term)
        term = Compound(token.value, operands)
        inner, priority = token, operator.priority
    return term, priority


def _without_operand(pending: list[PendingOperator], bound: int) -> tuple[Term | None, int]:
    """Read the last operator as an atom or as postfix, if what follows binds loosely enough."""
    token, operator, left = pending[-1]
    if operator.priority >= bound:
        return None, 0
    if left is None:
        pending.pop()
        return token.value, 0
    if token.uses and (postfix := token.uses[POSTFIX]):
        pending.pop()
        return Compound(token.value, (left,)), postfix.priority
    return None, 0
