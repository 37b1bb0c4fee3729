"""The English of an explanation: goals as text, and doc comments filled in with their values.

This module is compiled (see `wording.pxd`), since every node of a batch of proofs comes here.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import cython

from inference.explain.family_labels import People
from kb.clauses import operands
from kb.data_values import iso_date
from kb.numerals import show_number
from kb.operators import INFIX, NO_USES, Operators
from kb.templates import parse_template
from kb.terms import Compound, Term, Var
from kb.writer import write_term

if not cython.compiled:
    from kb.writer import new_writer

SHOWN_DEPTH = 40  # of a term in a sentence
ARTICLES = ("A", "An", "The", "There", "It", "This", "Every", "Some")
MOST_KEPT = 1000  # texts that are made once and used again
SHORT = 1 << 62  # an integer that is quick to write
COMPARISON = 700  # the priority of `=`, `<` and their kin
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

    If `named`, variables keep their names, rather than being `_`. Sentences call `people` by name.
    """

    def __init__(
        self, operators: Operators, named: bool = False, people: People | None = None
    ) -> None:
        self.operators = operators
        self.named = named
        self.people = people
        # By identity. Each goal is kept, so that no identity is used again.
        self._written: dict[int, tuple[Term, str]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Wording, (self.operators, self.named, self.people)

    def write(
        self,
        term: Term,
        quoted: bool = True,
        depth: int = 0,
        priority: int = 1200,
        labelled: bool = False,
    ) -> str:
        if labelled and self.people:
            term = self.people.labelled(term)
        writer = new_writer(self.operators.uses, show_number, quoted)
        writer.set_spacing()
        writer.numbervars, writer.anonymous, writer.max_depth = True, not self.named, depth
        return writer.write(term, priority)

    def goal(self, goal: Term, depth: int = 0, labelled: bool = False) -> str:
        """Return a goal, with spaces around its operator if it is a comparison."""
        if isinstance(goal, Compound) and self._is_comparison(goal):
            left = self.write(goal.args[0], True, depth, COMPARISON - 1, labelled)
            right = self.write(goal.args[1], True, depth, COMPARISON - 1, labelled)
            return f"{left} {_name(goal.functor)} {right}"
        return self.write(goal, True, depth, 1200, labelled)

    def written(self, goal: Term) -> str:
        """Return a goal of a rule as the rule has it."""
        if id(goal) not in self._written:
            if len(self._written) >= MOST_KEPT:
                self._written.clear()
            text = Wording(self.operators, named=True).goal(goal, SHOWN_DEPTH)
            self._written[id(goal)] = goal, text
        return self._written[id(goal)][1]

    def clause(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        """Return a sentence as it reads inside another, where an article loses its capital."""
        article, space, rest = (template or "").partition(" ")
        if article in ARTICLES and article not in values:
            template = article.lower() + space + rest
        return self.sentence(goal, template, values)

    def doubt(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        """Return the sentence for a goal that rests on an unknown value."""
        return f"it is not known whether {self.clause(goal, template, values)}"

    def denial(
        self,
        goal: Term,
        template: str | None,
        values: Mapping[str, Term],
        negative: str | None = None,
    ) -> str:
        """Return the sentence for a goal that has no proof, which is `negative` if there is one."""
        if negative:
            return self.sentence(goal, negative, values)
        words = self.clause(goal, template, values)
        if template:
            return f"nothing shows that {words}"
        return f"{words} is false" if self._is_comparison(goal) else f"nothing shows {words}"

    def _is_comparison(self, goal: Term) -> bool:
        if not isinstance(goal, Compound) or len(goal.args) != 2:
            return False
        infix = self.operators.uses.get(goal.functor, NO_USES)[INFIX]
        return infix is not None and infix.priority == COMPARISON

    def sentence(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        if template is None:
            if not isinstance(goal, Compound) or goal.functor != ",":
                return self.goal(goal, SHOWN_DEPTH, True)
            parts = operands(goal, ",")
            return ", ".join([self.goal(part, SHOWN_DEPTH, True) for part in parts])
        pieces: list[Any] = list(parse_template(template, tuple(values)))
        for place in range(1, len(pieces), 2):
            pieces[place] = self._words(values[pieces[place].name])
        return "".join(pieces)

    def reads_as_written(self, goal: Term, written: str) -> bool:
        """Tell, where it is plain to see, that a goal with no template reads as it is written."""
        is_conjunction = isinstance(goal, Compound) and goal.functor == ","
        return len(written) < 2 * SHOWN_DEPTH and not is_conjunction and not self.people

    def _words(self, value: Term) -> str:
        if self.people is not None and (words := self.people.worded(value)):
            return words
        if type(value) is str or (type(value) is int and -SHORT < value < SHORT):
            return str(value)
        if isinstance(value, Var):
            return "anything"
        return iso_date(value) or self.write(value, False, SHOWN_DEPTH, 1200, True)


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
