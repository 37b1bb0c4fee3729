"""What should change no answer changes none, on random programs.

That is a source which has nothing to do with the program, a file that is loaded again as it was,
a question, and a `:save` with a restart.
"""

import random
from contextlib import suppress
from decimal import Decimal

import pytest

from hornbook import Engine, HornbookError

NUMBERS = ["0.1", "0.2", "0.3", "0.35", "0.5", "2", "2.0", "455", "1300", "1.0e-1"]
KEYS = ["a", "b", "c"]
SUMS = ["X + 0.2", "X * 0.35", "X / 2", "X - 0.1", "1 / 2", "sqrt(X)", "X * 3"]
LEVELS = 4  # a predicate calls only those below it, and `reach`
UNRELATED = {
    "prices.csv": "item,price\ntea,£4.20\n",
    "stock.json": '[{"item": "tea", "share": 0.35}]',
    "notes.pl": "note(0.1). :- assertz(seen(2.0)).",
    "broken.pl": ":- set_prolog_flag(decimals, exact).\np0(a, 0.5). a b.",
    "ragged.csv": "a,b\n£1,2\n£3\n",
}


def clause(chance, level):
    key, number, name = chance.choice(KEYS), chance.choice(NUMBERS), f"p{level}"
    if not level or chance.random() < 0.3:
        return chance.choice([f"{name}({key}, {number})", f"{name}(_, {number})"])
    below, other = (f"p{chance.randrange(level)}" for _ in range(2))
    body = chance.choice(
        [
            f"{below}(K, X), V is {chance.choice(SUMS)}",
            f"{below}(K, X), V is {chance.choice(SUMS)}, {other}(_, V)",
            f"{below}(K, V), V {chance.choice(['=<', '>', '=:=', '=='])} {number}",
            f"{below}(K, V), \\+ {other}(K, {number})",
            f"{below}(K, V), float(V)",
            f"K = {key}, {below}(K, V), !",
            f"K = {key}, aggregate_all(count, {below}(K, _), V)",
            f"K = {key}, aggregate_all(sum(X), {below}(_, X), V)",
            f"reach({key}, K), {below}(K, V)",
        ]
    )
    return f"{name}(K, V) :- {body}"


def write_program(chance, folder):
    """Write two rule files that share their predicates, and perhaps a table. Return the sources."""
    declared = ", ".join(f"p{level}/2" for level in range(LEVELS))
    texts = {
        "one.pl": f":- dynamic {declared}.\n:- table reach/2.\nedge(a, b). edge(b, a).\n"
        "reach(X, Y) :- edge(X, Y).\nreach(X, Y) :- reach(X, Z), edge(Z, Y).\n",
        "two.pl": "",
    }
    for name in texts:
        for level in sorted(chance.choices(range(LEVELS), k=6)):
            form = chance.choice(["{}.\n"] * 4 + [":- assertz(({})).\n", ":- asserta(({})).\n"])
            texts[name] += form.format(clause(chance, level))
    if chance.random() < 0.4:
        texts["rows.csv"] = "key,n\n" + "".join(f"{key},{chance.choice(NUMBERS)}\n" for key in KEYS)
        texts["two.pl"] += "p0(K, V) :- rows(K, V).\n"
    for name, text in (texts | UNRELATED).items():
        (folder / name).write_text(text, encoding="utf-8")
    return chance.sample([*texts], len(texts))


GOALS = [f"p{level}(K, V)" for level in range(LEVELS)]
GOALS += [f"p{LEVELS - 1}(_, {number})" for number in NUMBERS] + ["0.1 + 0.2 =:= 0.3"]


def answers(engine):
    found = []
    for goal in GOALS:
        try:
            found.append(repr(list(engine.ask(goal))))
        except HornbookError as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize("seed", range(40))
def test_unrelated_sources_reloads_and_questions_change_no_answer(folder, seed):
    chance = random.Random(seed)
    sources = write_program(chance, folder)
    engine = Engine(*sources, notify=lambda _: None)
    expected = answers(engine)
    assert any(len(each) > 10 for each in expected)
    together = chance.sample(["prices.csv", "stock.json", "notes.pl"], 2) + sources
    assert answers(Engine(*together, notify=lambda _: None)) == expected
    steps = [lambda name=name: engine.load(name) for name in (*UNRELATED, *sources)]
    steps += [
        lambda: list(engine.ask(f"p{LEVELS - 1}(_, V), Y is V * W", W=Decimal("0.35"))),
        lambda: list(engine.ask("prices(_, P), p2(K, _), p1(K, P)")),
        lambda: engine.why("p3(c, V), V > W", W=Decimal(2)),
        lambda: engine.holds("consult(File)", File=chance.choice(sources)),
        lambda: engine.tell("fee", Decimal("1.50")),
    ]
    for step in chance.sample(steps, len(steps)):
        with suppress(HornbookError):
            step()
        assert answers(engine) == expected


@pytest.mark.parametrize("seed", range(25))
def test_a_program_answers_the_same_after_a_save_and_a_restart(folder, hornbook, seed):
    chance = random.Random(seed)
    sources = write_program(chance, folder) + ["prices.csv"] * chance.randrange(2)
    typed = [f":tell {clause(chance, chance.randrange(LEVELS))}" for _ in range(6)]
    typed += [f"{how}(({clause(chance, 0)}))" for how in ("assertz", "asserta", "asserta")]
    typed += [f"asserta(({clause(chance, 2)}))", ":save mine", ":save mine"]
    typed += chance.sample(["set_prolog_flag(decimals, exact)", "true", "true"], 1)
    chance.shuffle(typed)
    asked = "\n".join(["writeln(start)", *GOALS, ""])
    first = hornbook(*sources, stdin="\n".join([*typed, f"{asked}:save mine", ""]))
    again = hornbook(*sources, "mine.pl", stdin=asked)
    assert "V = " in again.out
    assert first.out.partition("start")[2] == again.out.partition("start")[2]
