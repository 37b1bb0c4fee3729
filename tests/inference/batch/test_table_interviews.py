"""An interview for each row of a table, from Python."""

import pytest

from inference import Engine
from kb.errors import HornbookError, UsageError
from kb.sources import Source

RULES = """\
:- askable(has(_), "Do they have ~w?").
:- goal(ill(_)).
ill(What) :- has(cough), going_round(What).
"""


@pytest.fixture
def engine():
    engine = Engine(Source("clinic.pl", RULES))
    engine.tell("going_round", "flu")  # which is in no source
    return engine


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "cases.csv"
    path.write_text("id,cough,notes\nann,y,\nbob,n,new\ncy,,\ndee,loud,\n")
    return path


@pytest.mark.parametrize("jobs", [None, 2])
def test_each_row_gets_a_result(engine, table, jobs):
    results = engine.interviews(table, jobs=jobs)
    assert (results.count, results.id_header) == (4, "id")
    assert [(each.id, each.status, each.conclusion) for each in results] == [
        ("ann", "concluded", "ill(flu)"),
        ("bob", "none", None),
        ("cy", "undecided", None),
        ("dee", "error", None),
    ]
    assert results.unused_columns() == ["the column 'notes' matches no question that was asked"]


def test_proofs_go_into_the_text_or_into_the_json(engine, table):
    with engine.interviews(table, how=True) as results:
        assert "clinic.pl:3" in str(next(results))
    with engine.interviews(table, how=True, why_not=["flu"], proofs="json") as results:
        ann, bob = next(results).to_json(), next(results).to_json()
    assert (ann["conclusions"][0]["proof"]["holds"], bob["why_not"][0]["holds"]) == (True, False)


def test_answers_fill_the_blanks(engine, table):
    _, bob, cy, _ = engine.interviews(table, answers={"has(cough)": True})
    assert (bob.status, cy.status) == ("none", "concluded")


def test_the_engine_keeps_its_notes_afterwards(table):
    notes = []
    engine = Engine(Source("clinic.pl", RULES + "going_round(flu)."), notify=notes.append)
    list(engine.interviews(table))
    engine.load(Source("more.pl", "odd(Lonely)."))
    assert "Lonely" in notes[-1]


@pytest.mark.parametrize("options", [{"blank": "yes"}, {"proofs": "html"}, {"jobs": 0}])
def test_bad_arguments_are_refused(engine, table, options):
    with pytest.raises(UsageError):
        engine.interviews(table, **options)


def test_a_table_is_a_file(engine, table):
    with pytest.raises(UsageError, match="the name of its file"):
        engine.interviews([{"cough": True}])
    with pytest.raises(HornbookError, match="absent"):
        engine.interviews(table.with_name("absent.csv"))
