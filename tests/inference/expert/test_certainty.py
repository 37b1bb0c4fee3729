"""Certainty factors, against MYCIN's arithmetic in plain Python."""

import json
import random
from decimal import Decimal
from fractions import Fraction
from functools import cache

import pytest

from hornbook import Engine, HornbookError, SourceError
from kb.sources import Source

USE = ":- use_module(library(certainty)).\n"
FACTORS = ["-1", "-0.8", "-0.5", "-0.3", "0.2", "0.4", "0.5", "0.5", "0.7", "0.9", "1", "1"]


def mycin(old, new):
    if old >= 0 and new >= 0:
        return old + new - old * new
    if old <= 0 and new <= 0:
        return old + new + old * new
    return (old + new) / (1 - min(abs(old), abs(new)))


def oracle(rules, threshold):
    """Return the certainty of each goal. A goal on the way to itself counts for nothing."""

    @cache
    def certainty(goal, above):
        if goal in above:
            return 0
        found = [
            Fraction(factor) * premise(body, above | {goal})
            for head, factor, body in rules
            if head == goal
        ]
        total = 0
        if not (1 in found and -1 in found):
            for each in found:
                total = mycin(total, each)
        return total

    def premise(body, above):
        match body:
            case "true":
                return 1
            case ("\\+", inner):
                return int(not premise(inner, above))
            case (junction, left, right):
                pick = min if junction == "," else max
                return pick(premise(left, above), premise(right, above))
        value = certainty(body, above)
        return value if value > threshold else 0

    return lambda goal: float(certainty(goal, frozenset()))


def random_body(rng, goals, depth, negates):
    roll = rng.random()
    if not goals:
        return "true"
    if depth == 0 or roll < 0.4:
        return rng.choice(goals)
    inner = [random_body(rng, goals, depth - 1, negates) for _ in "lr"]
    return ("\\+", inner[0]) if negates and roll < 0.55 else (rng.choice(",;"), *inner)


def written(body):
    match body:
        case ("\\+", inner):
            return f"\\+ {written(inner)}"
        case (junction, left, right):
            return f"({written(left)} {junction} {written(right)})"
    return body


@pytest.fixture(scope="module")
def shared():
    return Engine(Source("use.pl", USE), notify=print)


@pytest.mark.parametrize("seed", range(24))
def test_any_order_of_the_rules_gives_mycins_result(shared, seed):
    rng, is_circular = random.Random(seed), seed % 3 == 0
    goals = [f"g({number})" for number in range(5 if is_circular else 7)]
    rules = [(goal, rng.choice(FACTORS[4:]), "true") for goal in goals[:2]]
    for place, goal in enumerate(goals):
        below = goals if is_circular else goals[:place]
        for _ in range(rng.randint(1, 3)):
            rules.append((goal, rng.choice(FACTORS), random_body(rng, below, 2, not is_circular)))
    threshold = rng.choice(["0.2", "0.2", "0", "0.45"])
    expected, results = oracle(rules, Fraction(threshold)), []
    for _ in range(3):
        rng.shuffle(rules)
        text = "".join(f"{head} cf {factor} :- {written(body)}.\n" for head, factor, body in rules)
        flag = f":- set_prolog_flag(certainty_threshold, {threshold}).\n"
        shared.load(Source("rules.pl", flag + text))
        results.append([next(shared.ask(f"certainty({goal}, C)"))["C"] for goal in goals])
    assert results[0] == results[1] == results[2]
    assert results[0] == pytest.approx([*map(expected, goals)], abs=1e-12)
    believed = {goal for goal in goals if expected(goal) > float(threshold)}
    assert {f"g({answer['N']})" for answer in shared.ask("g(N)")} == believed
    assert {each.written for each in shared.interview("g(_)").conclusions} == believed


@pytest.fixture(scope="module")
def asking():
    engine = Engine(Source("use.pl", USE + ':- askable(has(_), "~w").'), notify=print)
    engine.runtime.pool.collect_every = 2000
    return engine


