"""Hold an evaluation by pyDatalog to the time, inference and memory limits of a query."""

import time

from inference.errors import LimitError
from inference.runtime.limits import Limits
from kb.terms import Compound, Term, Var


class Meter:
    """Counts the time, inferences and memory of a pyDatalog evaluation against the limits.

    An inference is a step of pyDatalog's engine. Memory is estimated from the rows held.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._deadline = None if limits.seconds is None else time.monotonic() + limits.seconds
        self._inferences = 0
        self._bytes = 0

    def tick(self) -> None:
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise self._exceeded("time")

    def infer(self, steps: int, working_bytes: int) -> None:
        self._inferences += steps
        if self.limits.inferences is not None and self._inferences > self.limits.inferences:
            raise self._exceeded("inferences")
        if self._bytes + working_bytes > self.limits.memory:
            raise self._exceeded("memory")
        self.tick()

    def hold(self, size: int) -> None:
        """Count bytes that stay in use, or with a negative size give them back."""
        self._bytes += size
        self.infer(0, 0)

    def _exceeded(self, resource: str) -> LimitError:
        context: Term = Compound("context", (Var(), self.limits.words_for(resource)))
        return LimitError(Compound("error", (Compound("resource_error", (resource,)), context)))
