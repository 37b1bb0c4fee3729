"""`hornbook chess compare`, as a user types it."""

import json
import signal

import pytest

NAMES = ["random", "greedy", "minimax", "alpha-beta", "ordered", "piece-square", "full"]


def test_each_step_is_a_line_of_json(hornbook):
    outcome = hornbook("chess", "compare", "1. f3 e5 2. g4", "--format=json")
    rows = [json.loads(line) for line in outcome.out.splitlines()]
    assert (outcome.status, [row["step"] for row in rows]) == (0, NAMES)
    for row in rows[1:]:
        assert (row["move"], row["san"], row["score"]) == ("d8h4", "Qh4#", {"mate": 1})


def test_the_position_may_come_from_a_pipe(hornbook):
    outcome = hornbook("chess", "compare", "-", "--depth=1", stdin="1. f3 e5 2. g4\n")
    assert (outcome.status, "Qh4#" in outcome.out) == (0, True)


def test_a_step_that_would_take_for_ever_is_cut_off(hornbook):
    outcome = hornbook("chess", "compare", "--depth=60", "--time=0.05")
    assert [line.split()[0] for line in outcome.out.splitlines()] == ["step", *NAMES]
    assert (outcome.status, outcome.out.count("(cut off)")) == (2, 5)
    assert "incomplete: minimax, alpha-beta" in outcome.err


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--depth=0", "the depth must be 1 to"),
        ("--time=nan", "the time must be"),
        ("1. f3 e5 2. g4 Qh4#", "it is checkmate"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
    ],
)
def test_a_mistake_is_named(hornbook, argument, message):
    outcome = hornbook("chess", "compare", argument)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_ctrl_c_ends_a_long_step(start):
    process = start("chess", "compare", "--depth=9", "--time=600")
    assert [process.stdout.readline() for _ in range(3)][-1].startswith(b"greedy")
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
