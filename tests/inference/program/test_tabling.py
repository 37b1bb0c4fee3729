"""Declared tables, and the tables that take over when depth-first search would loop."""

import random
from itertools import permutations

import pytest

from inference import Limits, PrologError
from inference.kernel.store_access import Store
from inference.program.call_graph import CallGraph
from tests.inference.random_datalog import datalog, model

GRAPH = "edge(a, b, 4). edge(b, c, 1). edge(c, a, 1). edge(a, c, 9). edge(c, d, 2).\n"
LEFT = "path(X, Y) :- path(X, Z), edge(Z, Y, _). path(X, Y) :- edge(X, Y, _).\n"
RIGHT = "path(X, Y) :- edge(X, Y, _). path(X, Y) :- edge(X, Z, _), path(Z, Y).\n"
DOUBLE = "path(X, Y) :- edge(X, Y, _). path(X, Y) :- path(X, Z), path(Z, Y).\n"
TABLE = ":- table path/2.\n"


@pytest.mark.parametrize("collect_every", [0, 1])
@pytest.mark.parametrize("share_declared", [0, 0.5, 1])
def test_random_datalog_programs_have_clingos_model(program, share_declared, collect_every):
    derived_facts = 0
    for seed in range(60):
        clauses, derived = datalog(seed)
        expected, choose = model(clauses), random.Random(seed)
        tables = [f":- table {n}/{a}." for n, a in derived if choose.random() < share_declared]
        text = "\n".join(tables + clauses)
        engine = program(text, collect_every, limits=Limits(inferences=3_000_000)).engine
        for name, arity in derived:
            for given in ({}, {"A": "a"}):
                query = engine.ask(f"{name}({', '.join('AB'[:arity])})", **given)
                wanted = {fact for fact in expected if fact[0] == name}
                wanted = {fact for fact in wanted if fact[1] == given.get("A", fact[1])}
                assert {(name, *row.values()) for row in query} == wanted, text
                derived_facts += len(wanted)
    assert derived_facts > 300


@pytest.mark.parametrize("rules", [LEFT, RIGHT, DOUBLE])
@pytest.mark.parametrize("declaration", ["", TABLE])
def test_a_path_over_a_cyclic_graph_has_every_answer(program, rules, declaration):
    system = program(GRAPH + declaration + rules)
    assert set(system.answers("path(b, X)")) == {"a", "b", "c", "d"}
    assert len(system.notes) == (0 if declaration else 1)


def test_asserted_symmetric_rules_end_and_say_so_once(program):
    system = program()
    system.holds("assert(married(ann, bo)), assert((married(X, Y) :- married(Y, X)))")
    assert system.answers("married(X, Y)") == ["ann, bo", "bo, ann"]
    assert system.answers("married(cy, X)") == []
    assert system.notes == [
        "note: married/2 would loop in standard Prolog, so it was solved with tables"
    ]


def test_a_search_that_ends_keeps_its_order_and_its_repeats(program):
    system = program("edge(a, b, 1). edge(a, c, 1). edge(b, d, 1). edge(c, d, 1).\n" + RIGHT)
    assert system.answers("path(a, X)") == ["b", "c", "d", "d"]
    assert system.notes == []


def test_rules_that_build_endless_answers_stay_lazy(program):
    system = program("next(X, s(X)). nat(0). nat(X) :- nat(Y), next(Y, X).")
    assert system.answers("nat(X), X = s(s(s(_))), !") == ["s(s(s(0)))"]
    assert system.notes == []


def test_a_long_cycle_is_noticed(program):
    system = program(
        RIGHT + ":- forall(between(1, 700, N), (M is N mod 700 + 1, assert(edge(N, M, 1))))."
    )
    assert system.answers("findall(X, path(1, X), _L), sort(_L, _S), length(_S, N), X = 0") == [
        "0, 700"
    ]


def test_a_standard_engine_loops_until_a_limit(program):
    system = program(GRAPH + LEFT, standard=True, limits=Limits(memory=1 << 22))
    with pytest.raises(PrologError, match="path/2 went over the memory limit"):
        system.holds("path(a, _)")


def test_changing_a_rule_redoes_the_analysis(program):
    system = program(GRAPH + LEFT, limits=Limits(inferences=10_000))
    impure = "(edge(_, _, _) :- write(x), fail)"
    system.holds(f"assert({impure})")
    with pytest.raises(PrologError, match="limit"):
        system.holds("path(a, _)")
    system.holds(f"retract({impure})")
    assert len(system.answers("path(a, X)")) == 4


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_tables_take_over_when_the_last_impure_rule_has_gone(program, order):
    system = program(GRAPH + LEFT, limits=Limits(inferences=10_000))
    rules = [f"(edge({n}, _, _) :- write(x))" for n in range(3)]
    system.holds(", ".join(f"assert({rule})" for rule in rules))
    for n in order:
        with pytest.raises(PrologError, match="limit"):
            system.holds("path(a, _)")
        system.holds(f"retract({rules[n]})")
    assert len(system.answers("path(a, X)")) == 4


