"""Why a goal has no proof: for each rule that could have given it, the conditions that failed.

Each failed condition is looked into in turn, down to the facts that are missing. What the cheapest
way to mend one would bind is passed on to the next, so that the missing facts fit together.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from inference import expert
from inference.explain.attempts import Attempt, Body, Failure, Searcher
from inference.explain.doubts import Doubts
from inference.explain.drafts import BEYOND_FACTS, BY_RULE, Draft
from inference.explain.failed_builtins import FailedBuiltin, other_result
from inference.explain.near_misses import Hint, near_miss
from inference.explain.nodes import WhyNot
from inference.explain.substitution import Substitution
from inference.kernel.constants.layout import Pred, Route, Shape
from inference.program.catalogue import describe_clause
from inference.program.extensions import IndirectRule
from inference.runtime.solutions import variant_key
from kb.clauses import Key, key_of, operands, unqualified
from kb.terms import Compound, Number, Term, Var, variables

if TYPE_CHECKING:
    from inference.runtime.questions import Question
    from inference.runtime.runtime import Runtime

MOST_LEVELS = 30  # of rules inside rules
MOST_RECURSIONS = 3  # levels of one predicate
MOST_RULES = 30  # shown for one goal
MOST_GOALS = 600  # looked into
Path = tuple[tuple[int, object], ...]  # the goals being looked into, with their predicates


class Rule(NamedTuple):
    head: Term
    body: Body
    source: str | None


def why_not(runtime: "Runtime", question: "Question", every: bool, spent: int) -> WhyNot:
    """Explain a question whose search failed after `spent` inferences."""
    inquiry = Inquiry(runtime, every)
    goal = question.goal
    if question.given:  # the machine turns Python values into terms
        given, result = Compound("=", (list(question.given), list(question.given.values()))), Var()
        both = Compound(",", (given, Compound("=", (result, goal))))
        (goal,) = runtime.once(both, "system", [result]) or (goal,)
    return inquiry.explain(question.module, goal, question.goal, spent)


class Inquiry:
    """Looks into one failure after another, as long as the rules stay the same."""

    def __init__(self, runtime: "Runtime", every: bool, proving: bool = True) -> None:
        self._runtime = runtime
        self._searcher = Searcher(runtime, every, proving)
        self.builder = self._searcher.builder
        self.doubts = Doubts(runtime, self.builder.wording)
        self._wording = self.builder.wording
        self._rules: dict[int, list[Rule]] = {}
        self._preds: dict[tuple[str, Key], int] = {}

    def explain(
        self, module: str, goal: Term, written: Term, spent: int, row: Sequence[Term] | None = None
    ) -> WhyNot:
        """`row` has the values that the goal is about, if it is one of many like it."""
        self._searcher.begin(spent, row)
        self._bindings = Substitution()
        self._ground: dict[tuple[int, object], Draft] = {}
        self._goals = 0
        try:
            draft = self._question(module, goal, written)
            draft.note = "; ".join(self.doubts.about(module, goal)) or draft.note
            return draft.finish(self._bindings, self._wording, {})
        except RecursionError:
            draft = self._unproved(module, goal, goal, "its terms are too deep to look into")
            return draft.finish(Substitution(), self._wording, {})

    def _question(self, module: str, goal: Term, written: Term) -> Draft:
        if len(operands(goal, ",")) > 1:
            return self._part((), module, goal, goal, written)
        draft = self._condition(Failure(module, goal, goal, written), ())
        if draft.kind == "rule" and not draft.note and self._searcher.row is None:
            draft.note = self._near_miss(module, goal, is_fact=False).text
        return draft

    def _unproved(self, module: str, goal: Term, called: Term, note: str | None = None) -> Draft:
        verdict = self._searcher.words(module, called, "cannot show {}", "cannot show that {}")
        return Draft("rule", goal, verdict, note=note)

    def _near_miss(self, module: str, goal: Term, *, is_fact: bool) -> Hint:
        answers = partial(self._searcher.hints, module)
        return near_miss(goal, answers, self._wording, self._searcher.row, is_fact=is_fact)

    def _missing(self, module: str, goal: Term, called: Term) -> Draft:
        words = self._searcher.words
        verdict = words(module, called, "there is no fact {}", "no fact says that {}")
        draft = Draft("missing", goal, verdict, cost=1, called=called)
        draft.note = "; ".join(self.doubts.about(module, called))
        if not draft.note:
            draft.note, known = self._near_miss(module, called, is_fact=True)
            if known is not None:
                draft.note = words(module, known, "what is known is {}", "what is known is that {}")
                draft.contradicted = True
        return draft

    def _condition(self, failure: Failure, path: Path) -> Draft:
        module, goal = unqualified(failure.goal, failure.module)
        called, key = unqualified(failure.called, module)[1], key_of(goal)
        pred = self._defined(module, key) if key else 0
        self._goals += 1
        if not pred:
            look_into = partial(self._part, path)
            return FailedBuiltin(self._searcher, module, goal, failure.written, look_into).draft()
        step = pred, variant_key(goal.args if isinstance(goal, Compound) else ())
        if step in self._ground:
            return self._ground[step]
        too_far = (
            len(path) >= MOST_LEVELS
            or self._goals > MOST_GOALS
            or [above for above, _ in path].count(pred) >= MOST_RECURSIONS
        )
        if step in path:
            draft = self._unproved(module, goal, called, "that is what is being asked")
            return replace(draft, postponed=True, repeats=True)
        if too_far and self._rules_of(pred):
            draft = self._unproved(module, goal, called, "not looked into further")
            return replace(draft, postponed=True)
        if self._runtime.linker.table_modes.get(pred) and (
            best := other_result(self._searcher, module, goal)
        ):
            return self._unproved(module, goal, called, best)
        draft = self._expert(module, goal, called, pred, (*path, step))
        if draft.cost < BEYOND_FACTS and not variables(goal):
            self._ground[step] = draft
        return draft

    def _expert(self, module: str, goal: Term, called: Term, pred: int, path: Path) -> Draft:
        """Do as `_predicate` does, and add what was answered and what the evidence comes to."""
        expertise = expert.Expertise.find(self._runtime)
        if not expertise or not (pred in expertise.askables or pred in expertise.weighed):
            return self._predicate(module, goal, called, pred, path)
        from inference.expert.objections import unanswered, weighed

        told = unanswered(expertise, self._searcher, module, called)
        if told and not self._rules_of(pred):
            return told
        draft = self._predicate(module, goal, called, pred, path)
        if pred in expertise.weighed:
            draft = weighed(self._searcher, module, goal, draft)
        if told:
            draft.because.append(told)
        elif not (draft.note or expertise.sitting) and (asks := expertise.question(module, called)):
            draft.note = f"an interview would ask: {asks.text}"
        return draft

    def _defined(self, module: str, key: Key) -> int:
        """Return the predicate that a name means, if the program gives it clauses, or else 0."""
        if (module, key) not in self._preds:
            pred = self._runtime.linker.own(self._runtime.store.record(module, *key))
            if not pred or self._runtime.store.routed(pred, Route.BUILTIN):
                pred = 0
            self._preds[module, key] = pred
        return self._preds[module, key]

    def _rules_of(self, pred: int) -> list[Rule]:
        if pred not in self._rules:
            store, self._rules[pred] = self._runtime.store, []
            for clause in store.clauses(pred, Shape.RULE):
                rule = describe_clause(self._runtime, clause)
                assert isinstance(rule.term, Compound)
                head, written = rule.term.args
                body = self._searcher.body(store.module(pred), written, written)
                self._rules[pred].append(Rule(head, body, rule.source))
            hooks, cite = self._runtime.hooks, self._runtime.origins.cite
            for each in (
                *hooks.forward_rules(pred),
                *filter(_speaks_for, hooks.factor_rules(pred)),
            ):
                body = self._searcher.body(each.module, each.body, each.body)
                self._rules[pred].append(Rule(each.head, body, cite(each.origin)))
        return self._rules[pred]

    def _predicate(self, module: str, goal: Term, called: Term, pred: int, path: Path) -> Draft:
        ways: list[Draft] = []
        cut: str | None = None
        for rule in self._rules_of(pred):
            tried = Body([], []) if cut else rule.body
            attempt = self._searcher.attempt(_renamed(goal, rule.head), rule.head, tried)
            if attempt and cut:
                ways.append(
                    Draft("rule", goal, f"not tried, because of the cut {cut}", rule.source)
                )
            elif attempt:
                ways.append(self._way(attempt, goal, path))
                ways[-1].source = rule.source
                if attempt.committed:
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

    def _way(self, attempt: Attempt, goal: Term, path: Path) -> Draft:
        """Look into the conditions that failed in one try."""
        draft = Draft("rule", goal, BY_RULE, cost=0, mended=_renamed(attempt.head, goal))
        for condition in attempt.conditions:
            if isinstance(condition, Failure):
                current = self._bindings.apply(condition.goal)
                inner = self._condition(Failure(condition.module, current, *condition[2:]), path)
                if inner.mended is not None and inner.cost < BEYOND_FACTS:
                    self._bindings.match(current, inner.mended)
                draft.cost = min(draft.cost + inner.cost, BEYOND_FACTS)
                draft.because.append(inner)
            else:
                draft.because.append(condition)
        notes = [f"not checked: {self._wording.written(each)}" for each in attempt.unchecked]
        unchecked = len(notes)
        if attempt.stopped is not None:
            notes.append(
                f"stopped at {self._wording.written(attempt.stopped)}, which has an effect"
            )
        if not attempt.complete:
            notes.append("the search was too long to finish; this is the best try found")
        elif not notes and not draft.cost:
            notes.append("its conditions hold now, so a cut or an effect stood in the way")
        draft.note = "; ".join(notes) or None
        draft.shortfall = "; ".join(notes[unchecked:]) or None
        draft.cost = draft.cost if draft.cost and attempt.stopped is None else BEYOND_FACTS
        return draft

    def _part(self, path: Path, module: str, whole: Term, part: Term, written: Term) -> Draft:
        """Look into a body that is part of a goal. What mends it is an instance of the whole."""
        body = self._searcher.body(module, part, written)
        attempt = self._searcher.attempt(whole, whole, body) or Attempt(whole)
        way = self._way(attempt, whole, path)
        if only := way.only_failure:
            return replace(only, mended=way.mended)
        words = ", ".join(map(self._wording.written, operands(written, ",")))
        return replace(way, kind="builtin", goal=part, verdict=f"cannot show {words}")


def _brief(way: Draft) -> Draft:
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
