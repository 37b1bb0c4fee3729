"""Read what `rules/library/why_not.pl` has found as a tree of `Failure`s."""

from collections.abc import Callable
from typing import Any

from inference.explain.builtin_sentences import Phrase
from inference.explain.explanation import Explanation
from inference.explain.substitution import Substitution
from inference.explain.tallies import GATHERERS, result_name
from inference.explain.why_not.builtins import indirect_rules, marks_of
from inference.explain.why_not.failed_cases import FailedCases
from inference.explain.why_not.failed_tests import (
    FailedTests,
    named_subject,
    tell_length,
    tell_status,
)
from inference.explain.why_not.failures import Attempt, Body, Failure
from inference.explain.why_not.graph_failures import tell_graph_failure
from inference.explain.why_not.left_out import Tallies, Tally, subjects_of
from inference.explain.why_not.missing_facts import MissingFacts, presence
from inference.explain.why_not.reasons import Reasoner
from inference.explain.why_not.recursions import Explored, Recursions, has_structure
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import denied, joined, value_words
from inference.explain.wording import slot_sentence
from inference.kernel.constants.layout import Clause, Pred, Shape
from inference.program.catalogue import describe_clause
from inference.program.extensions import Extension
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, parts, unqualified
from kb.support.english import counted
from kb.templates import fields_of
from kb.terms import Compound, Term, Var, variables

WITHOUT_RESULT = {(name, 2) for name in ("=", "\\=", "==", "\\==", "dif", "member", "memberchk")}
WAYS_SHOWN = 10
VALUES_SHOWN = 5  # of a slot
FRAMES_NAMED = 20
REMARKS = {"circular": "that is what is being asked", "too_far": "not looked into further"}
TOO_LONG = "the search was too long to finish; this is the best try found"
HOLDS_NOW = "its conditions hold now, so a cut or an effect stood in the way"


class WhyNotHooks(Extension):
    """Lets a higher layer add to why a call failed, as interviews do with their answers."""

    failed_call: Callable[[WhyNotSearch, Failure, "Predicate"], Failure]


class Predicate:
    """What a why-not needs to know of one of the program's predicates."""

    def __init__(self, runtime: Runtime, pred: int) -> None:
        store, self.pred = runtime.store, pred
        self.rules: dict[object, Body] = {}  # by what why_not.pl calls each
        for clause in store.clauses(pred, Shape.RULE):
            rule, rank = describe_clause(runtime, clause), store.get(clause, Clause.RANK)
            assert isinstance(rule.term, Compound)
            self.rules[rank] = Body(rule.term.args[1], rule.term.args[0], rule.source, rank)
        has_facts = store.get(pred, Pred.LIVE) > len(store.clauses(pred, Shape.OPEN))
        self.takes_facts = pred in runtime.linker.dynamic or (
            has_facts and not runtime.hooks.forward_rules(pred)
        )
        for number, each in enumerate(indirect_rules(runtime, pred)):
            source = runtime.origins.cite(each.origin)
            self.rules[Compound("indirect", (number,))] = Body(each.body, each.head, source)
        self.keeps_best = bool(runtime.linker.table_modes.get(pred))


