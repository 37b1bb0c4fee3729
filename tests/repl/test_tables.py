"""Tables as sources of the commands, of the REPL and of an engine."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from hornbook import Engine
from kb.errors import HornbookError
from repl import progress

PEOPLE = "ID,Debt,Rate\nann,5,0.35\nbob,,0.1\n"
OPTIONAL = ", optional([debt])"
POLICY = (
    ":- load_facts('people.csv', person, [key(id){}]).\nclear(P) :- person(P), \\+ debt(P, _).\n"
)


@pytest.fixture(autouse=True)
def people(folder):
    write("people.csv", PEOPLE)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def values(engine, goal):
    return [answer["X"] for answer in engine.ask(goal)]


def test_a_proof_cites_the_row_in_english(hornbook):
    node = json.loads(
        hornbook("why", "debt(ann, D)", "p", "--format", "json", p=POLICY.format("")).out
    )
    assert (node["kind"], node["source"]) == ("row", "people.csv:2")
    assert node["text"] == "the debt of ann is 5"


def test_a_rule_files_own_english_wins(hornbook):
    rules = "%! debt(?P, ?D)\n%  P owes D.\n" + POLICY.format("")
    assert "ann owes 5" in hornbook("why", "debt(ann, D)", "p", p=rules).out


def test_blanks_are_counted_and_never_join(hornbook):
    write("other/people.csv", "ID,Debt,Rate\ncat,,1\n")
    goal = "people(A, D, _), people(B, D, _), A \\== B"
    outcome = hornbook("query", goal, "people.csv", "other/people.csv")
    assert outcome.status == 1 and "people.csv: 1 blank cell: 1 in debt" in outcome.err


@pytest.mark.parametrize("option", ["", ", required([debt])", ", optional([rate])"])
def test_no_negation_approves_a_row_with_an_unknown_cell(hornbook, option):
    outcome = hornbook("query", "clear(P)", "p", p=POLICY.format(option))
    assert (outcome.status, outcome.out) == (1, "")
    assert "1 answer is undecided, for want of debt of bob (people.csv:3)" in outcome.err


@pytest.mark.parametrize("option", [OPTIONAL, ", required([rate])"])
def test_a_blank_in_an_optional_column_means_none(hornbook, option):
    assert hornbook("query", "clear(P)", "p", p=POLICY.format(option)).out == "P = bob\n"


@pytest.mark.parametrize(
    ("policy", "debts"), [("first", [1, 2]), ("last", [2, 3]), ("all", [1, 2, 3])]
)
def test_repeated_keys(policy, debts):
    write("people.csv", "id,debt\nann,1\nbob,2\nann,3\n")
    write("p.pl", POLICY.format(""))
    with pytest.raises(HornbookError, match=r"people.csv:4:1: .*'ann' again, as in row 2"):
        Engine("p.pl")
    write("p.pl", POLICY.format(f", repeated_keys({policy})"))
    engine = Engine("p.pl")
    assert values(engine, "debt(_, X)") == debts
    assert sorted(values(engine, "person(X)")) == ["ann", "bob"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("t.csv", "a,b\n03/04/2026,1\n04/04/2026,n/a\n"), ("is.csv", "a,b\nx,1\n")],
)
def test_the_directive_in_a_message_loads_the_file(hornbook, name, text):
    write(name, text)
    outcome = hornbook("query", "true", name)
    assert (outcome.status, outcome.out) == (2, "")
    directive = outcome.err[outcome.err.index(":- load_facts") :]
    assert hornbook("query", "true", name, "p", p=directive).status == 0


def test_a_column_cannot_redefine_a_builtin(hornbook):
    write("people.csv", "id,sort,length\nann,3,4\n")
    assert "rename([sort:person_sort])" in hornbook("query", "true", "p", p=POLICY.format("")).err
    assert hornbook("query", "p_sort(ann, 3)", "p", p=POLICY.format(", prefix(p_)")).status == 0
    renamed = hornbook("query", "kind(ann, 3)", "p", p=POLICY.format(", rename([sort:kind])"))
    assert renamed.status == 0 and "its length/2 hides the library's" in renamed.err


def test_a_failed_load_adds_nothing_and_a_failed_reload_keeps_all():
    good = "a,b\n" + "x,1\n" * 30_000
    write("t.csv", good + "y,#N/A\n")
    engine = Engine()
    with pytest.raises(HornbookError, match=r"t.csv:30002:2"):
        engine.load("t.csv")
    assert not list(engine.ask("current_predicate(t/2)"))
    write("t.csv", "a,b\nz,2\n")
    engine.load("t.csv")
    write("t.csv", good + "y,#N/A\n")
    with pytest.raises(HornbookError):
        engine.reload()
    assert values(engine, "t(X, _)") == ["z"]


def test_a_table_comes_and_goes_with_its_rule_file():
    write("rules/p.pl", POLICY.format(", required([debt])"))
    write("rules/people.csv", "id,debt\ncat,1\ndan,\n")
    engine = Engine("rules/p.pl")
    with pytest.raises(HornbookError, match=r"debt of dan \(rules/people.csv:3\)"):
        engine.holds("clear(_)")
    assert engine.reload() == []
    write("rules/people.csv", "id,debt\neve,2\n")
    assert engine.reload() == ["rules/people.csv"]
    assert values(engine, "person(X)") == ["eve"] and not engine.holds("clear(_)")
    write("rules/p.pl", ":- load_facts('people.csv', other).\nbroken(.\n")
    with pytest.raises(HornbookError):
        engine.reload()
    assert values(engine, "person(X)") == ["eve"]
    assert not list(engine.ask("current_predicate(other/2)"))
    write("rules/p.pl", "a.\n")
    engine.reload()
    assert not list(engine.ask("current_predicate(person/1)"))


def test_an_empty_column_is_still_a_predicate_after_reloading():
    write("p.pl", POLICY.format(OPTIONAL))
    engine = Engine("p.pl")
    write("people.csv", "id,debt\ncat,\n")
    engine.reload()
    assert values(engine, "clear(X)") == ["cat"]


def test_safe_rules_read_only_the_tables_that_are_given(hornbook):
    refused = hornbook("query", "clear(P)", "p", "--safe", p=POLICY.format(OPTIONAL))
    assert refused.status == 2 and "give it as a source" in refused.err
    assert hornbook("query", "clear(P)", "p", "people.csv", "--safe").out == "P = bob\n"
    assert hornbook("check", "p", "people.csv", "--safe").status == 0


def test_check_knows_the_columns(hornbook):
    assert hornbook("check", "p", p=POLICY.format("")).status == 0
    typo = hornbook("check", "p", p=POLICY.format("") + "low(P) :- rat(P, 0).\n")
    assert typo.status == 1 and "did you mean rate/2?" in typo.out
    write("people.csv", "id,debt\nann\n")
    broken = hornbook("check", "p", p=POLICY.format(""))
    assert broken.status == 2 and "people.csv:2" in broken.out and "unknown" not in broken.out


def test_rule_tests_see_the_rows(hornbook):
    tests = ":- begin_tests(t).\ntest(a) :- clear(bob), t(1).\n:- end_tests(t).\n"
    write("t.jsonl", '{"a": 1}\n')
    assert hornbook("test", "p", "t.jsonl", p=POLICY.format(OPTIONAL) + tests).status == 0


def test_nothing_is_written_over_a_table(hornbook):
    write("p.pl", POLICY.format(""))
    assert hornbook("why", "clear(P)", "p", "--format", "json", "-o", "people.csv").status == 2
    outcome = hornbook("p", stdin=":tell a(1).\n:save people.csv --force\n:save mine\n")
    assert "nothing was saved" in outcome.err and Path("people.csv").read_text() == PEOPLE
    assert "person" not in Path("mine.pl").read_text()


def test_the_repl_tries_a_rule_file_again_once_its_table_is_mended(hornbook):
    write("people.csv", "id,debt\nann\n")
    mend = "open('people.csv', write, _S), format(_S, 'id,debt~nann,1~n', []), close(_S).\n"
    outcome = hornbook(
        "p", stdin=f"{mend}:reload\ndebt(ann, D).\npeople(_, _).\n", p=POLICY.format("")
    )
    assert "D = 1" in outcome.out and "unknown predicate people/2" in outcome.err


def test_each_table_or_sheet_is_a_predicate(hornbook):
    with closing(sqlite3.connect("s.db")) as db:
        db.executescript("""CREATE TABLE "Order Lines" (id INTEGER PRIMARY KEY, n);
                            CREATE TABLE e (a);
                            INSERT INTO "Order Lines" VALUES (7, 1);""")
    book = openpyxl.Workbook()
    for title in ("In", "Out"):
        sheet = book.create_sheet(title)
        sheet.append(["n"])
        sheet.append([1])
    book.save("b.xlsx")
    proof = hornbook("why", "order_lines(_, N), out(N), \\+ e(N)", "s.db", "b.xlsx").out
    assert "s.db[Order Lines]:7" in proof and "b.xlsx[Out]:2" in proof


def test_a_large_load_reports_its_progress(hornbook, monkeypatch):
    write("t.csv", "a,b\n" + "some text,1\n" * 25_000)
    calls = []
    Engine("t.csv", "people.csv", progress=lambda *call: calls.append(call))
    done = [count for _, count, _ in calls]
    assert len(set(done)) > 5 and done == sorted(done) and calls[-1] == ("t.csv", *[300_004] * 2)
    monkeypatch.setattr(progress, "LOGGED_AFTER", 0)
    assert "Loading t.csv: " in hornbook("query", "true", "t.csv").err
