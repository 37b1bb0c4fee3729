"""`Query`: the answers to a goal as a Python program gets them, each with its reason on demand."""

from collections.abc import Mapping
from typing import Any

from inference import explain
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.runtime import Runtime


class Query(AnswerIterator):
    """The answers to a goal, found one at a time. Each maps variable names to values.

    A query is true if the goal has an answer, whether or not that has been given yet.
    """

    __slots__ = ("_proved",)
    runtime: Runtime
    _proved: "tuple[object, explain.Proof | None]"  # the log of an answer, with its proof

    @property
    def proof(self) -> "explain.Proof | None":
        """Why the latest answer holds, if the query was asked to explain."""
        if not hasattr(self, "_proved") or self._proved[0] is not self.search.log:
            self._proved = self.search.log, explain.latest_proof(self.runtime, self)
        return self._proved[1]

    def why(self, answer: Mapping[str, Any]) -> "explain.Proof":
        """Return the proof of an answer that this query gave, by running it again.

        That is refused if the query had effects, or if a clause has changed since it began.
        """
        return explain.prove_again(self.runtime, self, answer)

    def why_not(self, *, every: bool = False) -> "explain.WhyNot | explain.Unknown":
        """Return why this query, which has run, gave no answer. It has no effects.

        That is refused if a clause has changed since it began.
        """
        return explain.explain_failure(self.runtime, self, every=every)
