"""A comparison or a status test that failed, told in the words of whatever gave it its values.

`age(ben, Age), Age >= 18` becomes "ben is 17, and must be at least 18".
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from inference.explain.builtin_sentences import (
    FUNCTIONS,
    Phrase,
    builtin_phrase,
    expression_words,
    is_plain,
)
from inference.explain.open_values import PEOPLE, noun_of
from inference.explain.tallies import GATHERERS, result_name
from inference.explain.why_not.failures import Attempt, Failure, Source, Status
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, denied, distinct, joined, spoken, value_words
from inference.kernel.constants.layout import Shape
from kb.clauses import key_of, operands, unqualified
from kb.templates import Field, parse_template
from kb.terms import Compound, Number, Term, Var, split_list, subterms, variables

# What the left side must be, for numbers and for dates, and the same test from the right
BOUNDS = {
    ">=": ("at least ", "on or after ", "=<"),
    ">": ("more than ", "after ", "<"),
    "=<": ("at most ", "on or before ", ">="),
    "<": ("less than ", "before ", ">"),
    "=:=": ("", "", "=:="),
    "=\\=": ("other than ", "other than ", "=\\="),
}
ORDERS = {"@>=": ">=", "@>": ">", "@=<": "=<", "@<": "<"}
OPPOSITES = {">=": "<", ">": "=<", "=<": ">", "<": ">=", "=:=": "=\\=", "=\\=": "=:="}
SAME = {"=": True, "==": True, "\\=": False, "\\==": False, "dif": False}
AMONG = ("member", "memberchk")
LIMITS = frozenset(  # words in the name of a variable or a predicate that gives a bound
    {"limit", "threshold", "cap", "ceiling", "cutoff", "deadline", "allowed", "required"}
    | {"max", "maximum", "most", "latest", "min", "minimum", "least", "earliest"}
)
TOTALS = {("length", 2): "the count", ("sum_list", 2): "the total", ("sumlist", 2): "the total"}
MOST_CHOICES = 10  # that are named
MOST_STEPS = 4  # of `is` within `is`
VALUE = Field("Value", "{Value}")


class Subject(NamedTuple):
    """A sentence that gives a value in its `field`. It `is_stated` if something *is* that value."""

    phrase: Phrase
    field: Field
    is_stated: bool

    def with_value(self, words: Words) -> Phrase:
        """Return the sentence with other words in place of the value."""
        parts = {
            f"P{number}": part for number, part in enumerate(words) if isinstance(part, Phrase)
        }
        pieces = (f"{{P{n}}}" if f"P{n}" in parts else str(part) for n, part in enumerate(words))
        goal, template, values, _ = self.phrase
        inner = Phrase(goal, "".join(pieces), parts)
        return Phrase(goal, template, {**values, self.field.name: inner})


@lru_cache(maxsize=1024)
def field_at(template: str, names: tuple[str, ...], position: int) -> tuple[Field, bool] | None:
    """Return the field of a sentence that has an argument, and whether "is" precedes it."""
    pieces = parse_template(template, names)
    for place, piece in enumerate(pieces):
        if isinstance(piece, Field) and position < len(names) and piece.name == names[position]:
            return piece, str(pieces[place - 1]).endswith((" is ", " are "))
    return None


def subject_in(phrase: Phrase, position: int) -> Subject | None:
    """Return a goal's sentence as one about an argument, if it speaks of that."""
    found = field_at(phrase.template, tuple(phrase.values), position) if phrase.template else None
    return None if found is None else Subject(phrase, found[0], found[1])


def named_subject(name: str, value: Term) -> Subject:
    """Return a sentence such as "the count is 2"."""
    return Subject(Phrase(value, f"{name} is {{Value}}", {"Value": value}), VALUE, True)


def status_words(status: Status, search: WhyNotSearch) -> Words:
    """Return "ed is retired, and must be employed or freelance"."""
    link = ", and must be " if status.is_stated else ", not "
    return [status.known, link, *_choices(status.wanted, status.field, search)]


def tell_status(
    failure: Failure, subject: Subject, wanted: list[Term], search: WhyNotSearch
) -> None:
    """Word a failure that wanted one of some values, where `subject` has another."""
    failure.status = Status(subject.phrase, subject.field, subject.is_stated, wanted)
    failure.says, failure.is_guard = status_words(failure.status, search), True
    failure.need = [subject.with_value(_choices(wanted, subject.field, search))]
    failure.actual = [subject.phrase]


