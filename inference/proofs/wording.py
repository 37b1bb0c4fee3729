"""Goals and sentences as the text of an explanation."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from inference.bodies import operands
from inference.labels import People
from kb.docs import fill
from kb.operators import INFIX, NO_USES, Operators
from kb.terms import Compound, Term, Var, variables
from kb.writer import write_term

SHOWN_DEPTH = 40  # of a term in a sentence
ARTICLES = ("A", "An", "The", "There", "It", "This", "Every", "Some")
COMPARISON = 700  # the priority of `=`, `<` and their kin


@dataclass(frozen=True)
class Wording:
    operators: Operators
    named: bool = False  # variables keep their names, rather than being `_`
    people: People | None = field(default=None, kw_only=True)  # whom sentences call by name

    def write(
        self,
        term: Term,
        quoted: bool = True,
        depth: int = 0,
        priority: int = 1200,
        labelled: bool = False,
    ) -> str:
        return write_term(
            self.people.labelled(term) if labelled and self.people else term,
            self.operators,
            quoted=quoted,
            numbervars=True,
            spacing=True,
            max_depth=depth,
            priority=priority,
            names=None if self.named else dict.fromkeys(variables(term), "_"),
        )

    def goal(self, goal: Term, depth: int = 0, labelled: bool = False) -> str:
        """Return a goal, with spaces around its operator if it is a comparison."""
        if isinstance(goal, Compound) and self._is_comparison(goal):
            left, right = (
                self.write(side, True, depth, COMPARISON - 1, labelled) for side in goal.args
            )
            return f"{left} {self.write(goal.functor)} {right}"
        return self.write(goal, True, depth, labelled=labelled)

    def written(self, goal: Term) -> str:
        """Return a goal of a rule as the rule has it."""
        return Wording(self.operators, named=True).goal(goal, SHOWN_DEPTH)

    def clause(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        """Return a sentence as it reads inside another, where an article loses its capital."""
        article, space, rest = (template or "").partition(" ")
        if article in ARTICLES and article not in values:
            template = article.lower() + space + rest
        return self.sentence(goal, template, values)

    def denial(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        """Return the sentence for a goal that has no proof."""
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
            parts = operands(goal, ",")
            return ", ".join(self.goal(part, SHOWN_DEPTH, labelled=True) for part in parts)
        return fill(template, {name: self._words(value) for name, value in values.items()})

    def _words(self, value: Term) -> str:
        if isinstance(value, Var):
            return "anything"
        words = self.people.worded(value) if self.people else None
        return words or self.write(value, False, SHOWN_DEPTH, labelled=True)
