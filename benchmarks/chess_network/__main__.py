"""Make labelled positions, and train the search's network on them."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

import click
import numpy as np

from benchmarks.chess_engines import stockfish
from benchmarks.chess_match import FILE
from benchmarks.chess_network.positions import GAMES, Setting, batch
from benchmarks.chess_network.training import Model, Positions, error, fitted_scale
from benchmarks.chess_openings import lines_of
from chess_expert.search.evaluation import network
from chess_expert.search.evaluation.constants import Shape
from inference import Executor, Snapshot, digest
from kb.support.atomic_files import draft_beside, replacing, write_atomically

HELD_OUT = 50  # one batch in so many is kept out of the fit
DAMAGE = (BadZipFile, EOFError, KeyError, ValueError, zlib.error)  # what reading a bad file raises


def make_positions(files: list[Path], table: Path | None, jobs: int) -> None:
    """Write those of the files that are missing. The name of each is its seed."""
    if missing := [file for file in files if not file.exists()]:
        setting = Snapshot(Setting, stockfish().command[0], lines_of(table) if table else [])
        contents = Executor(jobs).map(batch, setting, [file.stem for file in missing])
        for file, content in zip(missing, contents, strict=True):
            write_atomically(file, content)
            click.echo(f"made {file.name}")


def read(files: list[Path]) -> Positions:
    parts = []
    for file in files:
        try:
            with np.load(file) as content:
                parts.append(content["positions"])
        except DAMAGE as cause:
            raise click.ClickException(f"{file} is damaged; delete it to make it again") from cause
    return np.concatenate(parts)


def train(folder: Path, seed: int, epochs: int) -> bytes:
    """Return the network's file. A checkpoint serves only the same batches, seed and epochs."""
    files = sorted(folder.glob("positions-*.npz"))
    if len(files) < 2:
        raise click.ClickException(f"training needs two batches, and {folder} has {len(files)}")
    held_out = read(files[::HELD_OUT])
    positions = read([file for number, file in enumerate(files) if number % HELD_OUT])
    click.echo(f"{len(positions):,} positions to fit, and {len(held_out):,} held out")
    name = digest(repr(([file.name for file in files], seed, epochs, Shape.WIDTH)))
    checkpoint, model, done = folder / f"checkpoint-{name}.npz", Model(seed), 0
    if checkpoint.exists():
        try:
            with np.load(checkpoint) as content:
                model.state[:], done = content["state"], int(content["epochs"])
        except DAMAGE as cause:
            raise click.ClickException(f"{checkpoint} is damaged; delete it") from cause
    for epoch in range(done, epochs):
        model.learn(positions, seed, epoch, epochs)
        with replacing(checkpoint, draft_beside(checkpoint)) as draft:
            np.savez(draft, state=model.state, epochs=epoch + 1)
        points = error(*model.evaluations(held_out))
        click.echo(f"epoch {epoch + 1}: held-out winning chances are out by {points:.2f} points")
    scale = fitted_scale(*model.evaluations(held_out))
    click.echo(f"scores fit winning chances best at a scale of {scale}")
    return model.rounded(scale)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=1, type=click.IntRange(0))
@click.option("--batches", default=200, type=click.IntRange(0), help=f"Of {GAMES} games each.")
@click.option("--openings", "table", type=FILE, help="Tab-separated, with a column pgn.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="Batches at once, a core each.")
@click.option("--epochs", default=10, type=click.IntRange(0), help="0 only makes positions.")
@click.option("--output", default=network.FILE, type=click.Path(dir_okay=False, path_type=Path))
def main(
    folder: Path, seed: int, batches: int, table: Path | None, jobs: int, epochs: int, output: Path
) -> None:
    """Make batches of positions in FOLDER, and train the network on all that are there.

    After it has been stopped, the same command goes on.
    """
    if not output.parent.is_dir():
        raise click.ClickException(f"there is no folder {output.parent} to write {output.name} in")
    files = [folder / f"positions-{seed}-{number:05}.npz" for number in range(batches)]
    make_positions(files, table, jobs)
    if epochs:
        write_atomically(output, train(folder, seed, epochs))


if __name__ == "__main__":
    main()
