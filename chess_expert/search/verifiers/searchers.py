"""Open the searcher that a `Verifier` chooses, and keep another engine running between uses."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from chess_expert.search import verifiers
from chess_expert.search.iterative_deepening import Search
from chess_expert.search.verifiers.choice import Searcher, Verifier

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases


class Searchers:
    """A source of searchers, with at most one engine running. `note` is told what it cannot do."""

    def __init__(
        self,
        note: Callable[[str], None] = lambda note: None,
        tablebases: "Tablebases | None" = None,
    ) -> None:
        self._note, self._tablebases = note, tablebases
        self._engine: verifiers.EngineSearch | None = None
        self._owner = os.getpid()

    def open(self, verifier: Verifier, megabytes: int = 16) -> Searcher:
        """Return a searcher that remembers nothing. Only Hornbook's own has `megabytes`."""
        threads = verifier.thread_count()
        if not verifier.command:
            return Search(megabytes, threads=threads, tablebases=self._tablebases)
        is_inherited = self._owner != os.getpid()  # by a forked worker, which needs its own
        if self._engine is None or self._engine.command != verifier.command or is_inherited:
            self.close()
            self._engine = verifiers.EngineSearch(verifier.command, self._note)
            self._owner = os.getpid()
        self._engine.threads, self._engine.idle_seconds = threads, verifier.idle_seconds
        self._engine.clear()
        return self._engine

    def name_of(self, verifier: Verifier) -> str | None:
        """Return what the engine that was opened calls itself, or None for Hornbook's search."""
        return self._engine.name if verifier.command and self._engine else None

    def close(self) -> None:
        """End the engine, if one is running. It is started again when it is next needed."""
        engine, self._engine = self._engine, None
        if engine and self._owner == os.getpid():
            engine.close()

    @contextmanager
    def ending(self, verifier: Verifier) -> Iterator[None]:
        """End the engine after a block, if `verifier` has one: else it is someone else's."""
        try:
            yield
        finally:
            if verifier.command:
                self.close()
