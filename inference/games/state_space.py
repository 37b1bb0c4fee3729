"""A game's positions as a graph that grows as it is explored, and the scores of positions.

The rules are asked about a state once, however often a search comes by.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic
from typing import NamedTuple

from inference.games.definition import (
    GameDefinition,
    GameError,
    GameSettings,
    GameTooLarge,
    TermKey,
    apply_settings,
    ground_key,
)
from inference.runtime.runtime import Runtime
from kb.errors import UsageError
from kb.terms import Number, Term

WIN, DRAW, LOSS = 1, 0, -1
OUTCOMES = {WIN: "win", DRAW: "draw", LOSS: "loss"}
LONGEST_GAME = 250_000  # moves
SCOUTED_STATES = 1_000  # states in which to look for the second player
POSITION_BYTES, PART_BYTES, MOVE_BYTES = 700, 45, 100  # roughly, with what a search remembers
REPORT_SECONDS = 0.2  # between two reports of progress

Progress = Callable[[str], None]

# How good a position is for the player whom a search works for: `(outcome, value, haste)`.
# Scores compare as tuples do. So a real win outranks any estimate, then the game's own numbers
# decide, and then the faster win and the slower loss.
Score = tuple[int, Number, int]
FAR = 1 << 40  # moves, more than any game has
ENDLESS: Score = (DRAW, 0, 0)  # play that goes round for ever
WORST: Score = (-2, -inf, 0)
BEST: Score = (2, inf, 0)


class Ending(NamedTuple):
    """How a game ended for one player."""

    outcome: int
    utility: Number


def at_end(ending: Ending, plies: int) -> Score:
    return ending.outcome, ending.utility, ending.outcome * (FAR - plies)


def delayed(score: Score, plies: int) -> Score:
    """Return the score of the same result, so many moves later."""
    return score[0], score[1], score[2] - score[0] * plies


def plies_of(score: Score) -> int:
    """Return how many moves away a win or a loss is."""
    return FAR - abs(score[2])


class Position:
    """A state, and what the rules have said of it. Equal states share one."""

    __slots__ = ("actions", "endings", "is_over", "next", "player", "state")

    def __init__(self, state: Term, player: Term | None) -> None:
        self.state = state
        self.is_over = player is None
        self.player: Term = "" if player is None else player
        self.actions: list[Term] = []
        self.next: list[Position | None] = []
        self.endings: list[tuple[Term, Ending]] = []


def check_functions(**functions: object) -> None:
    """Refuse a callback that is given and cannot be called."""
    for name, function in functions.items():
        if function is not None and not callable(function):
            raise UsageError(f"{name} is a function, not {function!r:.60}")


class StateSpace:
    """The positions seen so far. Work stops with GameTooLarge once `deadline` has passed."""

    def __init__(self, runtime: Runtime, settings: GameSettings = ()) -> None:
        self.runtime = runtime
        self.rules = GameDefinition(runtime)
        self.settings = apply_settings(runtime, settings)
        self.deadline = inf
        self._report: Callable[[], None] = lambda: None
        self._next_report = inf
        self._limits = runtime.limits
        self._positions: dict[TermKey, Position] = {}
        self._bytes = 0
        self._players: dict[TermKey | None, Term] = {}  # so that `is` tells them apart
        self.initial = self._position(*self.rules.initial())

    @property
    def players(self) -> list[Term]:
        """The players who have been seen to move, in the order of their first moves."""
        return list(self._players.values())

    @property
    def states(self) -> int:
        return len(self._positions)

    def start(self, state: Term | None = None) -> Position:
        """Return the position to start from, having looked around it for the players."""
        position = self.initial if state is None else self.position(state)
        for each in dict.fromkeys([position, self.initial]):
            self._scout(each)
        if not self._players:
            self._player(position.state)
        return position

    def position(self, state: Term) -> Position:
        if (key := ground_key(state)) is None:
            raise GameError(f"the state {self.rules.show(state)} has an unbound variable")
        return self._position(state, key)

    def mover(self, position: Position) -> Term:
        """Return the player to move. Where the game is over the rules need not name one."""
        if not position.is_over:
            return position.player
        with suppress(GameError):
            return self._player(position.state)
        return self.players[0]

    def actions(self, position: Position) -> list[Term]:
        if not position.actions and not position.is_over:
            actions = self.rules.actions(position.state)
            position.next = [None] * len(actions)
            position.actions = actions
            self._bytes += MOVE_BYTES * len(actions)
        return position.actions

    def after(self, position: Position, move: int) -> Position:
        """Return where a move leads. A move is an index into `actions(position)`."""
        found = position.next[move]
        if found is None:
            self.tick()
            state, key = self.rules.result(position.state, position.actions[move])
            found = position.next[move] = self._position(state, key)
        return found

    def children(self, position: Position) -> list[Position]:
        return [self.after(position, move) for move in range(len(self.actions(position)))]

    def ending(self, position: Position, player: Term) -> Ending:
        """Return how a finished game came out for a player.

        A player wins with a higher utility than all the others, or alone with one above 0.
        """
        for whose, known in position.endings:
            if whose is player:
                return known
        own = self.rules.number("utility", position.state, player)
        others = (each for each in self._players.values() if each is not player)
        best = max((self.rules.number("utility", position.state, it) for it in others), default=0)
        found = Ending((own > best) - (own < best), own)
        position.endings.append((player, found))
        return found

    def reachable(self, start: Position, most: float = inf) -> list[Position] | None:
        """Return all that play can reach, the nearest first, or None if there are over `most`."""
        found, seen = [start], {start}
        for position in found:
            for child in self.children(position):
                if child not in seen:
                    seen.add(child)
                    found.append(child)
            if len(found) > most:
                return None
        return found

    @contextmanager
    def reporting(self, progress: Progress | None, words: Callable[[], str]) -> Iterator[None]:
        """Give `progress` the latest `words` now and then, while a block works on the game."""
        if progress:
            self._report = lambda: progress(words())
            self._next_report = monotonic() + REPORT_SECONDS
        try:
            yield
        finally:
            self._next_report = inf

    def tick(self) -> None:
        """Report progress, and check the limits of time and memory."""
        now = monotonic()
        if now > self._next_report:
            self._next_report = now + REPORT_SECONDS
            self._report()
        if now > self.deadline:
            limit = self._limits.words_for("time") if self._limits.seconds else "ran out of time"
            raise GameTooLarge.of("time", f"the search {limit}")
        if self._bytes > self._limits.memory:
            raise GameTooLarge.of("memory", f"the search {self._limits.words_for('memory')}")

    def make_room(self, kept: Iterable[Position]) -> bool:
        """Forget all other positions if they fill half of the memory, and say whether they did."""
        if self._bytes < self._limits.memory // 2:
            return False
        keep = {self.initial, *kept}
        self._positions = {key: each for key, each in self._positions.items() if each in keep}
        for position in keep:
            position.next = [None] * len(position.next)
        self._bytes = 0
        return True

    def _position(self, state: Term, key: TermKey) -> Position:
        found = self._positions.get(key)
        if found is None:
            player = None if self.rules.is_terminal(state) else self._player(state)
            found = self._positions[key] = Position(state, player)
            self._bytes += POSITION_BYTES + PART_BYTES * len(key)
        return found

    def _player(self, state: Term) -> Term:
        player = self.rules.player(state)
        if (key := ground_key(player)) not in self._players:
            self._players[key] = player
            for position in self._positions.values():
                position.endings.clear()  # they were judged without this player
        return self._players[key]

    def _scout(self, start: Position) -> None:
        """Explore from a position until a second player is found.

        A game's end is judged by comparing utilities, so the opponent must be known early.
        """
        pending, seen = [start], {start}
        while pending and len(self._players) < 2 and len(seen) < SCOUTED_STATES:
            position = pending.pop()
            for child in self.children(position):
                if child not in seen:
                    seen.add(child)
                    pending.append(child)
        for position in seen if len(self._players) < 2 else ():
            if position.is_over:  # the other player may never get to move
                with suppress(GameError):
                    player = self.rules.player(position.state)
                    self.rules.number("utility", position.state, player)
                    self._player(position.state)
