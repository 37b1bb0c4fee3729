"""Save the game of `hornbook chess play` after every move, so that no way of leaving loses it."""

import os
import shlex
import time
from itertools import count
from pathlib import Path

from chess_expert import ChessGame, read_games
from kb.errors import HornbookError
from kb.support.atomic_files import exclusively, is_replaceable, write_atomically
from repl.console import Console, describe
from repl.destination import Destination


class Scoresheet:
    """The PGN file in which a game is saved.

    Anything else in the file is kept, even if it is added later. `earlier` is the text of this same
    game, if the file has it already.
    """

    def __init__(self, path: str | None, console: Console, earlier: str = "") -> None:
        self._console = console
        self._path = Path(checked(path)) if path is not None else None
        self._folder = Path()  # for a new file, while there is no path
        self._saved = earlier.strip().encode(errors="replace")
        self._is_device = path is not None and not is_replaceable(path)
        self._is_spare = self._is_failing = False
        self._unplayed: str | None = None

    def open(self, game: ChessGame) -> None:
        """Note the game as it starts. If nothing then happens, no file is made or added to."""
        if self._path is None or self._path.exists():
            self._unplayed = game.pgn()

    def save(self, game: ChessGame) -> None:
        text = game.pgn()
        if text == self._unplayed or self._is_device:
            return
        self._unplayed = None
        try:
            self._write(text.encode(errors="replace"))
            self._is_failing = False
        except OSError as error:
            if not self._is_spare:
                self._console.note(f"{describe(error)}; trying your home folder instead")
                self._path, self._saved, self._is_spare = None, b"", True
                self._folder = Path(os.path.expanduser("~"))
                self.save(game)
            elif not self._is_failing:
                self._console.note(f"{describe(error)}; the game will be printed when you leave")
                self._is_failing = True

    def _write(self, text: bytes) -> None:
        with exclusively(self._path or self._folder / "game"):
            path = self._path or unused_name(self._folder)
            old = path.read_bytes() if path.is_file() else b""
            saved = self._saved if self._saved in old else self._saved.replace(b"\n", b"\r\n")
            before, found, after = old.rpartition(saved) if saved else (b"",) * 3
            if not found:
                before = old + b"\n\n" * (bool(old) and not old.endswith(b"\n\n"))
                after = b"\n\n"
            write_atomically(path, before + text + after)
            self._path, self._saved = path, text

    def close(self, game: ChessGame) -> None:
        if self._is_device and self._path:
            write_atomically(self._path, f"{game.pgn()}\n\n")
        elif self._is_failing:
            self._console.result(game.pgn())
        elif self._saved:
            name = shlex.quote(str(self._path))
            self._console.note(f"The game is in {self._path}.")
            self._console.note(
                f"To have it explained: hornbook chess review {name}"
                if game.ending()
                else f"To go on with it: hornbook chess play {name} -o {name}"
            )


def checked(path: str) -> str:
    """Refuse, before the first move, a file that a game cannot be added to."""
    if Destination.choose(["pgn"], "pgn", path).path is None:
        raise HornbookError("-o needs the name of a file")
    old = Path(path).read_bytes().strip() if Path(path).is_file() else b""
    if old and (b"\0" in old or not any(record.game for record in read_games(path))):
        raise HornbookError(f"will not add a game to {path}: it is not a PGN file in UTF-8")
    return path


def unused_name(folder: Path) -> Path:
    stem = time.strftime("game-%Y-%m-%d")
    names = (folder / f"{stem}-{number}.pgn" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
