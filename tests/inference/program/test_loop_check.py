"""Recursion that is not declared tabled has one meaning, whoever asks and whatever ran before."""

import pytest

from inference import Limits, PrologError
from tests.inference.conftest import Program

CYCLE = "dep(a, b). dep(b, c). dep(c, b).\n"
NEEDS = "needs(X, Y) :- dep(X, Y). needs(X, Y) :- dep(X, Z), needs(Z, Y).\n"
REACH = "reach(X, Y) :- e(X, Y). reach(X, Y) :- e(X, Z), reach(Z, Y).\n"
CHECKED = "reach(X, Y) :- e(X, Y). reach(X, Y) :- e(X, Z), reach(Z, Y), X \\== Y.\n"
NOTE = "note: needs/2 would loop in standard Prolog, so it was solved with tables"


def ladder(size, rules=REACH, inferences=2_000_000, **options):
    """A graph without cycles, whose paths are as many as a Fibonacci number."""
    system = Program(":- dynamic e/2.\n" + rules, limits=Limits(inferences=inferences), **options)
    system.engine.tell_all("e", [(n, n + step) for n in range(size) for step in (1, 2)])
    return system


def test_a_count_over_a_cycle_is_the_same_each_time_and_under_why(program):
    system, count = program(CYCLE + NEEDS), "aggregate_all(count, needs(a, _), {})"
    assert system.answers(f"{count.format('N')}, {count.format('M')}") == ["2, 2"]
    assert system.engine.why(count.format(2)) and not system.engine.why(count.format(5))
    assert system.notes == [NOTE]


def test_a_repeat_that_comes_before_the_loop_is_not_given(program):
    system = program("dep(a, b). dep(a, b). dep(a, c). dep(c, d). dep(d, d).\n" + NEEDS)
    assert system.answers("needs(a, X)") == ["b", "c", "d"]


def test_a_call_that_ends_keeps_its_repeats_after_another_has_looped(program):
    system = program(CYCLE + "dep(p, q). dep(p, r). dep(q, r).\n" + NEEDS)
    assert system.answers("once((needs(a, _), fail ; true)), needs(p, X)") == ["q", "r", "r"]


def test_a_loop_in_a_lower_recursion_counts(program):
    rules = """uses(X, Y) :- has(X, Z), needs(Z, Y). uses(X, Y) :- part(X, Z), uses(Z, Y).
        has(car, a). has(wheel, c). part(car, wheel)."""
    assert program(CYCLE + NEEDS + rules).answers("uses(car, X)") == ["b", "c"]


def test_a_loop_that_a_condition_never_comes_to_does_not_count(program):
    rules = """up(X, Y) :- step(X, Y), ( needs(a, _) -> true ; fail ).
        up(X, Y) :- step(X, Z), up(Z, Y). step(1, 2). step(1, 3). step(2, 3)."""
    assert program(CYCLE + NEEDS + rules).answers("up(1, X)") == ["2", "3", "3"]


@pytest.mark.parametrize("test", ["dif(X, Y)", "X \\== Y"])
def test_dif_in_mutual_recursion_over_a_cycle(program, test):
    rules = f"""link(a, b). link(b, c). link(c, a). link(a, a).
        linked(X, Y) :- link(X, Y), {test}. linked(X, Y) :- link(X, Z), joined(Z, Y), {test}.
        joined(X, Y) :- linked(X, Y). joined(X, Y) :- joined(Y, X)."""
    assert sorted(program(rules).answers("linked(a, X)")) == ["b", "c"]


