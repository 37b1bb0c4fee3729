"""Print results, notes and errors, each to its stream and in its colour."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import TextIO, cast

from kb.errors import HornbookError
from repl import deferred
from repl.backlog import Backlog

RESET_STYLE = "\x1b[0m"  # it may follow the end of a line, and starts no new one
PROMPT_ROWS = 100  # that even a pipe or a file gets one by one


class Console:
    """Writes results to standard output and everything else to standard error."""

    def __init__(self, *, debug: bool = False) -> None:
        self.debug = debug
        self._backlog = Backlog()
        self._program = _ProgramOutput(self._backlog)

    @property
    def program_output(self) -> TextIO:
        """Standard output as a Prolog program gets it, so that results can start on a new line."""
        return cast(TextIO, self._program)

    @property
    def program_errors(self) -> TextIO:
        """Standard error as a Prolog program gets it, so that it stays in order with results."""
        return cast(TextIO, _ProgramErrors(self._backlog))

    def result(self, text: str) -> None:
        """Write a line of the result at once, since the next may be long in coming."""
        self.write(f"{text}\n")

    def write(self, lines: str) -> None:
        """Write part of the result at once. The lines must have their own line ends."""
        self.end_line()
        self._backlog.pass_on()
        sys.stdout.write(lines)
        sys.stdout.flush()

    def write_each(self, rows: Iterable[str]) -> None:
        """Write rows as they come: at once if they are few or on a terminal, and else in blocks."""
        rows, written = iter(rows), 0
        for row in islice(rows, None if sys.stdout.isatty() else PROMPT_ROWS):
            self.write(row)
            written += 1
        if written < PROMPT_ROWS or sys.stdout.isatty():
            return
        backlog, program = self._backlog, self._program
        with backlog.delivering():
            for row in rows:
                if program.mid_line:
                    self.end_line()
                backlog.add(row)

    def note(self, text: str) -> None:
        """Say something that is neither a result nor an error."""
        self._write_stderr(
            deferred.click.style(text, dim=True) if wants_colour(sys.stderr) else text
        )

    def error(self, error: BaseException) -> None:
        """Report an error or an interrupt, with any notes that were added to it."""
        if self.debug:
            self._write_stderr("".join(deferred.format_exception(error)).rstrip())
        heading, *rest = describe(error).split("\n")
        if wants_colour(sys.stderr):
            heading = deferred.click.style(heading, fg="red")
        if isinstance(error, KeyboardInterrupt) and sys.stderr.isatty():
            heading = f"\r{heading}"  # over the ^C that the terminal has echoed
        self._write_stderr("\n".join([heading, *rest, *getattr(error, "__notes__", ())]))

    def end_line(self) -> None:
        """Finish a line that the program left open."""
        if self._program.mid_line:
            self._program.write("\n")

    def _write_stderr(self, text: str) -> None:
        # On a shared terminal the two streams must come out in order, and not on one line.
        self._backlog.pass_on()
        sys.stdout.flush()
        if self._program.mid_line and sys.stdout.isatty() and sys.stderr.isatty():
            self.end_line()
        with suppress(OSError):  # there is nowhere left to say so, and the exit status still tells
            print(text, file=sys.stderr, flush=True)


def wants_colour(stream: TextIO) -> bool:
    """Say whether `stream` is a terminal whose user has not turned colour off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def describe(error: BaseException) -> str:
    """Return the message for an error, also for one that nobody foresaw."""
    if isinstance(error, HornbookError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, MemoryError):
        return "this machine has run out of memory"
    if isinstance(error, OSError):
        cause = (error.strerror or str(error)).lower()
        return f"cannot use {error.filename}: {cause}" if error.filename else f"I/O error: {cause}"
    return (
        f"internal error: {type(error).__name__}: {error}\n"
        "This is a bug in Hornbook. Run it again with --debug to see where."
    )


class _ProgramOutput(io.TextIOBase):
    """Standard output, remembering whether its last line is open."""

    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self.mid_line = False

    def write(self, text: str) -> int:
        self._backlog.pass_on()
        if text and text != RESET_STYLE:
            self.mid_line = not text.endswith("\n")
        return sys.stdout.write(text)

    def flush(self) -> None:
        self._backlog.pass_on()
        if not sys.stdout.closed:
            sys.stdout.flush()

    def close(self) -> None:
        """Leave standard output alone: it outlives this view of it."""

    def isatty(self) -> bool:
        return sys.stdout.isatty()


class _ProgramErrors:
    """Standard error, which may lead to the same place as the results that are held back."""

    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog

    def write(self, text: str) -> int:
        self._backlog.pass_on()
        return sys.stderr.write(text)

    def flush(self) -> None:
        self._backlog.pass_on()
        sys.stderr.flush()

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)


def version() -> str:
    """Return the name and version of the program, and the form in which its kernels run."""
    form = "compiled" if deferred.inference.COMPILED else "interpreted"
    return f"hornbook {deferred.version('hornbook')} ({form})"
