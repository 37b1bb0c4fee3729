"""`hornbook why`: the proof of a goal, or what stands in its way."""

import click

import inference
from inference import SHOWN_LEVELS, Explanation, refusing_halt
from kb.errors import HornbookError
from kb.json_text import json_line
from repl.commands import Status
from repl.commands.verdicts import write_verdicts
from repl.console import Console
from repl.destination import PICTURES, Destination, with_destination
from repl.jobs import MAX_JOBS
from repl.options import Setup, goal_text, with_setup

FORMS = ("text", "json", "html", "dot", *PICTURES)
FORMS_FOR_EACH = ("text", "table", "csv", "json")


@click.command()
@click.argument("goal", type=goal_text)
@click.option(
    "--each", type=goal_text, metavar="GOAL", help="Give a verdict for each answer to this goal."
)
@with_destination((*FORMS, "table", "csv"))
@click.option("--all", "every", is_flag=True, help="List every condition that fails.")
@click.option("--steps", is_flag=True, help="Show every step, and not only the reasons.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Share the rows of --each among N processes [up to 4, for a long job].",
)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    help=f"Levels to show unfolded; 0 shows them all [{SHOWN_LEVELS}].",
)
@with_setup
@click.pass_obj
def why(
    console: Console,
    goal: str,
    each: str | None,
    form: str | None,
    output: str | None,
    every: bool,
    steps: bool,
    jobs: int | None,
    depth: int | None,
    setup: Setup,
) -> Status:
    """Print the proof of the first answer to GOAL, or why there is none.

    \b
    Example: hornbook why 'uncle(andrey, michael)' family relatives
    Example: hornbook why 'eligible(A)' policy.pl --each 'applicant(A)' --all --format csv
    """
    if each is not None:
        if form is not None and form not in FORMS_FOR_EACH:
            raise HornbookError(f"--each gives text, table, csv or json, and not {form}")
        if depth is not None:
            raise HornbookError("--depth folds a tree, and --each gives reasons: leave one out")
        if steps:
            raise HornbookError("--steps is for a tree, and --each gives reasons: leave one out")
        destination = Destination.choose(FORMS_FOR_EACH, form, output)
        return write_verdicts(goal, each, every, jobs, destination, setup, console)
    if jobs is not None:
        raise HornbookError("--jobs shares out the rows of --each, so it needs --each GOAL")
    if form is not None and form in set(FORMS_FOR_EACH) - set(FORMS):
        raise HornbookError(f"--format {form} has a row for each verdict, so it needs --each GOAL")
    depth = SHOWN_LEVELS if depth is None else depth
    destination = Destination.choose(FORMS, form, output)
    form = destination.form
    if form in PICTURES:
        inference.find_dot(form)
    engine = setup.engine(console, data=form != "text")
    engine.load(*setup.sources)
    destination.spare_sources(engine)
    with refusing_halt(), engine.runtime.timed():
        explanation = engine.explain(goal, every=every)
        shown = explanation.outline(depth or None, steps=steps) if form == "text" else None
        made = f"{shown.text}\n" if shown else _view(explanation, form, depth or None, steps, setup)
    destination.write(made, engine, console)
    if shown and shown.folded:
        console.note("Lines that end in … are folded; --depth 0 opens them all.")
    return Status.SUCCESS if explanation else Status.NO


def _view(
    explanation: Explanation, form: str, depth: int | None, steps: bool, setup: Setup
) -> str | bytes:
    if form == "json":
        return f"{json_line(explanation.to_json())}\n"
    if form == "html":
        return explanation.to_html(depth, steps=steps)
    if form == "dot":
        return explanation.to_dot(depth, steps=steps)
    return explanation.to_picture(form, depth, setup.timeout, steps=steps)
