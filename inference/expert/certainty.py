"""MYCIN's arithmetic of certainty factors.

The evidence for a goal is combined, and so is the evidence against it, and only then the two. Each
side is taken in order of size, in decimal, so the order of the rules cannot change the last digit.
"""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from typing import NamedTuple

from kb.terms import Number, Term

THRESHOLD = 0.2
THRESHOLD_FLAG = "certainty_threshold"
PRECISION = Context(prec=60)
SHOWN_PLACES = 4
REMEMBERED = 4096  # combinations

Weight = tuple[float, float]  # a rule's factor, and the certainty of its premise


class Step(NamedTuple):
    """One step in combining certainties: the two that are combined, and the result."""

    left: Decimal
    right: Decimal
    result: Decimal


def is_factor(term: Term) -> bool:
    return isinstance(term, Number) and -1 <= term <= 1


def product(factor: float, premise: float) -> Decimal:
    return PRECISION.multiply(Decimal(repr(factor)), Decimal(repr(premise)))


@lru_cache(maxsize=REMEMBERED)
def combined(weights: tuple[Weight, ...]) -> float:
    return float(_combine(weights)[0])


def _combine(weights: Iterable[Weight]) -> tuple[Decimal, list[Step]]:
    steps: list[Step] = []
    with localcontext(PRECISION):
        products = sorted((product(*weight) for weight in weights), key=abs, reverse=True)
        belief = _one_side([each for each in products if each > 0], steps)
        disbelief = _one_side([each for each in products if each < 0], steps)
        total = belief + disbelief
        if belief and disbelief:
            total = total and total / (1 - min(belief, -disbelief))
            steps.append(Step(belief, disbelief, total))
    return total, steps


def _one_side(products: Sequence[Decimal], steps: list[Step]) -> Decimal:
    total = products[0] if products else Decimal(0)
    for each in products[1:]:
        steps.append(Step(total, each, total + each * (1 - abs(total))))
        total = steps[-1].result
    return total


def format_certainty(number: float | Decimal) -> str:
    """Return a certainty as a person reads it."""
    return f"{round(float(number), SHOWN_PLACES) + 0.0:g}"


def arithmetic(weights: Iterable[Weight]) -> list[str]:
    """Return the working by which the weights are combined, as a line of text for each step."""
    sums = []
    for left, right, result in _combine(weights)[1]:
        first, second = format_certainty(abs(left)), format_certainty(abs(right))
        if left > 0 and right > 0:
            working = f"{first} + {second} × (1 - {first})"
        elif left < 0:
            working = f"-{first} - {second} × (1 - {first})"
        elif left == -right == 1:
            working = "1 against -1"
        else:
            working = f"({first} - {second}) / (1 - {format_certainty(min(left, -right))})"
        sums.append(f"{working} = {format_certainty(result)}")
    return sums
