"""`hornbook test`: run the rule tests, and explain each failure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from kb.errors import HornbookError
from repl import streams
from repl.commands import Status
from repl.console import Console
from repl.options import Setup, with_setup
from repl.rows import json_line

if TYPE_CHECKING:
    from inference.tools.test.suite import Rule, Suite

SAFE_SECONDS = 10.0  # for a test under --safe, unless --timeout says otherwise
# JSON allows these inside a string, but some readers take them for the end of a line.
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
NO_TESTS = (
    "no tests found in {}\n"
    "Write them between `:- begin_tests(name).` and `:- end_tests(name).`, in NAME.pl itself or "
    "in NAME.plt beside it. `hornbook new` makes an example."
)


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
    from inference import Limits
    from inference.tools.test.suite import Suite
    from kb.sources import open_source

    if not setup.sources:
        raise click.UsageError("Name a source to test.")
    if form == "json":
        streams.write_utf8()
    seconds = setup.timeout or (SAFE_SECONDS if setup.safe else None)
    suite = Suite(
        [open_source(name) for name in setup.sources],
        console.note,
        Limits(seconds=seconds, inferences=setup.inferences, memory=setup.memory),
        safe=setup.safe,
        standard=setup.standard,
        today=setup.today,
    )
    return report(console, suite, setup.sources, form)


def report(console: Console, suite: "Suite", names: Sequence[str], form: str) -> Status:
    """Run a suite, and print how its tests went."""
    from inference.tools.test.outcomes import summary, tally

    if not any(unit.tests for unit in suite.units):
        raise HornbookError(NO_TESTS.format(", ".join(names)))
    statuses = []
    for outcome in suite.run():
        statuses.append(outcome.verdict.status)
        if form == "json":
            console.result(_json(outcome.to_json()))
        elif outcome.is_notable:
            console.result(f"{outcome}\n" if "\n" in str(outcome) else str(outcome))
    counts, unused = tally(statuses), suite.unused_rules()
    if form == "json":
        rules = [{"predicate": rule.predicate, "source": rule.source} for rule in unused]
        console.result(_json({"summary": {"tests": len(statuses), **counts, "unused": rules}}))
    else:
        console.result("\n".join([*_listed(unused), summary(counts)]))
    if not counts["passed"] and not counts["failed"]:
        console.note("No test passed or failed, so nothing is known about these rules.")
    return Status.SUCCESS if counts["passed"] and not counts["failed"] else Status.NO


def _json(value: object) -> str:
    return json_line(value).translate(LINE_BREAKS)


def _listed(unused: "list[Rule]") -> list[str]:
    if not unused:
        return []
    heading = f"No test used {'this rule' if len(unused) == 1 else f'these {len(unused)} rules'}:"
    return [heading, *(f"  {rule.source}: {rule.predicate}" for rule in unused)]
