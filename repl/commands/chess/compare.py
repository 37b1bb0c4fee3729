"""`hornbook chess compare`: the classic steps of chess programming, on one position."""

import json
from time import monotonic

import click
from chess import Board

from chess_expert.expert import Budget
from chess_expert.reading.fen import require_possible_check
from chess_expert.steps import DEFAULT_DEPTH, STEPS, Choice, Step
from repl.commands import Status
from repl.commands.chess.inputs import given_position
from repl.console import Console

DEFAULT_SECONDS = 20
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
    default=DEFAULT_SECONDS,
    metavar="SECONDS",
    help=f"Cut off a step that takes longer [{DEFAULT_SECONDS}].",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.pass_obj
def compare(
    console: Console, position: tuple[str, ...], depth: int, seed: int, limit: float, form: str
) -> Status:
    """Compare algorithms, from a random move to the full search.

    POSITION is a FEN, an EPD line, moves or a PGN file; the initial position by default.
    """
    Budget(limit, depth)  # refuses limits that make no sense
    setting = given_position(position)
    board = setting.board
    require_possible_check(board)
    for note in setting.notes:
        console.note(note)
    cut_off = []
    for index, step in enumerate(STEPS.values()):
        choice, seconds = timed(step, board, depth, seed, limit)
        if form == "text" and index == 0:
            console.result(ROW.format(*HEADINGS))
        console.result((as_json if form == "json" else as_row)(step, board, choice, seconds))
        if choice.cut_off:
            cut_off.append(step.name)
    if cut_off:
        console.note(
            f"The comparison is incomplete: {', '.join(cut_off)} did not finish depth {depth} "
            f"in {limit:g} s. Give a smaller --depth or more --time."
        )
    return Status.ERROR if cut_off else Status.SUCCESS


def timed(step: Step, board: Board, depth: int, seed: int, limit: float) -> tuple[Choice, float]:
    start = monotonic()
    choice = step.choose(
        board, depth=depth, seed=seed, should_stop=lambda: monotonic() - start >= limit
    )
    return choice, monotonic() - start


def as_row(step: Step, board: Board, choice: Choice, seconds: float) -> str:
    return ROW.format(
        step.name,
        board.san(choice.move) if choice.move else "-",
        str(choice.score or "-"),
        choice.depth,
        f"{choice.nodes:,}",
        f"{seconds:.3f}",
        "(cut off)" if choice.cut_off else step.idea,
    )


def as_json(step: Step, board: Board, choice: Choice, seconds: float) -> str:
    return json.dumps(
        {
            "step": step.name,
            "move": choice.move.uci() if choice.move else None,
            "san": board.san(choice.move) if choice.move else None,
            "score": choice.score and choice.score.to_json(),
            "depth": choice.depth,
            "nodes": choice.nodes,
            "seconds": round(seconds, 4),
            "cut_off": choice.cut_off,
        }
    )
