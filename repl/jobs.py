"""Running many tasks here, in processes or on a Dask cluster, with their results in order."""

import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

import click

from kb.errors import HornbookError

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., Any])

MAX_JOBS = 512
AHEAD = 4  # tasks handed out for each worker; it bounds memory, and what a kill can waste
ATTEMPTS = 3  # at a task whose worker dies
CONNECT_SECONDS = 10


def job_options(command: Command) -> Command:
    """Give a command the arguments `jobs` and `scheduler`."""
    jobs = click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Work in N processes [1]."
    )
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
    return jobs(scheduler(command))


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
        queue = Queue[Item, Task, Result](function, iter(work))
        while True:
            try:
                with self._executor(note) as (executor, workers):
                    yield from queue.results(executor, workers)
                return
            except BrokenExecutor:
                queue.failures += 1
                if queue.failures == ATTEMPTS:
                    raise HornbookError("the workers keep dying; is memory short?") from None
                note("a worker died, so its work is being done again")

    @contextmanager
    def _executor(
        self, note: Callable[[str], None]
    ) -> Iterator[tuple[Executor, Callable[[], int]]]:
        if self.scheduler is not None:
            with cluster(self.scheduler, note) as found:
                yield found
            return
        # The workers end when this pipe closes, which it does however this process ends.
        lifeline, held = multiprocessing.Pipe(duplex=False)
        pool = ProcessPoolExecutor(self.jobs, initializer=_depend, initargs=(lifeline, held))
        try:
            yield pool, lambda: self.jobs or 1
        finally:
            held.close()
            pool.shutdown()
            lifeline.close()


class Queue(Generic[Item, Task, Result]):
    """The work that has been handed out. It outlives an executor that breaks."""

    def __init__(
        self, function: Callable[[Task], Result], work: Iterator[tuple[Item, Task | None]]
    ) -> None:
        self.failures = 0  # since the last result
        self._function, self._work = function, work
        self._waiting: deque[tuple[Item, Task | None]] = deque()

    def results(
        self, executor: Executor, workers: Callable[[], int]
    ) -> Iterator[tuple[Item, Result | None]]:
        def submit(task: Task | None) -> Future[Result] | None:
            return None if task is None else executor.submit(self._function, task)

        futures = deque(submit(task) for _, task in self._waiting)
        fault: HornbookError | None = None  # in reading the work; what came before it still counts
        while True:
            room = AHEAD * workers()
            while len(futures) < room and not (fault or (futures and is_ready(futures[0]))):
                try:
                    self._waiting.append(next(self._work))
                except StopIteration:
                    break
                except HornbookError as error:
                    fault = error
                else:
                    futures.append(submit(self._waiting[-1][1]))
            if not futures:
                break
            future = futures.popleft()
            result = future.result() if future else None
            self.failures = 0
            yield self._waiting.popleft()[0], result
        if fault:
            raise fault


def is_ready(future: Future[Any] | None) -> bool:
    return future is None or future.done()


def _depend(lifeline: Connection, held: Connection) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held.close()
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def cluster(
    address: str, note: Callable[[str], None]
) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Dask itself gives a dead worker's tasks to the others."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise HornbookError(
            "--scheduler needs Dask: install Hornbook with its extra, as in pip install '.[dask]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise HornbookError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    try:
        if not client.nthreads():
            note(f"waiting for a worker to join {address}")
        yield client.get_executor(pure=False), lambda: max(sum(client.nthreads().values()), 1)
    except KilledWorker:
        raise HornbookError(
            f"the workers of {address} keep dying; is Hornbook installed there?"
        ) from None
    except Exception as error:
        if isinstance(error, CancelledError) or client.status != "running":
            raise HornbookError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
        client.close()
