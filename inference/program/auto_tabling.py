"""Automatic tabling: find the recursive predicates that tables can take over if they would loop.

They must be pure: what they reach is facts, comparisons, arithmetic, and negations and totals of
lower strata.
Recursion that takes a term apart, builds one up or counts is left alone, since watching it would
only cost time. Whether some other call can make endless terms is left to `finiteness`, which is
asked once its search shows a sign of repeating itself.
"""

from collections import defaultdict
from collections.abc import Iterable

from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.program.body_walker import NEGATIONS, Call, calls_in
from inference.program.call_graph import components, on_cycles
from inference.program.effects import is_unsteady
from inference.program.finiteness import Finiteness, Pattern
from inference.program.library import TESTS
from inference.program.linker import Linker
from kb.clauses import Key, key_of
from kb.support.time_checks import STRIDE, paced, safepoint
from kb.terms import Compound, Term, Var, variables

AUTOMATIC = Route.WATCHED | Route.TABLED
AGGREGATE = "aggregate_all", 3
TOTALS = (("count", 0), ("sum", 1), ("max", 1), ("min", 1))
SUBGOALS: dict[Key, tuple[Term, ...]] = {
    **dict.fromkeys(NEGATIONS, (0,)),
    ("forall", 2): (0, 0),
    AGGREGATE: ("?", 0, "?"),
}


class Summary:
    """What a predicate calls, whether it is pure, and whether it may build terms or numbers.

    It covers the predicate's own clauses or, once analysed, all that they reach.
    """

    def __init__(self, pure: bool = True) -> None:
        self.calls: set[int] = set()
        self.tested: set[int] = set()  # calls under negation or in a condition
        self.shifting: set[int] = set()  # calls that get parts of the head, or more, or that count
        self.pure = pure
        self.builds = False
        self.witnesses: set[int] = set()  # the ranks of the clauses from which all this follows

    def extent(self) -> tuple[int, int, int, bool, bool]:
        return len(self.calls), len(self.tested), len(self.shifting), self.pure, self.builds


def _depths(terms: Iterable[Term]) -> set[tuple[Var, int]]:
    """Return each variable with each depth at which it stands, arguments being at depth 0."""
    found = set()
    pending = [(term, 0) for term in terms]
    visited = set()  # a term may share its parts
    while pending:
        if len(pending) % STRIDE == STRIDE - 1:
            safepoint()
        term, depth = pending.pop()
        if (id(term), depth) in visited:
            continue
        visited.add((id(term), depth))
        if isinstance(term, Var):
            found.add((term, depth))
        elif isinstance(term, Compound):
            pending += [(part, depth + 1) for part in term.args]
        elif isinstance(term, list):
            pending += [(part, depth + 1 + place) for place, part in enumerate(paced(term))]
    return found


def _is_nested(depths: set[tuple[Var, int]]) -> bool:
    return any(depth for _, depth in depths)


def _changes_variable_depth(head: set[tuple[Var, int]], call: set[tuple[Var, int]]) -> bool:
    """Tell whether a variable stands at one depth in a head, and at another in a call."""
    both = head | call
    return len({variable for variable, _ in both}) < len(both)


def _arithmetic(calls: list[Call], head: set[Var]) -> tuple[set[Var], set[Var]]:
    """Return the results of a clause's `is` goals, and what those in its head are made from."""
    results, sources = set[Var](), set[Var]()
    for call in reversed(calls):
        if call.key == ("is", 2) and isinstance(result := call.args[0], Var):
            results.add(result)
            if result in head or result in sources:
                sources.update(variables(call.args[1]))
    return results, sources


