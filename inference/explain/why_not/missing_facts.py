"""A goal that no fact gives: whether that fact is merely missing, or could not be.

A fact is not offered if it contradicts a known one, as a second age or a second sex does, or if it
would make a circle in a relation that never does, as someone who is their own parent would.
"""

import re
from typing import Any

from inference.explain.builtin_sentences import Phrase, is_plain
from inference.explain.open_values import ATTRIBUTE, RELATION, none_known
from inference.explain.why_not.failed_tests import (
    FailedTests,
    Subject,
    subject_in,
    tell_lacking,
    tell_status,
)
from inference.explain.why_not.failures import Attempt, Failure
from inference.explain.why_not.opposites import SAMPLE, Opposites
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, denied, value_words
from inference.program.catalogue import own_doc
from inference.program.library import TESTS
from kb.clauses import goals, key_of, most_general, parts
from kb.templates import Field, parse_template
from kb.terms import Compound, Term, Var, compound, variables

FEWEST_NAMES = 6  # in a relation with no doc comment, before its having no circle means anything


class MissingFacts:
    """Words the facts that are missing. It can be reused while the rules stay the same."""

    def __init__(self, search: WhyNotSearch, tests: FailedTests) -> None:
        self._search, self._nodes, self._tests = search, search.nodes, tests
        self._wording = search.wording
        self._functional: dict[tuple[str, str, int, int], bool] = {}
        self._one_way: dict[tuple[str, str], int] = {}
        self._opposites: dict[str, Opposites] = {}

    def tell(self, failure: Failure, instance: Term, known: list[Any]) -> None:
        """Make a failure a missing fact. `known` has each sole other value, with its position."""
        failure.kind, failure.instance = "missing", instance
        if known:
            self._tell_known(failure, known)
        if failure.kind == "missing" and (rival := self._opposite(failure.module, instance)):
            failure.instance = (
                failure.goal
            )  # if only a guess is ruled out, the fact is still missing
            if instance is failure.goal or self._opposite(failure.module, failure.goal):
                failure.kind, failure.is_guard = "fact", True
                failure.note = _instead(self._nodes.phrase(failure.module, rival))
        if failure.says is None:
            if failure.kind == "missing" and (general := self._without_anyone(failure)):
                failure.goal, failure.note, failure.is_guard = general, None, False
            phrase = self._nodes.phrase(failure.module, failure.goal)
            failure.says = _absence(phrase)
            failure.need = presence(phrase)
            tell_lacking(failure, phrase, self._search)

    def _opposite(self, module: str, goal: Term) -> Term | None:
        if module not in self._opposites:
            self._opposites[module] = Opposites(self._search, module)
        return self._opposites[module].known_instead(goal)

    def _without_anyone(self, failure: Failure) -> Compound | None:
        """Return `parent(_, zed)` for `parent(ann, zed)`, if a rule chose ann and zed has none."""
        goal, written, scope = failure.goal, failure.written, failure.scope
        if not (scope and isinstance(goal, Compound) and isinstance(written, Compound)):
            return None
        if len(goal.args) != 2 or key_of(written) != key_of(goal) or self._search.row is not None:
            return None
        general = _with(goal, 0, Var())
        is_chosen = not any(isinstance(x, Var) for x in goal.args) and scope.source_of(
            written.args[0]
        )
        if is_chosen and presence(self._nodes.phrase(failure.module, general)):
            return general if self._search.fails(failure.module, general) else None
        return None

    def _tell_known(self, failure: Failure, known: list[Any]) -> None:
        module, goal = failure.module, failure.goal
        assert isinstance(goal, Compound)
        for pair in reversed(known):
            position, value = pair.args[0] - 1, pair.args[1]
            other = self._nodes.phrase(module, _with(goal, position, value))
            subject = subject_in(other, position)
            is_single = self._is_single(module, goal, position, value, subject)
            if is_single and subject and _is_named_first(subject):
                failure.says = [other, ", so ", value_words(goal.args[position])]
                failure.says.append(" is not")
                failure.note = None
            elif is_single and subject:
                tell_status(failure, subject, [goal.args[position]], self._search)
            elif is_single or (position == len(goal.args) - 1 and not variables(goal)):
                written = (parts(failure.written) or ("", ()))[1]
                failure.is_guard = len(written) > position and is_plain(written[position])
                if failure.is_guard or self._is_functional(module, goal, position):
                    failure.note = _instead(other)
            if is_single:
                failure.kind, failure.is_guard = "fact", True
                return

    def _is_functional(self, module: str, goal: Compound, position: int) -> bool:
        """Tell whether an argument has only one value so far, whatever the others are."""
        key = module, goal.functor, len(goal.args), position
        if key not in self._functional:
            one = most_general(*key[1:3])
            assert isinstance(one, Compound)
            other = _with(one, position, Var())
            differ = compound("\\==", one.args[position], other.args[position])
            both = compound(",", compound("limit", SAMPLE, one), compound(",", other, differ))
            self._functional[key] = self._search.fails(module, both)
        return self._functional[key]

    def _is_single(
        self, module: str, goal: Compound, position: int, value: Term, subject: Subject | None
    ) -> bool:
        """Tell whether an argument can have only one value, given the others.

        That none has two yet may be chance, so it takes a further sign: a mode line that says so, a
        sentence in which something *is* the value, or an amount or a date.
        """
        if not self._is_functional(module, goal, position):
            return False
        if subject and (subject.is_stated or _is_named_first(subject)):
            return True
        if position and not isinstance(value, str) and isinstance(goal.args[0], str):
            return True
        doc = own_doc(self._search.runtime, module, (goal.functor, len(goal.args)))
        return doc is not None and position == len(goal.args) - 1 and doc.mode_line.endswith("det")

    def is_impossible(self, failure: Failure, goal: Term) -> bool:
        """Tell whether a fact would close a circle in a relation that only ever goes one way."""
        if not (isinstance(goal, Compound) and len(goal.args) == 2):
            return False
        first, second = goal.args
        if type(first) is not str or type(second) is not str:
            return False
        module = failure.module
        if first != second and (
            self._search.row is not None or not self._is_reversed(module, goal)
        ):
            return False
        names = self._names_if_one_way(module, goal.functor)
        is_described = self._nodes.phrase(module, goal).template is not None
        return names >= (1 if is_described or _has_tests(failure.scope) else FEWEST_NAMES)

    def _is_reversed(self, module: str, goal: Compound) -> bool:
        subject = subject_in(self._nodes.phrase(module, goal), 0)
        is_role = subject is not None and _link_after(subject).endswith(" of ")
        return is_role and self._search.holds(module, Compound(goal.functor, goal.args[::-1]))

    def _names_if_one_way(self, module: str, name: str) -> int:
        """Return how many values a relation is about, or 0 if it holds both ways for any two."""
        if (module, name) not in self._one_way:
            one, other = Var(), Var()
            sample = compound("limit", SAMPLE, compound(name, one, other))
            both_ways = compound(",", sample, compound(name, other, one))
            pairs = self._search.values(module, sample, [one, other], FEWEST_NAMES**2)
            names = {each for pair in pairs for each in pair if isinstance(each, str)}
            self._one_way[module, name] = len(names) * self._search.fails(module, both_ways)
        return self._one_way[module, name]

    def tell_impossible(self, failure: Failure) -> None:
        """Word a fact that cannot be by what is really lacking: another value for its argument."""
        goal, written, scope = failure.goal, failure.written, failure.scope
        assert isinstance(goal, Compound)
        failure.kind, failure.is_impossible = "fact", True
        if scope is None or not isinstance(written, Compound) or key_of(written) != key_of(goal):
            return
        if goal.args[0] != goal.args[1]:
            return
        for position, argument in enumerate(written.args):
            if source := scope.source_of(argument):
                general = _with(goal, position, Var())
                if self._search.fails(failure.module, general):
                    failure.goal, failure.is_impossible = general, False
                    self.tell(failure, general, [])
                    return
                if self._tests.tell_only(failure, source):
                    return


