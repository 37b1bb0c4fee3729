"""Builtins that show clauses as source text: `listing/1` and `portray_clause/1`."""

from collections.abc import Iterator

from inference.builtins.streams.option_lists import LISTING, read_options, variable_names
from inference.builtins.streams.stream_table import Streams
from inference.builtins.streams.write_styles import in_source, operators
from inference.errors import existence_error, type_error
from inference.kernel.constants.layout import Route
from inference.program import catalogue
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import each_named, need_atom
from inference.runtime.runtime import Runtime
from kb import listing
from kb.terms import Compound, Term, Var, compound, variables
from kb.writer import show


@builtin("portray_clause(@Clause)", finite=False)
def portray_clause(runtime: Runtime, clause: Term) -> Result:
    """Clause is written as source text, with a goal to a line."""
    return portray_clause_to(runtime, "current_output", clause)


@builtin("portray_clause(+Stream, @Clause)", finite=False)
@builtin("portray_clause(+Stream, @Clause, +Options)", finite=False)
def portray_clause_to(runtime: Runtime, stream: Term, clause: Term, *options: Term) -> Result:
    """Clause is written to Stream as source text. The options are variable_names and module."""
    given = read_options(runtime, options[0], LISTING) if options else {}
    names = variable_names(given.get("variable_names", []))
    module = runtime.modules.get(need_atom(given.get("module", "user")))
    known = module.syntax.operators if module else operators(runtime)
    text = listing.portray_clause(clause, known, names=names, numeral=in_source(runtime))
    Streams.of(runtime).writer(stream).write(text)
    return True


@builtin("listing")
def listing_all(runtime: Runtime) -> Result:
    """The program's predicates are written as source text."""
    for pred in list(runtime.store.defined("user").values()):
        if not runtime.store.routed(pred, Route.BUILTIN):
            Streams.of(runtime).output.write("\n" + "".join(source_of(runtime, pred)))
    return True


@builtin("listing(:Predicates)")
def listing_of(runtime: Runtime, predicates: Term) -> Result:
    """Predicates, each a name or Name/Arity, are written as source text."""
    for module, spec in each_named(predicates):
        for pred in _matching(runtime, module, spec):
            for text in (*source_of(runtime, pred), "\n"):
                Streams.of(runtime).output.write(text)
    return True


def _matching(runtime: Runtime, module: str, spec: Term) -> list[int]:
    name: Term
    arity: Term
    match spec:
        case Compound("//", (name, int(written))):
            arity = written + 2
        case Compound("/" | "//", (name, arity)):
            pass
        case Compound(name, arguments):
            arity = len(arguments)
        case str(name):
            arity = Var()
        case _:
            raise type_error("predicate_indicator", spec)
    store, linker = runtime.store, runtime.linker
    keys = {*store.defined(module), *store.defined("user"), *map(store.key, linker.imported)}
    found = [
        linker.own(store.record(module, *key))
        for key in sorted(keys)
        if all(isinstance(a, Var) or a == b for a, b in zip((name, arity), key, strict=True))
    ]
    if not any(found):
        raise existence_error("procedure", spec)
    return [pred for pred in found if pred and not store.routed(pred, Route.BUILTIN)]


def source_of(runtime: Runtime, pred: int) -> Iterator[str]:
    """Yield a predicate's declarations and clauses as source text."""
    store = runtime.store
    known = runtime.modules[store.module(pred)].syntax.operators
    name, arity = store.key(pred)
    indicator = show(compound("/", name, arity), known)
    clauses, modes = catalogue.clauses(runtime, pred), runtime.linker.table_modes.get(pred)
    dynamic = pred in runtime.linker.dynamic or not any(clause.source for clause in clauses)
    shows_decimals = runtime.db.is_exact or runtime.decimals.names
    if shows_decimals and listing.has_rationals(each.term for each in clauses):
        yield listing.EXACT_DECIMALS
    if (form := runtime.hooks.form_of(pred)) and form.is_forward:
        yield f":- use_module(library({form.library})).\n"
    elif dynamic:
        yield f":- dynamic {indicator}.\n"
    if modes is not None:
        yield f":- table {show(table_declaration(runtime, pred), known)}.\n"
    if dynamic or modes is not None:
        yield "\n"
    if places := catalogue.concluded_by(runtime, pred):
        yield f"% concluded by {', '.join(places)}\n"
    for clause in clauses:
        named = variables(clause.term)
        names = {variable: variable.name for variable in named if not is_made_up(variable.name)}
        yield listing.portray_clause(clause.term, known, names=names, numeral=in_source(runtime))


def table_declaration(runtime: Runtime, pred: int) -> Term:
    """Return what follows `:- table` for a predicate that is declared so."""
    name, arity = runtime.store.key(pred)
    modes = tuple(Var() if mode == "index" else mode for mode in runtime.linker.table_modes[pred])
    return Compound(name, modes) if modes else compound("/", name, arity)


def is_made_up(name: str) -> bool:
    """Say whether a variable's name is not one that a person gave it."""
    return name == "_" or (name.startswith("_G") and name[2:].isdecimal())
