"""Forward rules always give what a computation from scratch gives."""

import random
from contextlib import suppress
from datetime import date

import pytest

from hornbook import Engine, HornbookError, LimitError, Limits
from inference.errors import PrologError
from kb.sources import Source
from tests.inference.random_datalog import datalog, model

HEADER = ":- use_module(library(forward)).\n"
INPUTS = [("e", 2), ("f", 2), ("g", 1)]


def facts(engine, predicates):
    """Repeats are kept, so that a conclusion that is stored twice shows."""
    return sorted(
        (name, *map(engine.show, row.values()))
        for name, arity in predicates
        for row in engine.query(f"{name}({', '.join('ABC'[:arity])})")
    )


def turned(clause):
    head, _, body = clause.rstrip(".").partition(" :- ")
    return f"{body} ==> {head}." if body else clause


def changes(dice, engine, stated, predicates, values):
    """Make random changes, alone, together and undone, and yield after each."""

    def change(stated):
        name, arity = dice.choice(predicates)
        fact = f"{name}({', '.join(dice.choices(values, k=arity))})"
        if stated and dice.random() < 0.45:
            fact = stated.pop(dice.randrange(len(stated)))
            next(engine.query(f"retract({fact})"))
        elif fact not in stated:
            stated.append(fact)
            engine.add(fact) if dice.random() < 0.5 else next(engine.query(f"assertz({fact})"))

    for _ in range(25):
        if dice.random() < 0.7:
            change(stated)
        else:
            with suppress(KeyError), engine.transaction():
                copy = stated[:]
                for _ in range(4):
                    change(copy)
                if dice.random() < 0.3:
                    raise KeyError
                stated[:] = copy
        yield


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_agree_with_clingo_after_every_change(seed):
    dice, (clauses, derived) = random.Random(seed), datalog(seed)
    rules = [each for each in clauses if ":-" in each]
    stated = sorted({each.rstrip(".") for each in clauses if ":-" not in each})
    backward = {name for name, _ in derived if seed % 2 and dice.random() < 0.3}
    text = [each if each.partition("(")[0] in backward else turned(each) for each in rules]
    text = [f":- table {name}/{arity}." for name, arity in derived if name in backward] + text
    source = Source("rules.pl", HEADER + "\n".join([*text, *(f"{each}." for each in stated)]))
    engine = Engine(source, notify=len)
    stateable = INPUTS * 3 + [each for each in derived if each[0] not in backward]
    for _ in changes(dice, engine, stated, stateable, "abcd"):
        expected = model([*rules, *(f"{each}." for each in stated)])
        assert facts(engine, INPUTS + derived) == sorted(expected)
    for name, *values in sorted(expected)[-8:]:
        proof = engine.why(f"{name}({', '.join(values)})")
        leaves = [node for node in proof.nodes() if not node.because]
        assert all(node.written in stated for node in leaves if node.kind in ("fact", "told"))
        assert all(node.kind != "rule" for node in leaves)


HELPERS = """
    :- dynamic e/2, f/2, g/1.
    big(X) :- e(X, Y), Y > 1.
    least(X, Y) :- aggregate_all(min(Z), e(X, Z), Y).
    sort_of(X, good) :- g(X), !.
    sort_of(_, plain).
    reach(X, Y) :- e(X, Y).
    reach(X, Z) :- reach(X, Y), e(Y, Z).
"""
RULES = """
    a(X, N) :- g(X), aggregate_all(count, e(X, _), N).
    b(X, L) :- findall(X, g(X), Found), msort(Found, L), e(X, _).
    c(X, Y) :- e(X, Y), \\+ ( f(Y, Z), Z > X ).
    d(X, Y) :- ( e(X, Y) ; f(Y, X) ), \\+ big(Y).
    h(X, K) :- f(X, _), sort_of(X, K), K == plain.
    i(X, Y) :- f(X, _), sort_of(X, Y), a(X, 1).
    j(X, Z) :- e(X, Y), Z is Y + 1, g(Z).
    k(X, Y) :- reach(X, Y), forall(f(Y, Z), g(Z)).
    l(X, Y) :- \\+ g(X), e(X, Y).
    m(X, Y) :- g(X), ( least(X, Z) -> Y = some(Z) ; Y = none ).
    n(X, Y) :- big(X), big(Y), X < Y.
    o(X, Y) :- f(X, Y), maplist(g, [X, Y]).
""".strip().splitlines()


