"""`hornbook chess play`: a game against the expert, who coaches as it goes."""

from random import Random

import click

from chess_expert.expert import Budget
from chess_expert.knowledge import Knowledge
from chess_expert.reading.fen import require_possible_check
from chess_expert.rulebook import Rulebook
from chess_expert.sparring import FULL, Sparring
from chess_expert.steps import STEPS
from chess_expert.warming import warmed
from repl.chess.inputs import given_position
from repl.chess.options import knowledge_options
from repl.chess.scoresheet import Scoresheet
from repl.chess.sitting import Sitting, level_named
from repl.console import Console


@click.command()
@click.argument("position", nargs=-1)
@click.option("--side", type=click.Choice(["white", "black"]), help="Yours [the side to move].")
@click.option(
    "--level", default=FULL, metavar="LEVEL", help=f"1 to 7, or {', '.join(STEPS)} [full]."
)
@click.option(
    "--time", "seconds", type=float, metavar="SECONDS", help="For a full move or hint [1]."
)
@click.option("--nodes", type=int, metavar="N", help="Search N moves instead.")
@click.option("--seed", type=int, metavar="N", help="Make the lower levels repeatable.")
@click.option("--name", default="You", metavar="NAME", help="Yours, for the saved game.")
@click.option("--no-warnings", is_flag=True, help="Let blunders stand.")
@click.option("-o", "--output", metavar="FILE", help="Add the game to FILE [a new file here].")
@knowledge_options
@click.pass_obj
def play(
    console: Console,
    position: tuple[str, ...],
    side: str | None,
    level: str,
    seconds: float | None,
    nodes: int | None,
    seed: int | None,
    name: str,
    no_warnings: bool,
    output: str | None,
    knowledge: Knowledge,
) -> None:
    """Play against the expert, from the start or from POSITION: a FEN, moves or a PGN file."""
    budget, level = Budget(seconds, nodes=nodes), level_named(level)
    if position == ("-",):
        raise click.UsageError("your moves come from standard input, so the position cannot")
    setting = given_position(position)
    require_possible_check(setting.board)
    sheet = Scoresheet(output, console)
    rulebook = warmed(Rulebook(knowledge))
    for note in (*setting.notes, *rulebook.take_notes()):
        console.note(note)
    colour = setting.board.turn if side is None else side == "white"
    name = " ".join(name.split())
    game = Sparring(
        rulebook, setting.board, colour, level, budget, Random(seed), name, console.note
    )
    try:
        Sitting(game, console, sheet, warns=not no_warnings).run()
    finally:
        sheet.close(game)
