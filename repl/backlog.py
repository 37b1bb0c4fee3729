"""Hold back rows of standard output for a moment, since writing each alone costs a system call."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

BLOCK_CHARACTERS = 1 << 15
PATIENCE_SECONDS = 0.02  # a row waits at most twice this for others to join it


class Backlog:
    """Rows that are yet to be written. Whoever writes anything else calls `pass_on` first."""

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._room = BLOCK_CHARACTERS
        self._blocks = 0  # that have been written because they were full
        self._lock = threading.Lock()
        self._is_open = False
        self._failure: OSError | None = None

    @contextmanager
    def delivering(self) -> Iterator[None]:
        """Let rows be added. A thread writes them if the next are slow to come."""
        ended = threading.Event()
        threading.Thread(target=self._watch, args=(ended,), daemon=True).start()
        self._is_open = True
        try:
            yield
        finally:
            ended.set()
            self.pass_on()
            self._is_open = False
            failure, self._failure = self._failure, None
        if failure:
            raise failure

    def add(self, row: str) -> None:
        """Add a row. Raises the OSError, such as a closed pipe, that earlier ones have met."""
        self._rows.append(row)
        self._room -= len(row)
        if self._room < 0 or self._failure:
            self._room = BLOCK_CHARACTERS
            self._blocks += 1
            self.pass_on()
            if self._failure:
                raise self._failure

    def pass_on(self) -> None:
        """Write the rows that are held."""
        if not self._is_open:
            return
        with self._lock:
            rows = self._rows.copy()  # more may be added meanwhile
            del self._rows[: len(rows)]
            if rows and not self._failure:
                try:
                    sys.stdout.write("".join(rows))
                    sys.stdout.flush()
                except OSError as failure:
                    self._failure = failure

    def _watch(self, ended: threading.Event) -> None:
        blocks = self._blocks
        while not ended.wait(PATIENCE_SECONDS):
            if self._blocks == blocks:
                self.pass_on()
            blocks = self._blocks
