"""How often the advice solves puzzles given in the CSV form of the Lichess database."""

import csv
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import median

import chess
import click

from chess_expert import Expert


@click.command()
@click.argument("puzzles", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(min=1), default=500, help="Puzzles to try [500].")
@click.option("--skip", type=click.IntRange(min=0), default=0, help="Puzzles to pass over first.")
@click.option("--time", "seconds", type=float, default=0.2, help="Seconds for each [0.2].")
@click.option("--no-search", is_flag=True, help="Ask the rules alone.")
def main(puzzles: Path, count: int, skip: int, seconds: float, no_search: bool) -> None:
    """Advice is right if it is the solution's first move, or mates at once, as on Lichess."""
    with puzzles.open(newline="") as file:
        rows = list(islice(csv.DictReader(file), skip, skip + count))
    if not rows:
        raise click.ClickException(f"{puzzles} has no puzzles after the first {skip}")
    expert = Expert()
    right, times = 0, []
    ideas: Counter[str] = Counter()
    borne_out = 0
    for row in rows:
        board = chess.Board(row["FEN"])
        blunder, solution, *_ = row["Moves"].split()
        board.push_uci(blunder)
        start = time.perf_counter()
        advice = expert.advise(board, time=seconds, search=not no_search)
        times.append(time.perf_counter() - start)
        best = advice.best
        if best and (best.move.uci() == solution or board.gives_checkmate(best.move)):
            right += 1
            for suggestion in advice.suggestions:
                if suggestion.move == best.move:
                    ideas[suggestion.reasons[0].idea] += 1
                    borne_out += any(reason.holds for reason in suggestion.reasons)

    def share(part: int, whole: int) -> str:
        return f"{part} of {whole} ({part / max(whole, 1):.1%})"

    click.echo(f"right: {share(right, len(rows))}")
    click.echo(f"right, and suggested by a rule: {share(ideas.total(), right)}")
    click.echo(f"right, and a rule's claim for it holds: {share(borne_out, right)}")
    click.echo("by first idea: " + ", ".join(f"{idea} {n}" for idea, n in ideas.most_common()))
    click.echo(f"seconds an answer: median {median(times):.3f}, most {max(times):.3f}")


if __name__ == "__main__":
    main()
