"""Goals and sentences as the text of an explanation."""

from collections.abc import Mapping
from dataclasses import dataclass

from kb.docs import fill
from kb.operators import INFIX, NO_USES, Operators
from kb.terms import Compound, Term, Var, variables
from kb.writer import write_term

SHOWN_DEPTH = 40  # of a term in a sentence
COMPARISON = 700  # the priority of `=`, `<` and their kin


@dataclass(frozen=True)
class Wording:
    operators: Operators

    def write(self, term: Term, quoted: bool = True, depth: int = 0, priority: int = 1200) -> str:
        """Return a term with `_` for its variables."""
        return write_term(
            term,
            self.operators,
            quoted=quoted,
            numbervars=True,
            spacing=True,
            max_depth=depth,
            priority=priority,
            names=dict.fromkeys(variables(term), "_"),
        )

    def goal(self, goal: Term, depth: int = 0) -> str:
        """Return a goal, with spaces around its operator if it is a comparison."""
        if isinstance(goal, Compound) and len(goal.args) == 2:
            infix = self.operators.uses.get(goal.functor, NO_USES)[INFIX]
            if infix and infix.priority == COMPARISON:
                left, right = (self.write(side, True, depth, COMPARISON - 1) for side in goal.args)
                return f"{left} {self.write(goal.functor)} {right}"
        return self.write(goal, True, depth)

    def sentence(self, goal: Term, template: str | None, values: Mapping[str, Term]) -> str:
        if template is None:
            return self.goal(goal, SHOWN_DEPTH)
        words = {
            name: "anything" if isinstance(value, Var) else self.write(value, False, SHOWN_DEPTH)
            for name, value in values.items()
        }
        return fill(template, words)
