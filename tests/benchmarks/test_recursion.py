"""The Datalog jobs, made small, and the checks on their answers."""

from dataclasses import replace
from pathlib import Path

import click
import pytest

from benchmarks import datalog, recursion
from benchmarks.processes import HORNBOOK, Unfinished
from tests.inference.random_datalog import model

pytestmark = pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")


def small(name):
    return replace(datalog.JOBS[name], size=100)


def by_clingo(job, tables=()):
    facts = [f"{name}{row}." for name, rows in job.tables(job.size).items() for row in rows]
    found = model([*job.rules.splitlines(), *facts])
    return sorted((int(x), int(y)) for name, x, y in found if name == job.goal)


@pytest.fixture
def inputs_of(monkeypatch, tmp_path):
    monkeypatch.setattr(recursion, "peer_answers", by_clingo)
    return lambda job: recursion.prepare(job, tmp_path)


@pytest.mark.parametrize("name", sorted(datalog.JOBS.keys() - {"debian"}))
def test_a_peer_gives_the_answers_of_clingo(name, tmp_path):
    job = small(name)
    pytest.importorskip("duckdb" if job.sql else "nmo_python")
    assert sorted(recursion.peer_answers(job, job.write_tables(tmp_path))) == by_clingo(job) != []


@pytest.mark.parametrize("name", ["same_generation", "brackets", "aliases"])
def test_the_worst_order_has_the_same_answers(name, inputs_of, tmp_path):
    inputs, worst = inputs_of(small(name)), small(name).in_worst_order()
    command = [HORNBOOK, "run", worst.write_rules(tmp_path / "rules.pl"), *inputs.tables]
    recursion.check(command, inputs, inputs.questions["all"])


def test_the_worst_order_starts_with_a_cross_product():
    rules = datalog.JOBS["points_to"].in_worst_order().rules
    assert "points(Z, W) :- points(X, W), points(Y, Z), store(Y, X)." in rules


def test_as_many_answers_but_others_are_noticed(inputs_of, tmp_path):
    inputs = inputs_of(small("chain"))
    backwards = replace(
        small("chain"),
        rules=datalog.CLOSURE.replace("link(X, Y)", "link(Y, X)").replace(
            "link(Y, Z)", "link(Z, Y)"
        ),
    )
    command = [HORNBOOK, "run", backwards.write_rules(tmp_path / "rules.pl"), *inputs.tables]
    assert recursion.in_hornbook(command, inputs.questions["all"]).answer == "5050"
    with pytest.raises(click.ClickException, match="are not the peer's"):
        recursion.check(command, inputs, inputs.questions["all"])
    with pytest.raises(click.ClickException, match="counts 0, not 1"):
        recursion.in_hornbook(command, inputs.questions["both"])


def test_a_run_that_meets_a_limit_says_which():
    endless = recursion.Question("repeat", 0, 0)
    with pytest.raises(Unfinished) as stop:
        recursion.in_hornbook([HORNBOOK, "run", "--inferences", "1000"], endless)
    assert "inference" in stop.value.reason


def test_debians_links_take_the_first_of_any_alternatives(monkeypatch):
    record = (
        "Package: g++\nPre-Depends: dpkg (>= 1.2)\nDepends: perl:any, mawk | gawk\nSuggests: gdb"
    )
    monkeypatch.setattr(datalog, "debian_packages", lambda: [record])
    assert datalog.debian(1) == {"link": [("g++", "dpkg"), ("g++", "perl"), ("g++", "mawk")]}
