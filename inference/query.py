"""A question in progress."""

from types import TracebackType
from typing import TYPE_CHECKING, Self

from inference.search import Search
from kb.terms import Compound, Term, Var, split_list

if TYPE_CHECKING:
    from inference.proofs.proof import Proof
    from inference.runtime import Runtime


class Query:
    """The answers to a goal, found one at a time. Each maps variable names to plain values."""

    def __init__(
        self, runtime: "Runtime", search: Search, names: tuple[str, ...], explain: bool
    ) -> None:
        self._runtime = runtime
        self._search = search
        self._explain = explain
        self._steps: Term | None = None
        self._proof: Proof | None = None
        self.names = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[str, Term]:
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
