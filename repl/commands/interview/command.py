"""`hornbook interview`: an adviser asks, concludes and explains."""

import click

from inference import refusing_halt
from repl.commands import Status
from repl.commands.interview.one_interview import InterviewOptions, run_interview
from repl.commands.interview.table import interview_table
from repl.console import Console
from repl.destination import Destination, with_destination
from repl.jobs import job_options
from repl.options import Setup, goal_text, with_setup

FORMS = ("text", "json", "csv")
BLANKS = ("unknown", "missing", "no")


@click.command()
@click.option("-g", "--goal", type=goal_text, metavar="GOAL", help="What to look for [:- goal].")
@click.option("--answers", metavar="FILE", help="Take these answers, and ask only for the rest.")
@click.option("--save", metavar="FILE", help="Keep the answers in FILE as they are given.")
@click.option("--how", is_flag=True, help="Show how each conclusion was reached.")
@click.option("--why-not", multiple=True, type=goal_text, metavar="X", help="Show why not X.")
@with_destination(FORMS)
@click.option("--input", "table", metavar="FILE", help="Hold an interview with each row of FILE.")
@click.option("--id", "key", metavar="COLUMN", help="The column that names a row.")
@click.option("--blank", type=click.Choice(BLANKS), help="What an empty cell means [unknown].")
@click.option("--input-options", metavar="OPTIONS", help="Options of load_facts, as in 'sheet(2)'.")
@job_options
@with_setup
@click.pass_obj
def interview(
    console: Console,
    goal: str | None,
    answers: str | None,
    save: str | None,
    how: bool,
    why_not: tuple[str, ...],
    form: str | None,
    output: str | None,
    table: str | None,
    key: str | None,
    blank: str | None,
    input_options: str | None,
    jobs: int | None,
    scheduler: str | None,
    setup: Setup,
) -> Status:
    """Ask what the rules need to know, then conclude and explain.

    At any question: why, unknown, back, help. Without a terminal, the answers come from --answers
    and then from standard input, one a line.

    \b
    Example: hornbook interview animals
    Example: hornbook interview car --answers mine.answers --save mine.answers
    Example: hornbook interview animals --input sightings.csv -o found.csv
    """
    if not setup.sources:
        raise click.UsageError("name the rules, as in: hornbook interview animals")
    destination = Destination.choose(FORMS, form, output)
    if table is None:
        for_rows = "--id", "--blank", "--input-options", "--jobs", "--scheduler"
        values = key, blank, input_options, jobs, scheduler
        for option, value in zip(for_rows, values, strict=True):
            if value is not None:
                raise click.UsageError(f"{option} is for a table, so it needs --input FILE")
        if destination.form == "csv":
            raise click.UsageError("CSV has a row for each case, so it needs --input FILE")
        options = InterviewOptions(goal, how, why_not)
        with refusing_halt():
            return run_interview(setup, options, answers, save, destination, console)

    if save is not None:
        raise click.UsageError("--save keeps one interview's answers; with --input, use -o FILE")
    if destination.form == "csv" and (how or why_not):
        raise click.UsageError("a proof does not fit in a cell: use --format text or json")
    if table == answers == "-":
        raise click.UsageError("--input and --answers cannot both read standard input")
    return interview_table(
        table,
        answers,
        scheduler,
        destination,
        setup,
        console,
        goal=goal,
        how=how,
        why_not=why_not,
        id_column=key,
        blank=blank or BLANKS[0],
        options=input_options or "",
        jobs=jobs,
    )
