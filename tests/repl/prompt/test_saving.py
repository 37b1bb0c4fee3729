"""Saving from the REPL."""

import os
import subprocess

import pytest

MARK = "% Saved by Hornbook, format 1\n"
SITTING = """\
op(700, xfx, likes)
:tell al likes 'Green tea'
dynamic seen/1
table path/2
:tell edge(a, b)
:tell edge(b, a)
path(From, To) :- path(From, Via), edge(Via, To)
path(From, To) :- edge(From, To)
assertz(odd("text", '$VAR'(1), [X|X], - 1, 'a\\nb'))
:save kb
"""
CHECK = "al likes 'Green tea', \\+ seen(_), findall(T, path(a, T), Ts), msort(Ts, [a, b]), \
odd(S, V, [P|Q], - 1, 'a\\nb'), string(S), V == '$VAR'(1), P == Q"


def facts(hornbook, *files):
    return hornbook("query", "findall(_X, a(_X), L)", *files).out.strip().removeprefix("L = ")


def test_a_saved_file_loads_back(hornbook, folder):
    assert hornbook(stdin=SITTING).err.endswith("Saved 6 clauses in kb.pl.\n")
    text = (folder / "kb.pl").read_text()
    assert text.startswith(MARK)
    assert "path(From, To) :-\n    path(From, Via)," in text
    assert hornbook("query", "--standard", CHECK, "kb").status == 0
    assert hornbook("kb", stdin=":save\n").err == "Saved 6 clauses in kb.pl.\n"
    assert (folder / "kb.pl").read_text() == text


def test_swi_prolog_loads_a_saved_file(hornbook, swipl):
    hornbook(stdin=SITTING)
    command = ["swipl", "-q", "-g", "consult(kb)", "-g", CHECK, "-t", "halt"]
    done = subprocess.run(command, capture_output=True, timeout=60, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (":load kb\n:tell a(3)\n:save", "[1, 2, 3]"),
        (":tell a(3)\n:tell a(1)\n:save kb", "[1, 2, 3]"),
        (":tell a(3)\n:save kb --force", "[3]"),
        (":load kb\nasserta(a(0))\n:save\n:tell a(3)\n:save\nmake.\n:save", "[0, 1, 2, 3]"),
        (":load kb\n:forget a(1)\n:save", "[2]"),
        (":load kb\nretractall(a(_))\n:save", "[]"),
        (":load kb\n:tell a(3)\n:save kb\n:save other\n:tell a(4)\n:save kb", "[1, 2, 3, 4]"),
        (":load kb\nopen('kb.pl', append, _S), write(_S, 'a(9).'), close(_S)\n:save", "[1, 2, 9]"),
    ],
)
def test_saving_again_loses_only_what_was_taken_out(hornbook, typed, kept):
    hornbook(stdin=":tell a(1)\n:tell a(2)\n:save kb\n")
    outcome = hornbook(stdin=f"{typed}\nfindall(_X, a(_X), L)\n")
    assert facts(hornbook, "kb") == kept
    assert outcome.out.endswith(f"L = {kept}\n")
    assert "nsaved" not in outcome.err


def test_a_new_name_gets_all_that_the_sitting_has_told(hornbook):
    hornbook(stdin=":tell a(1)\n:save one\n:tell a(2)\n:save two\n")
    assert (facts(hornbook, "one"), facts(hornbook, "two")) == ("[1]", "[1, 2]")


def test_what_was_typed_into_a_saved_file_stays(hornbook, folder):
    before = "% Notes.\na(1). a(2). % two\ng --> [x].\n:- if(fail).\na(7).\n:- endif.\nb(1). % b\n"
    hornbook("kb", stdin=":forget a(1)\n:forget b(1)\n:tell a(3)\n:save\n", kb=MARK + before)
    text = (folder / "kb.pl").read_text()
    assert (
        text == MARK + "% Notes.\na(2). % two\na(3).\ng --> [x].\n:- if(fail).\na(7).\n:- endif.\n"
    )


