"""`hornbook chess advise`: explained advice on one position, or on a list of them."""

import json
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import click

from chess_expert import AdviceRow, Expert, KnowledgeFiles, PositionError, advise_each
from repl import streams
from repl.commands.chess.arguments import (
    Searching,
    given_position,
    has_colour_board,
    knowledge_options,
    opened,
    search_options,
)
from repl.console import Console
from repl.jobs import job_options


@click.command()
@click.argument("position", nargs=-1)
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For the whole answer [1].")
@click.option("--depth", type=int, metavar="N", help="Search N plies deep, however long it takes.")
@click.option("--nodes", type=int, metavar="N", help="Search N moves, however long it takes.")
@search_options
@click.option("--no-search", is_flag=True, help="Ask the rules alone.")
@click.option("--move", metavar="MOVE", help="Judge this move too.")
@click.option("--why", is_flag=True, help="Show each reason's proof, down to the board's facts.")
@click.option("--agents", is_flag=True, help="Show what each piece wants.")
@click.option("--terms", is_flag=True, help="Show the largest terms of the evaluation.")
@click.option("--game", type=int, metavar="N", help="Take the Nth game of a PGN file.")
@click.option("--at", metavar="23b", help="Go to this move of the game, and judge what was played.")
@knowledge_options
@click.option("--input", "source", metavar="FILE", help="A position a line, or PGN; - is a pipe.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "html"]),
    help="[text; json with --input]",
)
@job_options
@click.pass_obj
def advise(
    console: Console,
    position: tuple[str, ...],
    seconds: float | None,
    depth: int | None,
    nodes: int | None,
    searching: Searching,
    no_search: bool,
    move: str | None,
    why: bool,
    agents: bool,
    terms: bool,
    game: int | None,
    at: str | None,
    files: KnowledgeFiles,
    source: str | None,
    form: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Say what to play, and why.

    POSITION is a FEN, an EPD line, moves (1. e4 e5) or a PGN file; the initial position by default.
    """
    if no_search and (depth, nodes) != (None, None):
        raise click.UsageError("--no-search leaves nothing for --depth or --nodes to limit")
    question: dict[str, Any] = {"time": seconds, "depth": depth, "nodes": nodes, "move": move}
    question |= {"search": not no_search, "why": why, "agents": agents, **searching}
    if source is not None:
        if position or (game, at) != (None, None):
            raise click.UsageError("--input takes the place of POSITION, --game and --at")
        if form == "html":
            raise click.UsageError("--format html makes a page of one position, not of --input")
        if (terms or why or agents) and form == "text":
            extra = "--terms" if terms else "--why" if why else "--agents"
            raise click.UsageError(f"{extra} does not fit on the one line of --input --format text")
        lines, name = opened(source)
        rows = advise_each(
            lines,
            **question,
            terms=terms,
            name=name,
            jobs=jobs,
            scheduler=scheduler,
            notify=console.note,
            **files,
        )
        with closing(rows):
            if not print_rows(console, rows, as_text=form == "text"):
                console.note(f"{name} has no positions")
        return
    if (jobs, scheduler) != (None, None):
        raise click.UsageError("--jobs and --scheduler share out the positions of --input")
    given = given_position(position, game, at)
    with closing(Expert(**files, precompile=False)) as expert:
        advice = expert.advise(given, **question)
    if terms:
        advice = advice.with_terms()
    for note in advice.notes:
        console.note(note)
    if form == "html":
        streams.write_utf8()
        console.result(advice.to_html())
    elif form == "json":
        console.result(json.dumps(advice.to_json()))
    else:
        console.result(advice.to_text(colour=has_colour_board()))


def print_rows(console: Console, rows: Iterable[AdviceRow], *, as_text: bool) -> int:
    """Print a line for each position, and each note once. Return how many there were.

    A bad position is answered with its error, and the first of those is raised at the end.
    """
    told, first_error, errors, total = set[str](), "", 0, 0
    for row in rows:
        total += 1
        if row.error:
            first_error, errors = first_error or f"{row.place}{row.error}", errors + 1
        for note in row.notes:
            if note not in told:
                told.add(note)
                console.note(note)
        console.result(str(row) if as_text else json.dumps(row.to_json()))
    if errors:
        more = f" (the first of {errors} errors)" if errors > 1 else ""
        raise PositionError(first_error + more)
    return total
