"""`hornbook chess compare`: the classic steps of chess programming, on one position."""

import json

import click

from chess_expert import COMPARE_SECONDS, DEFAULT_DEPTH, LevelResult, compare_levels
from repl.commands import Status
from repl.commands.chess.arguments import Searching, given_position, search_options
from repl.console import Console

ROW = "{:<12}  {:<7}  {:>11}  {:>5}  {:>10}  {:>7}  {}"
HEADINGS = ("step", "move", "score", "depth", "nodes", "seconds", "idea")


@click.command()
@click.argument("position", nargs=-1)
@click.option("--depth", default=DEFAULT_DEPTH, metavar="N", help=f"In plies [{DEFAULT_DEPTH}].")
@click.option("--seed", default=1, metavar="N", help="Decides among equally good moves [1].")
@click.option(
    "--time",
    "limit",
    type=float,
    default=COMPARE_SECONDS,
    metavar="SECONDS",
    help=f"Cut off a step that takes longer [{COMPARE_SECONDS}].",
)
@search_options
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.pass_obj
def compare(
    console: Console,
    position: tuple[str, ...],
    depth: int,
    seed: int,
    limit: float,
    searching: Searching,
    form: str,
) -> Status:
    """Compare algorithms, from a random move to the full search.

    POSITION is a FEN, an EPD line, moves or a PGN file; the initial position by default.
    """
    given = given_position(position)
    results = compare_levels(given, depth=depth, seed=seed, time=limit, **searching)
    for note in given.notes:
        console.note(note)
    cut_off = []
    for index, result in enumerate(results):
        if form == "text" and index == 0:
            console.result(ROW.format(*HEADINGS))
        console.result(json.dumps(result.to_json()) if form == "json" else as_row(result))
        if result.cut_off:
            cut_off.append(result.level)
    if cut_off:
        console.note(
            f"The comparison is incomplete: {', '.join(cut_off)} did not finish depth {depth} "
            f"in {limit:g} s. Give a smaller --depth or more --time."
        )
    return Status.ERROR if cut_off else Status.SUCCESS


def as_row(result: LevelResult) -> str:
    return ROW.format(
        result.level,
        result.san or "-",
        str(result.score or "-"),
        result.depth,
        f"{result.nodes:,}",
        f"{result.seconds:.3f}",
        "(cut off)" if result.cut_off else result.idea,
    )
