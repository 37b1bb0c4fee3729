"""The answers of a search that are not firm, and the words for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import groupby
from typing import Any

from inference.program.decision_diagrams import FALSE, TRUE
from inference.program.unknowns import Cause, Unknowns, cause_of
from kb.data_values import UnknownCell, cells_in_words
from kb.errors import HornbookError
from kb.support.english import counted
from kb.terms import Term, Var

MOST_LOGS = 8  # derivations that are kept of one answer


class UndecidedError(HornbookError):
    """A question that needs a yes or a no has neither, for want of some `cells`."""

    def __init__(self, message: str, cells: Sequence[UnknownCell] = ()) -> None:
        super().__init__(message)
        self.cells = cells

    @classmethod
    def about(cls, subject: str, answers: "Sequence[UndecidedAnswer]") -> "UndecidedError":
        return cls(f"{subject} is undecided, {for_want_of(answers)}", cells_of(answers))


@dataclass(frozen=True)
class UndecidedAnswer:
    """An answer that holds, or has its values, only for some values of the unknown `cells`.

    A value that is not known is a variable. `bindings` has the others by name.
    """

    values: Sequence[Any]
    unknowns: Unknowns = field(repr=False, compare=False)
    causes: list[Cause] = field(repr=False, compare=False)
    logs: Sequence[Any] = field(default=(), repr=False, compare=False)  # of its derivations
    bindings: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def cells(self) -> list[UnknownCell]:
        return cells_of([self])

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
        logs = [*(before.logs if before else ()), *filter(None, [log])][:MOST_LOGS]
        if before and condition == TRUE and symbols is None:
            return replace(self._answers.pop(key), logs=logs)
        causes = before.causes if before and symbols else []
        causes.append(cause_of([condition], symbols or []))
        self._conditions[key] = condition
        self._answers[key] = UndecidedAnswer(values, unknowns, causes, logs)
        return None

    def discard(self, key: int) -> None:
        self._answers.pop(key, None)


def cells_of(answers: Sequence[UndecidedAnswer]) -> list[UnknownCell]:
    """Return the cells of some answers. What several of them rest on is looked into once."""
    cells: list[UnknownCell] = []
    for unknowns, some in groupby(answers, lambda answer: answer.unknowns):
        cells += unknowns.cells_behind(unknowns.blanks_behind(x for a in some for x in a.causes))
    return [*dict.fromkeys(cells)]


def are_exhaustive(answers: Sequence[UndecidedAnswer]) -> bool:
    """Tell whether, however the blanks are filled in, one of the logs of some answers holds."""
    conditions = [each for answer in answers for x in answer.causes for each in x.conditions]
    has_all_logs = all(len(answer.logs) < MOST_LOGS for answer in answers)
    return has_all_logs and reduce(answers[0].unknowns.either, conditions, FALSE) == TRUE


def undecided_in_words(answers: Sequence[UndecidedAnswer], *, are_more: bool, of: str = "") -> str:
    """Say how many answers are undecided, and on which cells. They may be more than were given."""
    count = counted(len(answers), "more answer" if are_more else "answer")
    verb = "is" if len(answers) == 1 else "are"
    return f"{count}{of and ' of '}{of} {verb} undecided, {for_want_of(answers)}"


def for_want_of(answers: Sequence[UndecidedAnswer]) -> str:
    return f"for want of {cells_in_words(cells_of(answers))}"


def skipped_effects_note(unknowns: Unknowns) -> str:
    """Return the note for the effects that were left out, and forget them."""
    cells = unknowns.cells_of(unknowns.skipped_effects)
    unknowns.skipped_effects.clear()
    return f"note: output or another effect was left out, for want of {cells_in_words(cells)}"
