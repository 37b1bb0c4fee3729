"""What the chess commands share: reading POSITION and files, their options, and colour."""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypedDict, TypeVar

import click
from chess import STARTING_FEN

from chess_expert import (
    GivenPosition,
    KnowledgeFiles,
    SeveralPositions,
    position_in,
    read_lines,
    read_position,
    stream_lines,
)
from repl.console import wants_colour
from repl.signals import unwinding

Result = TypeVar("Result")

STANDARD_INPUT = "standard input"

KNOWLEDGE_OPTIONS = (  # one for each key of KnowledgeFiles, under its name
    click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some."),
    click.option("--openings", metavar="FILE", help="Name openings by a table such as Lichess's."),
    click.option("--book", metavar="FILE", help="Follow a Polyglot opening book."),
    click.option("--cases", metavar="FILE", help="Use your own endgame cases, and add new ones."),
    click.option("--syzygy", metavar="FOLDER", help="Play endings by these Syzygy tablebases."),
)


class Searching(TypedDict, total=False):
    """The keywords that say who searches, for any call that does."""

    threads: int | None
    verifier: str | None


def opened(source: str) -> tuple[Iterable[str], str]:
    """Return the lines of a file, or of standard input for `-`, and a name for messages."""
    if source != "-":
        return read_lines(source), source
    pipe = getattr(sys.stdin, "buffer", None)
    lines = stream_lines(pipe, STANDARD_INPUT) if isinstance(pipe, io.BufferedReader) else sys.stdin
    return lines, STANDARD_INPUT


def given_position(
    words: tuple[str, ...], game: int | None = None, at: str | None = None
) -> GivenPosition:
    """Read a POSITION argument, which the shell may have split into words."""
    try:
        if words == ("-",):
            return position_in(*opened("-"), game, at)
        return read_position(" ".join(words) if words else STARTING_FEN, game, at)
    except SeveralPositions as error:
        error.add_note("For advice on each, give the list with --input.")
        raise


def knowledge_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, and hand them to the command as its one argument `files`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> None:
        given = {name: options.pop(name) for name in KnowledgeFiles.__annotations__}
        command(*arguments, files=given, **options)

    for option in reversed(KNOWLEDGE_OPTIONS):
        option(gathered)
    return gathered


def search_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add `--threads` and `--verifier`, which the command gets as its argument `searching`."""

    @click.option("--threads", type=int, metavar="N", help="For a search that a time limits.")
    @click.option("--verifier", metavar="PROGRAM", help="Let this UCI engine do the searching.")
    @wraps(command)
    def gathered(
        *arguments: Any, threads: int | None, verifier: str | None, **options: Any
    ) -> Result:
        with unwinding() if verifier else nullcontext():  # so that the engine has gone before we do
            return command(
                *arguments, searching=Searching(threads=threads, verifier=verifier), **options
            )

    return gathered


def has_colour_board() -> bool:
    """Say whether standard output takes both colours and chess figures."""
    return wants_colour(sys.stdout) and (sys.stdout.encoding or "").lower().startswith("utf")
