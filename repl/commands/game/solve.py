"""`hornbook game solve`: the value of a game, its best line, and the tree that was searched."""

from typing import TYPE_CHECKING

import click

from kb.formats.values import to_json
from repl.commands import Status
from repl.commands.game.opening import open_game, showing_progress, with_game
from repl.console import Console
from repl.destination import PICTURES, Destination, with_destination
from repl.halting import refusing_halt
from repl.options import Setup, positive
from repl.rows import json_line

if TYPE_CHECKING:
    from inference.games.game import Game
    from inference.games.search import Method, Solution

FORMS = ("text", "json", "dot", *PICTURES, "html")
SHOWN_MOVES = 60  # of the best line, in text


class Algorithm(click.Choice[str]):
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
    from inference.explain.views.rendering import find_dot
    from inference.games.game import TooLarge
    from inference.games.search import Method, Searcher
    from inference.games.trees import Recorder

    destination = Destination.choose(FORMS, form, output)
    form = destination.form
    if form in (*PICTURES, "html"):
        find_dot(form)
    prunes = algorithm == "alpha-beta"
    method = Method(prunes, prunes if remember is None else remember, depth)
    recorder = Recorder(levels) if tree or levels or form not in ("text", "json") else None
    with refusing_halt():
        game, start = open_game(console, setup, changes, state)
        destination.spare_sources(game.engine)
        searcher = Searcher(game, game.mover(start), method)
        try:
            with showing_progress(game, lambda: f"{searcher.nodes:,} nodes so far"):
                solution = searcher.solve(start, recorder=recorder)
        except (TooLarge, KeyboardInterrupt) as stop:
            advice = "a lower --depth" if depth else "--depth N"
            stop.add_note(f"No value after {searcher.nodes:,} nodes; {advice} would stop sooner.")
            raise
    if len(game.players) > 2:
        console.note("There are over two players, so all the others are taken to play as one.")
    content: str | bytes
    if form == "text":
        content = _text(game, solution, method)
    elif form == "json":
        content = json_line(_data(game, solution, algorithm)) + "\n"
    else:
        content = _picture(game, solution, form, setup.timeout)
    destination.write(content, game.engine, console)
    return Status.SUCCESS


def _headline(game: "Game", solution: "Solution") -> str:
    from inference.games.wording import verdict

    value, player = map(game.rules.written, (solution.score[1], solution.player))
    kind = "Value" if solution.is_certain else "Estimate"
    return f"{kind} {value} for {player}: {verdict(game, solution)}."


def _text(game: "Game", solution: "Solution", method: "Method") -> str:
    from inference.games.pictures import outline
    from kb.english import counted

    lines = [_headline(game, solution)]
    if solution.line:
        moves = [game.rules.written(at.actions[move]) for at, move in solution.line[:SHOWN_MOVES]]
        position, best = solution.line[0]
        words = game.rules.wording(position.state, position.actions[best])
        more = len(solution.line) - len(moves)
        lines.append(f"Best move: {moves[0]}" + (f" ({words})" if words else ""))
        lines.append(f"Best line: {', '.join(moves)}" + (f" and {more:,} more" if more else ""))
    nodes = counted(solution.nodes, "node")
    if solution.is_backwards:
        lines.append(f"States repeat, so it was solved backwards from its ends: {nodes}.")
    else:
        name = "Alpha-beta" if method.prunes else "Minimax"
        reach = f"to depth {method.depth}" if method.depth else "to the end"
        memory = "remembering states" if method.remembers else "remembering nothing"
        cuts = f", {counted(solution.cuts, 'move')} cut" if method.prunes else ""
        lines.append(f"{name} {reach}, {memory}: {nodes}{cuts}.")
    if solution.tree:
        key = f"Values are for {game.rules.written(solution.player)}, and * marks the best line."
        lines += ["", key, outline(game.rules, solution.tree)]
    return "\n".join(lines) + "\n"


def _data(game: "Game", solution: "Solution", algorithm: str) -> dict[str, object]:
    from inference.games.pictures import as_data
    from inference.games.wording import outcome_of

    line = [to_json(position.actions[move]) for position, move in solution.line]
    data = {
        "value": to_json(solution.score[1]),
        "action": line[0] if line else None,
        "nodes": solution.nodes,
        "player": to_json(solution.player),
        "outcome": outcome_of(solution),
        "line": line,
        "algorithm": "retrograde" if solution.is_backwards else algorithm,
    }
    return data | {"tree": as_data(solution.tree)} if solution.tree else data


def _picture(game: "Game", solution: "Solution", form: str, seconds: float | None) -> str | bytes:
    from inference.explain.views.rendering import render
    from inference.games.pictures import as_graph

    assert solution.tree
    graph = as_graph(game.rules, solution.tree, solution.player, _headline(game, solution))
    remedy = "show less with --levels"
    if form == "dot":
        return graph.to_dot()
    if form == "html":
        from inference.explain.views.pages import picture_page

        return picture_page(graph, render(graph, "svg", seconds, remedy))
    return render(graph, form, seconds, remedy)
