"""A question in progress."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Self

from inference.limits import Limits
from inference.search import Tracer
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var, split_list
from kb.writer import write_canonical

if TYPE_CHECKING:
    from inference.proofs.nodes import Proof, WhyNot
    from inference.runtime import Runtime


@dataclass(frozen=True)
class Question:
    """A goal, the variables that its answers name, and those that are given values."""

    module: str
    goal: Term
    wanted: dict[str, Var]
    given: dict[Var, Term]


class Query:
    """The answers to a goal, found one at a time. Each maps variable names to plain values."""

    def __init__(
        self,
        runtime: "Runtime",
        question: Question,
        limits: Limits,
        explain: bool = False,
        trace: Tracer | None = None,
    ) -> None:
        if explain and trace:
            raise ValueError("a query can be explained or traced, but not both")
        self._runtime = runtime
        self._explain = explain
        self._steps: Term | None = None
        self._proof: Proof | None = None
        self._generation: int | None = None  # of the clauses that the answers came from
        self.question = question
        self.names = tuple(question.wanted)
        module, goal, wanted = question.module, question.goal, list(question.wanted.values())
        if explain or trace:
            wanted += [Var()] * explain
            parts: tuple[Term, ...] = (Compound(":", (module, goal)), *wanted[len(self.names) :])
            module, goal = "system", Compound("$explain" if explain else "$trace", parts)
        self._search = runtime.search(goal, module, wanted, limits, question.given)
        self._search.tracer, self._search.shown = trace, len(self.names)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[str, Term]:
        if self._generation is None:
            self._generation = self._runtime.own_generation
        values = self._search.next()
        if values is None:
            raise StopIteration
        if self._explain:
            self._steps, self._proof = values.pop(), None
        return dict(zip(self.names, values, strict=True))

    @property
    def proof(self) -> "Proof | None":
        """Why the latest answer holds, if the query was asked to explain."""
        if self._proof is None and self._steps is not None:
            from inference.proofs.building import build_proof

            with self._runtime.lock:
                self._proof = build_proof(self._runtime, self._steps, self._search.lemmas)
        return self._proof

    def why(self, answer: Mapping[str, Term]) -> "Proof":
        """Return the proof of an answer that this query gave, by running it again.

        That is refused if the query had effects, or if a clause has changed since it began.
        """
        runtime = self._runtime
        with runtime.lock:
            if self._search.had_effects:
                raise HornbookError(
                    "that question had effects, so it cannot be run again for a proof"
                )
            if self._generation != runtime.own_generation:
                raise HornbookError("the facts or rules have changed since that answer was given")
            wanted = write_canonical(list(answer.values()))
            with Query(runtime, self.question, runtime.limits, explain=True) as again:
                for other in again:
                    if write_canonical(list(other.values())) == wanted and again.proof:
                        return again.proof
        raise HornbookError("that answer did not come again, so it has no proof")

    def why_not(self, *, every: bool = False) -> "WhyNot":
        """Return why this query, which has run, gave no answer. It has no effects.

        That is refused if a clause has changed since it began.
        """
        from inference.proofs.why_not import why_not

        with self._runtime.lock:
            if self._generation != self._runtime.own_generation:
                raise HornbookError("the facts or rules have changed since that question was asked")
            return why_not(self._runtime, self.question, every, self.inferences)

    @property
    def conditions(self) -> list[Term]:
        """The goals, such as `dif(X, a)`, that still wait on variables of the latest answer."""
        if not self._search.waiting:
            return []
        found: dict[Var, Term] = {}
        for goals in split_list(self._search.waiting)[0]:
            for goal in reversed(split_list(goals)[0]):
                match goal:  # as rules/library/dif.pl wraps it
                    case Compound(":", (_, Compound("again", (Var() as done, condition)))):
                        found[done] = condition
        return list(found.values())

    @property
    def exhausted(self) -> bool:
        """Whether it is known that no answer is left."""
        return self._search.exhausted

    @property
    def inferences(self) -> int:
        return self._search.inferences

    def close(self) -> None:
        """Give up the remaining answers."""
        self._search.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()
