"""Order forward rules so that whatever a rule negates or counts is complete before it runs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from inference.error_messages import predicate_name
from inference.forward.rule_parsing import ForwardRule, located, rule_error
from inference.program.call_graph import components
from inference.program.fact_patterns import FactPattern, GoalReads, all_facts_of, facts_read_by
from inference.runtime.runtime import Runtime
from kb.terms import Compound, Var, variables


@dataclass
class Plan:
    """A forward rule with the facts that its conditions read, and its stratum.

    `cyclic` has those of its conclusions that lie on a cycle.
    """

    rule: ForwardRule
    conditions: list[GoalReads]
    stratum: int = 0
    is_recursive: bool = False
    cyclic: frozenset[int] = frozenset()
    unwatched: frozenset[int] = frozenset()  # what it leads to, so no unknown goal may read it

    @property
    def reads(self) -> list[FactPattern]:
        return [read for condition in self.conditions for read in condition.reads]


def is_negation(goal: object) -> bool:
    return isinstance(goal, Compound) and goal.functor in ("\\+", "not", "forall")


def plans_for(runtime: Runtime, rules: list[ForwardRule]) -> list[Plan]:
    plans = [_surveyed(runtime, rule) for rule in rules]
    givers = defaultdict(list)  # in the graph, a predicate is its address and a rule is ~its number
    for number, rule in enumerate(rules):
        for conclusion in rule.conclusions:
            givers[conclusion.pred].append(~number)
    for condition in (each for plan in plans for each in plan.conditions if each.reads_anything):
        condition.reads += [each for each in _all_fact_patterns(runtime) if each.pred not in givers]

    def needs(node: int) -> list[int]:
        return [read.pred for read in plans[~node].reads] if node < 0 else givers.get(node, [])

    for number, plan in reversed(list(enumerate(plans))):
        for condition in (each for each in plan.conditions if each.reads_anything):
            named = {read.pred for read in plan.reads}
            later = _dependents_of(
                ~number, [*givers, *map(int.__invert__, range(len(plans)))], needs
            )
            condition.reads += [all_facts_of(runtime, x) for x in givers if x not in later]
            plan.unwatched |= later.intersection(givers) - named

    levels: dict[int, int] = {}
    cyclic: set[int] = set()
    for members in components(map(int.__invert__, range(len(plans))), needs):
        inside = [plans[~node] for node in members if node < 0]
        level = max((levels.get(each, 0) for node in members for each in needs(node)), default=0)
        for plan in inside:
            for read in (read for read in plan.reads if not read.monotone):
                if read.pred not in levels:
                    raise unstratified(runtime, plan.rule, read.pred)
                level = max(level, levels[read.pred] + 1)
        levels.update(dict.fromkeys(members, level))
        cyclic.update(members if members[1:] else ())
    for number, plan in enumerate(plans):
        plan.stratum, plan.is_recursive = levels[~number], ~number in cyclic
        plan.cyclic = frozenset(cyclic.intersection(each.pred for each in plan.rule.conclusions))
    return plans


def _dependents_of(start: int, nodes: list[int], needs: Callable[[int], list[int]]) -> set[int]:
    """Return the rules and predicates that depend on a rule."""
    found = {start}
    for members in components(nodes, needs):
        if any(member in found or not found.isdisjoint(needs(member)) for member in members):
            found.update(members)
    return found


def _surveyed(runtime: Runtime, rule: ForwardRule) -> Plan:
    bound: set[Var] = set()
    conditions = []
    for goal in rule.conditions:
        conditions.append(facts_read_by(runtime, rule.module, goal, bound))
        bound.update(() if is_negation(goal) else variables(goal))
    for variable in variables([each.fact for each in rule.conclusions]):
        if variable not in bound:
            words = f"no condition gives {variable.name} a value, so the conclusion is no fact"
            error = rule_error(words, "a condition under \\+ gives none")
            error.remedy *= variable in variables(rule.conditions)
            raise located(runtime, rule.origin, rule.term, error)
    return Plan(rule, conditions)


def _all_fact_patterns(runtime: Runtime) -> list[FactPattern]:
    """Return patterns for all the program's facts, which an unknown goal is assumed to read."""
    store = runtime.store
    return [
        all_facts_of(runtime, pred)
        for module in store.modules()
        for pred in store.defined(module).values()
        if not store.is_library(pred)
    ]


def unstratified(runtime: Runtime, rule: ForwardRule, pred: int) -> Exception:
    name = predicate_name(runtime.store.indicator(pred))
    words = f"this rule denies, counts or chooses among {name}, which its own conclusion leads to"
    remedy = "a fact is concluded only once, so no rule need test that it is absent"
    is_guard = any(each.pred == pred for each in rule.conclusions)
    return located(runtime, rule.origin, rule.term, rule_error(words, remedy * is_guard))
