"""Paths, cycles, orders and rankings, against brute force on random graphs, and in words."""

import random
from collections import Counter
from decimal import Decimal
from itertools import pairwise, permutations, product

import pytest

from inference import Engine, PrologError
from kb.sources import Source

NODES = "abcdef"
RELATIONS = """
:- dynamic edge/3, closed/2.
plain(From, To) :- edge(From, To, _).
:- table tabled/2.
tabled(From, To) :- plain(From, To).
:- table reach/2.
reach(From, To) :- plain(From, To).
reach(From, To) :- reach(From, Via), plain(Via, To).
unclosed(From, To) :- plain(From, To), \\+ closed(From, To).
"""
PACKAGES = """depends(app, web).
depends(app, db).
depends(web, libc).
depends(db, libc).
link(a, b). link(b, c). link(c, a). link(b, d). link(d, b). link(d, x). link(x, x).
road(a, b, 7). road(a, b, 1). road(b, c, 2). road(a, c, 4).
"""


def loaded(text):
    engine = Engine()
    engine.load(Source("graph.pl", text))
    return engine


def rows(engine, goal):
    return [tuple(row.values()) for row in engine.query(goal)]


def pairs(ranking):
    return [tuple(each.args) for each in ranking]


def cited(proof):
    return [each.goal.args for each in proof.because]


# The oracle tries every path and every order.


def best_paths(edges, start):
    """Return the node, path and cost of each answer, in order."""
    found, pending = {}, [([start], 0)]
    while pending:
        path, cost = pending.pop()
        rank = cost, len(path), path[::-1]
        found[path[-1]] = min(found.get(path[-1], rank), rank)
        pending += [([*path, b], cost + w) for a, b, w in edges if a == path[-1] and b not in path]
    return [(back[0], back[::-1], cost) for cost, _, back in sorted(found.values())]


def closure(edges):
    found = set(edges)
    while more := {(a, d) for a, b in found for c, d in found if b == c} - found:
        found |= more
    return found


def groups(edges):
    reach = closure(edges)
    each = {tuple(sorted(b for x, b in reach if x == a and (b, a) in reach)) for a, _ in reach}
    return sorted(list(group) for group in each if group)


def orders(edges):
    """Return the first order, in a list, or an empty list."""
    for order in permutations(sorted({node for edge in edges for node in edge})):
        if all(order.index(a) < order.index(b) for a, b in edges):
            return [list(order)]
    return []


def ranking(edges, most):
    counts = Counter(a for a, _ in set(edges))
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:most]


def random_edges(chance, weights, nodes=NODES, most=12):
    edges = [
        (*chance.choices(nodes, k=2), chance.choice(weights))
        for _ in range(chance.randint(1, most))
    ]
    if chance.random() < 0.4:  # no cycles
        rank = chance.sample(nodes, len(nodes)).index
        edges = [(*sorted((a, b), key=rank), w) for a, b, w in edges if a != b]
    return edges


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_and_their_proofs(seed):
    chance = random.Random(seed)
    edges = random_edges(chance, [0, 1, 1, 2, Decimal("0.1"), Decimal("0.2"), Decimal("0.3")])
    plain = {(a, b) for a, b, _ in edges}
    closed = {each for each in sorted(plain) if chance.random() < 0.3}
    engine = loaded(
        ":- set_prolog_flag(decimals, exact).\n"
        + RELATIONS
        + "".join(f"edge({a}, {b}, {w}).\n" for a, b, w in edges)
        + "".join(f"closed({a}, {b}).\n" for a, b in sorted(closed))
    )
    assert rows(engine, "shortest_path(edge, a, To, Path, Cost)") == best_paths(edges, "a")
    for end, path, cost in best_paths(edges, "a"):
        steps = cited(engine.why(f"shortest_path(edge, a, {end}, _, _)"))
        assert [each[:2] for each in steps] == [*pairwise(path)]
        assert sum(each[2] for each in steps) == cost
    name, relation = [
        ("plain", plain),
        ("tabled", plain),
        ("reach", closure(plain)),
        ("unclosed", plain - closed),
        ("[_A, _B]>>edge(_B, _A, _)", {(b, a) for a, b in plain}),
    ][seed % 5]
    paths = [each[:2] for each in best_paths([(*each, 1) for each in relation], "a")]
    assert rows(engine, f"shortest_path({name}, a, To, Path)") == paths
    for end in NODES:
        expected = [(path,) for node, path in paths if node == end]
        assert rows(engine, f"shortest_path({name}, a, {end}, Path)") == expected
        assert engine.why(f"\\+ shortest_path({name}, a, {end}, _)").holds == (not expected)
    assert rows(engine, f"cyclic_component({name}, Nodes)") == [(x,) for x in groups(relation)]
    for group in groups(relation):
        ties = cited(engine.why(f"cyclic_component({name}, [{', '.join(group)}])"))
        ties = [each[:2] for each in ties]
        assert groups(ties) == [group]
        assert len(set(ties)) == len(ties) < 2 * len(group)
    assert rows(engine, f"topological_order({name}, Nodes)") == [(x,) for x in orders(relation)]
    why = engine.why(f"topological_order({name}, _)")
    assert why.holds == bool(orders(relation))
    assert why.holds or len(groups([each[:2] for each in cited(why)])) == 1
    ((top,),) = rows(engine, f"top_n({name}, 3, Ranking)")
    assert pairs(top) == ranking(relation, 3)
    counts = engine.why(f"top_n({name}, 3, _)").because
    assert [len(each.because) for each in counts] == [count for _, count in pairs(top)]


