"""Comparing `date(Year, Month, Day)` terms as numbers are compared."""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, functor_name
    from inference.kernel.codes.cells import Tag
    from inference.kernel.convert import culprit
    from inference.kernel.machine import Machine
    from inference.kernel.order import order_of

LAST_YEAR = 9999


def is_date(m: Machine, cell: int) -> bool:
    if cell & 7 != Tag.STRUCT or m.cells[cell >> 3] >> 32 != 3:
        return False
    name: str = m.db.name(functor_name(m.cells[cell >> 3]))
    return name == "date"


def _day(m: Machine, cell: int) -> int:
    """Return a number that grows with a date, or 0 if the term names no day."""
    if not is_date(m, cell):
        return 0
    year, month, day = argument(m, cell, 0), argument(m, cell, 1), argument(m, cell, 2)
    if year & 7 != Tag.INT or month & 7 != Tag.INT or day & 7 != Tag.INT:
        return 0
    year, month, day = year >> 3, month >> 3, day >> 3
    if not (1 <= year <= LAST_YEAR and 1 <= month <= 12):
        return 0
    last = 30 + (month + month // 8) % 2
    if month == 2:
        last = 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return (year * 16 + month) * 32 + day if 1 <= day <= last else 0


def compare_dates(m: Machine, left: int, right: int) -> int:
    first, second = _day(m, left), _day(m, right)
    if first == 0 or second == 0:
        from inference.builtins.calendar import refuse_comparison

        refuse_comparison(culprit(m.db, m, left), culprit(m.db, m, right))
    return order_of(first, second)
