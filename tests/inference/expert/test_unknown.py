"""What an interview concludes holds however its open questions might have been answered."""

import itertools
import random

import pytest

from hornbook import Engine
from kb.sources import Source

THINGS = "abcd"
SHAPES = [
    "({}, {})",
    "({}, {})",
    "({} ; {})",
    "\\+ {}",
    "({} -> {} ; {})",
    "({} *-> {} ; {})",
    "once({})",
    "catch({}, _, fail)",
    "forall({}, {})",
    "findall(x, {}, [])",
    "\\+ \\+ (member(X, [a, b]), has(X), {})",
    "\\+ \\+ ((member(X, [c, d]), has(X)) -> X == d)",
    "exclude(has, [a, c], [_])",
    "\\+ \\+ (aggregate_all(count, (member(X, [a, b, d]), has(X)), N), N < 2)",
    "\\+ \\+ (size(S), S > 1)",
    "\\+ \\+ (size(S), (S == 1 -> {} ; {}))",
]


def random_body(rng, level, depth):
    if depth == 0 or rng.random() < 0.25:
        below = [f"p{n}({value})" for n in range(level) for value in ("1", "2", "_")]
        return rng.choice([f"has({thing})" for thing in THINGS] * 2 + below)
    shape = rng.choice(SHAPES)
    return shape.format(*(random_body(rng, level, depth - 1) for _ in range(shape.count("{}"))))


def random_rules(rng):
    return "".join(
        f"p{level}({rng.randint(1, 3)}) :- {random_body(rng, level, 2)}"
        f"{rng.choice(['', '', '', ', !', ', !, ' + random_body(rng, level, 0)])}.\n"
        for level in range(3)
        for _ in range(3)
    )


@pytest.fixture(scope="module")
def engines():
    asking = ':- askable(has(_), "~w?").\n:- askable(size(_), "Size?", number(1, 2)).'
    stated = (
        "has(X) :- nb_getval(world, Has-_), memberchk(X, Has). size(S) :- nb_getval(world, _-S)."
    )
    return [Engine(Source("base.pl", text), notify=lambda _: None) for text in (asking, stated)]


def worlds(answers):
    given = {question.text: value for question, value in answers if value is not None}
    choices = [[given[f"{t}?"]] if f"{t}?" in given else [True, False] for t in THINGS]
    for *has, size in itertools.product(*choices, [given["Size?"]] if "Size?" in given else [1, 2]):
        yield [*itertools.compress(THINGS, has)], size


@pytest.mark.parametrize("seed", range(20))
def test_conclusions_agree_with_plain_prolog_in_every_possible_world(engines, seed):
    rng, (asking, plain) = random.Random(seed), engines
    rules = Source("rules.pl", random_rules(rng))
    asking.load(rules)
    plain.load(rules)
    for doubt in (0, 0.3, 0.3, 0.6):
        interview = asking.interview("p2(_)")
        for question in interview:
            assert question not in dict(interview.answers)
            if rng.random() < doubt:
                interview.unknown()
            else:
                interview.answer(rng.choice([True, False] if question.kind == "yes_no" else [1, 2]))
        sure = {each.term.args[0] for each in interview.conclusions}
        unsure = {each.term.args[0] for each in interview.undecided}
        assert all(each.hangs_on for each in interview.undecided)
        assert doubt or not unsure
        for has, size in worlds(interview.answers):
            found = plain.ask("nb_setval(world, _H-_S), p2(X)", _H=has, _S=size)
            assert sure <= {each["X"] for each in found} <= sure | unsure, (rules.text, has, size)