# Blanks

QUESTIONS = [
    *(f"shortest_path(edge, a, {end}, X, Y)" for end in "bc"),
    *(f"shortest_path(plain, a, {end}, X)" for end in "bd"),
    "shortest_path(edge, a, c, _, _)",
    "shortest_path(edge, a, X, Y, Z)",
    "shortest_path(plain, a, X, Y)",
    "shortest_path(plain, a, c, [a, c])",
    "shortest_path(edge, a, c, _, _Cost), _Cost < 2",
    "\\+ shortest_path(tabled, a, d, _)",
    "plain(a, _Start), shortest_path(plain, _Start, d, _)",
    "aggregate_all(count, shortest_path(plain, a, _, _), _N), _N < 4",
    "findall(_To, shortest_path(edge, a, _To, _, _), _All), last(_All, X)",
    "once((shortest_path(edge, a, X, _, _), X \\== a))",
    "cyclic_component(plain, X)",
    "cyclic_component(plain, _)",
    "once(cyclic_component(plain, X))",
    "aggregate_all(count, cyclic_component(plain, _), _N), _N < 2",
    "topological_order(plain, X)",
    "topological_order(plain, _)",
    "top_n(plain, 1, X)",
    "top_n(reach, 2, X)",
]


def told(edges):
    engine = loaded(RELATIONS)
    tell_edges(engine, edges)
    return engine


def tell_edges(engine, edges):
    assert engine.holds("retractall(edge(_, _, _))")
    engine.tell_all("edge", edges)


def answers(engine, goal):
    with engine.query(goal) as query:
        return {repr([*row.values()]) for row in query}, bool(query.undecided)


@pytest.mark.parametrize("seed", range(30))
def test_a_firm_answer_holds_however_the_blanks_are_filled_in(seed):
    chance = random.Random(seed)
    edges = [[*each] for each in [("a", "b", 1), *random_edges(chance, [0, 1, 2], "abcd", 5)]]
    blanks = sorted({(chance.randrange(len(edges)), chance.randrange(3)) for _ in range(2)})
    for row, column in blanks:
        edges[row][column] = None
    engine = told(edges)
    found = {goal: answers(engine, goal) for goal in QUESTIONS}
    for goal, (firm, is_undecided) in found.items():
        holds = engine.why(goal).holds  # of the first answer
        assert holds is bool(firm) or (holds is None and is_undecided), goal
    filled = loaded(RELATIONS)
    for values in product(*([0, 1, 5] if column == 2 else "abcdz" for _, column in blanks)):
        for (row, column), value in zip(blanks, values, strict=True):
            edges[row][column] = value
        tell_edges(filled, edges)
        for goal, (firm, is_undecided) in found.items():
            actual, _ = answers(filled, goal)
            assert firm <= actual if is_undecided else firm == actual, (goal, edges)


