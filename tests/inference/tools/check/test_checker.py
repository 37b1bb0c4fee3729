"""`Engine.check`."""

from pathlib import Path

import pytest

from inference import Engine
from kb.errors import UsageError
from kb.sources import MissingSource, Source

SLIPS = "parent(ann, Bo).\nold(Who) :- parnet(Who, _).\n"


def codes(findings):
    return [each.code for each in findings]


def quiet(*sources, **options):
    return Engine(*sources, notify=lambda note: None, **options)


def test_a_finding_is_the_commands_text_and_json(write):
    first, second = quiet(write("slips.pl", SLIPS)).check()
    assert str(first).startswith("slips.pl:1:13: warning: Bo is a variable")
    assert "[variable_in_fact]" in str(first)
    assert second.to_json() == {
        "file": "slips.pl",
        "line": 2,
        "column": 13,
        "end_column": 19,
        "severity": "warning",
        "code": "unknown_predicate",
        "message": "unknown predicate parnet/2",
        "remedy": "did you mean parent/2?",
    }


def test_named_sources_are_neither_run_nor_loaded(write, capsys):
    engine = Engine()
    found = engine.check(write("loud.pl", ":- write(hello).\ngood(1).\nbad(.\n"))
    assert [(each.severity, each.place.line) for each in found] == [("error", 3)]
    assert (engine.clauses("good", 1), tuple(capsys.readouterr())) == ([], ("", ""))


def test_named_sources_see_the_program(write):
    uncles = write("uncles.pl", "has_uncle(Child) :- uncle(_, Child).\n")
    assert codes(Engine().check(uncles)) == ["unknown_predicate"]
    assert Engine("family").check(uncles) == []


def test_a_named_source_takes_the_place_of_the_loaded_one(write):
    engine = quiet(write("slips.pl", SLIPS))
    assert engine.check(Source("slips.pl", "parent(ann, bo).\n", Path("slips.pl"))) == []


def test_what_python_has_given_is_known():
    engine = quiet(Source("rules", "ok(X) :- told(X), later(X), even(X).\n"))
    assert codes(engine.check()) == ["unknown_predicate"] * 3
    engine.tell("told", 2)
    engine.declare("later", 1)

    @engine.predicate
    def even(number: int) -> bool:
        return number % 2 == 0

    assert engine.check() == []


def test_an_added_rule_is_checked():
    engine = Engine()
    engine.add("lonely(X) :- missing(X)")
    assert [(each.place.file, each.code) for each in engine.check()] == [
        ("told", "unknown_predicate")
    ]


def test_each_source_stays_in_its_module(write):
    engine = Engine(write("main.pl", "colour(red).\nboth(C) :- colour(C), other:shade(C).\n"))
    engine.load(write("other.pl", "colour(red).\nshade(red).\n"), module="other")
    assert engine.check() == []


@pytest.mark.parametrize("ignore", ["variable_in_fact", ["variable_in_fact", "duplicate"]])
def test_warnings_can_be_ignored(write, ignore):
    assert codes(Engine().check(write("slips.pl", SLIPS), ignore=ignore)) == ["unknown_predicate"]


def test_wrong_arguments_are_refused(write):
    with pytest.raises(UsageError, match="no finding has the code 'singelton'"):
        Engine().check(ignore=["singelton"])
    with pytest.raises(UsageError, match="a source is a name"):
        Engine().check(["a.pl"])
    with pytest.raises(MissingSource):
        Engine().check("nowhere.pl")
