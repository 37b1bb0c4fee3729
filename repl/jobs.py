"""What the commands that run a batch share: `--jobs` and `--scheduler`, and writing the rows."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

import click

from inference import Engine
from repl.destination import Destination, streamed
from repl.progress import Progress
from repl.signals import unwinding

Result = TypeVar("Result")

MAX_JOBS = 512


def job_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Give a click command the arguments `jobs` and `scheduler`, of which one at most is set."""

    @click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Work in N processes [1]."
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
    @wraps(command)
    def with_options(*arguments: object, **options: Any) -> Result:
        if options["jobs"] is not None and options["scheduler"] is not None:
            raise click.UsageError("give --jobs or --scheduler: a cluster has its own workers")
        return command(*arguments, **options)

    return with_options


@contextmanager
def writing_rows(
    destination: Destination, engine: Engine, heading: str, progress: Progress
) -> Iterator[Callable[[str], None]]:
    """Give a function that writes a row at once and counts it. An error tells how far it got."""
    path = destination.path
    is_on_terminal = path is None and sys.stdout.isatty()
    try:
        with unwinding(), streamed(path) as write:

            def write_row(text: str) -> None:
                if is_on_terminal:
                    progress.clear()
                write(text)
                progress.advance()

            write(heading)
            yield write_row
            destination.spare_sources(engine)  # the goal may have loaded more
    except (Exception, KeyboardInterrupt) as stop:
        if path is None:
            stop.add_note(f"The output is incomplete: it stops after {progress.count}.")
        else:
            stop.add_note(f"Nothing was written to {path}: it stopped after {progress.count}.")
        raise
    finally:
        progress.clear()
