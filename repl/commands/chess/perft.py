"""`hornbook chess perft`: count the legal lines from a position."""

import json

import click

import chess_expert
from chess_expert import DEFAULT_PERFT_DEPTH
from repl.commands.chess.arguments import given_position
from repl.console import Console


@click.command()
@click.argument("position", nargs=-1)
@click.option(
    "--depth", type=int, default=DEFAULT_PERFT_DEPTH, show_default=True, help="Plies to count."
)
@click.option("--divide", is_flag=True, help="Give the count for each first move too.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.pass_obj
def perft(console: Console, position: tuple[str, ...], depth: int, divide: bool, form: str) -> None:
    """Count the legal lines of play, to check a move generator.

    POSITION is a FEN, an EPD line, moves or a PGN file; the initial position by default.
    """
    if len(position) == 1 and position[0].isdecimal():
        raise click.UsageError(f"give the depth as --depth {position[0]}")
    given = given_position(position)
    for note in given.notes:
        console.note(note)
    counts = chess_expert.perft(given, depth)
    if form == "json":
        console.result(json.dumps(counts.to_json(divide=divide)))
        return
    for move, count in counts.moves.items() if divide else ():
        console.result(f"{move.uci()}: {count}")
    console.result(str(counts.nodes))
