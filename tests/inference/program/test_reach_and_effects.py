"""What the call graph says that a goal leads to, and what that can read or do."""

import pytest

from inference.program.builtin_registry import Effect


def reach(loaded, goal):
    runtime = loaded.engine.runtime
    return runtime.graph.reach_of_goal(runtime.read(goal).term, "user")


def reached(loaded, goal):
    store = loaded.engine.runtime.store
    return {store.key(pred)[0] for pred in reach(loaded, goal).records & {*store.own_preds()}}


def test_reach_follows_the_rules_as_they_change(program):
    loaded = program(":- dynamic b/0. a :- \\+ b. c :- d. d. e.")
    assert reached(loaded, "a") == {"a", "b"}
    assert loaded.holds("assertz((b :- forall(c, true)))")
    assert reached(loaded, "a") == {"a", "b", "c", "d"}
    assert loaded.holds("retract((b :- _))")
    assert reached(loaded, "a") == {"a", "b"}


def test_reach_follows_a_later_meta_predicate_declaration(program):
    loaded = program("a :- run(b). run(_). b.")
    assert reached(loaded, "a") == {"a", "run"}
    assert loaded.holds("meta_predicate(run(0))")
    assert reached(loaded, "a") == {"a", "run", "b"}


def test_reach_follows_rules_with_factors_but_not_forward_rules(program):
    loaded = program(
        ":- use_module(library(certainty)). :- use_module(library(forward)).\n"
        "ill cf 0.5 :- hot. warm(1) ==> hot. warm(1)."
    )
    assert reached(loaded, "ill") == {"ill", "cf", "hot"}


@pytest.mark.parametrize(
    ("goal", "kind", "expected"),
    [
        ("append(_, _, [a])", Effect.ACTS, False),
        ("aggregate_all(count, member(_, [a]), _)", Effect.ACTS, False),
        ("foldl([X, A, B]>>(B is A + X), [1], 0, _)", Effect.ACTS, False),
        ("forall(member(X, [a]), print(X))", Effect.ACTS, True),
        ("print(a)", Effect.CHANGES_PROGRAM, False),
        ("random_member(_, [a])", Effect.ACTS, True),
        ("gensym(a, _)", Effect.CHANGES_PROGRAM, True),
        ("nb_setval(a, 1)", Effect.CHANGES_PROGRAM, True),
        ("retractall(p(_))", Effect.CHANGES_PROGRAM, True),
        ("b_getval(a, _)", Effect.READS_GLOBALS, True),
        ("today(_)", Effect.READS_OUTSIDE, True),
        ("today(_)", Effect.ACTS, False),
        ("csv_read_file(f, _)", Effect.READS_OUTSIDE, True),
    ],
)
def test_a_library_predicate_has_the_effects_of_what_it_calls(program, goal, kind, expected):
    loaded = program()
    assert (kind in loaded.engine.runtime.effects.of_reach(reach(loaded, goal)).kinds) is expected
