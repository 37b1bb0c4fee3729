"""A failure as the nodes of a why-not, with the proofs of the conditions that held."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from inference.explain.explanation import Explanation, WhyNot
from inference.explain.why_not.diagnosis import Diagnoser
from inference.explain.why_not.failures import Attempt, Failure
from inference.explain.why_not.near_misses import near_miss
from inference.explain.why_not.other_tries import other_tries
from inference.explain.why_not.reasons import adds_nothing
from inference.explain.why_not.words import Words, joined, spoken, value_words
from inference.runtime.distinct_answers import variant_key
from inference.runtime.limits import Limits
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from kb.clauses import key_of
from kb.terms import Compound, Term, Var, variables

OWN_KINDS = ("missing", "fact", "rule")
BY_RULE = "not by this rule"
UNCHECKED = "not checked: whatever needs a value that is missing or blank"


class Way(NamedTuple):
    """How a goal might have held: by an `attempt`, or else as a fact. In a chain, `lead` has the
    conditions that held on the way to that goal.
    """

    lead: list[Explanation]
    failure: Failure
    attempt: Attempt | None


def build_why_not(
    runtime: Runtime,
    question: PreparedGoal,
    every: bool,
    spent: int,
    limits: Limits | None = None,
    started: float | None = None,
) -> WhyNot:
    """Explain a question whose search failed after `spent` inferences. See `WhyNotSearch.begin`."""
    diagnoser = Diagnoser(runtime, every, limits)
    goal = question.goal
    if question.given:  # the machine turns Python values into terms
        given, result = Compound("=", (list(question.given), list(question.given.values()))), Var()
        both = Compound(",", (given, Compound("=", (result, goal))))
        (goal,) = runtime.once(both, "system", [result]) or (goal,)
    diagnoser.search.begin(spent, None, started)
    return tree_of(diagnoser, diagnoser.failure(question.module, goal, question.goal))


def tree_of(diagnoser: Diagnoser, failure: Failure) -> WhyNot:
    """Return the why-not of the goal that was asked, which opens with its reason."""
    return TreeBuilder(diagnoser).root(failure)


class TreeBuilder:
    """Builds one why-not. A goal that fails, or holds, in several places is one node."""

    def __init__(self, diagnoser: Diagnoser) -> None:
        self._diagnoser, self._search = diagnoser, diagnoser.search
        self._reasoner, self._wording = diagnoser.reasoner, diagnoser.search.wording
        self._failed: dict[object, WhyNot] = {}
        self._notes: dict[Explanation, list[Words]] = {}
        self._held: dict[object, tuple[Explanation, ...]] = {}
        self._is_in_other_try = False

    def root(self, failure: Failure) -> WhyNot:
        while (inner := _only_part(failure)) is not None:
            failure = inner
        node = self._node(failure)
        notes = self._notes[node]
        if failure.kind == "rule" and not failure.note and (hint := self._hint(failure)):
            notes = [hint, *notes]
        has_tally = failure.others and failure.causes
        is_told = has_tally or any(
            (each.shortfall or each.remark) and not each.failures for each in failure.attempts
        )
        return self._reworded(node, self._reasoner.opening(failure), [] if is_told else notes)

    def _node(self, failure: Failure) -> WhyNot:
        while (inner := _only_part(failure)) is not None:
            failure = inner
        if failure.kind != "rule" or not failure.attempts or variables(failure.goal):
            return self._new_node(failure)
        key = failure.module, variant_key((failure.goal,))
        if key not in self._failed:
            node = self._new_node(failure)
            if failure.fact is not None:  # what it rests on may have been left out as circular
                return node
            self._failed[key] = node
        return self._failed[key]

    def _new_node(self, failure: Failure) -> WhyNot:
        goal, source, is_working = failure.goal, None, failure.is_working
        notes = [failure.note] if failure.note else []
        words = self._reasoner.denial(failure)
        because: list[Explanation] = [*failure.proofs]
        ways = self._ways(failure)
        if len(ways) == 1 and not failure.proofs:
            (attempt,) = failure.attempts
            source, because = attempt.body.source, self._steps(attempt)
            notes += [x for x in self._remarks(attempt) if x != [UNCHECKED] or not is_working]
            self._add_other_tries(attempt, because, notes)
            if attempt.refusal:
                words, is_working = [attempt.refusal], False
        elif ways:
            because += self._alternatives(ways)
            is_working = False
            if failure.kind == "builtin":
                words = ["none of these alternatives holds"]
        because += map(self._node, failure.others)
        if failure.kind in ("missing", "fact") and (hint := self._hint(failure)):
            notes = [hint]
        if failure.kind == "missing" and failure.instance is not None:
            goal = failure.instance
            notes = notes or self._would_do(failure, goal)
        return self._made(failure.kind, goal, words, source, because, notes, is_working)

    def _made(
        self,
        kind: str,
        goal: Term,
        words: Words,
        source: str | None,
        because: list[Explanation],
        notes: list[Words],
        is_working: bool = False,
    ) -> WhyNot:
        parts = kind, goal, self._wording, source, tuple(because)
        return self._noted(
            WhyNot(*parts, is_working=is_working, says=partial(spoken, words)), notes
        )

    def _reworded(self, node: WhyNot, words: Words, notes: list[Words]) -> WhyNot:
        says = partial(spoken, words)
        node = replace(node, verdict=node.text, denies=node.says, says=says, is_working=False)
        return self._noted(node, notes)

    def _noted(self, node: WhyNot, notes: list[Words]) -> WhyNot:
        if notes or node.note:
            adds = partial(spoken, joined(notes, "; ", "; ")) if notes else None
            node = replace(node, note=adds(self._wording) if adds else None, adds=adds)
        self._notes[node] = notes
        return node

    def _ways(self, failure: Failure) -> list[Way]:
        """Return a goal's alternatives, with those further down its recursion in the same list."""
        ways = [Way([], failure.fact, None)] if failure.fact else []
        for attempt in failure.attempts:
            is_link = len(attempt.failures) == 1 and _is_link(attempt.failures[0], failure)
            further = self._ways(attempt.failures[0]) if is_link else []
            is_list = attempt.is_nearest or len(further) + len(failure.attempts) > 2
            if is_list and further and not self._remarks(attempt):
                lead = [*self._steps(attempt, with_failures=False), *further[0].lead]
                ways += further[0]._replace(lead=lead), *further[1:]
            else:
                ways.append(Way([], failure, attempt))
        return ways

    def _alternatives(self, ways: list[Way]) -> list[Explanation]:
        """Return a node for each way in which a goal could have held, which says what it needs."""
        nodes: list[Explanation] = []
        count = sum(way.attempt is None or bool(way.attempt.failures) for way in ways)
        is_only = not any(way.attempt and way.attempt.is_summary for way in ways)
        alone = "it needs that " if is_only else "one way needs that "
        links = iter(["either " if count > 1 else alone, *["or "] * count])
        for lead, failure, attempt in ways:
            if attempt is None:
                node = self._new_node(failure)
                stated = failure.need or ["a fact says that ", *self._reasoner.need(failure)]
                words, notes = [next(links), *stated], self._notes[node]
            else:
                node, notes = self._by_attempt(failure, attempt)
                if attempt.failures:
                    words = [next(links), *self._reasoner.needs(attempt)]
                else:
                    words, notes = (notes[-1] if notes else [BY_RULE]), notes[:-1]
            node = replace(node, because=(*lead, *node.because))
            nodes.append(self._reworded(node, words, notes))
        return nodes

    def _by_attempt(self, failure: Failure, attempt: Attempt) -> tuple[WhyNot, list[Words]]:
        """Return the node for an alternative, and its notes. A lone condition stands for it."""
        source, steps, notes = attempt.body.source, self._steps(attempt), self._remarks(attempt)
        self._add_other_tries(attempt, steps, notes)
        if attempt.refusal:
            notes.insert(0, [attempt.refusal])
        only = steps[0] if len(steps) == 1 and not notes else None
        if not (isinstance(only, WhyNot) and only.kind in OWN_KINDS and not only.source):
            return self._made("rule", failure.goal, [BY_RULE], source, steps, []), notes
        notes = self._notes[only]
        is_stated = only.kind == "fact" or attempt.failures[0].is_unasked
        if is_stated and not notes and (actual := attempt.failures[0].actual):
            notes = [["but ", *actual]]
        return replace(only, source=source), notes

    def _steps(self, attempt: Attempt, with_failures: bool = True) -> list[Explanation]:
        steps: dict[Explanation, None] = {}
        idle = attempt.idle_guesses()
        failures, has_reason = iter(attempt.failures), not all(map(adds_nothing, attempt.failures))
        for outcome in attempt.outcomes:
            if isinstance(outcome, Compound) and outcome.functor == "held":
                arguments: Any = outcome.args
                if arguments[0] not in idle:
                    steps.update(dict.fromkeys(self._proof(*arguments[1:])))
            elif with_failures and isinstance(outcome, Compound) and outcome.functor == "failed":
                failure = next(failures)
                node = self._node(failure)
                is_remarked = failure.is_postponed and not failure.is_guessed
                is_minor = has_reason and adds_nothing(failure) and not is_remarked
                if not is_minor or node.missing:
                    steps[next((x for x in steps if _is_repeat(node, x)), node)] = None
            elif attempt.is_nearest:
                break  # what follows a link rests on its answer, and does not lead to it
        return list(steps)

    def _add_other_tries(
        self, attempt: Attempt, steps: list[Explanation], notes: list[Words]
    ) -> None:
        """Name who else a rule tried, and for every condition say why each of them fails."""
        if self._is_in_other_try or not self._wording.is_documented:
            return
        if (tries := other_tries(attempt, self._search)) is None:
            return
        notes.append(tries.words)
        self._is_in_other_try = True  # tries within tries would multiply
        for who, module, goal, written in tries.cases if self._search.every else ():
            node = self._node(self._diagnoser.failure(module, goal, written))
            words: Words = ["it also fails for ", value_words(who)]
            steps.append(self._reworded(node, words, self._notes[node]))
        self._is_in_other_try = False

    def _proof(self, module: str, goal: Term) -> tuple[Explanation, ...]:
        key = module, variant_key((goal,))
        if key not in self._held:
            self._held[key] = self._search.prove(module, goal)
        return self._held[key]

    def _remarks(self, attempt: Attempt) -> list[Words]:
        notes: dict[str, None] = {}
        nodes = self._search.nodes
        is_hushed = bool(attempt.remark) or any(
            nodes.is_hidden(each.module, each.goal) for each in attempt.failures
        )
        for outcome in attempt.outcomes:
            if isinstance(outcome, Compound) and outcome.functor == "unchecked":
                place: Any = outcome.args[0]
                written = attempt.body.at(place)
                if quoted := self._diagnoser.quoted(written):
                    notes[f"not checked: {quoted}"] = None
                elif not (is_hushed or nodes.is_working(attempt.owner.module, written or "true")):
                    notes[UNCHECKED] = None
        found: list[Words] = [[each] for each in (*notes, attempt.shortfall) if each]
        return [*found, attempt.remark] if attempt.remark else found

    def _hint(self, failure: Failure) -> Words | None:
        if self._search.row is not None:  # its values come from the data, not from typing
            return None
        may_swap = failure.kind != "fact"
        return near_miss(failure.module, failure.goal, self._search, may_swap)

    def _would_do(self, failure: Failure, instance: Term) -> list[Words]:
        if instance is failure.goal or len(variables(instance)) == len(variables(failure.goal)):
            return []
        phrase = self._search.nodes.phrase(failure.module, instance)
        return [["it would do if ", phrase] if phrase.template else [phrase, " would do"]]


def _is_link(failure: Failure, above: Failure) -> bool:
    """Tell whether a failure is only the next step of the recursion above it."""
    is_same = failure.kind == above.kind == "rule" and key_of(failure.goal) == key_of(above.goal)
    return is_same and not (failure.note or failure.proofs or failure.others or failure.has_guesses)


def _is_repeat(node: WhyNot, earlier: Explanation) -> bool:
    """Tell whether two conditions of a rule failed alike, and ask for the same facts."""
    if earlier.holds is not False or node.written != earlier.written or node.text != earlier.text:
        return False
    return [each.written for each in node.nodes()] == [each.written for each in earlier.nodes()]


def _only_part(failure: Failure) -> Failure | None:
    """Return the one failure that a goal such as `once(G)` or `call(G, X)` comes to."""
    if failure.kind != "builtin" or len(failure.attempts) != 1 or failure.note:
        return None
    attempt = failure.attempts[0]
    goal = failure.goal
    is_mere_call = isinstance(goal, Compound) and not any(
        isinstance(x, list) for x in goal.args[1:]
    )
    if is_mere_call and len(attempt.outcomes) == len(attempt.failures) == 1:
        return attempt.failures[0]
    return None