@pytest.mark.parametrize(
    ("goal", "holds"),
    [
        ("shortest_path(edge, a, b, [a, b], 1)", True),
        ("shortest_path(edge, a, c, _, _)", True),
        ("shortest_path(edge, a, c, [a, b, c], _)", None),
        ("shortest_path(edge, a, x, _, _)", False),
        ("shortest_path(plain, a, c, [a, b, c])", True),
        ("shortest_path(plain, x, a, _)", None),
        ("cyclic_component(plain, [b, c])", True),
        ("topological_order(plain, _)", False),
        ("top_n(plain, 1, [b-2])", True),
        ("top_n(plain, 9, [_, _, _, _, _])", None),
    ],
)
def test_a_blank_leaves_open_only_what_it_could_change(goal, holds):
    edges = [("a", "b", 1), ("b", "c", None), ("b", "d", 1), ("c", "b", 1), ("x", None, 1)]
    assert told(edges).why(goal).holds is holds


def test_a_sure_cycle_that_may_grow_is_not_called_doubtful():
    engine = told([("a", "b", 1), ("b", "a", 1), ("b", "c", 1), ("c", None, 1)])
    assert engine.why("cyclic_component(plain, _)").holds
    assert engine.why("cyclic_component(plain, [a, b])").text == (
        "whether [a, b] is the sorted list of a group that forms cycles along plain is not known"
    )


def test_a_path_cites_rows_and_an_undecided_one_names_the_cell(tmp_path):
    (tmp_path / "staff.csv").write_text("name,boss\nann,bob\nbob,cat\ncat,\n")
    (tmp_path / "staff.pl").write_text(":- load_facts('staff.csv', staff, [key(name)]).\n")
    engine = Engine()
    engine.load(str(tmp_path / "staff.pl"))
    steps = engine.why("shortest_path(boss, ann, cat, _)").because
    assert [(each.kind, each.source[-11:]) for each in steps] == [
        ("row", "staff.csv:2"),
        ("row", "staff.csv:3"),
    ]
    why = engine.why("shortest_path(boss, ann, dan, Path)")
    assert why.holds is None
    assert "the shortest path from ann to dan along boss, if there is one, is not known" in str(why)
    assert "boss of cat is blank" in str(why)


# Words, errors and names


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        (
            "shortest_path(road, a, c, _, _)",
            "the shortest path from a to c along road is a → b → c, with a total of 3",
        ),
        (
            "shortest_path(road, a, c, _, 4)",
            "the shortest path from a to c along road is a → b → c, with a total of 3, and not 4",
        ),
        (
            "shortest_path(depends, app, libc, [app, web, libc])",
            "the shortest path from app to libc along depends is app → db → libc, "
            "and not app → web → libc",
        ),
        (
            "shortest_path([A, B]>>depends(B, A), app, web, _)",
            "there is no path from app to web along the given relation: "
            "no edge leads away from app",
        ),
        (
            "shortest_path(succ, 0, 1000, _)",
            "the shortest path from 0 to 1000 along succ is "
            "0 → 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → 9 → … → 1000 (1,000 edges)",
        ),
        ("\\+ shortest_path(depends, db, web, _)", "there is no path from db to web along depends"),
        ("cyclic_component(link, _)", "a, b, c and d lead to each other along link"),
        ("cyclic_component(link, [x])", "x leads to itself along link"),
        ("cyclic_component(depends, _)", "there is no cycle along depends"),
        (
            "cyclic_component(link, [b, a])",
            "[b, a] is not the sorted list of a group that forms cycles along link: "
            "a, b, c and d lead to each other along link",
        ),
        (
            "topological_order(depends, _)",
            "the topological order along depends is app, db, web and libc",
        ),
        (
            "topological_order(link, [a])",
            "there is no topological order along link: a → b → c → a is a cycle",
        ),
        ("top_n(depends, 2, _)", "the top 2 by depends is app (2) and db (1)"),
        ("top_n(depends, 1, [web-1])", "the top 1 by depends is app (2), and not [web-1]"),
    ],
)
def test_sentences(goal, text):
    assert loaded(PACKAGES).why(goal).text == text


