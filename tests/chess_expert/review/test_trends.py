"""Periods of a player's games, and the test for a habit that changes."""

from collections import Counter
from random import Random

import pytest

from chess_expert.review.trends import Tally, change_in, date_of, periods_of


def game(date=None, times=0, moves=40):
    return Tally(date, moves, Counter(slip=times))


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2026.03.14", "2026-03-14"),
        ("2026/3/4", "2026-03-04"),
        ("2026.10.??", "2026-10"),
        ("2026.??.14", "2026"),
        ("2026.13.01", "2026"),
        ("????.??.??", None),
        ("03/04/2026", None),
    ],
)
def test_a_date_is_as_much_as_is_known(written, date):
    assert date_of({"Date": written}) == date


@pytest.mark.parametrize(
    ("dates", "periods"),
    [
        (["2026"] * 3 + ["2025"] * 2, [("2025", 2), ("2026", 3)]),
        (["2024", None, "2026", "2025", "2023"], [("2023 to 2024", 2), ("2025 to 2026", 2)]),
        (["2026"] * 4, [("games 1 to 2", 2), ("games 3 to 4", 2)]),
        ([None, None, "2026", "2025"], [("games 1 to 2", 2), ("games 3 to 4", 2)]),
        ([None] * 3, []),
        ([], []),
    ],
)
def test_periods_follow_dates_or_else_order(dates, periods):
    assert [(x.label, len(x.games)) for x in periods_of(list(map(game, dates)))] == periods


def test_longer_games_are_no_trend():
    periods = periods_of([game(times=1, moves=20)] * 40 + [game(times=4, moves=80)] * 40)
    assert [period.rate("slip") for period in periods] == [5.0] * 4
    assert change_in("slip", periods, habits=1) is None


def test_one_dreadful_game_is_no_trend():
    assert change_in("slip", periods_of([game()] * 39 + [game(times=20)]), habits=1) is None


def changes(first, last):
    """Test 200 simulated players, whose mistakes come in bunches."""
    random, found = Random(1), Counter()
    for _ in range(200):
        means = (first + (last - first) * at / 99 for at in range(100))
        games = [game(times=round(random.expovariate(1 / mean))) for mean in means]
        found[change_in("slip", periods_of(games), habits=1)] += 1
    return found


def test_noise_is_seldom_a_trend_and_a_real_change_mostly_is():
    assert changes(2, 2)[None] >= 184
    assert changes(4, 1)["falling"] >= 160
