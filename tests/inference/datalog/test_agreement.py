"""pyDatalog gives the answers that the native engine and clingo give."""

import random
import re

import pytest

from inference import Limits
from inference.datalog.pydatalog.refusals import NotDatalogError
from kb.writer import write_canonical
from tests.inference.random_datalog import datalog, model

VALUES = [
    ["a", "1", "1.0", "date(2026, 1, 31)", '"a"', "[]", "'[]'", "[1, 2.0]", "0.5", "1r2", "true"],
    ["1", "1.0", "2", "-3", "0.5", "1r2", "2.5", "1.0000000001", "100000000000000000000"],
]
CONDITIONS = [
    *(f"{{0}} {test} {{1}}" for test in ("=", "\\=", "==", "\\==", "@<", "@>=")),
    "dif({0}, {1})",
    "dif(V, {0}), e({1}, V)",
    "V = W, f(W, {0}), V @=< {1}",
    "f({0}, {1}) \\== f({1}, {0})",
    "\\+ e({0}, _)",
    "\\+ {lower}",
    "\\+ (e({0}, N), f(N, M), M \\== {1})",
    "\\+ (e(N, N), \\+ f(N, {0}))",
    "\\+ (g({0}) ; {lower}, {0} @> {1})",
    "\\+ {0} = {1}",
    "not((f(_, N), e(N, _), e(N, {0})))",
    "forall(e({0}, N), (g(N) ; N == {1}))",
    "(g({0}) ; e({1}, _), \\+ g({1}) ; fail)",
    "({lower} ; {own})",
    "(V = {0} ; e({0}, V)), \\+ g(V)",
]
EXACT = ":- set_prolog_flag(decimals, exact)."
ARITHMETIC = ["{0} < {1}", "{0} =:= {1}", "{0} * 2 >= {1} + 1", "\\+ (e({0}, N), N > {1})"]


def distinct(answers):
    return sorted({write_canonical(list(answer.values())) for answer in answers})


def assert_same(engine, goal):
    answers = list(engine.query_datalog(goal))
    assert len(answers) == len(distinct(answers))
    assert distinct(answers) == distinct(engine.query(goal)), goal
    return len(answers)


def enriched(seed):
    """Return a random program with more kinds of condition and of value, and goals for it."""
    clauses, derived = datalog(seed)
    choose = random.Random(seed)
    values = dict(zip("abcde", choose.sample(VALUES[seed % 2], 5), strict=True))

    def call(candidates, pool):
        name, arity = choose.choice(candidates)
        return f"{name}({', '.join(choose.choices(pool, k=arity))})"

    def with_condition(clause):
        if ":-" not in clause or choose.random() < 0.5:
            return clause
        pool, level = [*re.findall("[XYZ]", clause), "a", "b"], clause[1]
        lower = [("g", 1), *(each for each in derived if each[0][1] < level)]
        own = [each for each in derived if each[0][1] == level]
        condition = choose.choice(CONDITIONS + ARITHMETIC * 2 * (seed % 2)).format(
            *choose.choices(pool, k=2), lower=call(lower, [*pool, "_"]), own=call(own, pool)
        )
        return f"{clause[:-1]}, {condition}."

    def with_values(text):
        return re.sub(r"\b[a-e]\b(?!\()", lambda found: f" {values[found[0]]} ", text)

    goals = [f"{name}({', '.join('AB'[:arity])})" for name, arity in derived]
    goals += [call(derived, "AAab_") for _ in range(3)]
    goals.append(f"{call(derived, 'AB')}, \\+ {call(derived, 'ab_')}, {call(derived, 'ABC')}")
    tables = [f":- table {name}/{arity}." for name, arity in derived]
    text = "\n".join([*tables, *map(with_condition, clauses)])
    return with_values(text), [with_values(goal) for goal in goals]


def test_random_programs_have_clingos_model(program):
    facts = 0
    for seed in range(30):
        clauses, derived = datalog(seed)
        expected, engine = model(clauses), program("\n".join(clauses)).engine
        for name, arity in derived:
            query = engine.query_datalog(f"{name}({', '.join('AB'[:arity])})")
            wanted = sorted(fact for fact in expected if fact[0] == name)
            assert [(name, *answer.values()) for answer in query] == wanted, seed
            facts += len(wanted)
    assert facts > 100


