"""`hornbook chess advise`: explained advice on one position, or on a list of them."""

import json
import sys
from collections.abc import Iterable

import click
from chess import STARTING_FEN

from chess_expert.errors import PositionError
from chess_expert.expert import Budget, advise_on
from chess_expert.reading import read_line, read_position, read_text
from chess_expert.rulebook import Rulebook
from repl import streams
from repl.console import Console


@click.command()
@click.argument("position", nargs=-1)
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For the whole answer [1].")
@click.option("--depth", type=int, metavar="N", help="Search N plies deep, however long it takes.")
@click.option("--nodes", type=int, metavar="N", help="Search N moves, however long it takes.")
@click.option("--no-search", is_flag=True, help="Ask the rules alone.")
@click.option("--move", metavar="MOVE", help="Judge this move too.")
@click.option("--game", type=int, metavar="N", help="Take the Nth game of a PGN file.")
@click.option("--at", metavar="23b", help="Go to this move of the game, and judge what was played.")
@click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some.")
@click.option("--input", "source", metavar="FILE", help="A position a line; - is standard input.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), help="[text; json with --input]"
)
@click.pass_obj
def advise(
    console: Console,
    position: tuple[str, ...],
    seconds: float | None,
    depth: int | None,
    nodes: int | None,
    no_search: bool,
    move: str | None,
    game: int | None,
    at: str | None,
    rules: tuple[str, ...],
    source: str | None,
    form: str | None,
) -> None:
    """Say what to play, and why.

    POSITION is a FEN, an EPD line, moves (1. e4 e5) or a PGN file; the initial position by default.
    """
    if no_search and (depth, nodes) != (None, None):
        raise click.UsageError("--no-search leaves nothing for --depth or --nodes to limit")
    budget = Budget(seconds, depth, nodes, search=not no_search)
    if source is not None:
        if position or (game, at) != (None, None):
            raise click.UsageError("--input takes the place of POSITION, --game and --at")
        advise_each(console, source, Rulebook(rules), budget, move, as_text=form == "text")
        return
    setting = read_position(" ".join(position) if position else STARTING_FEN, game, at)
    advice = advise_on(Rulebook(rules), setting, budget, move)
    for note in advice.notes:
        console.note(note)
    console.result(json.dumps(advice.to_json()) if form == "json" else str(advice))


def advise_each(
    console: Console,
    source: str,
    rulebook: Rulebook,
    budget: Budget,
    move: str | None,
    *,
    as_text: bool,
) -> None:
    """Answer each line as soon as it is read. A bad one is answered with its error."""
    name = "standard input" if source == "-" else source
    told: set[str] = set()
    bad, answered = [], 0
    for number, line in enumerate(lines_of(source), 1):
        if not line.strip():
            continue
        try:
            advice = advise_on(rulebook, read_line(line), budget, move)
        except PositionError as error:
            bad.append(f"{name}:{number}: {error}")
            console.result(f"error: {error}" if as_text else json.dumps({"error": str(error)}))
            continue
        answered += 1
        for note in advice.notes:
            if note not in told:
                console.note(note)
                told.add(note)
        console.result(advice.summary() if as_text else json.dumps(advice.to_json()))
    if bad:
        more = f" (the first of {len(bad)} bad lines)" if len(bad) > 1 else ""
        raise PositionError(bad[0] + more)
    if not answered:
        console.note(f"{name} has no positions")


def lines_of(source: str) -> Iterable[str]:
    if source != "-":
        return read_text(source).split("\n")
    streams.read_as_saved()
    return sys.stdin
