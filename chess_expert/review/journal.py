"""The reviews that a run has finished, kept on disk so that a killed run can go on.

The format is in docs/chess/review.md.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from chess_expert.review.findings import Review
from chess_expert.review.games import Task
from kb.atomic_files import exclusively
from kb.errors import HornbookError

FORMAT = 1


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def key_of(task: Task) -> str:
    return digest(" ".join([task.fen, *task.moves]))


class Journal:
    """A review is recalled by its moves, wherever in the input the game now stands.

    `options` are those that the command was given, and must be as they were. `defaults` stand in
    for numbers that were not given, and give way to the journal's, since an upgrade changes them.
    """

    def __init__(
        self, path: Path, options: dict[str, Any], defaults: dict[str, Any], *, resume: bool
    ) -> None:
        self.path = path
        self.settings = defaults | options
        self.games = 0
        self._offsets: dict[str, int] = {}  # of the reviews that earlier runs made
        with exclusively(path):  # so that a review that is ending does not delete it under us
            self._file: BinaryIO = path.open("a+b")
            self._claim()
        try:
            self._file.seek(0)
            self._index(options, resume)
        except BaseException:
            self._file.close()
            raise
        if not self.games:
            try:
                self._file.truncate(0)
                self._append({"format": FORMAT, "settings": self.settings})
            except OSError:
                self.close(finished=False)
                raise

    def _claim(self) -> None:
        """Keep other reviews out for as long as this one runs."""
        if sys.platform != "win32":
            import fcntl

            try:  # unlike flock's, this lock does not pass to the workers, which may linger
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                self._file.close()
                raise HornbookError(
                    f"another review is using {self.path}: wait for it, or give another -o FILE"
                ) from None

    def _index(self, options: dict[str, object], resume: bool) -> None:
        first = self._file.readline()
        if b'{"format": '.startswith(first[:11]) and not first.endswith(b"\n"):
            return
        head = parsed(first)
        if head.get("format") != FORMAT or not isinstance(head.get("settings"), dict):
            raise HornbookError(
                f"{self.path} is not a review that this version can go on with: "
                "move it away to start again"
            )
        end = len(first)
        while (line := self._file.readline()).endswith(b"\n"):
            entry = parsed(line)
            if entry.get("sum") == checksum(entry.get("review")):
                self._offsets[str(entry.get("key"))] = end
                self.games += 1
            end += len(line)
        if not self.games:
            return
        if not resume:
            raise HornbookError(
                f"{self.path} holds an unfinished review: add --resume, or delete it to start again"
            )
        for name, value in options.items():
            if head["settings"].get(name) != value:
                raise HornbookError(
                    f"the unfinished review was begun with a different --{name}: "
                    f"give the same options, or delete {self.path} to start again"
                )
        for name in self.settings.keys() - options.keys():
            if isinstance(begun := head["settings"].get(name), float) and begun > 0:
                self.settings[name] = begun
        self._file.truncate(end)  # a line that was cut short would spoil the next

    def recall(self, task: Task) -> Review | None:
        if (offset := self._offsets.get(key_of(task))) is None:
            return None
        self._file.seek(offset)
        review: Review = parsed(self._file.readline())["review"]
        return review

    def record(self, task: Task, review: Review) -> None:
        self._append({"key": key_of(task), "sum": checksum(review), "review": review})
        self.games += 1

    def _append(self, entry: dict[str, object]) -> None:
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(json.dumps(entry).encode() + b"\n")
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from error

    def close(self, *, finished: bool) -> None:
        with exclusively(self.path):
            with suppress(OSError):  # a write that failed has been reported
                self._file.close()
            if finished or not self.games:
                self.path.unlink(missing_ok=True)


def checksum(review: object) -> str:
    return digest(json.dumps(review))


def parsed(line: bytes) -> dict[str, Any]:
    try:
        entry = json.loads(line) if line.endswith(b"\n") else None
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}
