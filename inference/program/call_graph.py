"""The call graph: which predicate calls which. Each predicate's calls are found once and cached.

Tabling, the checks, drawings, forward rules and interviews all ask it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.program import library
from inference.program.body_walker import Call, calls_in
from inference.program.extensions import Hooks
from inference.program.linker import Linker
from kb.clauses import Key, key_of, most_general, parts
from kb.terms import Compound, Term

MODE_ARITIES = {"lattice": 3, "po": 2}  # of the predicate that such a table mode names


class RuleCalls(NamedTuple):
    """The calls in one rule of `pred`, whose head has `args`. A query has no `pred`."""

    pred: int
    args: tuple[Term, ...]
    calls: list[Call]
    origin: int


class Reach:
    """The predicates that some calls can lead to, as far as can be seen without running them.

    Calls of the library are listed, but its clauses are not entered.
    """

    def __init__(self) -> None:
        self.records: set[int] = set()  # a change to any of them may change an answer
        self.own: set[int] = set()  # the program's predicates that are called
        self.library: list[tuple[int, Call]] = []  # each call with its predicate
        self.has_unknown = False  # it calls a goal that is not known until it runs
        self.has_python = False  # it calls a function whose answers may differ in the next query


class CallGraph:
    """Finds and caches the calls in each predicate's rules, and what those calls lead to."""

    def __init__(self, linker: Linker, hooks: Hooks) -> None:
        self._linker, self._store, self._hooks = linker, linker.store, hooks
        self.revision = 0  # advances whenever what calls what may have changed
        self._rules: dict[int, tuple[object, list[RuleCalls]]] = {}  # each as of a state
        self._called: tuple[int, set[Key]] = -1, set()  # as of a revision
        linker.on_redefined.append(self.advance)

    def advance(self, pred: int) -> None:
        """Start a new revision, because a predicate's rules or meaning have changed."""
        self.revision += 1
        self._rules.clear()

    def marks(self, module: str, key: Key) -> Sequence[Term]:
        """Return which arguments of a predicate are goals. Nothing is loaded to find that out."""
        store = self._store
        pred = self._linker.last_link(store.record(module, *key))
        if store.routed(pred, Route.UNDEFINED):
            marks = library.bundled_marks(store.key(pred)) or ()
        else:
            marks = self._linker.metas.get(pred, ())
        return marks if set(marks) - {"?", ":"} else ()

    def calls_in(self, body: Term, module: str, extra: int = 0) -> list[Call]:
        """Return the calls of a body, as `body_walker.calls_in` does."""
        return calls_in(body, module, self.marks, extra)

    def rules(self, pred: int) -> list[RuleCalls]:
        """Return the calls of each of a predicate's clauses that has a body or a variable.

        A clause that holds an indirect rule is given once for each predicate that it concludes.
        """
        state = self._store.get(pred, Pred.CHANGED), self._store.db.floats_until
        known = self._rules.get(pred)
        if known is None or known[0] != state:
            known = self._rules[pred] = state, list(self._read_rules(pred))
        return known[1]

    def _read_rules(self, pred: int) -> Iterator[RuleCalls]:
        store, form = self._store, self._hooks.form_of(pred)
        module = store.module(pred)
        for clause in store.clauses(pred, Shape.FLAT if form and form.is_forward else Shape.OPEN):
            arguments, body = store.contents(clause)
            origin = store.get(clause, Clause.ORIGIN)
            if form is None:
                yield RuleCalls(pred, tuple(arguments), self.calls_in(body, module), origin)
                continue
            held = Compound(store.key(pred)[0], tuple(arguments))
            heads, body = form.take_apart(held, body, module)
            calls = self.calls_in(body, module)
            for head in heads or ["true"]:
                owner = self._linker.own(store.record(module, *key_of(head) or ("true", 0)))
                yield RuleCalls(owner or pred, (parts(head) or ("", ()))[1], calls, origin)

    def all_rules(self) -> list[RuleCalls]:
        """Return the rules of the whole program, whether loaded from a source or added later."""
        return [rule for pred in self._store.own_preds() for rule in self.rules(pred)]

    def called_names(self) -> set[Key]:
        """Return the name and arity of every goal in the program's rules."""
        if self._called[0] != self.revision:
            calls = (call for rule in self.all_rules() for call in rule.calls)
            self._called = self.revision, {call.key for call in calls}
        return self._called[1]

    def reach(self, pred: int) -> Reach:
        """Return every predicate that calling a predicate can lead to, itself included."""
        store = self._store
        return self.reach_of_goal(most_general(*store.key(pred)), store.module(pred))

    def reach_of_goal(self, goal: Term, module: str) -> Reach:
        """Return every predicate that a goal can lead to, loading the library files it uses."""
        reach = Reach()
        pending = self.calls_in(goal, module)
        while pending:
            if callee := self._follow(pending, reach):
                pending += self._calls_of(callee, reach)
        return reach

    def first_step(self, pred: int) -> Reach:
        """Return what a predicate's own clauses call, without going on into their clauses."""
        store, reach = self._store, Reach()
        if store.is_library(pred):
            return self.reach(pred)
        reach.records = {pred, store.record("user", *store.key(pred))}
        pending = [*self._calls_of(pred, reach)]
        while pending:
            self._follow(pending, reach)
        return reach

    def _follow(self, pending: list[Call], reach: Reach) -> int:
        """Move a call from `pending` to a reach. Return the program's predicate if it is new."""
        store, call = self._store, pending.pop()
        reach.has_unknown |= call.is_unknown
        if call.key in library.FIXED_TESTS:
            return 0
        record = store.record(call.module, *call.key)
        callee = self._linker.find(record)
        reach.records |= {record, store.record("user", *call.key), callee or record}
        if callee and store.is_library(callee):
            reach.library.append((callee, call))
            if call.key[0] == "clause":  # an interpreter goes on to run what it reads
                pending += self.calls_in(call.all_args[0], call.module)
        elif callee and callee not in reach.own:
            reach.own.add(callee)
            is_python = store.routed(callee, Route.BUILTIN)
            reach.has_python |= is_python and callee not in self._linker.pure_functions
            return callee
        return 0

    def _calls_of(self, pred: int, reach: Reach) -> Iterator[Call]:
        """Yield the calls that calling one of the program's predicates can make."""
        for rule in self.rules(pred):
            yield from rule.calls
        for mode in self._linker.table_modes.get(pred, ()):
            if isinstance(mode, Compound):
                module = self._store.module(pred)
                yield from self.calls_in(mode.args[0], module, MODE_ARITIES[mode.functor])
        for indirect in self._hooks.factor_rules(pred):
            reach.records.add(indirect.holder)
            yield from self.calls_in(indirect.body, indirect.module)


def components(
    roots: Iterable[int], successors: Callable[[int], Iterable[int]]
) -> Iterator[list[int]]:
    """Yield the strongly connected components that `roots` reach, each after those it reaches."""
    places: dict[int, int] = {}  # on `open_nodes`; -1 once a node's component is known
    open_nodes: list[int] = []
    starts: list[int] = []
    path: list[tuple[int | None, Iterator[int]]] = [(None, iter(roots))]
    while path:
        node, remaining = path[-1]
        following = next(remaining, None)
        if following is None:
            path.pop()
            if node is not None and starts[-1] == places[node]:
                members = open_nodes[starts.pop() :]
                del open_nodes[-len(members) :]
                places.update(dict.fromkeys(members, -1))
                yield members
        elif following not in places:
            places[following] = len(open_nodes)
            starts.append(len(open_nodes))
            open_nodes.append(following)
            path.append((following, iter(successors(following))))
        elif places[following] >= 0:
            while starts[-1] > places[following]:
                starts.pop()


def on_cycles(graph: Mapping[int, Set[int]]) -> set[int]:
    """Return the nodes that can reach themselves."""
    return {
        node
        for members in components(graph, graph.__getitem__)
        for node in members
        if len(members) > 1 or node in graph[node]
    }
