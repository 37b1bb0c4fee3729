"""Divide a player's games into periods, and tell a habit that changes from noise."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from statistics import NormalDist
from typing import Literal

Change = Literal["rising", "falling"]

DATE = re.compile(r"([12]\d{3})(?:[-./](0?[1-9]|1[0-2])\b(?:[-./](0?[1-9]|[12]\d|3[01])\b)?)?")
PER_MOVES = 100  # a rate is for so many of the player's moves
MOST_PERIODS = 4
PERIOD_GAMES = 10  # for each period beyond the first two
FEWEST_GAMES = 2  # in a period
FEWEST_TIMES = 10  # that a habit must show before the test's normal approximation holds
FALSE_ALARMS = 0.05  # the chance that any habit of a player who does not change is said to


def date_of(tags: Mapping[str, str]) -> str | None:
    """Return as much of a game's date as is known: `2026-03-14`, `2026-03` or `2026`."""
    for name in ("Date", "UTCDate"):
        if found := DATE.match(tags.get(name, "").strip()):
            return "-".join(part.zfill(2) for part in found.groups() if part)
    return None


@dataclass(frozen=True)
class Tally:
    """How many `moves` the player made in a game, and how many `times` each habit showed."""

    date: str | None
    moves: int
    times: Counter[str]


@dataclass(frozen=True)
class Period:
    """Games that follow one another."""

    label: str
    games: Sequence[Tally]

    @property
    def moves(self) -> int:
        return sum(game.moves for game in self.games)

    def rate(self, habit: str) -> float:
        return round(PER_MOVES * sum(game.times[habit] for game in self.games) / self.moves, 1)


def periods_of(games: Sequence[Tally]) -> list[Period]:
    """Divide games by their dates, or else by their order. Too few games make no periods."""
    games = [game for game in games if game.moves]
    dated = sorted((game for game in games if game.date), key=lambda game: game.date or "")
    if 2 * len(dated) > len(games):
        # Games of one date stay together, since some sites list the newest first.
        parts = divided([list(same) for _, same in groupby(dated, lambda game: game.date)])
        if len(parts) > 1:
            return [Period(span(part[0].date, part[-1].date), part) for part in parts]
    periods, done = [], 0
    for part in divided([[game] for game in (dated if len(dated) == len(games) else games)]):
        periods.append(Period(f"games {span(done + 1, done + len(part))}", part))
        done += len(part)
    return periods if len(periods) > 1 else []


def span(first: object, last: object) -> str:
    return f"{first}" if first == last else f"{first} to {last}"


def divided(groups: list[list[Tally]]) -> list[list[Tally]]:
    """Join groups of games, in order, into a few parts of about one size."""
    total = left = sum(map(len, groups))
    count = min(max(total // PERIOD_GAMES, 2), MOST_PERIODS)
    parts: list[list[Tally]] = [[]]
    for group in groups:
        is_full = total - left + len(group) / 2 >= len(parts) * total / count
        if is_full and min(len(parts[-1]), left) >= FEWEST_GAMES:
            parts.append([])
        parts[-1] += group
        left -= len(group)
    return parts


def change_in(habit: str, periods: Sequence[Period], *, habits: int) -> Change | None:
    """Say which way a habit's rate goes, if chance does not explain it.

    This is the score test for a trend in Poisson rates. Mistakes come in bunches, so the variance
    is that between games where that is the larger. Bonferroni's correction allows for the number of
    `habits` that are tested.
    """
    games = [(at, game) for at, period in enumerate(periods) for game in period.games]
    times = sum(game.times[habit] for _, game in games)
    if times < FEWEST_TIMES:
        return None
    moves = sum(game.moves for _, game in games)
    rate, middle = times / moves, sum(at * game.moves for at, game in games) / moves
    scores = [(at - middle) * (game.times[habit] - rate * game.moves) for at, game in games]
    poisson = rate * sum((at - middle) ** 2 * game.moves for at, game in games)
    deviation = sqrt(max(poisson, sum(score**2 for score in scores)))
    if abs(sum(scores)) < deviation * NormalDist().inv_cdf(1 - FALSE_ALARMS / habits / 2):
        return None
    return "rising" if sum(scores) > 0 else "falling"
