"""Follow values through the rules, to find which columns and constants are compared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from inference.program.body_walker import Call
from inference.program.call_graph import RuleCalls
from inference.runtime.runtime import Runtime
from kb.terms import Compound, Term, Var

# The goals that compare two of their arguments, or make one a list of the other's values
COMPARING = {
    **{(name, 2): (0, 1) for name in ("=", "==", "\\=", "\\==", "dif", "member", "memberchk")},
    **{(name, 2): (0, 1) for name in ("sort", "msort", "list_to_set", "subset")},
    **{(name, 3): (0, 1) for name in ("subtract", "intersection")},
    **{(name, 3): (0, 2) for name in ("findall", "bagof", "setof")},
}
# The goals that call their first argument on the items of so many lists
MAPPING = {("include", 3): 1, ("exclude", 3): 1, ("partition", 4): 1, ("foldl", 4): 1}
MAPPING |= {("maplist", lists + 1): lists for lists in (1, 2, 3)}


class Argument(NamedTuple):
    """One argument position of a predicate, such as a table's column."""

    pred: int
    place: int


class Constant(NamedTuple):
    """A value that is written in a clause. Its `kind` keeps 1 apart from 1.0."""

    value: Term
    kind: type
    origin: int


class Use(NamedTuple):
    """A place where a value is matched. If it is `tested`, a mismatch may make something hold."""

    end: Argument | Constant
    is_tested: bool
    call: Call | None = None  # none for a head, or for a constant that is an argument


class Step(NamedTuple):
    """Where an argument's value is used next, inside a rule with this `head`."""

    head: tuple[Term, ...]
    use: Use


Ends = dict[Argument | Constant, bool]  # each with whether it is reached through a test


class DataFlow:
    """Follows values through a program's rules, to find what each is matched with.

    `comparisons` are those that involve `tables`.
    """

    def __init__(self, runtime: Runtime, rules: Sequence[RuleCalls], tables: set[int]) -> None:
        self._runtime = runtime
        self._next: defaultdict[Argument, list[Step]] = defaultdict(list)
        self._equated: dict[int, set[tuple[int, int]]] = {}  # arguments, as by `same(X, X)`
        for rule in rules:
            if pairs := set(_equated(rule, self.uses(rule))):
                self._equated.setdefault(rule.pred, set()).update(pairs)
        groups: list[list[Use]] = []
        for rule in rules:
            uses = self.uses(rule)
            groups += {id(group): group for group in uses.values()}.values()
            for place, term in enumerate(rule.args):
                into = uses.get(term, []) if isinstance(term, Var) else _constants(term, rule, None)
                self._next[Argument(rule.pred, place)] += (Step(rule.args, use) for use in into)
        self._leading = self._leading_to(tables)
        self._tables = tables
        self.comparisons = [pair for group in groups for pair in self.pairs(group)]

    def uses(self, rule: RuleCalls) -> dict[object, list[Use]]:
        """Return the uses of each variable of a rule, and of each constant that a call is given."""
        store, linker = self._runtime.store, self._runtime.linker
        uses: dict[object, list[Use]] = {}
        is_cut = any(call.key == ("!", 0) for call in rule.calls)
        mapped = {  # the lists whose items a closure is given
            id(call.args[0]): call.args[1 : 1 + MAPPING[call.key]]
            for call in rule.calls
            if call.key in MAPPING and call.args
        }
        for call in rule.calls:
            is_tested = is_cut or bool(call.enclosed or call.branch)
            args = call.args + mapped.get(call.enclosed, ())[: call.key[1] - len(call.args)]
            pred = linker.own(store.record(call.module, *call.key))
            for place, term in enumerate(args if pred else ()):
                use = Use(Argument(pred, place), is_tested, call)
                if isinstance(term, Var):
                    uses.setdefault(term, []).append(use)
                for constant in _constants(term, rule, None):
                    uses[object()] = [constant, use]
            builtin = {COMPARING[call.key]} if call.key in COMPARING else set()
            for first, second in self._equated.get(pred, ()) if pred else builtin:
                if second < len(args):
                    _compare(uses, args[first], args[second], rule, call)
        return uses

    def pairs(self, uses: list[Use]) -> Iterator[tuple[Ends, Ends]]:
        """Yield the ends of each two uses that one value can meet, if a table is among them."""
        if any(map(self._leads_to_table, uses)):
            for one, other in combinations(uses, 2):
                is_apart = one.call and other.call and one.call.excludes(other.call)
                if not is_apart and (self._leads_to_table(one) or self._leads_to_table(other)):
                    yield self.ends(one), self.ends(other)

    def _leads_to_table(self, use: Use) -> bool:
        end = use.end
        return isinstance(end, Argument) and (end.pred in self._tables or end in self._leading)

    def ends(self, use: Use) -> Ends:
        """Return every argument and constant that a value is matched with, from one use onwards."""
        found: Ends = {}
        seen: set[tuple[object, int, bool]] = set()
        pending = [use]
        while pending:
            end, is_tested, call = pending.pop()
            if (end, id(call), is_tested) in seen:
                continue
            seen.add((end, id(call), is_tested))
            found[end] = is_tested or found.get(end, False)
            if isinstance(end, Argument):
                pending += (
                    step.use._replace(is_tested=is_tested or step.use.is_tested)
                    for step in self._next.get(end, ())
                    if not (call and _clash(call.args, step.head, end.place))
                )
        return found

    def _leading_to(self, tables: set[int]) -> set[Argument]:
        before: defaultdict[Argument, list[Argument]] = defaultdict(list)
        for argument, steps in self._next.items():
            for _, use in steps:
                if isinstance(use.end, Argument):
                    before[use.end].append(argument)
        found: set[Argument] = set()
        pending = [argument for argument in before if argument.pred in tables]
        while pending:
            if (argument := pending.pop()) not in found:
                found.add(argument)
                pending += before.get(argument, ())
        return found


