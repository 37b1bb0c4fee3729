"""`hornbook chess uci`: the engine of a chess program."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from chess_expert import KnowledgeFiles, serve_uci
from repl import streams
from repl.commands.chess.arguments import Searching, knowledge_options, search_options
from repl.console import Console, version


@click.command()
@search_options
@knowledge_options
@click.pass_obj
def uci(console: Console, searching: Searching, files: KnowledgeFiles) -> None:
    """Serve a chess program over the Universal Chess Interface.

    Give the program this command as its engine. The reason for each move is an `info string`.
    """
    if sys.stdin.isatty():
        console.note("Waiting for UCI commands, such as `go depth 10`. `quit` ends.")
    streams.write_utf8()
    name = version().capitalize()
    serve_uci(input_lines(), console.result, name=name, notify=console.note, **searching, **files)


def input_lines() -> Iterator[str]:
    """Yield the lines of standard input, through a stream of its own.

    Python aborts if it has to close `sys.stdin` at exit while a thread is reading from it.
    """
    with (
        suppress(OSError),
        open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines,
    ):
        yield from lines
