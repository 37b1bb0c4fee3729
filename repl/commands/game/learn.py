"""`hornbook game learn`: training the cup learner."""

import os
import shlex
from pathlib import Path
from random import Random

import click

from inference.games.cup_files import FORMAT, cups_text, format_of, read_cups
from inference.games.cups import Cups
from inference.games.training import DRILLED_STATES, OPPONENTS, Trainer
from kb.atomic_files import exclusively, is_same_file
from kb.decoding import decode
from kb.errors import HornbookError
from kb.sources import DATA_FORMATS, open_source
from repl.commands import Status
from repl.commands.game import reports
from repl.commands.game.opening import open_game, seat_named, showing_progress, with_game
from repl.console import Console
from repl.destination import Destination
from repl.halting import refusing_halt
from repl.options import Setup, positive
from repl.signals import unwinding

GAMES, LARGE_GAMES = 200, 1000  # in each seat, if a game has fewer states or too many to count
POINTS = 10  # on the curve


@click.command()
@click.option(
    "--opponent",
    type=click.Choice(OPPONENTS),
    help="Whom it plays [perfect, or random in a large game].",
)
@click.option("--seat", default="both", metavar="SEAT", help="first, second, a name, or [both].")
@click.option("--games", type=positive, metavar="N", help="Games in each seat [by its size].")
@click.option(
    "--drill/--no-drill",
    default=None,
    help="Then start from every cup that can still lose [unless --games is given].",
)
@click.option("--seed", type=int, metavar="N", help="Make the run repeatable.")
@click.option("--cups", "path", metavar="FILE", help="Go on from the cups saved in FILE.")
@click.option("--save", "-o", metavar="FILE", help="Save the cups as facts, also on Ctrl-C.")
@click.option("--points", type=positive, metavar="N", help=f"Points on the curve [{POINTS}].")
@click.option("--all", "shows_all", is_flag=True, help="Show every cup, however many.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "csv"]),
    default="text",
    help="CSV is the curve alone [text].",
)
@with_game
@click.pass_obj
def learn(
    console: Console,
    opponent: str | None,
    seat: str,
    games: int | None,
    drill: bool | None,
    seed: int | None,
    path: str | None,
    save: str | None,
    points: int | None,
    shows_all: bool,
    form: str,
    changes: tuple[str, ...],
    state: str | None,
    setup: Setup,
) -> Status:
    """Train the cup learner, and show its learning curve and its cups.

    Each state has a cup of moves, and one is drawn at random. After a loss the learner throws out
    its latest move whose cup holds more than one.

    \b
    Example: hornbook game learn nim --set piles=4,3 --set misere --save cups.pl
    """
    report = Destination.choose([form], form, None)
    saved = None if save is None else Destination.choose(["text"], "text", save)
    if saved and saved.path is None:
        raise click.UsageError("--save needs the name of a file.")
    if save and os.path.splitext(save)[1].lower() in DATA_FORMATS:
        raise HornbookError(f"cannot save to {save}: cups are facts, not a table; end it in .pl")
    seed = Random().randrange(1_000_000) if seed is None else seed
    drills = games is None if drill is None else drill
    with refusing_halt():
        game, start = open_game(console, setup, changes, state)
        if start.is_over:
            raise HornbookError("the game is over in this state, so there is nothing to learn")
        if saved:
            saved.spare_sources(game.engine)
        is_resumed = bool(save and path and is_same_file(save, path))
        if save:
            _spare_other_files(save, is_resumed)
        cups = Cups(game) if path is None else read_cups(game, open_source(path))
        shared_games = cups.games
        with showing_progress(game, lambda: f"{game.states:,} states so far"):
            positions = game.reachable(start, DRILLED_STATES) if drills or not opponent else None
        if drill and not positions:
            raise HornbookError(f"cannot drill a game of over {DRILLED_STATES:,} states")
        seats = game.players if seat == "both" else [seat_named(game, start, seat)]
        opponent = opponent or ("perfect" if positions else "random")
        usual = max(GAMES, round(len(positions), -2)) if positions else LARGE_GAMES
        trainer = Trainer(cups, start, seats, opponent, Random(seed))
        with unwinding():
            try:
                with showing_progress(game, lambda: f"{cups.games:,} games so far"):
                    trainer.train(games or usual, points or POINTS)
                    if drills and positions:
                        trainer.drill(positions)
            finally:
                if saved and trainer.games:
                    _save(cups, shared_games, saved, console)
                    console.note(f"The cups are saved in {save}.")
    if drills and not positions:
        console.note(f"The game has over {DRILLED_STATES:,} states, so there were no drills.")
    elif drills and not trainer.is_settled:
        console.note("The drills were stopped for their length: some cups can still lose.")
    if form == "text":
        content = reports.text(trainer, seed, shows_all)
    else:
        content = reports.data(trainer, seed) if form == "json" else reports.table(trainer)
    report.write(content, game.engine, console)
    return Status.SUCCESS


def _save(cups: Cups, shared_games: int, saved: Destination, console: Console) -> None:
    """Write the cups, with whatever another learner has saved in the file meanwhile."""
    assert saved.path is not None
    with exclusively(Path(saved.path)):
        if os.path.isfile(saved.path) and (source := open_source(saved.path)).text.strip():
            cups.merge(read_cups(cups.game, source), shared_games)
        saved.write(cups_text(cups), cups.game.engine, console)


def _spare_other_files(path: str, is_resumed: bool) -> None:
    """A slip of the name must not cost a file, unless this run goes on from its cups."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = decode(file.read(1 << 16))
        version = format_of(start)
        if start.strip() and version != FORMAT:
            cause = f"its cups are in format {version}" if version else "it is not a file of cups"
            raise HornbookError(f"will not write over {path}: {cause}")
        if version and not is_resumed:
            raise HornbookError(
                f"will not write over {path}: it has cups; go on from them with "
                f"--cups {shlex.quote(path)}, or save under another name"
            )
