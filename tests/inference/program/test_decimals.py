"""Exact decimals, against Python's decimal and fractions."""

import json
import random
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from inference import Engine
from inference.errors import PrologError
from inference.tools.editing.saving import Saver
from inference.tools.editing.workspace import Workspace
from kb.data_values import to_json
from kb.json_text import json_line
from kb.numerals import DecimalFraction, parse_numeral, show_number, write_number
from kb.sources import Source

EXACT = ":- set_prolog_flag(decimals, exact).\n"
WIDE = Context(prec=200)


def amounts(count):
    """Yield decimals of every length around those at which the kernel hands over to Python."""
    chance = random.Random(8)
    for _ in range(count):
        digits = chance.choice([-1, 1]) * (2 ** chance.randrange(66) + chance.randrange(-1, 300))
        yield Decimal(digits).scaleb(-chance.choice([0, 1, 2, 2, 3, 5, 9]), WIDE)


def plain(amount):
    return f"{amount.normalize(WIDE):f}" if amount else "0"


def test_a_decimal_is_read_and_written_with_all_its_figures():
    for amount in map(WIDE.abs, amounts(500)):
        value = parse_numeral(f"{amount:f}", exact=True)
        assert value == Fraction(amount)
        assert write_number(DecimalFraction(value)) == plain(amount)


def test_arithmetic_is_exact(program):
    values = [*map(Fraction, amounts(1500))]
    pairs = [(a, b) for a, b in zip(values, values[1:] + values, strict=False) if b]
    pairs += [(a, a) for a in values[:100] if a]
    rules = program(EXACT)
    for a, b in pairs:
        rules.engine.tell("case", a, b, [a + b, a - b, a * b, a / b], (a > b) - (a < b))
    # Unification compares the boxes, so it also shows that each value has one form.
    check = """case(A, B, Values, Order), S is A + B, D is A - B, P is A * B, Q is A / B,
        (A < B -> O = -1 ; A =:= B -> O = 0 ; O = 1), Values-Order"""
    assert rules.answers(f"{check} \\= [S, D, P, Q]-O") == []
    assert rules.answers(f"aggregate_all(count, ({check} = [S, D, P, Q]-O), {len(pairs)})")


@pytest.mark.parametrize(
    ("function", "mode"), [("round", ROUND_HALF_UP), ("round_half_even", ROUND_HALF_EVEN)]
)
def test_rounding_to_places(program, function, mode):
    cases = [*amounts(60), *(Decimal(number) / 1000 for number in range(-45, 50, 5)), Decimal(250)]
    listed = ", ".join(f"{each:f}" for each in cases)
    found = program(EXACT).answers(
        f"member(_A, [{listed}]), member(_P, [2, 0, -2]), R is {function}(_A, _P)"
    )
    assert found == [
        plain(each.quantize(Decimal(1).scaleb(-places), mode, WIDE))
        for each in cases
        for places in (2, 0, -2)
    ]


@pytest.mark.parametrize(
    ("value", "shown", "data"),
    [
        ("250/3", "83.333333...", "83.33333333333333333333"),
        ("-2/3", "-0.666666...", "-0.66666666666666666667"),
        ("1/30000", "0.0000333333...", "0.000033333333333333333333"),
        ("1/10000000", "0.0000001", "0.0000001"),
        ("1234567890123456789.01", "1234567890123456789.01", "1234567890123456789.01"),
    ],
)
def test_a_decimal_for_a_person_and_for_a_program(value, shown, data):
    number = DecimalFraction(value)
    assert show_number(number) == shown
    line = json_line({"X": to_json([number, "é"])})
    assert line == f'{{"X": [{data}, "é"]}}'
    assert json.loads(line, parse_float=Decimal)["X"][0] == Decimal(data)


