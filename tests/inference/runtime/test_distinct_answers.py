"""Telling a new answer from a repeat."""

import random

import pytest

from inference import SeenAnswers
from kb.terms import Compound, String, Var

EDGES = [
    -1,
    (1 << 31) - 1,
    1 << 31,
    (1 << 31) + 1,
    1 << 32,
    1 << 70,
    1.0,
    "1",
    "a",
    String("a"),
    [],
]


@pytest.mark.parametrize("width", [0, 1, 2, 3])
def test_an_answer_is_new_just_once(width):
    chance, seen, expected = random.Random(width), SeenAnswers(width), set()
    values = [*EDGES, *range(40), *"bcdefgh"]
    for _ in range(20_000):
        answer = chance.choices(values, k=width)
        assert seen.add(answer) == (repr(answer) not in expected)
        expected.add(repr(answer))


def test_variables_differ_only_by_how_they_are_shared_and_what_waits_on_them():
    x, y, seen = Var(), Var(), SeenAnswers(2)
    answers = [[x, y], [y, x], [x, x], [y, y], [x, y, Compound("dif", (x, y))]]
    assert [*map(seen.add, answers)] == [True, False, True, False, True]
