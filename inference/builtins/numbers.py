"""Builtins that relate numbers, such as `divmod/4`, and those that seed the random generator."""

import math
import struct
import sys
from fractions import Fraction

from inference.builtins.arithmetic.evaluation import evaluable
from inference.builtins.arithmetic.integer_functions import positive, root
from inference.errors import domain_error, evaluation_error, resource_error, type_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import (
    need_atomic_text,
    need_bound,
    need_integer,
    need_natural,
)
from inference.runtime.runtime import Runtime
from kb import big_numbers
from kb.clauses import most_general
from kb.terms import Compound, Term, Var

STATE = struct.Struct("<625I")  # the words of the Mersenne Twister, and its place among them
BYTES_PER_DRAW = 200  # while a sample is made


def need_float(term: Term) -> float:
    if not isinstance(term, (int, float, Fraction)):
        raise type_error("float", need_bound(term))
    try:
        return float(term)
    except OverflowError:
        raise evaluation_error("float_overflow") from None


@builtin("'$succ'(?Number, ?Next)", pure=True)
def succ(number: Term, following: Term) -> Result:
    if isinstance(number, Var):
        return need_natural(following) > 0 and (need_natural(following) - 1, None)
    value = need_natural(number) + 1
    return (None, value) if isinstance(following, Var) else value == need_natural(following)


@builtin("'$plus'(?Left, ?Right, ?Sum)", pure=True)
def plus(left: Term, right: Term, total: Term) -> Result:
    if isinstance(total, Var):
        return None, None, need_integer(left) + need_integer(right)
    if isinstance(left, Var):
        return need_integer(total) - need_integer(right), None, None
    if isinstance(right, Var):
        return None, need_integer(total) - need_integer(left), None
    return need_integer(left) + need_integer(right) == need_integer(total)


@builtin("divmod(+Dividend, +Divisor, -Quotient, -Remainder)", pure=True)
def divide(dividend: Term, divisor: Term, *_: Term) -> Result:
    """Dividend over Divisor, rounded down, is Quotient and leaves Remainder."""
    above, below = need_integer(dividend), need_integer(divisor)
    if not below:
        raise evaluation_error("zero_divisor")
    return None, None, *big_numbers.divide(above, below)


@builtin("nth_integer_root_and_remainder(+Degree, +Integer, -Root, -Remainder)", pure=True)
def integer_root(degree: Term, integer: Term, *_: Term) -> Result:
    """Integer is Root to the power Degree, plus Remainder."""
    power, value = positive(need_integer(degree)), need_integer(integer)
    if value < 0 and power % 2 == 0:
        raise evaluation_error("undefined")
    whole = root(power, abs(value)) * (-1 if value < 0 else 1)
    return None, None, whole, value - big_numbers.power(whole, power)


@builtin("rational(@Term, -Numerator, -Denominator)", pure=True, finite=False)
def rational(term: Term, *_: Term) -> Result:
    """Term is the rational number Numerator over Denominator, in lowest terms."""
    return isinstance(term, (int, Fraction)) and (None, term.numerator, term.denominator)


@builtin("float_class(+Float, -Class)", pure=True)
def float_class(number: Term, _: Term) -> Result:
    """Float is of Class: `nan`, `infinite`, `zero`, `subnormal` or `normal`."""
    if not isinstance(number, float):
        raise type_error("float", need_bound(number))
    if not math.isfinite(number):
        return None, "nan" if math.isnan(number) else "infinite"
    if not number:
        return None, "zero"
    return None, "normal" if abs(number) >= sys.float_info.min else "subnormal"


@builtin("current_arithmetic_function(?Head)", pure=True)
def current_arithmetic_function(head: Term) -> Result:
    """Head is a function that is/2 can evaluate."""
    if isinstance(head, Var):
        return [(most_general(name, arity),) for name, arity in evaluable()]
    if isinstance(head, Compound):
        return (head.functor, len(head.args)) in evaluable()
    if isinstance(head, str):
        return (head, 0) in evaluable()
    raise type_error("callable", head)


@builtin("set_random(+Option)")
def set_random(runtime: Runtime, option: Term) -> Result:
    """The generator is set by Option: `seed(Seed)`, `seed(random)` or `state(State)`."""
    match need_bound(option):
        case Compound("seed", ("random",)):
            runtime.random.seed()
        case Compound("seed", (seed,)):
            runtime.random.seed(need_atomic_text(seed, "seed"))
        case Compound("state", (state,)):
            try:
                words = STATE.unpack(need_integer(state).to_bytes(STATE.size, "little"))
                if not any(words[1:-1]):  # it would give zeros for ever
                    raise ValueError
                runtime.random.setstate((runtime.random.VERSION, words, None))
            except (OverflowError, ValueError):
                raise domain_error("random_state", state) from None
        case Compound(_, (_,)):
            raise domain_error("random_option", option)
        case _:
            raise type_error("random_option", option)
    return True


@builtin("random_property(?Property)")
def random_property(runtime: Runtime, _: Term) -> Result:
    """The generator has Property, which is `state(State)`."""
    state = int.from_bytes(STATE.pack(*runtime.random.getstate()[1]), "little")
    return (Compound("state", (state,)),)


@builtin("'$random_sample'(+Count, +High, -List)")
def random_sample(runtime: Runtime, count: Term, high: Term, _: Term) -> Result:
    if not isinstance(count, int) or count < 0:
        raise type_error("nonneg", need_bound(count))
    size, top = count, need_integer(high)
    if size > top:
        return False
    if size * BYTES_PER_DRAW > runtime.running[-1].watchdog.limits.memory:
        raise resource_error("memory")
    moved: dict[int, int] = {}  # a shuffle of 1 to `top` that keeps only the places it has touched
    sample: list[Term] = []
    for last in range(top, top - size, -1):
        place = runtime.random.randrange(last) + 1
        sample.append(moved.get(place, place))
        moved[place] = moved.get(last, last)
    return None, None, sample