@pytest.mark.parametrize("seed", range(8))
def test_any_condition_means_what_it_does_in_a_backward_rule(seed):
    derived, stated = [(rule.strip()[0], 2) for rule in RULES], []
    forward = "\n".join(turned(rule.strip()) for rule in RULES)
    engine = Engine(Source("forward.pl", HEADER + HELPERS + forward), notify=len)
    backward = Engine(Source("backward.pl", HELPERS + "\n".join(RULES)), notify=len)
    for _ in changes(random.Random(seed), engine, stated, INPUTS, "0123"):
        backward.load(Source("facts.pl", "".join(f"{each}.\n" for each in stated)))
        assert facts(engine, derived) == sorted(set(facts(backward, derived)))


def test_an_action_runs_once_a_firing_even_if_its_support_is_rederived(program):
    rules = """link(a, b). link(b, c). link(a, c). link(c, a).
        link(X, Y) ==> path(X, Y).
        path(X, Y), link(Y, Z) ==> path(X, Z).
        path(a, c) ==> write(there)."""
    system = program(HEADER + rules)
    system.holds("retract(link(a, c))")
    system.engine.load(Source("test.pl", HEADER + rules.replace("link(a, c).", "")))
    assert system.output.getvalue() == "there"
    system.holds("retract(link(b, c)), \\+ path(a, c), \\+ path(a, a), assert(link(a, c))")
    assert system.output.getvalue() == "therethere"


def test_no_action_sees_a_file_half_loaded(program):
    text = "job(J), \\+ done(J) ==> write(J).\njob(a).\n:- dynamic done/1.\njob(b). done(a)."
    assert program(HEADER + text).output.getvalue() == "b"


def test_an_action_can_take_away_what_another_was_waiting_for(program):
    rule = "wants(P), seat(S) ==> { retract(seat(S)), retract(wants(P)), assert(sits(P, S)) }."
    system = program(f"{HEADER}{rule} wants(ann). wants(bo). seat(1).")
    assert system.answers("sits(P, S)") == ["ann, 1"]
    system.engine.tell("seat", 2)
    assert system.answers("sits(P, S)") == ["ann, 1", "bo, 2"]


def test_a_python_function_can_be_an_action():
    engine, heard = Engine(Source("a.pl", f"{HEADER}smoke(R) ==> {{ page(R) }}.")), []

    @engine.predicate
    def page(room: str) -> bool:
        return not heard.append(room)

    engine.tell_all("smoke", ["hall", "attic", "hall"])
    assert heard == ["hall", "attic"]


def test_rules_can_come_and_go(program):
    system = program(f"{HEADER}rain.")
    assert system.holds("assert((rain ==> wet)), wet, retract((rain ==> _)), \\+ wet")


def test_one_more_fact_takes_no_more_inferences_among_many(program):
    rules = """order(O, C), customer(C, T), town(T, R), \\+ held(O), big(O) ==> ship(O, R).
        customer(C, _), aggregate_all(count, order(_, C), N) ==> orders(C, N).
        big(O) :- amount(O, A), A > 0."""
    spent = []
    for size in (20, 2000):
        engine = program(HEADER + rules).engine
        for name in ("order", "customer", "town", "amount"):
            engine.tell_all(name, [(n, n) for n in range(1, size)])
        before = engine.runtime.pool.inferences
        for name in ("town", "amount", "customer", "order"):
            engine.retract(name, 7, 7)
            engine.tell(name, 7, 7)
        spent.append(engine.runtime.pool.inferences - before)
        assert len(list(engine.ask("ship(_, _)"))) == size - 1
    assert spent[0] == spent[1]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("n(X), \\+ m(X) ==> m(X).", "test.pl:3:1: this rule denies, counts or chooses among m/1"),
        ("n(X) ==> m(X, Y, Y).", "test.pl:3:1: no condition gives Y a value"),
        ("n(X), length(L, X) ==> m(L).", "test.pl:3:1: the conclusion m([_"),
        ("n(_) ==> 3.", "test.pl:3:1: a conclusion is a fact or an {action}"),
        ("n(X), Y is 1 / (X - 1) ==> m(Y).", "test.pl:3:1: "),
        ("n(X), Y is X + 1 ==> m(Y).\nm(X) ==> n(f(X)).", "f/1 is not an arithmetic function"),
        ("n(X) ==> m(s(X)).\nm(X) ==> n(t(X)).", "settle: test.pl:3 and test.pl:4 fired 500 times"),
        ("n(X) ==> { Y is X + 1, assert(n(Y)) }.", "do not settle: test.pl:3 fired 500 times"),
    ],
)
def test_a_faulty_rule_is_named(program, rule, words):
    with pytest.raises(HornbookError) as caught:
        program(f"{HEADER}:- set_prolog_flag(max_firings, 500). n(1).\n{rule}")
    assert words in str(caught.value)


