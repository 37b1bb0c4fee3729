"""The REPL on a pipe."""

import re
import signal

import pytest

from repl.prompt.registry import REGISTRY


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("uncle(andrey, N).\n", ["N = michael", "N = dmitry"]),
        ("X = 1\nY = 2", ["X = 1", "Y = 2"]),
        ("X = 1. Y = 2. % both\n", ["X = 1", "Y = 2"]),
        ("?- X = 1.\n", ["X = 1"]),
        (":- dynamic a/1.\n\\+ a(_)\n", ["true", "true"]),
        ("% a remark\n\n/* and\nanother. */\nX = 1\n", ["X = 1"]),
        ("X = 1, % so far\n\n  Y =\n  2\n", ["X = 1, Y = 2"]),
        ("( X = 1\n; X = 2\n)\n", ["X = 1", "X = 2"]),
        ("X = [a,\nb]\n", ["X = [a, b]"]),
        ("X = 'a. b'\n", ["X = 'a. b'"]),
        ("write(a)\nwrite(b), nl\n", ["a", "true", "b", "true"]),
        (":tell father(dmitry, ivan)\ngrandfather(G, ivan)\n", ["G = peter"]),
        (":tell old(X) :-\n  father(X, Y),\n  father(Y, _).\nold(leo)\n", ["true"]),
        (":tell a(1). a(X).\n", ["X = 1"]),
        ("assertz(a(1))\na(X)\n", ["true", "X = 1"]),
        ("op(700, xfx, likes)\nX = (a likes\nb)\n", ["true", "X = (a likes b)"]),
        ("[user].\na(1).\nb(X)\n  :- fail, a(X).\nend_of_file.\na(X)\n", ["X = 1"]),
        ("[relatives].\nconsult(family).\nmake.\n", ["true"] * 3),
        (":table father(leo, Son)\n", ["Son", "──────", "andrey", "peter"]),
        (":table\nX = 1\ntrue\n:table\nX = 2\n", ["X", "─", "1", "true", "X = 2"]),
        ("trace.\n1 < 2.\nnotrace.\n2 < 3.\n", ["call 1<2", "exit 1<2", "true", "true"]),
        (":tell help(me)\nhelp(X)\n", ["X = me"]),
        ("X = 1\nhalt.\nX = 2\n", ["X = 1"]),
        (":quit\nX = 2\n", []),
        ("", []),
    ],
)
def test_a_sitting(hornbook, typed, lines):
    outcome = hornbook("family", "relatives", stdin=typed)
    notes = re.sub(r"Leaving with \d unsaved clauses?\.\n", "", outcome.err)
    assert (outcome.status, outcome.out.splitlines(), notes) == (0, lines, "")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("foo(a b)", "^"),
        ("foo(a.", "never closed"),
        ("X = 'open", "quote"),
        ("fathr(X, Y)", "father/2"),
        ("likes(al, tea)", ":tell likes(al, tea)"),
        ("father(al)", "father/2"),
        ("load family", ":load SOURCE"),
        ("save(mine)", ":save [FILE]"),
        (":tell :- dynamic a/1", "directive"),
        (":tell a(1), a(2)", "several facts"),
        (":tell man(Al)", "holds for everyone"),
        (":tell gp(A, C) :- par(A, Mid), par(Mdi, C)", "Mid?"),
        ("sib(X, Y) :- X \\== Y, father(P, X), father(P, Y)", "dif"),
        ("free(X) :- \\+ father(X, _), kept(X)", "move"),
        (":tell advice(go for a walk)", "quotes"),
        (":tell man (al)", "^"),
        (":tell city(‘Oslo’)", "curly"),
        (":tell write(_)", "write/1"),
        (":forget kept(2)", "no clause fits kept(2)"),
        (":forget X", "name a fact"),
        (":why", "nothing has been asked"),
        (":why --al kept(1)", "--all"),
        (":open 1", "nothing is folded"),
        (":list fathr", "did you mean father?"),
        (":list append", "built in"),
        (":help :sav", ":save?"),
        (":help zzzz", "nothing is known"),
        (":edit kept", ":save"),
        (":edit father/2", "bundled"),
        (":save", "name the file"),
        (":save nowhere/kb.pl", "nowhere/kb.pl"),
        (";", "Ask a question first"),
        ("exit", ":quit"),
        ("X is foo + 1", "foo"),
        ("grow(0)", "grow/1"),
        ("stop", "hornbook run"),
        (":tell 3", "3"),
        (":tell", ":tell CLAUSE"),
        (":quit now", ":quit"),
        (":lod family", "did you mean :load?"),
        (":load nothing", "cannot find nothing"),
        (":load 'open", "quote"),
    ],
)
def test_the_repl_and_its_facts_survive_an_error(hornbook, typed, words):
    rules = "grow(N) :- M is N + 1, grow(M), grow(M).\nstop :- halt."
    stdin = f":tell kept(1)\n{typed}\nkept(X)\n"
    outcome = hornbook("--memory", "16M", "relatives", "rules", stdin=stdin, rules=rules)
    assert (outcome.status, outcome.out) == (2 if typed.startswith(":save") else 0, "X = 1\n")
    assert words in outcome.err