def tell_lacking(failure: Failure, phrase: Phrase, search: WhyNotSearch) -> None:
    """Name the values that would do for a missing fact, if a later test in its rule lists them."""
    written, scope = failure.written, failure.scope
    if scope is None or not isinstance(written, Compound) or key_of(written) != key_of(phrase.goal):
        return
    assert isinstance(phrase.goal, Compound)
    for test in _conditions_after(written, scope.body.at(1) or "true"):
        match test:
            case Compound("member" | "memberchk", (Var() as tested, list() as wanted)):
                pass
            case Compound("=" | "==", (Var() as tested, only)):
                wanted = [only]
            case _:
                continue
        if tested in written.args and wanted and all(map(is_plain, wanted)):
            position = written.args.index(tested)
            subject = subject_in(phrase, position)
            if subject and variables(phrase.goal) == [phrase.goal.args[position]]:
                choices = _choices(wanted, subject.field, search)
                failure.says = [*(failure.says or ()), ", and it must be ", *choices]
                failure.need, failure.actual = [subject.with_value(choices)], ["none is known"]
                return


def _conditions_after(condition: Term, body: Term) -> list[Term]:
    for part in subterms(body):
        if isinstance(part, Compound) and key_of(part) == (",", 2) and part.args[0] is condition:
            return [*operands(part.args[1], ",")]
    return []


def tell_length(failure: Failure, found: Term, pattern: Term) -> bool:
    """Word a list that does not match a pattern such as `[_, _|_]`, if it is for its length."""
    items, tail = split_list(pattern)
    if not isinstance(found, list) or not all(isinstance(each, Var) for each in items):
        return False
    if (tail != [] and len(found) >= len(items)) or len(found) == len(items):
        return False
    wanted = f"{len(items)}" if tail == [] else f"at least {len(items)}"
    failure.says = [f"the count is {len(found)}, and must be {wanted}"]
    failure.need, failure.actual = [f"the count is {wanted}"], [f"it is {len(found)}"]
    return True


def _choices(values: list[Term], field: Field, search: WhyNotSearch) -> Words:
    items: list[Words] = [[value_words(each, field)] for each in values]
    if len(items) > MOST_CHOICES:
        items[MOST_CHOICES:] = [[f"one of {len(items) - MOST_CHOICES:,} more"]]
    return joined(items, ", ", " or ")


