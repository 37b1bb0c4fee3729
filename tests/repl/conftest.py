"""Ways to run the `hornbook` command."""

import io
import os
import subprocess
import sys
from dataclasses import dataclass

import pexpect
import pytest

from repl.cli import main

PROMPTING = "\x1b[?2004h"  # prompt-toolkit turns bracketed paste on when it starts to read keys


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in an empty folder, which is also the home folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_STATE_HOME", "XDG_CACHE_HOME", "NO_COLOR", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def warm_folder(folder, monkeypatch, tmp_path_factory):
    """The same, with a cache elsewhere that tests share, so that processes start sooner."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "warm"))
    return folder


@pytest.fixture
def hornbook(folder, capsys, monkeypatch):
    """Run the command in this process, which is quick. Keywords name rule files to write first."""

    def run(*arguments, stdin="", **files):
        for name, text in files.items():
            (folder / f"{name}.pl").write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        status = main(arguments)
        outcome = Outcome(status, *capsys.readouterr())
        assert "--debug" in arguments or "Traceback" not in outcome.err
        return outcome

    digits = sys.get_int_max_str_digits()
    yield run
    sys.set_int_max_str_digits(digits)


@pytest.fixture
def start(folder):
    """Start the command as a process, with pipes for its streams and keywords for variables."""
    processes = []

    def run(*arguments, stdout=subprocess.PIPE, **variables):
        process = subprocess.Popen(
            [sys.executable, "-m", "hornbook", *arguments],
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | variables,
        )
        processes.append(process)
        return process

    yield run
    for process in processes:
        with process:
            process.kill()


class Terminal(pexpect.spawn):
    def enter(self, keys, reply=None):
        """Type `keys` at the next prompt, and wait for `reply`."""
        self.expect_exact(PROMPTING)
        self.send(keys)
        if reply:
            self.expect_exact(reply)

    def finish(self, keys="\x04"):
        """Type `keys` at the next prompt, and return the exit status."""
        self.enter(keys)
        self.expect(pexpect.EOF)
        return self.wait()


@pytest.fixture
def terminal(folder):
    opened = []

    def spawn(*arguments, **variables):
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | variables
        command = ["-m", "hornbook", *arguments]
        opened.append(Terminal(sys.executable, command, 20, env=environment, encoding="utf-8"))
        opened[-1].delaybeforesend = None
        return opened[-1]

    yield spawn
    for child in opened:
        child.close(force=True)
