"""`hornbook test`."""

import json

import pytest

from kb.sources import rule_sets, rules_folder

RULES = """\
grandparent(Old, Young) :- parent(Old, Middle), parent(Middle, Young).
childless(Person) :- parent(_, Person), \\+ parent(Person, _).
parent(ann, bo).
parent(bo, cy).
parent(bo, di).
"""
SOUND = "test(sound, set(X == [cy, di])) :- grandparent(ann, X), current_op(700, xfx, =)."


@pytest.fixture
def run(hornbook, folder):
    def run(tests, *options, rules=RULES, name="kin"):
        text = f":- begin_tests(kin).\n{tests}\n:- end_tests(kin).\n"
        (folder / f"{name}.plt").write_text(text, encoding="utf-8")
        return hornbook("test", "kin.pl", *options, kin=rules)

    return run


@pytest.fixture
def mark(run):
    def mark(tests, rules, *options):
        options = "marking.plt", "--safe", "--format", "json", "--memory", "8M", *options
        done = run(tests, *options, rules=RULES + rules, name="marking")
        *lines, last = map(json.loads, done.out.splitlines())
        assert last["summary"]["tests"] == len(lines)
        assert done.status == (last["summary"]["failed"] > 0)
        return lines

    return mark


def test_tests_beside_a_source_are_run_and_unused_rules_listed(run):
    done = run(SOUND)
    assert (done.status, done.err) == (0, "")
    assert done.out == "No test used this rule:\n  kin.pl:2: childless/1\n1 test: 1 passed.\n"


@pytest.mark.parametrize("sources", [["kin.plt"], ["kin.plt", "kin.pl"], ["kin", "./kin.plt"]])
def test_naming_the_test_file_runs_it_once(run, hornbook, sources):
    run(SOUND)
    assert hornbook("test", *sources).out.endswith("1 test: 1 passed.\n")


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("test(t) :- grandparent(ann, ed).", ["no fact parent(bo, ed)"]),
        ("test(t) :- assertz(user:parent(x, y)), grandparent(x, z).", ["no fact parent(y, z)"]),
        ("test(t) :- assertz(parent(ann, x)), childless(x).", ["the unit's own parent/2"]),
        ("test(t, [X == bo, Y == di]) :- parent(X, Y), Y @> bo.", ["expected: di", "found:    cy"]),
        ("test(t, X == di) :- grandparent(ann, X).", ["expected: di", "found:    cy"]),
        ("test(t, di == X) :- grandparent(ann, X).", ["expected: di", "found:    cy"]),
        ("test(t, fail) :- grandparent(ann, _).", ["should have no answer", "parent(bo, cy)"]),
        ("test(t, fail) :- write(hi), parent(_, cy).", ["parent(bo, cy)", "> hi\n"]),
        ("test(t, set(X == [cy, di, ed])) :- parent(bo, X).", ["ed is missing", "no fact"]),
        ("test(t, all(X == [cy])) :- parent(bo, X).", ["di should not be there", "kin.pl:5"]),
        ("test(t, all(X == [di, cy])) :- parent(bo, X).", ["only in their order"]),
        ("test(t) :- parnet(_, _).", ["unknown predicate parnet/2", "^ did you mean parent/2?"]),
        ("test(t, throws(a)) :- throw(b).", ["expected: a", "found:    b"]),
        ("test(t) :- X = cy, assertion(parent(X, _)).", ["assertion parent(cy, _) does not"]),
        ("test(t, setup(parent(zed, _))).", ["setup has no answer", "no fact parent(zed, _)"]),
    ],
)
def test_a_failure_is_placed_and_explained(run, test, words):
    done = run(test)
    assert done.status == 1
    assert done.out.startswith("kin.plt:2: test kin:t failed: ")
    assert [each for each in words if each not in done.out] == [], done.out


def test_explaining_a_failure_repeats_no_effect(run):
    done = run(
        "test(a) :- true, assertz(n(1)), fail.\ntest(b, fail) :- assertz(n(2)).\n"
        "test(c, all(X == [1, 2])) :- n(X)."
    )
    assert done.out.endswith("3 tests: 1 passed, 2 failed.\n")


def test_json_has_a_line_for_each_case_and_a_summary(run):
    done = run("test('a b', forall(member(X, [bo, ed]))) :- parent(ann, X).", "--format", "json")
    first, second, last = map(json.loads, done.out.splitlines())
    named = {"unit": "kin", "test": "a b", "case": "X = bo", "source": "kin.plt:2"}
    empty = dict.fromkeys(["cause", "message", "expected", "found", "why"])
    assert first == {**named, **empty, "status": "passed", "output": ""}
    assert (second["cause"], second["why"]["kind"]) == ("no_answer", "missing")
    assert last["summary"].pop("unused")[1] == {"predicate": "childless/1", "source": "kin.pl:2"}
    counts = {"tests": 2, "passed": 1, "failed": 1, "skipped": 0, "blocked": 0, "fixme": 0}
    assert last == {"summary": counts}


def test_no_tests_is_no_success(hornbook, run):
    done = hornbook("test", "plain.pl", plain=RULES)
    assert (done.status, done.out) == (2, "")
    assert "no tests found in plain.pl" in done.err
    done = run("test(a, blocked(later)).\ntest(b, forall(fail)).\ntest(c, fixme(soon)).")
    assert done.status == 1
    assert done.out.endswith("3 tests: 1 skipped, 1 blocked, 1 fixme.\n")


