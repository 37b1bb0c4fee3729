"""Compute verdicts in parallel, in forked worker processes.

A row must leave no trace, since the rows in other processes would miss it. So a fork's runtime is
sealed, and the fork gives up at an effect, a note or a random number. This process then judges all
the remaining rows itself.
"""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from time import monotonic
from typing import Any, Generic, TypeVar

from inference.batch.executor import CAN_FORK, Executor, check_jobs
from inference.batch.snapshot import LiveSnapshot
from inference.errors import EffectRefused
from inference.expert.verdicts import Verdict, Verdicts
from inference.runtime.runtime import Runtime
from kb.errors import HornbookError

Result = TypeVar("Result")

ALONE_SECONDS = 0.5  # before any fork; meanwhile the indexes that all will need are built
WORTH_SECONDS = 1.0  # of work left, for forks to pay
TASK_SECONDS = 0.1
MOST_FORKS = 4  # unless more are asked for, since each may use as much memory as the limit allows


def verdicts(
    runtime: Runtime,
    goal: str,
    *,
    each: str,
    bindings: Mapping[str, Any] | None = None,
    every: bool = False,
    explain: bool = False,
    jobs: int | None = 1,
    module: str = "user",
) -> "ParallelVerdicts":
    """Return the verdicts on `goal` for the distinct answers to `each`, to be judged on demand.

    On Linux they are shared among `jobs` processes. With None, they are shared among up to four,
    if that saves time. `Verdicts` describes the other arguments.
    """
    check_jobs(jobs)
    found = ParallelVerdicts(
        runtime, goal, each, bindings=bindings, every=every, explain=explain, module=module
    )
    found.jobs = jobs
    return found


class ParallelVerdicts(Verdicts):
    """Verdicts that `jobs` processes may judge. They come in order all the same."""

    jobs: int | None = 1

    def __iter__(self) -> Iterator[Verdict]:
        """Yield the verdicts.

        Those with explanations are judged here, since those cannot be sent.
        """
        return super().__iter__() if self._explains else self.map(lambda verdict: verdict)

    def map(self, function: Callable[[Verdict], Result]) -> Generator[Result, None, None]:
        """Yield what a function makes of each verdict, in the process that judges it.

        Its results must be picklable. The `error` of a verdict in a fork has only its message.
        """
        count, done, seconds = len(self), 0, 0.0
        while done < count and seconds <= ALONE_SECONDS:
            started = monotonic()
            result = function(self[done])
            done, seconds = done + 1, seconds + monotonic() - started
            yield result
        if CAN_FORK and done < count:
            is_long = seconds / done * (count - done) >= WORTH_SECONDS
            jobs = self.jobs or (min(len(os.sched_getaffinity(0)), MOST_FORKS) if is_long else 1)
            size = max(1, int(TASK_SECONDS * done / seconds))
            tasks = [range(at, min(at + size, count)) for at in range(done, count, size)]
            if (jobs := min(jobs, len(tasks))) > 1:
                done += yield from _in_forks(_Fork(self._runtime, self, function), tasks, jobs)
        for place in range(done, count):
            yield function(self[place])


class _Fork(Generic[Result]):
    """Judges rows in a forked worker, which inherits it. The original process never calls it."""

    def __init__(
        self, runtime: Runtime, verdicts: Verdicts, function: Callable[[Verdict], Result]
    ) -> None:
        self._runtime, self._verdicts, self._function = runtime, verdicts, function
        self._first_state: object = None

    def judge(self, places: range) -> list[Result] | None:
        """Return the rows' results, or None if one had an effect, after which none is used."""
        if self._first_state is None:
            self._runtime.pool.refuses_effects = True
            self._runtime.on_note = _give_up
            self._first_state = self._state()
        with suppress(EffectRefused):
            results = [self._function(_picklable(self._verdicts[place])) for place in places]
            if self._state() == self._first_state:
                return results
        return None

    def _state(self) -> object:
        return self._runtime.own_generation, self._runtime.random.getstate()


def _in_forks(fork: _Fork[Result], tasks: list[range], jobs: int) -> Generator[Result, None, int]:
    """Yield results for as long as forks can give them, and return how many that was."""
    batches, done = Executor(jobs).map(_Fork.judge, LiveSnapshot(fork), tasks), 0
    # The system may allow no more processes, they may keep dying, or a term is too deep to pickle.
    with closing(batches), suppress(OSError, NotImplementedError, HornbookError, RecursionError):
        for results in batches:
            if results is None:
                break
            yield from results
            done += len(results)
    return done


def _give_up(_note: str) -> None:
    raise EffectRefused


def _picklable(verdict: Verdict) -> Verdict:
    """Reduce an error to its message. One that is not ours is left for the original process."""
    error = verdict.error
    if error is None:
        return verdict
    if not isinstance(error, HornbookError):
        raise EffectRefused
    message = "\n".join([str(error), *getattr(error, "__notes__", ())])
    return replace(verdict, error=HornbookError(message))
