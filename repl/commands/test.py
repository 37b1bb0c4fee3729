"""`hornbook test`: run the rule tests, and explain each failure."""

from collections.abc import Sequence

import click

from inference import Engine, TestOutcome
from kb.json_text import json_line
from repl import streams
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, with_setup

SAFE_SECONDS = 10.0  # for a test under --safe, unless --timeout says otherwise
# JSON allows these inside a string, but some readers take them for the end of a line.
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@click.command()
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="Output format."
)
@with_setup
@click.pass_obj
def test(console: Console, form: str, setup: Setup) -> Status:
    """Run the tests in the sources, and those in NAME.plt for each NAME.pl.

    The limits hold for each test. With --safe, each test gets the program as it was loaded and
    10 seconds by default, and if .plt files are named then only their tests count.

    \b
    Examples: hornbook test family
              hornbook test student.pl marking.plt --safe --format json
    """
    if not setup.sources:
        raise click.UsageError("Name a source to test.")
    if form == "json":
        streams.write_utf8()
    if setup.safe:
        setup = setup._replace(timeout=setup.timeout or SAFE_SECONDS)
    return print_tests(console, setup.engine(console), setup.sources, form)


def print_tests(console: Console, engine: Engine, sources: Sequence[str], form: str) -> Status:
    """Run the tests of an engine's program and of more sources, and print each as it ends."""

    def print_outcome(outcome: TestOutcome) -> None:
        if form == "json":
            console.result(_json(outcome.to_json()))
        elif outcome.is_notable:
            console.result(outcome.paragraph)

    report = engine.test(*sources, on_outcome=print_outcome)
    console.result(_json(report.to_json()) if form == "json" else report.summary)
    if not report.counts["passed"] and not report.counts["failed"]:
        console.note("No test passed or failed, so nothing is known about these rules.")
    return Status.SUCCESS if report.passed else Status.NO


def _json(value: object) -> str:
    return json_line(value).translate(LINE_BREAKS)
