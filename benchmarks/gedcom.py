"""Count the people and families of GEDCOM files, and time whole runs of the command on them."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import click

from kb.writer import show

COUNTS = "aggregate_all(count, person(_), People), aggregate_all(count, family(_), Families)"
TIES = "named({}, _One), named({}, _Other), blood_relationship(_One, _Other, Name, _Ancestor)"
SHOWN_TIES = 4


def timed(goal: str, path: Path, runs: int) -> tuple[list[dict[str, object]], str]:
    """Return a goal's answers, and the median time from the start of a process to its end."""
    command = [sys.executable, "-m", "hornbook", "query", goal, "family", str(path)]
    walls, cpus = [], []
    for _ in range(runs):
        started, used = time.perf_counter(), sum(os.times()[2:4])
        done = subprocess.run([*command, "--format", "json"], capture_output=True, encoding="utf-8")
        walls.append(time.perf_counter() - started)
        cpus.append(sum(os.times()[2:4]) - used)
        if done.returncode > 1:
            raise click.ClickException(done.stderr.strip())
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    return answers, f"{median(walls):.2f} s, {median(cpus):.2f} s of CPU"


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--between",
    nargs=2,
    default=("Elizabeth II", "Philip Mountbatten"),
    show_default=True,
    help="Two people whose ties by blood are timed, in each file that has any.",
)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(files: tuple[Path, ...], between: tuple[str, str], runs: int) -> None:
    goal = TIES.format(*map(show, between)) + ", (name(_Ancestor, Through) -> true ; Through = '?')"
    for path in files:
        (counts,), spent = timed(COUNTS, path, runs)
        click.echo(
            f"{path.name}: {counts['People']:,} people, {counts['Families']:,} families in {spent}"
        )
        ties, spent = timed(goal, path, runs)
        if ties:
            click.echo(f"  {len(ties)} ties between {' and '.join(between)} in {spent}")
        for tie in ties[:SHOWN_TIES]:
            click.echo(f"    {tie['Name']}, through {tie['Through']}")


if __name__ == "__main__":
    main()
