"""On seeded random programs, a why-not says only what is so, and a verdict says what it does."""

import random
import re

import pytest

from inference import Limits
from kb.errors import HornbookError

NAMES = "ann", "bob", "cy", "di"
DOCS = """\
%! knows(?Person, ?Other)
%  Person knows Other.
%! size(?Person, ?Size)
%  The size of Person is Size.
%! colour(?Person, ?Colour)
%  Person is Colour.
%! p0(?Person)
%  Person is fit.
%  @not Person is unfit.
%! p1(?Person)
%  Person is keen.
%! p2(?Person)
%  Person is ready.
%  @working
%! p3(?Person)
%  Person is chosen.
"""
CONDITIONS = [
    "P(X)",
    "P(X)",
    "\\+ Q(X)",
    "knows(X, Y), P(Y)",
    "knows(Y, X), Y \\== X",
    "size(X, N), N > K",
    "size(X, N), M is N * 2, M =< K",
    "knows(X, Y), size(Y, A), size(X, B), A < B",
    "colour(X, red)",
    "colour(X, C), C \\== blue",
    "( Q(X) ; colour(X, blue) )",
    "( Q(X) -> size(X, K) ; P(X) )",
    "Q(X), !",
    "once(Q(X))",
    "call(Q, X)",
    "forall(knows(X, Z), Q(Z))",
    "findall(Z, knows(X, Z), Zs), maplist(Q, Zs)",
    "findall(Z, knows(X, Z), Zs), include(Q, Zs, [_|_])",
    "maplist([W]>>(size(W, S), S < K), [X])",
    "aggregate_all(count, (knows(X, Z), Q(Z)), Count), Count >= 1",
    "setof(Z, knows(X, Z), [_, _|_])",
]


def rules(choose):
    """Return rules for p0 to p3. P is any of them, and Q a lower one or a fact."""
    lines = [":- dynamic tall/1."]
    for level in range(4):
        if is_tabled := choose.random() < 0.3:
            lines.append(f":- table p{level}/1.")
        lower = ["tall", *(f"p{n}" for n in range(level))]
        for _ in range(choose.randint(1, 3)):
            body = []
            for number in range(choose.randint(1, 3)):
                goal = re.sub(
                    r"\b([ABCMNSWYZ]|Zs|Count)\b", rf"\g<1>{number}", choose.choice(CONDITIONS)
                )
                goal = re.sub(r"\bP\b", choose.choice(lower + [f"p{level}"] * 2 * is_tabled), goal)
                goal = re.sub(r"\bQ\b", choose.choice(lower), goal)
                body.append(re.sub(r"\bK\b", str(choose.randint(0, 6)), goal))
            lines.append(f"p{level}(X) :- {', '.join(body)}.")
    return lines


def facts(choose, names):
    lines = [":- dynamic knows/2, size/2, colour/2."]
    lines += [
        f"knows({one}, {two})."
        for one in names
        for two in choose.sample(names, choose.randint(0, 2))
    ]
    lines += [f"size({each}, {choose.randint(0, 6)})." for each in names if choose.random() < 0.8]
    lines += [f"colour({each}, {choose.choice(['red', 'blue', 'grey'])})." for each in names]
    return lines + [f"tall({each})." for each in names if choose.random() < 0.6]


def engine_for(program, seed, names):
    choose = random.Random(seed)
    text = DOCS * (seed % 2) + "\n".join(rules(choose) + facts(choose, names))
    return program(text, limits=Limits(inferences=200_000)).engine, text


def test_what_is_marked_failed_fails_and_what_is_marked_held_holds(program):
    checked = 0
    for seed in range(24):
        engine, text = engine_for(program, seed, NAMES)
        for goal in [f"p{level}({name})" for level in (1, 3) for name in NAMES] + ["p3(_)"]:
            try:
                holds = engine.holds(goal)
            except HornbookError:
                continue
            why_not = engine.explain(goal, every=seed % 3 > 0)
            assert why_not.holds is holds
            if holds:
                continue
            shown = why_not.to_text()
            assert "search for its reasons" not in shown, f"{why_not}\n{text}"
            assert "hold now" not in shown or "!" in text, f"{why_not}\n{text}"
            failed = [node for node in why_not.nodes() if not node.holds]
            for node in {*failed, *(step for each in failed for step in each.because)}:
                is_found = engine.runtime.once(node.goal) is not None
                assert is_found is node.holds, f"{node.written}\n{why_not}\n{text}"
                checked += 1
    assert checked > 600


@pytest.mark.parametrize("every", [False, True])
def test_a_verdict_has_the_same_reasons_with_and_without_its_tree(program, every):
    """Without it, the sentences come from plans that earlier rows have left."""
    names = [f"n{number}" for number in range(25)]
    for seed in range(8):
        engine, text = engine_for(program, seed, names)
        asked = {"each": "colour(X, _)", "every": every}
        whole = engine.verdicts("p3(X)", explain=True, **asked)
        for planned, plain in zip(engine.verdicts("p3(X)", **asked), whole, strict=True):
            assert str(planned) == str(plain), text


def test_the_reasons_of_a_row_with_blanks_hold_however_they_are_filled(program, tmp_path):
    refused = 0
    for seed in range(8):
        choose = random.Random(seed)
        sizes = {name: choose.choice(["", choose.randint(0, 6)]) for name in NAMES} | {"ann": 3}
        table = tmp_path / f"sizes{seed}.csv"
        table.write_text("id,size\n" + "".join(f"{name},{sizes[name]}\n" for name in NAMES))
        known = [each for each in facts(choose, NAMES) if not each.startswith("size(")]
        text = DOCS + "\n".join(rules(choose) + known).replace("size/2, ", "")
        engine = program(f":- load_facts('{table}', row, [key(id)]).\n{text}").engine
        filled = [
            program(
                text
                + "".join(f"\nsize({x}, {sizes[x] if sizes[x] != '' else blank})." for x in NAMES)
            )
            for blank in (0, 2, 9)
        ]
        for verdict in engine.verdicts("p3(X)", each="row(X)", every=True, explain=True):
            assert verdict.verdict != "error", verdict.reasons
            if verdict.verdict == "no":
                refused += 1
                assert "search for its" not in str(verdict.why), f"{verdict.why}\n{text}"
                for node in verdict.why.nodes():
                    if node.holds is False and "_" not in node.written:
                        for system in filled:
                            assert system.engine.runtime.once(node.goal) is None, (
                                f"{verdict.why}\n{text}"
                            )
    assert refused > 8
