"""Time Hornbook and its peers in turn, and print how their speeds compare."""

from dataclasses import dataclass
from statistics import geometric_mean, median

import click

from benchmarks import prolog
from benchmarks.chess_speed import nodes_a_second
from benchmarks.peers import find_peer
from inference import COMPILED

CHESS = "chess_search"


@dataclass(frozen=True)
class Comparison:
    """Paired measurements. In each ratio, more than 1 means that Hornbook is the faster."""

    ours: list[float]
    theirs: list[float]
    ratios: list[float]

    def row(self, name: str) -> str:
        spread = f"{min(self.ratios):.2f} to {max(self.ratios):.2f}"
        figures = f"{median(self.ours):>10.3f}{median(self.theirs):>11.3f}"
        return f"{name:<16}{figures}{median(self.ratios):>8.2f}   {spread}"


def heading(unit: str, peer: str) -> str:
    return f"{unit:<16}{'Hornbook':>10}{peer:>11}{'speed':>8}   spread"


def compare_program(name: str, swipl: str, repeats: int) -> Comparison:
    """Run a program in both systems in turn, so that a busy machine slows both alike."""
    ours, theirs = [], []
    for _ in range(repeats):
        mine = prolog.in_hornbook(prolog.PROGRAMS[name])
        peer = prolog.in_swipl(swipl, prolog.PROGRAMS[name])
        if mine.answer != peer.answer:
            raise click.ClickException(f"{name} gives {mine.answer}, but {peer.answer} in swipl")
        ours.append(mine.seconds)
        theirs.append(peer.seconds)
    return Comparison(ours, theirs, [peer / mine for mine, peer in zip(ours, theirs, strict=True)])


def compare_search(stockfish: str, repeats: int) -> Comparison:
    """Search the same positions with both engines, and give millions of nodes a second."""
    runs = [nodes_a_second(stockfish) for _ in range(repeats)]
    return Comparison(
        [mine / 1e6 for mine, _ in runs],
        [peer / 1e6 for _, peer in runs],
        [mine / peer for mine, peer in runs],
    )


@click.command()
@click.argument("jobs", nargs=-1, type=click.Choice([*prolog.PROGRAMS, CHESS]))
@click.option("--repeats", type=click.IntRange(min=1), default=5, help="Runs of each job [5].")
def main(jobs: tuple[str, ...], repeats: int) -> None:
    """Compare the speed of the given jobs, or of all, with SWI-Prolog and Stockfish.

    Figures are medians. `speed` is Hornbook's as a multiple of the peer's.
    """
    if not COMPILED:
        raise click.ClickException("the kernels are not compiled; run `make build` with a compiler")
    programs = [name for name in prolog.PROGRAMS if name in jobs or not jobs]
    if programs:
        swipl = find_peer("swipl", "swi-prolog-nox")
        click.echo(heading("CPU seconds", "swipl -O"))
        speeds = []
        for name in programs:
            comparison = compare_program(name, swipl, repeats)
            click.echo(comparison.row(name))
            speeds.append(median(comparison.ratios))
        click.echo(f"{'geometric mean':<37}{geometric_mean(speeds):>8.2f}   all answers agree\n")
    if CHESS in jobs or not jobs:
        stockfish = find_peer("stockfish", "stockfish")
        click.echo(heading("million nodes/s", "Stockfish"))
        click.echo(compare_search(stockfish, repeats).row(CHESS))


if __name__ == "__main__":
    main()
