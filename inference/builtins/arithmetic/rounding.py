"""Rounding to a number of decimal places."""

import math
from collections.abc import Callable
from fractions import Fraction

from inference.errors import domain_error, type_error
from kb.big_numbers import divide
from kb.terms import Number

MAX_PLACES = 1000  # on either side of the point


def _rounding(to_even: bool) -> Callable[[Number, Number], Number]:
    def apply(value: Number, places: Number) -> Number:
        if not isinstance(places, int):
            raise type_error("integer", places)
        if abs(places) > MAX_PLACES:
            raise domain_error(f"number_of_places_up_to_{MAX_PLACES}", places)
        if isinstance(value, float):
            # A float is rounded as it is printed, so 2.675 is a half, though its bits fall short.
            return float(apply(Fraction(repr(value)), places)) if math.isfinite(value) else value
        above, below = (10**places, 1) if places >= 0 else (1, 10**-places)
        divisor = value.denominator * below
        whole, rest = divide(abs(value.numerator) * above, divisor)
        if 2 * rest > divisor or (2 * rest == divisor and (whole % 2 or not to_even)):
            whole += 1
        return Fraction((-whole if value.numerator < 0 else whole) * below, above)

    return apply


FUNCTIONS: dict[tuple[str, int], Callable[..., Number]] = {
    ("round", 2): _rounding(to_even=False),
    ("round_half_even", 2): _rounding(to_even=True),
}
