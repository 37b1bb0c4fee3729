"""Running many tasks here, in processes or on a Dask cluster, with their results in order."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import click

from inference import batch
from repl.console import Console

if TYPE_CHECKING:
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
