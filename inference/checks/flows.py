"""The facts and the constants that a value is compared with on its way through the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from inference.checks.calls import Call
from inference.checks.stored import StoredRule
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime import Runtime

# The goals that compare two of their arguments, or make one a list of the other's values
COMPARING = {
    **{(name, 2): (0, 1) for name in ("=", "==", "\\=", "\\==", "dif", "member", "memberchk")},
    **{(name, 2): (0, 1) for name in ("sort", "msort", "list_to_set", "subset")},
    **{(name, 3): (0, 1) for name in ("subtract", "intersection")},
    **{(name, 3): (0, 2) for name in ("findall", "bagof", "setof")},
}


class Argument(NamedTuple):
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


Ends = dict[Argument | Constant, bool]  # each with whether it is reached through a test


class Flows:
    """The flows of a program. Those that can reach one of the `tables` are its `meetings`."""

    def __init__(self, runtime: "Runtime", rules: Iterable[StoredRule], tables: set[int]) -> None:
        self._runtime = runtime
        self._next: defaultdict[Argument, list[Use]] = defaultdict(list)
        groups: list[list[Use]] = []
        for rule in rules:
            uses = self.uses(rule)
            groups += {id(group): group for group in uses.values()}.values()
            for place, term in enumerate(rule.args):
                into = uses.get(term, []) if isinstance(term, Var) else _constants(term, rule, None)
                self._next[Argument(rule.pred, place)] += into
        self._leading = self._leading_to(tables)
        self._tables = tables
        self.meetings = [pair for group in groups for pair in self.pairs(group)]

    def uses(self, rule: StoredRule) -> dict[object, list[Use]]:
        """Return the uses of each variable of a rule, and of each constant that a call is given."""
        store, linker = self._runtime.store, self._runtime.linker
        uses: dict[object, list[Use]] = {}
        is_cut = any(call.key == ("!", 0) for call in rule.calls)
        for call in rule.calls:
            is_tested = is_cut or bool(call.enclosed or call.branch)
            if pred := linker.own(store.record(call.module, *call.key)):
                for place, term in enumerate(call.args):
                    use = Use(Argument(pred, place), is_tested, call)
                    if isinstance(term, Var):
                        uses.setdefault(term, []).append(use)
                    for constant in _constants(term, rule, None):
                        uses[object()] = [constant, use]
            elif call.key in COMPARING and len(call.args) == call.key[1]:
                left, right = (call.args[place] for place in COMPARING[call.key])
                if isinstance(left, Var) and isinstance(right, Var):
                    _join(uses, left, right)
                for one, other in ((left, right), (right, left)):
                    if isinstance(one, Var):
                        uses.setdefault(one, []).extend(_constants(other, rule, call))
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
        """Return all that a value is matched with, from one use on."""
        found: Ends = {}
        pending = [(use.end, use.is_tested)]
        while pending:
            end, is_tested = pending.pop()
            if end not in found or is_tested > found[end]:
                found[end] = is_tested
                following = self._next.get(end, ()) if isinstance(end, Argument) else ()
                pending += ((each.end, is_tested or each.is_tested) for each in following)
        return found

    def _leading_to(self, tables: set[int]) -> set[Argument]:
        before: defaultdict[Argument, list[Argument]] = defaultdict(list)
        for argument, uses in self._next.items():
            for use in uses:
                if isinstance(use.end, Argument):
                    before[use.end].append(argument)
        found: set[Argument] = set()
        pending = [argument for argument in before if argument.pred in tables]
        while pending:
            if (argument := pending.pop()) not in found:
                found.add(argument)
                pending += before.get(argument, ())
        return found


def _constants(term: Term, rule: StoredRule, call: Call | None) -> list[Use]:
    """Return a term that a cell could be, or those that are the items of a list."""
    items = term if isinstance(term, list) else [term]
    return [Use(constant(item, rule.origin), False, call) for item in items if is_cell(item)]


def constant(value: Term, origin: int) -> Constant:
    return Constant(value, type(value), origin)


def is_cell(term: Term) -> bool:
    if isinstance(term, Compound):
        return term.functor == "date" and [*map(type, term.args)] == [int] * 3
    return not isinstance(term, Var | list)


def _join(uses: dict[object, list[Use]], left: Var, right: Var) -> None:
    """Give two variables, and those already joined with them, one list of uses."""
    kept, gone = uses.setdefault(left, []), uses.setdefault(right, [])
    if kept is not gone:
        kept += gone
        uses.update({key: kept for key, each in uses.items() if each is gone})
