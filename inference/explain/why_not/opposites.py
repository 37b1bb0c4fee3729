"""Properties that rule each other out, as `male/1` and `female/1` do.

That nobody has both yet may be chance, so it takes a further sign: rules that tell cases apart by
the two, or that between them they sort everyone whom the facts mention beside them.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from inference.explain.builtin_sentences import is_plain
from inference.explain.why_not.search import WhyNotSearch
from inference.kernel.constants.layout import Pred, Shape
from inference.program.catalogue import describe_clause
from inference.runtime.distinct_answers import variant_key
from kb.clauses import Key, most_general, operands, parts
from kb.terms import Compound, Term, Var, compound, variables

SAMPLE = 1000  # answers of a predicate, from which its nature is judged
FEWEST_SORTED = 3  # members of each property, where no rules tell cases apart by them


class Opposites:
    """Finds the opposites among one module's properties, while the rules stay the same."""

    def __init__(self, search: WhyNotSearch, module: str) -> None:
        self._search, self._module, self._store = search, module, search.runtime.store
        self._preds = {
            key: pred
            for key in self._store.defined(module)
            if (pred := search.runtime.linker.own(self._store.record(module, *key)))
        }
        self._of: dict[str, list[str]] = {}

    def known_instead(self, goal: Term) -> Term | None:
        """Return `female(anna)`, if it holds, for `male(anna)` or for a fact that implies that."""
        name, arguments = parts(goal) or ("", ())
        implied = self._implied.get((name, len(arguments)), [])
        for quality, position in [(name, 0), *implied] if len(arguments) == 1 else implied:
            for other in self._opposites(quality) if is_plain(arguments[position]) else ():
                if self._search.holds(self._module, rival := compound(other, arguments[position])):
                    return rival
        return None

    def _opposites(self, name: str) -> list[str]:
        if name not in self._of:
            others = [key[0] for key in self._preds if key[1] == 1 and self._has_facts(key)]
            self._of[name] = [x for x in others if x != name and self._are_opposite(name, x)]
        return self._of[name]

    def _has_facts(self, key: Key) -> bool:
        store, pred = self._store, self._preds[key]
        return bool(store.get(pred, Pred.LIVE) > len(store.clauses(pred, Shape.OPEN)))

    def _are_opposite(self, one: str, other: str) -> bool:
        who = Var()
        both = compound(",", compound("limit", SAMPLE, compound(other, who)), compound(one, who))
        if not self._search.hints(self._module, compound("\\+", both), Var(), 1):
            return False
        uses, other_uses = self._uses.get(one, {}), self._uses.get(other, {})
        twins = sum(head != other_uses.get(rule, head) for rule, head in uses.items())
        if twins > 1:
            return True
        first, second = self._column(one, 1, 0), self._column(other, 1, 0)
        if min(len(first), len(second)) < FEWEST_SORTED - twins:
            return False
        beside = [each for each in self._columns if each & first and each & second]
        return bool(beside) and all(each <= first | second for each in beside)

    def _column(self, name: str, arity: int, position: int) -> set[str]:
        goal = most_general(name, arity)
        found = self._search.hints(self._module, goal, variables(goal)[position], SAMPLE)
        return {each for each in found if isinstance(each, str)}

    @cached_property
    def _columns(self) -> list[set[str]]:
        """The names in each argument of each relation that has facts."""
        relations = [key for key in self._preds if key[1] > 1 and self._has_facts(key)]
        return [self._column(*key, position) for key in relations for position in range(key[1])]

    @cached_property
    def _uses(self) -> dict[str, dict[object, str]]:
        """What each property helps to conclude, by all the rest of the rule that asks for it.

        The rules for `son/2` and `daughter/2` have the same key, under `male` and `female`.
        """
        uses: dict[str, dict[object, str]] = {}
        for name, arguments, body in self._rules(self._preds):
            for goal in body if len(body) > 1 else ():
                if isinstance(goal, Compound) and len(goal.args) == 1:
                    rest = [each for each in body if each is not goal]
                    key = variant_key(([*arguments], goal.args[0], rest))
                    uses.setdefault(goal.functor, {})[key] = name
        return uses

    @cached_property
    def _implied(self) -> dict[Key, list[tuple[str, int]]]:
        """The properties that a relation gives its arguments, as by `male(X) :- father(X, _)`."""
        implied: dict[Key, list[tuple[str, int]]] = {}
        for name, (who,), body in self._rules(key for key in self._preds if key[1] == 1):
            relation, arguments = parts(body[0]) or ("", ())
            if len(body) == 1 and who in arguments and variables(body) == [*arguments]:
                found = implied.setdefault((relation, len(arguments)), [])
                found.append((name, arguments.index(who)))
        return implied

    def _rules(self, keys: Iterable[Key]) -> Iterator[tuple[str, tuple[Term, ...], list[Term]]]:
        """Yield the name, the arguments and the conditions of each rule for some predicates."""
        for key in keys:
            for clause in self._store.clauses(self._preds[key], Shape.RULE):
                rule = describe_clause(self._search.runtime, clause).term
                assert isinstance(rule, Compound)
                yield key[0], (parts(rule.args[0]) or ("", ()))[1], operands(rule.args[1], ",")
