"""`hornbook draw`, read back from what Graphviz makes of it."""

import pytest

FACTS = """
next(a, b). next(a, b). next(b, c). next(c, d). next(d, e). next(z, b). next(a, c).
road(york, hull, 60). road(hull, york, 60). road(york, 'New Earswick', 3).
odd(1, '1'). odd("Ann", ''). odd('Bob', f(_)).
wide(a, b, c, d).
:- dynamic empty/2.
after(N, M) :- between(1, inf, N), M is N + 1.
up(N, M) :- integer(N) -> M is N + 1 ; integer(M) -> N is M - 1 ; throw(whole).
double(N, M) :- M is 2 * N.
stuck(_, _) :- repeat, fail.
peek(A, B) :- open('facts.pl', read, A), read(A, B).
"""
RULES = r"""
:- meta_predicate twice(0).
twice(Goal) :- Goal, Goal.
top(X) :- ( a(X) -> \+ b(X) ; not(c) ), twice(c), typo(X), length(X, _).
all(L) :- findall(X, (a(X), \+ b(X)), L), setof(X, Y^pair(X, Y), _), maplist(pair(1), L).
more(L) :- foldl([X, A, B]>>pair(X, A-B), L, 0, _), call(a, 1), phrase(([x], word), L).
word --> [w].
a(1). b(2). c. pair(1, 2). pair(2, 3).
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["next"], "ab ac bc cd de zb"),
        (["next/2"], "ab ac bc cd de zb"),
        (["next(X, _Y), next(_Y, Z)."], "ac ad bd ce zc"),
        (["next", "--around", "e"], "cd de"),
        (["next", "--around", "a", "--depth", "1"], "ab ac bc"),
        (["next", "--around", "e", "--depth", "99999999999"], "ab ac bc cd de zb"),
        (["up", "--around", "5"], "34 45 56 67"),
    ],
)
def test_the_arrows_are_the_answers(hornbook, drawn, arguments, expected):
    _, arrows = drawn(hornbook("draw", *arguments, "facts", facts=FACTS).out)
    assert ["".join(arrow) for arrow in arrows] == expected.split()


def test_a_third_place_is_the_label_and_a_mutual_pair_is_one_arrow(hornbook, drawn):
    text = hornbook("draw", "road", "facts", facts=FACTS).out
    assert drawn(text)[1] == [("york", "New Earswick", "3"), ("york", "hull", "60")]
    assert text.count('dir="both"') == 1


def test_values_that_look_alike_are_told_apart(hornbook, drawn):
    _, arrows = drawn(hornbook("draw", "odd", "facts", facts=FACTS).out)
    assert arrows == [("1", "'1'", ""), ("Ann", "''", ""), ("Bob", "f(_)", "")]


@pytest.mark.parametrize(
    ("relation", "name"),
    [("road", "New Earswick"), ("road", "'New Earswick'"), ("odd", "Bob"), ("odd", "Ann")],
)
def test_the_centre_needs_no_quotes(hornbook, drawn, relation, name):
    outcome = hornbook("draw", relation, "facts", "--around", name, "--depth", "1", facts=FACTS)
    boxes, arrows = drawn(outcome.out)
    assert ([name.strip("'")] in boxes, len(arrows)) == (True, 1)


def test_a_relation_that_runs_one_way_is_followed_that_way(hornbook, drawn):
    outcome = hornbook("draw", "double", "facts", "--around", "1", facts=FACTS)
    assert drawn(outcome.out)[1] == [("1", "2", ""), ("2", "4", "")]
    assert "both ends" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["after"], 2, "over 5,000 arrows, too many for a picture; draw a part of it"),
        (["up", "--around", "1", "--depth", "9999", "--inferences", "500"], 2, "500 inferences"),
        (["stuck", "--timeout", "0.05"], 2, "time limit"),
        (["peek", "--safe"], 2, "safe"),
        (["nxet"], 2, "did you mean next?"),
        (["wide"], 2, "'wide(From, To, _, _)'"),
        (["next/3"], 2, "only next/2"),
        (["next(a, X)"], 2, "needs two variables"),
        (["Next"], 2, "is a variable"),
        (["next(A, B), halt"], 2, "halt"),
        (["next", "--depth", "1"], 2, "give --around"),
        (["facts.pl"], 2, "put a RELATION or --calls before it"),
        (["A < B", "--around", "1"], 1, "cannot be asked from both ends"),
        (["empty"], 1, "has no answer"),
        (["road", "--around", "yrok"], 1, "did you mean york?"),
        (["--calls", "--around", "nxet"], 2, "did you mean next?"),
    ],
)
def test_what_cannot_be_drawn_is_explained(hornbook, folder, arguments, status, words):
    (folder / "old.dot").write_text("old")
    outcome = hornbook("draw", *arguments, "facts", "-o", "old.dot", facts=FACTS)
    assert (outcome.status, (folder / "old.dot").read_text()) == (status, "old")
    assert words in outcome.err


@pytest.mark.parametrize(
    ("script", "words"), [("echo oops >&2; exit 1", "oops"), ("while :; do :; done", "--timeout")]
)
def test_trouble_with_graphviz_is_reported(hornbook, folder, monkeypatch, script, words):
    (folder / "dot").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    outcome = hornbook("draw", "father", "relatives", "-o", "a.svg", "--timeout", "0.5")
    assert (outcome.status, (folder / "a.svg").exists()) == (2, False)
    assert words in outcome.err


def test_calls_are_followed_through_negation_and_meta_predicates(hornbook, drawn):
    boxes, arrows = drawn(hornbook("draw", "--calls", "rules", rules=RULES).out)
    assert [" ".join(arrow).strip() for arrow in arrows] == [
        "all/1 a/1 findall",
        "all/1 b/1 not, findall",
        "all/1 pair/2 maplist",
        "all/1 pair/2 setof",
        "more/1 a/1",
        "more/1 pair/2 foldl",
        "more/1 word/2",
        "top/1 ? typo/1",
        "top/1 a/1",
        "top/1 b/1 not",
        "top/1 c/0 not",
        "top/1 c/0 twice",
        "top/1 twice/1",
    ]
    for box in (["pair/2", "2 facts"], ["top/1", "1 rule"], ["? typo/1", "not defined"]):
        assert box in boxes


def test_calls_around_one_predicate(hornbook, drawn):
    outcome = hornbook("draw", "--calls", "rules", "--around", "pair", "--depth", "1", rules=RULES)
    assert sorted(box[0] for box in drawn(outcome.out)[0]) == ["all/1", "more/1", "pair/2"]
