"""Word the explanations of many rows by wording each shape of explanation once.

The first explanation of a shape (see `kernel.shapes`) is put into words in the ordinary way, but
with a gap in place of each of its values. Later ones only have their values filled in.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import cython

from inference.explain.nodes import NodeMaker
from inference.kernel.constants.layout import Clause, Pred, Route, Shape
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, most_general
from kb.templates import Field
from kb.terms import Compound, Number, Term, Var, subterms, variables

if not cython.compiled:
    from inference.explain.wording import Wording
    from inference.kernel.shapes import ShapeReader

GAP = "\0"  # stands on both sides of the number of a gap
MOST_PLACES = 1 << 50  # so some fifty conditions
# What a why-not goes into, or explains by the conditions before it
NOT_SEPARATE = (";", "|", "->", "*->", ":", "fail", "false", "")
MOST_PLANS = 20_000
Sentence: TypeAlias = Callable[[Any], str]  # gets a `Wording`


class Gap:
    """The place of a term in a sentence: one value by its `number`, or a `pattern` of several."""

    def __init__(self, number: int, pattern: Any, field: Field | None) -> None:
        self.number, self.pattern = number, pattern
        self.field = field  # None for a goal that is written as Prolog
        self.is_plain = number >= 0 and field is not None and field.format is None


class Plan:
    """Sentences as lists of their fixed words, with the number of a gap between each two."""

    def __init__(self, sentences: list[list[Any]], gaps: list[Gap], is_minor: bool) -> None:
        self.sentences, self.gaps = sentences, gaps
        self.is_minor = is_minor  # they are given only if there are no others
        self.has_formats = any(gap.field is not None and gap.field.format for gap in gaps)


class RuleFacts:
    """Tells a `ShapeReader` how much of an explanation its words can depend on."""

    def __init__(self, runtime: Runtime, nodes: NodeMaker) -> None:
        self._runtime, self._nodes = runtime, nodes

    def is_reason(self, pred: int, rank: int) -> bool:
        """Tell whether a rule's step has a line of its own, which nothing beneath it changes."""
        runtime, store = self._runtime, self._runtime.store
        module, goal = store.module(pred), most_general(*store.key(pred))
        calls = [call for rule in runtime.graph.rules(pred) for call in rule.calls]
        if store.routed(pred, Route.WATCHED | Route.TABLED) or store.key(pred) in [
            x.key for x in calls
        ]:
            return False
        note = runtime.origins.notes.get(rank)
        if note is not None and (note.reason or note.is_working):
            return not note.is_working
        is_worded = self._nodes.phrase(module, goal).template is not None
        return is_worded and not self._nodes.is_working(module, goal)

    def sources(
        self, module: str, goal: Term, rank: int, is_top: bool
    ) -> dict[int, set[int]] | None:
        """Return the conditions that may give values to each condition of a rule, by their places.

        That is None unless each of its conditions that fails is a reason by itself.
        """
        runtime, store = self._runtime, self._runtime.store
        pred = runtime.linker.own(store.record(module, *(key_of(goal) or ("", 0))))
        note, rules = runtime.origins.notes.get(rank), store.clauses(pred, Shape.RULE)
        takes_facts = pred in runtime.linker.dynamic or store.get(pred, Pred.LIVE) > len(rules)
        if (
            takes_facts
            or (note and note.negative)
            or not (is_top or self._nodes.is_working(module, goal))
        ):
            return None
        head, body = next(store.contents(x) for x in rules if store.get(x, Clause.RANK) == rank)
        conditions: dict[int, set[Var]] = {}
        pending = [(1, body)]
        while pending:
            place, part = pending.pop()
            if isinstance(part, Compound) and key_of(part) == (",", 2):
                pending += [(2 * place, part.args[0]), (2 * place + 1, part.args[1])]
            elif place > MOST_PLACES or (key_of(part) or ("",))[0] in NOT_SEPARATE:
                return None
            else:
                conditions[place] = set(variables(part)) - set(variables(head))
        return {place: _linked(place, conditions) for place in conditions}


