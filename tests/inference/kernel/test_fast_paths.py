"""The kernel's fast paths give what the builtins and functions themselves give."""

import random
import re
from fractions import Fraction

import pytest

from inference import PrologError
from inference.builtins.arithmetic.evaluation import evaluate
from inference.kernel.area import COMPILED
from inference.kernel.fast_paths.registry import TABLE
from inference.program import linker

TEXTS = """
    abc banana '' a 'A' ' ' '7' é 'Дом' '[]' [] "abc" "an" "" " a,b, c " ',' "," " " ", "
    12 -3 '12' '-1.5' "2.50" '1.' '0x1F' inf '1e3' 1.5 `abc` `12` [a,b,c] [a|_] [_,_,_]
    [a,98] [_,b] f(x)
"""
COUNTS = "0 1 2 3 6 7 -1 a 1.0"
CLASSES = """
    alpha alnum digit space upper punct csym end_of_line nonsense digit(_) digit(7)
    upper(_) to_lower(_) to_upper(_) xdigit(_) paren(_) upper(a) f(_,_)
"""
TERMS = """
    a 'A b' [] '[]' {} - 1 -1 1.5 1.0e20 "s" é f(a,'B') [1,[2]] [a|b] a-1 1-2-3 1-(2-3)
    a-(-1) -(1) -(a) a:b:c (a=b)=c f(a=b) f((a,b)) [a-b,-] a-mod 2*(3+4) 2*3+4 f(:-)
    '$VAR'(1) {a} mod(1,2) f(a)/2 [a]-[b] 'a b'(c) 1.5-2 "s"-a a+'B' 100000000000000000000
    dynamic(a) -(-(1))
"""
TEMPLATES = """'~w' "~a~n" `~q.` '~d' '~s' 'a~nb' '~w~w' '~' '~2f' '~~' '' é~w"""
WRITTEN = """'f(a, [1,2.5])' a '' 'a.' 'f(X,X)' 'a-1' '- 1' mod "1:b" 'f("s")' 'a b' 7 'f('"""
GOALS = "p(_) q(1) write(_) append(_,_,_) nothing user:p(_) m:p(_) 3 (a,b)"
PROPERTIES = "built_in defined dynamic interpreted static number_of_clauses(_) number_of_clauses(1)"
KINDS = {
    "sub_atom/5": [TEXTS, COUNTS, COUNTS, COUNTS, 'a an "na" abc 1'],
    "sub_string/5": [TEXTS, COUNTS, COUNTS, COUNTS, 'a an "na" abc 1'],
    "atom_length/2": [TEXTS, COUNTS],
    "string_code/3": [COUNTS, TEXTS, "97 98"],
    "char_type/2": ["a 'A' '7' ' ' '(' f é 97 0 ab", CLASSES],
    "code_type/2": ["97 65 55 32 40 102 233 a 0 -1", CLASSES],
    "tab/1": [COUNTS],
    "format/1": [TEMPLATES],
    "format/2": [TEMPLATES, "[a] [1] ['B'] [\"s\"] [] [a,1] a [f(x)] [[]] [a|_]"],
    "format/3": [
        "atom(_) string(_) atom(a) codes(_)",
        TEMPLATES,
        "[a] [1] [] [a,1] [1.5] [-0.004]",
    ],
    "term_to_atom/2": ["_ _ _ f(_)" + TERMS, f"{'_ ' * 12} {WRITTEN}"],
    "term_string/2": [TERMS, "_"],
    "predicate_property/2": [GOALS, PROPERTIES],
    "current_predicate/1": ["p/1 q/1 p/2 write/1 append/3 m:p/1 p/_ p/(-1)"],
    **{f"{name}/1": [TERMS] for name in ("write", "writeln", "writeq")},
}
PROGRAM = ":- dynamic q/1. p(1)."


def words(text):
    return re.findall(r"""(?:'[^']*'|"[^"]*"|\S)+""", text.replace("é~w", "'é~w'"))


def outcome(system, goal):
    system.output.seek(0)
    system.output.truncate()
    try:
        found = system.answers(f"G = ({goal}), limit(40, G)")
    except PrologError as error:
        found = error.message
    return re.sub(r"_G\d+", "_", repr((found, system.output.getvalue())))


