"""Blank cells as unknown values, from Python: under cuts, counts, tables, updates and rules."""

import io
import json
import sqlite3
from contextlib import closing

import pytest

from hornbook import Engine, HornbookError, Limits, NotDatalogError, UndecidedError, UnknownCell
from inference.program import unknowns

KIDS = "id,parent,age\nk1,ann,\nk2,cat,40\n"
DEBTS = "id,debt\nann,0\nbob,\ncat,500\n"
RULES = """
partner(ann, bob).
ok(C) :- parent(K, C), age(K, A), A < 19.
amount(C, 500) :- ok(C), !.
amount(_, 0).
in_debt(P) :- debt(P, D), D > 100.
cleared(P) :- partner(P, Q), in_debt(Q), !, fail.
cleared(_).
clear(P) :- debtor(P), \\+ in_debt(P).
"""
FORWARD = ":- use_module(library(forward)).\n:- dynamic bankrupt/1.\n"


@pytest.fixture
def policy(tmp_path, monkeypatch):
    """Return a function that makes an engine over the tables. It keeps its notes and its output."""
    monkeypatch.chdir(tmp_path)

    def make(rules="", *, required=False, debts=DEBTS):
        ages, owed = (", required([age])", ", required([debt])") if required else ("", "")
        (tmp_path / "kids.csv").write_text(KIDS)
        (tmp_path / "debts.csv").write_text(debts)
        (tmp_path / "p.pl").write_text(
            f":- load_facts('kids.csv', kid, [key(id){ages}]).\n"
            f":- load_facts('debts.csv', debtor, [key(id){owed}]).\n"
            f":- load_facts('debts.csv', debts, [header(1){owed}]).\n{RULES}{rules}"
        )
        make.notes, make.output = [], io.StringIO()
        limits = Limits(inferences=20_000_000)
        return Engine("p.pl", notify=make.notes.append, stdout=make.output, limits=limits)

    return make


def split(engine, goal):
    """Return the firm values of X, and the undecided ones."""
    query = engine.ask(goal)
    return [each["X"] for each in query], [each.bindings.get("X") for each in query.undecided]


@pytest.mark.parametrize("required", [False, True])
@pytest.mark.parametrize(
    ("goal", "cell"),
    [
        ("ok(ann)", "kids.csv:2"),
        ("amount(ann, A), A = 0", "kids.csv:2"),
        ("aggregate_all(count, K, (parent(K, ann), age(K, _)), 0)", "kids.csv:2"),
        ("cleared(ann)", "debts.csv:3"),
        ("dif(D, 7), debts(bob, D)", "debts.csv:3"),
        ("with_output_to(atom(cat), forall(in_debt(P), write(P)))", "debts.csv:3"),
        ("debts(bob, D), catch(_ is 1 / D, _, fail)", "debts.csv:3"),
        ("partner(ann, Y), exclude(in_debt, [Y], [Y])", "debts.csv:3"),
        ("partner(ann, Y), once((debt(Y, D) ; D = 0)), D =< 100", "debts.csv:3"),
        ("include([Y]>>(debt(Y, D), D > 100), [bob], [])", "debts.csv:3"),
        ("\\+ (debt(bob, D), D > 100)", "debts.csv:3"),
        ("aggregate_all(max(D), debts(_, D), 500)", "debts.csv:3"),
    ],
)
def test_what_rests_on_a_blank_is_undecided(policy, goal, cell, required):
    engine = policy(required=required)
    with pytest.raises(UndecidedError, match="is undecided, for want of") as error:
        engine.holds(goal)
    assert [each.source for each in error.value.cells] == [cell]
    assert engine.why(goal).holds is None
    verdicts = engine.verdicts(f"Z = 1, {goal}", each="Z = 1")
    assert [each.verdict for each in verdicts] == ["undecided"]


@pytest.mark.parametrize(
    ("goal", "holds"),
    [
        ("kid(k1), parent(k1, ann)", True),
        ("ok(cat)", False),
        ("age(k1, A), A < 19, parent(k1, bob)", False),
        ("debt(bob, D), D > 100, D < 50", False),
        ("debts(bob, D), ( D > 100 ; D =< 100 )", True),
        ("aggregate_all(count, debts(_, _), 3)", True),
    ],
)
def test_what_no_filling_changes_is_firm(policy, goal, holds):
    assert policy().holds(goal) is holds


def test_a_query_says_once_what_it_held_back_unless_the_program_has_looked(policy):
    engine = policy()
    policy.notes.clear()
    with engine.ask("clear(X)") as query:
        assert [*query] == [{"X": "ann"}]
    assert policy.notes == [
        "note: 1 more answer is undecided, for want of debt of bob (debts.csv:3)"
    ]
    (bob,) = query.undecided
    assert (bob.bindings, bob.cells) == ({"X": "bob"}, [UnknownCell("debt", "bob", "debts.csv:3")])
    with engine.ask("debt(X, _D), _D > 100") as query:
        assert next(query) == {"X": "cat"} and query.undecided
    assert len(policy.notes) == 1


