"""Running Hornbook and a peer in turn, so that a busy machine slows both alike."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import click


@dataclass(frozen=True)
class Run:
    """An answer, the processor time that it took, and for some processes their peak memory."""

    answer: object
    seconds: float
    megabytes: float | None = None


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
        return f"{name:<26}{figures}   {self.ratios[0]:.3f} to {self.ratios[-1]:.3f}"


def heading(title: str, peer: str, *, with_memory: bool = False) -> str:
    memory = f"{'MB':>16}{'its MB':>8}{'ratio':>7}" * with_memory
    return f"\n{title:<26}{'Hornbook':>10}{peer:>11}{'ratio':>9}   spread{memory}"


def compare(
    name: str, ours: Callable[[], Run], theirs: Callable[[], Run], repeats: int
) -> Comparison:
    """Print a row of the table, unless the answers differ."""
    pairs = [(ours(), theirs()) for _ in range(repeats)]
    for mine, peer in pairs:
        if mine.answer != peer.answer:
            raise click.ClickException(f"{name} gives {mine.answer}, but the peer {peer.answer}")
    found = Comparison([mine.seconds for mine, _ in pairs], [peer.seconds for _, peer in pairs])
    row = found.row(name)
    if pairs[0][0].megabytes:
        held, its = (median(run.megabytes for run in side) for side in zip(*pairs, strict=True))
        row += f"{held:>8.0f}{its:>8.0f}{held / its:>7.2f}"
    click.echo(row)
    return found
