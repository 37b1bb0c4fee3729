"""A match between two engines. As a command: this Hornbook against another."""

import math
import shlex
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import mean, stdev
from threading import Event
from typing import TextIO

import chess
import chess.pgn
import click

from benchmarks.chess_engines import Player, hornbook
from benchmarks.chess_openings import openings
from benchmarks.chess_referee import ADJUDICATION, FAULTS, Control, Ending, play

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
POSITIVE = click.IntRange(min=1)
SECONDS = click.FloatRange(min=0, min_open=True)
DEVIATIONS = 1.96  # either side of the mean, for 95%
RESULTS = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}


def match(
    ours: Player,
    theirs: Player,
    starts: Sequence[chess.Board],
    control: Control,
    jobs: int = 1,
    pgn: TextIO | None = None,
) -> None:
    """Play each opening with both colours. Print each game as it ends, and then the score."""
    games = [(start, colour) for start in starts for colour in (chess.WHITE, chess.BLACK)]
    click.echo(f"{ours.name} against {theirs.name}: {len(games)} games at {control}")
    click.echo(ADJUDICATION if control.adjudicate else "No game is adjudicated.")
    sides = {chess.WHITE: (ours, theirs), chess.BLACK: (theirs, ours)}
    points: list[float] = []
    causes: Counter[str] = Counter()
    losses: Counter[tuple[str, str]] = Counter()
    off = Event()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            endings = pool.map(lambda game: play(*sides[game[1]], game[0], control, off), games)
            for (_, colour), ending in zip(games, endings, strict=True):
                white, black = sides[colour]
                points.append(0.5 if ending.winner is None else float(ending.winner == colour))
                causes[ending.cause] += 1
                if ending.winner is not None:
                    losses[(theirs if points[-1] else ours).name, ending.cause] += 1
                click.echo(
                    f"{len(points):>4}. {white.name} - {black.name} {RESULTS[ending.winner]} "
                    f"({ending.cause}); so far {sum(points):g} of {len(points)}",
                    err=True,
                )
                if pgn:
                    print(
                        record(ending, white, black, len(points)), file=pgn, end="\n\n", flush=True
                    )
        finally:
            off.set()
            pool.shutdown(cancel_futures=True)
    click.echo(f"{ours.name}: {summary(points)}")
    click.echo("endings: " + ", ".join(f"{cause} {n}" for cause, n in causes.most_common()))
    for name in (ours.name, theirs.name):
        click.echo(f"{name}: " + ", ".join(f"{fault} {losses[name, fault]}" for fault in FAULTS))


def record(ending: Ending, white: Player, black: Player, number: int) -> chess.pgn.Game:
    game = chess.pgn.Game.from_board(ending.board)
    game.headers.update(
        Round=str(number), White=white.name, Black=black.name, Result=RESULTS[ending.winner]
    )
    game.end().comments = [ending.cause]
    return game


def summary(points: Sequence[float]) -> str:
    """Word a score. The two games of an opening are not independent, so a pair is one sample."""
    score = mean(points)
    text = (
        f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost; "
        f"score {score:.1%}, Elo {elo(score):+.0f}"
    )
    pairs = [mean(points[index : index + 2]) for index in range(0, len(points), 2)]
    if len(set(pairs)) < 2:
        return f"{text} (no error bar: no two openings scored differently)"
    margin = DEVIATIONS * stdev(pairs) / math.sqrt(len(pairs))
    low, high = elo(score - margin), elo(score + margin)
    return f"{text} (95%: score ±{margin:.1%}, Elo {low:+.0f} to {high:+.0f})"


def elo(score: float) -> float:
    """Return the difference in rating at which `score` is expected."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def match_options(command):
    """Add the options that every match takes."""

    def even(_context, _option, games):
        if games % 2:
            raise click.BadParameter("each opening is played twice, so give an even number")
        return games

    for option in (
        click.option("--increment", type=click.FloatRange(0), default=0.05, help="Seconds [0.05]."),
        click.option("--pgn", type=click.File("a", lazy=False), help="Add the games to this file."),
        click.option("--play-out", is_flag=True, help="Adjudicate no game."),
        click.option("--seed", type=int, default=1, help="For the choice of openings [1]."),
        click.option("--jobs", type=POSITIVE, default=1, help="Games at once, a core each [1]."),
        click.option("--games", type=POSITIVE, default=100, callback=even, help="[100]"),
        click.option("--openings", "table", type=FILE, help="Tab-separated, with a column pgn."),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("other")
@click.option("--nodes", type=POSITIVE, default=20_000, help="For each move [20000].")
@click.option("--clock", type=SECONDS, help="Seconds for a game, in place of --nodes.")
@match_options
def main(
    other: str,
    nodes: int,
    clock: float | None,
    increment: float,
    table: Path | None,
    games: int,
    jobs: int,
    seed: int,
    play_out: bool,
    pgn: TextIO | None,
) -> None:
    """Play this checkout against OTHER, such as ../before/.venv/bin/hornbook.

    Without --openings, games start with random moves.
    """
    command = tuple(shlex.split(other))
    if command[-2:] != ("chess", "uci"):
        command += ("chess", "uci")
    ours = replace(hornbook(), name="This", options={"Reasons": False})
    theirs = replace(ours, name="Other", command=command)
    control = Control(clock, increment, None if clock else nodes, not play_out)
    match(ours, theirs, openings(table, games // 2, seed), control, jobs, pgn)


if __name__ == "__main__":
    main()
