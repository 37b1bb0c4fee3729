"""`hornbook chess play`: a game against the expert, who coaches as it goes."""

import os
from contextlib import suppress
from random import Random

import click
from chess.pgn import Game

from chess_expert.errors import PositionError
from chess_expert.expert import Budget
from chess_expert.knowledge import Knowledge
from chess_expert.reading import Record, Setting, read_games
from chess_expert.reading.fen import require_possible_check, side_name
from chess_expert.sparring import FULL, Sparring, opponent_in
from chess_expert.steps import STEPS
from chess_expert.warming import rulebook_for
from repl.commands.chess.inputs import given_position
from repl.commands.chess.options import knowledge_options
from repl.commands.chess.scoresheet import Scoresheet
from repl.commands.chess.sitting import Sitting, level_named
from repl.console import Console
from repl.signals import unwinding


@click.command()
@click.argument("position", nargs=-1)
@click.option(
    "--side",
    type=click.Choice(["white", "black"], case_sensitive=False),
    help="Yours [the side to move].",
)
@click.option("--level", metavar="LEVEL", help=f"1 to 7, or {', '.join(STEPS)} [full].")
@click.option(
    "--time", "seconds", type=float, metavar="SECONDS", help="For a full move or hint [1]."
)
@click.option("--nodes", type=int, metavar="N", help="Search N moves instead.")
@click.option("--seed", type=int, metavar="N", help="Make the lower levels repeatable.")
@click.option("--name", metavar="NAME", help="Yours, for the saved game [You].")
@click.option("--game", "number", type=int, metavar="N", help="Take the Nth game of a PGN file.")
@click.option("--at", metavar="23b", help="Start before this move of the game.")
@click.option("--no-warnings", is_flag=True, help="Let blunders stand.")
@click.option("-o", "--output", metavar="FILE", help="Add the game to FILE [a new file here].")
@knowledge_options
@click.pass_obj
def play(
    console: Console,
    position: tuple[str, ...],
    side: str | None,
    level: str | None,
    seconds: float | None,
    nodes: int | None,
    seed: int | None,
    name: str | None,
    number: int | None,
    at: str | None,
    no_warnings: bool,
    output: str | None,
    knowledge: Knowledge,
) -> None:
    """Play against the expert, from the start or from POSITION: a FEN, moves or a PGN file."""
    budget, level = Budget(seconds, nodes=nodes), level and level_named(level)
    if position == ("-",):
        raise click.UsageError("your moves come from standard input, so the position cannot")
    source, record, earlier = " ".join(position), Game(), ""
    saved = adjourned(source, number) if at is None else None
    if saved and saved.game and (opponent := opponent_in(saved.game)):
        record, setting = saved.game, Setting(saved.game.end().board(), notes=tuple(saved.notes))
        colour, level = not opponent[0], level or opponent[1]
        name = name or record.headers[side_name(colour)]
        if output and os.path.exists(output) and os.path.samefile(source, output):
            earlier = saved.text
    else:
        setting = given_position(position, number, at)
        colour = setting.board.turn
    require_possible_check(setting.board)
    sheet = Scoresheet(output, console, earlier)
    rulebook = rulebook_for(knowledge)
    for note in (*setting.notes, *rulebook.take_notes()):
        console.note(note)
    game = Sparring(
        rulebook,
        setting.board,
        side=colour if side is None else side == "white",
        level=level or FULL,
        budget=budget,
        dice=Random(seed),
        name=" ".join((name or "").split()) or "You",
        notify=console.note,
        record=record,
    )
    sheet.open(game)
    with unwinding():
        try:
            Sitting(game, console, sheet, warns=not no_warnings).run()
        finally:
            sheet.close(game)


def adjourned(source: str, number: int | None) -> Record | None:
    """Return a file's last unfinished game against the expert, or its game `number` if so."""
    found = None
    if os.path.isfile(source):
        with suppress(PositionError):  # it is then read as a position, which tells the fault
            for record in read_games(source):
                if number in (None, record.number) and record.game and opponent_in(record.game):
                    found = record
                if number == record.number:
                    break
    return found
