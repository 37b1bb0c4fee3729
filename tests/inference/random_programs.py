"""Seeded random programs with cuts, conditions, meta-calls, aggregates, tables and updates."""

import random

NAMES = "abc"
FIXED = [
    ":- dynamic seen/1.",
    ":- table path/2, cost(_, min).",
    "path(X, Y) :- path(X, Z), e(Z, Y).",
    "path(X, Y) :- e(X, Y).",
    "near(X, Y) :- e(X, Y).",
    "near(X, Y) :- e(X, Z), near(Z, Y).",
    "cost(a, 0).",
    "cost(Y, N) :- cost(X, M), e(X, Y), N is M + 1.",
    "each([], _).",
    "each([X|Xs], G) :- call(G, X), each(Xs, G).",
    "e(a, b).",
    "g(a).",
]
# X and Y are the head's. A word in capitals that starts with V is new for each goal, {p} is a
# predicate of two arguments, and {goal} is another of these.
LOOKUPS = ["{p}(X, Y)", "{p}(Y, X)", "{p}(X, V)", "g(X)", "g(Y)", "member(Y, [b, c])", "seen(X)"]
GOALS = [
    *LOOKUPS,
    "X \\== Y",
    "Y = {name}",
    "X \\= {name}",
    "\\+ {lookup}",
    "\\+ ( {goal}, {goal} )",
    "not({lookup})",
    "( {goal} ; {goal} )",
    "( {goal} -> {goal} ; {goal} )",
    "( {goal} -> {goal} )",
    "( {lookup} *-> {goal} ; {goal} )",
    "( X @< Y -> {goal} ; {goal} )",
    "once({lookup})",
    "ignore({lookup})",
    "call({p}, X, Y)",
    "call(( {goal}, !, {goal} ))",
    "catch({lookup}, _, fail)",
    "catch(( {lookup}, throw(up) ), up, {lookup})",
    "maplist({p}(X), [Y, {name}])",
    "include(g, [X, Y, {name}], V)",
    "exclude({p}(X), [a, b], [_|_])",
    "each([X, Y], g)",
    "forall(e(X, V), {p}(V, _))",
    "findall(V, {p}(X, V), [Y|_])",
    "findall(V, ( {p}(X, V), g(V) ), VL, []), length(VL, VN), VN < 2",
    "setof(V, {p}(X, V), VL), last(VL, Y)",
    "bagof(V, e(V, Y), [X|_])",
    "aggregate_all(count, {p}(X, _), VN), VN >= 1",
    "aggregate_all(max(V), cost(_, V), VN), cost(Y, VN)",
    "distinct(X, {p}(X, Y))",
    "limit(2, {p}(X, Y))",
    "path(X, Y)",
    "member(Y, [a, b, c]), once(near(X, Y))",
    "cost(X, V), V > 0",
]
UPDATES = [
    "\\+ seen(X), assertz(seen(X))",
    "retractall(seen(a)), asserta(seen(a))",
    "retract(seen(X))",
]


def program(seed):
    """Return a program's lines, and the names of its predicates. Every third one has updates."""
    choose = random.Random(seed)
    lines, known = [*FIXED], ["e"]
    lines += [f"e({choose.choice(NAMES)}, {choose.choice(NAMES)})." for _ in range(3)]
    lines += [f"g({choose.choice(NAMES)})."]
    numbers = iter(range(10_000))

    def fill(template, depth):
        head, *rest = template.replace("V", f"V{next(numbers)}").split("{")
        for part in rest:
            kind, _, text = part.partition("}")
            if kind in ("p", "name"):
                head += choose.choice(known if kind == "p" else NAMES) + text
            else:
                among = GOALS if kind == "goal" and depth < 2 else LOOKUPS
                head += fill(choose.choice(among), depth + 1) + text
        return head

    for name in ("p1", "p2", "p3"):
        for _ in range(choose.randint(1, 3)):
            among = GOALS + ["!"] * 4 + UPDATES * (2 if seed % 3 == 0 else 0)
            goals = [fill(choose.choice(among), 0) for _ in range(choose.randint(1, 3))]
            lines.append(f"{name}(X, Y) :- member(X, [a, b, c]), {', '.join(goals)}.")
        known.append(name)
    return lines, known[1:]
