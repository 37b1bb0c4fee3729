"""Arithmetic in pieces gives what Python's own does."""

import math
import random
from fractions import Fraction

import pytest

from kb import big_numbers, numerals


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(big_numbers, "QUICK", 1 << 12)
    monkeypatch.setattr(big_numbers, "LEADING_BITS", 64)
    monkeypatch.setattr(numerals, "QUICK_BITS", 600)


def numbers(seed):
    chance = random.Random(seed)
    while True:
        size = chance.choice([1, 70, 300, 2000, 5000])
        magnitude = chance.choice([chance.getrandbits(size) + 1, 1 << size, (1 << size) - 1])
        yield chance.choice([-1, 1]) * magnitude


@pytest.mark.parametrize("seed", range(40))
def test_each_operation_agrees_with_python(seed):
    a, b, c, *_ = (each for each, _ in zip(numbers(seed), range(3), strict=False))
    assert big_numbers.multiply(a, b) == a * b
    for above in (a, a * b, a * b - 1, a * b + c):
        assert big_numbers.divide(above, b) == divmod(above, b)
    assert big_numbers.gcd(a * c, b * c) == math.gcd(a * c, b * c)
    assert big_numbers.power(a, seed % 6) == a ** (seed % 6)
    assert big_numbers.modular_power(a, seed * 9, abs(b)) == pow(a, seed * 9, abs(b))
    assert big_numbers.ratio(a * c, b * c, Fraction) == Fraction(a, b)
    left, right = Fraction(a, b), Fraction(b, c)
    assert big_numbers.is_less(left, right) == (left < right)
    assert numerals.write_number(a * b) == str(a * b)
    assert numerals.parse_numeral(str(abs(a * b))) == abs(a * b)
