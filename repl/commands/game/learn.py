"""`hornbook game learn`: training the cup learner."""

import shlex

import click

from inference import OPPONENTS, Engine, OtherCups, Training
from kb.json_text import json_line
from repl.commands import Status
from repl.commands.game.options import load_game, noting_set_option, progress_line, with_game
from repl.console import Console
from repl.destination import Destination
from repl.options import Setup, positive
from repl.rows import csv_row
from repl.signals import unwinding

POINTS = 10  # on the curve


@click.command()
@click.option(
    "--opponent",
    type=click.Choice([*OPPONENTS]),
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
    engine, game = load_game(console, setup, changes, state)
    if saved:
        saved.spare_sources(engine)
    notes: list[str] = []
    with unwinding():
        try:
            with noting_set_option(), progress_line() as progress:
                training = game.learn(
                    opponent=opponent,
                    seat=seat,
                    games=games,
                    drill=drill,
                    seed=seed,
                    points=points or POINTS,
                    cups=path,
                    save=save,
                    progress=progress,
                    on_save=lambda: notes.append(f"The cups are saved in {save}."),
                )
        except OtherCups as error:
            error.add_note(f"To go on from them, add {shlex.join(['--cups', save or ''])}.")
            raise
        finally:
            for note in notes:
                console.note(note)
    if training.note:
        console.note(training.note)
    if form == "text":
        content = training.report(every_cup=shows_all)
        if training.has_many_cups and not shows_all:
            content += ", which --all shows"
    else:
        content = json_line(training.to_json()) if form == "json" else _curve_csv(engine, training)
    report.write(content, engine, console)
    return Status.SUCCESS


def _curve_csv(engine: Engine, training: Training) -> str:
    curve = training.curve
    rows = (csv_row([each.seat, *each.counts().values()], engine.show) for each in curve)
    return csv_row(["seat", *curve[0].counts()]) + "".join(rows)
