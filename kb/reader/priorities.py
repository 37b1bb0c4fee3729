"""Shaping a flat run of tokens into a term, by the priorities of its operators."""

from kb.operators import INFIX, MAX_PRIORITY, POSTFIX, PREFIX, Operator
from kb.reader.tokens import Problem, Token
from kb.safepoints import paced
from kb.terms import Compound, Term

PUNCTUATION = ("COMMA", "BAR")
ABOVE_ALL = MAX_PRIORITY + 1

# An operator that waits for its right operand, with its left one if it is infix.
Waiting = tuple[Token, Operator, Term | None]


def resolve(items: list[Token], stop: Token) -> Term:
    """Return the term that `items` spell. `stop` is the token that ends them.

    As in SWI-Prolog, an operator with no operands is an atom of priority 0, and the whole may
    have any priority, also as an argument.
    """
    try:
        return _resolve(items, stop, words_yield=False)
    except Problem:
        # SWI-Prolog refuses `table/1` and `X = table, p`, which are good ISO Prolog.
        return _resolve(items, stop, words_yield=True)


def _resolve(items: list[Token], stop: Token, words_yield: bool) -> Term:
    """With `words_yield`, a word such as `table` is an atom before any infix operator."""
    waiting: list[Waiting] = []
    term: Term | None = None  # None while an operand is due
    priority = 0
    for token in paced(items):
        uses = token.uses
        if uses is None:
            if term is not None:
                term, priority = _split(token, term, priority, waiting), 0
                continue
        elif term is None and (prefix := uses[PREFIX]):
            waiting.append((token, prefix, None))
            continue
        elif operator := uses[INFIX] or uses[POSTFIX]:
            if term is None and waiting and token.type != "QUOTED":
                yields = words_yield and waiting[-1][0].value.isidentifier()
                term, priority = _without_operand(waiting, ABOVE_ALL if yields else operator.left)
            if term is not None:
                term, priority = _apply(token, operator, term, priority, waiting)
                continue
            if token.type in PUNCTUATION:
                raise Problem("missing_term", token, waiting[-1][0] if waiting else None)
        elif term is not None:
            raise Problem("missing_operator", token)
        if token.problem:
            raise token.problem
        term, priority = token.value, 0
    if term is None:
        if waiting:
            term, priority = _without_operand(waiting, ABOVE_ALL)
        if term is None:
            raise Problem("missing_term", stop, items[-1] if items else None)
    return _reduce(waiting, term, priority, MAX_PRIORITY)[0] if waiting else term


def _apply(
    token: Token, operator: Operator, term: Term, priority: int, waiting: list[Waiting]
) -> tuple[Term | None, int]:
    """Give an infix or postfix operator its left operand."""
    if waiting and waiting[-1][1].priority <= operator.left:
        term, priority = _reduce(waiting, term, priority, operator.left)
    if priority > operator.left:
        raise Problem("operator_clash", token)
    if operator.right < 0:
        return Compound(token.value, (term,)), operator.priority
    waiting.append((token, operator, term))
    return None, 0


def _split(token: Token, term: Term, priority: int, waiting: list[Waiting]) -> Term:
    """Take a token that follows an operand as an infix operator and its right operand."""
    if token.infix:
        name, operand = token.infix
        if name.uses and (operator := name.uses[INFIX]):
            if operand.problem:
                raise operand.problem
            _apply(name, operator, term, priority, waiting)
            right: Term = operand.value
            return right
    raise Problem("missing_operator", token)


def _reduce(waiting: list[Waiting], term: Term, priority: int, bound: int) -> tuple[Term, int]:
    """Build the waiting operators of priority `bound` or less, with `term` rightmost."""
    inner = None
    while waiting and waiting[-1][1].priority <= bound:
        token, operator, left = waiting.pop()
        if priority > operator.right:
            raise Problem("operator_clash", inner or token, token)
        operands = (term,) if left is None else (left, term)
        term = Compound(token.value, operands)
        inner, priority = token, operator.priority
    return term, priority


def _without_operand(waiting: list[Waiting], bound: int) -> tuple[Term | None, int]:
    """Read the last operator as an atom or as postfix, if what follows binds loosely enough."""
    token, operator, left = waiting[-1]
    if operator.priority >= bound:
        return None, 0
    if left is None:
        waiting.pop()
        return token.value, 0
    if token.uses and (postfix := token.uses[POSTFIX]):
        waiting.pop()
        return Compound(token.value, (left,)), postfix.priority
    return None, 0
