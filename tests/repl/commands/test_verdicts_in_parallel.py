"""`hornbook why --each`, with its rows shared among processes."""

import os
import signal
import sys

import pytest

from benchmarks import verdicts as benchmark
from inference.batch import deferred, parallel_verdicts
from inference.expert.verdicts import Verdicts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="rows are shared only on Linux")

EACH = ("why", "ok(N, R)", "rules", "--each", "between(1, 40, N)")
PLAIN = "ok(N, R) :- R is N mod 3, R > 0.\n"
COUNTING = (
    ":- dynamic seen/1.\nok(N, R) :- (N > 20 -> {} ; true), aggregate_all(count, seen(_), R)."
)


@pytest.fixture(autouse=True)
def judged_here(monkeypatch):
    """Share all rows but the first, and list those that this process judges."""
    monkeypatch.setattr(parallel_verdicts, "ALONE_SECONDS", 0)
    monkeypatch.setattr(parallel_verdicts, "TASK_SECONDS", 0)
    places, judge = [], Verdicts.__getitem__

    def listing(verdicts, place):
        places.append(place)
        return judge(verdicts, place)

    monkeypatch.setattr(Verdicts, "__getitem__", listing)
    return places


def test_a_shared_policy_gives_the_verdicts_that_plain_python_does(hornbook, folder, judged_here):
    expected = benchmark.prepare(folder, 100)
    assert hornbook(*benchmark.arguments(folder, "json"), "--jobs", "2").status == 1
    assert benchmark.found(folder / "verdicts", "json") == expected
    assert judged_here == [0]


@pytest.mark.parametrize(
    ("rules", "first_taken_back"),
    [
        (PLAIN, 40),
        ("ok(N, R) :- R is 6 // (N - 30).", 40),
        ("ok(N, R) :- (N > 20 -> pairs_keys([N-1], [R]) ; R = 0).", 40),
        ("ok(N, _) :- N > 50, write(N).", 40),
        ("ok(N, _) :- (N > 20 -> write(N) ; true).", 20),
        (COUNTING.format("assertz(seen(N))"), 20),
        (COUNTING.format("catch(assertz(seen(N)), _, true)"), 20),
        (COUNTING.format("setup_call_cleanup(true, member(_, [1, 2]), assertz(seen(N)))"), 20),
        ("ok(N, R) :- (N > 20 -> flag(count, R, R + 1) ; R = 0).", 20),
        (
            ":- nb_setval(n, 0).\nok(N, R) :- (N > 20 -> nb_getval(n, R), nb_setval(n, N)).",
            20,
        ),
        (":- set_random(seed(1)).\nok(N, R) :- (N > 20 -> R is random(1000) ; R = 0).", 20),
        ("loop(X) :- loop(X).\nloop(1).\nok(N, _) :- (N > 20 -> \\+ loop(2) ; true).", 20),
    ],
)
def test_sharing_changes_nothing_that_is_seen(hornbook, judged_here, rules, first_taken_back):
    shared = hornbook(*EACH, "--jobs", "2", rules=rules)
    assert judged_here == [0, *range(first_taken_back, 40)]
    assert shared == hornbook(*EACH, "--jobs", "1")


def test_a_short_job_is_not_shared(hornbook, judged_here, monkeypatch):
    monkeypatch.setattr(parallel_verdicts, "WORTH_SECONDS", 1e6)
    hornbook(*EACH, rules=PLAIN)
    assert judged_here == [*range(40)]


def test_rows_are_judged_here_where_no_process_can_start(hornbook, monkeypatch):
    def refuse(*_):
        raise OSError("no semaphores")

    monkeypatch.setattr(deferred, "ProcessPoolExecutor", refuse)
    assert hornbook(*EACH, "--jobs", "2", rules=PLAIN) == hornbook(*EACH, "--jobs", "1")


def test_no_row_is_lost_with_the_processes_that_die(hornbook, monkeypatch):
    original, judge = os.getpid(), Verdicts.__getitem__

    def dying(verdicts, place):
        if place == 20 and os.getpid() != original:
            os.kill(os.getpid(), signal.SIGKILL)
        return judge(verdicts, place)

    monkeypatch.setattr(Verdicts, "__getitem__", dying)
    assert hornbook(*EACH, "--jobs", "2", rules=PLAIN) == hornbook(*EACH, "--jobs", "1")


def test_jobs_needs_each(hornbook):
    outcome = hornbook("why", "true", "--jobs", "2")
    assert (outcome.status, "needs --each" in outcome.err) == (2, True)
