"""`hornbook chess drill`, through a pipe, at a terminal, and killed."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pexpect
import pytest

DRILL = ["chess", "drill", "--deck=ann.deck", "--nodes=4000"]
ADD = [*DRILL, "games.pgn", "--player=Ann"]
GAME = (
    '[White "Ann"]\n[Black "Bo\x1b[2J"]\n[FEN "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"]\n\n1. {} *\n\n'
)

# SIGKILL comes in the middle of the second game's transaction, with part of it on the disk.
KILLED_WHILE_ADDING = """
import os, signal, sys
from chess_expert.drill.deck import Deck
from repl.cli import main
real = Deck._add_card
def add_card(deck, card, game):
    is_new = real(deck, card, game)
    if game == 2:
        deck._connection.execute("PRAGMA cache_size = 1")
        deck._connection.execute("INSERT INTO names VALUES (hex(zeroblob(100000)))")
        os.kill(os.getpid(), signal.SIGKILL)
    return is_new
Deck._add_card = add_card
main(sys.argv[1:])
"""


@pytest.fixture(autouse=True)
def games(folder):
    Path("games.pgn").write_text(GAME.format("Kd2") + GAME.format("Kf2"))


def rows(table):
    with closing(sqlite3.connect("ann.deck")) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


def test_slips_cost_nothing_and_a_solved_card_is_not_asked_again(hornbook):
    outcome = hornbook(*ADD, stdin="Qh5\nanwser\n\nhelp\nnd6\n")
    assert (outcome.status, "did you mean answer?" in outcome.err) == (0, True)
    assert "Right: Nd6+." in outcome.out
    assert "first try: 1 of 1" in outcome.out
    assert "\x1b" not in outcome.out
    assert "none due" in hornbook(*DRILL).out


@pytest.mark.parametrize("lines", ["", "quit\n", "skip\n", "hint\n"])
def test_a_card_that_is_left_stays_due(hornbook, lines):
    outcome = hornbook(*ADD, stdin=lines)
    assert (outcome.status, rows("grades")) == (0, [])
    assert outcome.out.endswith("1 card, with 1 due.\n")


def test_an_unreadable_game_is_reported_and_the_rest_are_added(hornbook):
    Path("games.pgn").write_text(GAME.format("Qh5") + GAME.format("Kd2"))
    outcome = hornbook(*ADD, "--habits")
    assert (outcome.status, len(rows("cards")), "games.pgn:5" in outcome.err) == (2, 1, True)


def test_a_kill_while_adding_or_asking_loses_nothing(hornbook, start):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_ADDING, *ADD]).returncode == -9
    assert Path("ann.deck-journal").exists()
    assert "Added 1 game and 0 cards. The deck had 1 game" in hornbook(*ADD, "--limit=0").out
    assert (len(rows("names")), len(rows("mistakes"))) == (1, 2)
    process = start(*DRILL)
    process.stdin.write(b"Kd2\n")
    process.stdin.flush()
    assert any(line.startswith(b"Not Kd2") for line in process.stdout)
    process.kill()
    process.wait()
    assert "none due. The next is due in" in hornbook(*DRILL).out


def test_ctrl_c_leaves_a_terminal_cleanly(hornbook, terminal):
    hornbook(*ADD, "--limit=0")
    child = terminal(*DRILL)
    child.expect_exact("\x1b[?2004h")  # prompt-toolkit has started to read keys
    child.sendintr()
    child.expect(pexpect.EOF)
    assert "Interrupted." in child.before
    assert "Traceback" not in child.before
