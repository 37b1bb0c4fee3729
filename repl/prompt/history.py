"""What was typed in earlier sittings."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from platformdirs import user_state_path
from prompt_toolkit.history import FileHistory

REMEMBERED_ENTRIES = 10_000


def state_folder() -> Path:
    return user_state_path("hornbook", appauthor=False)


class LastingHistory(FileHistory):
    """History in a file that only its owner can read, or in memory if there can be no such file."""

    def __init__(self) -> None:
        self.path = state_folder() / "history"
        super().__init__(self.path)

    def load_history_strings(self) -> Iterable[str]:
        try:
            return list(islice(super().load_history_strings(), REMEMBERED_ENTRIES))
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            super().store_string(string)
