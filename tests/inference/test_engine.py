"""Asking an engine: queries, Python predicates, modules and what a program defines."""

import gc
import threading
from fractions import Fraction

import pytest

from inference import Engine, Halt, PrologError
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.sources import Source
from kb.terms import Compound, String


@pytest.mark.parametrize(
    "value",
    ["Not parsed(", "[]", "", [], -(2**60), 2**60, -(10**40), 0.5, Fraction(1, 3), String("é\0"),
     [1, ["a"]], Compound("f", ("a", [Compound("g", ())]))],
)  # fmt: skip
def test_a_value_comes_back_as_it_was_told(value):
    engine = Engine()
    engine.tell("value", value)
    assert list(engine.ask("value(X)")) == [{"X": value}]
    assert list(engine.ask("value(X)", X=value)) == [{"X": value}]


def test_answers_are_lazy_and_queries_interleave(program):
    engine = program("count(0). count(N) :- count(M), N is M + 1.").engine
    first, second = engine.ask("count(N)"), engine.ask("count(N), N > 10")
    pairs = [(next(first)["N"], next(second)["N"]) for _ in range(3)]
    assert pairs == [(0, 11), (1, 12), (2, 13)]


def test_an_open_query_does_not_see_later_changes(program):
    engine = program("n(1). n(2). n(3).").engine
    query = engine.ask("n(X)")
    assert next(query) == {"X": 1}
    engine.tell("n", 4)
    list(engine.ask("retract(n(2)), forall(between(1, 9000, I), (assert(n(I)), retract(n(I))))"))
    assert [answer["X"] for answer in query] == [2, 3]


def test_python_predicates_are_functions_tests_and_generators():
    engine = Engine()

    @engine.predicate
    def half(number: int) -> int | None:
        return None if number % 2 else number // 2

    @engine.predicate
    def large(number: int) -> bool:
        return number > 1

    @engine.predicate
    def below(limit: int):
        yield from range(limit)

    assert [row["H"] for row in engine.ask("below(7, N), half(N, H), large(H)")] == [2, 3]
    with pytest.raises(PrologError, match=r"half/2: .* unbound"):
        next(engine.ask("half(_, _)"))


def test_a_python_predicate_can_ask_its_own_engine():
    engine = Engine("family", "relatives")

    @engine.predicate
    def children(parent: str) -> int:
        return len(list(engine.ask("parent(P, _)", P=parent)))

    assert [row["N"] for row in engine.ask("son(S, leo), children(S, N)")] == [1, 2]


@pytest.mark.parametrize("raised", [KeyError("mine"), KeyboardInterrupt()])
def test_a_python_exception_passes_every_catch_and_runs_clean_ups(program, raised):
    system = program()

    def explode():
        raise raised

    system.engine.define("explode", 0, explode)
    with pytest.raises(type(raised)) as caught:
        system.holds("catch(call_cleanup(explode, assert(cleaned)), _, true)")
    assert caught.value is raised
    assert system.holds("cleaned")


def test_an_abandoned_query_gives_back_its_machine_and_cleans_up(program):
    system = program(":- dynamic cleaned/0.")
    next(system.engine.ask("call_cleanup(member(_, [1, 2]), assert(cleaned))"))
    gc.collect()
    assert system.holds("cleaned")
    assert system.engine.runtime.db.machines == []


def test_threads_can_share_an_engine(program):
    system = program(":- dynamic seen/2.")
    goal = (
        "forall(between(1, 5000, N), assert(seen(T, N))), findall(N, seen(T, N), _L), length(_L, C)"
    )
    counts = []
    threads = [
        threading.Thread(target=lambda t=t: counts.append(next(system.engine.ask(goal, T=t))["C"]))
        for t in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == [5000] * 4


def test_two_engines_share_nothing(program):
    first, second = program(":- op(700, xfx, likes). ann likes tea."), program()
    assert first.holds("ann likes tea")
    with pytest.raises(SourceError):
        second.holds("ann likes tea")


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda engine: engine.ask("p(X)", Y=1), HornbookError, "no variable Y: it has X"),
        (lambda engine: engine.tell("p", object()), TypeError, "is not a term"),
        (lambda engine: engine.tell("atom", 1), PrologError, "built-in predicate atom/1"),
        (lambda engine: engine.ask("p("), SourceError, "goal:1:"),
        (lambda engine: next(engine.query("halt(3)")), Halt, "3"),
        (lambda engine: next(engine.ask("halt(3)")), HornbookError, "a call of halt"),
    ],
)
def test_misuse_says_what_is_wrong(misuse, error, words):
    with pytest.raises(error, match=words):
        misuse(Engine())


def test_an_unknown_predicate_is_shown_where_it_is_called(program):
    system = program("parent(a, b).\nold(X) :- parent(X, Y), parnet(Y, _).")
    with pytest.raises(PrologError) as caught:
        system.holds("old(_)")
    assert str(caught.value).splitlines() == [
        "test.pl:2:25: unknown predicate parnet/2",
        "2 | old(X) :- parent(X, Y), parnet(Y, _).",
        "  |                         ^^^^^^ did you mean parent/2?",
    ]


@pytest.mark.parametrize("first", ["size(_)", "large(_)"])
@pytest.mark.parametrize("second", ["nope(1)", "_ is foo + 1", "throw(oops)"])
def test_a_rule_that_has_finished_is_not_blamed_for_the_query(program, first, second):
    facts = "".join(f"n({n}).\n" for n in range(100))
    system = program(f"size(N) :- atom_length(abc, N).\nlarge(N) :- n(N).\n{facts}")
    with pytest.raises(PrologError) as caught:
        system.holds(f"{first}, {second}")
    assert "test.pl" not in str(caught.value)


def test_a_source_with_an_error_changes_nothing(program):
    system = program("n(1).")
    with pytest.raises(SourceError) as caught:
        system.engine.load(Source("test.pl", "n(2).\nn(3.\nn(4).\nn(a b).\nwrite(_) :- true."))
    assert [problem.place.line for problem in caught.value.diagnostics] == [2, 4, 5]
    assert system.answers("n(X)") == ["1"]


def test_loading_again_replaces_only_that_sources_clauses(program):
    system = program("n(1). gone(1).")
    system.engine.tell("n", 2)
    system.engine.load(Source("test.pl", "n(3)."))
    assert system.answers("n(X)") == ["3", "2"]
    with pytest.raises(PrologError, match="unknown predicate gone/1"):
        system.holds("gone(_)")


def test_an_answer_gives_the_goals_that_still_wait_on_it():
    engine = Engine()
    query = engine.ask("dif(X, Y), dif(X, Z), Z = 1, dif(W, 2), W = 3")
    names = {value: name for name, value in next(query).items()}
    assert [engine.show(goal, names=names) for goal in query.conditions] == [
        "dif(X, Y)",
        "dif(X, 1)",
    ]


def test_a_cyclic_answer_says_that_it_is_cut_off(program):
    system = program()
    assert system.answers("X = f(X)") == ["f(...)"]
    assert "cut off" in system.notes[0]


@pytest.mark.parametrize("body", ["X =< 3", "\\+ X =< 3", "1 =< X"])
def test_an_error_in_a_comparison_names_the_comparison(program, body):
    with pytest.raises(PrologError, match="=</2: a is not a number"):
        program(f"small(X) :- {body}.").holds("small(a)")