@pytest.mark.parametrize("seeds", [range(0, 40, 2), range(1, 40, 2)], ids=["terms", "numbers"])
def test_random_programs_have_the_native_answers(program, seeds):
    answers = 0
    for seed in seeds:
        text, goals = enriched(seed)
        engine = program(text).engine
        answers += sum(assert_same(engine, goal) for goal in goals)
    assert answers > 50


@pytest.mark.parametrize(
    ("text", "goal", "expected"),
    [
        ("v(1). v(1.0). v(true). v('1'). w(1).", "v(X), \\+ w(X)", ["1.0", "'1'", "true"]),
        ("v(0.0). v(-0.0). v(1.00000000001). v(1.0).", "v(X), X > 1", ["1.00000000001"]),
        ("v(0.0). v(-0.0).", "v(X), X \\== 0.0", ["-0.0"]),
        ("v(d(26, 2)). v(d(25, 12)).", "v(X), X @> d(26, 1)", ["d(26, 2)"]),
        ("v(2025). v(2027).", "v(X), date(X, 1, 1) @< date(2026, 6, 1)", ["2025"]),
        (f"v(a, 0.5). {EXACT} v(b, 0.5). w(0.5).", "v(K, _X), w(_X)", ["a", "b"]),
        (f"{EXACT} rent(455, 1300).", "rent(R, Income), R =< Income * 0.35", ["455, 1300"]),
        ("v(none). v(3). v(9).", "v(X), number(X), X > 5", ["9"]),
        ("v(none). v(9). p(X) :- dif(X, none), v(X), X > 5.", "p(X)", ["9"]),
        ("v(a, none). v(b, 9). p(K) :- v(K, X), X > 5.", "p(b)", [""]),
        ("p :- q. q :- p. q :- \\+ r. :- dynamic r/0.", "p", [""]),
        ("p(X) :- X = Y, Y = a. p(b) :- 1 < 2. p(c) :- fail.", "p(X)", ["a", "b"]),
        ("v(a). p(X) :- v(X), \\+ w(Y), \\+ w(Y). :- dynamic w/1.", "p(X)", ["a"]),
        (
            "'~a.b[1]=='(x). '__import__(\"os\")'(X) :- '~a.b[1]=='(X).",
            "'__import__(\"os\")'(X)",
            ["x"],
        ),
        ("dif(a, a). not(b).", "dif(X, X), not(_)", ["a"]),
        (":- module(m, [p/1]). p(X) :- v(X). v(a). user:v(b).", "p(X) ; v(X)", ["a", "b"]),
        ("m:v(a). m:w(a). v(b).", "m:(v(X), w(X))", ["a"]),
        (":- set_prolog_flag(unknown, fail). v(a).", "v(X), \\+ w(X)", ["a"]),
        ("v(a). other(X) :- X is 1, !.", "v(X)", ["a"]),
    ],
)
def test_corners(program, text, goal, expected):
    engine = program(text).engine
    assert assert_same(engine, goal)
    found = [", ".join(map(engine.show, each.values())) for each in engine.query_datalog(goal)]
    assert found == expected


def test_only_the_rows_that_the_goal_asks_for_are_derived(program):
    edges = "".join(f"e({n}, {n + 1}). " for n in range(1500))
    text = f"{edges} path(X, Y) :- e(X, Y). path(X, Y) :- e(X, Z), path(Z, Y)."
    engine = program(text, limits=Limits(inferences=40_000)).engine  # of 1,125,750 paths
    assert [answer["Y"] for answer in engine.query_datalog("path(1497, Y)")] == [1498, 1499, 1500]
    assert len(list(engine.query_datalog("e(X, _)"))) == 1500  # more than one batch


def test_the_family_rules_are_datalog_but_for_those_that_name_or_count(program):
    engine = program(
        "mother(ann, andrey). mother(ann, peter). married(leo, ann). married(leo, una). "
        "mother(una, eve). father(leo, eve). female(eve). married(peter, pia). "
        "mother(pia, michael). parent(michael, max). divorced(ann, leo)."
    ).engine
    engine.load("family", "relatives")
    for name in ("great_uncle", "half_sister", "cousin", "ancestor", "sister_in_law", "stepmother"):
        assert assert_same(engine, f"{name}(A, B)")
    assert assert_same(engine, "great_grandfather(A, max)") == 1
    with pytest.raises(NotDatalogError, match="reaches it through cousin/4"):
        engine.query_datalog("cousin(A, B, Degree, Removed)")
