"""What the game commands share: their options, loading the game, and a line of progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import click

from inference import Engine, RuleGame, refusing_halt
from kb.errors import UsageError
from repl.console import Console
from repl.options import Setup, with_setup
from repl.progress import Progress
from repl.streams import repaired

QUIET_SECONDS = 0.9  # before a terminal shows progress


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


def load_game(
    console: Console, setup: Setup, changes: tuple[str, ...], state: str | None
) -> tuple[Engine, RuleGame]:
    """Load a game. Whatever its rules write goes to standard error."""
    if not setup.sources:
        raise click.UsageError("SOURCE is missing: a game file, tictactoe, nim or connect_four.")
    engine = setup.engine(console, data=True)
    with refusing_halt():
        engine.load(*setup.sources)
    return engine, RuleGame(engine.runtime, settings=changes, state=state)


@contextmanager
def noting_set_option() -> Iterator[None]:
    """Add a note about `--set` to a usage error.

    The only such error that click lets through is a cup learner that was trained with other
    settings.
    """
    try:
        yield
    except UsageError as error:
        error.add_note("Give each as --set NAME=VALUE.")
        raise


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that shows how far long work has got, on a terminal."""
    line, due = Progress("", None), monotonic() + QUIET_SECONDS

    def show(words: str) -> None:
        if monotonic() > due and sys.stderr.isatty():
            line.say(words)

    try:
        yield show
    finally:
        line.clear()
