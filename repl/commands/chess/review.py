"""`hornbook chess review`: a player's games, with each bad move explained."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from chess_expert.expert import Budget
from chess_expert.knowledge import Knowledge, is_bundled
from chess_expert.reading import games_in, read_lines
from chess_expert.reading.splitting import split_games
from chess_expert.review.formats import Format, JsonLines, Pgn
from chess_expert.review.journal import Journal, digest
from chess_expert.review.players import Player
from chess_expert.review.summary import Summary
from chess_expert.review.weighing import Effort
from chess_expert.warming import rulebook_for
from kb.errors import HornbookError
from kb.sources import Source
from repl.commands.chess.inputs import opened
from repl.commands.chess.receipts import Receipt
from repl.commands.chess.reviewing import Run
from repl.console import Console
from repl.destination import Destination, draft_of, is_replaceable, refuse_overlap, streamed
from repl.jobs import Crew, job_options
from repl.progress import Progress
from repl.signals import unwinding

FORMATS = ("pgn", "json", "html")
DEFAULTS = {"time": 0.18}  # seconds for each side's move, or about 15 s for a game of 40 moves


@click.command()
@click.argument("games")
@click.option("-o", "--output", metavar="FILE", help="Write to FILE.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="[pgn, or by FILE's extension]")
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For a move [0.18].")
@click.option("--nodes", type=int, metavar="N", help="For a move; the result is then repeatable.")
@click.option("--player", metavar="NAME", help="Sum up what this player misses most.")
@click.option(
    "--practice", "--practise", metavar="FILE", help="Write the player's mistakes as PGN exercises."
)
@click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some.")
@click.option("--resume", is_flag=True, help="Go on with a review into FILE that was stopped.")
@job_options
@click.pass_obj
def review(
    console: Console,
    games: str,
    output: str | None,
    form: str | None,
    seconds: float | None,
    nodes: int | None,
    player: str | None,
    practice: str | None,
    rules: tuple[str, ...],
    resume: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Mark the bad moves in GAMES, a PGN file or -, and say what each missed or allowed.

    \b
    Example: hornbook chess review mine.pgn --player Ann -o review.html
    """
    Budget(seconds, nodes=nodes)  # which refuses what makes no sense
    crew, destination = Crew(jobs, scheduler), Destination.choose(FORMATS, form, output)
    path = destination.path
    if resume and not (path and is_replaceable(path)):
        raise click.UsageError("--resume needs the -o FILE of the review that was stopped")
    if practice is not None and (
        player is None or not Destination.choose(["pgn"], "pgn", practice).path
    ):
        raise click.UsageError("--practice needs a file's name, and --player")
    written = [each for each in (path, practice) if each]
    journals = [f"{path}.resume"] if path else []
    refuse_overlap([games, *rules], [*written, *map(draft_of, written), *journals])
    knowledge = Knowledge(rules).portable()
    total, who = surveyed(games, None if player is None else Player(player))
    options: dict[str, Any] = {"nodes": nodes, "rules": rules_digest(knowledge)}
    if seconds is not None or nodes is not None:
        options["time"] = seconds
    receipt = None
    if path and total and all(map(is_replaceable, written)):
        receipt = Receipt(games, [options, destination.form, player], written)
        is_stopped = os.path.exists(f"{path}.resume")
        if resume and not is_stopped and (unreadable := receipt.unreadable()) is not None:
            console.note(f"{path} is finished already: there is nothing to resume")
            require_none(unreadable)
            return
    for note in rulebook_for(knowledge).take_notes():
        console.note(note)

    lines, name = opened(games)
    run = Run(
        console,
        Progress("game", total),
        format_named(destination.form),
        Summary(who) if who else None,
    )
    settings: dict[str, Any] = DEFAULTS | options
    with unwinding(), ExitStack() as stack:
        if path and is_replaceable(path):
            run.journal = Journal(Path(f"{path}.resume"), options, DEFAULTS, resume=resume)
            settings = run.journal.settings
            stack.push(run.close_journal)
            if run.journal.games:
                console.note(f"going on, with {run.journal.games:,} of the games done")
        run.write = stack.enter_context(streamed(path))
        if practice:
            run.write_exercise = stack.enter_context(streamed(practice))
        effort = Effort(settings["time"], settings["nodes"])
        run.review(games_in(lines, name), os.path.basename(name), effort, knowledge, crew)
    if run.summary and not run.summary.games:
        raise HornbookError(f"{name} has no readable game by {player!r}")
    if receipt:
        receipt.write(run.unreadable)
    if run.summary and (path or destination.form == "pgn"):
        (console.result if path else console.note)(str(run.summary))
    require_none(run.unreadable)


def rules_digest(knowledge: Knowledge) -> str:
    """Only the user's own rules count, since the bundled ones change with Hornbook."""
    sources = [each for each in knowledge.rules if isinstance(each, Source)]
    return digest(repr([each.text for each in sources if not is_bundled(each.label)]))


def require_none(unreadable: int) -> None:
    if unreadable:
        raise HornbookError(f"{unreadable} of the games could not be read; the rest are reviewed")


def surveyed(games: str, player: Player | None) -> tuple[int | None, Player | None]:
    """Count the games and find the player before any work is done, unless it is a pipe."""
    if games == "-" or (os.path.exists(games) and not os.path.isfile(games)):
        return None, player
    total, names = 0, set[str]()
    for written in split_games(read_lines(games), games):
        total += 1
        if player:
            names.update(filter(None, map(written.tag, ("White", "Black"))))
    if not total:
        raise HornbookError(f"{games} holds no game")
    return total, player and player.among(names, games)


def format_named(name: str) -> Format:
    if name == "html":
        from chess_expert.review.page import Page

        return Page()
    return Pgn() if name == "pgn" else JsonLines()
