"""What a worker needs to get its own copy of a program, which it builds once for all its tasks."""

import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

Program = TypeVar("Program")
Arguments = ParamSpec("Arguments")


class _Cache(threading.local):
    """The program that each function last built in this thread, with the arguments that it got."""

    def __init__(self) -> None:
        self.built: dict[object, tuple[object, Any]] = {}


_cache = _Cache()


class Snapshot(Generic[Program]):
    """A call that builds a program. It is pickled for workers, so `build` must be importable."""

    def __init__(
        self,
        build: Callable[Arguments, Program],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        self._build: Callable[..., Program] = build
        self._arguments, self._keywords = arguments, keywords

    def restore(self) -> Program:
        """Return this thread's program, which is built anew only if the arguments have changed."""
        key = self._arguments, self._keywords
        cached = _cache.built.get(self._build)
        if cached is None or cached[0] != key:
            program = self._build(*self._arguments, **self._keywords)
            cached = _cache.built[self._build] = key, program
        restored: Program = cached[1]
        return restored


class LiveSnapshot(Snapshot[Program]):
    """A program that exists already. It cannot be pickled, so only a fork can take it along."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def restore(self) -> Program:
        return self._program
