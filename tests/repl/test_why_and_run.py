"""`hornbook why` and `hornbook run`."""

import json
import re
import subprocess

import pytest

from kb.sources import open_source

UNCLE = ("why", "uncle(andrey, michael)", "family", "relatives")


def test_a_proof_is_a_tree_of_sentences_that_cite_their_lines(hornbook):
    outcome = hornbook(*UNCLE)
    rows = [
        re.fullmatch(r"(.*?) +hornbook:(\w+)\.pl:(\d+)", row) for row in outcome.out.split("\n")
    ]
    cited = [(row[1], open_source(row[2]).text.split("\n")[int(row[3]) - 1]) for row in rows[:3]]
    assert outcome.status == 0
    assert [(sentence, line.partition(" :-")[0]) for sentence, line in cited] == [
        ("andrey is an uncle of michael", "uncle(Uncle, Child)"),
        ("├─ peter is the father of michael", "father(peter, michael)."),
        ("└─ andrey is a brother of peter", "brother(Brother, Person)"),
    ]


def test_a_proof_as_json_is_one_line(hornbook):
    (line,) = hornbook(*UNCLE, "--format", "json").out.splitlines()
    proof = json.loads(line)
    assert proof.keys() >= {"holds", "kind", "goal", "text", "source", "because"}
    assert (proof["holds"], proof["kind"], proof["goal"]) == (True, "rule", UNCLE[1])
    assert proof["because"][0]["because"][0]["kind"] == "fact"


def test_a_deep_proof_can_be_written(hornbook):
    rules = "down(0). down(N) :- N > 0, M is N - 1, down(M)."
    outcome = hornbook("why", "down(1500)", "rules", "--format", "json", rules=rules)
    assert (outcome.status, outcome.out.count('"kind": "rule"')) == (0, 1500)


def test_a_goal_that_does_not_hold_is_a_plain_no(hornbook):
    outcome = hornbook("why", "brother(leo, leo)", "family", "relatives", "--format", "json")
    assert (outcome.status, json.loads(outcome.out)["holds"]) == (1, False)


@pytest.mark.parametrize(
    ("program", "goals"),
    [
        ("main :- write(hello), nl.", ["main"]),
        ("main :- member(X, [a, b]), write(X).", ["main", "write(c)"]),
        ("main :- write(a), fail.", ["main", "write(never)"]),
        ("main :- write(a), throw(oops).", ["main"]),
        ("main :- write(a), halt(3).", ["main", "write(never)"]),
        (":- initialization(main).\nmain :- write(a), nl, halt.", ["write(never)"]),
        (":- write(a).\n:- write(b).", []),
    ],
)
def test_run_has_the_output_and_status_of_swi_prolog(hornbook, swipl, program, goals):
    options = [word for goal in goals for word in ("-g", goal)]
    outcome = hornbook("run", "program.pl", *options, program=program)
    command = [swipl, *options, "-t", "halt", "program.pl"]
    peer = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert (outcome.status, outcome.out) == (peer.returncode, peer.stdout)


def test_run_starts_a_main_program(hornbook):
    program = ":- initialization(main, main).\nmain :- write(started)."
    outcome = hornbook("run", "program", program=program)
    assert (outcome.status, outcome.out, outcome.err) == (0, "started", "")


def test_run_runs_nothing_from_a_file_with_an_error(hornbook):
    outcome = hornbook("run", "program", "-g", "write(a)", program="broken(.")
    assert (outcome.status, outcome.out) == (2, "")


def test_run_needs_something_to_run(hornbook):
    outcome = hornbook("run")
    assert (outcome.status, "-g" in outcome.err) == (2, True)
