"""The reviews that a run has finished, kept on disk so that a killed run can go on.

The file is JSON Lines: `{"format": 1, "settings": ...}`, then a line for each game in turn,
with the `review`, its `sum`, and a digest of the moves as `key`. A damaged line ends the file.
"""

import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any, BinaryIO

from chess_expert.review.findings import Review
from chess_expert.review.games import Task
from kb.errors import HornbookError

FORMAT = 1


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def key_of(task: Task) -> str:
    return digest(" ".join([task.fen, *task.moves]))


class Journal:
    """Reviews are recalled in order until one is missing. From there on they are recorded."""

    def __init__(self, path: Path, settings: dict[str, object], *, resume: bool) -> None:
        self.path = path
        self.games = 0
        self._file: BinaryIO = path.open("a+b")
        try:
            self._lock()
            self._file.seek(0)
            self._is_recalling = self._has_games(settings, resume)
        except BaseException:
            self._file.close()
            raise
        if not self._is_recalling:
            self._file.truncate(0)
            self._append({"format": FORMAT, "settings": settings})

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:  # unlike flock's, this lock does not pass to the workers, which may linger
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                raise HornbookError(f"another review is using {self.path}") from None

    def _has_games(self, settings: dict[str, object], resume: bool) -> bool:
        first = self._file.readline()
        if b'{"format": '.startswith(first[:11]) and not first.endswith(b"\n"):
            return False
        head = parsed(first)
        if head.get("format") != FORMAT or not isinstance(head.get("settings"), dict):
            raise HornbookError(f"{self.path} is not a review that this version can go on with")
        if self._file.tell() == self.path.stat().st_size:
            return False
        if not resume:
            raise HornbookError(
                f"{self.path} holds an unfinished review: add --resume, or delete it to start again"
            )
        for name, value in settings.items():
            if head["settings"].get(name) != value:
                raise HornbookError(
                    f"the unfinished review was begun with other --{name}: "
                    f"give the same options, or delete {self.path} to start again"
                )
        return True

    def recall(self, task: Task) -> Review | None:
        if not self._is_recalling:
            return None
        start = self._file.tell()
        entry = parsed(self._file.readline())
        if entry.get("key") == key_of(task) and entry.get("sum") == checksum(entry.get("review")):
            self.games += 1
            review: Review = entry["review"]
            return review
        self._is_recalling = False
        self._file.truncate(start)
        return None

    def record(self, task: Task, review: Review) -> None:
        self._append({"key": key_of(task), "sum": checksum(review), "review": review})
        self.games += 1

    def _append(self, entry: dict[str, object]) -> None:
        self._file.write(json.dumps(entry).encode() + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())

    def close(self, *, finished: bool) -> None:
        self._file.close()
        if finished or not (self.games or self._is_recalling):
            self.path.unlink(missing_ok=True)


def checksum(review: object) -> str:
    return digest(json.dumps(review))


def parsed(line: bytes) -> dict[str, Any]:
    try:
        entry = json.loads(line) if line.endswith(b"\n") else None
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}
