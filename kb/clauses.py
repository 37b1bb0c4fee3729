"""The parts of a clause: its head, and the goals in its body."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.terms import LIST_CELL, Compound, Term, Var

Key = tuple[str, int]  # a name and an arity


class Goal(NamedTuple):
    """A goal that is no control construct. It is `tested` if its failure lets the body go on."""

    module: str
    term: Term
    tested: bool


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
    """Yield the goals of a body from left to right."""
    pending = [Goal(module, body, False)]
    while pending:
        module, term, tested = pending.pop()
        module, term = unqualified(term, module)
        match term:
            case Compound("," | ";" | "|", (left, right)):
                pending += Goal(module, right, tested), Goal(module, left, tested)
            case Compound("->" | "*->", (condition, then)):
                pending += Goal(module, then, tested), Goal(module, condition, True)
            case Compound("\\+", (negated,)):
                pending.append(Goal(module, negated, True))
            case _:
                yield Goal(module, term, tested)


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


def called(mark: Term, argument: Term, module: str) -> list[Goal]:
    """Return the goals in an argument of a meta-predicate, given the mark of that argument."""
    if not isinstance(mark, int) and mark not in ("^", "//"):
        return []
    module, argument = unqualified(argument, module)
    while isinstance(argument, Compound) and argument.functor in ("^", ">>") and argument.args[1:]:
        if argument.functor == ">>":
            mark = (
                0 if isinstance(argument.args[0], list) and len(argument.args[0]) == mark else "//"
            )
        elif isinstance(mark, int):  # the parameter of a lambda, as in \X^Goal, takes an argument
            mark = max(0, mark - 1)
        module, argument = unqualified(argument.args[1], module)
    found = parts(argument)
    if mark == "//" or found is None:
        return [Goal(module, Var(), False)]
    if isinstance(mark, int) and mark > 0:
        return [Goal(module, Compound(found[0], (*found[1], *(Var(),) * mark)), False)]
    return list(goals(argument, module))
