"""A question in progress."""

from collections.abc import Mapping
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from inference.errors import Halt, refused_halt
from inference.runtime.limits import Limits
from inference.runtime.questions import Question
from inference.runtime.search import Tracer
from kb.errors import HornbookError, UsageError
from kb.terms import Compound, Term, Var, split_list
from kb.writer import show, write_canonical

if TYPE_CHECKING:
    from inference.explain.nodes import Proof, WhyNot
    from inference.runtime.runtime import Runtime


class Yes(dict[str, Any]):
    """The answer to a goal without variables. It is empty, but true."""

    def __bool__(self) -> bool:
        return True


class Query:
    """The answers to a goal, found one at a time. Each maps variable names to values.

    If they are `plain`, a date is a `date`, a decimal is a `Decimal`, `true` and `false` are
    bools, and `halt` is an error. A query is true if the goal has an answer, given yet or not.
    """

    __slots__ = (
        "__weakref__",
        "_ahead",
        "_holds",
        "_plain",
        "_proof",
        "_runtime",
        "_search",
        "_steps",
        "question",
    )

    def __init__(
        self,
        runtime: "Runtime",
        question: Question,
        limits: Limits,
        explain: bool = False,
        trace: Tracer | None = None,
        plain: bool = False,
    ) -> None:
        self._runtime = runtime
        self._plain = plain
        self._holds = False
        self._ahead: dict[str, Any] | None = None  # the answer that `bool` has found
        self._steps: Term | None = None
        self._proof: Proof | None = None
        self.question = question
        module, goal, wanted = question.module, question.goal, [*question.wanted.values()]
        shown = len(wanted)
        if explain or trace:
            if explain and trace:
                raise UsageError("a query can be explained or traced, but not both")
            wanted += [Var()] * explain
            parts: tuple[Term, ...] = (Compound(":", (module, goal)), *wanted[shown:])
            module, goal = "system", Compound("$explain" if explain else "$trace", parts)
        search = runtime.search(goal, module, wanted, limits, question.given, question.is_exact)
        self._search = search
        search.tracer, search.shown = trace, shown
        if plain:
            search.convert = runtime.as_value

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that each answer has."""
        return tuple(self.question.wanted)

    def __repr__(self) -> str:
        return f"<Query {show(self.question.goal)}>"

    def __iter__(self) -> Self:
        return self

    def __bool__(self) -> bool:
        with self._runtime.lock:
            if not self._holds:
                self._ahead = next(self, None)
        return self._holds

    def __next__(self) -> dict[str, Any]:
        if self._ahead is not None:
            with self._runtime.lock:
                answer, self._ahead = self._ahead, None
            if answer is not None:
                return answer
        try:
            values = self._search.next()
        except Halt as halt:
            raise refused_halt() if self._plain else halt from None
        if values is None:
            raise StopIteration
        names, self._holds = self.question.wanted, True
        if len(values) > len(names):
            self._steps, self._proof = values.pop(), None
        if not names:
            return Yes()
        return dict(zip(names, values))  # noqa: B905 (a keyword doubles the cost)

    @property
    def proof(self) -> "Proof | None":
        """Why the latest answer holds, if the query was asked to explain."""
        if self._proof is None and self._steps is not None:
            from inference.explain.building import build_proof

            with self._runtime.decimals.exactly(self._search.is_exact):
                self._proof = build_proof(self._runtime, self._steps, self._search.lemmas)
        return self._proof

    def why(self, answer: Mapping[str, Any]) -> "Proof":
        """Return the proof of an answer that this query gave, by running it again.

        That is refused if the query had effects, or if a clause has changed since it began.
        """
        runtime = self._runtime
        if not isinstance(answer, Mapping) or answer.keys() != self.question.wanted.keys():
            raise UsageError(f"{answer!r:.60} is not an answer of this query")
        given = [answer[name] for name in self.names]
        with runtime.decimals.exactly(self._search.is_exact):
            if self._search.had_effects:
                raise HornbookError(
                    "that question had effects, so it cannot be run again for a proof"
                )
            if self._search.generation != runtime.own_generation:
                raise HornbookError("the facts or rules have changed since that answer was given")
            values = Var()
            terms = runtime.once(Compound("=", (values, given)), "system", [values])
            wanted = write_canonical(terms[0] if terms else [])
            with Query(runtime, self.question, runtime.limits, explain=True) as again:
                for other in again:
                    if write_canonical(list(other.values())) == wanted and again.proof:
                        return again.proof
        raise HornbookError("that answer did not come again, so it has no proof")

    def why_not(self, *, every: bool = False) -> "WhyNot":
        """Return why this query, which has run, gave no answer. It has no effects.

        That is refused if a clause has changed since it began.
        """
        from inference.explain.why_not import why_not

        with self._runtime.decimals.exactly(self._search.is_exact):
            if self._search.generation != self._runtime.own_generation:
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
        return self._search.exhausted and self._ahead is None

    @property
    def inferences(self) -> int:
        return self._search.inferences

    def close(self) -> None:
        """Give up the remaining answers."""
        self._ahead = None
        self._search.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()
