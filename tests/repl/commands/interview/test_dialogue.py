"""One interview, with its replies piped or in a file."""

import json

import pytest

TIGER = "y\nmeat\n200\norange\nn\nn\n"
FORM = """\
:- askable(side(_), "Which side?", one_of([back, bottom, front, 'Top left'])).
:- askable(size(_), "Which size?", one_of([2, 10, 1])).
:- askable(heat(_), "How hot?", number(30, 45)).
:- askable(note(_), "Any note?", text).
"""
ERRING = """\
:- askable(a, "A?").
:- askable(b(_), "B?", number).
:- goal(r(_)).
r(X) :- a, b(N), X is 1 // N.
"""


def entries(path):
    return path.read_text().splitlines()[1:]


@pytest.mark.parametrize(
    ("goal", "typed", "conclusion", "complaint"),
    [
        ("side(_)", "fr", "side(front)", ""),
        ("side(_)", "2", "side(bottom)", ""),
        ("side(_)", "top L", "side('Top left')", ""),
        ("side(_)", '"back"', "side(back)", ""),
        ("side(_)", "back\nb\nba", "side(back)", "could be back or bottom"),
        ("side(_)", "5\n1", "side(back)", "must be one of back,"),
        ("size(_)", "3\n1", "size(1)", "must be one of 2, 10, 1"),
        ("heat(_)", "46\nhot\n37.5", "heat(37.5)", "a number from 30 to 45"),
        ("note(_)", "help\n'why'", "note(why)", "put it in quotes"),
        ("note(_)", "X :- halt.", "note('X :- halt.')", ""),
    ],
)
def test_a_reply_is_understood_or_asked_again(hornbook, goal, typed, conclusion, complaint):
    done = hornbook("interview", "form", "-g", goal, "--format=json", stdin=typed, form=FORM)
    assert (done.status, json.loads(done.out)["conclusion"]) == (0, conclusion)
    assert complaint in done.err


def test_requests_after_the_conclusion(hornbook, folder):
    requests = "how\nwhy not fox\nwhat if\nwhat if eats = plants\ny\ny\nkeep\nyes\nhow\n"
    done = hornbook("interview", "animals", "--save=a", stdin=TIGER + requests)
    assert done.status == 0
    for part in (
        "200 is at least 50",
        "What is known does not fit the fox",
        "black\n  Then: It is the panther",
    ):
        assert part in done.out
    assert done.out.endswith("No longer: It is the tiger\nIt is the zebra\n")
    assert "no question was left for 'yes'" in done.err
    assert {"yes(eats(plants)).", "yes(has(stripes))."} <= set(entries(folder / "a"))


@pytest.mark.parametrize("change", ["4 = black", "colour is bl", "colour(black)", "Colour\nblack"])
def test_what_if_changes_no_answer(hornbook, folder, change):
    done = hornbook("interview", "animals", "--save=a", stdin=f"{TIGER}what if {change}\n")
    assert "Then: It is the panther" in done.out
    assert "yes(colour(orange))." in entries(folder / "a")


def test_undecided_conclusions_stand_under_the_question_that_they_hang_on(hornbook):
    done = hornbook("interview", "animals", stdin="n\nn\nn\ny\nn\nunknown\nunknown\nunknown\n")
    assert done.status == 1
    assert done.out.splitlines() == [
        "Undecided: 3 conclusions. They hang on: Does it have legs?",
        "  It is the snake",
        "  It is the tortoise",
        "  It is the crocodile",
    ]


def test_missing_answers_are_named_and_the_same_file_resumes(hornbook, folder):
    options = "interview", "animals", "--answers=a", "--save=a"
    done = hornbook(*options, stdin="y\nmeat\n")
    assert (done.status, done.out) == (2, "")
    assert "yes(weight(0))." in done.err
    assert "yes(colour(black))." in done.err
    (folder / "a").write_text((folder / "a").read_text() + "no(can(fly)). % I watched it")
    done = hornbook(*options, stdin="200\norange\nn\nn\n")
    assert (done.status, done.out) == (0, "It is the tiger\n")
    assert "no(can(fly)). % I watched it" in entries(folder / "a")
    again = hornbook("interview", "animals", "--answers=-", stdin=(folder / "a").read_text())
    assert again.out == done.out


def test_a_pipe_that_never_answers_is_given_up_on(hornbook):
    done = hornbook("interview", "animals", stdin="y\n" * 100)
    assert (done.status, done.err.count("must be one of")) == (2, 20)
    assert "an answer is missing: What does it eat?" in done.err


def test_an_error_keeps_the_answers(hornbook, folder):
    done = hornbook("interview", "erring", "--save=a", stdin="y\n0\n", erring=ERRING)
    assert (done.status, entries(folder / "a")) == (2, ["yes(a).", "yes(b(0))."])


@pytest.mark.parametrize(
    "name", ["erring.pl", "link", "diary", "facts.pl", "later", "no/a", ".", "new.csv"]
)
def test_saving_spares_other_files(hornbook, folder, name):
    files = {"erring.pl": ERRING, "diary": "% Dear diary\n", "facts.pl": "yes(a).\nlikes(al, b).\n"}
    files["later"] = "% Hornbook answers, format 2\nyes(a).\n"
    for each, text in files.items():
        (folder / each).write_text(text)
    (folder / "link").symlink_to("erring.pl")
    done = hornbook("interview", "erring", "--save", name, stdin="n\n")
    assert (done.status, "A?" in done.err) == (2, False)
    assert {each: (folder / each).read_text() for each in files} == files


def test_earlier_answers_outlast_an_interview_with_none(hornbook, folder):
    (folder / "a").write_text("yes(has(hair)).\n")
    assert hornbook("interview", "animals", "--save=a").status == 2
    assert (folder / "a").read_text() == "yes(has(hair)).\n"


def test_explanations_as_json(hornbook):
    done = hornbook("interview", "animals", "--how", "--why-not=fox", "--format=json", stdin=TIGER)
    found, other = map(json.loads, done.out.splitlines())
    assert (found["proof"]["goal"], found["certainty"]) == ("animal(tiger)", 1)
    assert (other["why_not"]["goal"], other["why_not"]["holds"]) == ("animal(fox)", False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "name the rules"),
        (["relatives"], "there is no goal"),
        (["animals", "--jobs=2"], "needs --input"),
        (["animals", "--format=graphviz"], "is not one of 'text'"),
        (["animals", "--why-not=tigr"], "did you mean tiger?"),
        (["animals", "--answers=none"], "cannot find the answers file"),
        (["animals", "--save=a.txt", "-o", "a.txt"], "already uses"),
    ],
)
def test_a_bad_command_line_is_refused(hornbook, options, message):
    done = hornbook("interview", *options, stdin=TIGER)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_the_piped_repl_goes_on_after_an_interview(hornbook):
    done = hornbook("animals", stdin=f":interview\n{TIGER}X = 1\nlarge\n:whynot animal(fox)\n")
    assert done.out.startswith(
        "It is the tiger\nX = 1\nIt is large\n✗ What is known does not fit the f"
    )


def test_a_mistyped_goal_leaves_the_last_interview_to_resume(hornbook):
    done = hornbook("animals", stdin=f":interview\n{TIGER}:interview a b\n:interview --resume\n")
    assert done.out == "It is the tiger\n" * 2


def test_the_animals_pass_their_tests_and_checks(hornbook):
    assert [hornbook(command, "animals").status for command in ("test", "check")] == [0, 0]
