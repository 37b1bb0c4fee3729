"""Measuring whole processes, and two jobs for them: starting up, and loading many rules."""

import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.comparing import Run

HORNBOOK = str(Path(sys.executable).with_name("hornbook"))
START_UP = [HORNBOOK, "query", "uncle(andrey, Nephew)", "family", "relatives"]
IMPORTS = [sys.executable, "-c", "import click, lark"]
RULES = 10_000
BODIES = (
    "owns(Person, Thing), price(Thing, Price), Price > {n}, \\+ sold(Thing)",
    "{earlier}(Person, Other), member(Thing, [Other, lot({n}), 'Lot {n}'])",
    "price(Thing, Price), ( Price < {n} -> Person = nobody ; owns(Person, Thing) )",
    "{earlier}(Person, Thing), price(Thing, Net), Gross is Net * 5 // 4, Gross =< {n}",
)
COUNT = "aggregate_all(count, current_predicate(policy_{last}/2), Count), print(Count)"
PAUSE = "nl, flush_output, get_char(user_input, _)"


class Unfinished(click.ClickException):
    """A process ended without an answer. `reason` is the first line of its error output."""

    def __init__(self, command: Sequence[str | Path], errors: str) -> None:
        super().__init__(f"{' '.join(map(str, command))} failed\n{errors}")
        self.reason = errors.partition("\n")[0]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def environment() -> dict[str, str]:
    """Give Python its usual cache of compiled modules."""
    return {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}


def whole(command: Sequence[str], *, is_quiet: bool = False) -> Run:
    """Run a process, and give what it printed."""
    before = children_seconds()
    printed = subprocess.check_output(
        command, stdin=subprocess.DEVNULL, env=environment(), timeout=600
    )
    return Run(None if is_quiet else printed, children_seconds() - before)


def footprint(command: Sequence[str | Path]) -> Run:
    """Run a process that prints a line and then waits for one, as `PAUSE` does.

    Its peak memory is read from Linux while it waits, since `ru_maxrss` starts at its parent's.
    """
    before, pipe = children_seconds(), subprocess.PIPE
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=errors, env=environment()
        ) as process,
    ):
        if not (line := process.stdout.readline()):
            process.wait()
            errors.seek(0)
            raise Unfinished(command, errors.read())
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.communicate(b"\n")
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    return Run(line.decode().strip(), children_seconds() - before, peak)


def write_rules(path: Path, count: int) -> str:
    """Write rules, four to a predicate, and return a goal that shows that the last is there."""
    dice = random.Random(1)
    with path.open("w") as file:
        file.write(":- dynamic owns/2, price/2, sold/1.\n")
        for n in range(count):
            earlier = f"policy_{dice.randrange(n // 4)}" if n >= 4 else "owns"
            body = BODIES[n % 4].format(n=n, earlier=earlier)
            file.write(f"policy_{n // 4}(Person, Thing) :-\n    {body}.\n")
    return COUNT.format(last=(count - 1) // 4)
