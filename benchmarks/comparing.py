"""Running Hornbook and a peer in turn, so that a busy machine slows both alike."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import click


@dataclass(frozen=True)
class Run:
    """An answer, and the processor time that it took."""

    answer: object
    seconds: float


@dataclass(frozen=True)
class Comparison:
    """Times in pairs. A ratio is Hornbook's over the peer's, so below 1 Hornbook is the faster."""

    ours: list[float]
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return sorted(mine / peer for mine, peer in zip(self.ours, self.theirs, strict=True))

    @property
    def ratio(self) -> float:
        return median(self.ratios)

    def row(self, name: str) -> str:
        figures = f"{median(self.ours):>10.3f}{median(self.theirs):>11.3f}{self.ratio:>9.3f}"
        return f"{name:<22}{figures}   {self.ratios[0]:.3f} to {self.ratios[-1]:.3f}"


def heading(title: str, peer: str) -> str:
    return f"\n{title:<22}{'Hornbook':>10}{peer:>11}{'ratio':>9}   spread"


def compare(
    name: str, ours: Callable[[], Run], theirs: Callable[[], Run], repeats: int
) -> Comparison:
    """Print a row of the table, unless the answers differ."""
    pairs = [(ours(), theirs()) for _ in range(repeats)]
    for mine, peer in pairs:
        if mine.answer != peer.answer:
            raise click.ClickException(f"{name} gives {mine.answer}, but the peer {peer.answer}")
    found = Comparison([mine.seconds for mine, _ in pairs], [peer.seconds for _, peer in pairs])
    click.echo(found.row(name))
    return found