@pytest.mark.parametrize("rules", [REACH, CHECKED])
@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("\\+ reach(0, nowhere), N = 0", "0"),
        ("findall(x, reach(0, nowhere), N)", "[]"),
        ("once((reach(0, N), N < 0 ; N = 0))", "0"),
        ("( reach(0, _X), _X < 0 -> N = 1 ; N = 0 )", "0"),
        ("forall(reach(0, _X), _X > 0), N = 0", "0"),
        ("forall(reach(0, _X), (findall(_Y, e(_Y, _X), _L), _L \\== [])), N = 0", "0"),
        ("forall(reach(0, _X), (aggregate_all(count, e(_, _X), _C), _C > 0)), N = 0", "0"),
        ("setof(_X, reach(0, _X), _L), length(_L, N)", "61"),
        ("aggregate_all(set(_X), reach(0, _X), _L), length(_L, N)", "61"),
        ("aggregate_all(max(_X), reach(0, _X), N)", "61"),
        ("aggregate_all(min(_X), reach(0, _X), N)", "1"),
        ("aggregate_all(count, _X, reach(0, _X), N)", "61"),
        ("aggregate_all(count, distinct(reach(0, _)), N)", "61"),
        ("setof(_X, distinct(reach(0, _X)), _L), length(_L, N)", "61"),
        ("forall(reach(0, _X), aggregate_all(count, reach(58, _X), _)), N = 0", "0"),
        ("aggregate_all(count, kept(_), N)", "61"),
        ("farthest(N)", "61"),
        ("dif(_X, 7), setof(_X, reach(0, _X), _L), length(_L, N)", "60"),
    ],
)
def test_whoever_cannot_see_repeats_does_not_pay_for_them(rules, goal, expected):
    tables = """:- table kept/1, farthest(max).
        kept(X) :- reach(0, X), cut. farthest(X) :- reach(0, X), cut. cut :- !."""
    system = ladder(60, rules + tables)
    assert system.answers(goal) == [expected]
    assert system.engine.why(goal) and system.notes == []


@pytest.mark.parametrize("rules", [REACH, CHECKED])
@pytest.mark.parametrize(
    "goal",
    [
        "findall(_X, reach(0, _X), R)",
        "findall(_X, (reach(0, _X), _X =:= 3), R)",
        "findall(_X, (reach(0, _X), _X =:= 15), R)",
        "findall(x, reach(0, 4), R)",
        "aggregate_all(count, reach(0, 15), R)",
        "aggregate_all(count, (reach(0, _X), _X > 14), R)",
        "aggregate_all(sum(_X), (reach(0, _X), _X < 6), R)",
        "findall(_X, limit(500, (reach(0, _X), _X > 12)), R)",
        "findall(_X, distinct(reach(0, _X)), R)",
        "findall(_X, (reach(0, _X), _X > 14, distinct(member(_, [a, a]))), R)",
        "setof(f(_), _X^(reach(0, _X), _X < 6), _L), length(_L, R)",
        "\\+ (reach(0, _X), _X < 6, flag(n, _N, _N + 1), fail), flag(n, R, R)",
        "with_output_to(atom(R), forall(reach(0, _X), (_X > 13 -> write(_X) ; true)))",
        "set_random(seed(1)), \\+ (reach(0, _X), _X < 6, random(9) > 9), R is random(1000)",
        "total(R)",
    ],
)
def test_whoever_can_see_repeats_gets_them_all_in_order(rules, goal):
    text = rules + ":- table total(sum). total(X) :- reach(0, X), X < 6."
    assert ladder(16, text).answers(goal) == ladder(16, text, standard=True).answers(goal)


def test_a_python_predicate_sees_repeats():
    calls = {}
    for standard in (False, True):
        system, seen = ladder(16, standard=standard), calls.setdefault(standard, [])
        system.engine.define("look", 1, lambda x, seen=seen: bool(seen.append(x)))
        assert not system.holds("reach(0, X), look(X)")
    assert calls[False] == calls[True]


@pytest.mark.parametrize("rules", [REACH, CHECKED])
def test_a_query_that_skips_repeats_keeps_the_order_of_first_answers(rules):
    query = ladder(16, rules).engine.query("reach(X, Y)")
    query.skip_repeats()
    every = ladder(16, rules).answers("reach(X, Y)")
    fewer = [f"{row['X']}, {row['Y']}" for row in query]
    assert [*dict.fromkeys(fewer)] == [*dict.fromkeys(every)]
    assert query.has_skipped_repeats and 10 * len(fewer) < len(every)


