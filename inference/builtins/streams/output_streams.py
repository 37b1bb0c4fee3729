"""Output streams: to the console, to a file and to memory."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from typing import TextIO

from inference.builtins.streams.stream import CODECS, Stream, column_after
from inference.errors import representation_error, resource_error


class Output(Stream):
    """The base class of output streams. It counts the characters, lines and columns written."""

    mode = "write"

    def __init__(self) -> None:
        super().__init__()
        self.characters = self.column = 0
        self.line = 1

    def write(self, text: str) -> None:
        self._deliver(text)
        self.characters += len(text)
        if text.isprintable():
            self.column += len(text)
        elif text == "\n":
            self.line += 1
            self.column = 0
        else:
            self.line += text.count("\n")
            self.column = column_after(self.column, text)

    def _deliver(self, text: str) -> None:
        raise NotImplementedError

    def current_column(self) -> int:
        return self.column

    def flush(self) -> None:
        """Write out any buffered text."""

    @contextmanager
    def styled(self, codes: list[int]) -> Iterator[None]:
        """Have a terminal show what is written meanwhile in ANSI styles, which take no columns."""
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if not (codes and wanted and self.is_terminal()):
            yield
            return
        self._deliver(f"\x1b[{';'.join(map(str, codes))}m")
        try:
            yield
        finally:
            self._deliver("\x1b[0m")

    def position(self) -> tuple[int, int, int, int]:
        return self.characters, self.line, self.current_column(), self.characters


class ConsoleOutput(Output):
    """The standard output or error stream.

    Text written to the stream `first` comes out before any of this one's. A front end that finishes
    the program's incomplete lines itself shows that by giving its file a `mid_line` attribute.
    """

    def __init__(self, given: TextIO | None, name: str, first: Output | None = None) -> None:
        """Write to `given`, or else to whatever `sys` has under `name` at the time."""
        super().__init__()
        self._given = given
        self._name = name
        self._first = first

    def _target(self) -> TextIO:
        return self._given or getattr(sys, self._name)

    def _deliver(self, text: str) -> None:
        target = self._given or self._target()
        if self.column and not getattr(target, "mid_line", True):
            self.column = 0
        if self._first:
            self._first.flush()
        try:
            target.write(text)
        except BrokenPipeError:
            raise
        except UnicodeError:
            raise representation_error("encoding") from None
        except (OSError, ValueError) as error:
            raise self.failure(error) from None

    def current_column(self) -> int:
        return self.column if getattr(self._target(), "mid_line", True) else 0

    def flush(self) -> None:
        try:
            self._target().flush()
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            raise self.failure(error) from None

    def is_terminal(self) -> bool:
        return self._target().isatty()

    def note_echo(self) -> None:
        """Note that the terminal has ended the line, by echoing what was typed."""
        target = self._target()
        if target.isatty():
            self.column = 0
            if hasattr(target, "mid_line"):
                target.mid_line = False


class FileOutput(Output):
    """An output stream on a file. Text written to the stream `first` comes out before its own."""

    file: BufferedIOBase

    def __init__(self, file: BufferedIOBase, mode: str, first: Output | None = None) -> None:
        super().__init__()
        self._first = first
        self.file = file
        self.mode = mode

    def write_mark(self) -> None:
        """Write a byte order mark, which takes no column, unless the file has begun already."""
        if not self.position()[3]:
            self._deliver("\ufeff")

    def _deliver(self, text: str) -> None:
        if self.newline == "dos" and not self.binary:
            text = text.replace("\n", "\r\n")
        if self._first:
            self._first.flush()
        try:
            self.file.write(text.encode(CODECS[self.encoding]))
        except UnicodeError:
            raise representation_error("encoding") from None
        except OSError as error:
            raise self.failure(error) from None
        if self.buffer == "false" or (self.buffer == "line" and "\n" in text):
            self.flush()

    def flush(self) -> None:
        if self._first:
            self._first.flush()
        try:
            self.file.flush()
        except OSError as error:
            raise self.failure(error) from None

    def position(self) -> tuple[int, int, int, int]:
        offset = self.file.tell() if self.file.seekable() else self.characters
        return self.characters, self.line, self.column, offset

    def size(self) -> int:
        self.flush()
        return os.fstat(self.file.fileno()).st_size

    def move_to(self, characters: int, line: int, column: int, offset: int) -> None:
        try:
            self.file.seek(offset)
        except (OSError, ValueError, OverflowError) as error:
            raise self.failure(error) from None
        self.characters, self.line, self.column = characters, line, column


class MemoryOutput(Output):
    """An output stream that collects its text in memory, up to `room` characters."""

    BYTES_PER_PIECE = 8

    def __init__(self, room: int) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._room = room

    def _deliver(self, text: str) -> None:
        self._room -= len(text) + self.BYTES_PER_PIECE
        if self._room < 0:
            raise resource_error("memory")
        self._pieces.append(text)

    @property
    def text(self) -> str:
        return "".join(self._pieces)


class NullOutput(Output):
    """An output stream that discards its text."""

    def _deliver(self, text: str) -> None:
        """Drop the text."""
