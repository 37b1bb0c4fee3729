"""The parts of a clause: its head, and the goals in its body."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.terms import LIST_CELL, Compound, Term, Var

Key = tuple[str, int]  # a name and an arity


class Goal(NamedTuple):
    """A goal that is no control construct."""

    module: str
    term: Term


def parts(term: Term) -> tuple[str, tuple[Term, ...]] | None:
    """Return the name and the arguments of a callable term."""
    if isinstance(term, Compound):
        return term.functor, term.args
    if isinstance(term, str):
        return term, ()
    if isinstance(term, list) and term:
        return LIST_CELL, (term[0], term[1:])
    return None


def key_of(term: Term) -> Key | None:
    found = parts(term)
    return (found[0], len(found[1])) if found else None


def operands(term: Term, *operators: str) -> list[Term]:
    """Return the terms that binary operators join, from left to right."""
    found = []
    pending = [term]
    while pending:
        term = pending.pop()
        if isinstance(term, Compound) and term.functor in operators and len(term.args) == 2:
            pending += term.args[::-1]
        else:
            found.append(term)
    return found


def conjunction(terms: Sequence[Term]) -> Term:
    """Return the body that has these goals."""
    body = terms[-1] if terms else "true"
    for term in reversed(terms[:-1]):
        body = Compound(",", (term, body))
    return body


def unqualified(term: Term, module: str) -> tuple[str, Term]:
    """Take the `Module:` prefixes off a term."""
    while isinstance(term, Compound) and term.functor == ":" and len(term.args) == 2:
        if not isinstance(term.args[0], str):
            break
        module, term = term.args[0], term.args[1]
    return module, term


def qualified_like(given: Term, plain: Term) -> Term:
    """Give a term the `Module:` prefixes that another has."""
    match given:
        case Compound(":", (str(module), inner)):
            return Compound(":", (module, qualified_like(inner, plain)))
    return plain


def goals(body: Term, module: str) -> Iterator[Goal]:
    """Yield the goals that a body's control constructs join, from left to right."""
    pending = [(module, body)]
    while pending:
        module, term = pending.pop()
        module, term = unqualified(term, module)
        match term:
            case Compound("," | ";" | "|" | "->" | "*->", (left, right)):
                pending += (module, right), (module, left)
            case Compound("\\+", (negated,)):
                pending.append((module, negated))
            case _:
                yield Goal(module, term)


def is_body(term: Term) -> bool:
    """Tell whether every goal in a term is callable as it stands."""
    return all(parts(goal.term) for goal in goals(term, "") if not isinstance(goal.term, Var))


def head_and_body(clause: Term) -> tuple[Term, Term]:
    """Return the two sides of a clause. The body of a fact is `true`."""
    if isinstance(clause, Compound) and clause.functor == ":-" and len(clause.args) == 2:
        return clause.args[0], clause.args[1]
    return clause, "true"


def head_of(clause: Term) -> Term:
    return head_and_body(clause)[0]


def most_general(name: str, arity: int) -> Term:
    """Return the goal that matches every clause of a predicate."""
    return Compound(name, tuple(Var() for _ in range(arity))) if arity else name