@pytest.mark.parametrize(
    ("goal", "output"),
    [
        ("X is 0.1 + 0.2, write(X - -0.50)", "0.3- -0.5"),
        ("X is 1000 / 12, write(X), nl, writeq(X), nl, print(0.25)", "83.333333...\n250r3\n0.25"),
        ("X is 1000 / 12 * 12, write(X)", "1000"),
        ("X is 10 ** -2, write(X)", "0.01"),
        (
            "format('~w ~a ~2f ~d ~D ~2d', [1.5, 1.5, 2.675, 12.5, 1200.5, 12.5])",
            "1.5 1.5 2.68 12.5 1,200.5 0.125",
        ),
        ("format('~d ~2f', [1300 * 0.35, 1000 / 12])", "455 83.33"),
        ("atomic_list_concat(['£', 12.50], A), atom_length(0.35, N), write(A/N)", "£12.5/4"),
        ("atom_number('0.35', X), X == 0.35, atom_number(A, X), writeq(A)", "'0.35'"),
        (
            "X is 1 / 3, number_codes(X, C), number_codes(Y, C), X == Y, name(Z, `0.1`), writeq(Z)",
            "0.1",
        ),
        (
            "X is 1 / 3, term_to_atom(f(X, 0.5), A), term_to_atom(T, A), T == f(X, 0.5), write(A)",
            "f(1r3,0.5)",
        ),
        ("phrase(float(X), `2.0`), phrase(number(Y), `0.1`), Y == 0.1, write(X)", "2.0"),
        ("write_canonical([0.35, 0.35e0])", "[7r20,0.35e0]"),
        ("X is round(2.675e0, 2), float(X), write(X)", "2.68"),
        (
            "sum_list([0.1, 0.2, 0.3], S), aggregate_all(sum(X), member(X, [S, 0.1]), T), write(T)",
            "0.7",
        ),
        (
            "call_with_time_limit(9.5, current_prolog_flag(decimals, V)), write(V)",
            "exact",
        ),
        ("set_prolog_flag(prefer_rationals, false), X is 1 / 3, write(X)", "0.3333333333333333"),
    ],
)
def test_a_goal_writes_decimals(program, goal, output):
    rules = program(EXACT)
    assert rules.holds(goal)
    assert rules.output.getvalue() == output


def test_proofs_and_messages_show_decimals(program):
    engine = program(f"{EXACT}ok(Rent, Pay) :- Rent =< Pay * 0.35.").engine
    assert "455 =< 1300*0.35" in str(engine.why("ok(455, 1300)"))
    assert "455.01 =< 455 is false" in str(engine.why("ok(455.01, 1300)"))
    assert "ok(455.01, 1300)" in str(engine.why("ok(455.01, 1300)"))
    with pytest.raises(PrologError, match=r"expected an integer, found 0\.35"):
        list(engine.ask("X is 7 mod 0.35"))


def test_a_program_that_does_not_ask_has_floats(program):
    found = program().answers("A is 1300 * 0.35, B is 1 / 4, C is 1r4, atom_number('2.0', D)")
    assert found == ["454.99999999999994, 0.25, 1r4, 2.0"]


TOLD = "assertz(v(0.35)), _X is 1 / 3, assertz(v(_X)), assertz(v(0.5e0)), asserta(v(-1.25))"
SAME = "findall(_V, v(_V), _L), append([-5r4|_], [7r20, 1r3, 0.5e0], _L)"


def test_a_listing_reads_back(program):
    rules = program(EXACT)
    assert rules.holds(f"{TOLD}, listing(v)")
    assert "v(0.35)" in rules.output.getvalue()
    assert program(rules.output.getvalue()).holds(SAME)


@pytest.mark.parametrize("before", ["", "v(2.5).\nw(2.5).\n", f"w(2.5).\n{EXACT}v(2.5).\n"])
def test_a_saved_file_reads_back(tmp_path, before):
    path = tmp_path / "saved.pl"
    path.write_text(f"% Saved by Hornbook, format 1\n{before}")
    engine = Engine(path, Source("exact.pl", EXACT))
    saver = Saver(Workspace(engine.runtime))
    for goal in (TOLD, "assertz(u(0.1))"):
        assert list(engine.ask(goal))
        saver.save(str(path))
    assert "v(0.35)" in path.read_text()
    floats = "w(5r2)" if before else "true"
    for each in (engine, Engine(path)):
        assert len(list(each.ask(f"{SAME}, u(1r10), {floats}"))) == 1
