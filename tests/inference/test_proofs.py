"""Proofs of goals that hold."""

import pytest

RULES = """\
%! open(?Door)
%  Door is open.
open(Door) :- door(Door), \\+ locked(Door).
door(front).
door(back).
locked(front).
% @reason Count is too many for Door.
crowded(Door) :- waiting(Door, Count), Count > 3.
waiting(back, 5).
first(Door) :- door(Door), !.
size(Number, Size) :- ( Number > 9 -> Size = large ; Size = small ).
:- table reach/2, cost(_, min).
reach(From, To) :- reach(From, Via), step(Via, To).
reach(From, To) :- step(From, To).
step(a, b).
step(b, a).
step(b, c).
cost(a, 0).
cost(To, Cost) :- cost(From, Before), step(From, To), Cost is Before + 1.
wed(X, Y) :- wed(Y, X).
wed(ann, bo).
""".replace("open", "unlocked")


def outline(proof):
    inner = ", ".join(map(outline, proof.because))
    return f"{proof.kind} {proof.text}" + (f" ({inner})" if inner else "")


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (
            "unlocked(_)",
            "rule back is unlocked (fact door(back), absent nothing shows locked(back))",
        ),
        ("crowded(_)", "rule 5 is too many for back (fact waiting(back, 5), builtin 5 > 3)"),
        (
            "size(3, _)",
            "rule size(3, small) (absent 3 > 9 is false, builtin small = small)",
        ),
        (
            "reach(a, c)",
            "rule reach(a, c) (rule reach(a, b) (fact step(a, b)), fact step(b, c))",
        ),
        (
            "cost(b, _)",
            "rule cost(b, 1) (fact cost(a, 0), fact step(a, b), builtin 1 is 0+1)",
        ),
        ("call(door, back)", "fact door(back)"),
    ],
)
def test_a_proof_has_a_node_for_each_goal(program, goal, expected):
    assert outline(program(RULES).engine.why(goal)) == expected


@pytest.mark.parametrize("goal", ["first(D)", "unlocked(D)", "cost(N, C)", "( door(D), ! ; true )"])
def test_recording_changes_no_answer(program, goal):
    engine = program(RULES).engine
    assert list(engine.query(goal, explain=True)) == list(engine.query(goal))


def test_a_rule_that_would_loop_has_a_proof(program):
    proof = program(RULES).engine.why("wed(bo, ann)")
    while proof.because:
        proof = proof.because[0]
    assert (proof.text, proof.source) == ("wed(ann, bo)", "test.pl:21")


def test_effects_happen_once_and_a_told_fact_says_so(program):
    system = program()
    system.engine.tell("n", 1)
    proof = system.engine.why("n(X), write(X)")
    assert [node.kind for node in proof.because] == ["told", "builtin"]
    assert system.output.getvalue() == "1"


def test_a_deep_proof_is_built_and_shown(program):
    proof = program("down(0). down(N) :- N > 0, M is N - 1, down(M).").engine.why("down(5000)")
    assert proof.to_json()["because"][2]["goal"] == "down(4999)"
    assert "…" in str(proof)


def test_no_proof_is_falsy(program):
    assert not program(RULES).engine.why("unlocked(front)")
