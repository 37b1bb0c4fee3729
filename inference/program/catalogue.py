"""List a program's predicates, clauses and doc comments, for help, completion and listings."""

from dataclasses import dataclass
from functools import cache

from inference.kernel.constants import layout
from inference.program import library
from inference.program.builtin_registry import all_builtins, find_builtin
from inference.program.program import Program
from kb.clauses import Key
from kb.doc_comments import Doc, read_docs
from kb.sources import bundled_source
from kb.terms import Term, variables


@dataclass(frozen=True)
class PredicateInfo:
    """A predicate's name, arity, doc comment and number of clauses, for help and listings."""

    name: str
    arity: int
    doc: Doc | None
    clauses: int
    builtin: bool


@dataclass(frozen=True)
class ClauseInfo:
    """A clause and where it came from, for listings.

    `source` is `file:line`, and `reason` the sentence of a `% @reason` comment. For a fact that
    forward rules concluded, `source` is the first forward rule for its predicate.
    """

    term: Term
    source: str | None
    reason: str | None


@cache
def _library_docs(file: str) -> dict[Key, Doc]:
    lines = bundled_source(f"library/{file}.pl").text.splitlines()
    # A line of code ends the description above it.
    docs = read_docs(line if line.startswith("%") else "% @" for line in lines)
    return {(doc.name, doc.arity): doc for doc in docs}


def bundled_doc(key: Key) -> Doc | None:
    if file := library.file_of(key):
        return _library_docs(file).get(key)
    entry = find_builtin(key)
    return entry.doc if entry else None


def own_doc(program: Program, module: str, key: Key) -> Doc | None:
    """Return the doc comment of the program's predicate that a name means in a module."""
    pred = program.linker.own(program.store.record(module, *key))
    return (
        program.origins.docs.get((program.store.module(pred), program.store.key(pred)))
        if pred
        else None
    )


def predicates(program: Program, module: str) -> list[PredicateInfo]:
    """Return what a module can call: its own predicates first, and then the bundled ones."""
    store, linker = program.store, program.linker
    keys = [*store.defined(module), *store.defined("user"), *map(store.key, linker.imported)]
    found = {}
    for key in keys:
        if pred := linker.own(store.record(module, *key)):
            count = store.get(pred, layout.Pred.LIVE)
            found[key] = PredicateInfo(*key, own_doc(program, module, key), count, False)
    for key in sorted({*library.exports(), *all_builtins()} - found.keys()):
        if not key[0].startswith("$"):
            found[key] = PredicateInfo(*key, bundled_doc(key), 0, True)
    return list(found.values())


def describe_clause(program: Program, clause: int) -> ClauseInfo:
    store, origins = program.store, program.origins
    note = origins.notes.get(store.get(clause, layout.Clause.RANK))
    source = origins.cite(store.get(clause, layout.Clause.ORIGIN))
    if store.get(clause, layout.Clause.ORIGIN) == layout.Origin.DERIVED:
        source = next(iter(concluded_by(program, store.get(clause, layout.Clause.OWNER))), None)
    return ClauseInfo(named_term(program, clause), source, note.reason if note else None)


def concluded_by(program: Program, pred: int) -> list[str]:
    """Return the places of the forward rules that conclude a predicate."""
    places = (program.origins.cite(rule.origin) for rule in program.hooks.forward_rules(pred))
    return [*dict.fromkeys(filter(None, places))]


def clauses(program: Program, pred: int) -> list[ClauseInfo]:
    return [describe_clause(program, clause) for clause in program.store.clauses(pred)]


def named_term(program: Program, clause: int) -> Term:
    """Return a clause with its variables named as they were written, if that is known."""
    term = program.store.term(clause)
    note = program.origins.notes.get(program.store.get(clause, layout.Clause.RANK))
    for variable, name in zip(variables(term), note.names if note else (), strict=False):
        object.__setattr__(variable, "name", name)  # no one else has these variables yet
    return term
