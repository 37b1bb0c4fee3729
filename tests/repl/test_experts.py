"""The bundled `loans` and `monitoring`, and the tools around rules of their kinds."""

import csv
import io

import pytest

from hornbook import Engine
from inference.tools.check.checker import check_program
from inference.tools.editing.saving import Saver
from inference.tools.editing.workspace import Workspace
from kb.sources import rules_folder

EACH = ("why", "eligible(A)", "--each", "applicant(A)", "--all", "--format", "csv")
FORWARD = """\
:- use_module(library(forward)).
:- dynamic cold/1.
smoke(a).
smoke(Room) ==> fire(Room).
cold(Room), \\+ fire(Room) ==> frost(Room).
"""


def verdicts(outcome):
    return {row["A"]: row["verdict"] for row in csv.DictReader(io.StringIO(outcome.out))}


@pytest.mark.parametrize("name", ["loans", "monitoring"])
def test_its_own_tests_pass_and_use_every_rule(hornbook, name):
    outcome = hornbook("test", name)
    assert outcome.status == 0
    assert "No test used" not in outcome.out + outcome.err


@pytest.fixture
def own(folder):
    header, *rows = (rules_folder() / "expert/loans.csv").read_text("utf-8").splitlines()
    lines = header, rows[0].replace("L101", "m1"), rows[2].replace("L103", "m2")
    (folder / "own.csv").write_text("\n".join(lines), "utf-8")
    return folder / "own.csv"


@pytest.mark.parametrize("sources", [("loans", "own.csv"), ("own.csv", "loans", "--safe")])
def test_a_given_table_takes_the_place_of_the_sample(hornbook, own, sources):
    assert verdicts(hornbook(*EACH, *sources)) == {"m1": "yes", "m2": "no"}


def test_two_given_tables_are_refused(hornbook, folder, own):
    (folder / "other.csv").write_bytes(own.read_bytes())
    outcome = hornbook(*EACH, "loans", "own.csv", "other.csv")
    assert outcome.status == 2
    assert "give only one" in outcome.err


def test_reloaded_rules_keep_the_table_that_they_were_given(folder, own):
    policy = folder / "policy.pl"
    policy.write_text(":- load_facts(given('none.csv'), applicant, [key(reference)]).\n")
    engine = Engine(policy, own, notify=lambda note: None)
    policy.write_text(policy.read_text() + "known(A) :- applicant(A).\n")
    engine.reload()
    assert [answer["A"] for answer in engine.ask("known(A)")] == ["m1", "m2"]


def test_a_forward_rule_that_never_fired_is_listed(hornbook):
    tests = ":- begin_tests(t).\ntest(a) :- fire(a).\n:- end_tests(t).\n"
    outcome = hornbook("test", "rules", rules=FORWARD + tests)
    assert "No test used this rule:\n  rules.pl:5:" in outcome.out + outcome.err


def test_a_listing_of_forward_rules_loads_as_the_same_rules(hornbook):
    listed = hornbook("run", "rules", "-g", "listing((==>)/2)", rules=FORWARD).out
    copy = f"{listed}smoke(b). cold(b). cold(c).\n"
    assert hornbook("query", "frost(R)", "copy", copy=copy).out == "R = c\n"


def test_a_saved_forward_rule_fires_when_loaded_alone(folder):
    engine = Engine("monitoring")
    workspace = Workspace(engine.runtime)
    workspace.tell(engine.read("smoke(Room) ==> fire(Room)"))
    Saver(workspace).save(str(folder / "saved.pl"))
    again = Engine(folder / "saved.pl", notify=lambda note: None)
    again.tell("smoke", "hall")
    assert list(again.ask("fire(Room)")) == [{"Room": "hall"}]


def test_forward_rules_are_drawn_and_exported_as_their_conclusions(hornbook):
    drawn = hornbook("draw", "--calls", "rules", rules=FORWARD).out
    assert (drawn.count("->"), drawn.count('label="not"'), drawn.count("==")) == (3, 1, 0)
    exported = hornbook("export", "all", "rules")
    assert "fire(a)." in exported.out
    assert "==>" not in exported.out + exported.err


def test_forward_rules_that_cannot_run_are_found_without_running(folder):
    (folder / "bad.pl").write_text(f"{FORWARD}frost(R) ==> fire(R).\nsmoke(_) ==> lost(_R).\n")
    found = check_program(Engine().runtime, [folder / "bad.pl"])
    assert [each.place.line for each in found if each.severity == "error"] == [5, 7]