def _instead(known: Phrase) -> Words:
    return ["what is known is that " if known.template else "what is known is ", known]


def _absence(phrase: Phrase) -> Words:
    goal, template, values, negative = phrase
    if negative or (template and none_known(goal, template, values)):
        return [denied(phrase)]
    if template and any(isinstance(each, Var) for each in values.values()):
        return [denied(phrase)]
    return ["no fact says that " if template else "there is no fact ", phrase]


def presence(phrase: Phrase) -> Words | None:
    """Return "a parent of leo is known", for a goal that asks for one."""
    goal, template, values, _ = phrase
    pieces: Any = parse_template(template or "", tuple(values))
    if len(pieces) != 5 or pieces[4]:
        return None
    before, first, between, second, _ = pieces
    if not before and (found := RELATION.fullmatch(between)):
        noun, wanted, given = found[2], values[first.name], values[second.name]
    elif between == " is " and (found := ATTRIBUTE.fullmatch(before)):
        noun, wanted, given = found[1], values[second.name], values[first.name]
    else:
        return None
    if not isinstance(wanted, Var) or wanted is given:
        return None
    article = "an" if noun[0] in "aeiou" else "a"
    whose = "" if isinstance(given, Var) else "of {Given} "
    return [Phrase(goal, f"{article} {noun}{whose}is known", {"Given": given})]


def _with(goal: Compound, position: int, value: Term) -> Compound:
    return Compound(goal.functor, (*goal.args[:position], value, *goal.args[position + 1 :]))


def _link_after(subject: Subject) -> str:
    """Return the words after a value that opens its sentence."""
    pieces = parse_template(subject.phrase.template or "", tuple(subject.phrase.values))
    opens = not pieces[0] and isinstance(pieces[1], Field) and pieces[1] == subject.field
    return str(pieces[2]) if opens else ""


def _is_named_first(subject: Subject) -> bool:
    """Tell whether a sentence is like "Father is the father of Child"."""
    return re.fullmatch(r" is the [\w -]+ of ", _link_after(subject)) is not None


def _has_tests(attempt: Attempt | None) -> bool:
    """Tell whether a rule on the way to a goal compares values."""
    while attempt is not None:
        if any(key_of(each.term) in TESTS for each in goals(attempt.body.at(1) or "true", "")):
            return True
        attempt = attempt.owner.scope
    return False
