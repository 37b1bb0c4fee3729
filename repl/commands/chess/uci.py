"""`hornbook chess uci`: the engine of a chess program."""

import sys
from contextlib import suppress
from threading import Thread

import click

from chess_expert.knowledge import Knowledge
from chess_expert.rulebook import Rulebook
from chess_expert.uci import Inbox, Server
from repl import streams
from repl.commands.chess.options import knowledge_options
from repl.console import Console


@click.command()
@knowledge_options
@click.pass_obj
def uci(console: Console, knowledge: Knowledge) -> None:
    """Serve a chess program over the Universal Chess Interface.

    Give the program this command as its engine. The reason for each move is an `info string`.
    """
    from repl.cli import version

    rulebook = Rulebook(knowledge)
    for note in rulebook.take_notes():
        console.note(note)
    if sys.stdin.isatty():
        console.note("Waiting for UCI commands, such as `go depth 10`. `quit` ends.")
    streams.write_utf8()
    inbox = Inbox()
    Thread(target=listen, args=[inbox], daemon=True).start()
    Server(version().capitalize(), rulebook, inbox, console.result).serve()


def listen(inbox: Inbox) -> None:
    """Pass on standard input, through a stream of its own.

    Python aborts if it has to close `sys.stdin` at exit while a thread is reading from it.
    """
    try:
        with (
            suppress(OSError),
            open(
                sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
            ) as lines,
        ):
            for line in lines:
                inbox.put(line)
    finally:
        inbox.close()
