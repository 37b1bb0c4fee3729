"""Long runs of answers, which a pipe gets in blocks."""

import subprocess
import sys

import pytest

MANY = 300


def test_every_answer_of_a_long_run_comes_once_and_in_order(hornbook):
    outcome = hornbook("query", "between(1, 30000, _N), X is _N // 2")
    assert outcome.out.splitlines() == [f"X = {n}" for n in range(15001)]


@pytest.mark.parametrize("wait", ["repeat, fail", "sleep(600)", "read(_)"])
def test_answers_are_not_kept_waiting_by_a_slow_search(start, wait):
    process = start("query", f"between(1, {MANY}, X) ; {wait}")
    assert [process.stdout.readline() for _ in range(MANY)][-1] == f"X = {MANY}\n".encode()


@pytest.mark.parametrize("form", ["text", "csv"])
@pytest.mark.parametrize(
    "output",
    [
        "writeln(here)",
        "writeln(user_error, here)",
        "open('/dev/stdout', append, _S), writeln(_S, here), close(_S)",
    ],
)
def test_a_programs_output_and_an_error_keep_their_places(form, output):
    goal = f"between(1, {MANY}, X), (X =:= 200 -> {output} ; true) ; throw(x)"
    command = [sys.executable, "-m", "hornbook", "query", goal, "--format", form]
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    lines = [line.removeprefix("X = ") for line in ran.stdout.decode().splitlines() if line != "X"]
    assert lines[: MANY + 1] == [*map(str, range(1, 200)), "here", *map(str, range(200, MANY + 1))]
    assert f"stopped after {MANY} answers" in lines[-1]


def test_an_answer_starts_a_line_of_its_own(hornbook):
    outcome = hornbook("query", f"between(1, {MANY}, X), (X =:= 200 -> write(open) ; true)")
    assert outcome.out.splitlines()[198:201] == ["X = 199", "open", "X = 200"]


def test_a_slow_search_ends_when_its_pipe_is_closed(start):
    process = start("query", f"between(1, inf, X), (X > {MANY} -> sleep(0.05) ; true)")
    for _ in range(MANY):
        process.stdout.readline()
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, b"")