def test_a_missing_value_is_told_and_retracted_as_an_unknown_one():
    engine = Engine()
    engine.tell_all("income", [("ann", None), ("bob", float("nan")), ("cat", 5)])
    assert split(engine, "income(X, _N), _N < 9") == (["cat"], ["ann", "bob"])
    assert engine.retract("income", "ann", ...) == 1
    assert engine.retract("income", ..., 5) == 1
    assert split(engine, "income(X, _)") == ([], ["bob"])


@pytest.mark.parametrize("form", ["csv", "json", "db"])
@pytest.mark.parametrize(
    ("options", "unknown"),
    [
        ("", ["a", "b"]),
        (", optional([a])", ["b"]),
        (", optional([2])", ["b"]),
        (", required([3])", ["b"]),
        (", required([a]), optional([b])", ["a"]),
        (", rename([a:c]), optional([c])", ["b"]),
        (", rename([a:c]), required([a])", ["c"]),
    ],
)
def test_the_options_say_which_blanks_mean_none(tmp_path, form, options, unknown):
    (tmp_path / "t.csv").write_text("k,a,b\nx,,\ny,1,2\n")
    rows = [{"k": "x", "a": None}, {"k": "y", "a": 1, "b": 2}]
    (tmp_path / "t.json").write_text(json.dumps(rows))
    with closing(sqlite3.connect(tmp_path / "t.db")) as db:
        db.executescript("CREATE TABLE t (k, a, b); INSERT INTO t VALUES ('x',NULL,''), ('y',1,2)")
    (tmp_path / "p.pl").write_text(f":- load_facts('t.{form}', t, [key(k){options}]).\n")
    engine = Engine(tmp_path / "p.pl", notify=lambda _: None)
    goal = "t(x), member(X, [a, b, c]), current_predicate(X/2), call(X, x, _)"
    assert split(engine, goal) == ([], unknown)


def test_a_required_key_may_be_anybodys(tmp_path):
    (tmp_path / "t.csv").write_text("k,v\nx,1\n,2\n")
    (tmp_path / "p.pl").write_text(":- load_facts('t.csv', t, [key(k), required([k])]).\n")
    engine = Engine(tmp_path / "p.pl", notify=lambda _: None)
    assert split(engine, "v(x, X)") == ([1], [2])
    assert split(engine, "t(X)") == (["x"], [None])


@pytest.mark.parametrize("goal", ["between(1, D, _)", "(msort([D, 1], L), member(_, L))"])
def test_a_goal_that_is_passed_over_may_have_many_answers(policy, goal):
    with pytest.raises(UndecidedError):
        policy().holds(f"debts(bob, D), aggregate_all(count, {goal}, N), N < 2")


def test_an_effect_in_doubt_is_left_out_with_a_note(policy):
    assert policy().holds("forall(in_debt(P), write(P))")
    assert policy.output.getvalue() == "cat"
    assert "effect was left out, for want of debt of bob" in policy.notes[-1]
    assert policy().holds('forall(debts(P, D), format("~w ~2f;", [P, D]))')
    assert policy.output.getvalue() == "ann 0.00;bob unknown;cat 500.00;"


def test_a_clause_that_is_retracted_in_doubt_keeps_its_place(policy):
    engine = policy(":- dynamic rate/1.\nrate(1).\nrate(2).\n")
    assert engine.holds("in_debt(bob) -> retract(rate(1)) ; true")
    assert split(engine, "once(rate(X))") == ([], [1, 2])
    assert engine.holds("retractall(rate(_)), \\+ rate(_)")


def test_a_table_is_called_with_an_unknown_value_and_may_repeat_one(policy):
    engine = policy(":- table low/1, sum/1.\nlow(D) :- \\+ D = 7, D < 9.\nsum(D) :- debts(_, D).\n")
    assert split(engine, "debts(X, _D), low(_D)") == (["ann"], ["bob"])
    assert split(engine, "aggregate_all(count, sum(_), X)") == ([], [3, 2])


@pytest.mark.parametrize(
    "goal",
    [
        "aggregate_all(max(_D), debts(_, _D), X)",
        "aggregate_all(count, distinct(_D, debts(_, _D)), X)",
        "assertz(c(0)), forall(in_debt(_), (retract(c(_N)), succ(_N, _M), assertz(c(_M)))), c(X)",
        "nb_setval(c, 0), forall(in_debt(_), (nb_getval(c, _N), _M is _N + 1, nb_setval(c, _M))), "
        "nb_getval(c, X)",
    ],
)
def test_many_blanks_do_not_multiply_the_cases(policy, goal):
    engine = policy(debts="id,debt\n" + "".join(f"p{n},\nq{n},{n}\n" for n in range(60)))
    firm, undecided = split(engine, goal)
    assert not firm and undecided


