"""The `hornbook game` group of commands."""

import click

from repl.commands.game.learn import learn
from repl.commands.game.play import play
from repl.commands.game.solve import solve


@click.group(commands=[solve, play, learn])
def game() -> None:
    """Solve, play or learn a game that is defined by rules.

    SOURCE is a game file, or one of the bundled games: tictactoe, nim and connect_four.
    """