def test_terms_that_grow_for_ever_meet_the_memory_limit(program):
    with pytest.raises(LimitError, match=r"do not settle: test.pl:2 went on until .* 4 MiB"):
        program(f"{HEADER}n(X) ==> n(s(X)). n(0).", limits=Limits(memory=4 << 20))


def test_after_an_error_no_conclusion_passes_for_absent(program):
    system = program(f"{HEADER}n(X), Y is 6 / X ==> m(Y). n(2).")
    for attempt in ("assert(n(0))", "\\+ m(3)"):
        with pytest.raises(HornbookError, match="division by zero"):
            system.holds(attempt)
    assert system.answers("retract(n(0)), m(Y)") == ["3"]


def test_a_why_not_goes_through_forward_rules(program):
    system = program(f"{HEADER}smoke(hall).\nsmoke(R), heat(R) ==> alarm(R).")
    assert list(map(system.engine.show, system.engine.why("alarm(hall)").missing)) == ["heat(hall)"]


def test_a_program_with_its_own_arrow_is_left_alone(program):
    system = program(":- op(900, xfx, ==>).\na ==> b.\na.")
    assert not system.holds("catch(b, _, fail)")


@pytest.mark.parametrize("rule", [f"{HEADER}p ==> t.", ":- table t/0.\nt :- p."])
def test_a_conclusion_follows_the_evidence_for_a_certain_condition(program, rule):
    system = program(f":- use_module(library(certainty)).\n:- dynamic q/0.\np cf 0.5 :- q.\n{rule}")
    assert not system.holds("t")
    system.engine.tell("q")
    assert system.holds("t")
    system.engine.add("p cf -0.9")
    assert not system.holds("t")


FRAMES = """:- use_module(library(forward)). :- dynamic seen/1.
    frame(bird, [legs(2)]). frame(Name, [is_a(Kind)]) :- pet(Name, Kind).
    """


@pytest.mark.parametrize("step", [1, -1])
def test_a_goal_that_is_known_only_when_it_runs_notices_conclusions(program, step):
    rules = ["slot(X, legs, 2) ==> biped(X).", "seen(X) ==> pet(X, bird)."]
    system = program(FRAMES + " ".join(rules[::step]))
    assert sorted(system.answers("assertz(seen(tweety)), biped(X)")) == ["bird", "tweety"]
    assert system.answers("retract(seen(tweety)), biped(X)") == ["bird"]


def test_such_a_goal_may_not_read_what_its_own_rule_leads_to(program):
    system = program(":- use_module(library(forward)). :- dynamic test/1. test(G), G ==> ok(G).")
    assert system.answers("assertz(test(true)), ok(X)") == ["true"]
    with pytest.raises(PrologError, match="reads ok/1, which may rest on this rule"):
        system.holds("assertz(test(ok(true))), true")


def test_an_action_may_read_it(program):
    rule = "test(G), G ==> ok(G), { ok(X), write(X) }."
    system = program(f":- use_module(library(forward)). test(true). {rule}")
    assert system.output.getvalue() == "true"


@pytest.mark.parametrize(
    ("reading", "setting"),
    [
        ("nb_getval(limit, L)", "nb_setval(limit, {})"),
        ("nb_getval(limit, [L])", "nb_setval(limit, [{}])"),
        ("flag(limit, L, L)", "flag(limit, _, {})"),
        ("once(recorded(limit, L))", "recorda(limit, {})"),
    ],
)
def test_conclusions_follow_global_variables(reading, setting):
    rules = f"""{HEADER}:- {setting.format(5)}. :- dynamic rang/1. level(3). level(7).
    limit(L) :- {reading}.
    level(X), limit(L), X > L ==> high(X).
    high(X) ==> {{ assertz(rang(X)) }}.
    """
    engine = Engine(Source("levels.pl", rules))
    assert engine.holds("findall(X, high(X), [7])")
    assert engine.holds(f"{setting.format(1)}, findall(X, high(X), [3, 7])")
    assert engine.holds(f"{setting.format(9)}, \\+ high(_)")
    assert engine.holds("findall(X, rang(X), [7, 3])")


def test_conclusions_follow_the_date(monkeypatch):
    class Clock(date):
        day_now = date(2026, 12, 31)

        @classmethod
        def today(cls):
            return cls.day_now

    monkeypatch.setattr("inference.runtime.runtime_base.date", Clock)
    rules = f"{HEADER}due(tax, date(2026, 12, 31)). due(W, D), today(T), D < T ==> overdue(W)."
    engine = Engine(Source("bills.pl", rules))
    assert not engine.holds("overdue(tax)")
    Clock.day_now = date(2027, 1, 1)
    assert engine.holds("overdue(tax)")
