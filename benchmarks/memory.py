"""The peak memory of long loops, each in a process of its own, beside SWI-Prolog's."""

import os
import subprocess
import sys
from pathlib import Path

import click

from benchmarks.__main__ import find_peer

PROGRAM = Path(__file__).with_name("memory.pl")
GOALS = ["true", "churn(100000000)", "flip(10000)", "flip(1000000)", "flip_rules(20000)"]
MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)  # in the units of ru_maxrss


def peak_megabytes(command: list[str]) -> float:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(command)} failed")
    return usage.ru_maxrss / MEGABYTE


@click.command()
def main() -> None:
    swipl = find_peer("swipl", "swi-prolog-nox")
    click.echo(f"{'peak MB':<20}{'Hornbook':>10}{'swipl -O':>10}{'ratio':>8}")
    for goal in GOALS:
        ours = peak_megabytes([sys.executable, "-m", "hornbook", "run", str(PROGRAM), "-g", goal])
        theirs = peak_megabytes([swipl, "-O", "-g", goal, "-t", "halt", str(PROGRAM)])
        click.echo(f"{goal:<20}{ours:>10.1f}{theirs:>10.1f}{ours / theirs:>8.2f}")


if __name__ == "__main__":
    main()
