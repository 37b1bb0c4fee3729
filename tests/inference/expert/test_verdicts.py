"""A verdict, with its reasons, for each answer to a goal."""

import pytest

from inference import Limits
from inference.expert.verdicts import Verdicts
from kb.errors import HornbookError

POLICY = """\
%! ok(?Who)
%  Who is accepted.
ok(Who) :- adult(Who), steady(Who), \\+ barred(Who, _).
%! adult(?Who)
%  Who is an adult.
adult(Who) :- age(Who, Age), Age >= 18.
steady(Who) :- work(Who, employed), months(Who, Months), Months >= 6.
steady(Who) :- work(Who, freelance), months(Who, Months), Months >= 24.
barred(Who, fraud) :- flag(Who, fraud).
barred(Who, debt) :- owes(Who, Debt), Debt > 100.
age(ann, 30). age(bob, 17). age(cy, 40). age(di, old). age(ed, 50).
work(ann, employed). work(bob, freelance). work(cy, employed). work(ed, none).
months(ann, 7). months(bob, 3). months(cy, 9). months(ed, 1).
flag(cy, fraud). owes(cy, 200).
"""
TOO_YOUNG = "nothing shows that bob is an adult: the age of bob is 17, and must be at least 18"


def judged(engine, goal, each, **options):
    return [(v.verdict, v.reasons) for v in Verdicts(engine.runtime, goal, each, **options)]


@pytest.mark.parametrize("explain", [True, False])
@pytest.mark.parametrize(
    ("who", "every", "verdict", "reasons"),
    [
        ("ann", True, "yes", ["ann is an adult", "steady(ann)", "nothing shows barred(ann, _)"]),
        ("bob", False, "no", [TOO_YOUNG]),
        (
            "bob",
            True,
            "no",
            [
                TOO_YOUNG,
                "nothing shows steady(bob): the number of months is 3, and must be at least 24",
            ],
        ),
        ("cy", False, "no", ["barred(cy, fraud) holds (flag(cy, fraud))"]),
        (
            "cy",
            True,
            "no",
            [
                "barred(cy, fraud) holds (flag(cy, fraud))",
                "barred(cy, debt) holds (owes(cy, 200) and 200 is more than 100)",
            ],
        ),
        (
            "ed",
            True,
            "no",
            [
                "nothing shows steady(ed): it must be either that work(ed, employed) "
                "(what is known is work(ed, none)), or that work(ed, freelance) "
                "(what is known is work(ed, none))"
            ],
        ),
    ],
)
def test_the_reasons_are_the_conditions_that_decide(program, who, every, explain, verdict, reasons):
    found = judged(program(POLICY).engine, "ok(W)", f"W = {who}", every=every, explain=explain)
    assert found == [(verdict, reasons)]


def test_the_tree_is_that_of_a_plain_why(program):
    engine = program(POLICY).engine
    for verdict in Verdicts(
        engine.runtime, "ok(W)", "member(W, [ann, bob, cy, ed])", every=True, explain=True
    ):
        alone = engine.explain("ok(W)", verdict.bindings, every=True)
        assert verdict.why.to_json() == alone.to_json()


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("adult(di)", "test.pl:6"),
        ("nosuch", "unknown predicate nosuch/0"),
        ("throw(oops)", "oops"),
        ("halt", "call of halt"),
        ("repeat, fail", "limit of 5,000 inferences"),
        ("broken(_)", "ZeroDivisionError"),
    ],
)
def test_trouble_in_one_row_stops_no_other(program, trouble, words):
    engine = program(f"{POLICY}t(2) :- {trouble}.\nt(3).", limits=Limits(inferences=5000)).engine
    engine.define("broken", 1, lambda _: 1 / 0)
    verdicts = list(Verdicts(engine.runtime, "t(N)", "between(1, 3, N)"))
    assert [each.verdict for each in verdicts] == ["no", "error", "yes"]
    assert words in verdicts[1].reasons[0]


def test_each_distinct_answer_is_judged_once_with_its_effects(program):
    system = program("t(X, Y) :- write(X), X > 1, Y is X * 2.")
    verdicts = Verdicts(
        system.engine.runtime, "t(X, Y)", "member(X-_, [1-a, 2-a, 1-b])", every=True
    )
    assert [each.bindings for each in verdicts] == [{"X": 1}, {"X": 2, "Y": 4}]
    assert system.output.getvalue() == "12"


def test_reasons_that_stop_short_say_so(program):
    engine = program("t(X) :- X > 1, write(X), X > 2.").engine
    more = "more may fail: stopped at write(X), which has an effect"
    assert judged(engine, "t(X)", "X = 0", every=True) == [("no", ["0 > 1 is false (X > 1)", more])]


def test_a_rule_that_one_row_adds_counts_for_the_next(program):
    rules = ":- dynamic p/1.\nt(2) :- assertz((p(X) :- X > 5)).\nt(X) :- p(X)."
    found = judged(program(rules).engine, "t(X)", "between(1, 3, X)")
    assert "3 > 5 is false" in " ".join(found[2][1])


def test_goals_that_share_no_variable_are_refused(program):
    with pytest.raises(HornbookError, match="share no variable"):
        Verdicts(program(POLICY).engine.runtime, "ok(A)", "age(B, _)")


def test_a_row_costs_the_same_however_many_others_there_are(program):
    rules = """
        :- dynamic backer/2.
        :- table mean/1.
        mean(M) :- aggregate_all(sum(I), income(_, I), S), aggregate_all(count, income(_, _), N),
                   M is S // N.
        ok(A) :- income(A, I), mean(M), I > M, backer(A, B), income(B, Other), Other > 5.
    """

    def third_row(others):
        engine = program(rules).engine
        engine.tell_all("income", [(f"a{number}", 1) for number in range(others)])
        verdicts = iter(Verdicts(engine.runtime, "ok(A)", "income(A, _)", every=True, explain=True))
        next(verdicts), next(verdicts)  # which load the library and fill the table
        before = engine.runtime.pool.inferences
        verdict = next(verdicts)
        assert "mean(1)" in [node.written for node in verdict.why.because]
        return verdict.reasons, engine.runtime.pool.inferences - before

    assert third_row(20) == third_row(2000)
    assert third_row(20)[0] == ["1 > 1 is false (I > M)", "there is no fact backer(a2, _)"]
