"""The calls that the walker finds in a body, and their polarity."""

import pytest

from inference.program.body_walker import GRAMMAR


def calls(program, text, extra=0):
    engine = program(":- meta_predicate twice(0). twice(G) :- G, G.").engine
    found = engine.runtime.graph.calls_in(engine.read(text).term, "user", extra)
    return {"{}/{}".format(*call.key): call for call in found}


@pytest.mark.parametrize(
    ("body", "key", "monotone", "negated", "through"),
    [
        ("a, p(1)", "p/1", True, False, ""),
        ("a ; p(1)", "p/1", True, False, ""),
        ("p(1) -> a ; b", "p/1", False, False, ""),
        ("a -> p(1) ; b", "p/1", True, False, ""),
        ("\\+ p(1)", "p/1", False, True, ""),
        ("not((a, p(1)))", "p/1", False, True, ""),
        ("call(p, 1, 2)", "p/2", True, False, ""),
        ("findall(X, \\+ p(X), _)", "p/1", False, True, "findall"),
        ("setof(X, Y^p(X, Y), _)", "p/2", False, False, "setof"),
        ("maplist(p(0), _, _)", "p/3", False, False, "maplist"),
        ("maplist([X]>>p(X), _, _)", "p/2", False, False, "maplist"),
        ("phrase((a, p), _)", "p/2", False, False, ""),
        ("apply(p, [1, 2, 3])", "p/3", False, False, "apply"),
        ("twice(p(1))", "p/1", False, False, "twice"),
    ],
)
def test_a_call_has_its_polarity(program, body, key, monotone, negated, through):
    call = calls(program, body)[key]
    assert (call.monotone, call.negated, call.through) == (monotone, negated, through)


@pytest.mark.parametrize("body", ["G", "call(G, 1)", "M:p", "apply(p, L)", "maplist(P>>p, _)"])
def test_a_goal_that_only_running_shows_is_unknown(program, body):
    assert any(call.is_unknown for call in calls(program, body).values())


def test_a_grammar_body_calls_nonterminals_and_braced_goals(program):
    found = calls(program, '[x], a(1), {b(1)}, !, \\+ c, "text"', GRAMMAR)
    assert set(found) == {"true/0", "a/3", "b/1", "!/0", "\\+/1", "c/2"}
    assert not found["true/0"].is_unknown


def test_alternatives_exclude_each_other(program):
    found = calls(program, "(a, (b ; c) ; d), e")
    pairs = {x[0] + y[0] for x in found for y in found if x < y and found[x].excludes(found[y])}
    assert pairs == {"ad", "bc", "bd", "cd"}


def test_a_module_prefix_holds_for_the_goals_inside(program):
    assert calls(program, "m:(a, findall(X, p(X), _))")["p/1"].module == "m"
