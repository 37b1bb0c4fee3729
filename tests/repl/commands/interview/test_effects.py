"""An interview's goal runs after each answer, but changes a file once."""

import pytest

from hornbook import Engine

RULES = """\
:- askable(a, "A?").
:- askable(b, "B?").
log(Word) :- open(log, append, S), writeln(S, Word), close(S).
logging :- log(start), (a -> log(a) ; log(not_a)), (b -> log(b) ; log(not_b)).
counting :- open(count, read, In), read(In, N), close(In), M is N + 1,
    tell(count), format("~w.~n", [M]), told, a, b.
moving :- make_directory(old), rename_file(count, 'old/count'), delete_file(log), a, b.
rereading :- log(one), a, size_file(log, Size), log(Size), b.
billing :- charge(5), a, charge(5), b, log(paid).
unclosed :- open(log, append, S, [alias(out)]), writeln(S, one), a, writeln(out, two).
"""


@pytest.fixture
def interview(hornbook, folder):
    (folder / "log").write_text("earlier\n")
    (folder / "count").write_text("1.\n")

    def run(goal, typed, *options):
        done = hornbook("interview", "rules", "-g", goal, *options, stdin=typed, rules=RULES)
        assert done.status == 0, done.err

    return run


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("y\ny\n", "start a b"),
        ("y\nback\nn\ny\n", "start not_a b"),
        ("y\ny\nwhat if\nwhat if a = no\nwhy not logging\n", "start a b"),
        ("y\ny\nwhat if a = no\nkeep\n", "start not_a b"),
        ("y\ny\nback\nn\n", "start a not_b"),
    ],
)
def test_a_file_is_appended_to_once(interview, folder, typed, logged):
    interview("logging", typed)
    assert (folder / "log").read_text().split() == ["earlier", *logged.split()]


def test_each_row_appends_once(interview, folder):
    (folder / "rows.csv").write_text("id,a,b\n1,yes,no\n2,no,yes\n")
    interview("logging", "", "--input=rows.csv", "--jobs=1")
    assert (folder / "log").read_text() == "earlier\nstart\na\nnot_b\nstart\nnot_a\nb\n"


def test_a_file_is_read_as_it_first_was(interview, folder):
    interview("counting", "y\ny\n")
    assert (folder / "count").read_text() == "2.\n"


def test_files_are_moved_and_deleted_once(interview, folder):
    interview("moving", "y\ny\n")
    assert (folder / "old/count").read_text() == "1.\n"
    assert not (folder / "count").exists()
    assert not (folder / "log").exists()


def test_a_stream_may_stay_open_over_a_question(interview, folder):
    interview("unclosed", "y\n")
    assert (folder / "log").read_text() == "earlier\none\ntwo\n"


def test_a_log_is_read_with_what_the_run_has_added(interview, folder):
    interview("rereading", "y\ny\nback\ny\n")
    assert (folder / "log").read_text() == "earlier\none\n12\n"


def test_a_python_predicate_is_called_once(folder):
    (folder / "rules.pl").write_text(RULES)
    engine, charges = Engine("rules.pl"), []

    @engine.predicate
    def charge(amount) -> bool:
        charges.append(amount)
        return True

    interview = engine.interview("billing")
    for reply in (True, False):
        interview.answer(reply)
    assert interview.what_if("b", True).conclusions
    assert (charges, (folder / "log").exists()) == ([5, 5], False)


def test_an_askable_that_an_undone_run_declared_is_gone(hornbook):
    typed = ":interview askable(wet, 'Wet?')\n:interview wet\n"
    done = hornbook("rules", stdin=typed, rules=RULES)
    assert "askable(wet" in done.out
    assert "Wet?" not in done.err
