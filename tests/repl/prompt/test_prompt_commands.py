"""Writing rules at the prompt: telling, forgetting, explaining, tracing and editing."""

import sys

import pytest

OK = "a(1). b(2). c(3).\nok(X) :- a(X), b(X), c(X).\n"
CHAIN = "down(0).\ndown(N) :- N > 0, M is N - 1, on(M).\non(N) :- down(N).\n"


@pytest.fixture
def editor(folder, monkeypatch):
    """Make $EDITOR a program called vi that writes each text in turn, and notes its arguments."""

    def install(*texts):
        program = folder / "vi"
        program.write_text(
            f"#!{sys.executable}\nimport sys\n"
            "print(*sys.argv[1:], file=open('calls', 'a'), flush=True)\n"
            f"open(sys.argv[-1], 'w').write({texts!r}[len(open('calls').readlines()) - 1])\n"
        )
        program.chmod(0o700)
        monkeypatch.delenv("VISUAL", raising=False)
        monkeypatch.setenv("EDITOR", str(program))

    return install


@pytest.mark.parametrize("rule", ["old(X) :- a(X)", "?- old(X) :-\n  a(X).", "old(1) => true"])
def test_a_rule_is_recognised_and_added(hornbook, rule):
    outcome = hornbook("ok", stdin=f"{rule}\nold(1)\n", ok=OK)
    assert (outcome.out, outcome.err.splitlines()[0]) == ("true\n", "Added a rule to old/1.")


def test_a_fact_typed_as_a_question_is_not_added(hornbook):
    outcome = hornbook(stdin="man(al).\n:list\n")
    assert "That asked a question. To add it as a fact, type :tell man(al)" in outcome.err
    assert "no predicates" in outcome.out


def test_listing_shows_a_rule_as_it_was_typed(hornbook):
    typed = "old(Who) :- a(Who)\nassertz((new(Whom) :- b(Whom)))\nlisting(old)\n:list new/1\n"
    shown = hornbook(stdin=typed).out
    assert "old(Who) :-\n    a(Who)." in shown
    assert "new(Whom) :-\n    b(Whom)." in shown


@pytest.mark.parametrize(
    ("what", "left"),
    [
        ("p(a, 1)", "[a-2, b-1, c-3]"),
        ("p(a, _)", "[b-1, c-3]"),
        ("p(X, N) :- q(X, N)", "[a-1, a-2, b-1]"),
        ("p/2", "[]"),
    ],
)
def test_forget_takes_out_what_fits(hornbook, what, left):
    rules = "p(a, 1). p(a, 2). p(b, 1).\np(K, V) :- q(K, V).\nq(c, 3).\n"
    outcome = hornbook("kb", stdin=f":forget {what}\nfindall(_K-_V, p(_K, _V), L)\n", kb=rules)
    assert outcome.out == f"L = {left}\n"
    assert "will bring it back" in outcome.err


def test_forgetting_what_was_told_leaves_nothing_to_say(hornbook):
    outcome = hornbook(stdin=":tell g --> [a]\n:forget g --> [a]\n\\+ g([a], [])\n")
    assert (outcome.out, outcome.err) == ("true\n", "")


def test_why_alone_explains_the_last_question(hornbook):
    typed = "father(leo, Son)\n:why\n:why 2\n:why 3\n"
    outcome = hornbook("relatives", stdin=typed)
    first, second = outcome.out.splitlines()[2:]
    assert ("andrey" in first, "peter" in second) == (True, True)
    assert "there is no answer 3" in outcome.err


@pytest.mark.parametrize("typed", ["ok(1)\n:why{}\n", ":whynot{} ok(1)\n", ":why ok(1){}\n"])
def test_why_not_names_the_first_condition_or_all(hornbook, typed):
    first = hornbook("ok", stdin=typed.format(""), ok=OK).out
    every = hornbook("ok", stdin=typed.format(" --all")).out
    assert ("b(1)" in first, "c(1)" in first, "c(1)" in every) == (True, False, True)


@pytest.mark.parametrize("typed", ["a(X), write(once), nl", "a(X)\n:tell a(2)"])
def test_why_does_not_replay_effects_or_a_changed_program(hornbook, typed):
    outcome = hornbook("ok", stdin=f"{typed}\n:why\n", ok=OK)
    assert outcome.out.endswith("X = 1\n")
    assert "To run it afresh, type :why a(X)" in outcome.err


def test_folded_parts_open_by_number(hornbook):
    folded = hornbook("chain", stdin=":why down(13)\n", chain=CHAIN).out
    assert ("…1" in folded, "down(7)" in folded) == (True, False)
    assert "down(0)" not in hornbook("chain", stdin=":why down(13)\n:open 1\n").out
    for typed in (":open 1\n:open 2\n", ":open --all\n"):
        assert "down(0)" in hornbook("chain", stdin=f":why down(13)\n{typed}").out


