"""What a call of the library can read besides its arguments, so that a table can follow that.

This is worked out from the library's own clauses and from how each builtin is declared.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inference.kernel.constants.layout import Route
from inference.program.builtins import find_builtin
from kb.clauses import Goal, called, goals, head_of, key_of, parts, unqualified
from kb.terms import String, Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

# A predicate that is given the caller's module may read anything in it, unless it is one of these.
WRITING = ("assert", "asserta", "assertz")
INSPECTING = ("clause", "retract", "retractall")  # the predicate that their first argument names
FORMATTING = ("format", "sformat", "ansi_format", "debug")  # only the goals of `~@`


@dataclass
class Reads:
    records: set[int] = field(default_factory=set)  # whose clauses are read as data
    anything: bool = False  # in the program
    backtrackable: bool = False  # the global variables of a query
    outside: bool = False  # files or the clock

    def add(self, other: "Reads") -> None:
        self.records |= other.records
        self.anything |= other.anything
        self.backtrackable |= other.backtrackable
        self.outside |= other.outside


class Library:
    def __init__(self, runtime: "Runtime") -> None:
        self._store = runtime.store
        self._linker = runtime.linker
        self._known: dict[int, Reads] = {}

    def reads(self, pred: int, goal: Goal) -> Reads:
        """Return what a program's call of a library predicate reads, but for its goal arguments."""
        found = Reads()
        name, arguments = parts(goal.term) or ("", ())
        if name in INSPECTING:
            self._inspect(goal.module, arguments[0], found)
        elif ":" in self._linker.metas.get(pred, ()) and name not in WRITING:
            found.anything = name not in FORMATTING or _may_call(arguments[-2])
        if name not in INSPECTING:
            if pred not in self._known:
                self._known[pred] = self._closure(pred)
            found.add(self._known[pred])
        if self._store.routed(pred, Route.EFFECT):  # it may print, and so call portray/1
            portray = self._store.record("user", "portray", 1)
            found.records.add(portray)
            found.anything |= bool(self._linker.own(portray))
        return found

    def _inspect(self, module: str, clause: Term, found: Reads) -> None:
        module, clause = unqualified(clause, module)
        module, head = unqualified(head_of(clause), module)
        key = key_of(head)
        if key is None or key == (":", 2):
            found.anything = True
        else:
            record = self._store.record(module, *key)
            found.records |= {record, self._linker.own(record) or self._store.record("user", *key)}

    def _closure(self, start: int) -> Reads:
        """A goal that the library holds in a variable was given to it, so its caller counts it."""
        store, found, pending, seen = self._store, Reads(), [start], set[int]()
        while pending:
            if (pred := pending.pop()) in seen:
                continue
            seen.add(pred)
            if not store.is_library(pred):
                found.anything = True
            elif pred in self._linker.dynamic:
                found.records.add(pred)
            elif not store.routed(pred, Route.BUILTIN):
                pending += self._callees(pred)
            elif entry := find_builtin(key := store.key(pred)):
                found.outside |= entry.reads_outside
                found.backtrackable |= key == ("$query_globals", 1)
                found.anything |= entry.kind == "runtime" and entry.pure
        return found

    def _callees(self, pred: int) -> Iterator[int]:
        store = self._store
        pending = [x for _, body in store.rules(pred) for x in goals(body, store.module(pred))]
        while pending:
            module, term, _ = pending.pop()
            name, arguments = parts(term) or (":", (term, term))
            if name == ":":
                continue
            record = store.record(module, name, len(arguments))
            yield (callee := self._linker.find(record) or record)
            for mark, argument in zip(self._linker.metas.get(callee, ()), arguments, strict=False):
                pending += called(0 if name in INSPECTING else mark, argument, module)


def _may_call(template: Term) -> bool:
    text = template.text if isinstance(template, String) else template
    return not isinstance(text, str) or "@" in text
