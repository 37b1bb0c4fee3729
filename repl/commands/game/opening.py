"""From a command line to a game and the position to start from."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import click

from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.terms import Term
from repl.console import Console
from repl.options import Setup, with_setup
from repl.progress import QUIET_SECONDS, REFRESH_SECONDS, Progress
from repl.streams import repaired

if TYPE_CHECKING:
    from inference.games.game import Game, Position

SEATS = {"first": 0, "second": 1}


def with_game(command: Callable[..., int]) -> Callable[..., int]:
    """Give a click command `setup`, `changes` and `state`."""
    changes = click.option(
        "--set",
        "changes",
        multiple=True,
        type=repaired,
        metavar="NAME=VALUE",
        help="Change a setting of the game, such as piles=4,3.",
    )
    state = click.option("--state", type=repaired, metavar="TERM", help="Start from this state.")
    return changes(state(with_setup(command)))


def open_game(
    console: Console, setup: Setup, changes: tuple[str, ...], state: str | None
) -> tuple["Game", "Position"]:
    """Load a game. Whatever its rules write goes to standard error."""
    from inference.games.game import Game
    from inference.games.rules import GameError

    if not setup.sources:
        raise click.UsageError("SOURCE is missing: a game file, tictactoe, nim or connect_four.")
    engine = setup.engine(console, data=True)
    engine.load(*setup.sources)
    game = Game(engine, changes)
    if setup.timeout:
        game.deadline = monotonic() + setup.timeout
    if state is None:
        return game, game.start()
    example = f"--state takes a state such as the first: {game.rules.written(game.initial.state)}"
    try:
        return game, game.start(engine.read(state).term)
    except (GameError, SourceError) as error:
        error.add_note(example)
        raise


def seat_named(game: "Game", start: "Position", name: str) -> Term:
    """Return the player of that name, or else the one who moves `first` or `second` from here."""
    players = sorted(game.players, key=lambda player: player is not start.player)
    names = [game.engine.show(player).strip("'") for player in players]
    for fold in (str, str.lower):
        if fold(name) in (folded := [*map(fold, names)]):
            return players[folded.index(fold(name))]
    if SEATS.get(name.lower(), len(players)) < len(players):
        return players[SEATS[name.lower()]]
    choices = dict.fromkeys([*list(SEATS)[: len(players)], *names])
    raise HornbookError(f"the game has no seat {name}: choose from {', '.join(choices)}")


@contextmanager
def showing_progress(game: "Game", words: Callable[[], str]) -> Iterator[None]:
    """Say how far long work on a game has got, on a terminal."""
    line, due = Progress("", None), monotonic() + 3 * QUIET_SECONDS

    def tick() -> None:
        nonlocal due
        if monotonic() > due:
            due = monotonic() + REFRESH_SECONDS
            line.say(words())

    before = game.on_tick
    game.on_tick = tick if sys.stderr.isatty() else before
    try:
        yield
    finally:
        game.on_tick = before
        line.clear()
