"""`hornbook why`: the proof of a goal, or what stands in its way."""

import click

from repl import streams
from repl.commands import Status
from repl.console import Console
from repl.halting import refusing_halt
from repl.json_text import json_line
from repl.options import Setup, goal_text, with_setup


@click.command()
@click.argument("goal", type=goal_text)
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="Output format."
)
@with_setup
@click.pass_obj
def why(console: Console, goal: str, form: str, setup: Setup) -> Status:
    """Print the proof of the first answer to GOAL, or why there is none.

    \b
    Example: hornbook why 'uncle(andrey, michael)' family relatives
    """
    if form == "json":
        streams.write_utf8()
    engine = setup.engine(console, data=form == "json")
    engine.load(*setup.sources)
    with refusing_halt():
        explanation = engine.why(goal)
    console.result(json_line(explanation.to_json()) if form == "json" else str(explanation))
    return Status.SUCCESS if explanation else Status.NO
