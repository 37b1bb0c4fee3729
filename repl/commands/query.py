"""`hornbook query`: the answers to a goal."""

import shlex
from contextlib import closing
from typing import cast

import click

from inference import Engine, Query, refusing_halt
from kb.support.english import counted
from repl import streams
from repl.answers import DATA_FORMATS, FORMATS, DistinctAnswers, write_answers
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, goal_text, positive, with_setup

ENGINES = ("native", "pydatalog")


@click.command()
@click.argument("goal", type=goal_text)
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", help="Output format.")
@click.option("--limit", type=positive, metavar="N", help="Stop after N answers.")
@click.option("--count", is_flag=True, help="Print only the number of answers.")
@click.option(
    "--engine",
    "solver",
    type=click.Choice(ENGINES),
    default="native",
    help="What finds the answers; pydatalog runs only Datalog.",
)
@with_setup
@click.pass_obj
def query(
    console: Console,
    goal: str,
    form: str,
    limit: int | None,
    count: bool,
    solver: str,
    setup: Setup,
) -> Status:
    """Print each distinct answer to GOAL that follows from the sources.

    \b
    Example: hornbook query 'uncle(andrey, Nephew)' family relatives
    """
    if solver == "pydatalog" and setup.standard:
        raise click.UsageError("--standard is plain Prolog, so it needs --engine native.")
    if form in DATA_FORMATS:
        streams.write_utf8()
    engine = setup.engine(console, data=count or form in DATA_FORMATS)
    engine.load(*setup.sources)
    with closing(_ask(engine, goal, solver)) as search:
        answers = DistinctAnswers(search, repeats=setup.standard, limit=limit)
        try:
            with refusing_halt():
                if count:
                    console.result(str(sum(1 for _ in answers)))
                else:
                    write_answers(form, answers, engine, console)
        except (Exception, KeyboardInterrupt) as stop:
            if answers.given:
                found = counted(answers.given, "answer")
                stop.add_note(f"The output is incomplete: the search stopped after {found}.")
            raise
        for note in answers.notes():
            console.note(note)
    if answers.given:
        return Status.SUCCESS
    command = _why_command(goal, setup)
    words = "No answer: that is not provable from these facts."
    console.note(f"{'No firm answer.' if answers.are_undecided else words} To see why: {command}")
    return Status.NO


def _ask(engine: Engine, goal: str, solver: str) -> Query:
    if solver == "native":
        return engine.query(goal)
    return cast(Query, engine.query_datalog(goal))  # it has all that `DistinctAnswers` reads


def _why_command(goal: str, setup: Setup) -> str:
    """Return the `hornbook why` command for the same goal and sources, keeping `--safe`."""
    options = ["--standard"] * setup.standard + ["--safe"] * setup.safe
    if setup.today:
        options += ["--today", setup.today.isoformat()]
    words = [goal, *setup.sources]
    if any(word.startswith("-") for word in words):
        options.append("--")
    return shlex.join(["hornbook", "why", *options, *words])
