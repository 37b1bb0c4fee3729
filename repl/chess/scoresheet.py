"""The file that keeps a game. It is written after every move, so no way of leaving loses one."""

import time
from itertools import count
from pathlib import Path

from chess_expert.reading import read_games
from chess_expert.sparring import Sparring
from kb.errors import HornbookError
from kb.files import exclusively, write_atomically
from repl.console import Console, describe
from repl.destination import Destination


class Scoresheet:
    """Whatever else the file holds, or comes to hold, stays."""

    def __init__(self, path: str | None, console: Console) -> None:
        self._console = console
        self._is_asked_for = path is not None
        self._path = Path(checked(path)) if path is not None else None
        self._saved = b""
        self._is_failing = False

    def save(self, game: Sparring) -> None:
        if not (self._saved or self._is_asked_for or game.board.move_stack):
            return
        text = game.pgn().encode(errors="replace")
        try:
            with exclusively(self._path or Path("here")):
                self._path = self._path or unused_name()
                old = self._path.read_bytes() if self._path.is_file() else b""
                before, found, after = old.rpartition(self._saved) if self._saved else (b"",) * 3
                if not found:
                    before, after = old + b"\n\n" * (bool(old) and not old.endswith(b"\n\n")), b""
                write_atomically(self._path, before + text + after)
        except OSError as error:
            if not self._is_failing:
                self._console.note(f"{describe(error)}; the game will be printed when you leave")
            self._is_failing = True
        else:
            self._saved, self._is_failing = text, False

    def close(self, game: Sparring) -> None:
        self.save(game)
        if self._is_failing:
            self._console.result(game.pgn().rstrip())
        elif self._saved:
            self._console.note(f"The game is in {self._path}; `hornbook chess review` explains it.")


def checked(path: str) -> str:
    """Refuse, before the first move, a file that a game cannot be added to."""
    if Destination.choose(["pgn"], "pgn", path).path is None:
        raise HornbookError("-o needs the name of a file")
    old = Path(path).read_bytes().strip() if Path(path).is_file() else b""
    if old and (b"\0" in old or not any(record.game for record in read_games(path))):
        raise HornbookError(f"will not add a game to {path}: it is not a PGN file in UTF-8")
    return path


def unused_name() -> Path:
    stem = time.strftime("game-%Y-%m-%d")
    names = (Path(f"{stem}-{number}.pgn") for number in count(1))
    return next(name for name in names if not name.exists())
