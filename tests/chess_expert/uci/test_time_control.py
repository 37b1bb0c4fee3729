"""Sharing out the clock."""

import itertools

import chess
import pytest

from chess_expert.search.scores import Line
from chess_expert.uci.commands import Go, read_go
from chess_expert.uci.time_control import instability, time_limits

OVERHEAD = 0.03


def test_no_move_may_take_the_whole_clock():
    clocks, increments = (0, 0.001, 0.02, 0.1, 1, 5, 7200), (0, 0.05, 30)
    for clock, increment, moves in itertools.product(clocks, increments, (None, 1, 2, 40)):
        time = time_limits(Go(clock, increment, moves), OVERHEAD, explain=True)
        assert 0 <= time.soft <= time.hard
        assert time.hard + time.reason <= max(clock - OVERHEAD, 0)


@pytest.mark.parametrize(("clock", "increment"), [(5, 0.05), (1, 0.04), (180, 2)])
def test_a_long_game_at_the_hard_limit_keeps_time_in_hand(clock, increment):
    for _ in range(300):
        time = time_limits(Go(clock, increment), OVERHEAD, explain=True)
        clock -= time.hard + time.reason + OVERHEAD
        assert clock > 0.1
        clock += increment


@pytest.mark.parametrize("seconds", [0.001, 0.05, 0.2, 10])
def test_movetime_covers_the_reason_and_is_mostly_search(seconds):
    time = time_limits(Go(seconds=seconds), OVERHEAD, explain=True)
    assert seconds * 0.4 < time.hard <= time.hard + time.reason < seconds


def test_the_rules_are_skipped_on_a_short_clock():
    assert time_limits(Go(60), OVERHEAD, explain=True).reason > 0
    assert time_limits(Go(1), OVERHEAD, explain=True).reason == 0


def test_a_changing_move_close_rivals_or_a_falling_score_earns_more_time():
    def factor(*steps, focus=0.7):
        return instability(
            [Line((chess.Move.from_uci(move),), value) for move, value in steps], focus
        )

    steady = factor(("e2e4", 20), ("e2e4", 20))
    assert factor(("e2e4", 20), ("e2e4", 90)) == steady
    assert factor(("e2e4", 20), ("d2d4", 20)) > steady
    assert factor(("e2e4", 20), ("e2e4", -40)) > steady
    assert factor(("e2e4", 20), ("e2e4", 20), focus=0.3) > steady


def test_the_clock_is_that_of_the_side_to_move():
    board = chess.Board()
    words = ["wtime", "1000", "btime", "-5", "winc", "10", "binc", "20", "movestogo", "0"]
    assert read_go(words, board) == (Go(1, 0.01), [])
    board.push_san("e4")
    assert read_go(words, board) == (Go(0, 0.02), [])
