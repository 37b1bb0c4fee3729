"""What the library does that a table of goals cannot compare with SWI-Prolog."""

import pytest

from inference import Engine
from kb.sources import Source


def answers(goal, text="", engine=None):
    engine = engine or Engine()
    engine.load(Source("test.pl", text))
    return [", ".join(map(engine.show, row.values())) for row in engine.ask(goal)]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("catch(call_with_time_limit(0.01, (repeat, fail)), E, true)", ["time_limit_exceeded"]),
        (r"maplist(\_X^_Y^(_Y is 2 * _X), [1, 2], L)", ["[2, 4]"]),
        (r"foldl(\_X^_A^_B^(_B is _A + _X), [1, 2], 0, S)", ["3"]),
        ("aggregate_all(max(_X-_Y), member(_X-_Y, [1-a, 2-b]), M)", ["2-b"]),
        (
            "call_with_inference_limit(assertion((repeat, fail)), 99, R)",
            ["inference_limit_exceeded"],
        ),
        ("_^member(X, [1])", ["1"]),
        ("maplist(Y/[_X]>>(_X = Y), [1, 1])", ["1"]),
        ("findall(_S, subseq([a, b], _S, _), L)", ["[[], [b], [a], [a, b]]"]),
        ("maplist([_, _, _, _, _X, _X]>>true, [a], [b], [c], [d], [e], L)", ["[e]"]),
        ("predicate_property(append(_, _, _), built_in), X = yes", ["yes"]),
        (
            "numlist(1, 200000, _L), append(_L, _L, _D), list_to_set(_D, _S), last(_S, X)",
            ["200000"],
        ),
    ],
)
def test_a_goal_has_its_answers(goal, expected):
    assert answers(goal) == expected


def test_only_lasting_global_variables_reach_the_next_query():
    engine = Engine()
    assert answers("nb_setval(a, f(1)), b_setval(b, 2), b_getval(b, X)", engine=engine) == ["2"]
    assert answers("nb_current(Name, Value)", engine=engine) == ["a, f(1)"]
    assert answers("nb_current(Name, Value)") == []


def test_a_loaded_predicate_can_be_emptied_and_abolished():
    engine = Engine()
    assert answers("retractall(p(1)), p(X)", "p(1). p(2).", engine) == ["2"]
    assert answers("abolish(p/1), current_predicate(p/N)", "p(1).", engine) == []


def test_a_source_with_matching_rules_can_be_loaded_again():
    engine = Engine()
    for _ in range(2):
        assert answers("p(b, X)", "p(a, X) => X = 1.\np(b, X) => X = 2.", engine) == ["2"]


def test_a_programs_own_definitions_do_not_change_the_library():
    text = "append(_, _, mine). must_be(_, _) :- fail. g --> [a]."
    assert answers("phrase(g, L), append([[a], [b]], M)", text) == ["[a], [a, b]"]
