"""The text that `write/1`, `writeq/1`, `print/1` and `write_canonical/1` each give for a term."""

from collections.abc import Callable

from inference.builtins.streams.option_lists import (
    SWITCHES,
    WRITING,
    need_boolean,
    need_choice,
    read_options,
    unsupported,
    variable_names,
)
from inference.builtins.streams.stream_table import Streams
from inference.errors import domain_error
from inference.runtime.argument_checks import (
    need_atom,
    need_integer,
)
from inference.runtime.runtime import Runtime
from kb.numerals import show_number, write_exact, write_number, write_portable, write_standard
from kb.operators import MAX_PRIORITY, Operators
from kb.terms import Compound, Number, String, Term, Var
from kb.writer import with_full_stop, write_canonical, write_term


def operators(runtime: Runtime) -> Operators:
    return runtime.modules["user"].syntax.operators


def in_source(runtime: Runtime) -> Callable[[Number], str]:
    """Return the function with which a listing writes numbers."""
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
    """Return a term in which each part that `portray/1` handles is replaced by what it writes."""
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


def write_term_text(runtime: Runtime, term: Term, options: Term) -> str:
    """Return what `write_term/2` writes."""
    given = read_options(runtime, options, WRITING)
    on = {name for name in SWITCHES if need_boolean(given.get(name, "false"))}
    on |= {"portray"} if "portrayed" in on else set()
    if {"brace_terms", "ignore_ops"} <= on:
        raise unsupported(Compound("brace_terms", ("true",)))
    priority = need_integer(given.get("priority", MAX_PRIORITY))
    if not 0 <= priority <= MAX_PRIORITY:
        raise domain_error("operator_priority", priority)
    spacing = need_choice(
        given.get("spacing", "standard"), "spacing", ("standard", "next_argument")
    )
    module = runtime.modules.get(need_atom(given.get("module", "user")))
    text = write_term(
        portrayed(runtime, term) if "portray" in on else term,
        module.syntax.operators if module else operators(runtime),
        quoted="quoted" in on,
        ignore_ops="ignore_ops" in on,
        numbervars="numbervars" in on or ("portray" in on and "numbervars" not in given),
        spacing=spacing == "next_argument",
        priority=priority,
        max_depth=max(0, need_integer(given.get("max_depth", 0))),
        names=variable_names(given.get("variable_names", [])),
        unicode_escapes=need_boolean(given.get("character_escapes_unicode", "true")),
        dotlists="dotlists" in on,
        no_lists="no_lists" in on,
        numeral=write_number if "quoted" in on else show_number,
    )
    if "fullstop" in on:
        return with_full_stop(text) + ("\n" if "nl" in on else " ")
    return f"{text}\n" if "nl" in on else text
