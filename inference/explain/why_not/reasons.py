"""A failure as a few sentences: the reasons of a verdict, and the opening of a why-not."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from inference.explain.builtin_sentences import Phrase
from inference.explain.explanation import Explanation
from inference.explain.views.reasons import Reasons
from inference.explain.why_not.failed_tests import status_words
from inference.explain.why_not.failures import Attempt, Failure
from inference.explain.why_not.left_out import Tally
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import (
    Words,
    denied,
    joined,
    phrase_of,
    spoken,
    value_words,
)
from kb.clauses import key_of
from kb.support.english import counted
from kb.terms import Term

TOP, INNER, ASIDE = range(3)  # a cause stands alone, after a colon, or in brackets
MOST_CONDITIONS = 6  # that are named of a goal that holds, but must not
MOST_CAUSES = 6  # in one reason
OPENING_CHARACTERS = 160  # of the causes in the opening sentence, unless there is only one
MOST_ASIDE = 3  # causes in brackets
MOST_WAYS = 4  # alternatives in one sentence
MOST_NAMED = 3  # of those whom a count left out, with their reasons


class Reasoner:
    """Puts failures into sentences.

    A *cause* is a statement of what is wrong. A *reason* is a condition of the goal that failed,
    with its causes; the rules in between are named only where their author has worded their denial.
    """

    def __init__(self, search: WhyNotSearch) -> None:
        self._search, self._nodes, self._wording = search, search.nodes, search.wording

    def denial(self, failure: Failure) -> Words:
        """Return the words for the failure itself, without its causes."""
        return failure.says or [denied(self._nodes.phrase(failure.module, failure.goal))]

    def need(self, failure: Failure) -> Words:
        """Return what would have to be so for a goal not to fail."""
        if failure.need is None and failure.is_working and len(failure.attempts) == 1:
            is_worded = failure.kind == "rule" and self._phrase(failure).template
            if failure.attempts[0].failures and not is_worded:
                return self.needs(failure.attempts[0])
        return failure.need or [self._phrase(failure)]

    def needs(self, attempt: Attempt) -> Words:
        return joined(self._distinct([self.need(each) for each in _telling(attempt)[:MOST_CAUSES]]))

    def opening(self, failure: Failure) -> Words:
        """Return the one sentence that says that a goal fails, and why."""
        if not failure.attempts:
            return failure.causes[0] if failure.causes and failure.others else self.denial(failure)
        if len(failure.attempts) == 1 and failure.attempts[0].refusal:
            return [failure.attempts[0].refusal]
        found = {spoken(each, self._wording): each for each in self._causes(failure, level=INNER)}
        causes = [*found.values()]
        if not causes:
            return self.denial(failure)
        lengths = accumulate(map(len, found))
        shown = max(1, sum(length <= OPENING_CHARACTERS for length in lengths))
        if more := len(causes) - shown:
            causes[shown:] = [
                [f"and there {'is' if more == 1 else 'are'} {counted(more, 'more reason')}"]
            ]
        told = joined(causes, "; ", "; ")
        if failure.kind == "builtin" and self._wording.is_documented:
            return told
        return [*self.denial(failure), ": ", *told]

    def reasons(self, failure: Failure) -> list[Words]:
        """Return a sentence for each condition that stands in the way of a goal."""
        return self._causes(failure, level=TOP) or [self.denial(failure)]

    def briefly(self, failure: Failure) -> Words:
        """Return the causes of a failure, to stand within another sentence."""
        causes = self._causes(failure, ASIDE, may_branch=True)
        return _abridged(causes or [self.denial(failure)], MOST_ASIDE)

    def reasons_at(self, failure: Failure, path: Sequence[int]) -> tuple[list[Any], bool] | None:
        """Return those `reasons` that one condition gives, as functions of a wording.

        `path` has its number among the failures of each rule. They come with whether they are left
        out when there are others.
        """
        for number in path:
            if len(failure.attempts) != 1:
                return None
            failure = failure.attempts[0].failures[number]
        found = self._headed(failure, TOP, True) if path else self.reasons(failure)
        return [partial(spoken, each) for each in found], adds_nothing(failure)

    def _distinct(self, sentences: list[Words]) -> list[Words]:
        if len(sentences) < 2:
            return sentences
        return [*{spoken(each, self._wording): each for each in sentences}.values()]

    def _phrase(self, failure: Failure) -> Phrase:
        return self._nodes.phrase(failure.module, failure.goal)

    def _causes(self, failure: Failure, level: int, may_branch: bool = True) -> list[Words]:
        if not failure.attempts:
            if failure.causes:
                return failure.causes
            is_aside = failure.kind == "missing" and not failure.is_guard
            if failure.note and not (failure.is_postponed or is_aside):
                return [[*self.denial(failure), " (", *failure.note, ")"]]
            return [self.denial(failure)]
        if failure.has_guesses:
            return []
        ways = _for_this_case(failure.attempts)
        if len(ways) == 1:
            return self._of_attempt(ways[0], level, may_branch, len(failure.attempts) > 1)
        if any(way.refusal for way in ways) or not all(way.failures for way in ways):
            found = [self._of_attempt(way, level, may_branch, True) for way in ways]
            causes = self._distinct([words for each in found for words in each])
            is_one = len(causes) == 2 and any(way.is_summary for way in ways)
            return [joined(causes, last="; ")] if is_one else causes
        if merged := self._one_status(ways):
            return [merged]
        return [self._either(ways)] if may_branch else []

    def _of_attempt(
        self, attempt: Attempt, level: int, may_branch: bool, has_rivals: bool
    ) -> list[Words]:
        if attempt.refusal:
            return [[attempt.refusal]]
        failures = _telling(attempt)
        if has_rivals and attempt.is_for_other_case:
            failures = failures[:1]
        found: list[Words] = []
        for failure in failures:
            found += self._headed(failure, level, may_branch)
        if attempt.shortfall:
            found.append([f"more may fail: {attempt.shortfall}" if found else attempt.shortfall])
        elif attempt.remark:
            found.append(attempt.remark)
        return self._distinct(found) if len(found) > 1 else found

    def _headed(self, failure: Failure, level: int, may_branch: bool) -> list[Words]:
        """Return the causes of a failed condition, after its denial where that tells something."""
        if not failure.attempts or failure.is_working:
            return self._causes(failure, level, may_branch) or [self.denial(failure)]
        phrase = self._phrase(failure)
        is_said = level == TOP or (level == INNER and phrase.negative is not None)
        causes = self._causes(failure, level + is_said, may_branch)
        if not causes:
            return [[denied(phrase)]]
        is_refused = all(way.refusal for way in _for_this_case(failure.attempts))
        if is_refused or not is_said:
            return causes
        told = _abridged(causes, MOST_CAUSES)
        return [[denied(phrase), *([": ", *told] if level == TOP else [" (", *told, ")"])]]

    def _one_status(self, ways: list[Attempt]) -> Words | None:
        """Return one sentence for alternatives that each want another value of the same thing."""
        first = ways[0].failures[0].status
        if first is None:
            return None
        wanted = []
        for way in ways:
            status = way.failures[0].status
            if status is None or status.known.goal != first.known.goal:
                return None
            wanted += [each for each in status.wanted if each not in wanted]
        return status_words(first._replace(wanted=wanted), self._search)

    def _either(self, ways: list[Attempt]) -> Words:
        options = self._distinct([self._option(way) for way in ways[:MOST_WAYS]])
        more = len(ways) - MOST_WAYS
        if any(way.rests_on_choice(each) for way in ways for each in way.failures):
            needs = joined(options, ", another that ", ", and another that ")
            return ["one way needs that ", *needs]  # other choices would need other things
        if len(options) == 1 and more <= 0:
            return ["it must be that ", *options[0]]
        words: Words = ["it must be either that ", *joined(options, ", or that ", ", or that ")]
        if more > 0:
            words.append(f", or that one of {more} more rules applies")
        return words

    def _option(self, way: Attempt) -> Words:
        """Return what one alternative needs, each need with what is so instead."""
        needs = []
        for failure in _telling(way)[: 1 if way.is_for_other_case else MOST_CAUSES]:
            actual = failure.actual or (failure.note if failure.is_guard else None)
            if actual is None and (failure.attempts or failure.proofs):
                actual = _abridged(self._causes(failure, ASIDE, may_branch=False), MOST_ASIDE)
            needs.append([*self.need(failure), *([" (", *actual, ")"] if actual else ())])
        return joined(self._distinct(needs))

    def forbidden(self, steps: Sequence[Explanation]) -> list[Words]:
        """Say what holds that must not, and by which conditions."""
        if len(steps) != 1:
            stated = [each for each in steps if each.kind != "builtin" or not _is_match(each.goal)]
            said = joined([[phrase_of(each)] for each in (stated or steps)[:MOST_CONDITIONS]])
            return [[*said, ", which is not allowed"]] if steps else []
        (proof,) = steps
        said = [phrase_of(proof)]
        if proof.template in self._wording.clause_reasons:
            return [said]
        if proof.template is None and proof.kind != "builtin":
            said.append(" holds")
        view: Any = Reasons(proof, False, MOST_CONDITIONS)
        below = [ground for each in view.below(proof) for ground in each.grounds()]
        if len(below) == 1 and below[0].template in self._wording.clause_reasons:
            return (
                [[phrase_of(below[0])]]
                if proof.is_working
                else [[*said, ": ", phrase_of(below[0])]]
            )
        if len(below) == 1 and (further := view.below(below[0])):
            inner = phrase_of(below[0])
            said, below = [inner] if proof.is_working else [*said, ": ", inner], further
        conditions: list[Words] = [[phrase_of(each)] for each in below[:MOST_CONDITIONS]]
        if len(below) > MOST_CONDITIONS:
            conditions.append([f"{len(below) - MOST_CONDITIONS} more"])
        return [[*said, " (", *joined(conditions), ")"] if conditions else said]

    def tally(self, tally: Tally, with_reasons: bool = True) -> Words:
        """Say who was counted, and who was not."""
        members: list[Words] = [[value_words(each)] for each in tally.counted]
        if len(members) > MOST_CONDITIONS + 1:
            members[MOST_CONDITIONS:] = [[f"{len(members) - MOST_CONDITIONS:,} more"]]
        shown = tally.left_out[:MOST_NAMED] if with_reasons else tally.left_out
        others: list[Words] = [[value_words(who)] for who, _ in shown]
        for words, (_, failure) in zip(others, shown if with_reasons else (), strict=False):
            words += [" (", *self.briefly(failure), ")"]
        if more := tally.more + len(tally.left_out) - len(shown):
            others.append([f"{more:,} more"])
        left_out = joined(others)
        if not members:
            return ["that leaves out ", *left_out]
        return [
            "that counts ",
            *joined(members),
            *([", but leaves out ", *left_out] if others else ()),
        ]


def _for_this_case(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Return the attempts, less the rules for other cases unless there are only those.

    Beside a way that nearly holds, a rule in which nothing held is left out too.
    """
    if len(attempts) == 1:
        return list(attempts)
    own = [each for each in attempts if not each.is_for_other_case]
    if any(each.is_nearest for each in own):
        own = [each for each in own if each.is_nearest or each.held()]
    return own or [each for each in attempts if each.failures] or list(attempts[:1])


def _is_match(goal: Term) -> bool:
    return key_of(goal) in (("member", 2), ("memberchk", 2), ("=", 2), ("==", 2))


def _telling(attempt: Attempt) -> list[Failure]:
    return [each for each in attempt.failures if not adds_nothing(each)] or attempt.failures


def adds_nothing(failure: Failure) -> bool:
    """Tell whether a failure is a guess, was not looked into or asked, or says the others again."""
    is_echo = failure.kind == "absent" and failure.is_working
    return is_echo or failure.is_postponed or failure.is_guessed or failure.is_unasked


def _abridged(causes: list[Words], most: int) -> Words:
    if len(causes) == 1:
        return causes[0]
    more = len(causes) - most
    shown: list[Words] = [*causes[:most], [f"{more} more things fail"]] if more > 1 else causes
    return joined(shown, ", and ", ", and also " if more <= 1 else ", and ")
