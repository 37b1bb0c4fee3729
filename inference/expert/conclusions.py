"""What an interview comes to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from inference.expert.question import Question
from inference.explain.nodes import Proof
from kb.terms import Term


@dataclass(frozen=True)
class Conclusion:
    """An answer to the goal. `written` is its term as Prolog text, and `text` is its English."""

    term: Term
    written: str
    text: str
    certainty: float
    _prove: Callable[[], Proof] = field(repr=False, compare=False)

    @cached_property
    def proof(self) -> Proof:
        return self._prove()

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        return {"conclusion": self.written, "certainty": self.certainty}


@dataclass(frozen=True)
class Undecided:
    """A conclusion that may hold or not, depending on the questions that it `hangs_on`."""

    term: Term
    written: str
    text: str
    hangs_on: tuple[Question, ...]

    def __str__(self) -> str:
        return self.text
