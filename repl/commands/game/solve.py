"""`hornbook game solve`: the value of a game, its best line, and the tree that was searched."""

import click

from inference import find_dot
from kb.json_text import json_line
from repl.commands import Status
from repl.commands.game.options import load_game, progress_line, with_game
from repl.console import Console
from repl.destination import PICTURES, Destination, with_destination
from repl.options import Setup, positive

FORMS = ("text", "json", "dot", *PICTURES, "html")


class Algorithm(click.Choice[str]):
    """The option type for the name of a search algorithm."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace("_", "-").replace("alphabeta", "alpha-beta")


@click.command()
@click.option(
    "--algorithm",
    type=Algorithm(["alpha-beta", "minimax"]),
    default="alpha-beta",
    help="How to search [alpha-beta].",
)
@click.option(
    "--remember/--no-remember",
    default=None,
    help="Reuse the values of states seen before [alpha-beta does, minimax does not].",
)
@click.option("--depth", type=positive, metavar="N", help="Stop at N moves, and use estimate/3.")
@click.option("--tree", is_flag=True, help="Show the tree in text or JSON too.")
@click.option("--levels", type=positive, metavar="N", help="Moves of the tree to show [what fits].")
@with_destination(FORMS)
@with_game
@click.pass_obj
def solve(
    console: Console,
    algorithm: str,
    remember: bool | None,
    depth: int | None,
    tree: bool,
    levels: int | None,
    form: str | None,
    output: str | None,
    changes: tuple[str, ...],
    state: str | None,
    setup: Setup,
) -> Status:
    """Find a game's value for the player to move, and the best line.

    A picture shows the tree that was searched, with the branches that were cut.

    \b
    Examples: hornbook game solve tictactoe --algorithm minimax
              hornbook game solve nim --set piles=1,2 --set misere -o tree.svg
    """
    destination = Destination.choose(FORMS, form, output)
    form = destination.form
    if form in (*PICTURES, "html"):
        find_dot(form)
    engine, game = load_game(console, setup, changes, state)
    destination.spare_sources(engine)
    with progress_line() as progress:
        solution = game.solve(
            algorithm=algorithm,
            remember=remember,
            depth=depth,
            tree=tree or form not in ("text", "json"),
            levels=levels,
            progress=progress,
        )
    if len(game.players) > 2:
        console.note("There are over two players, so all the others are taken to play as one.")
    content: str | bytes
    if form == "text":
        content = f"{solution}\n"
    elif form == "json":
        content = json_line(solution.to_json()) + "\n"
    elif form == "dot":
        content = solution.to_dot()
    elif form == "html":
        content = solution.to_html(setup.timeout)
    else:
        content = solution.to_picture(form, setup.timeout)
    destination.write(content, engine, console)
    return Status.SUCCESS
