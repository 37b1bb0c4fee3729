"""The text that `write/1`, `writeq/1`, `print/1` and `write_canonical/1` each give for a term."""

from collections.abc import Callable

from inference.builtins.streams.stream_table import Streams
from inference.runtime.runtime import Runtime
from kb.numerals import write_exact, write_number, write_portable, write_standard
from kb.operators import Operators
from kb.terms import Compound, Number, String, Term, Var
from kb.writer import write_canonical, write_term


def operators(runtime: Runtime) -> Operators:
    return runtime.modules["user"].syntax.operators


def in_source(runtime: Runtime) -> Callable[[Number], str]:
    """Return how a listing spells numbers."""
    return write_exact if runtime.db.is_exact else write_number


def plain(runtime: Runtime, term: Term) -> str:
    """Return what `write/1` writes."""
    if type(term) is str:
        return term
    if type(term) is int:
        return write_number(term)
    if type(term) is String:
        return term.text
    return write_term(term, operators(runtime), numbervars=True)


def quoted(runtime: Runtime, term: Term) -> str:
    """Return what `writeq/1` writes."""
    return write_term(term, operators(runtime), quoted=True, numbervars=True, numeral=write_number)


def canonical(runtime: Runtime, term: Term) -> str:
    """Return what `write_canonical/1` writes."""
    numeral = write_portable if runtime.db.is_exact else write_standard
    return write_canonical(term, numeral)


def printed(runtime: Runtime, term: Term) -> str:
    """Return what `print/1` writes."""
    term = portrayed(runtime, term)
    return write_term(
        term,
        operators(runtime),
        quoted=True,
        numbervars=True,
        unicode_escapes=True,
        numeral=write_number,
    )


def portrayed(runtime: Runtime, term: Term) -> Term:
    """Return a term in which each part that the program's `portray/1` writes is that text."""
    if ("portray", 1) not in runtime.store.defined("user"):
        return term

    def visit(part: Term) -> Term:
        if isinstance(part, Var):
            return part
        with Streams.of(runtime).capturing() as memory:
            if runtime.once(Compound("portray", (part,))) is not None:
                return Var(memory.text)  # a variable is written as its name, never quoted
        if isinstance(part, Compound):
            return Compound(part.functor, tuple([visit(argument) for argument in part.args]))
        return [visit(item) for item in part] if isinstance(part, list) else part

    return visit(term)
