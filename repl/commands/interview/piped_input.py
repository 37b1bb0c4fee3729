"""Reading an interview's replies from a pipe or a file. `terminal` reads them from a person."""

import sys
from collections.abc import Callable, Iterable, Sequence

from repl import streams
from repl.console import Console

Offers = Callable[[str], Iterable[str]]  # gives the whole lines that may complete what is typed


class Replies:
    """Reads replies from standard input, one a line.

    Each is echoed after its question, on standard error.
    """

    is_terminal = False

    def __init__(self, console: Console, *, is_fresh: bool) -> None:
        """Standard input `is_fresh` if nothing has been read from it."""
        self._console, self._is_fresh = console, is_fresh
        self.has_replied = False

    def say(self, text: str) -> None:
        """Say something that belongs to the dialogue, and is no result."""
        self._console.note(text)

    def read(self, question: Sequence[str], offers: Offers) -> str | None:
        """Return the reply to the lines of a question, or None at the end of the input."""
        if self._is_fresh and not sys.stdin.isatty():
            streams.read_as_saved()
        self._is_fresh = False
        while (line := sys.stdin.readline()) and (not line.strip() or line.startswith("% ")):
            pass
        if not line:
            return None
        self.has_replied = True
        if question:
            self.say(f"{question[0]} {line.strip()}")
        return line.strip()
