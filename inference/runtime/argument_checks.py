"""Check the type of a builtin's argument, and raise the ISO error if it is wrong."""

from collections.abc import Iterator

from inference.errors import (
    PrologError,
    domain_error,
    instantiation_error,
    representation_error,
    type_error,
)
from inference.kernel.constants.instructions import Register
from kb.clauses import operands, unqualified
from kb.numerals import show_number
from kb.terms import Compound, String, Term, Var, split_list

MAX_CODE = 0x10FFFF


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


def atomic_text(term: Term) -> str | None:
    """Return the text of an atom, a string or a number, and None for any other term."""
    if isinstance(term, str):
        return term
    if isinstance(term, String):
        return term.text
    if isinstance(term, (Var, Compound, list)):
        return None
    return show_number(term)


def list_text(term: Term) -> str | None:
    """Return the text of a list of codes or of characters, and None for any other term."""
    if not isinstance(term, list):
        return None
    try:
        if term and isinstance(term[0], int):
            return "".join(map(chr, term))  # type: ignore[arg-type]
        text = "".join(term)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return text if len(text) == len(term) and "" not in term else None


def any_text(term: Term) -> str | None:
    """Return the text of an atomic term or of a list, and None if it has none. `[]` is empty."""
    return list_text(term) if isinstance(term, list) else atomic_text(term)


def need_text(term: Term, kind: str = "text") -> str:
    """Return the text of an atomic term or a list, or raise a type error that expects `kind`."""
    text = term if isinstance(term, str) else any_text(term)
    if text is None:
        raise text_error(term, kind)
    return text


def need_atomic_text(term: Term, kind: str = "atomic") -> str:
    """Return the text of an atomic term, `[]` included, or raise the error for `kind`."""
    text = atomic_text(term)
    if text is not None:
        return text
    if term == []:
        return "[]"
    raise instantiation_error() if isinstance(term, Var) else type_error(kind, term)


def text_error(term: Term, kind: str) -> PrologError:
    """Return the error for a term that is not text, naming the first bad element of a list."""
    items, tail = split_list(term)
    codes = bool(items) and isinstance(items[0], int)
    for position, item in enumerate(items):
        if isinstance(item, Var):
            return instantiation_error()
        if not (is_code(item) if codes else is_character(item)):
            return type_error("character_code" if codes or not position else "character", item)
    return instantiation_error() if isinstance(tail, Var) else type_error(kind, term)


def is_code(term: Term) -> bool:
    return isinstance(term, int) and 0 <= term <= MAX_CODE


def is_character(term: Term) -> bool:
    return isinstance(term, str) and len(term) == 1


def need_character(term: Term) -> str:
    """Return the character that a code, or an atom or string of length one, stands for."""
    if isinstance(term, int) and is_code(term):
        return chr(term)
    text = term.text if isinstance(term, String) else term
    if isinstance(text, str) and len(text) == 1:
        return text
    raise instantiation_error() if isinstance(term, Var) else type_error("character", term)