class AutoTabling:
    """Decides which recursive predicates are tabled, or watched and tabled if they loop.

    Its summaries are updated as each clause is added, so that asserting a rule does not discard
    them all.
    """

    def __init__(self, linker: Linker, enabled: bool) -> None:
        self._linker, self._store = linker, linker.store
        self._enabled = enabled
        self._summaries: dict[int, Summary] = {}
        self._closures: dict[int, Summary] = {}
        self._cycles: dict[int, int] = {}  # a member of each recursive predicate's component
        self._finite: dict[Pattern, bool] = {}
        self._dependents: defaultdict[int, set[int]] = defaultdict(set)
        self._namers: defaultdict[int, set[int]] = defaultdict(set)  # the callers of each functor
        linker.on_redefined.append(self._redefined)

    def is_finite(self, pred: int, ground: tuple[bool, ...]) -> bool:
        """Tell whether a call is pure, and leads to only so many different calls and answers."""
        if pred not in self._closures:
            self.analyse(pred)
        closure = self._closures[pred]
        if not (closure.pure and closure.builds):
            return closure.pure
        if (pred, ground) not in self._finite:
            analysis = Finiteness(self._linker, lambda each: self._cycles.get(each, 0))
            self._finite[pred, ground] = analysis.is_finite((pred, ground))
        return self._finite[pred, ground]

    def always_ends(self, pred: int) -> bool:
        """Tell whether tables would take over any search of a predicate, and be finite."""
        closure = self._closures.get(pred)
        if closure is None or not self._store.routed(pred, AUTOMATIC | Route.MODED):
            return False
        if pred in self._linker.table_modes:
            return closure.pure and not closure.builds
        return self._is_always_finite(pred)

    def _is_always_finite(self, pred: int) -> bool:
        return self.is_finite(pred, (False,) * self._store.key(pred)[1])

    def rule_changed(self, pred: int, clause: int, is_rule: bool, added: bool) -> None:
        store = self._store
        self._finite.clear()
        summary = self._summaries.get(pred)
        if summary and added:
            if not self._widens(summary, pred, clause):
                return
        elif summary and store.get(clause, Clause.RANK) not in summary.witnesses:
            return
        elif is_rule:
            self._summaries.pop(pred, None)
        elif not added:
            return
        self._forget(pred)

    def _redefined(self, record: int) -> None:
        self._summaries.pop(record, None)
        self._forget(record)
        for dependent in self._namers.pop(self._store.get(record, Pred.FUNCTOR), ()):
            self._summaries.pop(dependent, None)
            self._forget(dependent)

    def _forget(self, pred: int) -> None:
        self._finite.clear()
        pending = [pred]
        while pending and self._enabled:
            pred = pending.pop()
            if not self._store.routed(pred, Route.UNDEFINED) and not self._store.is_library(pred):
                self._store.reroute(pred, add=Route.UNANALYSED)
            self._closures.pop(pred, None)
            pending += self._dependents.pop(pred, ())

    def _summary(self, pred: int) -> Summary:
        summary = self._summaries.get(pred)
        if summary is None:
            summary = Summary(pure=not self._store.routed(pred, Route.BUILTIN))
            clauses = self._store.clauses(pred, Shape.OPEN)
            middle = len(clauses) // 2  # witnesses from here outlast retraction from either end
            for clause in clauses[middle:] + clauses[:middle]:
                self._widens(summary, pred, clause)
                if not summary.pure:
                    break
            self._summaries[pred] = summary
        return summary

    def _widens(self, summary: Summary, pred: int, clause: int) -> bool:
        """Add a clause to a summary, and tell whether that changed the summary."""
        before = summary.extent()
        self._absorb(summary, pred, clause)
        if is_wider := summary.extent() != before:
            summary.witnesses.add(self._store.get(clause, Clause.RANK))
        return is_wider

    def _absorb(self, summary: Summary, pred: int, clause: int) -> None:
        store = self._store
        if not summary.pure or (summary.builds and store.shape(clause) != Shape.RULE):
            return
        arguments, body = store.contents(clause)
        head = _depths(arguments)
        summary.builds |= _is_nested(head)
        calls = calls_in(body, store.module(pred), self._goal_marks)
        results, sources = _arithmetic(calls, {variable for variable, _ in head})
        if not sources.isdisjoint(variable for variable, _ in head):
            summary.pure = False
            return
        for call in calls:
            record = store.record(call.module, *call.key)
            self._namers[store.get(record, Pred.FUNCTOR)].add(pred)
            callee, depths = self._linker.own(record), _depths(call.args)
            if callee:
                summary.calls.add(callee)
                if not call.monotone:
                    summary.tested.add(callee)
                counts = any(each in results or each in sources for each, _ in depths)
                if counts or _changes_variable_depth(head, depths):
                    summary.shifting.add(callee)
            elif call.key == AGGREGATE and key_of(call.args[0]) in TOTALS:
                summary.builds |= key_of(call.args[0]) != ("count", 0)
                continue
            elif call.key in SUBGOALS and call.key != AGGREGATE:
                continue
            elif call.key == ("is", 2) and not is_unsteady(call):
                summary.builds = True
            elif call.key not in TESTS or call.is_unknown:
                summary.pure = False
                return
            is_member = not callee and call.key[0].startswith("member")
            summary.builds |= _is_nested(depths) or is_member

    def _goal_marks(self, module: str, key: Key) -> tuple[Term, ...]:
        """Mark the arguments that are goals in a negation or an aggregate, and in nothing else.

        No other meta-predicate is pure, so their goals need not be looked at.
        """
        is_bundled = key in SUBGOALS and not self._linker.own(self._store.record(module, *key))
        return SUBGOALS[key] if is_bundled else ()

    def _callees(self, pred: int) -> Iterable[int]:
        summary = self._summary(pred)
        return [callee for callee in summary.calls if callee not in self._closures and summary.pure]

    def analyse(self, pred: int) -> None:
        """Decide whether a predicate, and each that it reaches, is tabled, watched or neither."""
        for members in components([pred], self._callees):
            closure = self._close_over(members)
            inside = set(members)
            candidate = closure.pure and not closure.shifting & inside
            declared = inside & self._linker.table_modes.keys()
            rest = inside - declared
            looping = on_cycles({member: self._summary(member).calls & rest for member in rest})
            is_cycle = len(members) > 1 or members[0] in self._summary(members[0]).calls
            component = min(members)
            self._closures.update(dict.fromkeys(members, closure))
            self._cycles.update(dict.fromkeys(members, component * is_cycle))
            for member in members:
                self._store.reroute(member, remove=Route.UNANALYSED)
                if member in rest:
                    route = Route.TABLED if declared else Route.WATCHED
                    wanted = route if candidate and member in looping else 0
                    if wanted == Route.TABLED and not self._is_always_finite(member):
                        wanted = 0
                    self._store.reroute(member, add=wanted, remove=AUTOMATIC)
                    self._store.set(member, Pred.COMPONENT, component << 1 | closure.builds)

    def _close_over(self, members: list[int]) -> Summary:
        closure = Summary()
        inside = set(members)
        for member in members:
            summary = self._summary(member)
            closure.shifting |= summary.shifting
            closure.pure &= summary.pure and not summary.tested & inside
            closure.builds |= summary.builds
            for callee in summary.calls if summary.pure else ():
                self._dependents[callee].add(member)
                if callee not in inside:
                    closure.pure &= self._closures[callee].pure
                    closure.builds |= self._closures[callee].builds
        return closure
