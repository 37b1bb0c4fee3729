"""Following `:- if`, `:- elif`, `:- else` and `:- endif` through a source."""

from collections.abc import Callable
from typing import Literal

from kb.terms import Compound, Term

# A branch is being read, or none has been yet, or none is left to read.
State = Literal["taken", "waiting", "done"]


class Conditionals:
    """`open` has the state of each `:- if` that has not ended, the innermost last."""

    def __init__(self) -> None:
        self.open: list[State] = []

    @property
    def is_skipping(self) -> bool:
        return any(state != "taken" for state in self.open)

    def follow(self, term: Term, is_met: Callable[[Term], bool]) -> bool:
        """Obey a sentence if it is one of the four, and tell whether it is."""
        if not isinstance(term, Compound) or term.functor != ":-" or len(term.args) != 1:
            return False
        states = self.open
        match term.args[0]:
            case Compound("if", (test,)):
                is_skipped = self.is_skipping
                states.append("done")  # which it stays if the test raises
                if not is_skipped:
                    states[-1] = "taken" if is_met(test) else "waiting"
            case Compound("elif", (test,)) if states:
                if states[-1] != "waiting":
                    states[-1] = "done"
                elif is_met(test):
                    states[-1] = "taken"
            case "else" if states:
                states[-1] = "taken" if states[-1] == "waiting" else "done"
            case "endif" if states:
                states.pop()
            case _:
                return False
        return True