def test_input_that_ends_in_the_middle_is_an_error(hornbook):
    assert "never closed" in hornbook(stdin="member(X, [a,\nb]\n").err


def test_halt_gives_the_exit_status(hornbook):
    assert hornbook(stdin="halt(3).\n").status == 3


def test_it_opens_with_the_sources_that_have_no_errors(hornbook):
    outcome = hornbook("bad", "absent", "relatives", stdin="father(F, alexey)", bad="a(b c).")
    assert (outcome.status, outcome.out) == (0, "F = andrey\n")
    assert "bad.pl:1:" in outcome.err
    assert "cannot find absent" in outcome.err


def test_load_takes_several_names_and_quoted_ones(hornbook):
    stdin = ":load family 'my kin.pl'.\nparent(P, bo)\n"
    assert hornbook(stdin=stdin, **{"my kin": "mother(ann, bo)."}).out == "P = ann\n"


def test_loading_again_does_not_double_the_clauses(hornbook):
    outcome = hornbook("relatives", stdin=":load relatives\nfather(F, alexey)\n")
    assert (outcome.out, outcome.err) == ("F = andrey\n", "")


def test_no_answer_points_to_why(hornbook):
    outcome = hornbook("relatives", stdin="father(X, leo).\n")
    assert "not provable from these facts" in outcome.out
    assert outcome.out.endswith(":why father(X, leo)\n")


def test_repeats_are_hidden_unless_standard(hornbook):
    hidden = hornbook(stdin="member(X, [a, a])")
    assert (hidden.out, "1 repeated answer hidden" in hidden.err) == ("X = a\n", True)
    assert hornbook("--standard", stdin="member(X, [a, a])").out == "X = a\nX = a\n"


def test_why_shows_the_proof_that_the_command_shows(hornbook):
    proof = hornbook("why", "son(S, leo)", "family", "relatives").out
    assert hornbook("family", "relatives", stdin=":why son(S,\n leo).\n").out == proof != ""


def test_help_lists_every_command(hornbook):
    listed = [line.split()[0] for line in hornbook(stdin=":help").out.splitlines() if line]
    assert [word for word in listed if word.startswith(":")] == [f":{name}" for name in REGISTRY]


def test_ctrl_c_stops_only_the_question(start):
    process = start()
    process.stdin.write(b":tell kept(1)\nX = 0 ; repeat, fail\nkept(X)\n")
    process.stdin.flush()
    assert process.stdout.readline() == b"X = 0\n"
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == (
        b"X = 1\n",
        b"Interrupted.\nLeaving with 1 unsaved clause.\n",
    )
