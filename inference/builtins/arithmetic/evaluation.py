"""Evaluate an arithmetic function by name, as the flags say, with ISO errors for failures."""

import math
import operator
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from inference.builtins.arithmetic import integer_functions, number_functions
from inference.builtins.date_terms import refuse_comparison
from inference.errors import evaluation_error, indicator, standard_error, type_error
from inference.runtime.argument_checks import need_character
from inference.runtime.runtime import Runtime
from kb.terms import Number, String, Term, compound, split_list

FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    **integer_functions.FUNCTIONS,
    **number_functions.FLOAT_FUNCTIONS,
    **number_functions.FUNCTIONS,
    **number_functions.SELECTIONS,
    **number_functions.ROUNDING_FUNCTIONS,
}
CONSTANTS: dict[str, Number] = {
    "pi": math.pi,
    "e": math.e,
    "inf": math.inf,
    "infinite": math.inf,
    "nan": math.nan,
    "epsilon": sys.float_info.epsilon,
    "max_tagged_integer": (1 << 56) - 1,
    "min_tagged_integer": -(1 << 56),
    "max_integer": (1 << 63) - 1,
    "min_integer": -(1 << 63),
}
READINGS: dict[str, Callable[[Runtime], Number]] = {
    "random_float": lambda runtime: runtime.random.random() or sys.float_info.min,
    "cputime": lambda _: time.process_time(),
    "realtime": lambda _: int(time.time()),
}
# What prefer_rationals does to two integers.
EXACT: dict[str, Callable[..., Number]] = {
    "/": number_functions.quotient,
    "**": number_functions.exact_power,
    "^": number_functions.exact_power,
}
NOT_FUNCTIONS = {
    ("date", 3): "dates are calculated by days_between/3, years_between/3 and date_add/3",
    ("blank", 1): "a cell of a table is empty; test it with number/1 first, "
    "or list its column in required([...])",
}


def evaluable() -> list[tuple[str, int]]:
    """Return the name and arity of every function."""
    return [*FUNCTIONS, ("random", 1), *((name, 0) for name in (*CONSTANTS, *READINGS))]


def evaluate(runtime: Runtime, name: str, arguments: Sequence[Any]) -> Number:
    """Apply a function to numbers."""
    key = name, len(arguments)
    function = FUNCTIONS.get(key)
    if function is None:
        return _evaluate_other(runtime, name, arguments)
    if key in integer_functions.FUNCTIONS:
        for argument in arguments:
            if type(argument) is not int:
                raise type_error("integer", argument)
    elif name in EXACT and runtime.divides_exactly():
        function = EXACT[name] if type(arguments[0]) is type(arguments[1]) is int else function
    elif name == "/" and runtime.db.is_iso and type(arguments[0]) is type(arguments[1]) is int:
        function = operator.truediv
    try:
        value = function(*arguments)
    except ZeroDivisionError:
        value = _infinite(name, arguments)
        if (
            runtime.flags.get("float_zero_div") == "infinity"
            and key not in integer_functions.FUNCTIONS
        ):
            return value
        raise evaluation_error("zero_divisor") from None
    except OverflowError:
        value = _infinite(name, arguments)
    except ValueError:
        value = math.nan
    if isinstance(value, float):
        return (
            value
            if value - value == 0 or key in number_functions.SELECTIONS
            else _checked_non_finite(runtime, value)
        )
    return value if value.denominator != 1 else value.numerator


def _infinite(name: str, arguments: Sequence[Number]) -> float:
    """Return the infinity, with the right sign, for a function whose result overflows."""
    signs = [-1 if number_functions.is_negative(each) else 1 for each in arguments]
    if name in ("**", "^"):
        return math.inf * (signs[0] if arguments[1] % 2 == 1 else 1)
    return math.inf * (math.prod(signs) if name in ("*", "/", "sinh", "float") else 1)


def _checked_non_finite(runtime: Runtime, value: float) -> float:
    """Return a float that is not finite, if the flags allow it."""
    if value != value:
        if runtime.flags.get("float_undefined") != "nan":
            raise evaluation_error("undefined")
    elif runtime.flags.get("float_overflow") != "infinity":
        raise evaluation_error("float_overflow")
    return value


def _evaluate_other(runtime: Runtime, name: str, arguments: Sequence[Number]) -> Number:
    if not arguments:
        return evaluate_leaf(runtime, name)
    if remark := NOT_FUNCTIONS.get((name, len(arguments))):
        formal = compound("type_error", "evaluable", indicator(name, len(arguments)))
        raise standard_error(formal, remark)
    if name != "random" or len(arguments) != 1:
        raise type_error("evaluable", indicator(name, len(arguments)))
    if not isinstance(arguments[0], int):
        raise type_error("integer", arguments[0])
    return runtime.random.randrange(integer_functions.positive(arguments[0]))


def evaluate_leaf(runtime: Runtime, term: Term) -> Number:
    """Return the value of an atom, a string or a list in an expression."""
    if isinstance(term, str):
        if term in CONSTANTS:
            return CONSTANTS[term]
        if term in READINGS:
            return READINGS[term](runtime)
        raise type_error("evaluable", indicator(term, 0))
    match term:
        case String(text) if len(text) == 1:
            return ord(text)
        case [character]:
            return ord(need_character(character))
    if isinstance(term, String) or split_list(term)[0]:
        raise type_error("character", term)
    raise type_error("evaluable", term)


class Arithmetic:
    """The arithmetic functions that are written in Python, bound to one engine for its kernel."""

    def __init__(self, runtime: Runtime) -> None:
        self.evaluate = partial(evaluate, runtime)
        self.evaluate_leaf = partial(evaluate_leaf, runtime)

    @staticmethod
    def refuse_date_comparison(left: Term, right: Term) -> None:
        refuse_comparison(left, right)
