"""Tasks in this process, in worker processes and on a cluster."""

import os
import signal
from itertools import count

import pytest

from inference.batch.executor import ATTEMPTS, CAN_FORK, TASKS_AHEAD, Executor
from inference.batch.snapshot import LiveSnapshot, Snapshot
from kb.errors import HornbookError, UsageError

EVERYWHERE = pytest.mark.parametrize("jobs", [None, 2])


def multiply(factor, number):
    return factor * number


def refuse():
    raise HornbookError("no such file")


def die_once(marker, number):
    if number == 5 and not os.path.exists(marker):
        os.mkdir(marker)
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def die(_program, status):
    os._exit(status)


@EVERYWHERE
def test_results_come_in_the_order_of_the_tasks(jobs):
    results = Executor(jobs).map(multiply, Snapshot(int, "3"), range(50))
    assert list(results) == [*range(0, 150, 3)]


@EVERYWHERE
def test_an_item_without_a_task_keeps_its_place(jobs):
    items = [("a", 1), ("b", None), ("c", 0)]
    results = Executor(jobs).map_items(multiply, Snapshot(int, "3"), items)
    assert list(results) == [("a", 3), ("b", None), ("c", 0)]


@EVERYWHERE
def test_tasks_are_read_only_a_little_ahead(jobs):
    tasks = count(1)
    results = Executor(jobs).map(multiply, Snapshot(int, "3"), tasks)
    assert next(results) == 3
    results.close()
    assert next(tasks) <= 2 * TASKS_AHEAD + 1


@EVERYWHERE
def test_the_tasks_before_an_unreadable_one_still_count(jobs):
    def tasks():
        yield from (1, 2)
        refuse()

    results = Executor(jobs).map(multiply, Snapshot(int, "3"), tasks())
    assert [next(results), next(results)] == [3, 6]
    with pytest.raises(HornbookError, match="no such file"):
        next(results)


def test_a_program_is_built_once_while_its_arguments_stay_the_same():
    first = Snapshot(list, "ab").restore()
    assert Snapshot(list, "ab").restore() is first
    assert Snapshot(list, "abc").restore() == ["a", "b", "c"]


@pytest.mark.skipif(not CAN_FORK, reason="only a fork inherits a program")
def test_a_fork_inherits_a_program_that_cannot_be_pickled():
    snapshot = LiveSnapshot(lambda number: (number, os.getpid()))
    numbers, workers = zip(*Executor(2).map(lambda f, n: f(n), snapshot, range(9)), strict=True)
    assert (numbers, os.getpid() in workers) == (tuple(range(9)), False)


def test_no_task_is_lost_with_a_worker_that_dies(tmp_path):
    notes = []
    snapshot = Snapshot(str, tmp_path / "died")
    results = Executor(2, notify=notes.append).map(die_once, snapshot, range(20))
    assert (list(results), len(notes)) == ([*range(20)], 1)


def test_work_that_kills_every_worker_is_given_up():
    notes = []
    with pytest.raises(HornbookError, match="the workers keep dying"):
        list(Executor(2, notify=notes.append).map(die, Snapshot(int), [1]))
    assert len(notes) == ATTEMPTS - 1


def test_a_worker_says_why_it_could_not_load():
    with pytest.raises(HornbookError, match="a worker could not load the rules: no such file"):
        list(Executor(2).map(multiply, Snapshot(refuse), [1]))


def test_a_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        executor = Executor(scheduler=cluster.scheduler_address)
        assert list(executor.map(multiply, Snapshot(int, "3"), range(9))) == [*range(0, 27, 3)]
        with pytest.raises(UsageError, match="needs the sources"):
            next(executor.map(multiply, LiveSnapshot(3), [1]))


@pytest.mark.parametrize("arguments", [(0,), (True,), ("2",), (2, "x")])
def test_what_makes_no_sense_is_refused(arguments):
    with pytest.raises(UsageError, match="jobs"):
        Executor(*arguments)
