"""Tests pass and fail as they do in SWI-Prolog, and run_tests reports them."""

import io
import re
import subprocess
from pathlib import Path

import pytest

from inference import Engine, PrologError
from inference.tools.test.suite import run_tests
from kb.sources import Source

VERDICTS = Path(__file__).with_name("verdicts.plt")
UNITS = """
:- begin_tests(a). test(one). test(two) :- b(2). :- end_tests(a).
:- begin_tests(b). test(three). :- end_tests(b).
b(1).
"""


def test_the_same_tests_fail_as_in_swi_prolog(swipl):
    done = subprocess.run(
        [swipl, "-g", f"consult('{VERDICTS}'), run_tests", "-t", "halt"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=30,
    )
    theirs = set(re.findall(r"ERROR: \S*verdicts.plt:(\d+):", done.stderr))
    outcomes = run_tests(Engine(notify=print).runtime, [VERDICTS]).outcomes
    ours = {each.source.rpartition(":")[2] for each in outcomes if each.status == "failed"}
    assert ours == theirs, done.stderr
    assert 25 < len(ours) < len(outcomes) / 2


@pytest.mark.parametrize(
    ("goal", "holds", "report"),
    [
        ("run_tests", False, "there is no fact b(2)"),
        ("run_tests(a)", False, "2 tests: 1 passed, 1 failed."),
        ("run_tests(b)", True, "1 test: 1 passed."),
        ("run_tests([a:one, b])", True, "2 tests: 2 passed."),
        ("set_test_options([]), run_tests(a:[two])", False, "1 test: 1 failed."),
    ],
)
def test_run_tests_holds_if_no_test_fails(goal, holds, report):
    errors = io.StringIO()
    assert list(Engine(Source("a.pl", UNITS), stderr=errors).ask(goal)) == [{}] * holds
    assert report in errors.getvalue()


@pytest.mark.parametrize("chosen", ["c", "a:three", "1", "_"])
def test_run_tests_refuses_what_names_no_test(chosen):
    with pytest.raises(PrologError):
        list(Engine(Source("a.pl", UNITS)).ask(f"run_tests({chosen})"))


@pytest.mark.parametrize("goal", ["run_tests", "load_test_files([]), run_tests(m)"])
def test_a_test_file_is_loaded_into_the_module_beside_it(tmp_path, goal):
    (tmp_path / "m.pl").write_text(":- module(m, []).\nhidden.")
    (tmp_path / "m.plt").write_text(":- begin_tests(m).\ntest(a) :- hidden.\n:- end_tests(m).")
    errors = io.StringIO()
    assert list(Engine(tmp_path / "m.pl", stderr=errors).ask(goal)) == [{}]
    assert errors.getvalue() == "1 test: 1 passed.\n"


def test_loading_again_replaces_the_tests(tmp_path):
    path, errors = tmp_path / "a.pl", io.StringIO()
    path.write_text(UNITS)
    engine = Engine(path, stderr=errors)
    path.write_text(UNITS.replace("b(2)", "b(1)"))
    assert list(engine.ask("make, run_tests")) == [{}]
    assert errors.getvalue().endswith("3 tests: 3 passed.\n")