@pytest.mark.parametrize("rest", ["between(1, inf, N), N > D, N < 0", "D > 1, _ is 1 / 0"])
def test_a_search_that_may_not_end_or_may_raise_is_undecided(policy, monkeypatch, rest):
    monkeypatch.setattr(unknowns, "MOST_STEPS", 1000)
    engine = policy()
    for goal in ("{}", "\\+ {}", "findall(D, {}, [])", "( {} -> true ; true )"):
        with pytest.raises(UndecidedError, match="debt of bob"):
            engine.holds(goal.format(f"(debt(bob, D), {rest})"))


@pytest.mark.parametrize("rest", ["between(1, inf, N), N > D, N < 0", "D > 1, throw(stop)"])
@pytest.mark.parametrize("table", ["", ":- table all_well/1.\n"])
def test_a_search_that_is_given_up_is_explained_by_its_cells(policy, monkeypatch, rest, table):
    monkeypatch.setattr(unknowns, "MOST_STEPS", 1000)
    rules = f"all_well(P) :- forall(member(X, [P]), well(X)).\nwell(X) :- debt(X, D), {rest}."
    why = policy(table + rules).explain("all_well(Who)", {"Who": "bob"})
    assert (why.holds, why.text) == (None, "it is not known whether all_well(bob)")
    assert "raise an error or may never end" in str(why)
    assert [each.text for each in why.because] == ["the debt of bob is blank"]


def test_a_rule_that_an_earlier_one_may_cut_off_gets_no_tick(policy):
    why = policy("total(C, T) :- amount(C, A), T is A + 1.").explain("total(ann, T)")
    assert why.note == "that depends on the age of k1 (kids.csv:2)"
    steps = [case.because[0] for case in why.because]
    assert [(step.written, step.holds) for step in steps] == [
        ("amount(ann, 500)", None),
        ("amount(ann, 0)", None),
    ]


def test_a_cut_further_out_casts_no_doubt_on_a_later_fact(policy):
    rules = "member_of(k1). member_of(k2). first(K) :- member_of(K), age(K, A), A > 18, !."
    why = policy(rules).explain("first(K)")
    assert [case.because[0].holds for case in why.because] == [True, True]


def test_a_no_for_every_value_of_a_blank_gives_the_reason_for_each(policy):
    rules = """
%! young(?Parent, ?Count)
%  {Parent} has {Count:plural(young child, young children)}.
young(P, N) :- aggregate_all(count, (parent(K, P), age(K, A), A < 19), N).
large(P) :- young(P, N), N >= 2.
"""
    why = policy(rules).explain("large(ann)")
    assert why.holds is False
    assert why.text.endswith(
        "however the age of k1 is filled in "
        "(if ann has 0 young children, 0 is less than 2; "
        "if ann has 1 young child, 1 is less than 2)"
    )


def test_a_yes_for_every_value_of_a_blank_gives_what_is_firm_once_and_then_the_cases(policy):
    rules = """
%! young(?Parent, ?Count)
%  {Parent} has {Count:plural(young child, young children)}.
young(P, N) :- aggregate_all(count, (parent(K, P), age(K, A), A < 19), N).
%! small(?Parent)
%  Parent has a small family.
small(P) :- young(P, N), N < 2.
fits(P) :- debtor(P), small(P).
"""
    engine = policy(rules)
    known, small = engine.why("fits(ann)").because
    assert (known.holds, small.holds, small.text) == (True, True, "ann has a small family")
    assert {case.text for case in small.because} == {
        "in one case, ann has 1 young child and 1 is less than 2",
        "in one case, ann has 0 young children and 0 is less than 2",
    }
    (verdict,) = engine.verdicts("fits(P)", each="P = ann")
    assert verdict.reasons == ["ann is a debtor", "ann has a small family"]


@pytest.mark.parametrize(("most", "holds"), [(1, True), (0, None)])
def test_a_step_of_an_undecided_amount_is_firm_just_if_it_always_holds(policy, most, holds):
    rules = f"""
young(P, N) :- aggregate_all(count, (parent(K, P), age(K, A), A < 19), N).
small(P) :- young(P, N), N =< {most}.
pay(P, A) :- small(P), ( debt(bob, D), D > 100 -> A = 1 ; A = 2 ).
"""
    why = policy(rules).why("pay(ann, A)")
    steps = [step for case in why.because for step in case.because if step.written == "small(ann)"]
    assert why.holds is None and {step.holds for step in steps} == {holds}


