"""Random recursive programs give SWI-Prolog's answers where it ends, and each once where not."""

import random
import subprocess

import pytest

from inference import Limits, WhyNot
from tests.inference.conftest import Program

LIMITS = Limits(inferences=20_000_000)
BODIES = [
    "{e}(X, Y)",
    "{e}(X, Z), {p}(Z, Y)",
    "{e}(X, Z), {p}(Z, Y)",
    "{e}(X, Z), {p}(Z, Y), X \\== Y",
    "{e}(X, Z), {p}(Z, W), {e}(W, Y)",
    "{e}(X, Z), ( {p}(Z, Y) ; {e}(Z, Y) )",
    "{e}(X, Z), dif(Z, Y), {p}(Z, Y)",
    "{e}(X, Z), ( odd(Z) -> {p}(Z, Y) ; Y = Z )",
    "{e}(X, Z), \\+ odd(Z), {p}(Z, Y)",
    "{e}(X, Z), {p}(Z, W), {p}(W, Y)",
]
LOOPING_BODIES = ["{p}(X, Z), {e}(Z, Y)", "{p}(Y, X)"]
# An interpreter finds out whether a call leads to a variant of itself. If not, SWI-Prolog runs it.
EVERY_ANSWER = """
    ask(M, G) :-
        Search = call_with_inference_limit(\\+ (solve(M, G, []), fail), 200000, End),
        catch(Search, loops, End = loops),
        ( memberchk(End, [!, true]) -> findall(G, M:G, Found), print(Found) ; print(End) ), nl.
    solve(M, (A, B), Above) :- !, solve(M, A, Above), solve(M, B, Above).
    solve(M, (If -> A ; B), Above) :- !, ( M:If -> solve(M, A, Above) ; solve(M, B, Above) ).
    solve(M, (A ; B), Above) :- !, ( solve(M, A, Above) ; solve(M, B, Above) ).
    solve(M, G, Above) :-
        (   functor(G, Name, 2), memberchk(Name, [p, q, r])
        ->  copy_term_nat(G, Copy), numbervars(Copy, 0, _),
            ( memberchk(Copy, Above) -> throw(loops) ; clause(M:G, B), solve(M, B, [Copy|Above]) )
        ;   M:G
        ).
"""


def in_swipl(swipl, folder, programs, line):
    """Load each text as a module, and return what a goal prints for each of its questions."""
    main = [line]
    for number, (text, goals) in enumerate(programs):
        (folder / f"m{number}.pl").write_text(f":- module(m{number}, []).\n{text}\n")
        main += [f":- use_module(m{number}).", *(f":- ask(m{number}, ({x}))." for x in goals)]
    (folder / "main.pl").write_text("\n".join(main))
    command = [swipl, "-q", "-g", "halt", folder / "main.pl"]
    printed = iter(subprocess.run(command, capture_output=True, text=True).stdout.splitlines())
    return [[next(printed) for _ in goals] for _, goals in programs]


def printed(system, goal):
    system.output.seek(0)
    system.output.truncate()
    assert system.holds(goal)
    return system.output.getvalue()


def pure_program(seed):
    """Return a program with up to three recursive predicates, and goals. Half have no cycle."""
    choose = random.Random(seed)
    size, is_acyclic = choose.choice((4, 7, 9)), seed % 2
    facts = [f"odd({n})." for n in range(1, size, 2)]
    for name in "ef":
        pairs = [(n, n + step) for n in range(size) for step in (1, 2) if choose.random() < 0.8]
        pairs += [(choose.randrange(size), choose.randrange(size))] * (not is_acyclic)
        facts += [f"{name}{pair}." for pair in choose.sample(pairs, len(pairs))]
    names, rules = "pqr"[: choose.randint(1, 3)], []
    for name in names:
        forms = BODIES + LOOPING_BODIES * (not is_acyclic)
        bodies = [BODIES[0], *choose.sample(forms, choose.randint(1, 2))]
        calls = [name, choose.choice(names)]
        for body in choose.sample(bodies, len(bodies)):
            filled = body.format(e=choose.choice("ef"), p=choose.choice(calls))
            rules.append(f"{name}(X, Y) :- {filled}.")
        rules.append(f"{name}(X, Y) :- e(X, Y), {name}(Y, Y), fail.")
    arguments = ["0, _", "_, _", f"0, {size}", f"{size - 2}, _", "_, 3"]
    return "\n".join(facts + rules), [f"{x}({y})" for x in names for y in arguments]