def test_a_source_with_an_error_runs_no_test(run):
    done = run(SOUND, rules="a(")
    assert (done.status, done.out) == (2, "")


def test_a_file_that_runs_its_own_tests_has_them_run_once(hornbook):
    text = ":- begin_tests(u).\ntest(a) :- write(hi).\n:- end_tests(u).\n:- run_tests."
    assert hornbook("test", "own", own=text).out == "1 test: 1 passed.\n"
    done = hornbook("run", "own")
    assert (done.status, done.out, done.err) == (0, "hi", "1 test: 1 passed.\n")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("repeat, fail", "inferences"),
        ("catch((repeat, fail), _, true)", "inferences"),
        ("halt", "halt"),
        ("repeat, read(X), X == stop", "input"),
        ("functor(_, f, 100000000)", "memory"),
        ('repeat, writeln(\'{"status": "passed"}\\x2028\\\'), fail', "inferences"),
        ("retractall(parent(_, _)), assertz(parent(ann, zed)), fail", "no_answer"),
        ("abolish(grandparent/2), op(0, xfx, =), fail", "no_answer"),
        ("tell('grades.txt')", "error"),
        ("abort", "error"),
    ],
)
def test_a_students_mishap_costs_one_test(mark, body, cause):
    lines = mark(f"test(t) :- work.\n{SOUND}", f"work :- {body}.", "--inferences", "50000")
    assert [(line["status"], line["cause"]) for line in lines] == [
        ("failed", cause),
        ("passed", None),
    ]
    assert len(lines[0]["output"]) < 2100


def test_running_away_is_neither_failing_nor_throwing(mark):
    tests = "test(a, fail) :- spin.\ntest(b, throws(_)) :- spin.\ntest(c, error(_)) :- grow."
    lines = mark(
        tests, "spin :- repeat, fail.\ngrow :- functor(_, f, 100000000).", "--timeout", "0.1"
    )
    assert [line["cause"] for line in lines] == ["time", "time", "memory"]


@pytest.mark.parametrize(
    "rules",
    [
        "assertion(_).",
        "term_expansion((test(Name) :- _), test(Name)).",
        "plunit_kin:wanted(cy).",
        ":- begin_tests(kin).\nwanted(cy).\ntest(mine).\n:- end_tests(kin).",
        ":- initialization((repeat, read(X), X == stop)).",
        ":- repeat, fail.",
        ":- writeln('{}'), halt.",
    ],
)
def test_what_a_student_loads_changes_no_verdict(mark, rules):
    tests = f"wanted(ed).\ntest(t) :- wanted(X), nl, assertion(parent(bo, X)), X = cy.\n{SOUND}"
    tests += "\ntest(u) :- assertion(fail)."
    lines = mark(tests, rules, "--inferences", "50000")
    assert [line["status"] for line in lines] == ["failed", "passed", "failed"]


def test_under_safe_each_test_gets_its_units_setup_and_use_adds_up(hornbook):
    tests = """
    :- begin_tests(a, [setup(assertz(user:parent(cy, ed)))]).
    test(one) :- grandparent(bo, ed), retractall(user:parent(_, _)).
    test(two) :- childless(ed).
    :- end_tests(a).
    :- begin_tests(b). test(three, fail) :- parent(cy, ed). :- end_tests(b).
    """
    assert hornbook("test", "kin", "--safe", kin=RULES + tests).out == "3 tests: 3 passed.\n"


def test_output_cannot_pose_as_a_line_of_the_report(run):
    done = run("test(t) :- write('\\e[2J\\r9 tests: 9 passed.'), fail.")
    assert "\x1b" not in done.out
    assert "\n9 tests" not in done.out


@pytest.mark.parametrize(
    "name", [name for name, path in rule_sets().items() if (rules_folder() / f"{path}t").exists()]
)
def test_a_bundled_rule_set_passes_its_tests(hornbook, name):
    done = hornbook("test", name)
    assert done.status == 0, done.out


def test_watching_the_rules_leaves_a_long_loop_in_constant_space(run):
    rules = "count(0) :- !.\ncount(N) :- M is N - 1, count(M)."
    assert run("test(t) :- count(300000).", "--memory", "1M", rules=rules).status == 0


def test_an_answer_too_large_to_spell_out_is_cut_short(run):
    rules = "tree(0, z) :- !.\ntree(N, f(T, T)) :- M is N - 1, tree(M, T)."
    tests = "test(a, T == z) :- tree(60, T).\ntest(b, all(T == [])) :- tree(17, T)."
    done = run(f"{tests}\ntest(c) :- tree(60, T), assertion(T == z).", rules=rules)
    assert "found:    f(f(" in done.out
    assert done.out.endswith("3 tests: 3 failed.\n")


def test_a_rule_that_becomes_several_clauses_is_listed_once_or_not_at_all(run):
    rules = "sign(X, S), X > 0 => S = plus.\nsign(_, S) => S = other.\nword --> [a], []."
    done = run("test(t) :- sign(0, other), phrase(word, [a]).", rules=rules)
    assert done.out == "No test used this rule:\n  kin.pl:1: sign/2\n1 test: 1 passed.\n"


def test_tests_run_on_the_day_that_is_pinned(run, hornbook):
    assert run("test(day) :- today(date(2001, 2, 3)).", "--today", "2001-02-03").status == 0
    assert "1 passed" in hornbook("--today", "2001-02-03", "kin.pl", stdin=":test").out
