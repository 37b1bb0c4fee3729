"""The choice of a verifier and of its threads, and the interface that every verifier has."""

import math
import os
import shlex
import shutil
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Protocol

import chess

from chess_expert.search.analysis import Analysis
from chess_expert.search.iterative_deepening import SearchResult
from kb.errors import UsageError

Program = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

MAX_THREADS = 256
MAX_DEFAULT_THREADS = 16
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's share of the cores, on Linux
CLUSTER_IDLE_SECONDS = 3.0  # a cluster's workers are never told that a batch is over


@dataclass(frozen=True)
class Deadline:
    """A `should_stop` that tells when it will say so, since an engine is given its time ahead."""

    end: float = math.inf

    def __call__(self) -> bool:
        return monotonic() >= self.end


class Searcher(Protocol):
    """What advice, reviews and play need of a `Search`, which documents these methods."""

    def clear(self) -> None: ...

    def analyse(
        self,
        board: chess.Board,
        candidates: Sequence[chess.Move] = (),
        *,
        focus: Collection[chess.Move] = (),
        margin: int = 0,
        depth: int | None = None,
        nodes: int | None = None,
        should_stop: Deadline = ...,
    ) -> Analysis: ...

    def best_lines(
        self,
        board: chess.Board,
        *,
        moves: Sequence[chess.Move] | None = None,
        lines: int = 1,
        depth: int | None = None,
        nodes: int | None = None,
        should_stop: Callable[[], bool] = ...,
        on_depth: Callable[[SearchResult], object] = ...,
    ) -> SearchResult: ...


@dataclass(frozen=True)
class Verifier:
    """Who searches: the UCI engine that `command` starts, or without one, Hornbook's own search.

    `threads` is None for every core. An engine ends when it has had no work for `idle_seconds`.
    """

    command: tuple[str, ...] = ()
    threads: int | None = None
    idle_seconds: float | None = None

    @classmethod
    def of(cls, program: Program | None = None, threads: int | None = None) -> "Verifier":
        """Take the keywords `verifier` and `threads`, as a caller gives them."""
        if threads is not None and not (type(threads) is int and 1 <= threads <= MAX_THREADS):
            raise UsageError(
                f"the number of threads must be 1 to {MAX_THREADS}, not {threads!r:.60}"
            )
        return cls(() if program is None else command_of(program), threads)

    def for_workers(self, *, on_cluster: bool) -> "Verifier":
        """Return the choice for each of several workers, which share the cores."""
        idle_seconds = CLUSTER_IDLE_SECONDS if on_cluster else None
        return replace(self, threads=self.threads or 1, idle_seconds=idle_seconds)

    def thread_count(self) -> int:
        return self.threads or min(usable_cores(), MAX_DEFAULT_THREADS)


OWN_SEARCH = Verifier()


def command_of(program: Program) -> tuple[str, ...]:
    """Return a program and its arguments. Text is split as by a shell, unless it names a file."""
    given = [program] if isinstance(program, str | os.PathLike) else program
    if not isinstance(given, Sequence) or not all(isinstance(x, str | os.PathLike) for x in given):
        raise UsageError(f"the verifier is a program, or a list of words, not {program!r:.60}")
    words = [os.fspath(each) for each in given]
    if isinstance(program, str) and not os.path.exists(located(program)):
        lexer = shlex.shlex(program, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = "" if os.sep == "\\" else "\\"
        try:
            words = list(lexer)
        except ValueError:
            raise UsageError(f"a quote is not closed in the verifier {program!r:.200}") from None
    if not words or not words[0] or any("\0" in word for word in words):
        raise UsageError(f"the verifier must name a program, not {program!r:.60}")
    return located(words[0]), *words[1:]


def located(name: str) -> str:
    """Return the full path of a command on the PATH or of a file, and else the name as it is."""
    path = os.path.expanduser(name)
    found = ("\0" not in path and shutil.which(path)) or path
    return os.path.abspath(found) if os.path.exists(found) else name


def usable_cores() -> int:
    """Return how many cores this process may use."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # without a quota, the file says `max`
        quota, period = map(int, CPU_QUOTA.read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores
