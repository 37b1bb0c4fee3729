"""The mistakes that beginners make most, and the answer that each gets from the command line."""

import pytest

PARENTS = "par(mum, al). par(mum, bo). par(dad, al). par(dad, bo).\n"
SIBLINGS = PARENTS + "sib(X, Y) :- par(P, X), par(P, Y)."
MIXED = "man(al). woman(bea). man(cy)."

# The file, the exit status of `check`, the text under the caret, and what is said.
IN_A_FILE = [
    (
        PARENTS + "sib(X, Y) :- X \\== Y, par(P, X), par(P, Y).",
        1,
        "\\==",
        ["runs before X and Y are known", "move it", "dif/2"],
    ),
    (
        "wed(al, bo). man(al). man(cy).\nfree(X) :- \\+ wed(X, _), man(X).",
        1,
        "\\+",
        ["runs before X is known", "move it after man/1"],
    ),
    (
        PARENTS + "gp(A, C) :- par(A, Mid), par(Mdi, C).",
        1,
        "Mdi",
        ["Mdi is used only once", "did you mean Mid?"],
    ),
    ("man (al).", 2, " ", ["remove it"]),
    ("man(Al).", 1, "Al", ["Al is a variable", "holds for everyone", "write al or 'Al'"]),
    ("city(‘Oslo’).", 2, "‘", ["‘ is a curly quote", "straight quote '"]),
    ("man(al)\nman(cy).", 2, "", ["t.pl:1:8", "a full stop is missing"]),
    ("advice(go for a walk).", 2, "go for a walk", ["several words need quotes"]),
    (":- dynamic(a/1, b/1).\np :- a(_), b(_).", 2, "dynamic", ["write :- dynamic a/1, b/1."]),
    ("consult(more).", 1, "consult", ["a directive needs :-"]),
    ("set_prolog_flag(double_quotes, codes).", 2, "set_prolog_flag", ["a directive needs :-"]),
    ("next(X, Y) :- Y = X + 1.", 1, "=", ["= does not calculate", "use is"]),
    ("next(X, Y) :- Y = X + 1, Y > 3.", 1, "=", ["= does not calculate", "use is"]),
    ("next(X, Y) :- Y = X + 1.\nfour :- next(3, Y), Y = 4.", 1, "=", ["does not calculate"]),
    (PARENTS + "p :- par(al).", 1, "par", ["par/2"]),
]


def under_the_caret(report):
    _, line, carets = report.splitlines()
    start = carets.index("^")
    return line[start : start + carets.count("^")]


@pytest.mark.parametrize("command", [("check",), ("query", "true")], ids=["check", "loading"])
@pytest.mark.parametrize(("text", "status", "marked", "said"), IN_A_FILE)
def test_a_mistake_in_a_file_gets_its_answer(hornbook, command, text, status, marked, said):
    outcome = hornbook(*command, "t.pl", t=text)
    is_check = command == ("check",)
    report = outcome.out if is_check else outcome.err
    assert outcome.status == (status if is_check or status == 2 else 0)
    assert under_the_caret(report) == marked
    assert [words for words in said if words not in report] == []


def test_a_symmetric_rule_gives_both_answers_and_ends(hornbook):
    outcome = hornbook("query", "wed(X, Y)", "t.pl", t="wed(ann, bo). wed(X, Y) :- wed(Y, X).")
    assert sorted(outcome.out.splitlines()) == ["X = ann, Y = bo", "X = bo, Y = ann"]
    assert hornbook("check", "t.pl").status == 0


def test_siblings_come_once_and_check_says_that_they_can_be_one(hornbook):
    outcome = hornbook("query", "sib(al, Y)", "t.pl", t=SIBLINGS)
    assert outcome.out.splitlines() == ["Y = al", "Y = bo"]
    assert "warning" not in outcome.err
    assert "X and Y can be the same person" in hornbook("check", "t.pl").out


def test_scattered_facts_all_load_and_only_check_mentions_the_order(hornbook):
    outcome = hornbook("query", "man(X) ; woman(X)", "t.pl", t=MIXED)
    assert (outcome.out.splitlines(), outcome.err) == (["X = al", "X = cy", "X = bea"], "")
    assert "man/1 are not together" in hornbook("check", "t.pl").out


def test_a_fact_typed_at_the_prompt_is_told_how_to_become_one(hornbook):
    outcome = hornbook(stdin="man(al).\n")
    assert "asked a question" in outcome.out + outcome.err
    assert ":tell man(al)" in outcome.out + outcome.err


def test_the_prompt_warns_of_a_file_that_it_loads(hornbook):
    assert "Al is a variable" in hornbook(stdin="[t].\n", t="man(Al).").err


def test_a_loaded_fact_can_be_retracted_without_dynamic(hornbook):
    outcome = hornbook("query", "retract(age(al, 3)), \\+ age(al, _)", "t.pl", t="age(al, 3).")
    assert (outcome.status, outcome.err) == (0, "")


def test_why_not_names_the_missing_fact(hornbook):
    outcome = hornbook("why", "ok(1)", "t.pl", t="a(1). b(2). ok(X) :- a(X), b(X).")
    assert outcome.status == 1
    assert "b(1)" in outcome.out


def test_a_question_of_the_wrong_arity_names_the_right_one(hornbook):
    outcome = hornbook("query", "par(al)", "t.pl", t=PARENTS)
    assert outcome.status == 2
    assert "par/2" in outcome.err
