"""Whatever indexes a predicate has, a call gets the clauses that a plain list would give."""

import random

import pytest

from kb.terms import Compound, String, Var

VALUES = [*"abcdef", *range(6), 0.5, 10**30, String("s"), [], ["a"], ["b"]]
VALUES += [Compound("f", (value,)) for value in "abcd"]


def matches(pattern, fact):
    return all(a is None or b is None or a == b for a, b in zip(pattern, fact, strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_random_changes_and_calls_agree_with_a_list(program, seed):
    choose = random.Random(seed)
    engine = program(":- dynamic t/4.").engine
    values = choose.sample(VALUES, choose.choice([3, 8, 20]))
    facts, open_queries = [], []

    def goal(pattern, number):
        return Compound("t", (*(Var() if value is None else value for value in pattern), number))

    def draw(share_open):
        return [None if choose.random() < share_open else choose.choice(values) for _ in range(3)]

    for number in range(1500):
        action = choose.random()
        if action < 0.5:
            fact, front = draw(0.03 * (seed % 2)), action < 0.15
            next(engine.query(Compound("asserta" if front else "assertz", (goal(fact, number),))))
            facts.insert(0 if front else len(facts), (fact, number))
            continue
        pattern = draw(0.15 if action < 0.65 else 0.5)
        expected = [key for fact, key in facts if matches(pattern, fact)]
        asked = goal(pattern, Var("N"))
        if action < 0.65:
            asked = Compound("retract", (asked,))
            facts = [entry for entry in facts if entry[1] not in expected]
        query = engine.query(asked)
        if action > 0.95 and expected:  # finished later, when it must not see the changes since
            assert next(query)["N"] == expected[0]
            open_queries.append((query, expected[1:]))
        else:
            assert [row["N"] for row in query] == expected
    assert open_queries
    for query, expected in open_queries:
        assert [row["N"] for row in query] == expected


@pytest.mark.parametrize(
    "goal", ["t(500, _, _)", "t(_, k(500), _)", "t(_, _, 500.0)", "u(_, [])", "grid(7, 9)"]
)
def test_a_call_that_one_clause_matches_leaves_no_choice(program, goal):
    rules = """
        :- forall(between(1, 1000, N), (F is N * 1.0, assertz(t(N, k(N), F)))).
        :- forall((between(1, 30, X), between(1, 30, Y)), assertz(grid(X, Y))).
        u(_, []). u(_, [_|_]).
    """
    query = program(rules).engine.ask(goal)
    next(query)
    assert query.exhausted
