"""Keep the finished results of a batch on disk, so that a run that was stopped can go on.

A journal lies beside the output while the batch is unfinished. When it is finished, a receipt in
the user's cache takes the journal's place. The format is in docs/chess/review.md.
"""

import hashlib
import json
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Generic, Self, TypeVar

from platformdirs import user_cache_path

from kb.errors import HornbookError, UsageError
from kb.support.atomic_files import exclusively, write_atomically

if sys.platform != "win32":
    import fcntl

Result = TypeVar("Result")

FORMAT = 1
HEADER_START = b'{"format": '


def digest(text: str) -> str:
    """Return the first 32 hexadecimal digits of a text's SHA-256."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


class Journal(Generic[Result]):
    """A file of a batch's finished results, from which a stopped run can resume.

    The results are JSON values, each under a text that identifies its task. `kind` is a noun such
    as `review`. It names the batch in messages, and the result's field in the file. `options` are
    those that the user gave, and must be as they were. `defaults` stand in for numbers that were
    not given, and give way to the journal's, since an upgrade changes them. `settings` is what
    comes of the two, and `count` is the number of results.

    As a context manager it deletes the file, unless an error leaves results to go on from.
    """

    def __init__(
        self,
        path: Path,
        kind: str,
        options: Mapping[str, Any],
        defaults: Mapping[str, Any],
        *,
        resume: bool,
    ) -> None:
        self.path, self._kind = path, kind
        self.settings = {**defaults, **options}
        self.count = 0
        self._offsets: dict[str, int] = {}  # of the results of earlier runs, by key
        if "\0" in str(path) or os.path.isdir(path):
            raise HornbookError(f"cannot keep a journal in {str(path)!r}: it is not a file's name")
        if not os.path.isdir(path.parent):
            raise HornbookError(f"cannot write {path}: there is no folder {path.parent}")
        with exclusively(path):  # so that a run that is ending does not delete it under us
            self._file: BinaryIO = path.open("a+b")
            self._lock()
        try:
            self._file.seek(0)
            self._read(options, resume)
        except BaseException:
            self._file.close()
            raise
        if not self.count:
            try:
                self._file.truncate(0)
                self._append({"format": FORMAT, "settings": self.settings})
            except OSError:
                self._close(is_finished=False)
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self._close(is_finished=error is None)
        if error is not None and self.count:
            error.add_note(f"What is done is kept in {self.path}, from which it can resume.")

    def recall(self, task: str) -> Result | None:
        """Return the result that an earlier run recorded for a task, wherever it then stood."""
        if (offset := self._offsets.get(digest(task))) is None:
            return None
        self._file.seek(offset)
        result: Result = _parse(self._file.readline())[self._kind]
        return result

    def record(self, task: str, result: Result) -> None:
        """Add a result. It is on the disk when this returns."""
        self._append({"key": digest(task), "sum": _checksum(result), self._kind: result})
        self.count += 1

    def _lock(self) -> None:
        """Keep other runs out for as long as this one lasts."""
        if sys.platform != "win32":
            try:  # unlike flock's, this lock does not pass to the workers, which may linger
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                self._file.close()
                raise HornbookError(
                    f"another {self._kind} is using {self.path}: "
                    "wait for it, or write to another file"
                ) from None

    def _read(self, options: Mapping[str, object], resume: bool) -> None:
        """Index the lines that are intact."""
        first = self._file.readline()
        if HEADER_START.startswith(first[: len(HEADER_START)]) and not first.endswith(b"\n"):
            return  # the file is new, or its header was cut short
        header = _parse(first)
        if header.get("format") != FORMAT or not isinstance(header.get("settings"), dict):
            raise HornbookError(
                f"{self.path} is not a {self._kind} that this version can go on with: "
                "move it away to start again"
            )
        end = len(first)
        while (line := self._file.readline()).endswith(b"\n"):
            entry = _parse(line)
            if entry.get("sum") == _checksum(entry.get(self._kind)):
                self._offsets[str(entry.get("key"))] = end
                self.count += 1
            end += len(line)
        if not self.count:
            return
        if not resume:
            raise UsageError(
                f"{self.path} holds an unfinished {self._kind}: "
                "give the `resume` option, or delete it to start again"
            )
        self._adopt(header["settings"], options)
        self._file.truncate(end)  # a line that was cut short would spoil the next

    def _adopt(self, stored: Mapping[str, object], options: Mapping[str, object]) -> None:
        """Take over the settings with which the batch was begun."""
        for name, value in options.items():
            if stored.get(name) != value:
                raise UsageError(
                    f"the unfinished {self._kind} was begun with a different `{name}` option: "
                    f"give the same options, or delete {self.path} to start again"
                )
        for name in self.settings.keys() - options.keys():
            if isinstance(number := stored.get(name), float) and number > 0:
                self.settings[name] = number

    def _append(self, entry: dict[str, object]) -> None:
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(json.dumps(entry).encode() + b"\n")
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from error

    def _close(self, *, is_finished: bool) -> None:
        with exclusively(self.path):
            with suppress(OSError):  # a write that failed has been reported
                self._file.close()
            if is_finished or not self.count:
                self.path.unlink(missing_ok=True)


class Receipt:
    """Proof that a batch was finished, so that resuming it need not repeat it.

    It holds only while the input file, the options and the output files are exactly what they were.
    """

    def __init__(self, kind: str, source: str, options: object, outputs: Sequence[str]) -> None:
        self._outputs = outputs
        self._request = digest(json.dumps([_file_digest(source), options]))
        self._path = user_cache_path("hornbook") / f"{kind}s" / digest(os.path.realpath(outputs[0]))

    def read(self) -> int | None:
        """Return how many inputs the finished batch could not read, or None if there is none."""
        with suppress(OSError):
            entry = _parse(self._path.read_bytes())
            unreadable = entry.pop("unreadable", None)
            if entry == self._conditions() and isinstance(unreadable, int):
                return unreadable
        return None

    def write(self, unreadable: int) -> None:
        """Note that the outputs are whole, and how many inputs could not be read."""
        with suppress(OSError):  # without it the work is merely done again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            entry = self._conditions() | {"unreadable": unreadable}
            write_atomically(self._path, json.dumps(entry) + "\n")

    def _conditions(self) -> dict[str, object]:
        outputs = list(map(_file_digest, self._outputs))
        return {"format": FORMAT, "request": self._request, "outputs": outputs}


def _file_digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum(result: object) -> str:
    return digest(json.dumps(result))


def _parse(line: bytes) -> dict[str, Any]:
    """Return the object on a line, or an empty one if the line is damaged."""
    try:
        entry = json.loads(line) if line.endswith(b"\n") else None
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}
