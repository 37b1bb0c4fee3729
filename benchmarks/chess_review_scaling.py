"""Measure `chess review` on many games: its peak memory, and two jobs against one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import chess
import chess.pgn
import click

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def write_games(path: Path, count: int, plies: int) -> None:
    """Write seeded random games, which are full of mistakes to explain."""
    dice = Random(1)
    with path.open("w") as file:
        for number in range(count):
            board = chess.Board()
            while len(board.move_stack) < plies and not board.is_game_over():
                board.push(dice.choice(list(board.legal_moves)))
            game = chess.pgn.Game.from_board(board)
            game.headers.update(White="Player", Black=f"Opponent {number}")
            print(game, end="\n\n", file=file)


def review(games: Path, output: Path, *options: str) -> tuple[float, float]:
    """Return the seconds that a review takes, and its peak memory in MB."""
    command = [sys.executable, "-m", "hornbook", "chess", "review", str(games), "-o", str(output)]
    start = time.monotonic()
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"this failed: {' '.join([*command, *options])}")
    return time.monotonic() - start, usage.ru_maxrss * MAXRSS_BYTES / 1e6


@click.command()
@click.option("--only", type=click.Choice(["memory", "speed"]), help="Measure one of the two.")
@click.option("--plies", default=4, help="In each game, for memory [4].")
@click.option("--format", "form", default="html", help="Of the output [html].")
@click.option("--games", "count", default=16, help="Games of 40 plies, for speed [16].")
@click.option("--nodes", default=100_000, help="For a move, for speed [100,000].")
def main(only: str | None, plies: int, form: str, count: int, nodes: int) -> None:
    """Review 100 and 1,000 short games, and then longer ones with one job and with two."""
    with tempfile.TemporaryDirectory() as folder:
        games, output = Path(folder, "games.pgn"), Path(folder, f"review.{form}")
        write_games(games, 1, plies)
        review(games, output, "--nodes=100")  # so that no measured run has to fill the cache
        if only != "speed":
            for size in (100, 1000):
                write_games(games, size, plies)
                _, peak = review(games, output, "--nodes=100", "--player=Player")
                click.echo(f"{size:,} games of {plies} plies: {peak:.1f} MB at the peak")
        if only != "memory":
            write_games(games, count, 40)
            one, _ = review(games, output, f"--nodes={nodes}", "--jobs=1")
            alone = output.read_bytes()
            two, _ = review(games, output, f"--nodes={nodes}", "--jobs=2")
            click.echo(f"{count} games: {one:.1f} s with one job, {two:.1f} s with two")
            click.echo(f"two jobs are {one / two:.2f} times as fast")
            if output.read_bytes() != alone:
                raise click.ClickException("the two reviews differ")


if __name__ == "__main__":
    main()
