"""What a worker needs to get its own copy of a program, which it builds once for all its tasks."""

import io
import os
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from inference.runtime.limits import Limits
from inference.runtime.loading.loader import Reference
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import StandardStreams
from kb.sources import DataSource, Source, open_source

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


@dataclass(frozen=True)
class ProgramSources:
    """A program's sources, the files that they load, and its options: all that rebuilds it.

    A rule file's text is in its `Source`. `data` has the other files, compressed, by path.
    """

    sources: tuple[Source, ...]
    found: dict[Reference, Source]
    limits: Limits
    safe: bool
    standard: bool
    today: date
    data: dict[Path, bytes] = field(default_factory=dict)

    @classmethod
    def load(
        cls, runtime: Runtime, names: Iterable[str], *, with_data: bool = False
    ) -> "ProgramSources":
        """Load sources into an empty runtime, and return what does the same elsewhere.

        Data files are copied only `with_data`, which is for workers that cannot see these files.
        The runtime's date is pinned, so that all workers agree on it.
        """
        runtime.today = today = runtime.day()
        sources = tuple(map(open_source, names))
        program = cls(sources, {}, runtime.limits, runtime.safe, runtime.standard, today)
        program.load_into(runtime)
        files = [each for each in program._all() if isinstance(each, DataSource)]
        paths = [each.path for each in files if each.path and not each.bundled]
        for path in paths if with_data else ():
            # SQLite may keep the latest changes in a log beside the database.
            for file in filter(os.path.isfile, (path, Path(f"{path}-wal"))):
                program.data[_full_path(file)] = zlib.compress(file.read_bytes(), 1)
        return program._moved({each.path: _full_path(each.path) for each in files if each.path})

    @property
    def size(self) -> int:
        """About how many bytes travel."""
        return sum(len(each.text) for each in self._all()) + sum(map(len, self.data.values()))

    def rebuild(self) -> Runtime:
        """Return a silent runtime with the program. Its warnings were given at the first load."""
        console = StandardStreams(io.StringIO(), io.StringIO(), io.StringIO())
        runtime = Runtime(console, lambda note: None, self.limits, self.safe, self.standard)
        runtime.today = self.today
        with tempfile.TemporaryDirectory(prefix="hornbook-") as folder:
            copies = {path: Path(folder, *path.parts[1:]) for path in self.data}
            for path, copy in copies.items():
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(zlib.decompress(self.data[path]))
            self._moved(copies).load_into(runtime)
        return runtime

    def load_into(self, runtime: Runtime) -> None:
        """Load the sources. Each file that they name is taken from `found`, or else added to it."""
        runtime.loader.found = self.found
        try:
            runtime.load(self.sources)
        finally:
            runtime.loader.found = None

    def _all(self) -> tuple[Source, ...]:
        return (*self.sources, *self.found.values())

    def _moved(self, paths: Mapping[Path, Path]) -> "ProgramSources":
        def moved(source: Source) -> Source:
            return replace(source, path=source.path and paths.get(source.path, source.path))

        found = {reference: moved(source) for reference, source in self.found.items()}
        return replace(self, sources=tuple(map(moved, self.sources)), found=found)


def _full_path(path: Path) -> Path:
    """Return a full path that keeps the file's own name, which decides its format."""
    return path.parent.resolve() / path.name
