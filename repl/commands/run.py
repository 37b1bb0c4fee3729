"""`hornbook run`: a program with nothing but its own output."""

import click

from inference import Halt, UndecidedError
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, goal_text, with_setup


@click.command()
@click.option(
    "-g",
    "--goal",
    "goals",
    type=goal_text,
    multiple=True,
    metavar="GOAL",
    help="Run GOAL once after loading. May be repeated.",
)
@with_setup
@click.pass_obj
def run(console: Console, goals: tuple[str, ...], setup: Setup) -> int:
    """Load the sources and run each goal, as `swipl -g GOAL -t halt` would.

    \b
    Example: hornbook run hanoi.pl -g 'hanoi(3)'
    """
    if not goals and not setup.sources:
        raise click.UsageError("Name a source to load, or a goal with -g.")
    engine = setup.engine(console)
    try:
        engine.load(*setup.sources, script=True)
        for goal in goals:
            with engine.query(goal) as search:
                if not search.decide():
                    console.note(f"The goal failed: {goal}")
                    return Status.NO
    except UndecidedError as error:
        console.note(f"The goal {error}.")
        return Status.NO
    except Halt as halt:
        return halt.status
    return Status.SUCCESS