@pytest.mark.parametrize(
    "indicator", [entry.partition(":")[0] for text in TABLE.values() for entry in text.split()]
)
def test_a_fast_path_changes_nothing(program, monkeypatch, indicator):
    dice, (name, arity) = random.Random(indicator), indicator.split("/")
    kinds = [words(kind) for kind in KINDS.get(indicator, [TEXTS] * int(arity))]
    unbound = 0.0 if "_type" in name or name == "format" else 0.55 if int(arity) > 3 else 0.3

    def argument(place):
        is_free = dice.random() < (unbound if place or int(arity) < 4 else 0)
        return "_" if is_free else dice.choice(kinds[place])

    calls = {", ".join(map(argument, range(int(arity)))) for _ in range(200 if COMPILED else 20)}
    goals = [f"{name}({call})" if call else name for call in sorted(calls)]
    quick = [outcome(system, goal) for system in [program(PROGRAM)] for goal in goals]
    monkeypatch.setattr(linker, "fast_path", lambda key: None)
    plain = [outcome(system, goal) for system in [program(PROGRAM)] for goal in goals]
    assert dict(zip(goals, quick, strict=True)) == dict(zip(goals, plain, strict=True))


NUMBERS = [0, 1, -1, 7, -12, 2**53 + 1, 0.0, -0.0, 0.5, -0.5, 1.0, 2.5, -2.5, 1e15 + 0.5, 1e308]
NUMBERS += [
    Fraction(5, 2),
    Fraction(-5, 2),
    Fraction(-1, 3),
    Fraction(8, 3),
    Fraction(3**50, 2**70),
]
UNARY = "sqrt exp log sin cos tan atan float - + abs sign \\ msb"
UNARY += " round integer truncate floor ceiling"


@pytest.mark.parametrize(
    ("name", "arity"),
    [(name, 1) for name in UNARY.split()]
    + [(name, 2) for name in ("+", "-", "*", "mod", "/", "**", "min", "max", "gcd")],
)
def test_a_function_in_the_kernel_is_the_hosts(program, name, arity):
    engine = program().engine

    def result(work, *values):
        try:
            return repr(work(*values))
        except PrologError as error:
            return repr(error.term.args[0])

    def in_kernel(*values):
        return next(engine.query("_F =.. Parts, X is _F", {"Parts": [name, *values]}))["X"]

    for values in [
        (left, right)[:arity] for left in NUMBERS for right in NUMBERS[: 20**arity // 20]
    ]:
        assert result(in_kernel, *values) == result(evaluate, engine.runtime, name, values), values


def test_large_integers_are_pythons(program):
    dice, engine = random.Random(1), program().engine
    sizes = (0, 1, 31, 32, 59, 60, 61, 63, 64, 71, 72, 95, 96, 128, 300)
    edges = [(1 << bits) + nudge for bits in sizes for nudge in (-1, 0)]
    numbers = [*edges, *(dice.getrandbits(bits) for bits in sizes), -5, -(1 << 70)]
    goal = "member(A, Ns), member(B, Ns), B > 0, S is A + B, D is A - B, P is B * A, M is A mod B"
    for found in engine.query(f"{goal}, Q is abs(A) // B", {"Ns": numbers}):
        a, b = found["A"], found["B"]
        expected = [a + b, a - b, a * b, a % b, abs(a) // b]
        assert [found[name] for name in "SDPMQ"] == expected
    sums = [[a, b, a + b, a * b] for a in numbers for b in numbers]
    assert not list(
        engine.query("member([A, B, S, P], L), \\+ (S is A + B, P is A * B)", {"L": sums})
    )


def test_what_waits_to_be_written_keeps_its_place(program):
    system = program()
    seen = []
    system.engine.define("look", 0, lambda: not seen.append(system.output.getvalue()))
    system.holds("write(a), look, with_output_to(string(_), write(b)), write(c), format('~t~4|d')")
    assert (seen, system.output.getvalue()) == (["a"], "ac  d")


def test_an_asserted_rule_means_the_same_before_and_after_it_is_compiled(program):
    system = program()
    system.holds("assert((first(X) :- member(X, [1, 2]), X > 0, !)), assert(first(3))")
    assert system.answers("between(1, 80, _), first(X)") == ["1"] * 80
