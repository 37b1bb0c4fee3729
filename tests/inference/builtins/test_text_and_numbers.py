"""What the goal tables cannot compare: additions to SWI-Prolog, limits, chance and time."""

import io
import math
import random
from collections import Counter

import pytest

from inference import Limits
from inference.builtins.arithmetic.evaluation import evaluable
from inference.builtins.arithmetic.integer_functions import root
from inference.errors import LimitError, PrologError
from inference.program.builtin_registry import all_builtins

MODULES = (
    "text_conversion text_join_split char_type term_parsing numbers flags time_and_statistics dates"
)
NUMBERS = "0 1 -1 3 0.0 -2.5 1.0e308 1.0Inf 1.5NaN 1r3 -7r2 1" + "0" * 400 + " -1" + "0" * 30
TERMS = (
    NUMBERS
    + r""" _ _ _ a '' [] "ab" '\x0\' [a,b] [97|_] [a|b] [-1] f(_) ',' '%c%9f%\x0\%' digit(_)
    upper(1) date(1,1,1) date(0,1,1) date(2000,1,1,0,0,1.5NaN,0,-,-) seed(_) state(5) local"""
)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("log2(8)", 3.0),
        ("log(2, 8)", 3.0),
        ("cot(pi / 4)", 1.0),
        ("acot(1)", math.pi / 4),
        ("acoth(2)", math.log(3) / 2),
        ("atan(inf)", math.pi / 2),
        ("erf(1) + erfc(1)", 1.0),
        ("trunc(-2.5)", -2),
        ("max_integer + min_integer", -1),
        ("max_tagged_integer + min_tagged_integer", -1),
        ("sign(cputime) + sign(realtime)", 2),
    ],
)
def test_further_functions(program, expression, value):
    assert float(program().answers(f"X is {expression}")[0]) == pytest.approx(value)


@pytest.mark.parametrize(
    ("goal", "answers"),
    [
        ("text_concat(a, b, X)", ["ab"]),
        ('text_concat(a, "b", X)', ['"ab"']),
        ("text_concat([a], [b], X)", ["[a, b]"]),
        ("text_concat(`a`, X, `ab`)", ["[98]"]),
        ("text_concat(X, _, ab)", ["''", "a", "ab"]),
        ('number_string(X, " 12 ")', ["12"]),
        ("succ_or_zero(3, X), succ_or_zero(0, Y)", ["2, 0"]),
        ("truncate(2.5, X)", ["2"]),
        ("current_prolog_flag(max_integer, X)", [str(2**63 - 1)]),
    ],
)
def test_further_predicates(program, goal, answers):
    assert program().answers(goal) == answers


def test_advice_for_other_systems_loads(program):
    loaded = program(
        ":- encoding(utf8). :- mode(p(+)). :- public p/1. :- volatile p/1. :- nospyall.\n"
        ":- expects_dialect(swi). :- no_style_check(all). :- set_prolog_gc_thread(false). p(1)."
    )
    assert (loaded.answers("p(X)"), loaded.notes) == (["1"], [])


def test_quotes_change_in_one_module(program):
    loaded = program(':- module(m, [p/1]). :- set_prolog_flag(double_quotes, codes). p("a").')
    assert loaded.answers('p(X), Y = "a"') == ['[97], "a"']


def test_a_flag_that_would_be_ignored_is_refused(program):
    with pytest.raises(PrologError, match="use unify_with_occurs_check/2"):
        program().holds("set_prolog_flag(occurs_check, true)")


@pytest.mark.parametrize(
    "goal",
    [
        "_ is 9 ^ 9 ^ 9",
        "_ is 1 << (1 << 70)",
        "_ is 2r3 ** -(10 ** 400)",
        "randseq(10000000000, 10000000000, _)",
    ],
)
def test_absurd_sizes_are_refused(program, goal):
    with pytest.raises(LimitError):
        program().holds(goal)


def test_an_atom_cannot_outgrow_the_memory_limit(program):
    loaded = program("grow(A) :- atom_concat(A, A, B), grow(B).", limits=Limits(memory=1 << 24))
    with pytest.raises(LimitError):
        loaded.holds("grow(a)")


def test_sleep_ends_at_the_time_limit(program):
    with pytest.raises(LimitError, match="time limit"):
        program(limits=Limits(seconds=0.05)).holds("sleep(1000)")


def test_time_and_statistics_report_inferences(program):
    errors = io.StringIO()
    loaded = program(stderr=errors)
    assert loaded.holds("time(forall(between(1, 2000, N), succ(N, _))), statistics")
    counts = [int(line.split()[1].replace(",", "")) for line in errors.getvalue().splitlines()]
    assert 2000 <= counts[0] <= counts[1] <= int(loaded.answers("statistics(inferences, N)")[0])


def test_each_engine_has_its_own_generator(program):
    first, second = (program(":- set_random(seed(7)).") for _ in range(2))
    draws = first.answers("between(1, 5, _), random(X)")
    assert len(set(draws)) == 5
    assert second.answers("between(1, 5, _), random(X)") == draws


@pytest.mark.parametrize(
    ("goal", "outcomes"),
    [
        ("random_between(1, 6, X)", 6),
        ("random(1, 6, X)", 5),
        ("random_member(X, [a, b, c])", 3),
        ("random_select(_, [a, b, c], X)", 3),
        ("random_select(a, X, [b, c])", 3),
        ("random_permutation([a, b, c], X)", 6),
        ("random_subseq([a, b], X, _)", 4),
        ("random_numlist(0.5, 1, 2, X)", 4),
        ("randseq(2, 3, X)", 6),
        ("randset(2, 4, X)", 6),
    ],
)
def test_every_outcome_is_equally_likely(program, goal, outcomes):
    loaded = program(":- set_random(seed(1)).")
    counts = Counter(loaded.answers(f"between(1, {300 * outcomes}, _), {goal}"))
    assert len(counts) == outcomes
    assert all(240 < count < 360 for count in counts.values())


def test_integer_roots_are_exact():
    chance = random.Random(1)
    for _ in range(2000):
        degree, value = chance.randint(1, 12), chance.getrandbits(chance.randint(1, 300))
        assert root(degree, value) ** degree <= value < (root(degree, value) + 1) ** degree


def test_any_numbers_give_a_number_or_a_prolog_error(program):
    loaded = program(f"n(N) :- member(N, [{', '.join(NUMBERS.split())}]).")
    for name, arity in evaluable():
        quoted = loaded.engine.show(name)
        assert loaded.holds(
            f"length(Ns, {arity}), forall(maplist(n, Ns), (F =.. [{quoted}|Ns],"
            "catch((X is F, number(X)), error(E, _), E \\= type_error(evaluable, _))))"
        )


def test_any_arguments_give_answers_or_a_prolog_error(program):
    chance, loaded = random.Random(1), program(stderr=io.StringIO())
    for (name, arity), entry in all_builtins().items():
        module = getattr(entry.function, "__module__", "").rpartition(".")[2]
        if module in MODULES.split() and arity and name != "sleep" and name[0] != "$":
            for _ in range(150):
                goal = f"{name}({', '.join(chance.choices(TERMS.split(), k=arity))})"
                assert loaded.holds(f"catch(ignore({goal}), error(_, _), true)")