def test_retracting_a_rule_does_not_read_all_the_others_again(program, monkeypatch):
    system, read, contents = program("b(_)."), [], Store.contents
    monkeypatch.setattr(
        Store, "contents", lambda *it, **how: read.append(1) or contents(*it, **how)
    )
    system.holds("forall(between(1, 200, N), assertz((g(N) :- b(N))))")
    assert system.holds("forall(between(1, 200, N), (g(N), retract((g(N) :- _))))")
    assert 200 <= len(read) < 1000


@pytest.mark.parametrize(
    "rule",
    [
        "reach(X) :- step(X).",
        "reach(X) :- findall(Y, step(Y), L), member(X, L).",
        "reach(X) :- G = step(X), G.",
        "reach(X) :- maplist(step, [X]).",
        ":- table inner/1. inner(X) :- step(X). reach(X) :- inner(X).",
    ],
)
def test_a_table_follows_what_it_depends_on(program, rule):
    system = program(f":- table reach/1. step(1). {rule}")
    assert system.answers("reach(X)") == ["1"]
    system.engine.tell("step", 2)
    assert system.answers("reach(X)") == ["1", "2"]
    assert system.answers("retract(step(1)), reach(X)") == ["2"]


def test_a_table_outlives_an_unrelated_change(program):
    system = program(":- table once_only/0. once_only :- write(ran).")
    assert system.holds("once_only, assert(other), once_only")
    assert system.output.getvalue() == "ran"


def test_a_table_over_a_python_predicate_lasts_one_query(program):
    system, readings = program(":- table level/1. level(X) :- sensor(X)."), [1, 2]
    system.engine.define("sensor", 1, lambda _: (readings.pop(),))
    assert [system.answers("level(X), level(Y)") for _ in range(2)] == [["2, 2"], ["1, 1"]]


@pytest.mark.parametrize(
    ("mode", "goal", "expected"),
    [
        ("min", "cost(a, d, C)", ["7"]),
        ("min", "cost(a, d, 11)", []),
        ("min", "cost(a, X, C)", ["a, 6", "b, 4", "c, 5", "d, 7"]),
        ("lattice(least/3)", "cost(b, a, C)", ["2"]),
    ],
)
def test_a_mode_keeps_the_best_answer(program, mode, goal, expected):
    rules = f""":- table cost(_, _, {mode}).
        cost(X, Y, C) :- edge(X, Y, C).
        cost(X, Y, C) :- cost(X, Z, A), edge(Z, Y, B), C is A + B.
        least(A, B, C) :- C is min(A, B)."""
    assert sorted(program(GRAPH + rules).answers(goal)) == expected


def test_max_keeps_the_largest(program):
    system = program(GRAPH + ":- table dearest(_, max). dearest(X, C) :- edge(X, _, C).")
    assert sorted(system.answers("dearest(X, C)")) == ["a, 9", "b, 1", "c, 2"]


def test_tables_make_fibonacci_linear(program):
    rules = """:- table fib/2. fib(0, 0). fib(1, 1).
        fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H."""
    system = program(rules, limits=Limits(inferences=100_000))
    assert system.answers("fib(5000, _F), X is _F mod 1000") == ["125"]


def test_recursion_through_negation_names_the_cycle(program):
    system = program(":- table p/0, q/0. p :- \\+ q. q :- p.")
    for _ in range(2):
        with pytest.raises(PrologError, match=r"negation .*: p/0 -> q/0 -> p/0"):
            system.holds("p")


def test_a_table_that_an_error_cut_short_is_evaluated_again(program):
    system = program(GRAPH + TABLE + LEFT + "path(_, _) :- retract(armed), throw(stop). armed.")
    assert system.holds("catch(path(a, _), stop, true)")
    assert len(system.answers("path(a, X)")) == 4


def test_waiting_goals_do_not_thin_out_a_table(program):
    system = program(GRAPH + TABLE + LEFT)
    assert sorted(system.answers("dif(X, b), path(a, X)")) == ["a", "c", "d"]
    assert len(system.answers("path(a, X)")) == 4


@pytest.mark.parametrize(
    ("mode", "old", "new"),
    [
        ("lattice(pick/3)", "pick(A, _, A)", "pick(_, B, B)"),
        ("po(pick/2)", "pick(1, 2)", "pick(2, 1)"),
    ],
)
def test_a_table_follows_the_predicate_that_its_mode_names(program, mode, old, new):
    system = program(f":- table best({mode}). best(1). best(2). {old}.")
    before = system.answers("best(X)")
    assert system.holds(f"retract({old}), assertz({new})")
    assert sorted(before + system.answers("best(X)")) == ["1", "2"]


def test_a_table_follows_what_a_lambda_calls(program):
    system = program(r":- dynamic b/1. :- table m/1. m(X) :- maplist(\Y^b(Y), [X]).")
    assert not system.holds("m(1)")
    assert system.holds("assertz(b(1))")
    assert system.holds("m(1)")


FORWARD = ":- use_module(library(forward)). :- dynamic a/1. a(X) ==> b(X)."


