"""What the commands and the prompt do with answers that a blank cell leaves undecided."""

import json

import pytest

from hornbook import Engine, UndecidedError

POLICY = """
:- load_facts('debts.csv', debtor, [key(id)]).
:- load_facts('paid.csv', paid, [optional([note])]).
clear(P) :- debtor(P), \\+ (debt(P, D), D > 100).
pays(P, Q) :- clear(P), debtor(Q), P \\== Q.
"""
BOB = "undecided, for want of debt of bob (debts.csv:2)"


@pytest.fixture(autouse=True)
def tables(folder):
    (folder / "debts.csv").write_text("id,debt\nbob,\nann,0\ncat,500\ndan,1\n")
    (folder / "paid.csv").write_text("who,sum,note\nann,,late\nbob,0.5,\n")
    (folder / "p.pl").write_text(POLICY)


@pytest.mark.parametrize(
    "options",
    [[], ["--count"], ["--limit", "1"], *(["--format", x] for x in ("table", "csv", "json"))],
)
def test_query_gives_the_firm_answers_and_counts_the_others(hornbook, options):
    outcome = hornbook("query", "clear(P)", "p", *options)
    assert outcome.status == 0 and outcome.out and "bob" not in outcome.out
    assert f"1 more answer is {BOB}" in outcome.err


def test_an_undecided_goal_is_not_called_false(hornbook):
    query, run = hornbook("query", "clear(bob)", "p"), hornbook("run", "p", "-g", "clear(bob)")
    assert (query.status, query.out, run.status) == (1, "", 1)
    assert BOB in query.err and BOB in run.err and "not provable" not in query.err
    prompt = hornbook("p", stdin="clear(bob).\n")
    assert prompt.out.startswith("undecided") and BOB in prompt.err
    assert f"warning: this goal is {BOB}" in hornbook("run", "p", "d", d=":- clear(bob).\n").err


def test_draw_leaves_out_undecided_arrows(hornbook):
    outcome = hornbook("draw", "pays", "p")
    assert outcome.out.count("->") == 5 and f"3 more answers are {BOB}" in outcome.err
    outcome = hornbook("draw", "pays(P, Q), P = bob", "p")
    assert outcome.status == 1 and BOB in outcome.err


@pytest.mark.parametrize(
    "test",
    [
        "test(t) :- clear(bob)",
        "test(t, fail) :- clear(bob)",
        "test(t, all(P == [ann, dan])) :- clear(P)",
        "test(t) :- assertion(clear(bob))",
    ],
)
def test_an_undecided_test_does_not_pass(hornbook, test):
    tests = f":- begin_tests(u).\n{test}.\n:- end_tests(u).\n"
    outcome = hornbook("test", "p", "t", "--format", "json", t=tests)
    result = json.loads(outcome.out.splitlines()[0])
    assert (outcome.status, result["cause"]) == (1, "undecided") and BOB in result["message"]


def test_export_gives_the_firm_answers_and_counts_the_others(hornbook):
    outcome = hornbook("export", "clear", "p", "--format", "csv")
    assert outcome.out == "arg1\nann\ndan\n" and f"1 more answer of clear/1 is {BOB}" in outcome.err
    outcome = hornbook("export", "paid", "p", "--format", "csv")
    assert outcome.out == "Who,Sum,Note\nann,,late\nbob,0.5,\n" and "optional([" in outcome.err
    assert Engine("p.pl").export("paid").relations[0].rows[0] == ("ann", None, "late")


@pytest.mark.parametrize("file", ["all.pl", "all.db"])
def test_an_exported_table_answers_as_it_did(hornbook, file):
    assert hornbook("export", "all", "p", "-o", file).status == 0
    engine = Engine(file)
    assert engine.holds("paid(ann, _, late), paid(bob, 0.5, blank(_)), \\+ paid(bob, _, late)")
    for goal in ("paid(ann, 3, _)", "\\+ (debt(bob, D), D > 100)"):
        with pytest.raises(UndecidedError):
            engine.holds(goal)


def test_what_is_asserted_in_doubt_is_listed_and_saved_as_uncertain(hornbook):
    typed = (
        "forall(clear(P), assertz(seen(P))), forall(clear(P), assertz((ok(P, X) :- X > 1))).\n"
        "forall(paid(P, S, _), asserta(sum(P, S))).\nlisting(seen).\n:save s.pl\n"
    )
    assert "'$uncertain'(['debt of bob (debts.csv:2)'])" in hornbook("p", stdin=typed).out
    engine = Engine("s.pl")
    assert engine.holds("seen(ann), ok(ann, 2), sum(ann, _), once(sum(P, _)), P == bob")
    assert not engine.holds("ok(bob, 0)") and not engine.check()
    for goal in ("seen(bob)", "ok(bob, 2)", "sum(ann, 1)"):
        with pytest.raises(UndecidedError, match=r"csv:2"):
            engine.holds(goal)
    hornbook("s", stdin=":tell seen(eve).\n:save s.pl\n")
    assert Engine("s.pl").retract("seen", ...) == 4


def test_a_cell_that_just_misses_is_found_in_a_row_with_a_blank(hornbook, folder):
    (folder / "flags.csv").write_text("who,status\n,Bankrupt\nbob,\n")
    outcome = hornbook("query", "ok(bob)", "r", "flags.csv", r="ok(P) :- \\+ flags(P, bankrupt).\n")
    assert outcome.status == 2 and "status is 'Bankrupt'" in outcome.err


def test_a_game_refuses_a_move_that_is_undecided(hornbook):
    rules = (
        "initial(s).\nplayer(_, a).\naction(s, P) :- clear(P).\nresult(s, P, P).\n"
        "terminal(P) :- debtor(P).\nutility(_, _, 0).\n"
    )
    outcome = hornbook("game", "solve", "p", "g", g=rules)
    assert outcome.status == 2 and BOB in outcome.err


def test_the_copy_that_tests_run_on_has_the_told_unknown_values(folder):
    (folder / "t.pl").write_text(":- begin_tests(u).\ntest(t, fail) :- f(1).\n:- end_tests(u).\n")
    engine = Engine()
    engine.tell("f", None)
    assert [each.cause for each in engine.test("t.pl").outcomes] == ["undecided"]
