"""The undecided rows that a negation or an aggregate would have looked at, had they given facts.

The rules show which facts a goal may read. Only if an undecided row could be among them is the goal
run again, traced and without effects, to see which calls it really makes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from inference.errors import LimitError, PrologError
from inference.explain.doubts import AGGREGATES, Doubt
from inference.explain.substitution import Substitution
from inference.program.fact_patterns import survey
from inference.runtime.solutions import variant_key
from kb.clauses import Key, key_of, operands, parts, unqualified
from kb.terms import Compound, Term, Var, compound, variables

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

UNTRACED = {("distinct", 1), ("distinct", 2), ("findall", 4), ("aggregate_all", 4)}
Entry = tuple[Doubt, Sequence[Term | None]]  # a fact that a row would have given


class Lookups:
    def __init__(self, runtime: "Runtime", doubts: Sequence[Doubt]) -> None:
        self._runtime = runtime
        self._facts: defaultdict[Key, list[Entry]] = defaultdict(list)
        self._keyed: defaultdict[object, list[Doubt]] = defaultdict(list)
        self._indexes: dict[tuple[Key, int], defaultdict[object, list[Entry]]] = {}
        self._reads: dict[tuple[str, Key], tuple[list[Var], list[Compound] | None]] = {}
        for doubt in doubts:
            for name, cells in doubt.row.facts:
                self._facts[name, len(cells)].append((doubt, cells))
            if not isinstance(doubt.row.key, list):
                self._keyed[variant_key((doubt.key,))].append(doubt)
        tables = {doubt.preds for doubt in doubts}
        self._keys = {preds: {*map(runtime.store.key, preds)} for preds in tables}
        self._tables = set[Key]().union(*self._keys.values())

    def made_by(self, goal: Term) -> list[Doubt]:
        """Return the rows that the first call to meet any would have met.

        An aggregate over a whole table is about the rows that are decided, and so meets none.
        """
        module, goal = unqualified(goal, "user")
        if not self._may_meet(module, goal):
            return []
        is_aggregate = isinstance(goal, Compound) and goal.functor in AGGREGATES
        pending: list[Term] = [compound(":", module, goal)]
        seen: set[object] = set()
        while pending:
            if (key := variant_key((inner := pending.pop(),))) not in seen:
                seen.add(key)
                if met := self._trace(module, inner, pending, is_aggregate):
                    return met
        return []

    def _trace(
        self, module: str, goal: Term, pending: list[Term], is_aggregate: bool
    ) -> list[Doubt]:
        met: list[Doubt] = []

        def watch(port: str, _: int, call: Term) -> None:
            if port != "call":
                return
            if isinstance(call, Compound) and key_of(call) in self._tables:
                if not (is_aggregate and all(isinstance(each, Var) for each in call.args)):
                    met.extend(self._matching(call))
                if met:
                    raise _Met
            pending.extend(self._hidden(module, call))

        runtime = self._runtime
        traced = compound("$trace", compound(":", "system", compound(",", goal, "fail")))
        search = runtime.search(traced, "system", [], runtime.limits, {})
        search.tracer = watch
        search.forbid_effects()
        try:
            search.next()
        except _Met:
            pass
        except PrologError as error:
            if isinstance(error, LimitError):
                raise
            match error.term:  # what comes after an effect is unknown, so it may be any lookup
                case Compound("error", ("has_effect", _)):
                    reads = self._patterns(module, goal) or ()
                    return [doubt for read in reads for doubt in self._matching(read)]
        finally:
            search.close()
        return met

    def _matching(self, call: Compound) -> list[Doubt]:
        """A call with a row's key meets that row. Any other must agree with the row's cells."""
        key = call.functor, len(call.args)
        given = {
            place: variant_key((each,))
            for place, each in enumerate(call.args)
            if not (isinstance(each, Var) or (isinstance(each, Compound) and variables(each)))
        }
        if named := [d for d in self._keyed.get(given.get(0), ()) if key in self._keys[d.preds]]:
            return named
        entries = self._facts.get(key, [])
        for place, value in given.items():
            index = self._index(key, place)
            if not (entries := index.get(value, []) + index.get(None, [])):
                return []
        return [
            doubt
            for doubt, cells in entries
            if all(_cell_key(cells[place]) in (None, given[place]) for place in given)
        ]

    def _index(self, key: Key, place: int) -> dict[object, list[Entry]]:
        if (key, place) not in self._indexes:
            index = self._indexes[key, place] = defaultdict(list)
            for entry in self._facts.get(key, ()):
                index[_cell_key(entry[1][place])].append(entry)
        return self._indexes[key, place]

    def _hidden(self, module: str, call: Term) -> Iterator[Term]:
        """Yield the goals behind a call that a trace takes for a single step."""
        runtime, (name, arguments) = self._runtime, parts(call) or ("", ())
        pred = runtime.linker.find(runtime.store.record(module, name, len(arguments)))
        for rule in runtime.hooks.forward_rules(pred):
            yield compound(
                ":", rule.module, compound(",", compound("=", rule.head, call), rule.body)
            )
        is_library = name != "call" and pred and runtime.store.is_library(pred)
        for place, mark in enumerate(runtime.linker.metas.get(pred, ()) if is_library else ()):
            if mark == 0 and (name, len(arguments)) in UNTRACED:
                yield compound(":", module, arguments[place])
            elif isinstance(mark, int) and mark:  # as maplist/3 does, with an item of each list
                lists = [each if isinstance(each, list) else [] for each in arguments[place + 1 :]]
                for items in zip_longest(*lists[:mark]):
                    values = [Var() if each is None else each for each in items]
                    values += [Var() for _ in range(mark - len(values))]
                    yield compound(":", module, compound("call", arguments[place], *values))

    def _may_meet(self, module: str, goal: Term) -> bool:
        for each in operands(goal, ",", ";"):
            patterns = self._patterns(*unqualified(each, module))
            if patterns is None or any(map(self._matching, patterns)):
                return True
        return False

    def _patterns(self, module: str, goal: Term) -> list[Compound] | None:
        """Return the calls to those tables that a goal may make, or None if there is no telling."""
        runtime, (name, arguments) = self._runtime, parts(goal) or (":", (goal, goal))
        key = module, (name, len(arguments))
        if key not in self._reads:
            pred = runtime.linker.find(runtime.store.record(module, *key[1]))
            if not pred or pred in runtime.linker.metas:
                return self._surveyed(module, goal)
            own = [Var() for _ in arguments]
            self._reads[key] = own, self._surveyed(module, compound(name, *own) if own else name)
        own, patterns = self._reads[key]
        values: dict[Any, Term] = dict(zip(own, arguments, strict=True))
        return patterns and [
            Compound(each.functor, tuple(_given(part, values) for part in each.args))
            for each in patterns
        ]

    def _surveyed(self, module: str, goal: Term) -> list[Compound] | None:
        found = survey(self._runtime, module, goal, set(variables(goal)), is_declaring=False)
        if found.reads_anything or any(
            self._runtime.hooks.forward_rules(read.pred) for read in found.reads
        ):
            return None
        patterns = (unqualified(read.pattern, module)[1] for read in found.reads)
        return [x for x in patterns if isinstance(x, Compound) and key_of(x) in self._tables]


class _Met(Exception):
    """Ends a trace early."""


def _cell_key(cell: Term | None) -> object:
    return None if cell is None else variant_key((cell,))


def _given(part: Term, values: dict[Any, Term]) -> Term:
    return values.get(part, part) if isinstance(part, Var) else Substitution(values).apply(part)