def test_a_documented_rule_shows_the_path_and_gives_its_absence_as_the_reason():
    rule = "%! needs(?A, ?B)\n%  A needs B.\nneeds(A, B) :- shortest_path(depends, A, B, _).\n"
    engine = loaded(PACKAGES + rule)
    assert "└─ the shortest path from app to db" in str(engine.why("needs(app, db)"))
    assert engine.why("needs(db, web)").text == (
        "nothing shows that db needs web: "
        "there is no path from db to web along depends: db leads only to libc"
    )
    assert "did you mean libc?" in str(engine.why("shortest_path(depends, app, libk, _)"))
    assert "did you mean app?" in str(engine.why("shortest_path(depends, appp, db, _)"))


def test_a_path_that_a_constraint_rules_out_is_not_denied():
    why = loaded(PACKAGES).why("dif(Path, [app, db]), shortest_path(depends, app, db, Path)")
    assert "there is a path from app to db along depends, but the other conditions" in why.text


def test_an_order_and_a_count_cite_their_first_hundred_edges():
    engine = loaded("spoke(0, N) :- between(1, 130, N).")
    order, (count,) = (
        engine.why("topological_order(spoke, _)"),
        engine.why("top_n(spoke, 1, _)").because,
    )
    for proof in order, count:
        assert (len(proof.because), proof.note) == (100, "30 more are not shown")
    assert count.text == "the count for 0 is 130"


def test_a_variable_of_the_closure_is_open_for_each_edge_also_in_a_proof():
    engine = loaded("line(red, a, b). line(blue, b, c).")
    assert cited(engine.why("shortest_path(line(_), a, c, _)")) == [
        ("red", "a", "b"),
        ("blue", "b", "c"),
    ]
    assert not engine.holds("shortest_path(line(red), a, c, _)")


def test_a_search_asks_only_for_the_edges_that_it_needs():
    engine = loaded("""
        move(N, M) :- assertz(asked(N)), ( M is N + 1 ; M is 2 * N ).
        toll(N, M, M) :- move(N, M).
    """)
    assert rows(engine, "shortest_path(move, 1, 4, Path)") == [([1, 2, 4],)]
    assert rows(engine, "findall(_N, asked(_N), Asked)") == [([1, 2],)]
    assert rows(engine, "once((shortest_path(toll, 1, To, _, Cost), To > 4))") == [(5, 11)]


def test_a_long_ring_needs_no_deep_python_stack():
    engine = loaded("next(N, M) :- between(1, 5000, N), M is N mod 5000 + 1.")
    assert len(engine.why("cyclic_component(next, _)").because) == 5000
    assert "(5,000 edges) is a cycle" in engine.why("topological_order(next, _)").text


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("shortest_path(loose, _, a, _)", "the start of a path must be known"),
        ("shortest_path(loose, a, z, _)", r"still unbound \(an end of the edge from a to _\)"),
        ("cyclic_component(loose, _)", "cyclic_component/2: .* the edge from a to _"),
        ("shortest_path(bad, a, z, _, _)", "a weight of zero or more, found -1 .* from a to b"),
        ("shortest_path(bad, b, z, _, _)", "expected a number, found far .* from b to c"),
        ("shortest_path(bad, c, z, _, _)", r"unbound \(the weight of the edge from c to d\)"),
        ("top_n(loose, -1, _)", "expected an integer that is not negative, found -1"),
        ("shortest_path(bad, a, z, _)", r"unknown predicate bad/2; did you mean bad/3\?"),
    ],
)
def test_bad_input(goal, message):
    engine = loaded("bad(a, b, -1). bad(b, c, far). bad(c, d, _). loose(a, _).")
    with pytest.raises(PrologError, match=message):
        engine.holds(goal)


def test_a_program_keeps_its_own_predicates_of_these_names():
    notes = []
    engine = Engine(notify=notes.append)
    text = """
        go(Path) :- shortest_path(a, b, Path, _), top_n(1, scores, _).
        shortest_path(From, To, [From, To], 1) :- road(From, To).
        top_n(1, scores, [ann]).
        road(a, b).
    """
    engine.load(Source("own.pl", text))
    assert rows(engine, "go(Path)") == [(["a", "b"],)]
    assert engine.why("shortest_path(a, b, _, _)").text == "shortest_path(a, b, [a, b], 1)"
    assert "there is no path" not in str(engine.why("shortest_path(b, a, _, _)"))
    assert (notes, engine.check()) == ([], [])
