"""Arithmetic on small rationals, such as amounts of money, with no Python object made.

A rational's box holds its length in bytes, the length of its numerator, and then the numerator and
the denominator, each in the fewest bytes that leave room for a sign. In a small one these two share
a word. An operand is a small rational or a small integer. A result of 0 leaves it to the host.
"""

import cython

if not cython.compiled:
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.machine import Machine
    from inference.kernel.terms.boxed_values import box_header, box_ratio
    from inference.kernel.terms.standard_order import order_of

SMALL_PRODUCT = 5e17  # the sum of two is a small integer


def is_small_rational(m: Machine, cell: int) -> bool:
    return cell & 7 == Tag.INT or m.cells[cell >> 3] == box_header(Header.RATIONAL, 3)


def _numerator(m: Machine, cell: int) -> int:
    if cell & 7 == Tag.INT:
        return cell >> 3
    bits = 8 * m.cells[(cell >> 3) + 2]
    low = _low_bits(m.cells[(cell >> 3) + 3], bits)
    return low - (low >> (bits - 1) << bits)


def _denominator(m: Machine, cell: int) -> int:
    if cell & 7 == Tag.INT:
        return 1
    return m.cells[(cell >> 3) + 3] >> 8 * m.cells[(cell >> 3) + 2]


def _low_bits(value: int, bits: int) -> int:
    return value - (value >> bits << bits)


def _product_fits(left: int, right: int) -> bool:
    estimate: float = left
    return -SMALL_PRODUCT < estimate * right < SMALL_PRODUCT


def _in_lowest_terms(m: Machine, above: int, below: int) -> int:
    """Return the cell of a quotient whose divisor is positive."""
    common, rest = max(above, -above), below
    while rest:
        common, rest = rest, common % rest
    above, below = above // common, below // common
    if below == 1:
        return above << 3 | Tag.INT
    return box_ratio(m, above, below)


def apply_to_rationals(m: Machine, name: int, left: int, right: int) -> int:
    """Return the cell of a sum, a difference, a product or a quotient."""
    above, below = _numerator(m, left), _denominator(m, left)
    over, under = _numerator(m, right), _denominator(m, right)
    if name == Atom.DIVIDE and over != 0:
        over, under = (under if over > 0 else -under), max(over, -over)
        name = Atom.TIMES
    if not _product_fits(below, under):
        return 0
    if name == Atom.TIMES:
        return _in_lowest_terms(m, above * over, below * under) if _product_fits(above, over) else 0
    if (
        (name == Atom.PLUS or name == Atom.MINUS)
        and _product_fits(above, under)
        and _product_fits(over, below)
    ):
        over = over if name == Atom.PLUS else -over
        return _in_lowest_terms(m, above * under + over * below, below * under)
    return 0


def round_rational(m: Machine, name: str, cell: int) -> int:
    """Return the cell of a function that rounds a rational, which is never whole."""
    above, below = _numerator(m, cell), _denominator(m, cell)
    whole = max(above, -above) // below
    if name == "round" or name == "integer":
        whole += 2 * (max(above, -above) - whole * below) >= below
    elif name == "floor":
        whole += above < 0
    elif name == "ceiling":
        whole += above > 0
    elif name != "truncate":
        return 0
    return (whole if above > 0 else -whole) << 3 | Tag.INT


def compare_rationals(m: Machine, left: int, right: int) -> int:
    """Return the `Order` of two values."""
    above, below = _numerator(m, left), _denominator(m, left)
    over, under = _numerator(m, right), _denominator(m, right)
    if _product_fits(above, under) and _product_fits(over, below):
        return order_of(above * under, over * below)
    return 0
