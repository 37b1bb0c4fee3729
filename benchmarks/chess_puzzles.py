"""How often the advice solves puzzles given in the CSV form of the Lichess database."""

import csv
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import chess
import click

from benchmarks.chess_motifs import MOTIFS, by_value
from chess_expert import Advice, Expert


@dataclass(frozen=True)
class Puzzle:
    board: chess.Board
    solution: chess.Move
    themes: list[str]

    def is_solved_by(self, moves: Iterable[chess.Move]) -> bool:
        """Any mate at once counts, as on Lichess."""
        return any(move == self.solution or self.board.gives_checkmate(move) for move in moves)


def puzzle_of(row: dict[str, str]) -> Puzzle:
    board = chess.Board(row["FEN"])
    if not board.is_valid():
        raise ValueError(f"{row['FEN']} is not a legal position")
    if len(row["Moves"].split()) < 2:
        raise ValueError("Moves must hold the opponent's move and then the solution")
    blunder, solution, *_ = row["Moves"].split()
    board.push_uci(blunder)
    return Puzzle(board, board.parse_uci(solution), row["Themes"].split())


def read_puzzles(path: Path) -> list[Puzzle]:
    with path.open(newline="", encoding="utf-8-sig", errors="replace") as file:
        rows = csv.DictReader(file, restval="")
        try:
            return [puzzle_of(row) for row in rows]
        except KeyError as error:
            raise click.ClickException(f"{path}:1: the column {error} is missing") from error
        except (ValueError, csv.Error) as error:
            raise click.ClickException(f"{path}:{rows.reader.line_num}: {error}") from error


def share(part: int, whole: int) -> str:
    return f"{part / whole:6.1%} of {whole:<5}" if whole else f"{'none':>6}{'':9}"


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[object] = Counter()
        self.seconds: list[float] = []
        self.cpu_seconds: list[float] = []

    def add(self, puzzle: Puzzle, advice: Advice, ideas: set[str]) -> None:
        """`ideas` are those that the rules give for the solution."""
        suggested = [suggestion.move for suggestion in advice.suggestions]
        for name, moves in (("rules", suggested), ("baseline", by_value(puzzle.board))):
            for first in (1, 3):
                self.counts[name, first] += puzzle.is_solved_by(moves[:first])
        self.counts["best"] += bool(advice.best and puzzle.is_solved_by([advice.best.move]))
        for theme, idea, shows in MOTIFS:
            tagged, named = theme in puzzle.themes, idea in ideas
            due = tagged and shows(puzzle.board, puzzle.solution)
            self.counts[idea, "due"] += due
            self.counts[idea, "found"] += due and named
            self.counts[idea, "named"] += named
            self.counts[idea, "tagged"] += named and tagged

    def report(self, searched: bool) -> Iterable[str]:
        counts, total = self.counts, len(self.seconds)
        yield f"{'solution':20}{'first':18}among the first three"
        for name in ("rules", "baseline"):
            yield f"{name:19}{share(counts[name, 1], total)}   {share(counts[name, 3], total)}"
        if searched:
            yield f"{'with search':19}{share(counts['best'], total)}"
        yield f"\n{'idea':20}{'recall':18}precision"
        for _, idea, _ in MOTIFS:
            recall = share(counts[idea, "found"], counts[idea, "due"])
            yield f"{idea:19}{recall}   {share(counts[idea, 'tagged'], counts[idea, 'named'])}"
        yield ""
        for clock, times in (("wall", self.seconds), ("CPU", self.cpu_seconds)):
            middle, worst = 1000 * median(times), 1000 * max(times)
            yield f"{clock} ms an answer: median {middle:.1f}, worst {worst:.1f}"


def ideas_for(expert: Expert, puzzle: Puzzle, advice: Advice) -> set[str]:
    listed = (each for each in advice.suggestions if each.move == puzzle.solution)
    found = next(listed, None)
    found = found or expert.advise(puzzle.board, search=False, move=puzzle.solution).asked
    return {reason.idea for reason in found.reasons} if found else set()


@click.command()
@click.argument("puzzles", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--half",
    type=click.Choice(["first", "second"]),
    default="second",
    help="The rules were tuned on the first [second].",
)
@click.option("--count", type=click.IntRange(min=1), help="Puzzles to try [all of the half].")
@click.option("--time", "seconds", type=float, help="Search for so long too [rules alone].")
def main(puzzles: Path, half: str, count: int | None, seconds: float | None) -> None:
    """Rank each puzzle's first move, and compare its ideas with Lichess's themes.

    Recall is over the tagged puzzles whose first move shows the motif. Precision is the share
    of the solutions given an idea that Lichess tags with it.
    """
    rows = read_puzzles(puzzles)
    middle = len(rows) // 2
    rows = (rows[:middle] if half == "first" else rows[middle:])[:count]
    if not rows:
        raise click.ClickException(f"the {half} half of {puzzles} has no puzzles")
    expert, tally = Expert(), Tally()
    for puzzle in rows:
        start, cpu_start = time.perf_counter(), time.process_time()
        advice = expert.advise(puzzle.board, time=seconds, search=seconds is not None, threads=1)
        tally.seconds.append(time.perf_counter() - start)
        tally.cpu_seconds.append(time.process_time() - cpu_start)
        tally.add(puzzle, advice, ideas_for(expert, puzzle, advice))
    for line in tally.report(searched=seconds is not None):
        click.echo(line.rstrip())


if __name__ == "__main__":
    main()
