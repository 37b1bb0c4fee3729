"""Why a goal does not hold."""

import pytest

from inference import Limits
from inference.explain.why_not import search
from inference.runtime.runtime_base import query_clock
from kb.errors import HornbookError

RULES = """\
% Nothing here has a doc comment, so every step is shown as Prolog.
%
eligible(Who) :- income(Who, Month), Month * 12 >= 20000, age(Who, Age), Age >= 18, \\+ barred(Who).
income(bob, 500). age(bob, 17). age(cy, 30). barred(bob). status(bob, retired).
father(peter, michael). code(a123). code('Oslo'). code(7).
grand(Old, Young) :- father(Old, Middle), father(Middle, Young).
child(Child, Parent) :- father(Parent, Child).
backed(Who) :- ( status(Who, employed) ; barred(Who), age(Who, 99) ).
kind(X, negative) :- X < 0, !, fail.
kind(X, Y) :- Y = X.
size(N, Size) :- ( N > 9 -> Size = large ; Size = small ).
all_paid :- forall(age(Who, _), income(Who, _)).
count(N) :- aggregate_all(count, age(_, _), N).
children(Parent, Set) :- setof(Child, father(Parent, Child), Set).
noisy(X) :- code(X), assertz(seen), barred(X).
best(X) :- age(X, Age), Age > 20, income(X, _).
:- table cost(_, min).
cost(a, 3). cost(a, 5).
slow :- fail, true.
slow :- income(cy, _), between(1, inf, N), N < 0.
"""


def failures(why_not):
    """Return the failed leaves, with their notes."""
    return [
        node.text + (f" [{node.note}]" if node.note else "")
        for node in why_not.nodes()
        if not node.holds and all(child.holds for child in node.because)
    ]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("eligible(bob)", ["6000 >= 20000 is false [as written: Month*12 >= 20000]"]),
        ("eligible(cy)", ["there is no fact income(cy, _)"]),
        ("best(_)", ["there is no fact income(cy, _)"]),
        ("size(3, large)", ["3 > 9 is false [as written: N > 9]"]),
        ("size(30, small)", ["30 > 9 must not hold"]),
        ("kind(-1, negative)", ["it says fail", "not tried, because of the cut at test.pl:9"]),
        ("all_paid", ["there is no fact income(cy, _)"]),
        ("children(bob, _)", ["there is no fact father(bob, _)"]),
        ("cost(a, 5)", ["nothing shows cost(a, 5) [the result is 3]"]),
        ("once(call(barred, cy))", ["there is no fact barred(cy)"]),
        ("age(X, A), A > 40", ["17 > 40 is false [as written: A > 40]"]),
        ("noisy(7)", ["nothing shows noisy(7): stopped at assertz(seen), which has an effect"]),
        (
            "backed(bob)",
            [
                "either status(bob, employed) [what is known is status(bob, retired)]",
                "there is no fact age(bob, 99) [what is known is age(bob, 17)]",
            ],
        ),
    ],
)
def test_the_first_condition_that_stops_the_best_try_is_named(program, goal, expected):
    assert failures(program(RULES).engine.why(goal)) == expected


def test_every_failing_condition_can_be_had(program):
    why_not = program(RULES).engine.explain("eligible(W)", {"W": "bob"}, every=True)
    assert [(node.holds, node.kind, node.written) for node in why_not.because] == [
        (True, "fact", "income(bob, 500)"),
        (False, "builtin", "500*12 >= 20000"),
        (True, "fact", "age(bob, 17)"),
        (False, "builtin", "17 >= 18"),
        (False, "absent", "\\+barred(bob)"),
    ]
    assert why_not.text.startswith("nothing shows eligible(bob): 6000 >= 20000 is false")
    assert why_not.because[-1].because[0].source == "test.pl:4"


def test_a_sentence_reads_on_inside_another(program):
    rules = "%! wet(?Thing)\n%  The Thing is wet.\nwet(grass)."
    assert program(rules).engine.why("wet(road)").text == "no fact says that the road is wet"


def test_a_test_of_a_missing_value_is_not_called_false(program):
    why_not = program(RULES).engine.explain("eligible(cy)", every=True)
    assert why_not.note == "not checked: Month*12 >= 20000"
    assert failures(why_not) == ["there is no fact income(cy, _)"]


def test_later_conditions_say_what_the_missing_fact_would_be(program):
    engine = program(RULES).engine
    why_not = engine.explain("grand(leo, michael)", every=True)
    assert [*map(engine.show, why_not.missing)] == ["father(leo, peter)"]


@pytest.mark.parametrize(
    ("goal", "note"),
    [
        ("father(peter, micheal)", "did you mean michael? father(peter, michael) holds"),
        ("child(micheal, peter)", "did you mean michael? child(michael, peter) holds"),
        ("father(michael, peter)", "it holds the other way round: father(peter, michael)"),
        ("child(peter, michael)", "it holds the other way round: child(michael, peter)"),
        ("code(oslo)", "did you mean 'Oslo'? code('Oslo') holds"),
        ("code('7')", "did you mean 7? code(7) holds"),
        ("code(a124)", None),
        ("barred(rob)", None),
    ],
)
def test_a_near_miss_is_pointed_out(program, goal, note):
    assert program(RULES).engine.why(goal).note == note


