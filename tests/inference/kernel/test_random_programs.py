"""Seeded random programs give SWI-Prolog's answers, in its order."""

import random
import subprocess

import pytest

PROGRAMS = 120  # of each kind
GOALS = 5  # for each program
ATOMS = ["a", "b", "c", "[]", "0", "1", "2", "2.5", '"s"', "100000000000000000000"]
KINDS = ["pure", "cut", "negation", "updates", "exceptions", "waiting"]
# Each program's goals are run by this, in both systems. A cyclic answer has no one spelling.
DRIVER = """
show(Goal) :-
    \\+ \\+ ( catch(findall(Goal, Goal, All), Ball, All = Ball),
            (  acyclic_term(All)
            -> plain(All, Plain), term_variables(Plain, Free), count(Free, 0), writeq(Plain)
            ;  write(cyclic)
            ),
            nl ).
plain(error(Formal, _), Name) :- !, functor(Formal, Name, _).
plain(Term, Plain) :- copy_term_nat(Term, Plain).
count([], _).
count([v(Number)|Rest], Number) :- Next is Number + 1, count(Rest, Next).
"""
# Programs that SWI-Prolog finds long are left out. It must keep unifications where they stand.
ORACLE = """
:- set_prolog_flag(optimise_unify, false).
:- use_module(library(lists)), use_module(library(dif)).
short(Goal) :-
    with_output_to(string(Text), call_with_inference_limit(show(Goal), 3000, Outcome)),
    (  ( Outcome == inference_limit_exceeded ; sub_string(Text, _, _, _, inference_limit) )
    -> writeln(long)
    ;  write(Text)
    ).
"""


class Writer:
    """Predicates call only earlier ones, so every search ends."""

    def __init__(self, seed, kind):
        self.random = random.Random(f"{kind}{seed}")
        self.kind = kind
        self.prefix = f"p{seed}_"
        self.known = []
        self.store = f"{self.prefix}store"

    def variable(self):
        return self.random.choice("ABCDE")

    def term(self, depth=2):
        pick = self.random.random()
        if pick < 0.5:
            return self.variable()
        if pick < 0.78 or depth == 0:
            return self.random.choice(ATOMS[: self.random.choice([3, 3, 10])])
        parts = [self.term(depth - 1) for _ in range(2)]
        return self.random.choice(["f({})", "g({}, {})", "[{}|{}]", "[{}, {}]"]).format(*parts)

    def call(self):
        name, arity = self.random.choice(self.known)
        terms = [self.term(self.random.choice([0, 0, 1])) for _ in range(arity)]
        return f"{name}({', '.join(terms)})"

    def simple(self):
        term, variable = self.term, self.variable
        makers = [self.call] * 5 * bool(self.known) + [
            lambda: f"{variable()} = {term()}",
            lambda: f"member({variable()}, [{term(1)}, {term(1)}])",
        ]
        if self.kind != "pure":
            makers += [
                lambda: "!",
                lambda: f"{self.random.choice(['var', 'nonvar', 'atom', 'atomic'])}({variable()})",
                lambda: f"{variable()} {self.random.choice(['==', chr(92) + '=='])} {term(1)}",
            ]
        if self.kind in ("negation", "waiting"):
            makers += [lambda: f"{variable()} \\= {term(1)}"]
        if self.kind == "waiting":
            makers += [lambda: f"dif({variable()}, {term(1)})"] * 3
        if self.kind == "updates":
            for verb in ("assertz({})", "asserta({})", "retract({})", "{}", "{}"):
                makers.append(lambda verb=verb: verb.format(f"{self.store}({term(0)}, {term(1)})"))
        if self.kind == "exceptions":
            makers += [
                lambda: f"throw(ball({term(0)}))",
                lambda: f"between(1, 3, {variable()})",
                lambda: f"( integer(A) -> {variable()} is A * 2 - 1 ; true )",
            ]
        return self.random.choice(makers)()

    def goal(self, depth):
        forms = ["({} ; {})"]
        if self.kind != "pure":
            forms += ["({} -> {} ; {})", "({} -> {})", "call(({}))", "once(({}))"]
        if self.kind not in ("pure", "cut"):
            forms += ["\\+ ({})", "({} *-> {} ; {})", f"findall({self.term(1)}, ({{}}), E)"]
        if self.kind == "exceptions":
            forms += [f"catch(({{}}), ball({self.term(0)}), ({{}}))"] * 4
        if depth == 0 or self.random.random() < 0.65:
            return self.simple()
        return self.random.choice(forms).format(*(self.body(depth - 1, 2) for _ in range(3)))

    def body(self, depth, most):
        return ", ".join(self.goal(depth) for _ in range(self.random.randint(1, most)))

    def program(self):
        lines = [f":- dynamic {self.store}/2.", f"{self.store}(a, b).", f"{self.store}(b, c)."]
        for number in range(4):
            name, arity = f"{self.prefix}{number}", self.random.randint(1, 3)
            for _ in range(self.random.choice([2, 3, 12] if number == 0 else [1, 2, 3])):
                head = f"{name}({', '.join(self.term() for _ in range(arity))})"
                fact = number == 0 or self.random.random() < 0.2
                lines.append(f"{head}." if fact else f"{head} :- {self.body(2, 3)}.")
            self.known.append((name, arity))
            self.known = self.known[-2:] if number else self.known
        goals = [self.call() for _ in range(3)] + [f"({self.body(2, 3)})", f"{self.store}(_, _)"]
        return "\n".join([*lines, *(f":- show({goal})." for goal in goals), ""])


@pytest.mark.parametrize("kind", KINDS)
def test_answers_and_their_order_are_swi_prologs(kind, swipl, program, tmp_path):
    texts = [Writer(seed, kind).program() for seed in range(PROGRAMS)]
    path = tmp_path / "programs.pl"
    path.write_text(ORACLE + DRIVER + "".join(texts).replace(":- show(", ":- short("))
    command = [swipl, "-q", "-g", "halt", str(path)]
    lines = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.splitlines()
    assert len(lines) == GOALS * PROGRAMS
    results = [lines[start : start + GOALS] for start in range(0, len(lines), GOALS)]
    cases = [case for case in zip(texts, results, strict=True) if "long" not in case[1]]
    assert len(cases) > 0.6 * PROGRAMS
    assert sum(line != "[]" for _, expected in cases for line in expected) > 2.5 * len(cases)
    for collect_every in (0, 1):
        system = program(DRIVER + "".join(text for text, _ in cases), collect_every)
        found = system.output.getvalue().splitlines()
        for number, (text, expected) in enumerate(cases):
            assert found[GOALS * number : GOALS * (number + 1)] == expected, text
