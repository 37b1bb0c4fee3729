"""A game that is defined by rules, to solve, to play or to learn."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from random import Random
from time import monotonic

from inference.games.cup_learner import Cups, PathName, check_save_path, read_cups, save_cups
from inference.games.definition import GameError, GameLimitError, GameSettings
from inference.games.match import Match
from inference.games.search import MoveChooser, Searcher, SearchOptions
from inference.games.search_tree import TreeRecorder
from inference.games.solution import Solution
from inference.games.state_space import Progress, StateSpace, check_functions
from inference.games.training import DRILLED_STATES, OPPONENTS, Trainer, Training
from inference.runtime.runtime import Runtime
from kb.diagnostics import SourceError
from kb.errors import UsageError
from kb.sources import Source, open_source
from kb.terms import Term

ALGORITHMS = ("alpha-beta", "minimax")
SEATS = {"first": 0, "second": 1}
CURVE_POINTS = 10  # for each seat, by default
FEWEST_GAMES = 200  # of training in each seat, by default
LARGE_GAME_GAMES = 1000  # the same, where the states are too many to count


class RuleGame:
    """The game that a program defines, from its initial state or from `state`.

    `settings` replace its setting/2 facts, as `{"piles": [4, 3]}` or as `["piles=4,3"]`. A `str`
    for the state is read as Prolog text. The program's time limit holds for each call of `solve`
    and `learn`, and its limit on inferences for each question to the rules. A `progress` function
    is given a few words now and then while the work lasts.
    """

    def __init__(
        self, runtime: Runtime, *, settings: GameSettings = (), state: Term | None = None
    ) -> None:
        with runtime.lock:
            self._runtime, self._space = runtime, StateSpace(runtime, settings)
        space = self._space
        with self._time_limit():
            try:
                given = runtime.read(state).term if isinstance(state, str) else state
                self._start = space.start(None if given is None else runtime.as_term(given))
            except (GameError, SourceError) as error:
                if state is not None:
                    example = space.rules.show(space.initial.state)
                    error.add_note(f"The `state` option takes a state such as the first: {example}")
                raise

    def __repr__(self) -> str:
        return f"<Game from {self._space.rules.show(self.state)}>"

    @property
    def state(self) -> Term:
        """The state to start from."""
        return self._start.state

    @property
    def players(self) -> list[Term]:
        """The players who have been seen to move, in the order of their first moves."""
        return self._space.players

    @property
    def settings(self) -> dict[str, Term]:
        return dict(self._space.settings)

    def solve(
        self,
        *,
        algorithm: str = "alpha-beta",
        remember: bool | None = None,
        depth: int | None = None,
        tree: bool = False,
        levels: int | None = None,
        progress: Progress | None = None,
    ) -> Solution:
        """Return the game's value for the player to move, and the best line.

        Alpha-beta remembers the states that it has seen and minimax does not, unless `remember`
        says. At `depth` moves the search stops and asks estimate/3. With `tree`, the solution has
        as much of the tree as fits in a picture, or `levels` moves of it.
        """
        if algorithm not in ALGORITHMS:
            raise UsageError(f"an algorithm is {' or '.join(ALGORITHMS)}, not {algorithm!r:.60}")
        _check_counts(depth=depth, levels=levels)
        check_functions(progress=progress)
        space, prunes = self._space, algorithm == "alpha-beta"
        options = SearchOptions(prunes, prunes if remember is None else remember, depth)
        recorder = TreeRecorder(levels) if tree or levels else None
        with self._time_limit():
            searcher = Searcher(space, space.mover(self._start), options)
            try:
                with space.reporting(progress, lambda: f"{searcher.nodes:,} nodes so far"):
                    result = searcher.solve(self._start, recorder=recorder)
            except GameLimitError as stop:
                stop.nodes = searcher.nodes
                stop.text += f"\n{_unfinished(searcher.nodes, depth)}"
                raise
            except KeyboardInterrupt as stop:
                stop.add_note(_unfinished(searcher.nodes, depth))
                raise
        return Solution.of(space, result, options)

    def play(
        self,
        *,
        seat: str | None = None,
        seconds: float = 4.0,
        depth: int | None = None,
        cups: Training | PathName | None = None,
        seed: int | None = None,
    ) -> Match:
        """Start a match in which the caller has `seat`: `first`, `second` or a player's name.

        The other side searches for `seconds` a move, or `depth` moves ahead. With `cups`, from a
        training or a file, it is that learner instead, and `seed` makes its draws repeatable.
        """
        _check_counts(depth=depth)
        _check_seed(seed)
        if not isinstance(seconds, int | float) or not seconds > 0:
            raise UsageError(f"seconds is a number above 0, not {seconds!r:.60}")
        space = self._space
        learned = None if cups is None else self._read_cups(cups)
        own = space.mover(self._start) if seat is None else self._player_in(seat)
        chooser = MoveChooser(space, seconds, depth)
        return Match(space, self._start, own, chooser, learned, Random(seed))

    def learn(
        self,
        *,
        opponent: str | None = None,
        seat: str = "both",
        games: int | None = None,
        drill: bool | None = None,
        seed: int | None = None,
        points: int | None = None,
        cups: Training | PathName | None = None,
        save: PathName | None = None,
        progress: Progress | None = None,
        on_save: Callable[[], None] | None = None,
    ) -> Training:
        """Train the cup learner for `games` in each seat, against an `opponent`.

        That is `perfect`, `random` or `learner`. Drills follow unless `games` is given or `drill`
        is false. The learner goes on from `cups`, and its curve has at most `points` for a seat.
        What it has learned is written to `save` however the run ends, and `on_save` is then called.
        """
        if opponent not in (None, *OPPONENTS):
            raise UsageError(f"an opponent is one of {', '.join(OPPONENTS)}, not {opponent!r:.60}")
        _check_counts(games=games, points=points)
        _check_seed(seed)
        check_functions(progress=progress, on_save=on_save)
        if not isinstance(save, str | os.PathLike | None):
            raise UsageError(f"save is the name of a file, not {save!r:.60}")
        space, start = self._space, self._start
        if start.is_over:
            raise GameError("the game is over in this state, so there is nothing to learn")
        if save is not None:
            check_save_path(save, cups if isinstance(cups, str | os.PathLike) else None)
        seed = Random().randrange(1_000_000) if seed is None else seed
        drills = games is None if drill is None else drill
        with self._time_limit():
            learned = Cups(space) if cups is None else self._read_cups(cups)
            shared_games, positions = learned.games, None
            if drills or not opponent:
                with space.reporting(progress, lambda: f"{space.states:,} states so far"):
                    positions = space.reachable(start, DRILLED_STATES)
            if drill and not positions:
                raise GameError(f"cannot drill a game of over {DRILLED_STATES:,} states")
            seats = space.players if seat == "both" else [self._player_in(seat)]
            opponent = opponent or ("perfect" if positions else "random")
            usual = max(FEWEST_GAMES, round(len(positions), -2)) if positions else LARGE_GAME_GAMES
            trainer = Trainer(learned, start, seats, opponent, Random(seed))
            try:
                with space.reporting(progress, lambda: f"{learned.games:,} games so far"):
                    trainer.train(games or usual, points or CURVE_POINTS)
                    if drills and positions:
                        trainer.drill(positions)
            finally:
                if save is not None and trainer.games:
                    space.deadline = inf
                    save_cups(learned, save, shared_games)
                    if on_save:
                        on_save()
        note = None
        if drills and not positions:
            note = f"The game has over {DRILLED_STATES:,} states, so there were no drills."
        elif drills and not trainer.is_settled:
            note = "The drills were stopped for their length: some cups can still lose."
        return trainer.result(seed, note)

    def _read_cups(self, cups: Training | PathName) -> Cups:
        """Return a copy of what was learned, checked against this game."""
        if isinstance(cups, Training):
            try:
                return read_cups(self._space, Source("the training", cups.to_text()))
            except SourceError as error:  # whose place is in a text that the caller never saw
                raise GameError(error.diagnostics[0].message) from None
        if not isinstance(cups, str | os.PathLike):
            raise UsageError(f"cups are a Training or the name of a file, not {cups!r:.60}")
        return read_cups(self._space, open_source(cups))

    def _player_in(self, seat: str) -> Term:
        """Return the player of that name, or else the one who moves `first` or `second`."""
        players = sorted(self.players, key=lambda player: player is not self._start.player)
        names, seat = [self._runtime.show(player).strip("'") for player in players], str(seat)
        for fold in (str, str.lower):
            if fold(seat) in (folded := [*map(fold, names)]):
                return players[folded.index(fold(seat))]
        if SEATS.get(seat.lower(), len(players)) < len(players):
            return players[SEATS[seat.lower()]]
        choices = dict.fromkeys([*list(SEATS)[: len(players)], *names])
        raise GameError(f"the game has no seat {seat}: choose from {', '.join(choices)}")

    @contextmanager
    def _time_limit(self) -> Iterator[None]:
        with self._runtime.lock:
            self._space.deadline = monotonic() + (self._runtime.limits.seconds or inf)
            try:
                yield
            finally:
                self._space.deadline = inf


def _unfinished(nodes: int, depth: int | None) -> str:
    remedy = "a lower `depth`" if depth else "the `depth` option"
    return f"No value after {nodes:,} nodes; {remedy} would stop sooner."


def _check_seed(seed: int | None) -> None:
    if not isinstance(seed, int | None):
        raise UsageError(f"seed is a whole number, not {seed!r:.60}")


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and (not isinstance(count, int) or count < 1):
            raise UsageError(f"{name} is a whole number above 0, not {count!r:.60}")