@pytest.mark.parametrize(("seeds", "collect_every"), [(range(30), 0), (range(30, 34), 500)])
def test_random_pure_programs_have_one_meaning(swipl, tmp_path, seeds, collect_every):
    made = [*map(pure_program, seeds)]
    standard = in_swipl(swipl, tmp_path, made, EVERY_ANSWER)
    assert "loops" in {each for lists in standard for each in lists}
    for (text, goals), lists in zip(made, standard, strict=True):
        system, asked = Program(text, collect_every, limits=LIMITS), {}
        tabled = Program(":- table p/2, q/2, r/2.\n" + text)
        for goal, expected in zip(goals, lists, strict=True):
            as_set = f"G = {goal}, aggregate_all(set(G), G, L), print(L)"
            assert printed(system, as_set) == printed(tabled, as_set), (text, goal)
            if expected == "inference_limit_exceeded":
                continue
            ask = f"G = {goal}, findall(G, G, L), print(L)"
            found = asked[ask] = printed(system, ask)
            distinct = printed(system, f"G = {goal}, findall(G, distinct(G), L), print(L)")
            assert found == (distinct if expected == "loops" else expected), (text, goal)
            assert system.holds(f"list_to_set({found}, {distinct})"), (text, goal)
            if len(found) < 500:
                assert system.engine.why(f"G = {goal}, findall(G, G, {found})"), (text, goal)
        other = Program(text, limits=LIMITS)
        for ask in reversed(asked):
            assert printed(other, ask) == asked[ask], (text, ask)


def test_what_is_firm_beside_a_blank_holds_for_every_filling():
    firm_answers = 0
    for seed in range(16):
        text = ":- dynamic e/2.\n" + pure_program(seed)[0]
        system = Program(text, limits=LIMITS)
        system.engine.tell("e", 1, None)
        filled = [Program(f"{text}\ne(1, {value}).", limits=LIMITS) for value in (0, 3, 99)]
        for goal in ("p(0, X)", "p(X, 3)", "member(X, [0, 2]), \\+ p(X, 99)"):
            firm = set(system.answers(f"distinct(({goal}))"))
            firm_answers += len(firm)
            assert not (firm and isinstance(system.engine.why(goal), WhyNot)), (text, goal)
            for other in filled:
                assert firm <= set(other.answers(f"distinct(({goal}))")), (text, goal)
    assert firm_answers > 50


def grammar(seed):
    """Return a grammar that is not left-recursive, and goals that generate and parse with it."""
    choose, names, rules = random.Random(seed), ["s", "t", "u"], []
    for place, name in enumerate(names):
        lower = [*names[place + 1 :], "[a]", "[b]", '"c"']
        rules.append(f"{name} --> {choose.choice([*lower[-3:], '[a], [b]'])}.")
        for _ in range(choose.randint(1, 2)):
            rest = choose.choices([*names, "[a]", "[]"], k=choose.randint(1, 2))
            rules.append(f"{name} --> {', '.join([choose.choice(lower), *rest])}.")
    goals = ["phrase(s, _)", "phrase(t, [a|_])", "phrase(s, [a, b, a, a, b, a], _)"]
    return "\n".join(rules), [*goals, "length(L, 4), phrase(s, L)"]


def list_program(seed):
    """Return rules that make lists through helpers, so that no head shows it."""
    choose = random.Random(seed)
    helpers = "put(X, L, [X|L]). item(a). item(b). item(a). same(X, X)."
    steps = [
        "item(X), put(X, M, L), p(M)",
        "p(M), item(X), put(X, M, L)",
        "p(M), item(X), L = [X|M]",
        "same(L, [X|M]), p(M), member(X, [a, b])",
        "q(M), put(c, M, L)",
    ]
    rules = ["p([]).", *(f"p(L) :- {step}." for step in choose.sample(steps, 2))]
    rules += ["q([d]).", f"q(L) :- {choose.choice(steps)}."]
    return "\n".join([helpers, *rules]), ["p(_)", "q(_)"]


WEATHER = """thing --> "rain". thing --> quality, " ", thing.
    quality --> "cold". quality --> "very ", quality."""


def test_grammars_and_list_programs_give_swi_prologs_first_answers(swipl, tmp_path):
    made = [make(seed) for make in (grammar, list_program) for seed in range(20)]
    made.append((WEATHER, ["phrase(thing, _)"]))
    line = """ask(M, G) :- call_with_inference_limit(findall(G, limit(20, M:G), L), 50000, R),
        ( R == inference_limit_exceeded -> print(long) ; numbervars(L, 0, _), print(L) ), nl."""
    compared = 0
    for (text, goals), lists in zip(made, in_swipl(swipl, tmp_path, made, line), strict=True):
        system = Program(text, limits=LIMITS)
        for goal, expected in zip(goals, lists, strict=True):
            if expected != "long":
                ask = f"G = ({goal}), findall(G, limit(20, G), All), numbervars(All, 0, _)"
                assert printed(system, ask + ", print(All)") == expected, (text, goal)
                compared += 1
    assert compared > 100
