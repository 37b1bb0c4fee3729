"""`hornbook why --each`."""

import csv
import io
import json

import pytest

from benchmarks import verdicts as benchmark
from inference.expert.verdicts import Verdicts

RULES = "p('=1+1', 1). p('a,\"b\\nc', 5). p(x, oops).\nok(K) :- p(K, N), write(N), N > 2.\n"
EACH = ("why", "ok(K)", "rules", "--each", "p(K, _)")
TABLES = """\
:- load_facts('people.csv', person, [key(id), required([income])]).
:- load_facts('credit.csv', checked, [key(id), required([score])]).
:- load_facts('pairs.csv', pair, [required([size])]).
low(P) :- score(P, Score), Score < 500.
clean(P) :- \\+ low(P).
backed(P) :- backer(P, Other), \\+ low(Other).
listed(P) :- person(P).
"""


@pytest.mark.parametrize("form", benchmark.FORMATS)
def test_a_policy_gives_the_verdicts_that_plain_python_does(hornbook, folder, form):
    expected = benchmark.prepare(folder, 200, undecided=0.1)
    assert {verdict for verdict, _ in expected.values()} == {"yes", "no", "undecided"}
    assert hornbook(*benchmark.arguments(folder, form)).status == 1
    assert benchmark.found(folder / "verdicts", form) == expected


def test_csv_has_a_row_each_with_no_formula_and_no_stray_output(hornbook):
    outcome = hornbook(*EACH, "--format", "csv", rules=RULES)
    rows = list(csv.reader(io.StringIO(outcome.out)))
    assert [row[:2] for row in rows] == [
        ["K", "verdict"],
        ["'=1+1", "no"],
        ['a,"b\nc', "yes"],
        ["x", "error"],
    ]
    assert outcome.status == 2
    assert outcome.err.endswith("3 verdicts: 1 yes, 1 no, 1 error.\n")


def test_a_reason_is_no_formula_either(hornbook):
    outcome = hornbook("why", "N > 0", "--each", "N = -1", "--format", "csv")
    assert outcome.out.splitlines()[1] == "-1,no,'-1 > 0 is false (N > 0)"


def test_a_json_line_holds_the_node_of_a_plain_why(hornbook):
    alone = json.loads(hornbook("why", "2 > 1", "--format", "json").out)
    outcome = hornbook("why", "N > 1", "--each", "N = 2", "--format", "json")
    expected = {"bindings": {"N": 2}, "verdict": "yes", "holds": True, "reasons": ["2 > 1"]}
    assert (outcome.status, json.loads(outcome.out)) == (0, {**expected, "why": alone})


@pytest.mark.parametrize(
    ("goal", "each", "expected"),
    [
        ("income(P, _)", "person(P)", ["a,yes", "b,yes", "c,undecided"]),
        ("income(P, _I), _I > 15", "person(P)", ["a,no", "b,yes", "c,undecided"]),
        ("clean(P)", "listed(P)", ["a,yes", "b,undecided", "c,yes"]),
        ("backed(P)", "person(P)", ["a,undecided", "b,yes", "c,yes"]),
        ("atom(P)", "income(P, _I), _I > 15", ["b,yes", "c,undecided"]),
        ("I > 1", "income(a, I)", ["10,yes"]),
        ("S > 1", "pair(K, S)", ["x,2", "y,"]),
        ("atom(P)", "member(P, [c])", ["c,yes"]),
    ],
)
def test_a_blank_required_column_leaves_a_row_undecided(hornbook, folder, goal, each, expected):
    (folder / "people.csv").write_text("id,income,backer\na,10,b\nb,20,a\nc,,a\n")
    (folder / "credit.csv").write_text("id,score,bureau\na,700,x\nb,,x\n")
    (folder / "pairs.csv").write_text("name,size\nx,2\ny,\n")
    outcome = hornbook("why", goal, "tables", "--each", each, "--format", "csv", tables=TABLES)
    assert [",".join(line.split(",")[:2]) for line in outcome.out.splitlines()[1:]] == expected


