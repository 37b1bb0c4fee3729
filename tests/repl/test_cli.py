"""What every command shares: help, errors, streams and signals."""

import os
import signal
import subprocess
import sys

import pytest

import inference
from repl.commands import COMMANDS

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(hornbook, name):
    assert f"  {name} " in hornbook("--help").out
    outcome = hornbook(name, "-h")
    assert (outcome.status, outcome.out.startswith(f"Usage: hornbook {name}")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["qeury", "true"], "Did you mean 'query'"),
        (["--safe", "query", "true"], "Put the command first"),
        (["--nonsense"], "--nonsense"),
    ],
)
def test_a_mistyped_command_line_does_not_open_the_repl(hornbook, arguments, advice):
    outcome = hornbook(*arguments, stdin="X = 1")
    assert (outcome.status, outcome.out, advice in outcome.err) == (2, "", True)


def test_a_file_whose_name_is_like_a_command_still_loads(hornbook):
    assert hornbook("queries", stdin="a(X)", queries="a(1).").out == "X = 1\n"


@pytest.mark.parametrize(("compiled", "form"), [(True, "compiled"), (False, "interpreted")])
def test_the_form_of_the_kernels_is_said_once(hornbook, monkeypatch, compiled, form):
    monkeypatch.setattr(inference, "COMPILED", compiled)
    assert hornbook("--version").out.endswith(f" ({form})\n")
    assert hornbook(stdin="true.\ntrue.\n").err.count("interpreted") == (not compiled)


@pytest.mark.parametrize("arguments", [["--debug", "query", "true"], ["query", "true", "--debug"]])
def test_only_debug_shows_the_traceback_of_a_bug(hornbook, monkeypatch, arguments):
    monkeypatch.setattr(inference.Engine, "load", lambda *sources: 1 / 0)
    plain, debugged = hornbook("query", "true"), hornbook(*arguments)
    assert (plain.status, debugged.status) == (2, 2)
    assert "ZeroDivisionError" in plain.err
    assert "Traceback" in debugged.err


def test_a_query_imports_nothing_heavy(folder):
    query = ["query", "uncle(andrey, Nephew)", "family", "relatives"]
    script = f"import sys, repl.cli; repl.cli.main({query}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"michael", "inference.engine"} <= set(printed)
    heavy = {"chess", "chess_expert", "Cython", "jinja2", "json", "lark", "platformdirs"}
    heavy |= {"prompt_toolkit", "pyDatalog", "rich", "kb.formats.tables", "random", "difflib"}
    features = ("tools.check", "expert.interview", "explain.why_not", "forward.chainer", "games")
    heavy |= {f"inference.{part}" for part in features}
    assert heavy & set(printed) == (set() if inference.COMPILED else {"Cython"})


@pytest.mark.parametrize("facts", ["link.csv", "link.pl"])
@pytest.mark.parametrize(
    "command",
    [
        ["query", "reaches(5, N)"],
        ["run", "-g", "aggregate_all(count, reaches(5, _), N), print(N), flush_output"],
    ],
)
def test_a_recursive_question_imports_only_what_it_needs(folder, command, facts):
    rules = "reaches(X, Y) :- link(X, Y).\nreaches(X, Z) :- reaches(X, Y), link(Y, Z).\n"
    (folder / "rules.pl").write_text(f":- table reaches/2.\n{rules}")
    (folder / "link.csv").write_text("a,b\n5,1\n")
    (folder / "link.pl").write_text("link(5, 1).\n")
    arguments = [*command, "rules.pl", facts]
    script = f"import sys, repl.cli; repl.cli.main({arguments}); print('', *sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"1", "inference.engine"} <= set(printed)
    heavy = {"calendar", "json", "lark", "pickle", "pyDatalog", "random", "rich", "tempfile"}
    features = ("tools.test", "tools.check.checker", "forward.chainer", "builtins.dates")
    heavy |= {f"inference.{part}" for part in features}
    assert not heavy & set(printed)


def test_a_file_that_a_program_leaves_open_is_complete(start, folder):
    assert start("run", "-g", "open('left.txt', write, File), write(File, kept)").wait(60) == 0
    assert (folder / "left.txt").read_text() == "kept"


@pytest.mark.parametrize(
    "arguments",
    [
        ["query", "between(1, inf, X)"],
        ["run", "-g", "repeat, catch((write(line), nl), _, true), fail"],
    ],
)
def test_a_closed_pipe_ends_the_command_quietly(start, arguments):
    process = start(*arguments)
    assert process.stdout.readline()
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_an_error(start):
    with open("/dev/full", "w") as full:
        process = start("query", "X = 1", stdout=full)
    errors = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 2
    assert errors.startswith("I/O error: no space left on device\n")


def test_answers_arrive_as_found_and_ctrl_c_calls_them_incomplete(start):
    process = start("query", "X = 1 ; repeat, fail")
    assert process.stdout.readline() == b"X = 1\n"
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert b"incomplete" in errors
    assert b"Traceback" not in errors


def test_an_ascii_locale_gets_ascii_text_and_utf8_data(start):
    text = start(
        "why", "иван = иван, uncle(andrey, michael)", "family", "relatives", **ASCII_LOCALE
    )
    data = start("query", "X = иван", "--format", "json", **ASCII_LOCALE)
    proof = text.communicate(timeout=60)[0].decode("ascii")
    assert "|- peter is the father of michael" in proof
    assert "\\u0438" in proof
    assert data.communicate(timeout=60)[0].decode() == '{"X": "иван"}\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_questions_may_be_saved_in_any_usual_way(start, encoding):
    output = start().communicate("X = café,\r\nY = 1\r\n".encode(encoding), timeout=60)
    assert output == ("X = café, Y = 1\n".encode(), b"")


def test_odd_bytes_on_a_pipe_are_only_syntax_errors(start):
    process = start(**ASCII_LOCALE)
    out, errors = process.communicate(b"\x00\x81\xff\x1b[2J.\nX = 1.\n", timeout=60)
    assert (process.returncode, out) == (0, b"X = 1\n")
    assert b"^" in errors
    assert b"\x1b" not in errors