class FailedTests:
    """Words the tests that fail. Each method leaves alone a failure that it has no words for."""

    def __init__(self, search: WhyNotSearch) -> None:
        self._search, self._nodes, self._wording = search, search.nodes, search.wording

    def tell(self, failure: Failure, values: tuple[Any, ...] | None = None) -> Source | None:
        """Word a failed test, or the negation of one. `values` are those of a comparison's sides.

        Returns where the value that was tested came from.
        """
        goal, written, is_denied = failure.goal, failure.written, False
        if (
            failure.kind == "absent"
            and isinstance(goal, Compound)
            and isinstance(written, Compound)
        ):
            goal, written = (unqualified(each.args[0], "")[1] for each in (goal, written))
            is_denied = True
        scope = failure.scope
        if scope is None or type(goal) is not Compound or type(written) is not Compound:
            return None
        name, arguments = goal.functor, goal.args
        if name != written.functor or len(arguments) != len(written.args):
            return None
        if len(arguments) == 2 and (name in BOUNDS or name in ORDERS):
            test = ORDERS.get(name, name)
            sides = values or self._values(failure.module, arguments, name in ORDERS)
            test = OPPOSITES[test] if is_denied else test
            return self._compare(failure, scope, test, written.args, arguments, sides)
        if len(arguments) == 2 and name in SAME:
            is_wanted = SAME[name] != is_denied
            if not is_wanted and self._tell_no_other(failure, scope, written.args):
                return None
            if not is_wanted and self._tell_same(failure, scope, written.args, arguments[0]):
                return None
            if is_wanted and self._wording.is_documented and tell_length(failure, *arguments):
                return scope.source_of(written.args[0])
            side = 0 if scope.source_of(written.args[0]) else 1
            test_of = written.args[side], arguments[side], [arguments[1 - side]]
            return self._match(failure, scope, *test_of, is_wanted)
        if len(arguments) == 2 and name in AMONG and isinstance(arguments[1], list):
            return self._match(
                failure, scope, written.args[0], arguments[0], arguments[1], not is_denied
            )
        if len(arguments) == 3 and name == "between" and not is_denied:
            return self._range(failure, scope, written.args[2], arguments)
        return None

    def _values(self, module: str, sides: tuple[Term, ...], as_they_are: bool) -> tuple[Any, ...]:
        value = Var()
        return tuple(
            each
            if as_they_are or is_plain(each)
            else next(
                iter(self._search.values(module, Compound("is", (value, each)), value, 1)), each
            )
            for each in sides
        )

    def _compare(
        self,
        failure: Failure,
        scope: Attempt,
        test: str,
        written: tuple[Term, ...],
        sides: tuple[Term, ...],
        values: tuple[Any, ...],
    ) -> Source | None:
        own = self._tested_side(scope, written)
        test, other = (BOUNDS[test][2], 0) if own else (test, 1)
        value, bound, source = values[own], values[other], scope.source_of(written[own])
        subject = self._subject(source, written[own], value)
        basis = [] if subject else self._basis(scope, written[own], MOST_STEPS, is_whole=True)
        if not (subject or basis):
            subject = self._by_name(written[own], value)
        if not (subject or basis) or not (is_plain(value) and is_plain(bound)):
            return source
        field = subject.field if subject else self._money_in(scope, written[own])
        relation = BOUNDS[test][not isinstance(value, Number)]
        shown = value_words(bound, None if field.format == "plural" else field)
        actual = value_words(value, field)
        if field.format and value != bound and self._read_alike(shown, actual):
            self._search.is_general = False
            field, shown, actual = VALUE, value_words(bound), value_words(value)
            if subject:
                subject = Subject(subject.with_value([actual]), subject.field, subject.is_stated)
        grounds = self._grounds(scope, written[other], sides[other])
        if subject:
            link = ", and must be " if subject.is_stated else ", and that must be "
            failure.says = [subject.phrase, link, relation, shown, *grounds]
            needed = value_words(bound, field) if field.format == "plural" else shown
            wanted: Words = [relation, needed]
            is_day = not isinstance(value, Number)
            failure.need = [subject.with_value(_some_day(test, shown) if is_day else wanted)]
        else:
            formula = self._formula(source.goal.args[1] if _is_defined(source) else sides[own])  # type: ignore[union-attr]
            worked: Words = [formula, " is "] if formula else ["that comes to "]
            told = joined([*basis, [*worked, actual]], ", ", ", and ")
            failure.says = [*told, ", which must be ", relation, shown, *grounds]
            failure.need = [formula or "the result", " is ", relation, shown]
            failure.actual = told
            return source or self._first_source(scope, written[own])
        failure.actual = ["it is ", actual]
        return source

    def _read_alike(self, one: str | Phrase, other: str | Phrase) -> bool:
        """Tell whether a format has rounded away the difference between two values."""
        return spoken([one], self._wording) == spoken([other], self._wording)

    def _tested_side(self, scope: Attempt, written: tuple[Term, ...]) -> int:
        """Return which side is the value that is tested. The other is its bound."""
        if not isinstance(written[1], Var | Compound):
            return 0
        left, right = (self._first_source(scope, each) for each in written)
        ranks = _interest(left, written[0]), _interest(right, written[1])
        if left and right and ranks[0] == ranks[1] and _is_direct(right) and not _is_direct(left):
            return int(self._is_stored(right))
        return int(ranks[1] > ranks[0])

    def _is_stored(self, source: Source) -> bool:
        """Tell whether a value comes from a predicate that has only facts."""
        runtime, goal = self._search.runtime, source.goal
        pred = runtime.linker.own(runtime.store.record(source.module, goal.functor, len(goal.args)))
        return bool(pred) and not runtime.store.clauses(pred, Shape.RULE)

    def _first_source(self, scope: Attempt, side: Term) -> Source | None:
        for variable in [side] if type(side) is Var else variables(side):
            if source := scope.source_of(variable):
                return source
        return None

    def _subject(self, source: Source | None, written: Term, value: Term) -> Subject | None:
        """Return the sentence in which the condition that gave a value states it."""
        if source is None or source.goal.functor in ("is", "="):
            return None
        goal = source.goal
        phrase = self._nodes.phrase(source.module, goal)
        if subject := subject_in(phrase, source.position):
            return subject
        if not self._wording.is_documented:
            return None
        key = goal.functor, len(goal.args)
        if name := result_name(goal) if key in GATHERERS else TOTALS.get(key):
            return named_subject(name, value) if source.position == key[1] - 1 else None
        if own := builtin_phrase(goal):
            return None if goal.functor in AMONG else subject_in(own, source.position)
        noun = _noun(written)
        is_attribute = key[1] == 2 and source.position == 1 and is_plain(goal.args[0])
        if is_attribute and noun and noun == noun_of(goal.functor) and not _is_plural(noun):
            values = {"Owner": goal.args[0], "Value": value}
            return Subject(
                Phrase(goal, f"the {noun} of {{Owner}} is {{Value}}", values), VALUE, True
            )
        return None

    def _by_name(self, written: Term, value: Term) -> Subject | None:
        """Return a sentence that calls a value what its variable is called."""
        noun = _noun(written) if self._wording.is_documented else ""
        if _is_plural(noun):
            noun = f"number of {noun}" if isinstance(value, Number) else ""
        return named_subject(f"the {noun}", value) if noun and noun not in PEOPLE else None

    def _basis(self, scope: Attempt, side: Term, steps: int, is_whole: bool = False) -> list[Words]:
        """Return the sentences that give the values in an expression."""
        found: list[Words] = []
        for variable in [side] if type(side) is Var else variables(side):
            source = scope.source_of(variable)
            if source is None:
                continue
            value = source.goal.args[source.position]
            if subject := self._subject(source, variable, value):
                found.append([subject.phrase])
            elif _is_defined(source) and steps:
                inner = self._basis(source.attempt, source.written.args[1], steps - 1)
                formula = self._formula(source.goal.args[1])
                found += inner
                if inner and formula and not (is_whole and variable is side):
                    found.append([formula, " is ", value_words(value)])
        return distinct(found) if len(found) > 1 else found

    def _grounds(self, scope: Attempt, written: Term, side: Term) -> Words:
        """Return, in brackets, where a bound comes from."""
        if not isinstance(written, Var | Compound):
            return []
        source = scope.source_of(written)
        formula = self._formula(source.goal.args[1] if _is_defined(source) else side)  # type: ignore[union-attr]
        basis = joined(self._basis(scope, written, MOST_STEPS, is_whole=True))
        if formula and basis:
            return [" (", formula, ", where ", *basis, ")"]
        return [" (", *([formula] if formula else basis), ")"] if formula or basis else []

    def _formula(self, expression: Term) -> Phrase | None:
        """Return an expression in words, unless it is a plain value or has no words."""
        words = expression_words(expression) if _is_sayable(expression, MOST_STEPS + 1) else None
        return words if isinstance(words, Phrase) else None

    def _money_in(self, scope: Attempt, side: Term) -> Field:
        """Return the format of an expression's value: that of its first part, if that is money."""
        source = self._first_source(scope, side)
        if source and _is_defined(source):
            source = self._first_source(source.attempt, source.written.args[1])
        subject = source and self._subject(source, side, side)
        is_ratio = key_of(side) == ("/", 2) and len(variables(side)) > 1
        return (
            subject.field if subject and subject.field.format == "money" and not is_ratio else VALUE
        )

    def _match(
        self,
        failure: Failure,
        scope: Attempt,
        written: Term,
        value: Term,
        choices: list[Term],
        is_wanted: bool,
    ) -> Source | None:
        source = scope.source_of(written)
        if not (choices and is_plain(value) and all(map(is_plain, choices[:MOST_CHOICES]))):
            return source
        subject = self._subject(source, written, value) or self._by_name(written, value)
        if subject and is_wanted:
            tell_status(failure, subject, choices, self._search)
        elif subject:
            ending = ", and must not be" if subject.is_stated else ", which is not allowed"
            failure.says, failure.need = [subject.phrase, ending], [denied(subject.phrase)]
            if not subject.phrase.negative:
                others = _choices(choices, subject.field, self._search)
                failure.need = [subject.with_value(["other than ", *others])]
            failure.actual = [subject.phrase]
        failure.is_guard = is_wanted and source is not None
        return source

    def _range(
        self, failure: Failure, scope: Attempt, written: Term, arguments: tuple[Term, ...]
    ) -> Source | None:
        low, high, value = arguments
        source = scope.source_of(written)
        subject = self._subject(source, written, value) or self._by_name(written, value)
        if subject and all(isinstance(each, Number) for each in arguments):
            field = None if subject.field.format == "plural" else subject.field
            least, most = (value_words(each, field) for each in (low, high))
            span: Words = ["from ", least, " to ", most]
            link = ", and must be " if subject.is_stated else ", and that must be "
            failure.says, failure.need = [subject.phrase, link, *span], [subject.with_value(span)]
            failure.actual = ["it is ", value_words(value, subject.field)]
        return source

    def _tell_no_other(self, failure: Failure, scope: Attempt, sides: tuple[Term, ...]) -> bool:
        """Word a test that two values differ, where a condition has only the one to give."""
        if not all(isinstance(each, Var) for each in sides):
            return False
        for module, goal, written in reversed(scope.held()):
            if isinstance(goal, Compound) and isinstance(written, Compound):
                for position, argument in enumerate(written.args):
                    source = Source(scope, module, goal, written, position)
                    if argument in sides and self.tell_only(failure, source):
                        return True
        return False

    def _tell_same(
        self, failure: Failure, scope: Attempt, sides: tuple[Term, ...], value: Term
    ) -> bool:
        """Word a test that two values differ, where one and the same was given for both."""
        is_asked = all(each in scope.body.parameters for each in _vars(sides))
        if len(_vars(sides)) < 2 or not (is_asked and is_plain(value)):
            return False
        subject = subject_in(self._nodes.phrase(scope.owner.module, scope.owner.goal), 0)
        is_own = isinstance(scope.head, Compound) and scope.head.args == (value, value)
        if subject and is_own and (noun := _relative(subject)):
            failure.says = [value_words(value), f" cannot be their own {noun}"]
        elif self._wording.is_documented:
            failure.says = ["that takes two that differ, and both are ", value_words(value)]
        failure.need = ["the two differ"] if failure.says else None
        return failure.says is not None

    def tell_only(self, failure: Failure, source: Source) -> bool:
        """Say that a condition has no other answer, if that is so."""
        _, module, goal, _, position = source
        value, other = goal.args[position], Var()
        arguments = (*goal.args[:position], other, *goal.args[position + 1 :])
        general = Compound(goal.functor, arguments)
        another = Compound(",", (general, Compound("\\==", (other, value))))
        is_own = self._search.runtime.linker.own(
            self._search.runtime.store.record(module, goal.functor, len(arguments))
        )
        if not is_own or not self._search.fails(module, another):
            return False
        subject = subject_in(self._nodes.phrase(module, goal), position)
        if subject is None:
            failure.says = [Phrase(general, None, {}), " has no other answer"]
            failure.need = [Phrase(general, None, {}), " has another answer"]
        elif noun := _relative(subject) if len(arguments) == 2 else None:
            owner = value_words(goal.args[1 - position])
            failure.says = [owner, f" has no other known {noun}"]
            failure.need = [owner, f" has another {noun}"]
        else:
            one = value_words(value, subject.field)
            failure.says = ["as far as is known, ", subject.with_value(["only ", one])]
            failure.need = [subject.with_value(["another than ", one])]
        return True


