"""`hornbook chess play`, through a pipe and through a real terminal."""

import errno
import io
import os
import signal
import struct
import sys
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot
import chess.syzygy
import pexpect
import pytest

from repl.commands.chess import scoresheet

PLAY = ["chess", "play", "--nodes=2000", "--seed=1"]
FORK = "4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1"
SORTIE = "1. e4 e5 2. Qh5 Nc6"
PROMPTING = "\x1b[?2004h"  # prompt-toolkit sends this when it starts to read keys


@pytest.fixture
def play(hornbook):
    return lambda lines, *options: hornbook(*PLAY, *options, stdin=lines.replace(", ", "\n") + "\n")


def saved(path="game.pgn"):
    """Return the games of a file as python-chess reads them."""
    text = io.StringIO(Path(path).read_text())
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert not any(game.errors for game in games)
    return games


def moves(game):
    return [node.san() for node in game.mainline()]


@pytest.mark.parametrize("level", "1234567")
def test_every_level_answers_with_a_reason(play, level):
    outcome = play("Nf6, why", "--side=black", "--level", level, "--no-warnings", "-o", "game.pgn")
    (game,) = saved()
    assert (outcome.status, outcome.out.count("Hornbook plays"), moves(game)[1]) == (0, 2, "Nf6")
    assert [bool(node.comments) for node in game.mainline()] == [True, False, True]
    assert "h  g  f  e  d  c  b  a" in outcome.out


def test_a_hint_gives_the_idea_before_the_move(play):
    _, first, second = play("hint, hint", FORK, "--nodes=50000").out.split("1. hint\n")
    assert "knight on e4. The idea: attack two pieces at once." in first
    assert "Nd6" not in first
    assert second.startswith("Play Nd6+.\n  The knight forks")


def test_a_hint_follows_the_book(play):
    key = chess.polyglot.zobrist_hash(chess.Board())
    Path("book.bin").write_bytes(struct.pack(">QHHI", key, chess.B2 << 6 | chess.B3, 1, 0))
    out = play("hint, hint", "--book=book.bin").out
    assert "pawn on b2. The idea: follow your opening book." in out
    assert "Play b3." in out


def test_a_hint_follows_the_tablebase(play, monkeypatch):
    class Tables:
        """White wins unless the rook hangs, and soonest with the rook on h2."""

        def probe_dtz(self, board):
            if not board.turn and any(board.generate_legal_captures()):
                return 0
            return (1 if board.turn else -1) * (10 if board.rooks & chess.BB_H2 else 20)

        def probe_wdl(self, board):
            return max(-2, min(2, self.probe_dtz(board)))

    for name in ("KRvKN.rtbw", "KRvKN.rtbz"):
        Path(name).write_bytes(b"not a table".ljust(80))
    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: Tables())
    out = play("hint, hint", "7n/8/4k3/8/8/3K4/R7/8 w - - 0 90", "--syzygy=.").out
    assert "rook on a2. The tablebase" in out
    assert "Play Rh2." in out


def test_why_is_short_unless_all_is_asked_for(play):
    _, short, whole = play("Qxf7, y, why, why all", SORTIE).out.split("4. why")
    assert "└─" in short
    assert len(short.splitlines()) < min(len(whole.splitlines()), 14)
    assert ("hornbook:" in short, "hornbook:" in whole) == (False, True)


@pytest.mark.parametrize(
    ("answer", "played"),
    [("y", ["Qxf7+"]), ("why, y", ["Qxf7+"]), ("n", []), ("undo", []), ("Bc4", ["Bc4"])],
)
def test_a_blunder_is_explained_before_it_stands(play, answer, played):
    out = play(f"Qxf7, {answer}", SORTIE, "-o", "game.pgn").out
    assert "Qxf7+ is a blunder.\n  It allows Kxf7." in out
    assert moves(saved()[0])[:5] == ["e4", "e5", "Qh5", "Nc6", *played]


def test_undo_takes_back_both_moves(play):
    outcome = play("undo, e4, undo, d4", "-o", "game.pgn")
    assert "no move to take back" in outcome.err
    (game,) = saved()
    assert (moves(game)[0], len(moves(game)), len(game.variations)) == ("d4", 2, 1)


