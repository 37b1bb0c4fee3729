"""Verdicts from Python, in this process and in forks."""

import os

import pytest

from inference import Engine, batch
from inference.batch import parallel_verdicts
from inference.batch.executor import CAN_FORK
from kb.errors import HornbookError, UsageError
from kb.sources import Source

RULES = 'ok(N, f(R, "s", 1.5, 1r3, [a|_])) :- R is 6 // (N - 3), R > 0.'


@pytest.fixture
def judge(monkeypatch):
    """Share all rows but the first."""
    monkeypatch.setattr(parallel_verdicts, "ALONE_SECONDS", 0)
    monkeypatch.setattr(parallel_verdicts, "TASK_SECONDS", 0)
    runtime = Engine(Source("rules.pl", RULES)).runtime

    def run(goal="ok(N, R)", each="between(1, 9, N)", **options):
        return batch.verdicts(runtime, goal, each=each, **options)

    return run


def test_forks_give_the_same_verdicts(judge):
    alone, shared = list(judge()), list(judge(jobs=2))
    assert [each.verdict for each in shared] == ["no", "no", "error", *["yes"] * 6]
    assert [each.reasons for each in shared] == [each.reasons for each in alone]
    assert shared[3].bindings["R"].args[:4] == alone[3].bindings["R"].args[:4]
    assert str(shared[2].error).startswith(str(alone[2].error))


@pytest.mark.skipif(not CAN_FORK, reason="rows are shared only on Linux")
def test_a_function_runs_where_the_verdict_is_judged(judge):
    first, *rest = judge(jobs=2).map(lambda verdict: os.getpid())
    assert (first, os.getpid() in rest, len(rest)) == (os.getpid(), False, 8)


def test_explanations_come_only_when_asked_for(judge):
    assert judge()[-1].why is None
    *_, last = judge(jobs=2, explain=True)
    assert last.to_json()["why"] == last.why.to_json()


def test_a_term_too_deep_to_send_is_judged_here(judge):
    goal = "length(_L, 5000), foldl([_, A, s(A)]>>true, _L, N, R)"
    assert all(judge(goal, "between(1, 3, N)", jobs=2))


def test_nothing_is_judged_before_it_is_asked_for(judge, capsys):
    verdicts = judge("write(N), nl")
    assert (len(verdicts), capsys.readouterr().out) == (9, "")
    assert (bool(next(iter(verdicts))), capsys.readouterr().out) == (True, "1\n")


@pytest.mark.parametrize("options", [{"jobs": 0}, {"goal": 3}, {"each": None}])
def test_bad_arguments_are_refused(judge, options):
    with pytest.raises(UsageError):
        judge(**options)


def test_a_halt_is_an_error(judge):
    with pytest.raises(HornbookError, match="halt"):
        judge(each="N = 1, halt")
