"""An explanation's `to_json()`, against its own attributes."""

import copy

import pytest

from hornbook import Engine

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
    path = tmp_path_factory.mktemp("json") / "rules.pl"
    path.write_text(RULES, encoding="utf-8")
    return Engine(path)


@pytest.mark.parametrize(
    "goal",
    [
        *("short(ann)", "short(bo)", "short(cy)", "short(an)", "none(bo)", "none(ann)"),
        *("owes(Who, -3), short(Who)", "owes(bo, _)", "down(3)", "true", "1 =< 1 - (2 - 3)"),
    ],
)
def test_each_node_has_its_own_text(engine, goal):
    why = engine.why(goal, every=True)
    assert why.to_json() == as_json(why)


def as_json(node):
    fields = {"holds": node.holds, "kind": node.kind, "goal": node.written, "text": node.text}
    fields |= {"source": node.source, "because": [*map(as_json, node.because)]}
    return fields | ({"note": node.note} if node.note else {})


def test_a_deep_tree_is_given_whole(engine):
    node, levels = engine.why("down(2000)").to_json(), 0
    while node["because"]:
        node, levels = node["because"][-1], levels + 1
    assert (node["goal"], levels) == ("down(0)", 2000)


def test_a_copy_reads_the_same(engine):
    why = engine.why("short(ann)")
    assert copy.deepcopy(why).to_json() == why.to_json()
