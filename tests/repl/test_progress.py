"""Progress on a terminal and in a log."""

import io
import re
import sys

import pytest

from repl.progress import Progress, duration


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn(monkeypatch, unit, **variables):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in ({"TERM": "xterm", "COLUMNS": "80"} | variables).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stderr", Terminal())
    progress = Progress(unit, 2)
    progress.advance()
    progress.clear()
    return sys.stderr.getvalue()


def test_a_terminal_gets_one_line_with_a_bar_and_is_left_clean(monkeypatch):
    shown = drawn(monkeypatch, "[red]row")
    assert shown.startswith("\r1 of 2 [red]rows, about 1 s left  ")
    assert ("━" in shown, "\n" in shown, shown.endswith("\r\x1b[0K")) == (True, False, True)


def test_a_line_is_cut_to_the_terminal(monkeypatch):
    assert drawn(monkeypatch, "row", COLUMNS="12").startswith("\r1 of 2 rows\x1b[0K")


def test_colour_can_be_turned_off(monkeypatch):
    assert not re.search(r"\x1b\[[\d;]*m", drawn(monkeypatch, "row", NO_COLOR="1"))


def test_a_dumb_terminal_is_a_log(monkeypatch):
    assert drawn(monkeypatch, "row", TERM="dumb") == "1 of 2 rows, about 1 s left\n"


@pytest.mark.parametrize(("seconds", "words"), [(0, "1 s"), (150, "2 min"), (7500, "2 h 5 min")])
def test_a_duration_is_rough(seconds, words):
    assert duration(seconds) == words