@pytest.mark.parametrize(
    "goal",
    [
        "setof(X, reach(0, X), _)",
        "setof(X, reach(X, 5001), _)",
        "\\+ reach(0, nowhere)",
        "\\+ reach(_, nowhere)",
        "reach(0, 5001)",
    ],
)
def test_right_recursion_costs_in_proportion_to_the_edges(goal):
    system = ladder(5000, inferences=200_000)
    assert system.holds(goal)


def test_returns_that_multiply_without_calls_are_pruned_too():
    rules = "far(0, 0). far(N, Y) :- less(N, M), far(M, X), e(X, Y)."
    system = ladder(130, rules)
    system.engine.tell_all("less", [(n + 1, n) for n in range(60)])
    assert not system.holds("far(60, nowhere)")


def test_many_calls_into_one_long_cycle_find_it_once(program):
    system = program(NEEDS, limits=Limits(inferences=200_000))
    system.engine.tell_all("dep", [(n, (n + 1) % 2000) for n in range(2000)])
    assert system.holds("forall(dep(X, _), \\+ needs(X, nowhere))")


def test_an_error_comes_where_standard_prolog_has_it(program):
    rules = "e(1, 2). e(1, 2). e(2, 3). e(3, Y) :- Y > 0.\n" + REACH
    query = program(rules).engine.query("reach(1, X)")
    assert [next(query)["X"] for _ in range(3)] == [2, 2, 3]
    with pytest.raises(PrologError, match=r"instantiat|value"):
        next(query)


def test_a_change_to_the_facts_changes_the_verdict(program):
    system = program("dep(a, b). dep(a, c). dep(b, c).\n" + NEEDS)
    assert system.answers("needs(a, X)") == ["b", "c", "c"]
    assert system.answers("assertz(dep(c, b)), needs(a, X)") == ["b", "c"]
    assert system.answers("retract(dep(c, b)), needs(a, X)") == ["b", "c", "c"]


@pytest.mark.parametrize(
    "edges",
    [
        "e(f(a), g(b)). e(g(b), f(a)).",
        "e(X, Y) :- member(X-Y, [a-b, b-a]).",
        "e(X, Y) :- member(X, [a, b]), member(Y, [X, a]).",
        "e(X, Y) :- next(X, L), member(Y, L). next(a, [b]). next(b, [a]).",
        "e(X, Y) :- row(R), ends(R, X, Y). ends(r(X, Y), X, Y). row(r(a, b)). row(r(b, a)).",
        "e(X, Y) :- row(R), R = r(X, Y). row(r(a, b)). row(r(b, a)).",
        "e(X, Y) :- row(r(X, Y)), X \\= f(_). row(r(a, b)). row(r(b, a)).",
        "e(X, Y) :- row(X, Y, W), V is W * 2, V < 9. row(a, b, 1). row(b, a, 2).",
        "e(X, Y) :- row(X, W), Y is W - 1. row(1, 3). row(2, 2).",
        "e(X, Y) :- r(X, Y), aggregate_all(count, r(X, _), 1). r(a, b). r(b, a).",
        "e(X, Y) :- r(X, _), aggregate_all(sum(W), r(X, W), Y). r(1, 2). r(2, 1).",
        "e(X, Y) :- r(X, Y), forall(r(Y, Z), Z == X). r(a, b). r(b, a).",
        ":- table w(_, _, min). w(a, b, 1). w(b, a, 1). e(X, Y) :- w(X, Y, _).",
    ],
)
def test_rules_that_make_no_endless_terms_answer(program, edges):
    rules = "path(X, Y) :- path(X, Z), e(Z, Y). path(X, Y) :- e(X, Y)."
    system = program(edges + "\n" + rules, limits=Limits(inferences=100_000))
    found = system.answers("path(X, Y)")
    assert len(found) == len(set(found)) >= 3


def test_a_graph_may_be_given_as_a_list(program):
    rules = "path(G, X, Y) :- member(X-Y, G). path(G, X, Y) :- member(X-Z, G), path(G, Z, Y)."
    assert program(rules).answers("path([a-b, b-a], a, X)") == ["b", "a"]