def test_what_is_caught_in_doubt_gets_no_tick(policy):
    rules = """
caught(P) :- catch(( in_debt(P), throw(owes) ), owes, true).
both(P) :- in_debt(P), caught(P).
"""
    assert [step.holds for step in policy(rules).why("both(bob)").because] == [None, None]


def test_a_count_that_rests_on_what_an_earlier_goal_assumed_gets_no_tick(policy):
    rules = """
young(P, N) :- aggregate_all(count, (parent(K, P), age(K, A), A < 19), N).
twice(P, N) :- young(P, N), young(P, N).
"""
    why = policy(rules).why("twice(ann, 0)")
    assert [step.holds for step in why.because if step.kind == "rule"] == [None, None]


def test_a_row_that_is_not_named_is_called_after_its_table(policy):
    why = policy("%! none(?P)\n%  P has none.\nnone(P) :- \\+ parent(_, P).").why("none(bob)")
    assert why.because[0].text == "nothing shows that the parent of any kid is bob"


def test_a_doc_comment_after_the_last_clause_words_a_column(policy):
    engine = policy("%! debt(?Person, ?Amount)\n%  Person owes Amount.\n")
    assert engine.why("debt(cat, D)").text == "cat owes 500"


def test_a_table_that_recurses_on_an_unknown_value_ends(policy, monkeypatch):
    monkeypatch.setattr(unknowns, "MOST_STEPS", 1000)
    engine = policy(":- table f/1.\nf(0).\nf(N) :- N > 0, A is N - 1, B is N - 2, f(A), f(B).\n")
    with pytest.raises(UndecidedError):
        engine.holds("debts(bob, D), f(D)")


def test_a_forward_rule_that_matches_in_doubt_concludes_in_doubt_and_does_not_act(policy):
    engine = policy(
        f"{FORWARD}debt(P, D), D > 100 ==> risky(P), {{write(P)}}.\n"
        "bankrupt(P) ==> risky(P).\n"
        "debtor(P), \\+ risky(P) ==> safe(P).\n"
        "safe(P), partner(Q, P) ==> safe_partner(Q).\n"
    )
    assert split(engine, "risky(X)") == (["cat"], ["bob"])
    assert split(engine, "safe(X)") == (["ann"], ["bob"])
    why = engine.why("safe_partner(ann)")
    assert why.holds is None and "the debt of bob is blank" in str(why)
    engine.tell("bankrupt", "bob")
    assert split(engine, "risky(X)") == (["cat", "bob"], [])
    assert split(engine, "safe_partner(X)") == ([], [])
    engine.retract("bankrupt", "bob")
    assert split(engine, "safe_partner(X)") == ([], ["ann"])
    assert policy.output.getvalue() == "cat"
    with engine.transaction():
        engine.retract("debt", "bob", ...)
        engine.tell("debt", "bob", 200)
    assert split(engine, "safe(X)") == (["ann"], [])
    assert policy.output.getvalue() == "catbob"


def test_a_forward_rule_fires_if_it_does_not_need_the_unknown_value(tmp_path):
    (tmp_path / "p.pl").write_text(f"{FORWARD}paid(P, _) ==> payer(P), {{write(P)}}.\n")
    engine = Engine(tmp_path / "p.pl", stdout=(output := io.StringIO()))
    engine.tell("paid", "ann", None)
    engine.tell("paid", "bob", 1)
    assert "paid" in str(engine.why("payer(ann)"))
    engine.retract("paid", "ann", ...)
    assert split(engine, "payer(X)") == (["bob"], []) and output.getvalue() == "annbob"


def test_forward_rules_that_count_up_from_an_unknown_value_end(policy):
    engine = policy(f"{FORWARD}debt(bob, D) ==> n(D).\nn(N), N < 9, M is N + 1 ==> n(M).\n")
    for goal in ("n(5)", "aggregate_all(count, n(_), N), N < 3", "n(A), n(B), A \\== B"):
        with pytest.raises(UndecidedError, match="debt of bob"):
            engine.holds(goal)


def test_forward_rules_that_may_meet_an_error_say_so(policy):
    with pytest.raises(HornbookError, match=r"may meet an error.*debt of bob"):
        policy(f"{FORWARD}debt(bob, D), D > 1, X is 1 / 0 ==> n(X).\n")


def test_pydatalog_refuses_unknown_values(policy):
    engine = policy()
    with pytest.raises(NotDatalogError, match="debt/2 has facts with unknown values"):
        engine.query_datalog("clear(X)")
    assert [*engine.query_datalog("parent(k1, X)")] == [{"X": "ann"}]
