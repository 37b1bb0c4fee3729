"""The relations between numbers."""

import math
import sys
from fractions import Fraction

from inference.builtins.arithmetic import evaluable
from inference.builtins.arithmetic.integers import positive, root
from inference.errors import evaluation_error, type_error
from inference.program.arguments import need_bound, need_integer, need_natural
from inference.program.builtins import Result, builtin
from kb import big_numbers
from kb.clauses import most_general
from kb.terms import Compound, Term, Var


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