@pytest.mark.parametrize(
    ("text", "body", "change"),
    [
        ("frame(c, [legs(1)]).", "slot(c, legs, X)", "assertz(frame(c, [legs(2)]))"),
        ("frame(c, [computed(n, f)]). f(_, 1).", "slot(c, n, X)", "assertz(f(_, 2))"),
        ("frame(c, [n(1)]).", "maplist(slot(c, n), [X])", "assertz(frame(c, [n(2)]))"),
        ("f(1).", "clause(f(X), true)", "assertz(f(2))"),
        ("f(1).", "clause(f(X), true, _)", "assertz(f(2))"),
        ("f(1).", "apply(f, [X])", "assertz(f(2))"),
        ("g(X) --> {f(X)}. f(1).", "phrase(g(X), [])", "assertz(f(2))"),
        ("f(1).", "certainty(f(X), _)", "assertz(f(2))"),
        (FORWARD + " a(1).", "b(X)", "assertz(a(2))"),
        ("f(1).", "current_predicate(f/X)", "assertz(f(a, b))"),
        ("f(1).", "predicate_property(f(_), number_of_clauses(X))", "assertz(f(2))"),
        ("f(1).", 'format(atom(X), "~@", [forall(f(Y), write(Y))])', "assertz(f(2))"),
        ("f(1).", "with_output_to(atom(X), listing(f))", "assertz(f(2))"),
        ("", "with_output_to(atom(X), print(a))", "assertz((portray(a) :- write(b)))"),
        (":- nb_setval(k, 1).", "nb_getval(k, X)", "nb_setval(k, 2)"),
        (":- nb_setval(k, 1).", "b_getval(k, X)", "b_setval(k, 2)"),
        (":- nb_setval(k, 1).", "G = b_getval(k, X), G", "b_setval(k, 2)"),
        ("", "get_flag(k, X)", "set_flag(k, 2)"),
        (":- recordz(k, 1).", "recorded(k, X)", "recordz(k, 2)"),
        ("", "X is 1 / 3", "set_prolog_flag(prefer_rationals, true)"),
        ("", "term_to_atom(is_in(a, b), X)", "op(700, xfx, is_in)"),
        ("", "( exists_file(f) -> X = 1 ; X = 0 )", "tell(f), told"),
        (":- tell(f), told.", "read_file_to_string(f, X, [])", "tell(f), write(a), told"),
    ],
)
def test_a_table_follows_what_the_library_reads(program, text, body, change, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    system = program(f"{text} :- table tabled/1. tabled(X) :- plain(X). plain(X) :- {body}.")
    assert system.holds(
        f"""setof(X, tabled(X), Old), {change}, setof(X, tabled(X), New),
        setof(X, plain(X), New), New \\== Old"""
    )


def test_a_table_follows_a_global_variable_back(program):
    system = program(":- table t/1. t(X) :- b_getval(k, X).")
    assert system.answers("b_setval(k, 1), (b_setval(k, 2) ; true), t(X)") == ["2", "1"]


def test_a_table_follows_a_change_that_another_table_makes(program):
    rules = ":- table a/2, b/1. a(X, Y) :- b(X), retract(f(1)), assertz(f(2)), b(Y). b(X) :- f(X)."
    assert program(f"{rules} f(1).").answers("a(X, Y)") == ["1, 2"]


def test_a_table_over_a_computed_slot_follows_python(program):
    system = program("frame(c, [computed(n, sensor)]). :- table t/1. t(X) :- slot(c, n, X).")
    readings = [1, 2]
    system.engine.define("sensor", 2, lambda *_: (None, readings.pop()))
    assert [system.answers("t(X)") for _ in range(2)] == [["2"], ["1"]]


@pytest.mark.parametrize(
    "body",
    [
        "flag(calls, N, N + 1)",
        "nb_getval(calls, N), M is N + 1, nb_setval(calls, M)",
        "retract(calls(N)), M is N + 1, assertz(calls(M))",
        "length(L, 2), maplist(=(a), L), findall(X, member(X, L), M), sort(0, @>=, M, _)",
        'must_be(atom, a), aggregate_all(count, calls(_), _), format("~w", [""])',
    ],
)
def test_the_library_does_not_drop_a_table_needlessly(program, body):
    system = program(f":- nb_setval(calls, 0). calls(0). :- table t/0. t :- write(ran), {body}.")
    assert system.holds("t, assertz(other), t") and system.holds("t")
    assert system.output.getvalue() == "ran"


def test_a_chain_of_tables_is_read_once_and_follows_a_change_at_its_end(program, monkeypatch):
    links = "".join(f":- table p{n}/1. p{n}(X) :- p{n + 1}(X).\n" for n in range(200))
    system, read, rules = program(links + "p200(1)."), [], CallGraph.rules
    monkeypatch.setattr(CallGraph, "rules", lambda *it: read.append(1) or rules(*it))
    assert [system.answers(f"p{n}(X)") for n in reversed(range(200))] == [["1"]] * 200
    system.engine.tell("p200", 2)
    assert [system.answers(f"p{n}(X)") for n in range(200)] == [["1", "2"]] * 200
    assert 200 <= len(read) < 1000
