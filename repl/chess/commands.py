"""The `hornbook chess` group of commands."""

import click

from repl.chess.advise import advise
from repl.chess.perft import perft


@click.group(commands=[advise, perft])
def chess() -> None:
    """Chess advice that gives its reasons."""
