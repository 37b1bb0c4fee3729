"""The English of an explanation: goals as text, and doc comments filled in with their values.

This module is compiled (see `wording.pxd`), since every node of a batch of proofs comes here.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache
from typing import Any

import cython

from inference.explain.builtin_sentences import INEQUALITIES, Bounds, Phrase, builtin_phrase
from inference.explain.family_labels import People
from inference.explain.open_values import none_known, open_words
from inference.program.unknowns import WRITTEN_UNKNOWN
from kb.clauses import operands
from kb.data_values import iso_date
from kb.numerals import DecimalFraction, show_number
from kb.operators import INFIX, NO_USES, Operators
from kb.templates import Field, braced_fields, parse_template
from kb.terms import Compound, Term, Var
from kb.value_formats import Formats
from kb.writer import letter_names, write_term

if not cython.compiled:
    from kb.writer import new_writer

SHOWN_DEPTH = 40  # of a term in a sentence
ARTICLES = frozenset(  # and the other first words that are surely not names
    {"A", "An", "The", "There", "It", "Its", "This", "That", "Every", "Each", "All", "Some", "No"}
    | {"You", "Your", "We", "Our", "They", "Their", "Nobody", "Someone", "Nothing", "In", "On"}
    | {"Only", "Neither", "Once", "With", "After", "Here", "If", "For", "Suppose"}
)
MOST_KEPT = 1000  # texts that are made once and used again
SHORT = 1 << 62  # an integer that is quick to write
COMPARISON = 700  # the priority of `=`, `<` and their kin
Met = dict[Var, str]  # what to call the open values that a sentence has spoken of
SLOT_HAS = "Frame has Slot Value"
SLOT_SENTENCES = {
    "own": SLOT_HAS,
    "is_a": "Frame inherits from Value",
    "value": f"{SLOT_HAS}, inherited from Holder",
    "default": f"{SLOT_HAS}, by the default of Holder",
    "computed": f"{SLOT_HAS}, computed by the rule of Holder",
}


class Wording:
    """Writes the goals and sentences of one program.

    If `named`, variables keep their names, rather than being `_`. Sentences call `people` by name,
    or as `call` does. `documented_files` has the label of each file with doc comments, and whether
    it is bundled; where there is none, built-in goals stay in Prolog. `clause_reasons` are the
    sentences that `@reason` gives.
    """

    def __init__(
        self,
        operators: Operators,
        named: bool = False,
        people: People | None = None,
        formats: Formats | None = None,
        documented_files: Mapping[str, bool] | None = None,
        clause_reasons: Container[str | None] = (),
        call: Callable[[str], str] | None = None,
    ) -> None:
        self.operators = operators
        self.named = named
        self.people = people
        self.formats = formats or Formats()
        self.documented_files = documented_files or {}
        self.is_documented = bool(documented_files)
        self.clause_reasons = clause_reasons
        self._call = call
        self._gap: Callable[[Term, Field | None], str] | None = None
        # By identity. Each goal is kept, so that no identity is used again.
        self._written: dict[int, tuple[Term, str]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Wording, self._settings()

    def _settings(self) -> tuple[Any, ...]:
        words = self.formats, self.documented_files, self.clause_reasons
        return self.operators, self.named, self.people, *words

    def calling(self, call: Callable[[str], str]) -> "Wording":
        """Return a wording like this, in which `call` gives the name of each person."""
        settings: tuple[Any, ...] = (*self._settings(), call)
        return Wording(*settings)

    def with_gaps(self, gap: Callable[[Term, Field | None], str]) -> "Wording":
        """Return a wording like this, which leaves it to `gap` to do what `fill` would."""
        wording = Wording(*self._settings())
        wording._gap = gap
        return wording

    def fill(self, term: Term, field: Field | None) -> str:
        """Return a value as a field has it, or without a field a goal as Prolog."""
        if self._gap is not None:
            return self._gap(term, field)
        if field is None:
            return self._prolog(term)
        return self.value(term) if field[2] is None else self.formats.apply(field, term, self.value)

    def write(
        self,
        term: Term,
        quoted: bool = True,
        depth: int = 0,
        priority: int = 1200,
        labelled: bool = False,
        names: Mapping[Var, str] | None = None,
    ) -> str:
        if labelled and self.people:
            term = self.people.labelled(term, self._call)
        writer = new_writer(self.operators.uses, show_number, quoted)
        writer.set_spacing()
        writer.numbervars, writer.anonymous, writer.max_depth = True, not self.named, depth
        writer.names = names
        return writer.write(term, priority)

    def goal(self, goal: Term, depth: int = 0, labelled: bool = False) -> str:
        """Return a goal as Prolog. A variable that stands in it more than once gets a letter."""
        text = self._goal(goal, depth, labelled, None)
        if self.named or text.count("_") < 2:
            return text
        names = letter_names(goal)
        return self._goal(goal, depth, labelled, names) if names else text

    def _goal(self, goal: Term, depth: int, labelled: bool, names: Any) -> str:
        if isinstance(goal, Compound) and self._is_comparison(goal):
            left = self.write(goal.args[0], True, depth, COMPARISON - 1, labelled, names)
            right = self.write(goal.args[1], True, depth, COMPARISON - 1, labelled, names)
            return f"{left} {_name(goal.functor)} {right}"
        return self.write(goal, True, depth, 1200, labelled, names)

    def written(self, goal: Term) -> str:
        """Return a goal of a rule as the rule has it."""
        if id(goal) not in self._written:
            if len(self._written) >= MOST_KEPT:
                self._written.clear()
            text = Wording(self.operators, named=True).goal(goal, SHOWN_DEPTH)
            self._written[id(goal)] = goal, text
        return self._written[id(goal)][1]

    def sentence(self, goal: Term, template: str | None, values: Mapping[str, Any]) -> str:
        """Return a goal in English: its template filled in, or else its own words or its Prolog."""
        return self._sentence(goal, template, values, "some", None)

    def clause(self, goal: Term, template: str | None, values: Mapping[str, Any]) -> str:
        """Return a sentence as it reads inside another, where an article loses its capital."""
        return self._clause(goal, template, values, "some", None)

    def doubt(self, goal: Term, template: str | None, values: Mapping[str, Any]) -> str:
        """Return the sentence for a goal that rests on an unknown value."""
        some = "some" if template else "the missing"
        if template is None and isinstance(goal, Compound) and goal.functor in INEQUALITIES:
            goal = Compound("=", goal.args) if self.is_documented else goal
        if template is None and self.is_documented and self._is_comparison(goal):
            goal = _with_unknowns_worded(goal)
        values = {name: Var() if it == WRITTEN_UNKNOWN else it for name, it in values.items()}
        return f"it is not known whether {self._clause(goal, template, values, some, None)}"

    def denial(
        self,
        goal: Term,
        template: str | None,
        values: Mapping[str, Any],
        negative: str | None = None,
    ) -> str:
        """Return the sentence for a goal that has no proof, which is `negative` if there is one."""
        return self._denial(Phrase(goal, template, values, negative), None)

    def value(self, value: Any) -> str:
        """Return a value as a sentence has it where no format is given."""
        if self.people is not None and (words := self.people.worded(value, self._call)):
            return words
        if type(value) is str or (type(value) is int and -SHORT < value < SHORT):
            return str(value)
        if type(value) is DecimalFraction:
            return show_number(value)
        if type(value) is Phrase:
            return self._phrase(value, "some", {})
        if type(value) is Var:
            return "some value"
        return iso_date(value) or self.write(value, False, SHOWN_DEPTH, 1200, True)

    def listed(self, items: Sequence[str], is_choice: bool = False) -> str:
        """Return `a, b and c`, or for a choice `a, b or c`."""
        return self.formats.listed(items, 0, is_choice)

    def _denial(self, phrase: Phrase, met: Met | None) -> str:
        goal, template, values, negative = phrase
        if template is None and negative is None and self.is_documented:
            goal, template, values, negative = builtin_phrase(goal) or phrase
        elif template and negative is None and not met:
            negative = none_known(goal, template, values)
        if negative:
            return self._sentence(goal, negative, values, "any", met)
        words = self._clause(goal, template, values, "any", met)
        if template:
            return f"nothing shows that {words}"
        return f"{words} is false" if self._is_comparison(goal) else f"nothing shows {words}"

    def _phrase(self, phrase: Phrase, some: str, met: Met) -> str:
        if phrase.template is None and "Denied" in phrase.values:
            return self._denial(phrase.values["Denied"], met)
        return self._clause(phrase.goal, phrase.template, phrase.values, some, met)

    def _clause(
        self,
        goal: Term,
        template: str | None,
        values: Mapping[str, Any],
        some: str,
        met: Met | None,
    ) -> str:
        article, space, rest = (template or "").partition(" ")
        if article in ARTICLES and (article not in values or braced_fields(rest)):
            template = article.lower() + space + rest
        return self._sentence(goal, template, values, some, met)

    def _sentence(
        self,
        goal: Term,
        template: str | None,
        values: Mapping[str, Any],
        some: str,
        met: Met | None,
    ) -> str:
        """Fill in a template. An open value is `some` or `any` thing, unless it has been `met`."""
        if template is None:
            own = builtin_phrase(goal) if self.is_documented else None
            if own is None:
                return self.fill(goal, None)
            template, values = own.template, own.values
        pieces: list[Any] = list(parse_template(template, tuple(values)))
        for place in range(1, len(pieces), 2):
            field = pieces[place]
            value = values[field[0]]
            if type(value) is Phrase:
                met = {} if met is None else met
                pieces[place] = self._phrase(value, some, met)
            elif type(value) is Var:
                met = {} if met is None else met
                before, after = pieces[place - 1], pieces[place + 1]
                pieces[place - 1 : place + 1] = open_words(before, field, after, value, some, met)
            elif type(value) is Bounds:
                pieces[place] = self._bounds(field, value)
            else:
                pieces[place] = self.fill(value, field)
        return "".join(pieces)

    def _bounds(self, field: Any, bounds: Bounds) -> str:
        said = []
        for words, limit in bounds.limits:
            said.append(f"{words} {self.fill(limit, field)}")
        return " and ".join(said)

    def _prolog(self, goal: Term) -> str:
        if not isinstance(goal, Compound) or goal.functor != ",":
            return self.goal(goal, SHOWN_DEPTH, True)
        names = None if self.named else letter_names(goal)
        parts = operands(goal, ",")
        return ", ".join([self._goal(part, SHOWN_DEPTH, True, names) for part in parts])

    def _is_comparison(self, goal: Term) -> bool:
        if not isinstance(goal, Compound) or len(goal.args) != 2:
            return False
        infix = self.operators.uses.get(goal.functor, NO_USES)[INFIX]
        return infix is not None and infix.priority == COMPARISON

    def reads_as_written(self, goal: Term, written: str) -> bool:
        """Tell, where it is plain to see, that a goal with no template reads as it is written."""
        is_conjunction = isinstance(goal, Compound) and goal.functor == ","
        is_prolog = not (is_conjunction or self.people or self.is_documented)
        return is_prolog and len(written) < 2 * SHOWN_DEPTH


def _with_unknowns_worded(term: Term, levels: int = SHOWN_DEPTH) -> Term:
    if isinstance(term, Compound) and levels:
        return Compound(
            term.functor, tuple(_with_unknowns_worded(x, levels - 1) for x in term.args)
        )
    return "a value that depends on a blank" if term == WRITTEN_UNKNOWN else term


@lru_cache(maxsize=MOST_KEPT)
def _name(name: str) -> str:
    return write_term(name, quoted=True)


def slot_sentence(goal: Term, origin: Term = "own") -> tuple[str, Mapping[str, Term]]:
    """Return the sentence for a `slot/3` goal, and what its variables stand for."""
    assert isinstance(goal, Compound)
    values = dict(zip(("Frame", "Slot", "Value"), goal.args, strict=True))
    if isinstance(origin, Compound):
        return SLOT_SENTENCES[origin.functor], values | {"Holder": origin.args[0]}
    return SLOT_SENTENCES["is_a" if values["Slot"] == "is_a" else "own"], values
