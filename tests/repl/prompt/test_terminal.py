"""The REPL, and colour, through a real terminal."""

import re

import pytest

UP = "\x1b[A"
COLOUR = re.compile(r"\x1b\[(?:\d+;)*[1-9]\d*m")


def test_a_sitting_with_rules_over_several_lines(terminal):
    repl = terminal("family", "relatives")
    repl.enter("uncle(andrey, Nephew)\r", " = dmitry")
    repl.enter(":tell elder(X) :-\rgrandfather(X, _),\rmale(X).\r")
    repl.enter("elder(Who)\r", " = leo")
    repl.enter(":why elder(leo)\r", "leo is a grandfather of")
    repl.enter("member(X, [a,\r\r", "never closed")
    assert repl.finish("halt.\r") == 0


def test_facts_survive_runaway_recursion_and_ctrl_c(terminal):
    repl = terminal("--memory", "32M")
    repl.enter(":tell kept(safely)\r")
    repl.enter(":tell grow(N) :- M is N + 1, grow(M), grow(M).\r")
    repl.enter("grow(0)\r", "grow/1")
    repl.enter("X is 6 * 7 ; repeat, fail\r", " = 42")
    repl.sendintr()
    repl.expect_exact("Interrupted")
    repl.enter("half typed(\x03")
    repl.enter("kept(X)\r", " = safely")
    assert repl.finish() == 0


def test_facts_survive_a_closed_terminal(terminal, folder):
    repl = terminal()
    repl.enter(":tell kept(safely)\r")
    repl.enter("")
    repl.ptyproc.fileobj.close()
    repl.wait()
    (copy,) = folder.rglob("unsaved/*.pl")
    assert "kept(safely)." in copy.read_text()


def test_history_lasts_and_is_private(terminal, folder):
    first = terminal()
    first.enter("X is 6 *\r7\r", " = 42")
    assert first.finish() == 0
    second = terminal()
    second.enter("", "?-")
    second.send(UP)
    second.expect_exact("|  ")
    second.send("\r")
    second.expect_exact(" = 42")
    (history,) = folder.rglob("history")
    assert history.stat().st_mode & 0o077 == 0


def test_a_home_that_cannot_be_written_only_loses_the_history(terminal, folder):
    # Permissions do not stop root, but nobody can make a folder inside a file.
    (folder / "home").touch()
    repl = terminal("family", HOME=str(folder / "home"))
    repl.enter("X is 6 * 7\r", " = 42")
    repl.enter("Y is 5 * 5\r", " = 25")
    assert repl.finish() == 0


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_turned_off(terminal, variables, coloured):
    screen = terminal("query", "X = 1 ; throw(oops)", **variables).read()
    assert "oops" in screen
    assert bool(COLOUR.search(screen)) == coloured


def test_answers_and_traces_come_a_screenful_at_a_time(terminal):
    repl = terminal(LINES="24")
    repl.enter("between(1, inf, N)\r", " = 22\r")
    repl.enter(";", " = 44\r")
    repl.enter(" ", " = 66\r")
    repl.enter("\r", "Stopped after 66 answers")
    repl.enter(":why 50\r", "50")
    repl.enter(";\r", "was stopped")
    repl.enter(":table between(1, 99, N)\r", "\n20\r")
    repl.enter("a", "\n99\r")
    repl.enter(";\r", "No more answers")
    repl.enter(":trace repeat, fail\r", "redo")
    repl.enter("q", "Stopped")
    assert repl.finish() == 0


def test_tab_completes_and_the_history_can_be_searched(terminal, folder):
    (folder / "my pets.pl").write_text(
        "%! keeps(?Who, ?Pet)\n%  Who looks after Pet.\nkeeps(al, rex)."
    )
    repl = terminal()
    for keys, completed, rest, reply in [
        (":rel\t", "oad", "\r", "No file has changed"),
        (":load my\t", "pets.pl", "\r", "Loaded my pets.pl"),
        ("keep\t", "s", "Who, rex)\r", " = al"),
        ("keeps(Who, re\t", "x", ")\r", " = al"),
        ("\x12reloa", "I-search", "\r\r", "No file has changed"),
    ]:
        repl.enter(keys)
        repl.expect(f"{re.escape(completed)}")
        repl.send(rest)
        repl.expect_exact(reply)
    repl.enter("ke\t", "Who looks after Pet.")


def test_typing_is_coloured_and_brackets_are_matched(terminal):
    repl = terminal()
    repl.enter("f(Who, 'a')")
    for styled in (r"36mWho", r"32m'a'"):
        repl.expect(styled)
    repl.send("\x1b[D" * 10)
    repl.expect(r";4m\(")


def test_pasted_lines_and_clauses_typed_after_user(terminal):
    repl = terminal()
    repl.enter("\x1b[200~:tell a(1)\n?- a(X)\n;\n:why\nY is 6 *\n7\x1b[201~\r", " = 42")
    repl.enter("[user].\r", "Ctrl-D")
    repl.enter("b(X)\r:- a(X).\r")
    repl.enter("\x04", "Back to questions")
    repl.enter("b(Found)\r", " = 1")


def test_saving_asks_before_overwriting_and_leaving_keeps_a_copy(terminal, folder):
    (folder / "mine.pl").write_text("precious.")
    repl = terminal()
    repl.enter(":tell a(1)\r", "Added a fact")
    repl.enter(":save mine\r")
    repl.enter("\r", "nothing was saved")
    assert (folder / "mine.pl").read_text() == "precious."
    repl.enter(":save mine\r")
    repl.enter("y\r", "Saved 1 clause")
    repl.enter(":tell a(2)\r")
    assert repl.finish() == 0
    assert "1 unsaved clause" in repl.before
    (copy,) = folder.rglob("unsaved/*.pl")
    assert (copy.read_text()[-6:], (folder / "mine.pl").read_text()[-6:]) == ("a(2).\n", "a(1).\n")
