"""`hornbook chess advise`: explained advice on one position, or on a list of them."""

import json

import click

from chess_expert.expert import Budget, advise_on
from chess_expert.knowledge import Knowledge
from chess_expert.rulebook import Rulebook
from chess_expert.views import text
from chess_expert.warming import warmed
from repl import streams
from repl.commands.chess.batches import Request, advise_each
from repl.commands.chess.inputs import given_position
from repl.commands.chess.options import knowledge_options
from repl.commands.chess.painting import can_paint
from repl.console import Console
from repl.jobs import Crew, job_options


@click.command()
@click.argument("position", nargs=-1)
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For the whole answer [1].")
@click.option("--depth", type=int, metavar="N", help="Search N plies deep, however long it takes.")
@click.option("--nodes", type=int, metavar="N", help="Search N moves, however long it takes.")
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
    no_search: bool,
    move: str | None,
    why: bool,
    agents: bool,
    terms: bool,
    game: int | None,
    at: str | None,
    knowledge: Knowledge,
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
    budget = Budget(seconds, depth, nodes, search=not no_search)
    if source is not None:
        if position or (game, at) != (None, None):
            raise click.UsageError("--input takes the place of POSITION, --game and --at")
        if form == "html":
            raise click.UsageError("--format html makes a page of one position, not of --input")
        if (terms or why or agents) and form == "text":
            extra = "--terms" if terms else "--why" if why else "--agents"
            raise click.UsageError(f"{extra} does not fit on the one line of --input --format text")
        crew = Crew(jobs, scheduler)
        knowledge = knowledge if crew.is_local else knowledge.portable()
        request = Request(knowledge, budget, move, form == "text", terms, why, agents)
        advise_each(console, source, request, crew)
        return
    if (jobs, scheduler) != (None, None):
        raise click.UsageError("--jobs and --scheduler share out the positions of --input")
    setting = given_position(position, game, at)
    rulebook = Rulebook(knowledge)
    if (budget.search or knowledge.rules) and (seconds or not (depth or nodes)):
        warmed(rulebook, setting.board)
    advice = advise_on(rulebook, setting, budget, move, why=why, agents=agents)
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
        console.result(text.as_text(advice, colour=can_paint()))
