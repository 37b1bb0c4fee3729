"""Check the move generator against a file of move counts: `FEN ;D1 20 ;D2 400 ...` on each line."""

import time
from pathlib import Path

import click

from chess_expert.notation.positions import read_line
from chess_expert.search.perft import divide


@click.command()
@click.argument("suite", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--depth", type=click.IntRange(min=1), default=5, help="The deepest count [5].")
def main(suite: Path, depth: int) -> None:
    """Count the moves of every position in SUITE, and fail if any count differs."""
    lines = [line for line in suite.read_text().splitlines() if line.strip()]
    counts = leaves = wrong = 0
    start = time.process_time()
    for line in lines:
        fen, *fields = line.split(";")
        board = read_line(fen).board
        for label, expected in map(str.split, fields):
            if (plies := int(label.removeprefix("D"))) <= depth:
                found = sum(divide(board, plies).values())
                counts, leaves = counts + 1, leaves + found
                if found != int(expected):
                    wrong += 1
                    click.echo(f"{fen.strip()}: {found} at depth {plies}, not {expected}")
    seconds = time.process_time() - start
    click.echo(f"{counts - wrong} of {counts} counts match, in {len(lines)} positions")
    click.echo(f"{leaves:,} lines counted in {seconds:.1f} CPU seconds")
    if wrong or not counts:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