def _constants(term: Term, rule: RuleCalls, call: Call | None) -> list[Use]:
    """Return a term that a cell could be, or those that are the items of a list."""
    items = term if isinstance(term, list) else [term]
    return [Use(constant(item, rule.origin), False, call) for item in items if is_cell(item)]


def constant(value: Term, origin: int) -> Constant:
    return Constant(value, type(value), origin)


def is_cell(term: Term) -> bool:
    if isinstance(term, Compound):
        return term.functor == "date" and [*map(type, term.args)] == [int] * 3
    return not isinstance(term, Var | list)


def _clash(args: Sequence[Term], head: Sequence[Term], place: int) -> bool:
    """Tell whether a call cannot match a head, because they have different atoms elsewhere."""
    return any(
        type(one) is str and type(other) is str and one != other and at != place
        for at, (one, other) in enumerate(zip(args, head, strict=False))
    )


def _equated(rule: RuleCalls, uses: dict[object, list[Use]]) -> Iterator[tuple[int, int]]:
    """Yield each two places of a rule's head whose values it compares."""
    named = [(place, term) for place, term in enumerate(rule.args) if isinstance(term, Var)]
    for (first, one), (second, other) in combinations(named, 2):
        if one is other or (one in uses and uses[one] is uses.get(other)):
            yield first, second


def _compare(
    uses: dict[object, list[Use]], left: Term, right: Term, rule: RuleCalls, call: Call
) -> None:
    if isinstance(left, Var) and isinstance(right, Var):
        _join(uses, left, right)
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Var):
            uses.setdefault(one, []).extend(_constants(other, rule, call))


def _join(uses: dict[object, list[Use]], left: Var, right: Var) -> None:
    """Give two variables, and those already joined with them, one list of uses."""
    kept, gone = uses.setdefault(left, []), uses.setdefault(right, [])
    if kept is not gone:
        kept += gone
        uses.update({key: kept for key, each in uses.items() if each is gone})
