"""Proofs of goals that hold."""

import pytest

from inference import Engine, LimitError, Limits, PrologError
from kb.errors import UsageError
from kb.json_text import json_line
from kb.sources import Source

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
        (
            "crowded(_)",
            "rule 5 is too many for back (fact waiting(back, 5), builtin 5 is more than 3)",
        ),
        (
            "size(3, _)",
            "rule size(3, small) (absent 3 is not more than 9, builtin small is small)",
        ),
        (
            "reach(a, c)",
            "rule reach(a, c) (rule reach(a, b) (fact step(a, b)), fact step(b, c))",
        ),
        (
            "cost(b, _)",
            "rule cost(b, 1) (fact cost(a, 0), fact step(a, b), builtin 1 is 0 + 1)",
        ),
        ("call(door, back)", "fact door(back)"),
        ("offset(1, limit(2, door(_)))", "fact door(back)"),
        ("order_by([desc(To)], step(_, To))", "fact step(b, c)"),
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


@pytest.mark.parametrize(
    ("goal", "reasons"),
    [
        ("findall(D, door(D), _)", ["door(front)", "door(back)"]),
        ("aggregate_all(count, unlocked(_), _)", ["unlocked(back)"]),
        ("bagof(To, step(From, To), [_, _])", ["step(b, a)", "step(b, c)"]),
        ("setof(To, From^step(From, To), _)", ["step(a, b)", "step(b, a)", "step(b, c)"]),
        ("forall(locked(D), door(D))", ["locked(front)", "door(front)"]),
    ],
)
def test_an_aggregate_rests_on_the_answers_that_it_gathered(program, goal, reasons):
    assert [node.written for node in program(RULES).engine.why(goal).because] == reasons


def test_a_large_aggregate_shows_its_first_answers(program):
    proof = program().engine.why("aggregate_all(sum(N), between(1, 5000, N), 12502500)")
    assert (len(proof.because), proof.note) == (100, "4,900 more are not shown")


def test_a_shared_part_is_one_node_and_is_shown_once(program):
    rules = """:- table fib/2. fib(0, 0). fib(1, 1).
        fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H."""
    proof = program(rules).engine.why("fib(80, _)")
    assert sum(node.goal.functor == "fib" for node in proof.nodes()) == 81
    assert "(as above)" in str(proof)
    assert proof.to_json()["because"][4]["repeated"]


def test_a_name_cannot_break_a_line_of_a_proof(program):
    engine = program("%! says(?Text)\n%  It says Text.\n:- dynamic says/1.").engine
    engine.tell("says", "two\nlines\x1b[2J")
    assert str(engine.why("says(_)")).split("  ")[0] == r"It says two\nlines\x1b[2J"


def test_an_error_under_why_has_its_place(program):
    with pytest.raises(PrologError, match=r"test.pl:2:\d+: is/2: a is not a number"):
        program("n(a).\ntwice(Y) :- n(X), Y is 2 * X.").engine.why("twice(_)")


def test_a_proof_is_shown_to_a_depth_or_whole():
    rules = "down(0).\ndown(N) :- N > 0, M is N - 1, on(M).\non(N) :- down(N)."
    proof = Engine(Source("down.pl", rules)).why("down(15)")
    assert "down(0)" in proof.to_text()
    assert "down(0)" not in str(proof)
    shown = proof.outline(2, first_mark=1)
    assert [each.written for each in shown.folded] == ["down(14)"]
    assert "down(14) …1" in shown.text
    assert "down(12)" not in proof.to_dot(2)
    with pytest.raises(UsageError, match="svg, png, pdf"):
        proof.to_picture("gif")


FARES = """\
%! fare(?Child, ?Amount)
%  Child pays Amount.
fare(Child, 0) :- age(Child, Age), Age < 5, !.
fare(Child, 2) :- pupil(Child), !.
fare(tom, 3) :- age(tom, _), !.
fare(Child, 5) :- age(Child, Age), 12 =< Age, Age < 18, !.
fare(_, 10).
%! age(?Child, ?Years)
%  {Child} is {Years:plural(year)} old.
:- dynamic age/2.
%! pupil(?Child)
%  Child is at school.
%  @not Child is not at school.
pupil(bo).
"""


def test_a_later_clause_rests_on_the_guards_that_failed(program):
    engine = program(FARES).engine
    engine.tell("age", "ann", 30)
    assert [node.text for node in engine.why("fare(ann, _)").because] == [
        "nothing shows that ann is less than 5 years old",
        "ann is not at school",
        "nothing shows that ann is at least 12 years and less than 18 years old",
    ]
    assert not engine.why("fare(ann, 10)").because  # whose value ruled the others out


