"""Two writers of one file keep the work of both, and a command whose output is lost fails."""

import os
import time
from pathlib import Path

import pytest

from kb.support.atomic_files import exclusively

ASKS = ':- askable(a, "A?").\n:- askable(b, "B?").\n:- askable(c, "C?").\n'
NIM = "game", "learn", "nim", "--set", "piles=4,3", "--games=30"
on_linux = pytest.mark.skipif(not os.path.exists("/proc/locks"), reason="needs /proc and /dev/full")


def wait_at_the_lock(*processes):
    """Return once every process is waiting for a lock."""
    while not all(f" {each.pid} " in Path("/proc/locks").read_text() for each in processes):
        assert all(each.poll() is None for each in processes)
        time.sleep(0.01)


def race(start, path, *runs):
    """Let each run get as far as saving before any may, and return their exit statuses."""
    with exclusively(path):
        processes = [start(*arguments) for arguments, _ in runs]
        for process, (_, typed) in zip(processes, runs, strict=True):
            process.stdin.write(typed.encode())
            process.stdin.close()
        wait_at_the_lock(*processes)
    return sorted(process.wait() for process in processes)


@on_linux
def test_two_repls_save_to_one_file_through_a_link(start, hornbook, folder):
    (folder / "other").mkdir()
    (folder / "other/link.pl").symlink_to(folder / "kb.pl")
    runs = ((), ":tell a(1)\n:save kb\n"), ((), ":tell a(2)\n:save other/link\n")
    assert race(start, folder / "kb.pl", *runs) == [0, 0]
    assert hornbook("query", "a(1), a(2)", "kb").status == 0


@on_linux
@pytest.mark.parametrize(
    ("goal", "reply", "statuses", "kept"),
    [("b", "y", [0, 0], [["yes(a).", "yes(b)."]]), ("a", "n", None, [["no(a)."], ["yes(a)."]])],
)
def test_two_interviews_share_a_file(start, folder, goal, reply, statuses, kept):
    (folder / "asks.pl").write_text(ASKS)
    (folder / "mine.ans").touch()
    command = "interview", "asks", "--answers=mine.ans", "--save=mine.ans", "-g"
    runs = ((*command, "a"), "y\n"), ((*command, goal), f"{reply}\n")
    ended = race(start, folder / "mine.ans", *runs)
    assert ended == statuses if statuses else ended.count(2) == 1
    files = [sorted(each.read_text().splitlines()[1:]) for each in folder.glob("*.ans")]
    assert sorted(files) == kept


@on_linux
def test_two_learners_share_a_file(start, folder):
    runs = [((*NIM, f"--seed={seed}", "--save=cups.pl"), "") for seed in (1, 2)]
    assert race(start, folder / "cups.pl", *runs) == [0, 0]
    assert "cups_trained(120)." in (folder / "cups.pl").read_text()


def test_cups_are_not_replaced_by_a_fresh_learners(hornbook, folder):
    hornbook(*NIM, "--save=cups.pl")
    before = (folder / "cups.pl").read_text()
    refused = hornbook(*NIM, "--save=cups.pl")
    assert (refused.status, "--cups cups.pl" in refused.err) == (2, True)
    assert (folder / "cups.pl").read_text() == before
    hornbook(*NIM, "--cups=cups.pl", "--save=cups.pl")
    assert "cups_trained(120)." in (folder / "cups.pl").read_text()


@pytest.mark.parametrize("old", ["yes(b).\nno(c).\n", "yes(another_advisers).\n"])
@pytest.mark.parametrize(("options", "typed"), [(["--save=old"], "y\n"), ([], "y\nsave old\n")])
def test_saved_answers_are_not_replaced(hornbook, folder, old, options, typed):
    (folder / "old").write_text(old)
    done = hornbook("interview", "asks", "-g", "a", *options, stdin=typed, asks=ASKS)
    assert (done.status, "it has other answers" in done.err) == (2, True)
    assert (folder / "old").read_text() == old


@pytest.mark.parametrize(("options", "last"), [(["--save=old"], ""), ([], "save old\n")])
def test_comments_outlast_a_changed_answer(hornbook, folder, options, last):
    (folder / "old").write_text("% Mine.\nyes(c). % seen\nyes(a).\n")
    typed = f"y\nwhat if 2 = no\nkeep\n{last}"
    hornbook("interview", "asks", "-g", "a, b", "--answers=old", *options, stdin=typed, asks=ASKS)
    lines = (folder / "old").read_text().splitlines()
    assert sorted(lines) == ["% Mine.", "no(a).", "yes(b).", "yes(c). % seen"]


@pytest.mark.parametrize("ending", ["", "halt\n", ":quit\n"])
def test_a_piped_save_on_a_full_disk_fails(hornbook, monkeypatch, ending):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert hornbook(stdin=f":tell a(1)\n:save kb\n{ending}").status == 2


@pytest.mark.parametrize("name", ["own.pl", "no/kb.pl", "kb.csv"])
def test_a_piped_save_that_is_refused_fails(hornbook, name):
    assert hornbook(stdin=f":tell a(1)\n:save {name}\n", own="b(1).\n").status == 2


@on_linux
@pytest.mark.parametrize("ending", ["", ", halt", ", close(_S)"])
@pytest.mark.parametrize("command", [["run", "-g"], ["query"], []])
def test_a_stream_that_cannot_be_flushed_fails(hornbook, command, ending):
    goal = f"open('/dev/full', write, _S), write(_S, lost){ending}"
    done = hornbook(*command, goal) if command else hornbook(stdin=goal)
    assert (done.status, "/dev/full" in done.err) == (2, True)
