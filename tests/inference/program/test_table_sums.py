"""Tables with the mode `sum`, above all those that call themselves."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest

from inference import Limits, PrologError

NEED = ":- table need(_, _, sum). need(A, B, Q) :- part(A, B, Q).\n"
LEFT = NEED + "need(A, C, Q) :- need(A, B, X), part(B, C, Y), Q is X * Y.\n"
RIGHT = NEED + "need(A, C, Q) :- part(A, B, X), need(B, C, Y), Q is X * Y.\n"
MUTUAL = NEED + (
    "need(A, C, Q) :- via(A, C, Q).\n"
    ":- table via(_, _, sum). via(A, C, Q) :- need(A, B, X), part(B, C, Y), Q is X * Y.\n"
)
SHARE = """:- table share(_, sum).
share(a, 100).
share(Company, Part) :- share(Owner, Total), Total >= 50, part(Owner, Company, Part).
"""
NODES = "abcdef"


def facts(edges):
    return "".join(f"part({start}, {end}, {weight}).\n" for start, end, weight in edges)


def graph(seed, pairs, weights):
    choose = random.Random(seed)
    chosen = choose.sample(list(pairs(NODES, 2)), choose.randint(4, 11))
    return [(start, end, choose.choice(weights)) for start, end in chosen]


def totals(engine, goal):
    return {row["C"]: row["Q"] for row in engine.ask(goal)}


def shares(edges):
    blocked = set()
    while True:
        found = Counter(a=100)
        for owner, company, part in edges:
            if owner in blocked:
                found[company] += part
        if blocked == (blocked := {name for name, total in found.items() if total >= 50}):
            return dict(found)


def questions(call):
    return call, f"member(C, [{', '.join(NODES)}]), {call}"


@pytest.mark.parametrize("rules", [LEFT, RIGHT, MUTUAL])
def test_a_bill_of_materials_counts_each_path_once(program, rules):
    for seed in range(15):
        edges = graph(seed, combinations, [1, 2, 3])

        @cache
        def need(whole, part, edges=tuple(edges)):
            return sum(n * ((to == part) + need(to, part)) for at, to, n in edges if at == whole)

        expected = {part: need("a", part) for part in NODES if need("a", part)}
        for goal in (*questions("need(a, C, Q)"), "need(A, C, Q), A = a"):
            assert totals(program(rules + facts(edges), seed % 2).engine, goal) == expected


@pytest.mark.parametrize("rules", [LEFT, RIGHT, MUTUAL])
def test_floats_come_to_their_limit_round_a_circle(program, rules):
    for seed in range(10):
        edges, expected = graph(seed, permutations, [0.05, 0.1, 0.15]), Counter()
        for _ in range(200):
            before, expected = expected + Counter(a=1), Counter()
            for start, end, weight in edges:
                expected += Counter({end: before[start] * weight})
        for goal in questions("need(a, C, Q)"):
            assert totals(program(rules + facts(edges)).engine, goal) == pytest.approx(expected)


def test_ownership_round_circles_is_the_least_fixpoint_and_proofs_use_final_totals(program):
    circles = 0
    for seed in range(40):
        edges = graph(seed, permutations, [10, 25, 30, 50, 60])
        expected = shares(edges)
        for goal in questions("share(C, Q)"):
            engine = program(SHARE + facts(edges)).engine
            assert totals(engine, goal) == expected
        for company, total in expected.items():
            proof = engine.why(f"share({company}, _)")
            assert proof.written == f"share({company}, {total})"
            pending = [(proof, 0)]
            while pending:
                node, depth = pending.pop()
                assert depth < 40
                circles += bool(node.note)
                if node.source and node.because:
                    owner, used = node.because[0].goal.args
                    assert used == expected[owner]
                elif node.because:
                    assert sum(each.goal.args[1] for each in node.because) == node.goal.args[1]
                    assert all(each.source for each in node.because)
                pending += ((each, depth + 1) for each in node.because)
    assert circles > 10


@pytest.mark.parametrize("column", [0, 1, 2])
def test_a_total_is_firm_only_if_no_filling_of_a_blank_changes_it(program, column):
    firm = 0
    for seed in range(25):
        first, *rest = graph(seed, permutations, [10, 25, 30, 50, 60])
        rows = [
            (*first[:column], value, *first[column + 1 :])
            for value in (None, *((0, 20, 70) if column == 2 else NODES))
        ]
        for goal in questions("share(C, Q)"):
            engine = program(SHARE + facts(rest)).engine
            engine.tell("part", *rows[0])
            found = totals(engine, goal)
            firm += len(found)
            for row in rows[1:]:
                assert found.items() <= shares([row, *rest]).items(), (seed, row)
    assert firm > 10


@pytest.mark.parametrize("mode", ["sum", "min"])
def test_a_blank_key_leaves_open_just_the_values_that_it_may_belong_to(program, mode):
    rules = f":- table paid(_, _, {mode}). paid(Who, Day, Sum) :- bill(Who, Day, Sum)."
    engine = program(rules + " bill(ann, 1, 5). bill(bo, 1, 7).").engine
    engine.tell("bill", "ann", None, 2)
    assert totals(engine, "paid(C, _, Q)") == {"bo": 7}


def test_a_sum_that_grows_for_ever_is_an_error_that_names_it(program):
    engine = program(LEFT + "part(a, b, 1). part(b, a, 1). part(c, d, 2).").engine
    with pytest.raises(PrologError, match="the sums of need/3 still change after 5,002 rounds"):
        engine.holds("need(a, _, _)")
    assert totals(engine, "need(c, C, Q)") == {"d": 2}


def test_an_evaluation_that_was_cut_short_adds_nothing_twice(program):
    edges = [(start, end, 2) for start, end in combinations(NODES, 2)]
    for rules in (LEFT, RIGHT):
        expected = totals(program(rules + facts(edges)).engine, "need(a, C, Q)")
        for limit in range(20, 400, 40):
            engine = program(rules + facts(edges)).engine
            assert engine.holds(
                f"call_with_inference_limit(need(a, _, _), {limit}, inference_limit_exceeded)"
            )
            assert totals(engine, "need(a, C, Q)") == expected


def test_right_recursion_without_circles_runs_each_clause_once(program):
    rules = """:- table ways(_, sum).
    ways(0, 1).
    ways(N, Ways) :- N > 0, member(_, [left, right]), M is N - 1, ways(M, Ways).
    """
    engine = program(rules, limits=Limits(inferences=200_000)).engine
    assert totals(engine, "C = 500, ways(C, Q)") == {500: 2**500}


@pytest.mark.parametrize("goal", ["share(_, _)", "blocked(_)"])
def test_a_circle_through_another_kind_of_table_is_refused(program, goal):
    rules = """:- table share(_, sum), blocked/1.
    blocked(a). blocked(Company) :- share(Company, Total), Total >= 50.
    share(Company, Part) :- blocked(Owner), part(Owner, Company, Part).
    part(a, b, 60)."""
    with pytest.raises(PrologError, match=r"no single meaning: .*share\(_, _\) -> blocked\(_\)"):
        program(rules).engine.holds(goal)


@pytest.mark.parametrize(
    ("size", "cycle"),
    [
        (2, "wins(0) -> wins(1) -> wins(0)"),
        (30, "wins(5) -> (23 more) -> wins(29) -> wins(0)"),
    ],
)
def test_recursion_through_negation_names_the_calls_in_its_cycle(program, size, cycle):
    moves = "".join(f"move({n}, {(n + 1) % size}). " for n in range(size))
    engine = program(
        ":- table wins/1. wins(X) :- move(X, Y), \\+ wins(Y). move(s, 0). " + moves
    ).engine
    with pytest.raises(PrologError) as raised:
        engine.holds("wins(s)")
    assert cycle in str(raised.value)
    assert "wins(s)" not in str(raised.value)
    assert engine.holds("catch(wins(s), error(unstratified(Cycle), _), true), Cycle == [wins/1]")
