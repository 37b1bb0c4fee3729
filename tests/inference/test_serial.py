"""The quick JSON text of an explanation, against the encoding of its `to_json()`."""

import json

import pytest

from hornbook import Engine
from inference.explain.serial import serialised

RULES = r"""
:- set_prolog_flag(decimals, exact).
%! owes(?Who, ?Sum)
%  Who owes {Sum} "pounds", and Whole is not Who.
owes(ann, 1.50).
owes('Zoë "Z"\n', -3).
owes(bo, f("text", [1, _], date(2026, 1, 31), 1.0e10)).
owes(cy, 100000000000000000000000000).
% @reason Who is short by Gap.
short(Who) :- owes(Who, Sum), number(Sum), Gap is -Sum / 7 + 2, Gap > -(1), \+ Sum =:= 2.
none(Who) :- \+ short(Who), a \== - , findall(X, owes(X, _), [_|_]).
down(0).
down(N) :- N > 0, M is N - 1, down(M).
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    path = tmp_path_factory.mktemp("serial") / "rules.pl"
    path.write_text(RULES, encoding="utf-8")
    return Engine(path)


@pytest.mark.parametrize(
    "goal",
    [
        *("short(ann)", "short(bo)", "short(cy)", "short(an)", "none(bo)", "none(ann)"),
        *("owes(Who, -3), short(Who)", "owes(bo, _)", "down(3)", "true", "1 =< 1 - (2 - 3)"),
    ],
)
def test_the_text_is_the_same(engine, goal):
    why = engine.why(goal, every=True)
    assert serialised(why) == json.dumps(why.to_json(), ensure_ascii=False)


def test_a_deep_tree_is_left_to_the_long_way(engine):
    assert serialised(engine.why("down(500)")) is None
