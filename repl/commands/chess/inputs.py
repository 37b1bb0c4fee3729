"""Where a chess command's positions and games come from: its arguments, a file or a pipe."""

import io
import sys
from collections.abc import Iterable

from chess import STARTING_FEN

from chess_expert.reading import Setting, position_in, read_lines, read_position
from chess_expert.reading.files import decoded

STANDARD_INPUT = "standard input"


def opened(source: str) -> tuple[Iterable[str], str]:
    """Return the lines of a file, or of standard input for `-`, and a name for messages."""
    if source != "-":
        return read_lines(source), source
    pipe = getattr(sys.stdin, "buffer", None)
    lines = decoded(pipe, STANDARD_INPUT) if isinstance(pipe, io.BufferedReader) else sys.stdin
    return lines, STANDARD_INPUT


def given_position(
    words: tuple[str, ...], game: int | None = None, at: str | None = None
) -> Setting:
    """Read a POSITION argument, which the shell may have split into words."""
    if words == ("-",):
        return position_in(*opened("-"), game, at)
    return read_position(" ".join(words) if words else STARTING_FEN, game, at)
