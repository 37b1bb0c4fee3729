"""`hornbook chess perft`: count the legal lines from a position."""

import json

import click

from chess_expert import search
from repl.commands.chess.inputs import given_position
from repl.console import Console

DEFAULT_DEPTH = 4


@click.command()
@click.argument("position", nargs=-1)
@click.option("--depth", type=int, default=DEFAULT_DEPTH, show_default=True, help="Plies to count.")
@click.option("--divide", is_flag=True, help="Give the count for each first move too.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.pass_obj
def perft(console: Console, position: tuple[str, ...], depth: int, divide: bool, form: str) -> None:
    """Count the legal lines of play, to check a move generator.

    POSITION is a FEN, an EPD line, moves or a PGN file; the initial position by default.
    """
    if len(position) == 1 and position[0].isdecimal():
        raise click.UsageError(f"give the depth as --depth {position[0]}")
    setting = given_position(position)
    for note in setting.notes:
        console.note(note)
    counts = {move.uci(): count for move, count in search.perft(setting.board, depth).items()}
    counts = dict(sorted(counts.items()))
    total = sum(counts.values())
    if form == "json":
        answer = {"fen": setting.board.fen(), "depth": depth, "nodes": total}
        console.result(json.dumps({**answer, "moves": counts} if divide else answer))
        return
    for move, count in counts.items() if divide else ():
        console.result(f"{move}: {count}")
    console.result(str(total))
