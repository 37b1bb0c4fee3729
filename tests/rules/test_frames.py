"""Frames: what slot/3 finds, refuses and explains."""

import pytest

from inference import Engine, PrologError
from kb.sources import Source

ZOO = """
frame(animal, [default(legs, 4), computed(shoes, pairs), eats(food)]).
frame(bird, [is_a(animal), legs(2), flies(yes), default(home, nest)]).
frame(swimmer, [is_a(animal), home(sea), flies(no), eats(fish), eats(krill)]).
frame(penguin, [is_a(bird), is_a(swimmer), flies(no)]).
frame(duck, [is_a(bird), is_a(swimmer)]).
frame(dog, [is_a(animal), computed(eats, never)]).
frame(dog, [computed(legs_twice, [F, V]>>(slot(F, legs, L), V is 2 * L))]).
frame(hen, [is_a(egg), lays(yes)]).
frame(egg, [is_a(hen), is_a(unwritten), shell(yes)]).
frame(Name, [is_a(Kind)]) :- pet(Name, Kind).
pet(pingu, penguin).
pairs(Frame, Pairs) :- slot(Frame, legs, Legs), Pairs is Legs // 2.
never(_, _) :- fail.
"""


def loaded(text=ZOO, module="user"):
    engine = Engine()
    engine.load(Source("zoo.pl", text), module=module)
    return engine


def found(engine, goal):
    return [row["X"] for row in engine.ask(goal)]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("slot(bird, legs, X)", [2]),
        ("slot(pingu, legs, X)", [2]),
        ("slot(dog, legs, X)", [4]),
        ("slot(duck, flies, X)", ["yes"]),
        ("slot(duck, home, X)", ["sea"]),
        ("slot(bird, home, X)", ["nest"]),
        ("slot(duck, eats, X)", ["fish", "krill"]),
        ("slot(pingu, shoes, X)", [1]),
        ("slot(dog, eats, X)", ["food"]),
        ("slot(dog, legs_twice, X)", [8]),
        ("slot(pingu, is_a, X)", ["penguin", "bird", "swimmer", "animal"]),
        ("slot(X, legs, 2)", ["bird", "penguin", "duck", "pingu"]),
        ("slot(hen, X, yes)", ["lays", "shell"]),
        ("slot(hen, legs, X)", []),
        ("slot(cat, legs, X)", []),
        ("slot(penguin, flies, yes), X = wrong", []),
        ("slot(bird, legs, 4), X = wrong", []),
    ],
)
def test_a_slot_has_the_nearest_values(goal, expected):
    assert found(loaded(), goal) == expected


def test_frames_are_read_in_the_module_that_asks():
    engine = loaded(ZOO, "zoo")
    engine.load(Source("mine.pl", "frame(bird, [legs(3)])."))
    assert found(engine, "zoo:slot(pingu, shoes, X)") == [1]
    assert found(engine, "slot(zoo:bird, legs, X)") == [2]
    assert found(engine, "slot(bird, legs, X)") == [3]


def test_a_programs_own_slot_and_frame_win():
    engine = loaded("frame(oak, 12). slot(monday, 9, X) :- frame(X, _).")
    assert found(engine, "slot(monday, 9, X)") == ["oak"]
    assert "frame(oak, 12)" in str(engine.why("slot(monday, 9, X)"))


def test_a_python_predicate_called_slot_is_not_explained_as_a_frame():
    engine = Engine()
    engine.define("slot", 3, lambda day, hour, who: day == "monday")
    assert str(engine.why("slot(monday, 9, ann)")).startswith("slot(monday, 9, ann)")
    assert " has " not in str(engine.why("slot(friday, 9, ann)"))


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("legs(2)", "expected a list of slots, found legs(2)"),
        ("[legs = 2]", "expected a slot, found legs=2"),
        ("[_]", "expected a slot"),
        ("[is_a([a, b])]", "one is_a(Parent) for each parent"),
        ("[computed(legs, 2)]", "calls Rule(Frame, Value)"),
    ],
)
def test_a_malformed_frame_is_named(entries, message):
    with pytest.raises(PrologError, match="in the frame bird") as raised:
        found(loaded(f"frame(bird, {entries})."), "slot(bird, legs, X)")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("goal", "holds", "words"),
    [
        ("slot(pingu, legs, X)", True, ["legs 2, inherited from bird", "pet(pingu", "zoo.pl:3"]),
        ("slot(dog, legs, X)", True, ["dog has legs 4, by the default of animal"]),
        ("slot(dog, shoes, X)", True, ["computed by the rule of animal", "pairs(dog, 2)"]),
        ("slot(pingu, flies, yes)", False, ["pingu has flies no, inherited from penguin"]),
        ("slot(dog, flies, X)", False, ["no value for flies comes from dog, animal"]),
        ("slot(cat, legs, X)", False, ["nothing shows frame(cat, _)", "or pet(cat, _)"]),
    ],
)
def test_a_slot_is_explained(goal, holds, words):
    explanation = loaded().why(goal)
    assert bool(explanation) == holds
    assert [each for each in words if each not in str(explanation)] == []


def test_explaining_runs_a_computed_slot_once():
    engine = loaded("frame(a, [computed(n, count)]). count(_, N) :- flag(calls, N, N + 1).")
    assert engine.why("slot(a, n, _)")
    assert found(engine, "flag(calls, X, X)") == [1]
