"""Why a goal has no proof: for each rule that could have given it, the conditions that failed.

Each failed condition is looked into in turn, down to the facts that are missing. What the cheapest
way to mend one would bind is passed on to the next, so that the missing facts fit together.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from inference.explain.explanation import WhyNot
from inference.explain.substitution import Substitution
from inference.explain.why_not.condition_search import (
    Body,
    ConditionSearch,
    FailedCondition,
    PartialProof,
)
from inference.explain.why_not.failed_builtins import FailedBuiltin, other_result
from inference.explain.why_not.failure_tree import BEYOND_FACTS, BY_RULE, FailureNode
from inference.explain.why_not.near_misses import Hint, near_miss
from inference.kernel.constants.layout import Pred, Route, Shape
from inference.program.catalogue import describe_clause
from inference.program.extensions import Extension, IndirectRule
from inference.runtime.answer_iteration import variant_key
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from kb.clauses import Key, key_of, operands, unqualified
from kb.terms import Compound, Number, Term, Var, variables

MOST_LEVELS = 30  # of rules inside rules
MOST_RECURSIONS = 3  # levels of one predicate
MOST_RULES = 30  # shown for one goal
MOST_GOALS = 600  # looked into
Path = tuple[tuple[int, object], ...]  # the goals being looked into, with their predicates


class CandidateRule(NamedTuple):
    """A rule that could have proved a failed goal, and its `file:line`."""

    head: Term
    body: Body
    source: str | None


class FailedCall(NamedTuple):
    """A failed call of a program's predicate. `by_rules` explains it by that one's clauses."""

    module: str
    goal: Term
    called: Term
    pred: int
    has_rules: bool
    by_rules: Callable[[], FailureNode]


class WhyNotHooks(Extension):
    """Lets a higher layer add to why a call failed, as interviews do with their answers."""

    failed_call: Callable[[ConditionSearch, FailedCall], FailureNode]


def build_why_not(runtime: Runtime, question: PreparedGoal, every: bool, spent: int) -> WhyNot:
    """Explain a question whose search failed after `spent` inferences."""
    builder = WhyNotBuilder(runtime, every)
    goal = question.goal
    if question.given:  # the machine turns Python values into terms
        given, result = Compound("=", (list(question.given), list(question.given.values()))), Var()
        both = Compound(",", (given, Compound("=", (result, goal))))
        (goal,) = runtime.once(both, "system", [result]) or (goal,)
    return builder.explain(question.module, goal, question.goal, spent)


class WhyNotBuilder:
    """Builds the explanations of failed goals. It can be reused while the rules stay the same."""

    def __init__(self, runtime: Runtime, every: bool, proving: bool = True) -> None:
        self._runtime = runtime
        self._search = ConditionSearch(runtime, every, proving)
        self.proofs = self._search.builder
        self._wording = self.proofs.nodes.wording
        self._rules: dict[int, list[CandidateRule]] = {}
        self._preds: dict[tuple[str, Key], int] = {}

    def explain(
        self, module: str, goal: Term, written: Term, spent: int, row: Sequence[Term] | None = None
    ) -> WhyNot:
        """Return why a goal failed, after a search of `spent` inferences.

        `row` has the values that the goal is about, if it is one of many like it.
        """
        self._search.begin(spent, row)
        self._bindings = Substitution()
        self._ground: dict[tuple[int, object], FailureNode] = {}
        self._goals = 0
        try:
            node = self._question(module, goal, written)
            return node.finish(self._bindings, self._wording, {})
        except RecursionError:
            node = self._unproved(module, goal, goal, "its terms are too deep to look into")
            return node.finish(Substitution(), self._wording, {})

    def _question(self, module: str, goal: Term, written: Term) -> FailureNode:
        if len(operands(goal, ",")) > 1:
            return self._subgoal((), module, goal, goal, written)
        node = self._condition(FailedCondition(module, goal, goal, written), ())
        if node.kind == "rule" and not node.note and self._search.row is None:
            node.note = self._near_miss(module, goal, is_fact=False).text
        return node

    def _unproved(
        self, module: str, goal: Term, called: Term, note: str | None = None
    ) -> FailureNode:
        verdict = self._search.words(module, called, "cannot show {}", "cannot show that {}")
        return FailureNode("rule", goal, verdict, note=note)

    def _near_miss(self, module: str, goal: Term, *, is_fact: bool) -> Hint:
        answers = partial(self._search.hints, module)
        return near_miss(goal, answers, self._wording, self._search.row, is_fact=is_fact)

    def _missing(self, module: str, goal: Term, called: Term) -> FailureNode:
        words = self._search.words
        verdict = words(module, called, "there is no fact {}", "no fact says that {}")
        node = FailureNode("missing", goal, verdict, cost=1, called=called)
        node.note, known = self._near_miss(module, called, is_fact=True)
        if known is not None:
            node.note = words(module, known, "what is known is {}", "what is known is that {}")
            node.contradicted = True
        return node

    def _condition(self, failure: FailedCondition, path: Path) -> FailureNode:
        module, goal = unqualified(failure.goal, failure.module)
        called, key = unqualified(failure.called, module)[1], key_of(goal)
        pred = self._defined(module, key) if key else 0
        self._goals += 1
        if not pred:
            look_into = partial(self._subgoal, path)
            return FailedBuiltin(self._search, module, goal, failure.written, look_into).explain()
        step = pred, variant_key(goal.args if isinstance(goal, Compound) else ())
        if step in self._ground:
            return self._ground[step]
        too_far = (
            len(path) >= MOST_LEVELS
            or self._goals > MOST_GOALS
            or [above for above, _ in path].count(pred) >= MOST_RECURSIONS
        )
        if step in path:
            node = self._unproved(module, goal, called, "that is what is being asked")
            return replace(node, postponed=True, repeats=True)
        if too_far and self._rules_of(pred):
            node = self._unproved(module, goal, called, "not looked into further")
            return replace(node, postponed=True)
        if self._runtime.linker.table_modes.get(pred) and (
            best := other_result(self._search, module, goal)
        ):
            return self._unproved(module, goal, called, best)
        node = self._predicate(module, goal, called, pred, (*path, step))
        if node.cost < BEYOND_FACTS and not variables(goal):
            self._ground[step] = node
        return node

    def _defined(self, module: str, key: Key) -> int:
        """Return the predicate that a name means, if the program gives it clauses, or else 0."""
        if (module, key) not in self._preds:
            pred = self._runtime.linker.own(self._runtime.store.record(module, *key))
            if not pred or self._runtime.store.routed(pred, Route.BUILTIN):
                pred = 0
            self._preds[module, key] = pred
        return self._preds[module, key]

    def _rules_of(self, pred: int) -> list[CandidateRule]:
        if pred not in self._rules:
            store, self._rules[pred] = self._runtime.store, []
            for clause in store.clauses(pred, Shape.RULE):
                rule = describe_clause(self._runtime, clause)
                assert isinstance(rule.term, Compound)
                head, written = rule.term.args
                body = self._search.body(store.module(pred), written, written)
                self._rules[pred].append(CandidateRule(head, body, rule.source))
            hooks, cite = self._runtime.hooks, self._runtime.origins.cite
            for each in (
                *hooks.forward_rules(pred),
                *filter(_speaks_for, hooks.factor_rules(pred)),
            ):
                body = self._search.body(each.module, each.body, each.body)
                self._rules[pred].append(CandidateRule(each.head, body, cite(each.origin)))
        return self._rules[pred]

    def _predicate(
        self, module: str, goal: Term, called: Term, pred: int, path: Path
    ) -> FailureNode:
        hooks = WhyNotHooks.find(self._runtime)
        if hooks is None:
            return self._by_rules(module, goal, called, pred, path)
        by_rules = partial(self._by_rules, module, goal, called, pred, path)
        call = FailedCall(module, goal, called, pred, bool(self._rules_of(pred)), by_rules)
        return hooks.failed_call(self._search, call)

    def _by_rules(
        self, module: str, goal: Term, called: Term, pred: int, path: Path
    ) -> FailureNode:
        """Look into each rule that could have given a goal, and see whether a fact would."""
        ways: list[FailureNode] = []
        cut: str | None = None
        for rule in self._rules_of(pred):
            tried = Body([], []) if cut else rule.body
            proof = self._search.prove_partly(_renamed(goal, rule.head), rule.head, tried)
            if proof and cut:
                ways.append(
                    FailureNode("rule", goal, f"not tried, because of the cut {cut}", rule.source)
                )
            elif proof:
                ways.append(self._failed_body(proof, goal, path))
                ways[-1].source = rule.source
                if proof.committed:
                    cut = f"at {rule.source}" if rule.source else "in an earlier rule"
            if len(ways) >= MOST_RULES:
                break
        takes_facts = pred in self._runtime.linker.dynamic or (
            self._runtime.store.get(pred, Pred.LIVE) > len(self._rules_of(pred))
            and not self._runtime.hooks.forward_rules(pred)
        )
        stuck = all(way.is_postponed for way in ways)
        ways = [way for way in ways if not way.is_circular]
        if stuck or (takes_facts and not cut):
            ways.insert(0, self._missing(module, goal, called))
            if len(ways) == 1:
                return ways[0]
        return self._unproved(module, goal, called).either(
            [*map(_brief, ways)] if ways[1:] else ways
        )

    def _failed_body(self, proof: PartialProof, goal: Term, path: Path) -> FailureNode:
        """Look into the conditions that failed in one try."""
        node = FailureNode("rule", goal, BY_RULE, cost=0, mended=_renamed(proof.head, goal))
        for condition in proof.conditions:
            if isinstance(condition, FailedCondition):
                current = self._bindings.apply(condition.goal)
                inner = self._condition(
                    FailedCondition(condition.module, current, *condition[2:]), path
                )
                if inner.mended is not None and inner.cost < BEYOND_FACTS:
                    self._bindings.match(current, inner.mended)
                node.cost = min(node.cost + inner.cost, BEYOND_FACTS)
                node.because.append(inner)
            else:
                node.because.append(condition)
        notes = [f"not checked: {self._wording.written(each)}" for each in proof.unchecked]
        unchecked = len(notes)
        if proof.stopped is not None:
            notes.append(f"stopped at {self._wording.written(proof.stopped)}, which has an effect")
        if not proof.complete:
            notes.append("the search was too long to finish; this is the best try found")
        elif not notes and not node.cost:
            notes.append("its conditions hold now, so a cut or an effect stood in the way")
        node.note = "; ".join(notes) or None
        node.shortfall = "; ".join(notes[unchecked:]) or None
        node.cost = node.cost if node.cost and proof.stopped is None else BEYOND_FACTS
        return node

    def _subgoal(
        self, path: Path, module: str, whole: Term, part: Term, written: Term
    ) -> FailureNode:
        """Look into a body that is part of a goal. What mends it is an instance of the whole."""
        body = self._search.body(module, part, written)
        proof = self._search.prove_partly(whole, whole, body) or PartialProof(whole)
        way = self._failed_body(proof, whole, path)
        if only := way.only_failure:
            return replace(only, mended=way.mended)
        words = ", ".join(map(self._wording.written, operands(written, ",")))
        return replace(way, kind="builtin", goal=part, verdict=f"cannot show {words}")


def _brief(way: FailureNode) -> FailureNode:
    """Return a rule whose one condition is a missing fact as that fact, with the rule's source."""
    only = way.only_failure
    if only is None or only.kind != "missing":
        return way
    return replace(only, source=way.source, mended=way.mended)


def _renamed(goal: Term, other: Term) -> Term:
    """Return a goal under the name of another, which it may have been imported as."""
    if isinstance(goal, Compound) and isinstance(other, Compound) and goal.functor != other.functor:
        return Compound(other.functor, goal.args)
    return other if isinstance(goal, str) and isinstance(other, str) else goal


def _speaks_for(rule: IndirectRule) -> bool:
    """Tell whether a clause with a certainty factor is a rule that can be evidence for its head."""
    return rule.body != "true" and not (isinstance(rule.factor, Number) and rule.factor <= 0)