def test_what_a_file_gives_or_asserts_is_not_saved(hornbook, folder):
    rules = ":- dynamic c/1.\na(1).\n:- assertz(a(2)).\n"
    hornbook("rules", stdin=":tell a(3)\n:save kb\n", rules=rules)
    assert (folder / "kb.pl").read_text() == f"{MARK}\na(3).\n"


@pytest.mark.parametrize("text", ["a(1).\n", "", "\0\0\0", "% Saved by Hornbook, format 2\n"])
def test_another_file_is_overwritten_only_by_force(hornbook, folder, text):
    refused = hornbook(stdin=":tell a(2)\n:save kb.pl\n", kb=text).err
    assert ":save kb.pl --force" in refused
    assert "1 unsaved clause" in refused
    assert (folder / "kb.pl").read_text() == text
    hornbook(stdin=":tell a(2)\n:save kb.pl --force\n")
    assert facts(hornbook, "kb") == "[2]"


@pytest.mark.parametrize("start", ["% Mine.", "#!/usr/bin/env swipl", ":- module(kb, [a/1])."])
def test_a_loaded_file_of_ones_own_keeps_its_clauses(hornbook, start):
    hornbook("kb", stdin=":tell a(2)\n:tell b(1)\n:save kb --force\n", kb=f"{start}\na(1).")
    assert facts(hornbook, "kb") == "[1, 2]"
    assert hornbook("query", "b(1)", "kb").status == 0


def test_a_saved_file_with_an_error_is_left_alone(hornbook, folder):
    outcome = hornbook("kb", stdin=":tell a(2)\n:save kb\n", kb=f"{MARK}a(b c).\n")
    assert "1 unsaved clause" in outcome.err
    assert (folder / "kb.pl").read_text() == f"{MARK}a(b c).\n"


def test_a_save_that_fails_changes_nothing(hornbook, folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    outcome = hornbook("kb", stdin=":tell a(2)\n:save\na(X)\n", kb=f"{MARK}a(1).\n")
    assert outcome.out == "X = 1\nX = 2\n"
    assert outcome.err.endswith("no space left on device\nLeaving with 1 unsaved clause.\n")
    assert [(each.name, each.read_text()) for each in folder.glob("*")] == [
        ("kb.pl", f"{MARK}a(1).\n")
    ]


def test_leaving_says_that_a_saved_file_still_has_a_forgotten_clause(hornbook):
    notes = hornbook("kb", stdin=":forget a(1)\n", kb=f"{MARK}a(1).\n").err
    assert ":save kb.pl takes it out" in notes
    assert "kb.pl still has clauses" in notes


@pytest.mark.parametrize(
    "text",
    [
        ":- begin_tests(a).\ntest(one) :- a(1).\n:- end_tests(a).\n",
        "term_expansion(remark(_), []).\nremark(mine).\n",
        "b(X) :- X. b(X) :- true, X = 1. user:c(1). d :- true. e --> [].\n",
    ],
)
def test_what_is_not_stored_as_it_was_written_stays(hornbook, folder, text):
    hornbook("kb", stdin=":tell a(1)\n:save\n", kb=MARK + text)
    assert (folder / "kb.pl").read_text() == f"{MARK}{text}\na(1).\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_file_is_known_after_an_editor_has_recoded_it(hornbook, folder, encoding):
    (folder / "kb.pl").write_text(f"{MARK}a(é).", encoding=encoding, newline="\r\n")
    hornbook(stdin=":tell a(2)\n:save kb\n")
    assert facts(hornbook, "kb") == "[é, 2]"


def test_a_fact_named_end_of_file_hides_nothing(hornbook):
    hornbook(stdin=":tell end_of_file\nassertz(a(1))\n:save kb")
    assert facts(hornbook, "kb") == "[1]"


@pytest.mark.parametrize("first", ["a(1).", ":- asserta(a(1))."])
def test_what_was_taken_out_stays_out_when_another_has_saved(hornbook, first):
    other = "open('kb.pl', append, _S), write(_S, 'a(9).'), close(_S)"
    hornbook("kb", stdin=f":forget a(1)\n{other}\n:save\n", kb=f"{MARK}a(2).\n{first}\n")
    assert facts(hornbook, "kb") == "[2, 9]"
