"""The answers of a search that are not firm, and the words for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from inference.program.decision_diagrams import TRUE
from inference.program.unknowns import Unknowns
from kb.data_values import UnknownCell
from kb.errors import HornbookError
from kb.support.english import counted
from kb.terms import Term, Var

MOST_NAMED = 5  # cells, in one sentence
MOST_LOGS = 8  # derivations that are kept of one answer


class UndecidedError(HornbookError):
    """A question that needs a yes or a no has neither, for want of some `cells`."""

    def __init__(self, message: str, cells: Sequence[UnknownCell] = ()) -> None:
        super().__init__(message)
        self.cells = cells


@dataclass(frozen=True)
class UndecidedAnswer:
    """An answer that holds, or has its values, only for some values of the unknown `cells`.

    A value that is not known is a variable. `bindings` has the others by name.
    """

    values: Sequence[Any]
    cells: Sequence[UnknownCell]
    logs: Sequence[Any] = field(default=(), repr=False, compare=False)  # of its derivations
    bindings: Mapping[str, Any] = field(default_factory=dict)

    def named(self, names: Sequence[str]) -> "UndecidedAnswer":
        pairs = zip(names, self.values, strict=True)
        return replace(self, bindings={n: v for n, v in pairs if not isinstance(v, Var)})


class OpenAnswers:
    """The answers of one search that have held only under some condition so far."""

    def __init__(self, unknowns: Unknowns) -> None:
        self._unknowns = unknowns
        self._conditions: dict[int, int] = {}  # by the answer's key
        self._answers: dict[int, UndecidedAnswer] = {}

    @property
    def answers(self) -> list[UndecidedAnswer]:
        return [*self._answers.values()]

    def add(
        self, key: int, values: list[Term], symbols: Any, condition: int, log: Any
    ) -> UndecidedAnswer | None:
        """Add a derivation. If its answer now holds under every condition, return that with all.

        `symbols` are the values with their unknown ones spelt out, or None if all are known.
        """
        unknowns, before = self._unknowns, self._answers.get(key)
        if before:
            condition = unknowns.either(self._conditions[key], condition)
        cells = unknowns.cells_of([condition], symbols or [])
        if before and symbols:
            cells = [*dict.fromkeys([*before.cells, *cells])]
        logs = [*(before.logs if before else ()), *filter(None, [log])][:MOST_LOGS]
        if before and condition == TRUE and symbols is None:
            return replace(self._answers.pop(key), logs=logs)
        self._conditions[key], self._answers[key] = condition, UndecidedAnswer(values, cells, logs)
        return None

    def discard(self, key: int) -> None:
        self._answers.pop(key, None)


def cells_in_words(cells: Sequence[UnknownCell]) -> str:
    """Return the first few of some cells, each with its place, and how many more there are."""
    named = [cell.cited for cell in cells[:MOST_NAMED]]
    more = f" and {len(cells) - MOST_NAMED:,} more" if len(cells) > MOST_NAMED else ""
    return ", ".join(named) + more


def undecided_in_words(answers: Sequence[UndecidedAnswer], *, are_more: bool) -> str:
    """Say how many answers are undecided, and on which cells. They may be more than were given."""
    cells = [*dict.fromkeys(cell for answer in answers for cell in answer.cells)]
    count = counted(len(answers), "more answer" if are_more else "answer")
    blank = "this is blank" if len(cells) == 1 else "these are blank"
    verb = "is" if len(answers) == 1 else "are"
    return f"{count} {verb} undecided, since {blank}: {cells_in_words(cells)}"


def skipped_effects_note(unknowns: Unknowns) -> str:
    """Return the note for the effects that were left out, and forget them."""
    count, cells = len(unknowns.skipped_effects), unknowns.cells_of(unknowns.skipped_effects)
    unknowns.skipped_effects.clear()
    goals = f"{counted(count, 'goal')} with an effect"
    return f"note: left out {goals}, for want of {cells_in_words(cells)}"