@pytest.mark.parametrize(
    "step",
    [
        "next(X, s(X)).",
        "next(X, Y) :- Y = s(X).",
        "next(X, Y) :- same(Y, s(X)). same(X, X).",
        "next(X, Y) :- same(Y, Z), Z = s(X). same(X, X).",
        "next(X, Y) :- wrap(X, Z), ( Y = Z ; fail ). wrap(X, [X]).",
        "next(X, Y) :- member(Y, [s(X)]).",
        "next(X, Y) :- memberchk(f(X), Y).",
        "next(X, Y) :- aggregate_all(sum(Z), member(Z, [X, 1]), Y).",
        "next(X, Y) :- same(X, Z), same(Y, W), W is Z + 1. same(X, X).",
    ],
)
def test_rules_that_make_endless_terms_stay_lazy(program, step):
    system = program(step + " nat(0). nat(0). nat(X) :- nat(Y), next(Y, X).")
    assert system.answers("findall(x, limit(60, nat(_)), _L), length(_L, N)") == ["60"]
    assert system.notes == []


def test_a_loop_beneath_rules_that_build_terms_is_still_answered(program):
    rules = "row(0). row(X) :- row(Y), needs(a, Z), put(Z, Y, X). put(Z, Y, Z-Y)."
    found = program(CYCLE + NEEDS + rules).answers("limit(4, row(X))")
    assert found == ["0", "b-0", "c-0", "b-(b-0)"]


@pytest.mark.parametrize("rules", [REACH, CHECKED])
@pytest.mark.parametrize("size", [8, 60])
def test_why_gives_the_shortest_way(rules, size):
    proof = ladder(size, rules).engine.why(f"reach(0, {size})")
    assert str(proof.to_json()).count("'goal': 'e(") == size // 2


def test_a_count_under_why_shows_each_derivation():
    text = ladder(4).engine.why("aggregate_all(count, reach(0, 4), 5)").to_text()
    assert all(f"e({n}, {n + 1})" in text for n in range(4))


@pytest.mark.parametrize("has_blanks", [False, True])
def test_a_count_inside_a_loop_sees_the_repeats_of_a_search_that_ends(has_blanks):
    rules = """ways(X, N) :- ways(Y, _), dep(Y, X), aggregate_all(count, reach(0, 4), N).
        ways(a, 0)."""
    system = ladder(4, REACH + CYCLE + rules)
    system.engine.tell("other", None if has_blanks else 1)
    assert system.answers("ways(X, N)") == ["a, 0", "b, 5", "c, 5"]


def test_a_count_inside_a_search_does_not_make_its_repeats_seen():
    rules = """step(X, Y) :- e(X, Y), aggregate_all(count, e(X, _), 2).
        reach(X, Y) :- step(X, Y). reach(X, Y) :- step(X, Z), reach(Z, Y)."""
    assert ladder(60, rules).answers("aggregate_all(max(_X), reach(0, _X), N)") == ["61"]


@pytest.mark.parametrize("rules", [REACH, CHECKED])
def test_a_blank_edge_leaves_the_other_answers_firm_and_cheap(rules):
    system = ladder(60, rules)
    system.engine.tell("e", 61, "end")
    system.engine.tell("e", "elsewhere", None)
    assert len(system.answers("distinct(reach(0, X))")) == 62
    query = system.engine.query("reach(elsewhere, 61)")
    query.skip_repeats()
    assert not query and query.undecided


@pytest.mark.parametrize(
    ("goal", "count"),
    [("needs(_, _)", 90_000), ("needs(X, X)", 300), ("needs(0, _)", 300), ("twice(_)", 600)],
)
def test_a_count_of_a_loop_is_that_of_its_distinct_answers(program, goal, count):
    rules = NEEDS + "twice(X) :- needs(0, X), ( true ; true )."
    system = program(rules)
    system.engine.tell_all("dep", [(n, (n + 1) % 300) for n in range(300)])
    assert system.holds(f"aggregate_all(count, {goal}, {count})")
