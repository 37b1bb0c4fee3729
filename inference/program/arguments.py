"""Checking a builtin's arguments, with the standard error for each way to be wrong."""

from collections.abc import Iterator

from inference.errors import domain_error, instantiation_error, representation_error, type_error
from inference.kernel.constants.instructions import Register
from kb.clauses import operands, unqualified
from kb.terms import Compound, Term, Var, split_list


def need_bound(term: Term) -> Term:
    if isinstance(term, Var):
        raise instantiation_error()
    return term


def need_atom(term: Term) -> str:
    if isinstance(term, str):
        return term
    raise type_error("atom", need_bound(term))


def need_integer(term: Term) -> int:
    if isinstance(term, int):
        return term
    raise type_error("integer", need_bound(term))


def need_natural(term: Term) -> int:
    number = need_integer(term)
    if number < 0:
        raise domain_error("not_less_than_zero", term)
    return number


def need_list(term: Term) -> list[Term]:
    if isinstance(term, list):
        return term
    need_bound(split_list(term)[1])
    raise type_error("list", term)


def each_named(term: Term, module: str = "user") -> Iterator[tuple[str, Term]]:
    """Yield the items of a declaration, written with commas or as a list, with their modules."""
    pending = [(module, term)]
    while pending:
        module, term = unqualified(*pending.pop()[::-1])
        items = term if isinstance(term, list) else operands(term, ",")
        if len(items) == 1 and items[0] is term:
            yield module, need_bound(term)
        else:
            pending += [(module, item) for item in reversed(items)]


def need_indicator(term: Term, module: str) -> tuple[str, str, int]:
    """Return the module, name and arity in `Name/Arity` or `Name//Arity`."""
    match need_bound(term):
        case Compound("/" | "//" as slash, (qualified, count)):
            module, name = unqualified(qualified, module)
            need_bound(count)
            name, arity = need_atom(name), need_natural(count) + (2 if slash == "//" else 0)
            if arity > Register.MAX_ARITY:
                raise representation_error("max_procedure_arity")
            return module, name, arity
    raise type_error("predicate_indicator", term)
