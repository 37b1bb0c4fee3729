"""What calling a bundled predicate can read or do besides binding its arguments.

Each builtin declares its `Effect`. That of a library predicate is worked out from its clauses,
through the call graph. Tables, forward rules and interviews all decide by this one property.
"""

from inference.kernel.constants.layout import Route
from inference.program.body_walker import Call
from inference.program.builtin_registry import Effect, find_builtin
from inference.program.call_graph import CallGraph, Reach
from inference.program.linker import Linker
from kb.clauses import head_of, key_of, unqualified
from kb.terms import String, Term, subterms

# A predicate that is given the caller's module may read anything in it, unless it is one of these.
ADDING = ("assert", "asserta", "assertz")
INSPECTING = ("clause", "retract", "retractall")  # the predicate that their first argument names
FORMATTING = ("format", "sformat", "ansi_format", "debug")  # only the goals of `~@`
# Arithmetic functions that give another value each time
UNSTEADY = {("random", 1), ("random_float", 0), ("cputime", 0), ("realtime", 0)}


class Effects:
    """The effects of some calls, and the predicates whose clauses they read as data."""

    def __init__(self) -> None:
        self.kinds = Effect.NONE
        self.records: set[int] = set()

    def add(self, other: "Effects") -> None:
        self.kinds |= other.kinds
        self.records |= other.records


class EffectAnalysis:
    """Works out and caches the effects of calling builtins and library predicates."""

    def __init__(self, linker: Linker, graph: CallGraph) -> None:
        self._linker, self._store, self._graph = linker, linker.store, graph
        self._known: dict[int, Effects] = {}

    def of_reach(self, reach: Reach) -> Effects:
        """Return the combined effects of all the library calls in a `Reach`."""
        found = Effects()
        for pred, call in reach.library:
            found.add(self.of_call(pred, call))
        return found

    def of_call(self, pred: int, call: Call) -> Effects:
        """Return the effects of one library call, leaving out those of its goal arguments."""
        if pred not in self._known:
            self._known[pred] = self._closure(pred)
        found, name = Effects(), call.key[0]
        if name in INSPECTING:
            found.kinds = self._known[pred].kinds & (Effect.ACTS | Effect.CHANGES_PROGRAM)
            self._inspect(call.module, call.all_args[0], found)
        else:
            found.add(self._known[pred])
            takes_module = ":" in self._linker.metas.get(pred, ()) and name not in ADDING
            if takes_module and (name not in FORMATTING or _may_call(call.all_args[-2])):
                found.kinds |= Effect.READS_PROGRAM
        if is_unsteady(call):
            found.kinds |= Effect.ACTS
        if self._store.routed(pred, Route.EFFECT):  # it may print, and so call portray/1
            portray = self._store.record("user", "portray", 1)
            found.records.add(portray)
            if self._linker.own(portray):
                found.kinds |= Effect.READS_PROGRAM
        return found

    def _inspect(self, module: str, clause: Term, found: Effects) -> None:
        module, clause = unqualified(clause, module)
        module, head = unqualified(head_of(clause), module)
        key = key_of(head)
        if key is None or key == (":", 2):
            found.kinds |= Effect.READS_PROGRAM
        else:
            record = self._store.record(module, *key)
            found.records |= {record, self._linker.own(record) or self._store.record("user", *key)}

    def _closure(self, start: int) -> Effects:
        """Return the effects of a library predicate and of all that it calls.

        A goal in a variable is skipped: the caller passed it in, so it is counted there.
        """
        store, found, pending, seen = self._store, Effects(), [start], set[int]()
        while pending:
            if (pred := pending.pop()) in seen:
                continue
            seen.add(pred)
            if not store.is_library(pred):
                found.kinds |= Effect.READS_PROGRAM
            elif pred in self._linker.dynamic:
                found.records.add(pred)
            elif not store.routed(pred, Route.BUILTIN):
                calls = self._calls_of(pred)
                if any(map(is_unsteady, calls)):
                    found.kinds |= Effect.ACTS
                records = (store.record(call.module, *call.key) for call in calls)
                pending += [self._linker.find(record) or record for record in records]
            elif entry := find_builtin(store.key(pred)):
                found.kinds |= entry.effect
        return found

    def _calls_of(self, pred: int) -> list[Call]:
        calls = [call for rule in self._graph.rules(pred) for call in rule.calls]
        for call in [each for each in calls if each.key[0] in INSPECTING]:
            calls += self._graph.calls_in(call.all_args[0], call.module)
        return calls


def is_unsteady(call: Call) -> bool:
    """Tell whether a call evaluates a random number or the clock."""
    return call.key == ("is", 2) and not UNSTEADY.isdisjoint(map(key_of, subterms(call.term)))


def _may_call(template: Term) -> bool:
    text = template.text if isinstance(template, String) else template
    return not isinstance(text, str) or "@" in text