class Diagnoser:
    """Finds out why goals failed. It can be reused while the rules stay the same."""

    def __init__(self, runtime: Runtime, every: bool, limits: Limits | None = None) -> None:
        self._runtime = runtime
        self.search = WhyNotSearch(runtime, every, limits or runtime.limits)
        self.reasoner = Reasoner(self.search)
        self._nodes, self._wording = self.search.nodes, self.search.wording
        self._tests = FailedTests(self.search)
        self._facts = MissingFacts(self.search, self._tests)
        self._tallies = Tallies(self.search, self.failure)
        self._cases = FailedCases(self.search, self.reasoner, self.failure)
        self._recursions = Recursions(self.search)
        self._hooks = WhyNotHooks.find(runtime)
        self._predicates: dict[tuple[str, str, int], Predicate | None] = {}
        self._reaches: dict[int, set[int]] = {}

    def failure(self, module: str, goal: Term, written: Term) -> Failure:
        """Return why a goal fails, within the budget that `search.begin` has set."""
        module, goal = unqualified(goal, module)
        outcome = self.search.diagnose(module, goal)
        if outcome is not None:
            return self._failure(outcome, unqualified(written, module)[1], None)
        failure = Failure("rule", module, goal, written, None)
        failure.note = [f"the search for its reasons {self.search.stopped}"]
        return failure

    def _failure(self, outcome: Any, written: Term | None, scope: Attempt | None) -> Failure:
        _, module, instance, called, why = outcome.args
        goal = instance if type(called) is list else called
        failure = Failure("builtin", module, goal, goal if written is None else written, scope)
        if type(why) is Compound and why.functor == "guessed":
            failure.has_guesses, why = True, why.args[0]
        name = why if type(why) is str else why.functor
        details: Any = () if type(why) is str else why.args
        if name == "rules":
            return self._own_goal(failure, instance, details[0], details[1])
        if name == "compared":
            self._test(failure, details)
        elif name == "negated":
            self._negation(failure, details[0])
        elif name == "branches":
            body = Body(failure.written)
            failure.attempts = [self._attempt(failure, body, each) for each in details[0]]
            failure.is_working = True
        elif name == "called":
            self._library_goal(failure, details[0])
        elif name == "nearest":
            predicate = self._predicate(module, goal)
            assert predicate is not None
            attempt = self._attempt(failure, predicate.rules[details[0].args[0]], details[0])
            attempt.is_nearest = True
            failure.kind, failure.attempts = "rule", [attempt]
            failure.is_working = self._nodes.is_working(module, goal)
        elif name == "deeper":
            failure.kind = "rule"
            deepest = details[1].args[1]
            failure.attempts = [self._attempt(failure, Body(deepest), details[1])]
            failure.note = [f"it comes down to this, {counted(details[0], 'step')} further on"]
        else:
            failure.kind = "rule"
            if name in REMARKS:
                failure.note, failure.is_postponed = [REMARKS[name]], True
        return failure

    def _attempt(self, owner: Failure, body: Body, found: Any) -> Attempt:
        _, head, outcomes = found.args
        attempt = Attempt(owner, body, head, outcomes)
        for outcome in outcomes:
            if type(outcome) is str:
                if outcome == "too_long":
                    attempt.shortfall = TOO_LONG
            elif outcome.functor == "failed":
                attempt.failures.append(self._failure(outcome, body.at(outcome.args[0]), attempt))
            elif outcome.functor == "effect":
                step = self.quoted(body.at(outcome.args[0])) or "a step"
                attempt.shortfall = f"stopped at {step}, which has an effect"
        if len(attempt.failures) > 1:
            attempt.mark_guesses()
        if not (attempt.failures or attempt.shortfall or outcomes == ["not_tried"]):
            is_open = any(key_of(each) == ("unchecked", 1) for each in outcomes)
            attempt.remark = self._cases.tell(attempt) if is_open else [HOLDS_NOW]
        note = self._runtime.origins.notes.get(body.rank)
        if note is not None and note.negative and attempt.failures:
            attempt.refusal = _refusal(attempt, note.negative)
        return attempt

    def quoted(self, written: Term | None) -> str | None:
        """Return a condition as it is written, unless the reader is to be spared Prolog."""
        is_spared = written is None or self._wording.is_documented
        return None if is_spared else self._wording.written(written)  # type: ignore[arg-type]

    # The program's own goals

    def _predicate(self, module: str, goal: Term) -> Predicate | None:
        key = (module, *(key_of(goal) or ("", 0)))
        if key not in self._predicates:
            pred = self._runtime.linker.own(self._runtime.store.record(*key))
            self._predicates[key] = Predicate(self._runtime, pred) if pred else None
        return self._predicates[key]

    def _own_goal(
        self, failure: Failure, instance: Term, found: list[Any], known: list[Any]
    ) -> Failure:
        predicate = self._predicate(failure.module, failure.goal)
        assert predicate is not None
        failure.kind = "rule"
        if predicate.keeps_best and self._tell_result(failure):
            return failure
        if predicate.takes_facts or not found:
            if self._facts.is_impossible(failure, failure.goal):
                self._facts.tell_impossible(failure)
                return failure
            if instance is not failure.goal and self._facts.is_impossible(failure, instance):
                instance, found = failure.goal, []
            is_ground = not variables(failure.goal)
            found = [each for each in found if not self._leads_back(predicate, each, is_ground)]
            if not found and failure.scope is None:  # only those rules can have guessed at it
                instance = failure.goal
        if found:
            self._by_rules(failure, predicate, instance, found, known)
        elif predicate.rules and not predicate.takes_facts and has_structure(failure.goal):
            if self._nodes.phrase(failure.module, failure.goal).template is None:
                failure.says = ["no rule is for ", Phrase(failure.goal, None, {})]
        else:
            self._facts.tell(failure, instance, known)
        return self._hooks.failed_call(self.search, failure, predicate) if self._hooks else failure

    def _by_rules(
        self,
        failure: Failure,
        predicate: Predicate,
        instance: Term,
        found: list[Any],
        known: list[Any],
    ) -> None:
        attempts, cut, is_stuck = [], None, True
        tries = [(predicate.rules.get(x.args[0]) or Body("true", failure.goal), x) for x in found]
        explored = self._recursions.explore(failure, predicate.pred, tries, predicate.takes_facts)
        for (body, each), instead in zip(tries, explored, strict=True):
            attempt = self._by_rule(failure, body, each, instead)
            if cut is not None:
                attempt.remark = [f"not tried, because of the cut {cut}"]
            elif "cut" in attempt.outcomes:
                cut = f"at {body.source}" if body.source else "in an earlier rule"
            postponed = [one for one in attempt.failures if one.is_postponed]
            is_stuck = is_stuck and bool(postponed)
            if not any(one.note == [REMARKS["circular"]] for one in postponed):
                attempts.append(attempt)
        if not attempts:
            self._facts.tell(failure, instance, known)
            return
        possible = [x for x in attempts if not any(one.is_impossible for one in x.failures)]
        failure.attempts = possible or attempts
        failure.need = presence(self._nodes.phrase(failure.module, failure.goal))
        failure.is_working = self._nodes.is_working(failure.module, failure.goal)
        is_open = is_stuck or (predicate.takes_facts and cut is None)
        if is_open and not has_structure(failure.goal):
            fact = Failure("missing", failure.module, failure.goal, failure.written, None)
            self._facts.tell(fact, instance, known)
            failure.fact = fact if fact.kind == "missing" else None

    def _by_rule(self, failure: Failure, body: Body, found: Any, explored: Explored) -> Attempt:
        """Return the attempt at a rule. Its best try is only one branch of any recursion in it."""
        if explored.reach:
            attempt = Attempt(failure, body, failure.goal, [])
            attempt.remark = explored.reach
            return attempt
        attempt = self._attempt(failure, body, explored.nearest or found)
        attempt.is_nearest = explored.nearest is not None
        return attempt

    def _leads_back(self, predicate: Predicate, found: Any, is_ground: bool) -> bool:
        """Tell whether an attempt only asks for the same fact in other words."""
        note = self._runtime.origins.notes.get(found.args[0])
        if note is not None and note.is_working:
            has_held = any(key_of(each) == ("held", 3) for each in found.args[2])
            return not (has_held and is_ground)
        for outcome in found.args[2]:
            if type(outcome) is not Compound or outcome.functor != "failed":
                return False
            other = self._predicate(outcome.args[1], outcome.args[2])  # type: ignore[arg-type]
            if other is None or other is predicate or not other.takes_facts:
                return False
            if other.pred not in self._reaches:
                self._reaches[other.pred] = self._runtime.graph.reach(other.pred).records
            if predicate.pred not in self._reaches[other.pred]:
                return False
        return bool(found.args[2])

    # Built-in goals

    def _test(self, failure: Failure, values: tuple[Any, ...] | None) -> None:
        """Word a test, and say who was in any count that it tests."""
        source = self._tests.tell(failure, values)
        if failure.says is None and failure.kind == "builtin":
            goal = failure.goal
            if values is not None and isinstance(goal, Compound):
                goal = Compound(goal.functor, values)
            phrase = self._nodes.phrase(failure.module, goal)
            failure.says, failure.need = [denied(phrase)], [phrase]
            if failure.written is not failure.goal and variables(failure.written):
                self._quote(failure)
        if source is not None and (tally := self._tallies.behind(source, subjects_of(failure))):
            self._add_tally(failure, tally)

    def _quote(self, failure: Failure) -> None:
        if quoted := self.quoted(failure.written):
            failure.note = [f"as written: {quoted}"]
            failure.causes = [[*(failure.says or ()), f" ({quoted})"]]

    def _add_tally(self, failure: Failure, tally: Tally) -> None:
        words = self.reasoner.tally(tally)
        said = failure.causes[0] if failure.causes else self.reasoner.denial(failure)
        failure.causes = [[*said, ": ", *words]]
        failure.actual = [*(failure.actual or ()), ": " * bool(failure.actual), *words]
        failure.others = tuple(each for _, each in tally.left_out)
        for who, other in tally.left_out:
            other.is_working = False
            if (
                other.kind == "builtin"
                and len(other.attempts) == 1
                and len(other.attempts[0].outcomes) > 1
            ):
                other.says = [value_words(who), " is left out"]
        earlier = [*failure.note, "; "] if failure.note else []
        failure.note = [*earlier, *self.reasoner.tally(tally, with_reasons=False)]

    def _negation(self, failure: Failure, proofs: list[Any]) -> None:
        """Show how the goal holds: once, or for every condition in each way that differs."""
        assert isinstance(failure.goal, Compound)
        failure.kind = "absent"
        module, negated = unqualified(failure.goal.args[0], failure.module)
        if self._predicate(module, negated) is None:
            self._test(failure, None)
            if failure.says is not None:
                return
        ways: dict[object, tuple[Explanation, ...]] = {}
        for proof in proofs:
            steps = self.search.builder.build([proof])
            ways.setdefault(tuple((step.source, step.written) for step in steps), steps)
        worded = [steps for steps in ways.values() if not all(each.is_working for each in steps)]
        shown = (worded or [*ways.values()])[:WAYS_SHOWN]
        failure.proofs = tuple(step for steps in shown for step in steps)
        one = len(failure.proofs) == 1 and key_of(failure.proofs[0].goal) == key_of(negated)
        phrase = self._nodes.phrase(module, failure.proofs[0].goal if one else negated)
        is_worded = phrase.template or (
            self._wording.is_documented and not self._predicate(module, negated)
        )
        failure.says = ["it must not be that ", phrase] if is_worded else [phrase, " must not hold"]
        general = self._nodes.phrase(module, negated)
        is_plainly = general.template and not general.negative and not variables(negated)
        failure.need = ["it is not so that ", general] if is_plainly else [denied(general)]
        failure.causes = [words for steps in shown for words in self.reasoner.forbidden(steps)]
        is_by_working = bool(shown) and all(each.is_working for each in failure.proofs)
        failure.is_working = is_by_working and self._predicate(module, negated) is not None
        failure.is_working &= not self._nodes.is_working(module, negated)  # only that one rule is

    def _library_goal(self, failure: Failure, calls: list[Any]) -> None:
        goal = failure.goal
        if calls:
            attempts = [self._call(failure, *each.args) for each in calls]
            for later in attempts[1:]:  # they are all needed, and so are no alternatives
                attempts[0].outcomes += later.outcomes
                attempts[0].failures += later.failures
            failure.attempts, failure.is_working = attempts[:1], True
        if goal in ("fail", "false"):
            self._tell_ruled_out(failure)
        elif (
            key_of(goal) == ("slot", 3)
            and marks_of(self._runtime, failure.module, "slot", 3)[0] == ":"
        ):
            self._slot(failure)
        elif self._nodes.is_graph_question(failure.module, goal):
            tell_graph_failure(failure, self.search)
        elif not calls:
            self._test(failure, None)
            if failure.need is None or failure.need[0] == self._nodes.phrase(failure.module, goal):
                self._tell_result(failure)
        if isinstance(goal, Compound) and (
            tally := self._tallies.of(failure.module, goal, subjects_of(failure))
        ):
            if calls and not self._tell_result(failure):
                inner = calls[0].args[2].args[1]
                failure.says = [denied(self._nodes.phrase(failure.module, inner))]
            failure.attempts, failure.is_working = (), False
            self._add_tally(failure, tally)

    def _call(self, owner: Failure, position: int, context: list[Any], found: Any) -> Attempt:
        """Return the attempt at a goal that a library predicate called, after its `context`."""
        _, goal, outcomes = found.args
        body = Body(_as_written(owner.written, position, goal))
        for earlier in context:
            place, module, held = earlier.args
            body.places[2] = _as_written(owner.written, place, held)
            outcomes.insert(0, Compound("held", (2, module, held)))
        return self._attempt(owner, body, found)

    def _tell_ruled_out(self, failure: Failure) -> None:
        held = failure.scope.held() if failure.scope else []
        phrases = [self._nodes.phrase(module, goal) for module, goal, _ in held]
        is_worded = self._wording.is_documented
        failure.says = ["this case is ruled out" if is_worded else f"it says {failure.goal}"]
        if phrases:
            failure.causes = [[*joined([[each] for each in phrases]), ", which rules it out"]]

    def _tell_result(self, failure: Failure) -> bool:
        """Say what a goal gives in place of the result that was asked of it, if there is one."""
        goal = failure.goal
        if not isinstance(goal, Compound) or len(goal.args) < 2 or key_of(goal) in WITHOUT_RESULT:
            return False
        marks = marks_of(self._runtime, failure.module, goal.functor, len(goal.args))
        place = 0 if goal.functor == "is" else marks.index("-") if "-" in marks else len(marks) - 1
        wanted, result = goal.args[place], Var()
        general = Compound(goal.functor, (*goal.args[:place], result, *goal.args[place + 1 :]))
        found = (
            []
            if isinstance(wanted, Var)
            else self.search.values(failure.module, general, result, 2)
        )
        if len(found) != 1 or variables(found[0]):
            return False
        failure.note, failure.causes = (
            ["the result is ", value_words(found[0])],
            None,
        )
        if self._wording.is_documented and set(marks) != {"?"}:
            name = result_name(goal) if key_of(goal) in GATHERERS else None
            if not tell_length(failure, found[0], wanted):
                subject = named_subject(name or "the result", found[0])
                tell_status(failure, subject, [wanted], self.search)
            failure.note, failure.status, failure.is_guard = None, None, False
        return True

    def _slot(self, failure: Failure) -> None:
        """Show the value that a frame's slot has instead, or else where one was looked for."""
        assert isinstance(failure.goal, Compound)
        module, (frame, slot, _), other = failure.module, failure.goal.args, Var()
        phrase = Phrase(failure.goal, *slot_sentence(failure.goal))
        failure.says, failure.need = [denied(phrase)], [phrase]
        if variables([frame, slot]):
            return
        described = Compound("frame", (frame, Var()))
        if not self.search.holds(module, described):
            failure.others = (self.failure(module, described, described),)
            return
        filled = Compound("slot", (frame, slot, other))
        for value in self.search.values(module, filled, other, VALUES_SHOWN):
            failure.proofs += self.search.prove(module, Compound("slot", (frame, slot, value)))
        if not failure.proofs:
            inherits = Compound("slot", (frame, "is_a", other))
            looked_at = [frame, *self.search.values(module, inherits, other, FRAMES_NAMED)]
            names = ", ".join(map(self._wording.write, looked_at))
            failure.note = [f"no value for {self._wording.write(slot)} comes from {names}"]


