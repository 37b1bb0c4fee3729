"""The peak memory of long loops, each in a process of its own, beside SWI-Prolog's."""

import sys
from pathlib import Path

import click

from benchmarks.peers import find_peer
from benchmarks.processes import PAUSE, footprint

PROGRAM = Path(__file__).with_name("memory.pl")
GOALS = ["true", "churn(100000000)", "flip(10000)", "flip(1000000)", "flip_rules(20000)"]


def peak_megabytes(command: list[str]) -> float:
    return footprint(command).megabytes


@click.command()
def main() -> None:
    swipl = find_peer("swipl", "swi-prolog-nox")
    click.echo(f"{'peak MB':<20}{'Hornbook':>10}{'swipl -O':>10}{'ratio':>8}")
    for goal in GOALS:
        paused = f"{goal}, {PAUSE}"
        ours = peak_megabytes([sys.executable, "-m", "hornbook", "run", str(PROGRAM), "-g", paused])
        theirs = peak_megabytes([swipl, "-O", "-g", paused, "-t", "halt", str(PROGRAM)])
        click.echo(f"{goal:<20}{ours:>10.1f}{theirs:>10.1f}{ours / theirs:>8.2f}")


if __name__ == "__main__":
    main()
