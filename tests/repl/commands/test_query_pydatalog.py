"""`hornbook query --engine pydatalog`."""

import gc
import signal
import subprocess
import sys
import threading

import pytest

ENGINE = ("--engine", "pydatalog")
NUMBERS = "".join(f"n({n}). " for n in range(300))
ENDLESS = "n(A), n(B), n(C), n(D)"


@pytest.mark.parametrize(
    "options",
    [(), ("--count",), ("--limit", "1"), *(("--format", f) for f in ("table", "csv", "json"))],
)
@pytest.mark.parametrize("goal", ["v(X, Y)", "v(a, 1.0)", "v(a, 1)"])
def test_the_output_is_that_of_the_native_engine(hornbook, goal, options):
    facts = "v('=b', date(2026, 1, 2)). v(a, 1.0)."
    native = hornbook("query", goal, "facts", *options, facts=facts)
    assert hornbook("query", goal, "facts", *options, *ENGINE) == native


def test_a_data_file_is_a_source_too(hornbook, folder):
    (folder / "two.ged").write_text(
        "0 HEAD\n1 CHAR UTF-8\n0 @I1@ INDI\n1 NAME Ann /Berg/\n1 SEX F\n0 @I2@ INDI\n"
        "1 NAME Bo /Berg/\n0 @F1@ FAM\n1 WIFE @I1@\n1 CHIL @I2@\n0 TRLR\n"
    )
    command = "query", "mother(Mother, Child)", "family", "two.ged"
    outcome = hornbook(*command, *ENGINE)
    assert "Ann Berg" in outcome.out
    assert outcome.out == hornbook(*command).out


def test_answers_come_in_the_standard_order(hornbook):
    outcome = hornbook("query", "uncle(andrey, Nephew)", "family", "relatives", *ENGINE)
    assert (outcome.status, outcome.out) == (0, "Nephew = dmitry\nNephew = michael\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((ENDLESS, "--timeout", "0.05"), "the time limit of 0.05 s"),
        ((ENDLESS, "--inferences", "5000"), "the limit of 5,000 inferences"),
        ((ENDLESS, "--memory", "2M"), "the memory limit of 2 MiB"),
        (("n(A)", "--standard"), "needs --engine native"),
        (("n(A), B is A + 1",), "the goal is not Datalog"),
    ],
)
def test_what_stops_a_query_is_an_error(hornbook, arguments, message):
    outcome = hornbook("query", *arguments, "numbers", *ENGINE, numbers=NUMBERS)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_ctrl_c_stops_a_join(hornbook, monkeypatch):
    from inference.datalog.pydatalog.solver import PyDatalogSolver

    solve, timer = (
        PyDatalogSolver.solve,
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]),
    )

    def interrupted(solver, literal):
        if len(literal.terms) > 4:
            timer.start()
        return solve(solver, literal)

    gc.collect()  # Python drops an interrupt that lands in a finalizer of older garbage
    monkeypatch.setattr(PyDatalogSolver, "solve", interrupted)
    outcome = hornbook("query", ENDLESS, "numbers", "--timeout", "3", *ENGINE, numbers=NUMBERS)
    assert (outcome.status, outcome.err) == (130, "Interrupted.\n")


def test_pydatalog_is_imported_only_when_it_is_asked_for(warm_folder):
    script = (
        "import sys, hornbook, repl.cli\n"
        "for engine in ('native', 'pydatalog'):\n"
        "    repl.cli.main(['query', 'true', '--engine', engine])\n"
        "    print('pyDatalog' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["true", "False", "true", "True"]