@pytest.mark.parametrize("typed", [":trace big(Who)", "trace, big(Who).", ":trace\nbig(Who)"])
def test_a_trace_has_four_ports_and_readable_names(hornbook, typed):
    rules = "n(a, 1). n(b, 2).\nbig(X) :- n(X, N), N > 1.\n"
    assert hornbook("kb", stdin=typed, kb=rules).out.splitlines() == [
        "call big(Who)",
        "  call n(Who, _1)",
        "  exit n(a, 1)",
        "  call 1>1",
        "  fail 1>1",
        "  redo n(a, 1)",
        "  exit n(b, 2)",
        "  call 2>1",
        "  exit 2>1",
        "exit big(b)",
        "Who = b",
    ]


def test_time_counts_answers_and_inferences(hornbook):
    outcome = hornbook("chain", stdin=":time down(1000)\n", chain=CHAIN)
    answers, inferences, _ = outcome.err.split(", ")
    assert answers == "1 answer"
    assert int(inferences.split()[0].replace(",", "")) >= 1000


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("help.", ":forget CLAUSE"),
        ("help(uncle).", "is an uncle of"),
        ("help(append/3).", "append("),
        (":help forget", "every clause that fits"),
        (":help :why", "third answer"),
        ("apropos(permut).", "permutation/2"),
        (":list", "hornbook:family.pl:"),
    ],
)
def test_help(hornbook, typed, words):
    assert words in hornbook("family", stdin=typed).out


@pytest.mark.parametrize("reload", [":reload", "make.", "[kb].", ":load kb"])
def test_a_reload_replaces_clauses_unless_it_has_errors(hornbook, reload):
    def rewrite(text):
        return f"open('kb.pl', write, _S), write(_S, '{text}'), close(_S)\n{reload}\na(X)\n"

    outcome = hornbook("kb", stdin=rewrite("a(2).") + rewrite("a(3). a(b c)."), kb="a(1).")
    assert [line for line in outcome.out.splitlines() if line != "true"] == ["X = 2", "X = 2"]
    assert "kb.pl:1:" in outcome.err


def test_edit_opens_a_predicate_at_its_line_and_loads_it(hornbook, editor, folder):
    editor("ok(new).")
    assert hornbook("ok", stdin=":edit ok/1\nok(X)\n", ok=OK).out == "X = new\n"
    assert (folder / "calls").read_text() == f"+2 {folder / 'ok.pl'}\n"


def test_edit_starts_a_file_and_goes_back_to_its_error(hornbook, editor, folder):
    editor("a(1).\n\na(b c).\n", "a(2).")
    assert hornbook(stdin=":edit new\nedit.\na(X)\n").out == "X = 2\n"
    assert (folder / "calls").read_text() == f"{folder / 'new.pl'}\n+3 {folder / 'new.pl'}\n"


def test_an_editor_that_cannot_start_is_named(hornbook, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    assert "cannot start the editor no-such-editor" in hornbook(stdin=":edit new").err


def test_check_covers_the_files_and_what_was_told(hornbook):
    assert hornbook("ok", stdin=":check\n", ok=OK).out == "No mistakes found.\n"
    found = hornbook("ok", stdin="fine(X) :- okk(X)\n:check\n").out
    assert "okk/1" in found


def test_the_tests_see_what_was_told_and_change_nothing(hornbook):
    tests = ":- begin_tests(ok).\ntest(one) :- ok(1), assertz(user:a(9)).\n:- end_tests(ok).\n"
    typed = ":test\n:tell b(1). :tell c(1).\n:test\n\\+ a(9)\n"
    before, _, after = hornbook("ok", stdin=typed, ok=OK + tests).out.partition("1 failed")
    assert ("b(1)" in before, "1 passed" in after, after.endswith("true\n")) == (True, True, True)


def test_a_source_may_call_what_the_next_defines(hornbook):
    assert hornbook("one", "two", one="a(X) :- b(X).", two="b(1).").err == ""
    assert "b/1" in hornbook("one").err


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (":save a\0b", "is not a file name"),
        (":edit a\0b", "is not a file name"),
        (":edit ~", "it is a folder"),
        (":interview true\nsave a\0b", "give the name of a file"),
    ],
)
def test_what_cannot_be_kept_in_a_file_is_refused(hornbook, editor, typed, words):
    editor("")
    assert words in hornbook(stdin=typed).err


def test_every_step_is_shown_on_request(hornbook):
    rules = "%! p(X)\n%  X is p.\np(X) :- X is 1 + 2.\n"
    for typed, is_shown in (("p(X)", False), ("--steps p(X)", True), ("p(X) --all --steps", True)):
        assert ("3 is 1 + 2" in hornbook("kb", stdin=f":why {typed}", kb=rules).out) == is_shown
    assert "3 is 1 + 2" in hornbook("why", "p(X)", "kb", "--steps").out


def test_a_trace_goes_through_rules_with_factors(hornbook):
    rules = ":- use_module(library(certainty)).\nw.\nq cf 0.5 :- w.\nr :- q.\np cf 0.9 :- r.\n"
    lines = hornbook("kb", stdin=":trace p\n", kb=rules).out.splitlines()
    assert lines[:5] == ["call p", "  call r", "    call q", "      call w", "      exit w"]
    assert lines[5:8] == ["    exit q", "  exit r", "exit p"]