def test_looking_into_a_failure_has_no_effects(program):
    system = program(RULES)
    system.engine.explain("noisy(7)", every=True)
    assert system.answers("aggregate_all(count, seen, N)") == ["1"]


def test_an_endless_search_stops_at_the_budget(program):
    why_not = program(RULES, limits=Limits(seconds=30)).engine.explain("slow", every=True)
    assert "too long" in why_not.because[1].note


def test_an_earlier_answer_is_replayed_only_if_that_is_safe(program):
    engine = program(RULES).engine
    query = engine.ask("age(Who, _), sum_list([1], _)")
    answers = list(query)
    assert query.why(answers[1]).because[0].written == "age(cy, 30)"
    engine.tell("age", "di", 5)
    with pytest.raises(HornbookError, match="have changed"):
        query.why(answers[1])
    query = engine.ask("age(Who, _), write(Who)")
    with pytest.raises(HornbookError, match="had effects"):
        query.why(next(query))


def test_a_trace_has_the_four_ports(program):
    engine, ports = program("n(1). n(2). even(X) :- n(X), \\+ odd(X). odd(1).").engine, []

    def note(port, depth, goal):
        ports.append(f"{depth} {port} {goal.functor}")

    assert list(engine.query("even(X)", trace=note)) == [{"X": 2}]
    assert ", ".join(ports) == (
        "0 call even, 1 call n, 1 exit n, 1 call \\+, 2 call odd, 2 exit odd, 1 fail \\+, "
        "1 redo n, 1 exit n, 1 call \\+, 2 call odd, 2 fail odd, 1 exit \\+, 0 exit even"
    )


def test_making_a_text_is_no_effect(program):
    system = program("label(X, L) :- format(atom(L), 'no. ~w', [X]), listed(L).\nlisted(a).")
    assert list(map(system.engine.show, system.engine.why("label(1, _)").missing)) == [
        "listed('no. 1')"
    ]


LISTS = """\
good(1). good(2).
add(X, Before, After) :- good(X), After is Before + X.
each(_, []).
each(Test, [X|Xs]) :- call(Test, X), each(Test, Xs).
:- meta_predicate both(0, 0).
both(One, Other) :- One, Other.
"""


@pytest.mark.parametrize(
    "goal",
    [
        "maplist(good, [1, 3, 2])",
        "maplist([X]>>(X > 0, good(X)), [1, 3])",
        "maplist(\\X^good(X), [1, 3])",
        "forall(member(X, [1, 3]), good(X))",
        "foreach(member(X, [1, 3]), good(X))",
        "foldl(add, [1, 3], 0, _)",
        "scanl(add, [1, 3], 0, _)",
        "include(good, [1, 3], [1, 3])",
        "findall(X, (member(X, [1, 3]), good(X)), [1, 3], [])",
        "distinct(X, (X = 3, good(X)))",
        "limit(2, catch(good(3), _, true))",
        "G = good, call(G, 3)",
        "each(good, [1, 2, 1, 2, 1, 3])",
        "both(good(1), good(3))",
    ],
)
@pytest.mark.parametrize("every", [False, True])
def test_a_failure_under_a_meta_call_is_that_of_the_program_s_goal(program, goal, every):
    engine = program(LISTS).engine
    why_not = engine.explain(goal, every=every)
    assert [*map(engine.show, why_not.missing)] == ["good(3)"]
    assert "there is no fact good(3)" in why_not.text


def test_every_element_that_fails_can_be_had(program):
    engine = program(LISTS).engine
    why_not = engine.explain("maplist(good, [3, 1, 4])", every=True)
    assert [*map(engine.show, why_not.missing)] == ["good(3)", "good(4)"]


def test_recursion_through_a_negation_has_a_why_not(program):
    rules = "adult(X) :- grown(X), \\+ minor(X). grown(X) :- adult(X). minor(tim)."
    assert not program(rules).engine.explain("grown(tim)", every=True)


@pytest.mark.parametrize("rest", ["sum(Xs, _), Sum = 0", "Sum = 0, sum(Xs, _)"])
def test_a_long_recursion_is_followed_once(program, rest):
    rules = f"""
        sum([], 0).
        sum([X|Xs], Sum) :- X > 0, {rest}.
        t(N) :- numlist(1, N, Front), append(Front, [-7], List), sum(List, _).
    """
    engine = program(rules).engine

    def inferences(length):
        before = engine.runtime.pool.inferences
        assert "-7 > 0 is false" in engine.explain(f"t({length})", every=True).text
        return engine.runtime.pool.inferences - before

    inferences(10)  # which loads the library
    assert inferences(10_000) < 12 * inferences(1000)


def test_what_failed_before_an_endless_condition_is_kept(program):
    engine = program("t :- 1 > 2, spin. spin :- repeat, fail.").engine
    assert "1 > 2 is false" in engine.explain("t", every=True).text


def test_one_deadline_covers_the_query_and_its_why_not(program, monkeypatch):
    system = program("t :- tick, p.\n:- dynamic p/0.", limits=Limits(seconds=1000))
    late = []
    system.engine.define("tick", 0, lambda: not late.append(2000))
    monkeypatch.setattr(search, "query_clock", lambda runtime: query_clock(runtime) + sum(late))
    why_not = system.engine.why("t")
    assert (why_not.because, len(late)) == ((), 1)
    assert "time limit of 1000 s" in why_not.note
