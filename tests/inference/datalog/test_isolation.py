"""A query leaves nothing in pyDatalog, and takes nothing from a host's own logic."""

import threading

import pytest
from pyDatalog import Logic, pyDatalog, pyEngine

from inference import LimitError, Limits


def test_a_hosts_logic_outlives_queries_that_end_well_or_badly(program):
    Logic()
    pyDatalog.load("+ v('host')\nw(X) <= v(X)")
    logic, predicates = Logic(True), set(Logic(True).Db)
    assert list(program("v(a).").engine.query_datalog("v(X)")) == [{"X": "a"}]
    assert list(program("v(b).").engine.query_datalog("v(X)")) == [{"X": "b"}]
    with pytest.raises(LimitError):
        program("v(a). v(b).", limits=Limits(inferences=20)).engine.query_datalog("v(X), v(Y)")
    assert Logic(True) is logic
    assert set(logic.Db) == predicates
    assert pyDatalog.ask("w(X)").answers == [("host",)]


def test_a_query_can_run_inside_a_hosts_query(program, monkeypatch):
    engine = program("v(a). v(b).").engine

    def ours(_):
        yield from ((answer["X"],) for answer in engine.query_datalog("v(X)"))

    Logic()
    monkeypatch.setitem(pyEngine.Python_resolvers, "ours/1", ours)
    pyDatalog.load("+ v('b')\n+ v('c')\nboth(X) <= ours(X) & v(X)")
    assert pyDatalog.ask("both(X)").answers == [("b",)]


def test_threads_keep_apart_and_are_left_without_a_logic(program):
    found = {}

    def ask(number, engine):
        answers = [answer["X"] for answer in engine.query_datalog("v(X)")]
        found[number] = answers, hasattr(Logic.tl, "logic")

    rows = {number: list(range(number, 1500, 3)) for number in range(3)}
    engines = {
        number: program("".join(f"v({n}). " for n in rows[number])).engine for number in rows
    }
    threads = [threading.Thread(target=ask, args=each) for each in engines.items()]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {number: (rows[number], False) for number in rows}
