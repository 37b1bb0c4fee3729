"""Terms as JSON values."""

import math
from fractions import Fraction

from kb.numerals import DecimalFraction, write_number
from kb.terms import Compound, String, Term, Var


def to_json(term: Term) -> object:
    """Return `term` as strings, numbers, lists and `{"functor": ..., "args": [...]}` objects.

    A variable gives its name and a rational the nearest float. A number that JSON cannot hold,
    such as infinity, gives its Prolog text. An exact decimal stays as it is: `str` spells it.
    """
    result: list[object] = []
    pending = [(term, result)]
    while pending:
        term, siblings = pending.pop()
        if isinstance(term, Compound | list):
            children: list[object] = []
            if isinstance(term, Compound):
                siblings.append({"functor": term.functor, "args": children})
            else:
                siblings.append(children)
            parts = term.args if isinstance(term, Compound) else term
            pending.extend((part, children) for part in reversed(parts))
        else:
            siblings.append(_scalar(term))
    return result[0]


def _scalar(term: str | int | Fraction | float | String | Var) -> object:
    if isinstance(term, str | int) or type(term) is DecimalFraction:
        return term
    if isinstance(term, String):
        return term.text
    if isinstance(term, Var):
        return term.name
    try:
        return float(term) if math.isfinite(term) else write_number(term)
    except OverflowError:
        return write_number(term)
