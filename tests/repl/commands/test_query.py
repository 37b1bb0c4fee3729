"""`hornbook query`."""

import csv
import io
import json
import shlex

import pytest

FAMILY = ("family", "relatives")
LOOP = "loop :- repeat, fail."


@pytest.mark.parametrize(
    ("goal", "lines"),
    [
        ("uncle(andrey, Nephew)", ["Nephew = michael", "Nephew = dmitry"]),
        ("?- uncle(Uncle, alexey).", ["Uncle = peter"]),
        ("father(F, C), C = alexey", ["F = andrey, C = alexey"]),
        ("brother(andrey, peter)", ["true"]),
        ("father(leo, _Child)", ["true"]),
        ("repeat", ["true"]),
        (
            "X = 'Ann Lee', Y = \"text\", Z = [1, 2.5]",
            ["X = 'Ann Lee', Y = \"text\", Z = [1, 2.5]"],
        ),
        ("X = (a, b)", ["X = (a, b)"]),
        ("X = Y", ["X = Y"]),
        ("X = f(Y)", ["X = f(Y)"]),
        ("var(X)", ["true"]),
        ("X = [_P, _, _P]", ["X = [_A, _, _A]"]),
        ("member(X, [1, 1.0, '1', \"1\"])", ["X = 1", "X = 1.0", "X = '1'", 'X = "1"']),
        ("write(hello), X = 1", ["hello", "X = 1"]),
        ("X = 'иван'", ["X = иван"]),
    ],
)
def test_answers_as_text(hornbook, goal, lines):
    outcome = hornbook("query", goal, *FAMILY)
    assert (outcome.status, outcome.out.splitlines(), outcome.err) == (0, lines, "")


