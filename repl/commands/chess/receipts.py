"""A note in the user's cache that a review was finished, so that `--resume` need not repeat it."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress

from platformdirs import user_cache_path

from chess_expert.review.journal import digest, parsed
from kb.atomic_files import write_atomically

FORMAT = 1


class Receipt:
    """It holds only while the games, the options and the outputs are exactly what they were."""

    def __init__(self, games: str, options: object, outputs: Sequence[str]) -> None:
        self._outputs = outputs
        self._request = digest(json.dumps([fingerprint(games), options]))
        self._path = user_cache_path("hornbook") / "reviews" / digest(os.path.realpath(outputs[0]))

    def _facts(self) -> dict[str, object]:
        outputs = list(map(fingerprint, self._outputs))
        return {"format": FORMAT, "request": self._request, "outputs": outputs}

    def unreadable(self) -> int | None:
        """Return how many games the finished review could not read, or None if there is none."""
        with suppress(OSError):
            entry = parsed(self._path.read_bytes())
            count = entry.pop("unreadable", None)
            if entry == self._facts() and isinstance(count, int):
                return count
        return None

    def write(self, unreadable: int) -> None:
        with suppress(OSError):  # without it the work is merely done again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            entry = self._facts() | {"unreadable": unreadable}
            write_atomically(self._path, json.dumps(entry) + "\n")


def fingerprint(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