BACKERS = r"""
:- use_module(library(forward)).
:- load_facts('people.csv', person, [key(id), required([score])]).
low(P) :- score(P, Score), Score < 500.
bad_backer(P) :- backer(P, Other), low(Other).
:- table sound/1, weak_chain/1.
sound(P) :- \+ low(P).
weak_chain(P) :- backer(P, Other), ( low(Other) ; weak_chain(Other) ).
backer(P, Other), low(Other) ==> flagged(P).
noisy(P) :- backer(P, Other), write(Other), low(Other).
"""


@pytest.mark.parametrize(
    ("goal", "verdicts"),
    [  # for a to e; c has no score, backs a, and is backed by d
        (r"\+ bad_backer(P)", "undecided yes no yes no"),
        (r"\+ flagged(P)", "undecided yes no yes no"),
        (r"\+ weak_chain(P)", "no no no yes no"),
        (r"( bad_backer(P) -> fail ; true )", "undecided yes no yes no"),
        (r"backer(P, _O), sound(_O)", "undecided yes no no no"),
        (r"forall(backer(P, _O), \+ low(_O))", "undecided yes no yes no"),
        (r"aggregate_all(count, bad_backer(P), 0)", "undecided yes no yes no"),
        (r"\+ maplist(bad_backer, [P])", "undecided yes no yes no"),
        (r"\+ backer(_, P)", "no yes no no yes"),
        (r"score(P, _S), \+ (score(_, _T), _T > _S)", "no no undecided no undecided"),
        (r"\+ noisy(P)", "undecided yes no yes no"),
        (r"\+ low(P)", "yes yes undecided no yes"),
    ],
)
def test_a_row_looked_up_inside_a_negation_approves_nobody(hornbook, folder, goal, verdicts):
    rows = "id,score,backer\na,700,c\nb,600,a\nc,,d\nd,400,\ne,800,d\n"
    (folder / "people.csv").write_text(rows)
    outcome = hornbook(
        "why", goal, "rules", "--each", "person(P)", "--format", "csv", rules=BACKERS
    )
    found = {row["P"]: row["verdict"] for row in csv.DictReader(io.StringIO(outcome.out))}
    assert found == dict(zip("abcde", verdicts.split(), strict=True))


def test_a_row_with_a_blank_is_refused_only_for_what_is_known(hornbook, folder):
    (folder / "people.csv").write_text("id,age,income\na,17,\nb,30,\nc,,5\n")
    rules = ":- load_facts('people.csv', person, [key(id)]).\n"
    rules += "ok(P) :- income(P, I), I > 10, age(P, A), A >= 18.\n"
    outcome = hornbook("why", "ok(P)", "rules", "--each", "person(P)", "--all", rules=rules)
    assert outcome.out.splitlines() == [
        "P = a: no",
        "  the age of a is 17, and must be at least 18",
        "P = b: undecided",
        "  the income of b is blank, at people.csv:3",
        "P = c: no",
        "  the income of c is 5, and must be more than 10",
    ]


def test_an_interrupt_leaves_the_old_file(hornbook, folder, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Verdicts, "_judge", interrupted)
    (folder / "out.csv").write_text("old")
    outcome = hornbook(*EACH, "-o", "out.csv", rules=RULES)
    assert (outcome.status, (folder / "out.csv").read_text()) == (130, "old")
    assert "Nothing was written to out.csv" in outcome.err
    assert not list(folder.glob("*.part"))


def test_a_source_with_the_name_of_the_draft_is_spared(hornbook, folder):
    (folder / "out.txt.part").write_text("p(1).")
    outcome = hornbook("why", "p(X)", "out.txt.part", "--each", "p(X)", "-o", "out.txt")
    assert (outcome.status, (folder / "out.txt.part").read_text()) == (2, "p(1).")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ((*EACH, "--format", "html"), 2, "not html"),
        ((*EACH, "--depth", "2"), 2, "--depth"),
        ((*EACH, "-o", "rules.pl", "--format", "csv"), 2, "one of the sources"),
        ((*EACH[:3], "--format", "csv"), 2, "needs --each"),
        ((*EACH[:4], "q(K)"), 2, "unknown predicate q/1"),
        ((*EACH[:4], "p(K, 0)"), 1, "No verdicts"),
    ],
)
def test_what_gives_no_verdicts_says_why(hornbook, arguments, status, words):
    outcome = hornbook(*arguments, rules=RULES)
    assert (outcome.status, outcome.out) == (status, "")
    assert words in outcome.err
