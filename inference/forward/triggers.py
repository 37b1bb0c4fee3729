"""The clauses that a forward rule becomes. `rules/library/forward.pl` says what each is for."""

from collections.abc import Iterator

from inference.explain.substitution import Substitution
from inference.forward.stratification import Plan, is_negation
from inference.program.fact_patterns import FactPattern, GoalReads
from kb.clauses import conjunction
from kb.terms import Compound, Term, Var, compound, variables
from kb.writer import write_canonical

# Each has clauses from every rule. Those of one rule alone have its number in their names.
SHARED = {
    "start": 1,
    "after_gain": 3,
    "after_loss": 3,
    "undo_for_gain": 2,
    "undo_for_loss": 2,
    "concludes": 4,
    "acts": 5,
    "due": 2,
    "lapsed": 2,
}


def clause(head: Term, *body: Term) -> Term:
    return compound(":-", head, conjunction(body))


def call(name: str, *arguments: Term) -> Term:
    return Compound(name, arguments) if arguments else name


def helper(name: str, *arguments: Term) -> Term:
    return compound(":", "$forward", call(name, *arguments))


class Triggers:
    """Builds the clauses that fire one forward rule, and undo its firings, as facts change.

    `record` is the term that stands for one firing: a hash, and the values of the variables that
    identify it.
    """

    def __init__(self, number: int, plan: Plan, *, is_covered: bool, has_blanks: bool) -> None:
        self._has_blanks = has_blanks  # a match may rest on unknown values
        self._is_covered = is_covered  # firings are reported to a test run
        self._number, self._plan, self._rule = number, plan, plan.rule
        self._hash = Var()
        self._values = self._relevant_variables()
        self.record = Compound(f"fired {number}", (self._hash, *self._values))
        self._fire = call(f"fire {number}", *self._values)
        self._unfire = call(f"unfire {number}", *self._values)
        self._key = write_canonical([self._rule.module, self._rule.term])  # outlasts a reload

    def _relevant_variables(self) -> list[Var]:
        """Return the variables that identify a firing: not those local to a negation or findall."""
        rule, found = self._rule, dict[Var, None]()
        for place, (goal, condition) in enumerate(self._pairs()):
            later = [*rule.conditions[place + 1 :], *rule.actions]
            wanted = variables([*later, *(each.fact for each in rule.conclusions)])
            for variable in () if is_negation(goal) else variables(goal):
                if condition.is_steadfast or variable in wanted:
                    found[variable] = None
        return list(found)

    def _pairs(self) -> Iterator[tuple[Term, GoalReads]]:
        return zip(self._rule.conditions, self._plan.conditions, strict=True)

    def clauses(self) -> Iterator[Term]:
        plan, rule = self._plan, self._rule
        yield clause(self._fire, *self._firing())
        yield clause(self._unfire, compound("retract", self.record), *self._unfiring())
        yield clause(call("start", plan.stratum), *self._matching(set(), None))
        for condition in plan.conditions:
            for read in condition.reads:
                yield from self._reactions(condition, read)
        about = compound(":", rule.module, compound("rule", rule.rank, rule.term, rule.conditions))
        for pred, fact in rule.conclusions:
            yield call("concludes", pred, fact, self.record, about)
        if rule.actions:
            action = compound(":", rule.module, conjunction(rule.actions))
            yield call("acts", self._key, [*self._values], self.record, self._number, action)

    def _reactions(self, condition: GoalReads, read: FactPattern) -> Iterator[Term]:
        pred, pattern, monotone = read
        given = set(variables(pattern))
        matching = self._matching(given, condition if condition.is_lookup else None)
        yield clause(call("after_gain", pred, self._plan.stratum, pattern), *matching)
        if not monotone:
            yield clause(call("undo_for_gain", pred, pattern), self._unfire)
        if not condition.is_lookup:
            yield clause(call("after_loss", pred, self._plan.stratum, pattern), *matching)
        gone = [helper("is_gone", pattern)] * condition.is_lookup
        yield clause(call("undo_for_loss", pred, pattern), *gone, self._unfire)

    def _matching(self, given: set[Var], met: GoalReads | None) -> list[Term]:
        """Return the goals that match the conditions other than `met`, and then fire the rule.

        They are ordered to make use of the `given` variables. A test never runs before a condition
        that is written before it, but a lookup may run early.
        """
        bound, goals = set(given), [call("$matching", self._number)]
        left = [each for each in self._plan.conditions if each is not met]
        while left:
            chosen = left[0]
            if chosen.is_steadfast and bound.isdisjoint(variables(chosen.goal)):
                joined = (x for x in left if x.is_lookup and bound.intersection(variables(x.goal)))
                chosen = next(joined, chosen) if variables(chosen.goal) else chosen
            left = [each for each in left if each is not chosen]
            goals += self._as_written(chosen, bound)
            bound.update(variables(chosen.goal) if chosen.is_steadfast else self._gives(chosen))
        return [*goals, self._weighing() if self._has_blanks else self._fire]

    def _weighing(self) -> Term:
        """Return the goal that fires the rule only if its match is firm."""
        facts, actions = [each.fact for each in self._rule.conclusions], [*self._rule.actions]
        return helper("weigh", self._fire, facts, actions)

    def _gives(self, condition: GoalReads) -> list[Var]:
        assert isinstance(condition.goal, Compound)
        return [] if is_negation(condition.goal.args[1]) else variables(condition.goal)

    def _as_written(self, condition: GoalReads, bound: set[Var]) -> list[Term]:
        """Return goals that run a condition as it would have run in the written order.

        Variables that reordering has bound early are replaced by new ones, and unified with them
        afterwards.
        """
        if condition.is_steadfast:
            return [condition.goal]
        place = [each is condition for each in self._plan.conditions].index(True)
        before = {each for one in self._plan.conditions[:place] for each in self._gives(one)}
        early = [each for each in variables(condition.goal) if each in bound - before]
        stand_ins = Substitution({each: Var() for each in early})
        return [stand_ins.apply(condition.goal), *(compound("=", *x) for x in stand_ins.items())]

    def _firing(self) -> Iterator[Term]:
        rule, looked_up = self._rule, self._looked_up()
        yield call("$variant_hash", call("values", *self._values), self._hash)
        yield compound("\\+", self.record)
        facts = [each.fact for each in rule.conclusions]
        is_open = not looked_up.issuperset(variables(facts))
        if is_open:
            yield helper("must_be_facts", facts)
        if self._plan.is_recursive and (is_open or any(map(_builds, facts))):
            yield call("$count_firing", self._number)
        if self._is_covered:
            yield call("$rule_used", rule.rank)
        yield call("$derive", self.record)
        yield from (call("$conclude", fact) for fact in facts)
        if rule.actions:
            yield call("$derive", call("due", self._key, [*self._values]))

    def _looked_up(self) -> set[Var]:
        return set(variables([each.goal for each in self._plan.conditions if each.is_lookup]))

    def _unfiring(self) -> Iterator[Term]:
        for pred, fact in self._rule.conclusions:
            yield (
                call("$withdraw", fact)
                if pred in self._plan.cyclic
                else helper("doubt", pred, fact)
            )
        if self._rule.actions:
            yield call("$derive", call("lapsed", self._key, [*self._values]))


def _builds(fact: Term) -> bool:
    """Tell whether `Module:Fact` wraps a variable in a term, which could go on for ever."""
    assert isinstance(fact, Compound)
    arguments = fact.args[1].args if isinstance(fact.args[1], Compound) else ()
    return any(not isinstance(each, Var) and variables(each) for each in arguments)
