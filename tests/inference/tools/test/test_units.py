"""Reading test units."""

import pytest

from inference import Engine, PrologError
from kb.diagnostics import SourceError
from kb.sources import Source

UNIT = """
:- use_module(library(plunit)).
test(own).
:- begin_tests(small).
helper(1).
test(first) :- helper(_).
test(second, X == 1) :- helper(X).
:- end_tests(small).
after(1).
"""


def test_a_unit_keeps_its_tests_and_helpers_to_itself():
    notes = []
    engine = Engine(Source("a.pl", UNIT), notify=notes.append)
    assert list(engine.ask("test(X), after(Y)")) == [{"X": "own", "Y": 1}]
    assert list(engine.ask("plunit_small:(test(X), helper(Y))")) == [{"X": "own", "Y": 1}]
    with pytest.raises(PrologError, match="unknown predicate helper/1"):
        list(engine.ask("helper(_)"))
    assert notes == []


def test_a_unit_sees_what_its_module_does_not_export():
    text = ":- module(m, []).\nhidden(1).\n:- begin_tests(u).\n:- end_tests(u)."
    assert list(Engine(Source("m.pl", text)).ask("plunit_u:hidden(X)")) == [{"X": 1}]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("test(a, [nodet]).", "a.pl:2:10: nodet is not an option here"),
        ("test(a, [fail, all(X == [])]) :- b(X).", "cannot expect both fail and all"),
        ("test(a, all(X == 1)) :- b(X).", "all compares a term with a list"),
        ("test(a, setup(1)).", "setup takes a goal"),
        ("test(a) :- 1.", "not a goal"),
        ("test(Name) :- b(Name).", "name cannot have a variable"),
        (":- end_tests(v).", "the open unit is u"),
        (":- end_tests(u). :- end_tests(u).", "no unit is open"),
        (":- begin_tests(v, [fail]).", "fail is not an option here"),
        (":- begin_tests(1).", "name is an atom"),
    ],
)
def test_a_mistake_is_named_with_its_place(line, words):
    with pytest.raises(SourceError, match=words):
        Engine(Source("a.pl", f":- begin_tests(u).\n{line}"))


def test_a_unit_begins_only_in_a_file():
    with pytest.raises(PrologError, match="tests are written in a file"):
        list(Engine().ask("begin_tests(u)"))
