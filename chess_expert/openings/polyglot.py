"""A Polyglot opening book, which is searched where it lies."""

import os

import chess

from chess_expert.errors import PositionError
from chess_expert.knowledge import Path

ENTRY_BYTES = 16
KEY_BYTES = 8
SAMPLES = 256  # entries that are looked at to tell a book from another file


class PolyglotBook:
    def __init__(self, path: Path) -> None:
        self._name, self._path = os.fspath(path), os.path.abspath(path)
        try:
            fault = self._fault()
        except (OSError, ValueError) as error:
            fault = (getattr(error, "strerror", None) or str(error)).lower()
        if fault:
            raise PositionError(f"cannot read the book {self._name}: {fault}")

    def _fault(self) -> str | None:
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            return "it is not a plain file; name a Polyglot .bin file"
        with open(self._path, "rb") as file:
            count, rest = divmod(os.fstat(file.fileno()).st_size, ENTRY_BYTES)
            entries = []
            for number in range(0, count + bool(rest), count // SAMPLES + 1):
                file.seek(number * ENTRY_BYTES)
                entries.append(file.read(ENTRY_BYTES))
        if not entries:
            return "it is empty"
        if all(byte >= ord("\t") for entry in entries for byte in entry):
            return "it is text, not a Polyglot book; a table of openings goes with --openings"
        keys = [entry[:KEY_BYTES] for entry in entries if len(entry) == ENTRY_BYTES]
        if keys != sorted(keys):
            return "it is not a Polyglot book, whose entries are in order"
        if rest:
            return f"it is cut short, or not a Polyglot book, whose entries are {ENTRY_BYTES} bytes"
        return None

    def moves(self, board: chess.Board) -> list[str]:
        """Return the legal moves that have any weight, the heaviest first."""
        from chess.polyglot import open_reader

        try:
            with open_reader(self._path) as reader:
                entries = sorted(reader.find_all(board), key=lambda entry: -entry.weight)
        except OSError as error:
            raise PositionError(f"cannot read the book {self._name}: {error}") from None
        return list(dict.fromkeys(entry.move.uci() for entry in entries))
