"""Advice's `outcome`, given no tablebases, against Syzygy's in random positions."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
import click

from benchmarks.chess_endings import random_position
from chess_expert import Advice, Expert

FIFTY_MOVES = 100  # plies
HIGH_CLOCKS = 0.25  # of the positions, which have used 50 to 99 plies of the fifty moves
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def result_of(board: chess.Board, tables: chess.syzygy.Tablebase) -> int:
    """Return 1, 0 or -1 for the side to move, under the fifty-move rule."""
    if board.is_game_over():
        return -board.is_checkmate()
    distance = tables.probe_dtz(board)
    is_in_time = abs(distance) + board.halfmove_clock <= FIFTY_MOVES
    return (distance > 0) - (distance < 0) if is_in_time else 0


def claims(
    board: chess.Board, advice: Advice, tables: chess.syzygy.Tablebase
) -> Iterator[tuple[str, str | None, str]]:
    """Yield the position and each move that is advised or suggested, its outcome, and Syzygy's."""
    yield "position", advice.outcome, OUTCOMES[result_of(board, tables)]
    assert advice.best is not None
    outcomes = {each.move: each.outcome for each in advice.suggestions}
    for move, outcome in (outcomes | {advice.best.move: advice.best.outcome}).items():
        after = board.copy()
        after.push(move)
        yield board.san(move), outcome, OUTCOMES[-result_of(after, tables)]


@click.command()
@click.argument("syzygy", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(min=1), default=10_000, help="Positions [10000].")
@click.option("--nodes", type=click.IntRange(min=1), default=3000, help="For each [3000].")
@click.option("--seed", type=int, default=1, help="Chooses the positions [1].")
def main(syzygy: Path, count: int, nodes: int, seed: int) -> None:
    """Advise on random positions of the folder's endings, and list outcomes that differ."""
    endings = sorted(path.stem.split("v") for path in syzygy.glob("*.rtbw"))
    endings = [each for each in endings if each not in (["KB", "K"], ["KN", "K"])]  # games over
    if not endings:
        raise click.BadParameter("it has no tables", param_hint="SYZYGY")
    rng, expert, totals = random.Random(seed), Expert(), Counter[str]()
    with chess.syzygy.open_tablebase(str(syzygy)) as tables:
        for number in range(count):
            strong, weak = endings[number % len(endings)]
            men = strong[1:] + weak[1:].lower()
            board = random_position(men, rng.random() < 0.5, rng.random() < 0.5, rng)
            if rng.random() < HIGH_CLOCKS:
                board.halfmove_clock, board.fullmove_number = rng.randrange(50, FIFTY_MOVES), 100
            for name, said, truth in claims(board, expert.advise(board, nodes=nodes), tables):
                kind = "positions" if name == "position" else "moves"
                totals[kind] += 1
                totals[f"{kind} known"] += said is not None
                if said != truth and (said or len(men) == 1):
                    totals["differ" if said else "without"] += 1
                    click.echo(f"  {board.fen()}: {name} has {said}, but is a {truth}")
    for kind in ("positions", "moves"):
        click.echo(f"{kind}: {totals[f'{kind} known']} of {totals[kind]} have an outcome")
    click.echo(f"outcomes that differ from the tables: {totals['differ']}")
    click.echo(f"three-man positions and moves without an outcome: {totals['without']}")


if __name__ == "__main__":
    main()
