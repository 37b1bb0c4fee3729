"""Run tasks in this process, in a pool of worker processes or on a Dask cluster.

Results come in the order of the tasks. If a worker dies, its tasks are run again.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from inference.batch import deferred
from inference.batch.snapshot import LiveSnapshot, Snapshot
from kb.errors import HornbookError, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

Program = TypeVar("Program")
Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")

CAN_FORK = sys.platform == "linux"  # macOS has the call, but its system libraries do not survive it
TASKS_AHEAD = 4  # submitted for each worker; it bounds memory, and what a kill can waste
ATTEMPTS = 3  # at a task whose worker dies
CONNECT_SECONDS = 10

_worker_run: Callable[[Any], Any]  # in a worker process, what runs a task


def check_jobs(jobs: int | None) -> None:
    """Raise UsageError unless `jobs` is None or a number of processes."""
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise UsageError(f"jobs is an int above 0, not {jobs!r:.60}")


@dataclass(frozen=True)
class Executor:
    """Where tasks run: in `jobs` processes, on the cluster of a Dask `scheduler`, or else here.

    `notify` is told when a worker has died, or when a cluster has no worker yet.
    """

    jobs: int | None = None
    scheduler: str | None = None
    notify: Callable[[str], None] = lambda note: None

    def __post_init__(self) -> None:
        check_jobs(self.jobs)
        if self.jobs is not None and self.scheduler is not None:
            raise UsageError("give jobs or a scheduler: a cluster has its own workers")

    @property
    def is_local(self) -> bool:
        """Whether the tasks run in this process."""
        return self.scheduler is None and (self.jobs or 1) == 1

    def map(
        self,
        function: Callable[[Program, Task], Result],
        snapshot: Snapshot[Program],
        tasks: Iterable[Task],
    ) -> Generator[Result, None, None]:
        """Yield `function(snapshot.restore(), task)` for each task, none of which may be None.

        Tasks are read only a little ahead of the results. Closing the generator ends the workers.
        """
        with closing(self.map_items(function, snapshot, ((None, t) for t in tasks))) as results:
            for _, result in results:
                yield cast(Result, result)

    def map_items(
        self,
        function: Callable[[Program, Task], Result],
        snapshot: Snapshot[Program],
        items: Iterable[tuple[Item, Task | None]],
    ) -> Generator[tuple[Item, Result | None], None, None]:
        """Do as `map` does for pairs of an item and its task, and yield each item with its result.

        The items stay in this process. One whose task is None keeps its place, with no result.
        """
        is_live = isinstance(snapshot, LiveSnapshot)
        if is_live and self.scheduler is not None:
            raise UsageError("a cluster needs the sources of a program, not one that is running")
        if self.is_local or (is_live and not CAN_FORK):
            for item, task in items:
                yield item, None if task is None else function(snapshot.restore(), task)
            return
        queue = _Queue[Item, Task, Result](iter(items))
        while True:
            try:
                with self._start(partial(_run_task, function, snapshot), is_live) as pool:
                    yield from queue.results(pool)
                return
            except deferred.BrokenExecutor:
                queue.failures += 1
                if queue.failures == ATTEMPTS:
                    raise HornbookError("the workers keep dying; is memory short?") from None
                self.notify("a worker died, so its work is being done again")

    def _start(
        self, run: Callable[[Task], Result], must_fork: bool
    ) -> AbstractContextManager["_Pool[Task, Result]"]:
        if self.scheduler is None:
            return _process_pool(run, self.jobs or 1, must_fork)
        return _dask_pool(run, self.scheduler, self.notify)


@dataclass(frozen=True)
class _Pool(Generic[Task, Result]):
    """Workers that are running. A cluster's `size` may change at any time."""

    submit: Callable[[Task], "Future[Result]"]
    size: Callable[[], int]


class _Queue(Generic[Item, Task, Result]):
    """The tasks that have been submitted and not yet delivered. It outlives a pool that breaks."""

    def __init__(self, items: Iterator[tuple[Item, Task | None]]) -> None:
        self.failures = 0  # since the last result
        self._items = items
        self._error: HornbookError | None = None  # in reading; the tasks before it still count
        self._pending: deque[tuple[Item, Task | None]] = deque()

    def results(self, pool: _Pool[Task, Result]) -> Iterator[tuple[Item, Result | None]]:
        def submit(task: Task | None) -> "Future[Result] | None":
            return None if task is None else pool.submit(task)

        futures = deque(submit(task) for _, task in self._pending)
        while True:
            room = TASKS_AHEAD * pool.size()
            while len(futures) < room and not (self._error or (futures and _is_done(futures[0]))):
                try:
                    self._pending.append(next(self._items))
                except StopIteration:
                    break
                except HornbookError as error:
                    self._error = error
                else:
                    futures.append(submit(self._pending[-1][1]))
            if not futures:
                break
            future = futures.popleft()
            result = future.result() if future else None
            self.failures = 0
            yield self._pending.popleft()[0], result
        if self._error:
            raise self._error


def _is_done(future: "Future[Any] | None") -> bool:
    return future is None or future.done()


def _run_task(
    function: Callable[[Program, Task], Result], snapshot: Snapshot[Program], task: Task
) -> Result:
    try:
        program = snapshot.restore()
    except HornbookError as error:  # as plain text, which is sure to survive the way back
        raise HornbookError(f"a worker could not load the rules: {error}") from None
    return function(program, task)


@contextmanager
def _process_pool(
    run: Callable[[Task], Result], size: int, must_fork: bool
) -> Iterator[_Pool[Task, Result]]:
    """Start a pool of worker processes. Each gets `run`, and so the snapshot, once as it starts."""
    context = deferred.get_context("fork" if must_fork else None)
    # The workers end when this pipe closes, which it does however this process ends.
    reader, writer = deferred.Pipe(duplex=False)
    pool = deferred.ProcessPoolExecutor(size, context, _start_worker, (run, reader, writer))
    try:
        yield _Pool(lambda task: pool.submit(_run_in_worker, task), lambda: size)
    finally:
        writer.close()
        pool.shutdown()
        reader.close()


def _start_worker(run: Callable[[Any], Any], reader: "Connection", writer: "Connection") -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            reader.recv()
        os._exit(0)

    global _worker_run
    _worker_run = run
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    writer.close()
    threading.Thread(target=end_with_parent, daemon=True).start()


def _run_in_worker(task: Any) -> Any:
    return _worker_run(task)


@contextmanager
def _dask_pool(
    run: Callable[[Task], Result], address: str, notify: Callable[[str], None]
) -> Iterator[_Pool[Task, Result]]:
    """Connect to a Dask cluster, as a pool.

    The snapshot travels with each task, and Dask itself gives a dead worker's tasks to others.
    """
    try:
        connect: Callable[..., Any] = deferred.Client
    except ImportError:
        raise HornbookError(
            "--scheduler needs Dask: install Hornbook with its extra, as in pip install '.[dask]'"
        ) from None
    for name in ("distributed", "distributed.client"):
        deferred.getLogger(name).setLevel(deferred.CRITICAL)
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise HornbookError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    try:
        if not client.nthreads():
            notify(f"waiting for a worker to join {address}")
        submit = partial(client.get_executor(pure=False).submit, run)
        yield _Pool(submit, lambda: max(sum(client.nthreads().values()), 1))
    except deferred.KilledWorker:
        raise HornbookError(
            f"the workers of {address} keep dying; is Hornbook installed there?"
        ) from None
    except Exception as error:
        if isinstance(error, deferred.CancelledError) or client.status != "running":
            raise HornbookError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
        client.close()
