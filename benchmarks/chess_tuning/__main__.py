"""Fit the evaluation's weights: play, fit, and play again with the result."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from benchmarks.chess_tuning.fitting import Samples, fit
from benchmarks.chess_tuning.priors import guessed
from benchmarks.chess_tuning.selfplay import Game, play
from chess_expert.search.evaluation.weights import FILE, FORMAT, Weights
from kb.support.atomic_files import write_atomically

HELD_OUT = 10  # one game in so many is kept out of the fit


def spelled(weights: Weights, command: str) -> str:
    """Return the weights file: JSON with a feature on each line."""
    lines = ",\n".join(f"  {json.dumps(name)}: {list(pair)}" for name, pair in weights.items())
    return f'{{"format": {FORMAT}, "made by": "{command}", "weights": {{\n{lines}\n}}}}\n'


def kept(keep: Path | None, seed: str, count: int, nodes: int) -> Path | None:
    return keep and keep / f"games-v{FORMAT}-{seed}-{count}-{nodes}.json"


def played(
    seed: str, count: int, weights: Weights, nodes: int, keep: Path | None, jobs: int
) -> list[Game]:
    file = kept(keep, seed, count, nodes)
    if file and file.exists():
        try:
            return [Game(**game) for game in json.loads(file.read_bytes())]
        except (ValueError, TypeError) as error:
            raise click.ClickException(f"{file} is damaged; delete it to play again") from error
    seeds = [f"{seed}-{number}" for number in range(count)]
    with ProcessPoolExecutor(jobs) as pool:
        games = list(pool.map(partial(play, weights=weights, nodes=nodes), seeds, chunksize=20))
    if file:
        write_atomically(file, json.dumps([asdict(game) for game in games]))
    return games


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--rounds", default=7, type=click.IntRange(1))
@click.option("--games", default=1500, type=click.IntRange(HELD_OUT), help="In each round.")
@click.option("--nodes", default=2500, type=click.IntRange(500), help="For each move.")
@click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="A folder to keep the games in, and to take them from in a later run.",
)
@click.option("--jobs", default=1, type=click.IntRange(1), help="Games at once, a core each.")
@click.option("--output", default=FILE, type=click.Path(dir_okay=False, path_type=Path))
def main(
    seed: int, rounds: int, games: int, nodes: int, keep: Path | None, jobs: int, output: Path
) -> None:
    """Fit the evaluation's weights to self-play, starting from rules of thumb."""
    if not output.parent.is_dir():
        raise click.ClickException(f"there is no folder {output.parent} to write {output.name} in")
    weights = guessed()
    record: list[Game] = []
    for number in range(1, rounds + 1):
        record += played(f"{seed}-{number}", games, weights, nodes, keep, jobs)
        following = kept(keep, f"{seed}-{number + 1}", games, nodes)
        if number < rounds and following and following.exists():
            continue  # no game is to be played with this round's weights
        held_out = Samples.of(record[::HELD_OUT], weights)
        training = Samples.of([game for n, game in enumerate(record) if n % HELD_OUT], weights)
        weights = fit(training)
        options = f"--seed {seed} --rounds {number} --games {games} --nodes {nodes}"
        write_atomically(output, spelled(weights, f"python -m benchmarks.chess_tuning {options}"))
        click.echo(
            f"round {number}: {len(record)} games, {len(training.counts)} positions fitted; "
            f"squared error on {len(held_out.counts)} held out: "
            f"{held_out.loss(guessed()):.5f} before any fit, {held_out.loss(weights):.5f} now"
        )


if __name__ == "__main__":
    main()
