"""Choosing a move in the time allowed: to the end if that is near enough, or else ever deeper."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from time import monotonic

from inference.games.game import Game, Position, TooLarge
from inference.games.search import Method, Searcher, Solution


class Thinker:
    """Looks `depth` moves ahead if that is given, and otherwise as far as `seconds` allow."""

    def __init__(self, game: Game, seconds: float, depth: int | None) -> None:
        self._game, self._seconds, self._depth = game, seconds, depth
        self._searchers: dict[int, Searcher] = {}  # by player

    def think(self, position: Position, history: Iterable[Position]) -> Solution:
        """Return the best play with every move's score. Positions in `history` stay valid."""
        game, player = self._game, position.player
        kept = [position, *history]
        self._make_room(kept)
        if self._depth:
            return self._to_depth(position, self._depth)
        whole = self._searchers.setdefault(id(player), Searcher(game, player, Method()))
        with self._half_the_time():
            return whole.solve(position, every=True)
        self._make_room(kept)
        best = self._to_depth(position, 1)
        with self._half_the_time():
            for depth in count(2):
                if best.is_certain:
                    break
                best = self._to_depth(position, depth)
        return best

    def _to_depth(self, position: Position, depth: int) -> Solution:
        method = Method(depth=depth, guesses=True)
        return Searcher(self._game, position.player, method).solve(position, every=True)

    def _make_room(self, kept: list[Position]) -> None:
        if self._game.make_room(kept):
            self._searchers.clear()

    @contextmanager
    def _half_the_time(self) -> Iterator[None]:
        before, self._game.deadline = self._game.deadline, monotonic() + self._seconds / 2
        try:
            with suppress(TooLarge):
                yield
        finally:
            self._game.deadline = before
