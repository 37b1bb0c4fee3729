"""Describing a program's predicates and clauses to the tools that show them."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from inference.kernel.constants import layout
from inference.program import library
from inference.program.builtins import all_builtins, find_builtin
from kb.clauses import Key
from kb.doc_comments import Doc, read_docs
from kb.sources import bundled_source
from kb.terms import Term, variables

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@dataclass(frozen=True)
class PredicateInfo:
    name: str
    arity: int
    doc: Doc | None
    clauses: int
    builtin: bool


@dataclass(frozen=True)
class Clause:
    """`source` is `file:line`, and `reason` the sentence of a `% @reason` comment.

    The source of a conclusion is the first forward rule for its predicate.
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


def own_doc(runtime: "Runtime", module: str, key: Key) -> Doc | None:
    """Return the doc comment of the program's predicate that a name means in a module."""
    pred = runtime.linker.own(runtime.store.record(module, *key))
    return (
        runtime.origins.docs.get((runtime.store.module(pred), runtime.store.key(pred)))
        if pred
        else None
    )


def predicates(runtime: "Runtime", module: str) -> list[PredicateInfo]:
    """Return what a module can call: its own predicates first, and then the bundled ones."""
    store, linker = runtime.store, runtime.linker
    keys = [*store.defined(module), *store.defined("user"), *map(store.key, linker.imported)]
    found = {}
    for key in keys:
        if pred := linker.own(store.record(module, *key)):
            count = store.get(pred, layout.Pred.LIVE)
            found[key] = PredicateInfo(*key, own_doc(runtime, module, key), count, False)
    for key in sorted({*library.exports(), *all_builtins()} - found.keys()):
        if not key[0].startswith("$"):
            found[key] = PredicateInfo(*key, bundled_doc(key), 0, True)
    return list(found.values())


def describe_clause(runtime: "Runtime", clause: int) -> Clause:
    store, origins = runtime.store, runtime.origins
    note = origins.notes.get(store.get(clause, layout.Clause.RANK))
    source = origins.cite(store.get(clause, layout.Clause.ORIGIN))
    if runtime.chainer and store.get(clause, layout.Clause.ORIGIN) == layout.Origin.DERIVED:
        source = next(iter(runtime.chainer.cite(store.get(clause, layout.Clause.OWNER))), None)
    return Clause(named_term(runtime, clause), source, note.reason if note else None)


def clauses(runtime: "Runtime", pred: int) -> list[Clause]:
    return [describe_clause(runtime, clause) for clause in runtime.store.clauses(pred)]


def named_term(runtime: "Runtime", clause: int) -> Term:
    """Return a clause with its variables named as they were written, if that is known."""
    term = runtime.store.term(clause)
    note = runtime.origins.notes.get(runtime.store.get(clause, layout.Clause.RANK))
    for variable, name in zip(variables(term), note.names if note else (), strict=False):
        object.__setattr__(variable, "name", name)  # no one else has these variables yet
    return term
