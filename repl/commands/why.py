"""`hornbook why`: the proof of a goal, or what stands in its way."""

import click

from inference.proofs.outline import DEPTH, outline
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
@click.option("--all", "every", is_flag=True, help="List every condition that fails.")
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=DEPTH,
    help=f"Levels to show as text; 0 shows them all [{DEPTH}].",
)
@with_setup
@click.pass_obj
def why(console: Console, goal: str, form: str, every: bool, depth: int, setup: Setup) -> Status:
    """Print the proof of the first answer to GOAL, or why there is none.

    \b
    Example: hornbook why 'uncle(andrey, michael)' family relatives
    """
    if form == "json":
        streams.write_utf8()
    engine = setup.engine(console, data=form == "json")
    engine.load(*setup.sources)
    with refusing_halt():
        explanation = engine.explain(goal, every=every)
    if form == "json":
        console.result(json_line(explanation.to_json()))
    else:
        shown = outline(explanation, depth or None)
        console.result(shown.text)
        if shown.folded:
            console.note("Lines that end in … are folded; --depth 0 opens them all.")
    return Status.SUCCESS if explanation else Status.NO
