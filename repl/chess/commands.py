"""The `hornbook chess` group of commands."""

import click

from repl.chess.advise import advise
from repl.chess.compare import compare
from repl.chess.perft import perft
from repl.chess.play import play
from repl.chess.review import review
from repl.chess.uci import uci


@click.group(commands=[advise, compare, perft, play, review, uci])
def chess() -> None:
    """Chess advice that gives its reasons."""
