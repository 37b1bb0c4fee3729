"""`hornbook chess play`: a game against the expert, who coaches as it goes."""

import click
from chess import STARTING_FEN

from chess_expert import LEVELS, ChessGame, KnowledgeFiles
from kb.support.atomic_files import is_same_file
from repl.commands.chess.arguments import Searching, knowledge_options, search_options
from repl.commands.chess.play_session import PlaySession
from repl.commands.chess.scoresheet import Scoresheet
from repl.console import Console
from repl.signals import unwinding


@click.command()
@click.argument("position", nargs=-1)
@click.option(
    "--side",
    type=click.Choice(["white", "black"], case_sensitive=False),
    help="Yours [the side to move].",
)
@click.option("--level", metavar="LEVEL", help=f"1 to 7, or {', '.join(LEVELS)} [full].")
@click.option(
    "--time", "seconds", type=float, metavar="SECONDS", help="For a full move or hint [1]."
)
@click.option("--nodes", type=int, metavar="N", help="Search N moves instead.")
@search_options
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
    searching: Searching,
    seed: int | None,
    name: str | None,
    number: int | None,
    at: str | None,
    no_warnings: bool,
    output: str | None,
    files: KnowledgeFiles,
) -> None:
    """Play against the expert, from the start or from POSITION: a FEN, moves or a PGN file."""
    if position == ("-",):
        raise click.UsageError("your moves come from standard input, so the position cannot")
    source = " ".join(position) if position else STARTING_FEN
    game = ChessGame(
        source,
        side=side,
        level=level or None,
        time=seconds,
        nodes=nodes,
        seed=seed,
        name=name,
        game=number,
        at=at,
        notify=console.note,
        **searching,
        **files,
    )
    is_in_output = bool(game.saved_text and output and is_same_file(source, output))
    sheet = Scoresheet(output, console, game.saved_text if is_in_output else "")
    sheet.open(game)
    with unwinding(), game:
        try:
            PlaySession(game, console, sheet, warns=not no_warnings).run()
        finally:
            sheet.close(game)
