"""The answers of a query as a person wants them: each distinct one once."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from inference.runtime.distinct import variant_key
from kb.english import counted
from kb.terms import Term

if TYPE_CHECKING:
    from inference import Query

Answer = Mapping[str, Term]


class Answers:
    """Yields up to `limit` answers of a query, keeping count of those given and those hidden."""

    def __init__(self, query: "Query", *, repeats: bool, limit: int | None = None) -> None:
        self.names = query.names
        self.given = 0
        self.hidden = 0
        self._query = query
        self._repeats = repeats
        self._limit = limit

    def __iter__(self) -> Iterator[Answer]:
        seen: set[object] = set()
        for answer in self._query:
            if not self._repeats:
                key = variant_key((*answer.values(), *self.conditions))
                if key in seen:
                    self.hidden += 1
                    continue
                seen.add(key)
            self.given += 1
            yield answer
            if self.given == self._limit or self._settled:
                return

    @property
    def conditions(self) -> list[Term]:
        """The goals that still wait on the variables of the latest answer."""
        return self._query.conditions

    def notes(self) -> Iterator[str]:
        """Yield a sentence on each way in which the answers given fall short of all there are."""
        if self.hidden:
            yield f"{counted(self.hidden, 'repeated answer')} hidden; --standard shows repeats."
        if self.given == self._limit and not (self._settled or self._query.exhausted):
            yield f"Stopped at the limit of {counted(self.given, 'answer')}; there may be more."

    @property
    def _settled(self) -> bool:
        """Whether the goal has no variables and holds, so that more search could only repeat it."""
        return self.given > 0 and not self.names and not self._repeats