@pytest.mark.parametrize("seed", range(12))
def test_the_questions_that_are_skipped_would_change_nothing(asking, seed):
    rng, rules = random.Random(seed), []
    signs, goals = ([f"{name}({number})" for number in range(5)] for name in ("has", "g"))
    for place, goal in enumerate(goals * 3):
        body = random_body(rng, signs + goals[: place % 5], 2, True)
        rules.append((goal, rng.choice(FACTORS), body))
    values = [True, True, False, 0.6, 0.3, *[None] * (seed % 2 * 2)]
    truth = {sign: rng.choice(values) for sign in signs}
    results = []
    for given in ({}, {}, truth):
        rng.shuffle(rules)
        text = "".join(f"{head} cf {factor} :- {written(body)}.\n" for head, factor, body in rules)
        asking.load(Source("rules.pl", text))
        interview = asking.interview("g(_)", answers=given)
        for question in interview:
            value = truth[f"has({question.text})"]
            interview.unknown() if value is None else interview.answer(value)
        results.append([(each.written, each.certainty) for each in interview.conclusions])
    assert results[0] == results[1] == results[2]
    if None not in truth.values():
        told = [(sign, str(float(value)), "true") for sign, value in truth.items() if value]
        expected = oracle(rules + told, Fraction("0.2"))
        believed = {goal: expected(goal) for goal in goals if expected(goal) > 0.2}
        assert dict(results[0]) == pytest.approx(believed)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("p cf 1. p cf -1.", 0),
        ("p cf 1. p cf -0.9.", 1),
        ("p cf 0.9. p cf -1.", -1),
        ("p cf -0.5. p cf -0.5.", -0.75),
        ("q cf 0.5 :- r. r cf 0.4. p cf 1 :- q.", 0),  # exactly at the threshold
        ("q(1) cf 0.5. q(2) cf 0.9. p cf 0.5 :- q(_).", 0.45),  # a rule counts once
        ("q cf 0.6. r cf 0.9. p :- q. p :- r.", 0.9),  # a plain predicate is a disjunction
        ("q cf 0.6. r :- q. p cf 0.5 :- r.", 0.3),
        ("p. p cf -0.5.", 1),
        ("w(0.5). w(0.6). p cf F :- w(F).", 0.8),
        ("q(a) cf 0.8. q(_) cf -0.5. p :- q(_).", 0.6),
        ("q cf -0.7. p cf 0.9 :- certainty(q, C), C < -0.5.", 0.9),
        ("q(1) cf 0.5. q(2) cf 0.7. p cf 1 :- maplist(q, [1, 2]).", 0.5),
        ("q(1) cf 0.5. q(2) cf 0.1. p cf 1 :- findall(X, q(X), [1]).", 0.5),
        (":- set_prolog_flag(decimals, exact).\np cf 0.1. p cf 0.2.", Decimal("0.28")),
        (":- table r/1.\nr(X) :- r(X). r(a) :- q. q cf 0.6. p cf 0.5 :- r(_).", 0.3),
        (":- dynamic p/0.", 0),
    ],
)
def test_what_a_goals_certainty_comes_to(program, rules, expected):
    engine = program(USE + rules).engine
    assert [each["C"] for each in engine.ask("certainty(p, C)")] == [expected]


def test_shared_evidence_is_weighed_once(program):
    rules = "".join(f"g({n + 1}) cf 0.9 :- g({n}).\n" * 2 for n in range(60))
    engine = program(USE + "g(0) cf 0.9.\n" + rules).engine
    assert len([*engine.why("g(60)").nodes()]) == 182


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("p cf 0.9 :- \\+ q. q cf 0.9 :- \\+ p.", "p -> q -> p depends on its own denial"),
        ("p :- r(_). r(X) cf 0.9 :- r(Y), X = Y.", r"r\(_\) -> r\(_\) calls itself"),
        ("w(7).\np cf F :- w(F).", "test.pl:3: a certainty factor is a number from -1 to 1, not 7"),
        (":- set_prolog_flag(certainty_threshold, 2).\np cf 1.", "certainty_threshold must be"),
        ("p cf 0.5 :- X = a,\n X > 1.", "test.pl:3:4: "),
    ],
)
def test_what_has_no_certainty_is_refused_by_name(program, rules, words):
    with pytest.raises(HornbookError, match=words):
        program(USE + rules).answers("p")


def test_a_tangle_of_circles_meets_a_limit(program, monkeypatch):
    monkeypatch.setattr("inference.expert.builtins.MOST_CIRCLES", 200)
    rules = "g(X) cf 0.5 :- between(1, 12, Y), g(Y), X \\== Y."
    with pytest.raises(HornbookError, match=r"g\(\d+\) -> .* circles"):
        program(USE + rules).answers("g(1)")


@pytest.mark.parametrize(
    ("rule", "words"),
    [("p cf 80.", "write 0.8"), ("p cf high :- true.", "not high"), ("(\\+ p) cf 1.", "negative")],
)
def test_a_bad_factor_stops_the_load(program, rule, words):
    with pytest.raises(SourceError, match=f"(?s)test.pl:2.*{words}"):
        program(USE + rule)


def test_the_proof_has_the_arithmetic(program):
    engine = program(USE + "q cf 0.5.\np cf 0.8 :- q.\np cf 0.5.\np cf -0.4.\nr :- p.").engine
    proof = engine.why("r").because[0]
    assert "0.5 + 0.4 × (1 - 0.5) = 0.7; (0.7 - 0.4) / (1 - 0.4) = 0.5" in str(proof)
    tree = json.loads(json.dumps(proof.to_json()))
    steps = [(e["factor"], e["premise"], e["certainty"], e["source"]) for e in tree["because"]]
    assert tree["certainty"] == 0.5
    assert steps == [
        (0.8, 0.5, 0.4, "test.pl:3"),
        (0.5, 1, 0.5, "test.pl:4"),
        (-0.4, 1, -0.4, "test.pl:5"),
    ]


def test_a_why_not_has_the_evidence_and_the_rules_that_gave_none(program):
    rules = ":- dynamic q/0.\np cf 0.5.\np cf -0.4.\np cf 0.9 :- q."
    text = str(program(USE + rules).engine.why("p"))
    assert "0.1667, which is not above 0.2" in text
    assert "there is no fact q" in text


def test_rules_can_come_and_go(program):
    test = program(USE + "p cf 0.5.")
    test.engine.add("q cf 0.5 :- p")
    assert test.holds("assertz(r cf 0.9), retract(p cf _), assertz(p cf 0.8)")
    assert test.answers("certainty(q, Q), certainty(r, R)") == ["0.4, 0.9"]


def test_cf_is_an_ordinary_name_without_the_library(program):
    test = program(":- op(700, xfx, cf).\nrain cf 80.\ncertainty(a, b).")
    assert test.answers("X cf Y, certainty(_, Z)") == ["rain, 80, b"]