class SentencePlans:
    """The plans for one program's sentences. They hold as long as its rules stay the same."""

    def __init__(self, runtime: Runtime, nodes: NodeMaker) -> None:
        self._wording: Wording = nodes.wording
        rules = RuleFacts(runtime, nodes)
        self._reader: ShapeReader = ShapeReader(runtime.db, rules, runtime.origins.notes)
        self._plans: dict[bytes | None, Plan | None] = {}

    def for_proof(self, log: Any) -> list[str] | None:
        """Return the reasons of a proof, if there is a plan for them."""
        plan: Plan | None = self._plans.get(self._reader.of_proof(log))
        found: list[str] = []
        return found if plan is not None and self._fill(plan, found) else None

    def for_why_not(self, log: Any) -> list[str] | None:
        """Return the reasons of a why-not, if there is a plan for each of its parts."""
        found: list[str] = []
        minor: list[str] = []
        for part in self._reader.parts(log):
            plan: Plan | None = self._plans.get(self._reader.of_part(part))
            if plan is None or not self._fill(plan, minor if plan.is_minor else found):
                return None
        return found or minor

    def learn_proof(self, log: Any, sentences: Sequence[Sentence]) -> None:
        if self._is_new(shape := self._reader.of_proof(log)):
            self._plans[shape] = self._planned(sentences, False)

    def learn_why_not(self, log: Any, reasons_at: Any) -> None:
        """Make the plans that a why-not lacks. See `Reasoner.reasons_at`."""
        for part in self._reader.parts(log):
            if self._is_new(shape := self._reader.of_part(part)) and (
                told := reasons_at(part.path)
            ):
                self._plans[shape] = self._planned(told[0], told[1])

    def _is_new(self, shape: bytes | None) -> bool:
        if len(self._plans) >= MOST_PLANS:
            self._plans.clear()
        return shape is not None and shape not in self._plans

    def _planned(self, sentences: Sequence[Sentence], is_minor: bool) -> Plan | None:
        numbers: dict[object, int] = {}
        for number in range(self._reader.count()):
            value = self._reader.value(number)
            numbers[type(value), value] = number
        asked: list[tuple[Term, Field | None]] = []
        wording = self._wording.with_gaps(lambda term, field: _ask(asked, term, field))
        texts = [each(wording) for each in sentences]
        if sum([each.count(GAP) for each in texts]) != 2 * len(asked):
            return None
        places: dict[object, int] = {}
        gaps: list[Gap] = []
        renumbered: list[int] = []
        for term, field in asked:
            pattern = _pattern(term, numbers)
            if not _is_whole(pattern):
                return None
            key = repr(pattern), field and (field.format, field.options)
            if places.setdefault(key, len(gaps)) == len(gaps):
                gaps.append(Gap(pattern[0] if type(pattern) is tuple else -1, pattern, field))
            renumbered.append(places[key])
        parts: list[list[Any]] = [text.split(GAP) for text in texts]
        for pieces in parts:
            pieces[1::2] = [renumbered[int(each)] for each in pieces[1::2]]
        return Plan(parts, gaps, is_minor)

    def _fill(self, plan: Plan, found: list[str]) -> bool:
        """Add a plan's sentences, with the values just read, and tell whether it fits those."""
        wording, words = self._wording, []
        for gap in plan.gaps:
            if gap.is_plain:
                figures = self._reader.decimal(gap.number)
                words.append(figures or wording.value(self._reader.value(gap.number)))
            else:
                words.append(wording.fill(self._term(gap.pattern), gap.field))
        if plan.has_formats and _has_lost_difference(plan, words):
            return False
        for sentence in plan.sentences:
            pieces = sentence.copy()
            for place in range(1, len(pieces), 2):
                pieces[place] = words[pieces[place]]
            text = "".join(pieces)
            if text not in found:
                found.append(text)
        return True

    def _term(self, pattern: Any) -> Any:
        if type(pattern) is tuple:
            return self._reader.value(pattern[0])
        if type(pattern) is list:
            return [self._term(each) for each in pattern]
        if type(pattern) is Compound:
            return Compound(pattern.functor, tuple([self._term(each) for each in pattern.args]))
        return pattern


def _linked(place: int, conditions: dict[int, set[Var]]) -> set[int]:
    """Return the other conditions that a chain of shared variables joins to one."""
    found = [place]
    for each in found:
        found += [x for x in conditions if x not in found and conditions[x] & conditions[each]]
    return set(found[1:])


def _ask(asked: list[tuple[Term, Field | None]], term: Term, field: Field | None) -> str:
    asked.append((term, field))
    return f"{GAP}{len(asked) - 1}{GAP}"


def _pattern(term: Any, numbers: dict[object, int]) -> Any:
    """Return a term with a tuple, of its number, in place of each value."""
    if type(term) is list:
        return [_pattern(each, numbers) for each in term]
    is_date = (
        type(term) is Compound and term.functor == "date" and {int}.issuperset(map(type, term.args))
    )
    if type(term) is Compound and not is_date:
        return Compound(term.functor, tuple([_pattern(each, numbers) for each in term.args]))
    if isinstance(term, tuple):  # a phrase within a list
        return None
    number = numbers.get((type(term), term))
    return term if number is None else (number,)


def _is_whole(pattern: Any) -> bool:
    """Tell whether all that may differ from row to row in a pattern is among the values."""
    return not any(each is None or isinstance(each, Number) for each in subterms(pattern))


def _has_lost_difference(plan: Plan, words: list[str]) -> bool:
    """Tell whether formats have made two values read alike, which takes other words."""
    seen: dict[str, int] = {}
    for gap, text in zip(plan.gaps, words, strict=True):
        is_formatted = gap.number >= 0 and gap.field is not None and gap.field.format
        if is_formatted and seen.setdefault(text, gap.number) != gap.number:
            return True
    return False
