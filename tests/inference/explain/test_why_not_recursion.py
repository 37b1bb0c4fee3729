"""Why a recursive goal does not hold."""

import random

import pytest

GROUPS = """\
member_of(User, Group) :- in(User, Group).
member_of(User, Group) :- member_of(User, Inner), in(Inner, Group).
in(cy, dev). in(dev, eng). in(eng, dev). in(bob, sales).
staff(cy). staff(di).
sells :- staff(User), listed(User).
listed(User) :- in(User, sales).
listed(User) :- in(User, shop).
"""


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        (
            "member_of(cy, sales)",
            "one way needs that in(cy, sales), and another that in(dev, sales)",
        ),
        ("sells", "one way needs that in(cy, sales)"),
        ("listed(di)", "it must be either that in(di, sales), or that in(di, shop)"),
    ],
)
def test_one_candidate_of_several_is_not_called_necessary(program, goal, reason):
    assert f": {reason}" in program(GROUPS).engine.why(goal).text


HOLDINGS = """\
%! controls(?A, ?B)
%  A controls B.
controls(A, B) :- majority(A, B).
controls(A, C) :- majority(A, B), controls(B, C).
majority(A, B) :- holds(A, B, Share), Share > 50.
blocked(Firm) :- sanctioned(Owner), controls(Owner, Firm).
sanctioned(olga). sanctioned(ivan).
%! holds(?A, ?B, ?Share)
%  A holds Share per cent of B.
holds(ivan, small, 5). holds(small, target, 10).
holds(ivan, alpha, 60). holds(alpha, a2, 70). holds(a2, a3, 70). holds(a3, a4, 70).
holds(ivan, beta, 80). holds(beta, target, 49).
"""
ROUTES = """\
:- dynamic leg/3, closed/1.
left(A, B) :- leg(A, B, _).
left(A, C) :- left(A, B), \\+ closed(B), leg(B, C, _).
right(A, C) :- leg(A, B, _), ( B = C ; \\+ closed(B), right(B, C) ).
:- table double/2, cheapest(_, _, min), fare(_, _, _, min).
double(A, B) :- leg(A, B, Price), Price < 9.
double(A, C) :- double(A, B), \\+ closed(B), double(B, C).
cheapest(A, B, P) :- leg(A, B, P).
cheapest(A, C, P) :- leg(A, B, R), \\+ closed(B), cheapest(B, C, Q), P is Q + R.
fare(A, B, 0, P) :- leg(A, B, P).
fare(A, C, N, P) :- fare(A, B, M, Q), M < 2, leg(B, C, R), \\+ closed(B), N is M + 1, P is Q + R.
"""
LEGS = """\
leg(york, leeds, 5). leg(leeds, hull, 4). leg(hull, ayr, 3). leg(ayr, oban, 2). leg(leeds, york, 5).
closed(hull).
"""
QUESTIONS = ["left(@)", "right(@)", "double(@)", "cheapest(@, _)", "fare(@, _, _)"]


@pytest.mark.parametrize("goal", ["controls(ivan, target)", "blocked(target)"])
@pytest.mark.parametrize("table", ["", ":- table controls/2.\n"])
@pytest.mark.parametrize("every", [False, True])
def test_the_branch_with_the_fewest_failed_tests_is_the_reason(program, goal, table, every):
    why_not = program(table + HOLDINGS).engine.explain(goal, every=every)
    assert why_not.text.endswith(
        ": beta holds 49 per cent of target, and that must be more than 50"
    )
    assert "holds(ivan, beta, 80)" in [node.written for node in why_not.nodes()]


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_negation_that_bars_the_only_way_is_the_reason(program, question):
    why_not = program(ROUTES + LEGS).engine.why(question.replace("@", "york, ayr"))
    assert "closed(hull) holds" in why_not.text


def test_each_obstacle_on_the_nearest_way_is_named(program):
    text = program(ROUTES + LEGS).engine.why("fare(york, oban, _, _)").text
    assert "closed(hull) holds" in text
    assert "2 < 2" in text


@pytest.mark.parametrize("question", ["left(0, 600)", "right(0, 600)"])
def test_an_obstacle_far_down_a_chain_is_found(program, question):
    legs = "".join(f"leg({n}, {n + 1}, 1).\n" for n in range(600))
    assert "closed(300) holds" in program(f"{ROUTES}{legs}closed(300).").engine.why(question).text


def test_a_recursion_that_comes_nowhere_near_is_summed_up(program):
    rules = "needs(X, Y) :- link(X, Y).\nneeds(X, Z) :- link(X, Y), needs(Y, Z).\n"
    links = "".join(f"link(p{n // 2}, p{n}).\n" for n in range(2, 101))
    engine = program(rules + links).engine
    why_not = engine.explain("needs(p1, emacs)", every=True)
    assert why_not.text.endswith(
        "p1 leads to p2, p3, p4, p5, p6 and 94 more, and it fails for each of them too"
    )
    assert [*map(engine.show, why_not.missing)] == ["link(p1, emacs)"]


def test_on_random_graphs_what_is_marked_failed_fails_and_what_is_marked_held_holds(program):
    checked = 0
    for seed in range(12):
        choose = random.Random(seed)
        towns = [f"t{n}" for n in range(7)]
        facts = [
            f"leg({choose.choice(towns)}, {choose.choice(towns)}, {choose.randint(1, 12)})."
            for _ in range(11)
        ]
        facts += [f"closed({each})." for each in choose.sample(towns, 3)]
        engine = program(ROUTES + "\n".join(facts)).engine
        for goal in [x.replace("@", f"t0, {town}") for x in QUESTIONS for town in towns[3:]]:
            why_not = engine.explain(goal, every=seed % 2 > 0)
            failed = [node for node in why_not.nodes() if not node.holds]
            for node in {*failed, *(step for each in failed for step in each.because)}:
                is_found = engine.runtime.once(node.goal) is not None
                assert is_found is node.holds, f"{node.written}\n{why_not}\n{facts}"
                checked += 1
    assert checked > 500
