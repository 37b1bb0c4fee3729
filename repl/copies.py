"""Judging many rows in copies of this process, in order.

A row must leave no trace, which the later ones would miss. So a copy's engine is sealed, and the
copy gives up at an effect, a note or a random number. This process then judges the rest itself.
"""

import os
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from time import monotonic
from typing import ClassVar, NamedTuple

from inference import Engine
from inference.errors import Unsealed
from kb.errors import HornbookError
from repl.console import describe

ALONE_SECONDS = 0.5  # before rows are shared; meanwhile the indexes that all will need are built
WORTH_SECONDS = 1.0  # of work left, for copies to pay
BATCH_SECONDS = 0.1
MOST_COPIES = 4  # unless more are asked for, since each may use as much memory as the limit allows


class Row(NamedTuple):
    """A verdict as it is written out."""

    text: str
    verdict: str
    error: Exception | None


Judge = Callable[[int], Row]  # gets the place of a row


def in_order(
    judge: Judge, count: int, engine: Engine, jobs: int | None
) -> Generator[Row, None, None]:
    """Yield every row. With no number of `jobs`, they are shared only if that saves time."""
    done, seconds = 0, 0.0
    while done < count and seconds <= ALONE_SECONDS:
        started = monotonic()
        row = judge(done)
        done, seconds = done + 1, seconds + monotonic() - started
        yield row
    if sys.platform == "linux" and done < count:
        if jobs is None:
            is_long = seconds / done * (count - done) >= WORTH_SECONDS
            jobs = min(len(os.sched_getaffinity(0)), MOST_COPIES) if is_long else 1
        if jobs > 1:
            size = max(1, int(BATCH_SECONDS * done / seconds))
            batches = [range(at, min(at + size, count)) for at in range(done, count, size)]
            done += yield from _shared(judge, batches, engine, min(jobs, len(batches)))
    yield from map(judge, range(done, count))


def _shared(
    judge: Judge, batches: list[range], engine: Engine, jobs: int
) -> Generator[Row, None, int]:
    """Yield rows for as long as copies can judge them, and return how many that was."""
    from repl.workers import processes, shared_out

    hire = partial(processes, jobs, partial(_Copy.begin, judge, engine))
    results = shared_out(_Copy.rows, zip(batches, batches, strict=True), hire, lambda note: None)
    done = 0
    # The system may allow no more processes, or they may keep dying.
    with closing(results), suppress(OSError, NotImplementedError, HornbookError):
        for _, rows in results:
            if rows is None:
                break
            yield from rows
            done += len(rows)
    return done


class _Copy:
    """What a copy works with. The original process has none."""

    judge: ClassVar[Judge]
    engine: ClassVar[Engine]
    state: ClassVar[object]

    @classmethod
    def begin(cls, judge: Judge, engine: Engine) -> None:
        engine.runtime.pool.is_sealed = True
        engine.runtime.hear = _give_up
        cls.judge, cls.engine, cls.state = judge, engine, _state(engine)

    @classmethod
    def rows(cls, batch: range) -> list[Row] | None:
        """Return a batch's rows, or None if one left a trace. No later batch is used after that."""
        with suppress(Unsealed):
            rows = [_portable(cls.judge(place)) for place in batch]
            if _state(cls.engine) == cls.state:
                return rows
        return None


def _state(engine: Engine) -> object:
    return engine.runtime.own_generation, engine.runtime.random.getstate()


def _give_up(_note: str) -> None:
    raise Unsealed


def _portable(row: Row) -> Row:
    """Return a row whose error is only its message, so that it can be sent to another process."""
    if row.error is None:
        return row
    words = describe(row.error), *getattr(row.error, "__notes__", ())
    return row._replace(error=HornbookError("\n".join(words)))
