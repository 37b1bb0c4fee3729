"""The search's strength beside Stockfish's: depth, tactics and a match."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from threading import Timer
from time import perf_counter
from typing import TextIO

import chess
import click
from chess.engine import Limit, SimpleEngine

from benchmarks.chess_engines import hornbook, stockfish
from benchmarks.chess_match import FILE, POSITIVE, SECONDS, match, match_options
from benchmarks.chess_openings import openings
from benchmarks.chess_referee import Control

DEPTH_POSITIONS = 100
PARALLEL = "Hornbook on several threads"
DEPTH_CAP = 10.0  # seconds for one position


@dataclass(frozen=True)
class Problem:
    name: str
    board: chess.Board
    best: Sequence[chess.Move]
    avoid: Sequence[chess.Move]

    def is_solved_by(self, move: chess.Move | None) -> bool:
        return move in self.best if self.best else move not in (*self.avoid, None)


def problems(path: Path, count: int | None, *, with_answers: bool = False) -> list[Problem]:
    """Return `count` positions spread evenly over an EPD file, or all of them."""
    found = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip():
            continue
        try:
            board, notes = chess.Board.from_epd(line)
        except ValueError as error:
            raise click.ClickException(f"{path}:{number}: {error}") from None
        if with_answers and not (notes.get("bm") or notes.get("am")):
            raise click.ClickException(f"{path}:{number}: neither bm nor am gives the answer")
        name = str(notes.get("id", f"line {number}"))
        found.append(Problem(name, board, notes.get("bm", ()), notes.get("am", ())))
    if not found:
        raise click.ClickException(f"{path} has no positions")
    count = min(count or len(found), len(found))
    return [found[index * len(found) // count] for index in range(count)]


def time_to_depth(engine: SimpleEngine, board: chess.Board, depth: int) -> tuple[float, int, float]:
    """Return the seconds to finish `depth` from an empty table, or infinity; and nodes and seconds.

    The seconds are those until the engine's report of that depth arrives.
    """
    engine.play(chess.Board(), Limit(depth=1), game=board.fen())  # clearing the table is not timed
    reached, nodes, seconds = math.inf, 0, 0.0
    start = perf_counter()
    with engine.analysis(board, Limit(depth=depth), game=board.fen()) as reports:
        cap = Timer(DEPTH_CAP, reports.stop)
        cap.start()
        try:
            for report in reports:
                if "nodes" in report and "pv" in report:
                    nodes, seconds = report["nodes"], perf_counter() - start
                    reached = seconds if report["depth"] >= depth else math.inf
        finally:
            cap.cancel()
    return reached if reached < DEPTH_CAP else math.inf, nodes, seconds


def depths(engines: dict[str, SimpleEngine], suite: Sequence[Problem], depth: int) -> None:
    """The engines take turns, so that a busy machine slows both."""
    click.echo(f"Depth {depth} in {len(suite)} positions, at most {DEPTH_CAP:g} s each")
    runs: dict[str, list[tuple[float, int, float]]] = {name: [] for name in engines}
    with click.progressbar(suite, file=sys.stderr) as each:
        for problem in each:
            for name, engine in engines.items():
                runs[name].append(time_to_depth(engine, problem.board, depth))
    for name, results in runs.items():
        times, nodes, seconds = zip(*results, strict=True)
        middle = f"{median(times):.3f}" if median(times) < math.inf else f"over {DEPTH_CAP:g}"
        click.echo(
            f"{name}: median {middle} s, {times.count(math.inf)} not reached, "
            f"{sum(nodes) / max(sum(seconds), 1e-9):,.0f} nodes a second"
        )
    if PARALLEL in runs:
        pairs = zip(runs["Hornbook"], runs[PARALLEL], strict=True)
        gain = geometric_mean(
            min(one[0], DEPTH_CAP) / min(many[0], DEPTH_CAP) for one, many in pairs
        )
        click.echo(f"{PARALLEL} is {gain:.2f} times as fast as on one (geometric mean)")


def tactics(engines: dict[str, SimpleEngine], suite: Sequence[Problem], seconds: float) -> None:
    click.echo(f"Tactics in {len(suite)} positions, {seconds:g} s each")
    missed: dict[str, list[str]] = {name: [] for name in engines}
    with click.progressbar(suite, file=sys.stderr) as each:
        for problem in each:
            for name, engine in engines.items():
                move = engine.play(problem.board, Limit(time=seconds), game=object()).move
                if not problem.is_solved_by(move):
                    missed[name].append(problem.name)
    for name, names in missed.items():
        solved = len(suite) - len(names)
        click.echo(f"{name}: {solved} of {len(suite)}; missed {', '.join(names) or 'none'}")


@click.command()
@click.option("--sts", type=FILE, help="EPD positions in which to time a search to --depth.")
@click.option("--wac", type=FILE, help="EPD positions to solve in --time each.")
@click.option("--positions", type=POSITIVE, help="Of each file [100 of --sts, all of --wac].")
@click.option("--depth", type=POSITIVE, default=12, help="[12]")
@click.option("--threads", type=POSITIVE, default=1, help="Also time --sts on so many threads.")
@click.option("--time", "seconds", type=SECONDS, default=1.0, help="Seconds [1].")
@click.option("--elo", type=int, default=2800, help="Stockfish's UCI_Elo in the match [2800].")
@click.option("--clock", type=SECONDS, default=5.0, help="Seconds for a game [5].")
@match_options
def main(
    sts: Path | None,
    wac: Path | None,
    positions: int | None,
    depth: int,
    threads: int,
    seconds: float,
    elo: int,
    clock: float,
    increment: float,
    table: Path | None,
    games: int,
    jobs: int,
    seed: int,
    play_out: bool,
    pgn: TextIO | None,
) -> None:
    """Run each part whose file is given: depth (--sts), tactics (--wac), a match (--openings)."""
    if not (sts or wac or table):
        raise click.UsageError("give at least one of --sts, --wac and --openings")
    deep = problems(sts, positions or DEPTH_POSITIONS) if sts else []
    sharp = problems(wac, positions, with_answers=True) if wac else []
    starts = openings(table, games // 2, seed) if table else []
    with hornbook().start() as ours, stockfish().start() as theirs:
        click.echo(f"{ours.id['name']} beside {theirs.id['name']}")
        engines = {"Hornbook": ours, "Stockfish": theirs}
        if deep and threads > 1:
            with hornbook(threads).start() as parallel:
                depths({**engines, PARALLEL: parallel}, deep, depth)
        elif deep:
            depths(engines, deep, depth)
        if sharp:
            tactics(engines, sharp, seconds)
    if starts:
        control = Control(clock, increment, adjudicate=not play_out)
        match(hornbook(), stockfish(elo), starts, control, jobs, pgn)


if __name__ == "__main__":
    main()
