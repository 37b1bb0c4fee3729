"""Errors and warnings that point at a place in a source, with its line and a caret."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kb.errors import HornbookError

EXCERPT_CHARACTERS = 100  # a longer line is cut down to the part around the caret
LEAD_CHARACTERS = 60  # how much of that part may come before the caret
TAB = "    "


class Place(NamedTuple):
    """A position in a source. Lines and columns count from 1, columns in characters."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning at a place in a source.

    `width` characters of `source_line` get a caret.
    """

    place: Place
    message: str
    source_line: str = ""
    width: int = 1
    remedy: str = ""
    severity: Literal["error", "warning"] = "error"
    code: str = ""

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        heading = f"{self.place}: {label}{self.message}"
        if not self.source_line:
            return f"{heading}; {self.remedy}" if self.remedy else heading
        before, marked, after = _excerpt(self.source_line, self.place.column - 1, self.width)
        number = str(self.place.line)
        carets = " " * _cells(before) + "^" * max(1, _cells(marked))
        return (
            f"{heading}\n"
            + f"{number} | {before}{marked}{after}".rstrip()
            + f"\n{' ' * len(number)} | {carets} {self.remedy}".rstrip()
        )


class SourceError(HornbookError):
    """An error made of all the diagnostics of some sources."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def _excerpt(line: str, start: int, width: int) -> tuple[str, str, str]:
    """Return what to show of `line` before, at and after the caret."""
    first = max(0, min(start - LEAD_CHARACTERS, len(line) - EXCERPT_CHARACTERS))
    last = first + EXCERPT_CHARACTERS
    end = min(start + width, last)
    return (
        ("..." if first else "") + _visible(line[first:start]),
        _visible(line[start:end]),
        _visible(line[end:last]) + ("..." if last < len(line) else ""),
    )


def _visible(text: str) -> str:
    """Replace whatever a terminal would obey or hide, so that the caret lines up."""
    return "".join(
        TAB if char == "\t" else char if char.isprintable() else " " if char.isspace() else "\ufffd"
        for char in text
    )


def _cells(text: str) -> int:
    """Return how many terminal columns `text` fills."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me")
    )
