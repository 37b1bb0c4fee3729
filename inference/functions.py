"""The arithmetic functions, on Python numbers. The kernel does the common cases itself."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from inference.errors import evaluation_error, indicator, resource_error, type_error
from kb.terms import Number, String, Term

if TYPE_CHECKING:
    from inference.runtime import Runtime

MAX_BITS = 1 << 26  # of an integer; Python cannot be interrupted while it makes one


def _divide(left: Number, right: Number) -> Number:
    if isinstance(left, int) and isinstance(right, int) and right and left % right == 0:
        return left // right
    return left / right


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _shift(value: int, places: int) -> int:
    if value and places > MAX_BITS:
        raise resource_error("memory")
    return value << places if places >= 0 else value >> -places


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, int) and isinstance(exponent, int):
        if abs(base) > 1 and exponent * base.bit_length() > MAX_BITS:
            raise resource_error("memory")
        return base**exponent  # type: ignore[no-any-return]
    return math.pow(base, exponent)


ON_INTEGERS: dict[tuple[str, int], Callable[..., Number]] = {
    ("//", 2): _quotient,
    ("mod", 2): operator.mod,
    ("rem", 2): lambda left, right: left - right * _quotient(left, right),
    ("div", 2): operator.floordiv,
    ("gcd", 2): math.gcd,
    ("<<", 2): _shift,
    (">>", 2): lambda value, places: _shift(value, -places),
    ("/\\", 2): operator.and_,
    ("\\/", 2): operator.or_,
    ("xor", 2): operator.xor,
    ("\\", 1): operator.invert,
}
ON_NUMBERS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): _divide,
    ("**", 2): _power,
    ("^", 2): _power,
    ("min", 2): min,
    ("max", 2): max,
    ("-", 1): operator.neg,
    ("+", 1): operator.pos,
    ("abs", 1): abs,
    ("sign", 1): lambda value: type(value)((value > 0) - (value < 0)),
    ("float", 1): float,
    ("integer", 1): lambda value: int(math.copysign(math.floor(abs(value) + 0.5), value)),
    ("round", 1): lambda value: int(math.copysign(math.floor(abs(value) + 0.5), value)),
    ("truncate", 1): math.trunc,
    ("floor", 1): math.floor,
    ("ceiling", 1): math.ceil,
    ("sqrt", 1): math.sqrt,
    ("exp", 1): math.exp,
    ("log", 1): math.log,
}
CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}


def evaluate(runtime: "Runtime", name: str, arguments: Sequence[Term]) -> Number:
    """Apply a function to numbers."""
    key = name, len(arguments)
    if key in ON_INTEGERS:
        for argument in arguments:
            if not isinstance(argument, int):
                raise type_error("integer", argument)
    function = ON_INTEGERS.get(key) or ON_NUMBERS.get(key)
    if function is None:
        raise type_error("evaluable", indicator(*key))
    try:
        value: Number = function(*arguments)
    except ZeroDivisionError:
        raise evaluation_error("zero_divisor") from None
    except OverflowError:
        raise evaluation_error("float_overflow") from None
    except ValueError:
        raise evaluation_error("undefined") from None
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def evaluate_leaf(runtime: "Runtime", term: Term) -> Number:
    """Return the value of an atom, a string or a list in an expression."""
    match term:
        case str() if term in CONSTANTS:
            return CONSTANTS[term]
        case String(text) if len(text) == 1:
            return ord(text)
        case [int(code)]:
            return code
    raise type_error("evaluable", indicator(term, 0) if isinstance(term, str) else term)