def _as_written(call: Term, position: int, goal: Term) -> Term:
    """Return a goal that a library predicate called, with the part that its rule has written."""
    arguments = (parts(call) or ("", ()))[1]
    closure = unqualified(arguments[position - 1], "")[1] if position <= len(arguments) else goal
    while key_of(closure) == ("^", 2) != key_of(goal):
        closure = closure.args[1]  # type: ignore[union-attr]
    if (
        isinstance(closure, Compound)
        and isinstance(goal, Compound)
        and closure.functor == goal.functor
    ):
        return Compound(goal.functor, (*closure.args, *goal.args[len(closure.args) :]))
    return goal


def _refusal(attempt: Attempt, template: str) -> Phrase | None:
    """Return a rule's own `@not`, if all that it speaks of has a value in an attempt."""
    found = Substitution()
    assert attempt.body.head is not None
    found.match(attempt.body.head, attempt.head)
    for _, goal, written in attempt.held():
        found.match(written or goal, goal)
    for failure in attempt.failures:
        found.match(failure.written, failure.goal)
    values = {variable.name: value for variable, value in found.items() if type(value) is not Var}
    names = tuple(each.name for each in variables([attempt.body.head, attempt.body.at(1) or []]))
    if all(field.name in values for field in fields_of(template, names)):
        return Phrase(attempt.head, template, values)
    return None
