"""Reviewing many games: whoever does the work, and whatever stops it."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil
import pytest

from chess_expert.review import games as reviewing
from inference.batch import executor

# Each game is different, and in each Ann loses her queen.
GAMES = [
    f'[White "Ann"]\n[Black "Bob"]\n[FEN "4k3/8/6p1/8/3q4/8/{pawns}/3QK3 w - - 0 {number}"]\n\n'
    f"{number}. Qh5 gxh5 0-1\n\n"
    for number in range(1, 7)
    for pawns in ("P7", "1P6")
]
REVIEW = ["chess", "review", "--nodes", "300"]
COMMAND = [sys.executable, "-m", "hornbook", *REVIEW]
PLAYER = ["--player", "Ann", "--practice", "practice.pgn"]
RULES = """% @reason Air.
caution(Position, Move, airy, 300) :- moves(Position, Move, queen, _From, h5).
"""


@pytest.fixture(autouse=True)
def games(folder):
    (folder / "games.pgn").write_text("".join(GAMES))
    (folder / "few.pgn").write_text("".join(GAMES[:3]))


@pytest.fixture
def reviewed(monkeypatch):
    """The tasks that this process has worked on."""
    tasks, real = [], reviewing.review_game
    monkeypatch.setattr(reviewing, "review_game", lambda *task: tasks.append(task) or real(*task))
    return tasks


@pytest.fixture
def journal(hornbook, folder):
    """The journal of a review of few.pgn into out.pgn, which was stopped after two games."""
    real, left = reviewing.review_game, iter(range(2))

    def interrupted(*task):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return real(*task)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviewing, "review_game", interrupted)
        assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn").status == 130
    return folder / "out.pgn.resume"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as running:
        yield running


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def games_in(journal):
    return max(Path(journal).read_bytes().count(b"\n") - 1, 0) if Path(journal).exists() else 0


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def midway(output, *options):
    """Start a review whose input stays open, and wait until it has done some games."""
    process = subprocess.Popen(
        [*COMMAND, "-", "-o", output, *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    process.stdin.write("".join(GAMES[:-1]))
    process.stdin.flush()
    until(lambda: games_in(f"{output}.resume") >= 2 or process.poll() is not None)
    return process


def test_the_review_is_the_same_whoever_works(hornbook, cluster):
    options = [*REVIEW, "games.pgn", "--format=json", "--player=Ann", "--rules=mine.pl"]
    alone = hornbook(*options, mine=RULES)
    assert (alone.status, alone.out.count("\n")) == (0, len(GAMES) + 1)
    assert "airy" in alone.out
    assert hornbook(*options, "--jobs=2").out == alone.out
    assert hornbook(*options, "--scheduler", cluster.scheduler_address).out == alone.out


def test_the_advice_is_the_same_whoever_works(hornbook, cluster):
    def answers(*options):
        lines = "1. e4\nnonsense\n1. d4 d5\n4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1\n1. e4\n"
        outcome = hornbook("chess", "advise", "--input=-", "--nodes=500", *options, stdin=lines)
        found = [json.loads(line) for line in outcome.out.splitlines()]
        for each in found:
            each.get("search", {}).pop("seconds", None)
        return outcome.status, outcome.err, found

    alone = answers()
    assert ["error" in each for each in alone[2]] == [False, True, False, False, False]
    assert answers("--jobs=2") == alone
    assert answers("--scheduler", cluster.scheduler_address) == alone


def test_a_killed_dask_worker_loses_no_game(hornbook, cluster):
    from distributed import Client

    with Client(cluster, set_as_default=False) as client:
        pids = client.run(os.getpid)
    address, victim = min(pids.items())
    worker = cluster.scheduler.workers[address]
    os.kill(victim, signal.SIGSTOP)  # so that it is sure to die with games in hand
    try:
        command = [*COMMAND, "games.pgn", "--scheduler", cluster.scheduler_address]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        until(lambda: worker.processing)
    finally:
        os.kill(victim, signal.SIGKILL)
    assert process.communicate(timeout=60)[0] == hornbook(*REVIEW, "games.pgn").out
    assert process.returncode == 0


def test_a_killed_pool_worker_loses_no_game(hornbook):
    process = midway("out.pgn", "--jobs=2")
    worker = psutil.Process(process.pid).children(recursive=True)[-1]
    worker.kill()
    until(lambda: is_gone(worker))
    _, notes = process.communicate(GAMES[-1], timeout=60)
    assert (process.returncode, "a worker died" in notes) == (0, True)
    assert Path("out.pgn").read_text() == hornbook(*REVIEW, "games.pgn").out


@pytest.mark.parametrize(
    ("stop", "form", "jobs", "status"),
    [
        (signal.SIGKILL, "pgn", 2, -9),
        (signal.SIGTERM, "json", 1, 143),
        (signal.SIGINT, "html", 2, 130),
    ],
)
def test_a_stopped_review_goes_on(hornbook, folder, reviewed, stop, form, jobs, status):
    output = f"out.{form}"
    with midway(output, *PLAYER, f"--jobs={jobs}") as process:
        children = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert process.wait(60) == status
        until(lambda: all(map(is_gone, children)))
        assert "Traceback" not in process.stderr.read()
    assert not Path(output).exists()
    assert stop == signal.SIGKILL or not list(folder.glob("*.part"))

    done = games_in(f"{output}.resume")
    resumed = hornbook(*REVIEW, "games.pgn", "-o", output, *PLAYER, "--resume")
    assert (resumed.status, len(reviewed)) == (0, len(GAMES) - done)
    assert set(os.listdir()) == {"games.pgn", "few.pgn", output, "practice.pgn"}
    written = Path(output).read_bytes(), Path("practice.pgn").read_bytes()
    assert hornbook(*REVIEW, "games.pgn", "-o", output, *PLAYER).out == resumed.out
    assert (Path(output).read_bytes(), Path("practice.pgn").read_bytes()) == written
    assert written[1].count(b"[Event ") >= len(GAMES)


@pytest.mark.parametrize(
    ("damage", "repeated"),
    [
        (lambda text: text, 0),
        (lambda text: text[:-20], 1),
        (lambda text: text + b"\0" * 99, 0),
        (lambda text: text.replace(b'"Qh5"', b'"Qh4"', 1), 1),
        (lambda text: text[:7], 2),
    ],
    ids=["whole", "torn", "zeros", "altered", "torn heading"],
)
def test_only_the_damaged_part_of_a_journal_is_repeated(
    hornbook, journal, reviewed, damage, repeated
):
    journal.write_bytes(damage(journal.read_bytes()))
    assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--resume").status == 0
    assert len(reviewed) == 1 + repeated
    assert Path("out.pgn").read_text() == hornbook(*REVIEW, "few.pgn").out


def test_games_may_be_added_and_moved_before_resuming(hornbook, journal, reviewed):
    Path("few.pgn").write_text(GAMES[5] + GAMES[1] + GAMES[0].replace("Bob", "Cy"))
    assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--resume").status == 0
    assert len(reviewed) == 1
    assert Path("out.pgn").read_text() == hornbook(*REVIEW, "few.pgn").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--resume goes on from it"),
        (["--resume", "--nodes=301"], "a different `nodes`"),
        (["--resume", "--time=1"], "a different `time`"),
        (["--resume", "--rules=mine.pl"], "a different `rules`"),
    ],
)
def test_a_journal_is_kept_from_other_options(hornbook, journal, options, message):
    before = journal.read_bytes()
    outcome = hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", *options, mine=RULES)
    assert (outcome.status, message in outcome.err, journal.read_bytes()) == (2, True, before)


@pytest.mark.parametrize("options", [[], ["--resume"]])
def test_a_second_review_into_one_file_is_refused_and_harms_nothing(hornbook, options):
    process = midway("out.pgn")
    second = hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", *options)
    process.communicate(GAMES[-1], timeout=60)
    assert (second.status, "another review is using" in second.err) == (2, True)
    assert process.returncode == 0
    assert Path("out.pgn").read_text() == hornbook(*REVIEW, "games.pgn").out


def test_of_two_reviews_with_one_practice_file_the_loser_says_so_and_can_go_on(hornbook, reviewed):
    first, second = midway("first.pgn", *PLAYER), midway("second.pgn", *PLAYER)
    _, told = first.communicate(GAMES[-1], timeout=60)
    assert (first.returncode, "another command is writing it" in told) == (2, True)
    assert not Path("practice.pgn").exists()
    second.communicate(GAMES[-1], timeout=60)
    assert second.returncode == 0
    assert Path("practice.pgn").read_text().count("[Event ") >= len(GAMES)
    assert hornbook(*REVIEW, "games.pgn", "-o", "first.pgn", "--resume").status == 0
    assert reviewed == []


def test_a_review_that_another_version_began_goes_on(hornbook, journal, reviewed):
    head, *games = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join([head.replace("}}", ', "version": "0.0.9"}}'), *games]))
    assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--resume").status == 0
    assert len(reviewed) == 1
    assert Path("out.pgn").read_text() == hornbook(*REVIEW, "few.pgn").out


def test_a_review_keeps_its_effort_when_the_default_changes(hornbook, reviewed, monkeypatch):
    command = ("chess", "review", "few.pgn", "-o", "out.pgn", "--resume")
    real = reviewing.review_game
    with monkeypatch.context() as patch:
        patch.setitem(reviewing.DEFAULTS, "time", 0.01)
        patch.setattr(
            reviewing,
            "review_game",
            lambda *task: signal.raise_signal(signal.SIGINT) if reviewed else real(*task),
        )
        assert hornbook(*command).status == 130
    assert hornbook(*command).status == 0
    assert [budget.seconds for budget, *_ in reviewed] == [0.01] * 3
    monkeypatch.setitem(reviewing.DEFAULTS, "time", 0.02)
    assert "finished already" in hornbook(*command).err


def test_a_game_from_an_impossible_check_is_not_reviewed(hornbook):
    Path("few.pgn").write_text('[FEN "4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1"]\n\n1... Ke7 *\n')
    outcome = hornbook(*REVIEW, "few.pgn")
    assert (outcome.status, "no move could have given this check" in outcome.err) == (2, True)


def test_a_finished_review_is_repeated_only_if_something_changed(hornbook, reviewed):
    def work(*options):
        reviewed.clear()
        assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--resume", *options).status == 0
        return len(reviewed)

    assert [work(), work(), work("--nodes=200"), work("--nodes=200"), work()] == [3, 0, 3, 0, 3]
    Path("out.pgn").write_text("")
    assert work() == 3
    Path("few.pgn").write_text(GAMES[4])
    assert work() == 1


@pytest.mark.parametrize("name", ["few.pgn", "./sub/../few.pgn", "soft.pgn", "hard.pgn"])
@pytest.mark.parametrize("options", [["-o"], ["--player=Ann", "--practice"]])
def test_the_input_is_never_written_over(hornbook, name, options):
    os.mkdir("sub")
    os.symlink("few.pgn", "soft.pgn")
    os.link("few.pgn", "hard.pgn")
    outcome = hornbook(*REVIEW, "few.pgn", *options, name)
    assert (outcome.status, "already uses few.pgn" in outcome.err) == (2, True)
    assert Path("few.pgn").read_text() == "".join(GAMES[:3])


def test_a_full_disk_keeps_the_old_output_and_the_work(hornbook, journal, reviewed):
    Path("out.pgn").write_text("old")
    room = journal.stat().st_size + 100
    done = subprocess.run(
        [*COMMAND, "few.pgn", "-o", "out.pgn", "--resume"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, Path("out.pgn").read_text()) == (2, "old")
    assert "cannot use out.pgn.resume: file too large" in done.stderr
    assert "--resume goes on" in done.stderr
    assert hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--resume").status == 0
    assert len(reviewed) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "/dev/full", "--format=pgn"], "cannot use /dev/full: no space left"),
        (["-o", "missing/out.pgn"], "there is no folder missing"),
        (["-o", "out.pgn", "--jobs=2", "--rules=bad.pl"], "bad.pl:1"),
        (["-o", "out.pgn", "--rules=absent.pl"], "absent.pl"),
        (["--resume"], "--resume needs the -o FILE"),
        (["--jobs=2", "--scheduler=x"], "give --jobs or --scheduler"),
    ],
)
def test_what_cannot_work_is_refused_without_litter(hornbook, options, message):
    outcome = hornbook(*REVIEW, "few.pgn", *options, bad="suggest(P, :- .\n")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert set(os.listdir()) == {"games.pgn", "few.pgn", "bad.pl"}


def test_a_scheduler_that_is_not_there(hornbook, monkeypatch):
    monkeypatch.setattr(executor, "CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
    outcome = hornbook(*REVIEW, "few.pgn", "-o", "out.pgn", "--scheduler", address)
    assert (outcome.status, f"a Dask scheduler at '{address}'" in outcome.err) == (2, True)
    assert set(os.listdir()) == {"games.pgn", "few.pgn"}


def test_a_closed_pipe_ends_the_review_quietly(start):
    process = start(*REVIEW, "games.pgn", "--jobs=2")
    process.stdout.close()
    notes = process.stderr.read().decode()  # which ends only when the workers have too
    assert (process.wait(60), notes) == (0, "0 of 12 games, starting\n")


def test_a_bad_game_keeps_its_place_among_the_good(hornbook):
    Path("few.pgn").write_text(GAMES[0] + GAMES[1].replace("Qh5", "Qh8") + GAMES[2])
    outcome = hornbook(*REVIEW, "few.pgn", "--jobs=2", "--format=json")
    lines = map(json.loads, outcome.out.splitlines())
    assert [(x["game"], "error" in x) for x in lines] == [(1, False), (2, True), (3, False)]
    assert (outcome.status, "Qh8" in outcome.err) == (2, True)


def test_progress_in_a_log_is_a_few_whole_lines(hornbook):
    first, second, *_, last = hornbook(*REVIEW, "games.pgn").err.splitlines()
    assert first == "0 of 12 games, starting"
    assert second.startswith("1 of 12 games, about ")
    assert last.startswith("12 of 12 games, in ")


def test_progress_on_a_terminal_is_one_line():
    command = [*COMMAND[1:], "few.pgn", "-o", "out.pgn"]
    with pexpect.spawn(COMMAND[0], command, 60, env=os.environ | {"TERM": "xterm"}) as terminal:
        shown = terminal.read().decode()
    assert "\r2 of 3 games, about " in shown
    assert "\n" not in shown


def test_advice_loads_no_other_command():
    script = (
        "import sys; from repl.cli import main; main(['chess', 'advise', '--no-search']);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "repl.commands.chess.advise" in loaded
    unwanted = {
        "multiprocessing",
        "chess_expert.review",
        "chess_expert.play",
        "repl.commands.chess.uci",
    }
    assert not unwanted & set(loaded)