def _interest(source: Source | None, side: Term) -> int:
    """Rank a side: a constant, a value that is the same for all, a limit, the case's own value."""
    if source is None:
        return 1 if variables(side) else 0
    arguments = source.written.args
    others = _vars(arguments[: source.position] + arguments[source.position + 1 :])
    if not (others or _is_direct(source)):
        return 1
    names = f"{_noun(arguments[source.position])} {noun_of(source.goal.functor)}"
    return 3 if LIMITS.isdisjoint(names.split()) else 2


def _is_direct(source: Source) -> bool:
    """Tell whether a value is worked out, or belongs to what its rule was asked about."""
    is_own = any(each in source.attempt.body.parameters for each in _vars(source.written.args))
    return is_own or source.goal.functor == "is" or len(source.goal.args) > 2


def _relative(subject: Subject) -> str | None:
    """Return what a value is to the other, in a sentence like "Parent is a parent of Child"."""
    pieces = parse_template(subject.phrase.template or "", tuple(subject.phrase.values))
    found = re.fullmatch(r" is (?:an?|the) ([\w -]+) of ", str(pieces[2])) if pieces[4:] else None
    if found is None or pieces[0]:
        return None
    noun = found[1] if pieces[1] == subject.field else noun_of(subject.field.name)
    return None if noun in PEOPLE else noun


def _some_day(test: str, day: Phrase) -> Words:
    """Return the days that pass a test, as words that can stand where one day does."""
    if test in (">=", "=<"):
        return [day, " or later" if test == ">=" else " or earlier"]
    return [day] if test == "=:=" else ["a day ", BOUNDS[test][1], day]


def _noun(written: Term) -> str:
    return noun_of(written.name) if isinstance(written, Var) else ""


def _is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us"))


def _vars(arguments: tuple[Term, ...]) -> list[Var]:
    return [each for each in arguments if type(each) is Var]


def _is_defined(source: Source | None) -> bool:
    """Tell whether a value was worked out by `is`."""
    return source is not None and source.goal.functor == "is" and source.position == 0


def _is_sayable(expression: Term, levels: int) -> bool:
    if not isinstance(expression, Compound):
        return isinstance(expression, Number)
    is_known = levels > 0 and (expression.functor, len(expression.args)) in FUNCTIONS
    return is_known and all(_is_sayable(each, levels - 1) for each in expression.args)