def test_a_guard_that_rests_on_a_blank_is_not_said_to_have_failed(program):
    engine = program(FARES).engine
    engine.tell("age", "bo", None)
    open_, either_way = engine.why("fare(bo, Amount)"), engine.why("fare(bo, _)")
    assert (open_.holds, either_way.holds, either_way.written) == (None, True, "fare(bo, _)")
    assert [case.written for case in either_way.because] == ["fare(bo, 0)", "fare(bo, 2)"]
    assert "nothing shows" not in open_.to_text() + either_way.to_text()


@pytest.mark.parametrize(
    ("goal", "written"),
    [
        ("X \\== a, X = a", "_ \\== a"),
        ("call(var, X), X = a", "var(_)"),
        ("\\+ step(c, X), X = a", "\\+step(c, _)"),
        ("findall(X, door(X), _), X = a", "findall(A, door(A), [front, back])"),
    ],
)
def test_a_step_is_not_made_false_by_a_later_binding(program, goal, written):
    engine = program(f"{RULES}\nask :- {goal}.").engine
    assert engine.why("ask").because[0].written == written
    assert engine.why(goal).because[0].written == written


@pytest.mark.parametrize(
    ("goal", "reasons"),
    [
        ("maplist(door, [front, back])", ["door(front)", "door(back)"]),
        ("findall(D, door(D), _, [])", ["door(front)", "door(back)"]),
        ("distinct(To, step(_, To))", ["step(a, b)"]),
        ("exclude(locked, [front, back], _)", ["locked(front)", "\\+locked(back)"]),
    ],
)
def test_the_programs_goals_stand_beneath_a_library_predicate(program, goal, reasons):
    assert [node.written for node in program(RULES).engine.why(goal).because] == reasons


def test_each_derivation_of_one_answer_is_its_own_step(program):
    rules = "owed(K) :- child(K).\nowed(K) :- ward(K).\nchild(kim). ward(kim)."
    proof = program(rules).engine.why("aggregate_all(count, owed(_), N)")
    assert [node.source for node in proof.because] == ["test.pl:1", "test.pl:2"]


LISTS = "total([], 0). total([X|Xs], Sum) :- total(Xs, Rest), Sum is X + Rest."


def test_a_recursion_over_a_long_list_is_recorded_within_small_limits(program):
    engine = program(LISTS, limits=Limits(memory=60 << 20)).engine
    proof = engine.why("numlist(1, 10000, L), total(L, Sum)")
    assert proof.because[1].goal.args == ([*range(1, 10001)], 50005000)
    assert len(json_line(proof.to_json())) < 20_000_000


def test_a_proof_too_large_to_spell_out_meets_the_memory_limit(program):
    rules = "tree(0, _). tree(N, Path) :- N > 0, M is N - 1, tree(M, l(Path)), tree(M, r(Path))."
    proof = program(rules, limits=Limits(memory=30 << 20)).engine.why("tree(14, top)")
    assert str(proof).startswith("tree(14, top)")
    with pytest.raises(LimitError, match="a proof too large to spell out"):
        proof.to_json()


def test_a_proof_can_be_read_after_its_clauses_are_gone(program):
    engine = program(":- dynamic p/1, q/1. p(X) :- q(X), X > 0.").engine
    engine.tell("q", 1)
    proof = engine.why("p(1)")
    assert engine.holds(
        "retract((p(_) :- _)), forall(between(1, 9999, N), (assertz(q(N)), retract(q(N))))"
    )
    assert [node.written for node in proof.because] == ["q(1)", "1 > 0"]


def test_a_combined_value_rests_on_all_its_parts(program):
    proof = program(":- table total(_, sum).\ntotal(a, 1).\ntotal(a, 2).").engine.why("total(a, _)")
    assert proof.written == "total(a, 3)"
    assert sorted(node.source for node in proof.because) == ["test.pl:2", "test.pl:3"]


def test_an_error_inside_findall_has_the_same_place_as_in_a_query(program):
    engine = program("n(a).\nall(L) :- findall(Y, (n(X), Y is X + 1), L).").engine
    for ask in (engine.why, engine.holds):
        with pytest.raises(PrologError, match=r"test\.pl:2:31: is/2"):
            ask("all(_)")
