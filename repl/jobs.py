"""What the commands that run a batch share: `--jobs` and `--scheduler`, and writing the rows."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import click

from inference import batch
from repl.console import Console
from repl.destination import Destination, streamed
from repl.progress import Progress
from repl.signals import unwinding

if TYPE_CHECKING:
    from inference import Engine
    from repl.workers import Hired

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., Any])


MAX_JOBS = 512


def job_options(command: Command) -> Command:
    """Give a command the arguments `jobs` and `scheduler`."""
    jobs = click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Work in N processes [1]."
    )
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
    return jobs(scheduler(command))


def executor_for(jobs: int | None, scheduler: str | None, console: Console) -> "batch.Executor":
    """Return the executor that `job_options` ask for."""
    if jobs is not None and scheduler is not None:
        raise click.UsageError("give --jobs or --scheduler: a cluster has its own workers")
    return batch.Executor(jobs, scheduler, console.note)


@contextmanager
def writing_rows(
    destination: Destination, engine: "Engine", heading: str, progress: Progress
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


@dataclass(frozen=True)
class Crew:
    """Who does the work."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.scheduler is not None:
            raise click.UsageError("give --jobs or --scheduler: a cluster has its own workers")

    @property
    def is_local(self) -> bool:
        return self.scheduler is None and (self.jobs or 1) == 1

    def run(
        self,
        function: Callable[[Task], Result],
        work: Iterable[tuple[Item, Task | None]],
        note: Callable[[str], None],
    ) -> Generator[tuple[Item, Result | None], None, None]:
        """Yield each item with its task's result, if it has a task. Only the tasks travel."""
        if self.is_local:
            yield from ((item, None if task is None else function(task)) for item, task in work)
            return
        from repl.workers import cluster, processes, shared_out

        def executor() -> "Hired":
            if self.scheduler is None:
                return processes(self.jobs or 1)
            return cluster(self.scheduler, note)

        yield from shared_out(function, work, executor, note)
