"""The kernel reads runs of facts as the reader would."""

import random

import pytest

from inference import Engine
from inference.runtime.loading import consult
from kb.diagnostics import SourceError
from kb.sources import Source

VALUES = r"""a bC_1 дом Дом é 'A' '' 'it''s' 'a\n' '[]' [] "s" "" 0 -7 007 1.5 -0.25 1.0e3
    1.0Inf 0'a 0x1F 1_000 1r2 999999999999999999 9999999999999999999
    - -a a-b dynamic _ X {} `a` a· [a|b] f()
    1-2-3 a:b:c k=v -1^2 2**3 1-2*3 f(a)/1 a=b-c mod-1 a-mod [a]-2.5 a-'B' a->b"""
LAYOUT = ["", "", "", " ", "\n", "\t", " % remark\n", " /* remark */"]
ENDS = [".\n"] * 8 + [". ", ".% remark\n", ".\n\n% @reason Since.\n", " .\n", " :- true.\n"]


def term(dice, depth):
    if dice.random() < 0.7 or depth > 3:
        return dice.choice(VALUES.split() if dice.random() < 0.4 else ["a", "12", "'B c'", "2.5"])
    opening, closing = dice.choice([("f(", ")"), ("'G'(", ")"), ("[", "]"), ("'[|]'(", ")")])
    parts = [dice.choice(LAYOUT) + term(dice, depth + 1) for _ in range(dice.randint(1, 3))]
    return opening + ",".join(parts) + dice.choice(LAYOUT) + closing


def loaded(text):
    engine = Engine(notify=len)
    try:
        engine.load(Source("facts.pl", text))
    except SourceError as error:
        return str(error)
    found = [clause for name in "pq" for clause in engine.clauses(name, 2)]
    return [(engine.show(each.term), each.source, each.reason) for each in found]


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_path_changes_nothing(seed, monkeypatch):
    dice = random.Random(seed)
    text = dice.choice(["", ":- set_prolog_flag(decimals, exact).\n"])
    text += dice.choice(["", ":- set_prolog_flag(double_quotes, codes).\n"]) + "p(a, a). q(a, a).\n"
    while len(text) < 1500:
        fact = f"{dice.choice('pq')}({term(dice, 0)}, {term(dice, 0)}){dice.choice(ENDS)}"
        if seed % 10 == 0 or ("Дом" not in fact and "·" not in fact and "X" not in fact):
            text += fact.replace("_,", "a,") if seed % 2 else fact
    quick = loaded(text)
    monkeypatch.setattr(consult, "read_fact_run", lambda *given: given[-1].end)
    assert loaded(text) == quick
    assert seed % 10 == 0 or (len(quick) > 10 and isinstance(quick, list))


def test_a_long_run_reports_its_progress_and_cites_its_lines():
    reports = []
    text = "".join(f"n({number}).\n" for number in range(45_000))
    engine = Engine(Source("n.pl", text), progress=lambda *report: reports.append(report))
    assert [done for _, done, _ in reports] == sorted(done for _, done, _ in reports)
    assert (len(reports), reports[-1]) == (3, ("n.pl", len(text), len(text)))
    assert engine.why("n(44999)").source == "n.pl:45000"


def test_atoms_beyond_the_first_thousands_are_atoms_like_any_other():
    names = [f"é{number}" for number in range(70_000)] + ["", "\ud800", "long" * 20_000]
    engine = Engine()
    engine.tell_all("name", names)
    engine.tell("é69999", 1)
    assert [next(engine.ask("name(X)", X=name))["X"] for name in names[-5:]] == names[-5:]
    assert next(engine.ask("setof(_X, name(_X), All)"))["All"] == sorted(names)
    assert next(engine.ask("é69999(N), atom_concat(é6999, 8, A), name(A)"))["N"] == 1
