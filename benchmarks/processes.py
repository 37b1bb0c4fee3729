"""Jobs that are timed as whole processes: starting up, and loading many rules."""

import os
import random
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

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


def whole(command: Sequence[str], *, is_quiet: bool = False) -> Run:
    """Run a process, with Python's usual cache of compiled modules, and give what it printed."""
    settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.check_output(command, stdin=subprocess.DEVNULL, env=settings, timeout=600)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(None if is_quiet else printed, seconds)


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
