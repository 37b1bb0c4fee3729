"""The peak memory of long loops, each in a process of its own, beside SWI-Prolog's."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from benchmarks.peers import find_peer

PROGRAM = Path(__file__).with_name("memory.pl")
GOALS = ["true", "churn(100000000)", "flip(10000)", "flip(1000000)", "flip_rules(20000)"]
PAUSE = "nl, flush_output, get_char(user_input, _)"


@dataclass(frozen=True)
class Footprint:
    """The first line that a process wrote, and its CPU time and peak memory up to then."""

    line: str
    seconds: float
    megabytes: float


def footprint(command: list[str]) -> Footprint:
    """Read the peak from Linux while the process waits: `ru_maxrss` starts at its parent's."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if process.stdout is None or not (line := process.stdout.readline()):
            raise click.ClickException(f"{' '.join(command)} failed")
        status = Path(f"/proc/{process.pid}/status").read_text()
        seconds = sum(psutil.Process(process.pid).cpu_times()[:2])
        process.communicate(b"\n")
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    return Footprint(line.decode().strip(), seconds, peak)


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
