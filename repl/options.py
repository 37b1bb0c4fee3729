"""The options of every command that loads sources, and the parsers of their values."""

import os
import re
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any, NamedTuple

import click

from inference import Engine, Limits
from kb.sources import rule_sets
from repl.console import Console
from repl.progress import LoadingProgress
from repl.streams import repaired

MIN_MEMORY_BYTES = 1 << 20
MEMORY = f"{Limits().memory / (1 << 30):g}G"  # the default, as a user would type it
MAX_COUNT = 1 << 62  # of bytes or inferences, which the kernel holds in 64 bits
MAX_SECONDS = 1e9


class Setup(NamedTuple):
    """What a command line says about the engine."""

    sources: tuple[str, ...]
    timeout: float | None
    inferences: int | None
    memory: int
    standard: bool
    safe: bool
    today: date | None

    def engine(self, console: Console, *, data: bool = False) -> Engine:
        """Return an empty engine. If the results are `data`, programs write to standard error.

        The files that its program leaves open are closed when the command ends.
        """
        engine = Engine(
            stdout=console.program_errors if data else console.program_output,
            stderr=console.program_errors,
            notify=console.note,
            limits=Limits(seconds=self.timeout, inferences=self.inferences, memory=self.memory),
            safe=self.safe,
            standard=self.standard,
            today=self.today,
            progress=LoadingProgress(),
        )
        click.get_current_context().call_on_close(engine.close)
        return engine


def size(text: str) -> int:
    """Return the bytes in a size such as `512M` or `1.5GB`."""
    found = re.fullmatch(r"(\d{1,20}(?:\.\d+)?) ?(?:([KMGT])(?:i?B)?|B?)", text, re.IGNORECASE)
    count = int(float(found[1]) * 1024 ** "BKMGT".index((found[2] or "B").upper())) if found else 0
    if count < MIN_MEMORY_BYTES:
        raise ValueError(f"{text!r} is not a size of at least 1M; write it as 512M or 2G")
    return min(count, MAX_COUNT)


def seconds(text: str) -> float:
    """Return a length of time that is above zero."""
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", text) or not float(text):
        raise ValueError(f"{text!r} is not a number of seconds above 0")
    return min(float(text), MAX_SECONDS)


def positive(text: str) -> int:
    """Return a whole number that is above zero."""
    if not text.isdecimal() or not int(text):
        raise ValueError(f"{text!r} is not a whole number above 0")
    return min(int(text), MAX_COUNT)


def day(text: str) -> date:
    """Return the date that is written as `2026-12-31`."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a date; write it as 2026-12-31") from None


def goal_text(text: str) -> str:
    """Return a goal as typed, less the `?-` or `:-` that comes along when it is copied."""
    return re.sub(r"\A\s*[?:]-\s*", "", repaired(text))


def with_setup(command: Callable[..., int]) -> Callable[..., int]:
    """Give a click command the sources and the engine's options, as one `setup` argument."""

    @click.argument("sources", nargs=-1, metavar="[SOURCE]...")
    @click.option("--timeout", type=seconds, metavar="SECONDS", help="Time limit for a goal.")
    @click.option("--inferences", type=positive, metavar="N", help="Inference limit for a goal.")
    @click.option(
        "--memory", type=size, default=MEMORY, metavar="SIZE", help=f"Memory limit [{MEMORY}]."
    )
    @click.option("--standard", is_flag=True, help="Plain Prolog: repeats, no automatic tabling.")
    @click.option("--safe", is_flag=True, help="Deny rules all files but the given sources.")
    @click.option("--today", type=day, metavar="DATE", help="The date that today/1 gives.")
    @click.option("--debug", is_flag=True, expose_value=False, help="Show Python tracebacks.")
    @wraps(command)
    def with_options(*arguments: object, **options: Any) -> int:
        setup = Setup(**{name: options.pop(name) for name in Setup._fields})
        return command(*arguments, setup=setup, **options)

    return with_options


def names_source(word: str) -> bool:
    """Tell whether a word on the command line is a file or a bundled rule set."""
    return os.path.isfile(word) or os.path.isfile(f"{word}.pl") or word in rule_sets()
