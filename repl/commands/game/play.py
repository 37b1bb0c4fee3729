"""`hornbook game play`: a game against the search, or against a cup learner."""

from random import Random

import click

from repl.commands import Status
from repl.commands.game.opening import open_game, seat_named, with_game
from repl.console import Console
from repl.halting import refusing_halt
from repl.options import Setup, positive, seconds

SECONDS = 4.0


@click.command()
@click.option("--seat", metavar="SEAT", help="Yours: first, second or a player's name [first].")
@click.option("--time", type=seconds, metavar="SECONDS", help=f"For a move or hint [{SECONDS:g}].")
@click.option("--depth", type=positive, metavar="N", help="Look N moves ahead instead.")
@click.option("--cups", "path", metavar="FILE", help="Play the learner that was saved in FILE.")
@click.option("--seed", type=int, metavar="N", help="Make the learner's draws repeatable.")
@with_game
@click.pass_obj
def play(
    console: Console,
    seat: str | None,
    time: float | None,
    depth: int | None,
    path: str | None,
    seed: int | None,
    changes: tuple[str, ...],
    state: str | None,
    setup: Setup,
) -> Status:
    """Play a game against Hornbook, which gives the reason for each of its moves.

    \b
    Examples: hornbook game play tictactoe --seat second
              hornbook game play nim --set piles=1,3,5,7 --set misere
    """
    from inference.games.cup_files import read_cups
    from inference.games.thinking import Thinker
    from kb.sources import open_source
    from repl.commands.game.match import Match

    with refusing_halt():
        game, start = open_game(console, setup, changes, state)
        game.deadline = float("inf")  # a person may take any time
        cups = None if path is None else read_cups(game, open_source(path))
        own = game.mover(start) if seat is None else seat_named(game, start, seat)
        thinker = Thinker(game, time or SECONDS, depth)
        Match(console, game, start, own, thinker, cups, Random(seed)).run()
    return Status.SUCCESS
