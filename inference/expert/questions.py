"""A question of an interview: its names, what counts as an answer, and how that is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any
from unicodedata import normalize

from inference.expert.answer_parsing import YES_NO_WORDS, parse_number, parse_yes_or_no
from inference.expert.askables import Askable, Kind, is_same
from inference.expert.certainty import format_certainty
from inference.explain.explanation import Proof
from inference.explain.views.outline import SOURCE_COLUMN
from kb.errors import HornbookError
from kb.operators import Operators
from kb.support.did_you_mean import close_matches
from kb.support.english import printable
from kb.support.name_normalising import snake_case
from kb.terms import Compound, Number, String, Term, Var, substituted, subterms, variables
from kb.writer import show, write_term

# True, False or a certainty between; a choice, a number or a text; None for unknown.
AnswerValue = bool | Term | None
QUOTED = 40  # characters of a bad answer
UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*\Z")  # in brackets, at the end of a name
MOST_CHOICES = 30  # of a menu, each of which is tried as an alternative


class BadAnswer(HornbookError, ValueError):
    """An answer that does not fit its question. Its text says what is wanted."""


@dataclass(frozen=True, eq=False)
class Question:
    """One question that an interview can ask, about one goal.

    `goal` has a variable where the answer goes, unless the answer is yes or no. `why` has the rules
    that need the answer, innermost first, each with its `text` and `source`.
    """

    goal: Term
    text: str
    askable: Askable = field(repr=False)
    key: tuple[str, str] = field(repr=False)  # its module, and its goal in canonical form
    _operators: Operators = field(repr=False)
    _is_exact: bool = field(repr=False)  # the program has exact decimals
    _is_graded: bool = field(repr=False)  # and certainty factors
    why: tuple[Proof, ...] = field(default=(), repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.text

    @cached_property
    def name(self) -> str:
        """The goal without the place of its answer: `has(hair)`, or `colour` for `colour(_)`."""
        goal = self.goal
        if isinstance(goal, Compound):
            given = tuple(each for each in goal.args if not isinstance(each, Var))
            goal = Compound(goal.functor, given) if given else goal.functor
        return write_goal(goal, self._operators)

    @cached_property
    def spellings(self) -> list[str]:
        """Its name, its text and its subjects, each `normalised`: the ways to refer to it."""
        parts = subterms(self.goal) if isinstance(self.goal, Compound) else ()
        subjects = " ".join(str(each) for each in parts if isinstance(each, str | int | float))
        return [normalised(self.name), normalised(self.text), normalised(subjects)]

    def closeness(self, name: str, has_unit: bool = True) -> int | None:
        """Return how well `name` refers to this question: 0 is best, and None is not at all."""
        if name in (self.name, self.text):
            return 0
        own = self.spellings
        bare = UNIT.sub("", normalize("NFKC", name)) if has_unit else name
        for start, form in ((1, normalised(name)), (1 + len(own), normalised(bare))):
            if form and form in own:
                return start + own.index(form)
        return None

    @property
    def kind(self) -> Kind:
        return self.askable.kind

    @property
    def choices(self) -> tuple[Term, ...]:
        return self.askable.choices

    @property
    def low(self) -> Number | None:
        return self.askable.low

    @property
    def high(self) -> Number | None:
        return self.askable.high

    @property
    def wanted(self) -> str:
        """What an answer must be, in words."""
        if self.kind == "yes_no":
            return "yes or no" + ", or a certainty from -1 to 1" * self._is_graded
        if self.kind == "one_of":
            return f"one of {', '.join(map(write_term, self.choices))}"
        if self.kind == "text":
            return "some text"
        low, high = (None if each is None else show(each) for each in (self.low, self.high))
        if low and high:
            return f"a number from {low} to {high}"
        return "a number" + (f" of at least {low}" if low else f" of at most {high}" * bool(high))

    @property
    def why_text(self) -> str:
        """The rules that need the answer, a line for each."""
        if not self.why:
            return "It is what the interview was asked to find out."
        lines = []
        for depth, rule in enumerate(self.why):
            words = printable(rule.wording.clause(rule.goal, rule.template, rule.values))
            line = f"{'  and so' if depth else 'To find out'} whether {words}"
            lines.append(f"{line:<{SOURCE_COLUMN - 2}}  {printable(rule.source or '')}")
        return "\n".join(line.rstrip() for line in lines)

    @property
    def examples(self) -> list[AnswerValue]:
        """Some answers that would do: all that can be listed, or the ends of a range."""
        if self.kind == "yes_no":
            return [True, False]
        bounds: list[AnswerValue] = [each for each in (self.low, self.high) if each is not None]
        return [*self.choices] or bounds or ["Some text" if self.kind == "text" else 0]

    @property
    def is_listable(self) -> bool:
        """Whether its `examples` are all the firm answers, and few enough to try each."""
        return self.kind in ("yes_no", "one_of") and len(self.choices) <= MOST_CHOICES

    def read(self, answer: Any) -> bool | Term:
        """Return the value that an answer stands for. Raises BadAnswer."""
        plain = answer.text if isinstance(answer, String) else answer
        plain = plain.strip() if isinstance(plain, str) else plain
        value: AnswerValue
        if self.kind == "yes_no":
            value = parse_yes_or_no(plain)
        elif self.kind == "one_of":
            value = self._choice(answer, plain)
        elif self.kind == "number":
            value = self._number(plain)
        else:
            is_text = isinstance(plain, str | int | float) and not isinstance(plain, bool)
            value = (str(plain) or None) if is_text else None
        if value is None:
            given = write_term(plain) if isinstance(plain, Compound) else f"{plain!s:.{QUOTED + 1}}"
            given = given if len(given) <= QUOTED else f"{given[:QUOTED]}..."
            raise BadAnswer(f"the answer must be {self.wanted}" + f", not {given!r}" * bool(given))
        return value

    def _choice(self, answer: Any, plain: Any) -> Term | None:
        for choice in self.choices:
            if not isinstance(answer, bool) and type(choice) is type(answer) and choice == answer:
                return choice
        typed = write_term(plain) if isinstance(plain, Compound | list) else str(plain)
        number = parse_number(plain, True)
        for fits in (
            lambda choice: write_term(choice) == typed,
            lambda choice: _loose_spelling(write_term(choice)) == _loose_spelling(typed),
            lambda choice: isinstance(choice, Number) and parse_number(choice, True) == number,
            lambda choice: (
                isinstance(choice, str) and YES_NO_WORDS.get(choice) is plain is not None
            ),
        ):
            found = [*filter(fits, self.choices)]
            if found:
                return found[0] if len(found) == 1 else None
        return None

    def _number(self, plain: Any) -> Number | None:
        exact = parse_number(plain, True)
        if exact is None:
            return None
        low, high = (parse_number(each, True) for each in (self.low, self.high))
        if (low is not None and exact < low) or (high is not None and exact > high):
            return None
        return plain if isinstance(plain, Fraction) else parse_number(plain, self._is_exact)

    def fact(self, value: Term) -> Term:
        """Return the goal with a value in the place of the answer."""
        place = self.askable.value
        return self.goal if place is None else substituted(self.goal, {place: value})

    def offers(self, value: Term) -> bool:
        """Tell whether a value is one of the choices. Without a list of choices, any is."""
        return self.kind != "one_of" or any(is_same(value, each) for each in self.choices)

    def in_words(self, value: AnswerValue) -> str:
        """Return an answer as a person would give it."""
        if value is None or self.kind != "yes_no":
            return "unknown" if value is None else write_term(value)
        assert isinstance(value, bool | float)
        word = "yes" if value > 0 else "no"
        return (
            word
            if isinstance(value, bool)
            else f"{word}, with certainty {format_certainty(abs(value))}"
        )

    def with_answer(self, value: AnswerValue) -> str:
        """Return the question with its answer."""
        return f"{self.text} {self.in_words(value)}"

    def entry(self, value: AnswerValue) -> str:
        """Return the line of an answers file that gives this answer."""
        if value is None:
            return self._entry("unknown", Var())
        if self.kind != "yes_no":
            return self._entry("yes", value)
        assert isinstance(value, bool | float)
        certainty = () if isinstance(value, bool) else (abs(value),)
        return self._entry("yes" if value > 0 else "no", value, *certainty)

    def denial(self, value: Term) -> str:
        """Return the line of an answers file that rules a value out."""
        return self._entry("no", value)

    def _entry(self, word: str, value: Term, *certainty: float) -> str:
        module, fact = self.askable.module, self.fact(value)
        placed = fact if module == "user" else Compound(":", (module, fact))
        return f"{write_goal(Compound(word, (placed, *certainty)), self._operators)}."


def write_goal(goal: Term, operators: Operators) -> str:
    """Return a goal as text that reads back, with `_` for each variable."""
    names = dict.fromkeys(variables(goal), "_")
    return write_term(goal, operators, quoted=True, spacing=True, names=names)


@lru_cache(maxsize=1 << 14)
def normalised(text: str) -> str:
    """Drop case, spaces and punctuation, but for what keeps 1.5 from being 15."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", snake_case(normalize("NFKC", text)))


def nearest_question(questions: Sequence[Question], name: str) -> str | None:
    """Return the name of the question that a mistyped name may mean."""
    known = {form: each.name for each in reversed(questions) for form in each.spellings if form}
    return next(iter(close_matches(normalised(name), known, 1, 0.7)), None)


def _loose_spelling(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split()).replace(", ", ",")
