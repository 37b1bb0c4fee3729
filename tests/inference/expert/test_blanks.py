"""Blank cells of tables, in interviews and in rules with certainty factors."""

import itertools
import random

import pytest

from hornbook import Engine
from inference.expert.verdicts import Verdicts
from kb.sources import Source

HEADER = ':- use_module(library(certainty)).\n:- askable(has(_), "~w?").\n'
COLUMNS = "abc"
SHAPES = ["({}, {})", "({}, {})", "({} ; {})", "\\+ {}", "({} -> {} ; {})", "findall(x, {}, [])"]
LOANS = """
old(P) :- a(P, Age), Age > 60.
risky(P) cf 0.7 :- old(P).
risky(P) cf 0.1 :- b(P, 1).
safe(_) cf 0.5.
safe(P) cf -0.9 :- old(P).
offer(P) :- has(job), \\+ risky(P).
"""


@pytest.fixture
def load(tmp_path):
    """Return an engine with a table that has these rows, and some rules."""

    def engine_for(rows, rules):
        table = tmp_path / "people.csv"
        lines = [("id", *COLUMNS), *rows]
        table.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
        directive = f":- load_facts('{table}', person, [key(id)]).\n"
        return Engine(Source("rules.pl", HEADER + directive + rules), notify=lambda _: None)

    return engine_for


@pytest.fixture
def loans(load):
    return load([("al", "", 1, 1), ("bo", 70, 1, 1), ("cy", 30, 1, 1)], LOANS)


def test_a_conclusion_that_hangs_on_a_blank_names_the_cell(loans):
    interview = loans.interview("member(P, [al, bo, cy]), offer(P)", answers={"has(job)": True})
    (undecided,), (concluded,) = interview.undecided, interview.conclusions
    assert "offer(cy)" in concluded.written
    assert "offer(al)" in undecided.written
    assert [*map(str, undecided.cells)] == ["a of al"]
    assert "a of al" in undecided.to_json()["needs"][0]
    assert "a of al" in interview.summary()[-1]
    assert "a of al" in str(interview.why_not("offer(al)"))


@pytest.mark.parametrize("goal", ["risky(al)", "safe(al)", "certainty(safe(al), C), C > 0"])
def test_evidence_on_a_blank_leaves_a_goal_undecided_either_way(loans, goal):
    why = loans.why(goal)
    assert why.holds is None
    assert "the a of al is blank" in str(why)


def test_verdicts_follow_the_evidence_row_by_row(load):
    ages = ["", 70, 30, 80, "", 20, 90]
    engine = load([(f"p{n}", age, 0, 0) for n, age in enumerate(ages)], LOANS)
    found = [*Verdicts(engine.runtime, "\\+ risky(P)", "person(P)")]
    expected = ["undecided" if age == "" else "no" if age > 60 else "yes" for age in ages]
    assert [each.verdict for each in found] == expected
    assert "a of p4 is blank" in found[4].reasons[0]
    assert "old(p6)" in found[6].reasons[0]


def test_many_blanks_leave_a_firm_no_firm(load, monkeypatch):
    monkeypatch.setattr("inference.expert.builtins.MOST_SUPPOSED_GOALS", 20)
    rules = "p(P) cf 0.9 :- a(P, Age), Age > 60, b(P, 1).\nq :- person(P), p(P).\nr cf 1 :- q."
    query = load([(f"p{n}", "", 0, 0) for n in range(50)], rules).ask("r")
    assert ([*query], query.undecided) == ([], [])


def random_body(rng, level, depth):
    if depth == 0 or rng.random() < 0.3:
        tests = [f"{column}(P, 1)" for column in COLUMNS] + ["\\+ \\+ (a(P, A), A > 0)"]
        return rng.choice(tests + [f"g{below}(P)" for below in range(level)] * 2)
    shape = rng.choice(SHAPES)
    return shape.format(*(random_body(rng, level, depth - 1) for _ in range(shape.count("{}"))))


def random_rules(rng):
    rules = []
    for level in range(4):
        factors = rng.choice([[""], [f" cf {each}" for each in (1, 0.8, 0.5, 0.3, -0.4, -0.9)]])
        rules += (
            f"g{level}(P){rng.choice(factors)} :- {random_body(rng, level, 2)}.\n" for _ in range(3)
        )
    return "".join(rules)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_firm_changes_however_the_blanks_are_filled(load, seed):
    rng = random.Random(seed)
    rows = {"r" + "".join(each): each for each in itertools.product("01x", repeat=len(COLUMNS))}
    engine = load([(key, *(x.strip("x") for x in row)) for key, row in rows.items()], "")
    for _ in range(4):
        rules = Source("random.pl", random_rules(rng))
        engine.load(rules)
        truths, sums = {}, {}
        for key in rows:
            query = engine.ask(f"g3({key})")
            truths[key] = bool([*query]) or (None if query.undecided else False)
            sums[key] = [each["C"] for each in engine.ask(f"certainty(g3({key}), C)")]
            interview = engine.interview(f"g3({key})")
            assert bool(interview.conclusions) >= (truths[key] is True), (rules.text, key)
            assert all(each.cells for each in interview.undecided), (rules.text, key)
            if "x" not in key:
                assert truths[key] is not None
            elif interview.conclusions or not interview.undecided:
                truths[key] = bool(interview.conclusions)
        for key, row in rows.items():
            for filled in itertools.product(*(each.replace("x", "01") for each in row)):
                full = "r" + "".join(filled)
                assert truths[key] in (None, truths[full]), (rules.text, key, full)
                assert set(sums[key]) <= set(sums[full]), (rules.text, key, full)