@pytest.mark.parametrize(
    ("position", "lines", "words", "result"),
    [
        ("1. f3 e5 2. g4", "Qh4", "Black wins by checkmate", "0-1"),
        ("1. f3 e5", "g4, y", "Black wins by checkmate", "0-1"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6, y", "Drawn by stalemate", "1/2-1/2"),
        ("7k/8/8/8/8/8/r7/K7 w - - 0 1", "Kxa2", "Drawn by insufficient material", "1/2-1/2"),
        ("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1", "Ng8", "threefold repetition", "1/2-1/2"),
        ("1. e4 e5", "resign", "Black wins by resignation", "0-1"),
    ],
)
def test_endings(play, position, lines, words, result):
    outcome = play(f"{lines}, a3", position, "-o", "game.pgn")
    assert words in outcome.out
    assert "the game is over" in outcome.err
    assert saved()[0].headers["Result"] == result


def test_bad_lines_are_answered_and_the_game_goes_on(play):
    outcome = play("e5, hnit, level 9, why, \0, e4", "-o", "game.pgn")
    for words in ("e5", "did you mean hint?", "there is no level", "no such move yet"):
        assert words in outcome.err
    assert (outcome.status, moves(saved()[0])[0]) == (0, "e4")


def test_each_game_gets_a_file_of_its_own(play, folder):
    for lines in ("e4", "quit", "d4"):
        play(lines)
    assert [moves(saved(each)[0])[0] for each in sorted(folder.glob("*.pgn"))] == ["e4", "d4"]


def test_a_game_is_added_to_a_file_and_continued_there(play):
    old = b'[White "Ann"]\r\n\r\n1. c4 {mine} *'
    Path("game.pgn").write_bytes(old)
    play("Nf6", "--side=black", "--level=2", '--name=Zoë "Z" \\', "--no-warnings", "-o", "game.pgn")
    before = saved()[1]
    play("Ng8", "game.pgn", "--no-warnings", "-o", "game.pgn")
    _, after = saved()
    assert Path("game.pgn").read_bytes().startswith(old)
    assert (moves(after)[:4], len(moves(after))) == ([*moves(before), "Ng8"], 5)
    assert (after.headers["White"], after.headers) == ("Hornbook (greedy)", before.headers)
    assert after.headers["Black"].startswith("Zoë")
    assert after.next().comments == before.next().comments


def test_a_game_with_windows_line_ends_is_continued_in_its_place(play):
    text = '[Event "Game against Hornbook"]\n[White "Ann"]\n[Black "Hornbook (random)"]\n\n1. e4 *'
    Path("game.pgn").write_text(text, newline="\r\n")
    play("quit", "game.pgn", "-o", "game.pgn")
    assert [len(moves(game)) for game in saved()] == [2]


def test_going_on_keeps_sides_and_leaves_the_file_alone(play, folder):
    text = '[Event "Game against Hornbook"]\n[White "Ann"]\n[Black "Hornbook (random)"]\n\n1. e4 *'
    Path("old.pgn").write_text(text)
    assert "Hornbook plays 1... " in play("quit", "old.pgn").out
    (new,) = folder.glob("game-*.pgn")
    assert (len(moves(saved(new)[0])), Path("old.pgn").read_text()) == (2, text)


def test_a_file_that_is_not_pgn_is_left_alone(play):
    Path("notes.txt").write_text("Buy milk.\n")
    assert play("e4", "-o", "notes.txt").status == 2
    assert Path("notes.txt").read_text() == "Buy milk.\n"


@pytest.mark.parametrize("is_home_writable", [True, False])
def test_an_unwritable_folder_loses_nothing(play, folder, monkeypatch, is_home_writable):
    def write(path, content, real=scoresheet.write_atomically):
        if path.parent != folder or not is_home_writable:
            raise OSError(errno.EACCES, "Permission denied", str(path))
        real(path, content)

    os.mkdir("locked")
    monkeypatch.setattr(scoresheet, "write_atomically", write)
    outcome = play("e4", "-o", "locked/game.pgn")
    assert "locked/game.pgn: permission denied" in outcome.err
    text = next(folder.glob("*.pgn")).read_text() if is_home_writable else outcome.out
    assert '[Result "*"]\n\n1. e4 ' in text


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        (lambda terminal: terminal.send("Nf\x03\x04"), 0),
        (lambda terminal: terminal.send("\x03"), 130),
        (lambda terminal: terminal.kill(signal.SIGTERM), 143),
        (lambda terminal: terminal.kill(signal.SIGKILL), None),
        (lambda terminal: terminal.ptyproc.fileobj.close(), ...),
    ],
    ids=["ctrl-d", "ctrl-c", "kill", "kill -9", "closed"],
)
def test_a_game_on_a_terminal_is_saved_at_any_exit(leave, status):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = ["-m", "hornbook", *PLAY, "-o", "game.pgn"]
    with pexpect.spawn(sys.executable, command, 60, env=environment, encoding="utf-8") as terminal:
        terminal.expect_exact(PROMPTING)
        terminal.send("nf\t")
        terminal.expect_exact("Nf3")
        terminal.send("\r")
        terminal.expect_exact("Hornbook plays 1... ")
        terminal.expect_exact(PROMPTING)
        leave(terminal)
        if status is ...:
            terminal.wait()
        else:
            assert "Traceback" not in terminal.read()
            assert terminal.wait() == status
    assert (moves(saved()[0])[0], len(moves(saved()[0]))) == ("Nf3", 2)
    assert os.listdir() == ["game.pgn"]
