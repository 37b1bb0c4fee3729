"""Let a goal that is run many times change files only once, by having it work on copies.

An interview runs its goal again after every answer. Only what differs from the last run reaches the
real files.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from kb.support import deferred
from kb.support.atomic_files import exclusively, write_atomically

Use = Literal["find", "read", "append", "change"]


class FileCopies:
    """Temporary copies of the files that a goal changes, so that it can be run many times.

    Every run finds the files as the first did. The content of a missing file is None.
    """

    def __init__(self) -> None:
        self.folders: set[str] = set()  # that a run has made
        self._originals: dict[Path, bytes | None] = {}  # of the files that a run has changed
        self._passed_on: dict[Path, bytes | None] = {}  # what each was last made to hold
        self._unread: dict[Path, int] = {}  # how much of a log is left out of both, and of a copy
        self._rewritten: set[Path] = set()  # those that were not only appended to
        self._copies: dict[Path, Path] = {}  # of this run
        self._cleanup = ExitStack()
        self._results: dict[tuple[object, int], Any] = {}  # of each call's nth time in a run
        self._calls: Counter[object] = Counter()  # of this run

    def result(self, call: object, compute: Callable[[], Any]) -> Any:
        """Return a call's result from the same point of an earlier run, or else compute it."""
        self._calls[call] += 1
        key = call, self._calls[call]
        if key in self._results:
            return self._results[key]
        result = compute()
        if not isinstance(result, Iterator):  # whose values are drawn only as they are wanted
            self._results[key] = result
        return result

    def path_for(self, name: str, use: Use) -> str:
        """Return the path that a run is to use in place of a file's."""
        path = Path(os.path.realpath(name))
        if path not in self._originals:
            is_file = path.is_file() or (path.parent.is_dir() and not path.exists())
            if use in ("find", "read") or not is_file or not os.access(_nearest(path), os.W_OK):
                return name
            self._originals[path] = self._passed_on[path] = b"" if path.exists() else None
            self._unread[path] = path.stat().st_size if path.exists() else 0
        if use in ("read", "change") and self._unread[path]:
            self._read_whole(path)
        if use == "change":
            self._rewritten.add(path)
        if path not in self._copies:
            copy = Path(
                self._cleanup.enter_context(deferred.tempfile.TemporaryDirectory()), path.name
            )
            if (original := self._originals[path]) is not None:
                copy.write_bytes(original)
            self._copies[path] = copy
        return os.fspath(self._copies[path])

    def _read_whole(self, path: Path) -> None:
        start = (_content(path) or b"")[: self._unread[path]]
        self._originals[path], self._unread[path] = start, 0
        self._passed_on[path] = start + (self._passed_on[path] or b"")
        if copy := self._copies.get(path):
            copy.write_bytes(start + copy.read_bytes())

    @contextmanager
    def run(self, *, is_real: bool) -> Iterator[None]:
        """Have a block work on copies.

        If it `is_real`, write its changes to the files afterwards.
        """
        self._copies, self._calls = {}, Counter()
        with self._cleanup:
            try:
                yield
            finally:
                for path, original in self._originals.items() if is_real else ():
                    copy = self._copies.get(path)
                    self._pass_on(path, _content(copy) if copy else original)

    def _pass_on(self, path: Path, new: bytes | None) -> None:
        old = self._passed_on[path]
        if new == old:
            return
        with exclusively(path):
            if path not in self._rewritten:
                _replace_ending(path, self._unread[path], old or b"", new or b"")
            elif new is not None:
                write_atomically(path, new)
            else:
                path.unlink(missing_ok=True)
        self._passed_on[path] = new


def _nearest(path: Path) -> Path:
    return path if path.exists() else path.parent


def _content(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def _replace_ending(path: Path, start: int, old: bytes, new: bytes) -> None:
    """Replace the `old` ending of a file with `new`, appending only the lines that differ.

    Old lines that are no longer wanted are removed, unless someone else has written to the file
    since.
    """
    same = len(old)
    if not new.startswith(old):
        same = old.rfind(b"\n", 0, len(os.path.commonprefix([old, new]))) + 1  # noqa: RUF071
        if path.exists() and path.stat().st_size == start + len(old):
            os.truncate(path, start + same)
    with path.open("ab") as file:
        file.write(new[same:])
