"""Handing tasks to other processes, here or on a cluster, so that none is lost if one dies."""

import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from kb.errors import HornbookError

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")
Workforce = tuple[Executor, Callable[[], int]]  # the function counts the workers
Hired = AbstractContextManager[Workforce]

AHEAD = 4  # tasks handed out for each worker; it bounds memory, and what a kill can waste
ATTEMPTS = 3  # at a task whose worker dies
CONNECT_SECONDS = 10


def shared_out(
    function: Callable[[Task], Result],
    work: Iterable[tuple[Item, Task | None]],
    hire: Callable[[], Hired],
    note: Callable[[str], None],
) -> Generator[tuple[Item, Result | None], None, None]:
    """Yield the results in the order of the work, and hire again whenever an executor breaks."""
    queue = Queue[Item, Task, Result](function, iter(work))
    while True:
        try:
            with hire() as (executor, workers):
                yield from queue.results(executor, workers)
            return
        except BrokenExecutor:
            queue.failures += 1
            if queue.failures == ATTEMPTS:
                raise HornbookError("the workers keep dying; is memory short?") from None
            note("a worker died, so its work is being done again")


class Queue(Generic[Item, Task, Result]):
    """The work that has been handed out. It outlives an executor that breaks."""

    def __init__(
        self, function: Callable[[Task], Result], work: Iterator[tuple[Item, Task | None]]
    ) -> None:
        self.failures = 0  # since the last result
        self._function, self._work = function, work
        self._fault: HornbookError | None = None  # in reading; the work before it still counts
        self._waiting: deque[tuple[Item, Task | None]] = deque()

    def results(
        self, executor: Executor, workers: Callable[[], int]
    ) -> Iterator[tuple[Item, Result | None]]:
        def submit(task: Task | None) -> Future[Result] | None:
            return None if task is None else executor.submit(self._function, task)

        futures = deque(submit(task) for _, task in self._waiting)
        while True:
            room = AHEAD * workers()
            while len(futures) < room and not (self._fault or (futures and is_ready(futures[0]))):
                try:
                    self._waiting.append(next(self._work))
                except StopIteration:
                    break
                except HornbookError as error:
                    self._fault = error
                else:
                    futures.append(submit(self._waiting[-1][1]))
            if not futures:
                break
            future = futures.popleft()
            result = future.result() if future else None
            self.failures = 0
            yield self._waiting.popleft()[0], result
        if self._fault:
            raise self._fault


def is_ready(future: Future[Any] | None) -> bool:
    return future is None or future.done()


@contextmanager
def processes(count: int, inherited: Callable[[], None] | None = None) -> Iterator[Workforce]:
    """With a function that is `inherited`, the workers are copies of this process, and call it."""
    context = multiprocessing.get_context("fork" if inherited else None)
    # The workers end when this pipe closes, which it does however this process ends.
    lifeline, held = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _depend, (lifeline, held, inherited))
    try:
        yield pool, lambda: count
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


def _depend(lifeline: Connection, held: Connection, inherited: Callable[[], None] | None) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    held.close()
    threading.Thread(target=end_with_parent, daemon=True).start()
    if inherited:
        inherited()


@contextmanager
def cluster(address: str, note: Callable[[str], None]) -> Iterator[Workforce]:
    """Dask itself gives a dead worker's tasks to the others."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise HornbookError(
            "--scheduler needs Dask: install Hornbook with its extra, as in pip install '.[dask]'"
        ) from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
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
