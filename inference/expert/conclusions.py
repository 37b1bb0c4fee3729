"""What an interview concludes or leaves undecided, and how that differs between two interviews."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from inference.expert.certainty import format_certainty
from inference.expert.questions import AnswerValue, Question
from inference.explain.explanation import Proof
from kb.data_values import UnknownCell, cells_in_words
from kb.support.english import printable
from kb.terms import Term
from kb.writer import write_term

NO_CONCLUSION = "No conclusion follows from these answers."


@dataclass(frozen=True)
class Conclusion:
    """An answer to the goal. `written` is its term as Prolog text, and `text` is its English."""

    term: Term
    written: str
    text: str
    certainty: float
    _has_factors: bool = field(repr=False, compare=False)
    _prove: Callable[[], Proof] = field(repr=False, compare=False)

    @cached_property
    def proof(self) -> Proof:
        return self._prove()

    def __str__(self) -> str:
        return self.text

    @property
    def statement(self) -> str:
        """Its text, with its certainty if the rules have factors or it is not 1."""
        if self._has_factors or self.certainty != 1:
            return f"{printable(self.text)} (certainty {format_certainty(self.certainty)})"
        return printable(self.text)

    def to_json(self, *, how: bool = False) -> dict[str, Any]:
        """Return the conclusion and its certainty as JSON values, and with `how` its proof."""
        fields = {"conclusion": self.written, "certainty": self.certainty}
        return fields | ({"proof": self.proof.to_json()} if how else {})


@dataclass(frozen=True)
class Undecided:
    """A conclusion that may hold or not, depending on the questions that it `hangs_on`.

    It may also depend on some blank `cells` of tables.
    """

    term: Term
    written: str
    text: str
    hangs_on: tuple[Question, ...]
    cells: tuple[UnknownCell, ...] = ()

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        needs = [each.name for each in self.hangs_on] + [each.cited for each in self.cells]
        return {"conclusion": self.written, "needs": needs}


@dataclass(frozen=True)
class Change:
    """How one conclusion differs between two interviews.

    It is `new`, has another `certainty`, becomes `undecided`, or is `gone`.
    """

    kind: Literal["new", "certainty", "undecided", "gone"]
    before: Conclusion | Undecided | None
    after: Conclusion | Undecided | None

    def __str__(self) -> str:
        before, after = self.before, self.after
        if not isinstance(after, Conclusion):
            return printable(f"Undecided: {after}" if after else f"No longer: {before}")
        if isinstance(before, Conclusion):
            return f"Then: {after.statement}, and not {format_certainty(before.certainty)}"
        return f"Then: {after.statement}"


@dataclass(frozen=True)
class Alternative:
    """Another answer to a question, and the `changes` that it would make to the conclusions.

    Or else it leads to a further question, which it `asks`, or to an `error`.
    """

    question: Question
    value: AnswerValue
    changes: tuple[Change, ...] = ()
    asks: Question | None = None
    error: str | None = None

    def __str__(self) -> str:
        value = self.value
        assert value is not None
        word = ("no", "yes")[value] if isinstance(value, bool) else write_term(value)
        effects = [*map(str, self.changes)]
        effects += [printable(f"It would ask: {self.asks}")] if self.asks else []
        effects += [f"An error: {self.error}"] if self.error else []
        return "\n  ".join([printable(f"If {self.question.name} = {word}"), *effects])


def changes_between(
    before: Sequence[Conclusion | Undecided], after: Sequence[Conclusion | Undecided]
) -> list[Change]:
    old, new = ({each.written: each for each in some} for some in (before, after))
    changes = []
    for written, now in new.items():
        was = old.get(written)
        if isinstance(now, Undecided):
            changes += [] if isinstance(was, Undecided) else [Change("undecided", was, now)]
        elif not isinstance(was, Conclusion):
            changes.append(Change("new", was, now))
        elif format_certainty(was.certainty) != format_certainty(now.certainty):
            changes.append(Change("certainty", was, now))
    return changes + [Change("gone", was, None) for key, was in old.items() if key not in new]


def conclusion_lines(conclusions: Sequence[Conclusion], *, how: bool) -> list[str]:
    """Return the conclusions, numbered if there are several, and with `how` their proofs."""
    lines = []
    for number, conclusion in enumerate(conclusions, 1):
        lines.append(f"{number}. " * (len(conclusions) > 1) + conclusion.statement)
        if how:
            lines += [f"  {line}" for line in conclusion.proof.to_text().split("\n")]
    return lines


def undecided_lines(undecided: Sequence[Undecided]) -> list[str]:
    """Return the undecided conclusions. Those that hang on the same questions stand together."""
    groups: dict[frozenset[object], list[Undecided]] = {}
    for each in undecided:
        groups.setdefault(frozenset([*each.hangs_on, *each.cells]), []).append(each)
    lines = []
    for group in groups.values():
        blanks = [f"the blank {cells_in_words(group[0].cells)}"] if group[0].cells else []
        questions = " ".join([*map(str, group[0].hangs_on), *blanks])
        if len(group) == 1:
            lines.append(f"Undecided: {group[0].text}. It hangs on: {questions}")
        else:
            lines.append(f"Undecided: {len(group):,} conclusions. They hang on: {questions}")
            lines += [f"  {each.text}" for each in group]
    return [*map(printable, lines)]