@pytest.mark.parametrize(
    ("goal", "objects"),
    [
        ("uncle(andrey, Nephew)", [{"Nephew": "michael"}, {"Nephew": "dmitry"}]),
        ("brother(andrey, peter)", [{}]),
        ('X = [1, 2.5, "é", f(a)]', [{"X": [1, 2.5, "é", {"functor": "f", "args": ["a"]}]}]),
        ("write(noise), nl, X = 1", [{"X": 1}]),
        ("X is 10 ^ 5000", [{"X": 10**5000}]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_answers_as_json(hornbook, goal, objects):
    outcome = hornbook("query", goal, *FAMILY, "--format", "json")
    assert [json.loads(line) for line in outcome.out.splitlines()] == objects


def test_json_has_no_limit_on_depth(hornbook):
    nest = "nest(0, z) :- !. nest(N, s(T, a)) :- M is N - 1, nest(M, T)."
    outcome = hornbook("query", "nest(5000, T)", "nest", "--format", "json", nest=nest)
    expected = '{"functor": "s", "args": [' * 5000 + '"z"' + ', "a"]}' * 5000
    assert outcome.out == f'{{"T": {expected}}}\n'


def test_a_table_lines_up_wide_characters(hornbook):
    outcome = hornbook("query", "member(Name-N, [東京都-1, x-22])", "--format", "table")
    assert outcome.out.splitlines() == ["Name    N", "──────  ──", "東京都  1", "x       22"]


def test_csv_reads_back_and_keeps_formulas_as_text(hornbook):
    goal = r"""member(X, ['a,b', 'say "hi"', 'a\nb', 'a\rb', '', '=1+1', '@x', -3, 1.5, f(x, y)])"""
    rows = csv.reader(io.StringIO(hornbook("query", goal, "--format", "csv").out, newline=""))
    cells = ["X", "a,b", 'say "hi"', "a\nb", "a\rb", "", "'=1+1", "'@x", "-3", "1.5", "f(x, y)"]
    assert list(rows) == [[cell] for cell in cells]


def test_repeats_are_hidden_with_a_note_unless_standard(hornbook):
    goal = "member(X, [a, f(_), a, f(_), a])"
    hidden, shown = hornbook("query", goal), hornbook("query", goal, "--standard")
    assert hidden.out == "X = a\nX = f(_)\n"
    assert "3 repeated answers hidden" in hidden.err
    assert (len(shown.out.splitlines()), shown.err) == (5, "")


def test_the_language_sees_the_repeats(hornbook):
    assert hornbook("query", "findall(_X, member(_X, [a, a]), L)").out == "L = [a, a]\n"


def test_a_limit_counts_distinct_answers_and_searches_no_further(hornbook):
    outcome = hornbook("query", "member(X, [a, a, b]) ; loop", "loop", "--limit", "2", loop=LOOP)
    assert (outcome.status, outcome.out) == (0, "X = a\nX = b\n")
    assert "there may be more" in outcome.err
    assert hornbook("query", "X = 1", "--limit", "1").err == ""


@pytest.mark.parametrize(
    ("arguments", "status", "count"),
    [
        (["father(F, _)"], 0, 3),
        (["father(F, _)", "--standard"], 0, 5),
        (["father(F, C)", "--limit", "4"], 0, 4),
        (["father(F, leo)"], 1, 0),
    ],
)
def test_count(hornbook, arguments, status, count):
    outcome = hornbook("query", "--count", *arguments, *FAMILY)
    assert (outcome.status, outcome.out) == (status, f"{count}\n")


@pytest.mark.parametrize("form", ["text", "table", "json"])
def test_no_answer_points_to_a_why_command_that_works(hornbook, form):
    outcome = hornbook("query", "uncle('leo', X)", *FAMILY, "--format", form)
    assert (outcome.status, outcome.out) == (1, "")
    assert "not provable from these facts" in outcome.err
    explained = hornbook(*shlex.split(outcome.err.partition("hornbook ")[2]))
    assert explained.status == 1
    assert "leo" in explained.out


@pytest.mark.parametrize(
    "arguments",
    [
        ["--today", "2000-01-01", "today(date(Year, _, _)), Year > 2000"],
        ["--standard", "--safe", "fail"],
        ["--", "-1 > 0"],
    ],
)
def test_the_why_command_asks_the_same_question(hornbook, arguments):
    command = shlex.split(hornbook("query", *arguments).err.partition("hornbook ")[2])
    assert (command, hornbook(*command).status) == (["why", *arguments], 1)


@pytest.mark.parametrize(
    ("ending", "options", "cause"),
    [
        ("loop", ["--timeout", "0.05"], "time"),
        ("loop", ["--inferences", "10000"], "inference"),
        ("grow(0)", ["--memory", "16M"], "memory"),
        ("throw(oops)", [], "oops"),
        ("halt", [], "hornbook run"),
        ("throw(oops)", ["--format", "table"], "oops"),
    ],
)
def test_a_stopped_search_keeps_its_output_and_calls_it_incomplete(
    hornbook, ending, options, cause
):
    rules = f"{LOOP} grow(N) :- M is N + 1, grow(M), grow(M)."
    outcome = hornbook("query", f"X = first ; {ending}", "rules", *options, rules=rules)
    assert outcome.status == 2
    assert "first" in outcome.out
    assert cause in outcome.err.lower()
    assert "incomplete" in outcome.err


def test_an_unfinished_count_is_not_printed(hornbook):
    outcome = hornbook("query", "X = 1 ; throw(oops)", "--count")
    assert (outcome.status, outcome.out) == (2, "")


def test_a_source_with_errors_shows_them_all_and_answers_nothing(hornbook):
    outcome = hornbook("query", "a(X)", "bad.pl", bad="a(1).\na(b c).\na(4).\nb (5).\n")
    assert (outcome.status, outcome.out) == (2, "")
    assert "bad.pl:2:" in outcome.err
    assert "bad.pl:4:" in outcome.err
    assert "^" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["unkle(X, Y)", *FAMILY], ["unkle/2", "uncle/2"]),
        (["uncle(X, Y", *FAMILY], ["goal:1:6", "^"]),
        (["true", "famly"], ["famly", "did you mean family"]),
        ([""], ["nothing to read"]),
        ([], ["GOAL"]),
        (["true", "--limit", "0"], ["--limit"]),
        (["true", "--timeout", "nan"], ["--timeout"]),
        (["true", "--timeout", "-1"], ["--timeout"]),
        (["true", "--memory", "512"], ["--memory", "512M"]),
        (["true", "--inferences", "many"], ["--inferences"]),
        (["true", "--format", "xml"], ["json"]),
    ],
)
def test_bad_input_is_named(hornbook, arguments, words):
    outcome = hornbook("query", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert [word for word in words if word not in outcome.err] == []


def test_huge_limits_are_no_limits(hornbook):
    huge = ["--timeout", "1e999", "--inferences", "9" * 30, "--memory", "999999999999T"]
    assert hornbook("query", "X = 1", *huge).out == "X = 1\n"


def test_a_halt_in_a_directive_is_not_obeyed(hornbook):
    outcome = hornbook("query", "a(X)", "script", script=":- halt(3).\na(1).\n")
    assert (outcome.status, outcome.out) == (0, "X = 1\n")


def test_safe_denies_other_files(hornbook):
    files = {"outer": ":- consult(inner).", "inner": "a(1)."}
    assert hornbook("query", "a(X)", "outer", **files).out == "X = 1\n"
    outcome = hornbook("query", "a(X)", "outer", "--safe")
    assert (outcome.status, outcome.out) == (2, "")


def test_a_persons_label_follows_changes_between_answers(hornbook, folder):
    (folder / "t.ged").write_text("0 HEAD\n0 @I1@ INDI\n1 NAME Ann /Lee/\n0 TRLR\n")
    goal = "person(P), (N = 1 ; retractall(name(P, _)), assertz(name(P, 'Bea Day')), N = 2)"
    first, second = hornbook("query", goal, "t.ged").out.splitlines()
    assert ("Ann Lee" in first, "Bea Day" in second) == (True, True)
