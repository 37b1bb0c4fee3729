"""Fast paths for the date builtins that a policy calls for every row of a table."""

from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.area import argument, first_argument, has_functor, new_compound
    from inference.kernel.constants.cells import FastPath, Tag
    from inference.kernel.machine import Machine, call_arg, unify

DAYS_BEFORE = (0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365)  # by month


def _packed(m: Machine, cell: int) -> int:
    """Return a real day as the number YYYYMMDD, and anything else as 0."""
    if not has_functor(m, cell, m.db.atom("date"), 3):
        return 0
    year, month, day = argument(m, cell, 0), argument(m, cell, 1), argument(m, cell, 2)
    if year & 7 != Tag.INT or month & 7 != Tag.INT or day & 7 != Tag.INT:
        return 0
    year, month, day = year >> 3, month >> 3, day >> 3
    if not (1 <= year <= 9999 and 1 <= month <= 12 and day >= 1):
        return 0
    if day > _days_before(year, month + 1) - _days_before(year, month):
        return 0
    return year * 10000 + month * 100 + day


def _days_before(year: int, month: int) -> int:
    days: int = DAYS_BEFORE[month]
    return days + (month > 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))


def _ordinal(packed: int) -> int:
    past = packed // 10000 - 1
    leap_days = past // 4 - past // 100 + past // 400
    return past * 365 + leap_days + _days_before(past + 1, packed // 100 % 100) + packed % 100


def days_between(m: Machine) -> int:
    first, last = _packed(m, call_arg(m, 0)), _packed(m, call_arg(m, 1))
    if first == 0 or last == 0:
        return FastPath.DEFER
    return unify(m, m.stack[2], (_ordinal(last) - _ordinal(first)) << 3 | Tag.INT)


def years_between(m: Machine) -> int:
    first, last = _packed(m, call_arg(m, 0)), _packed(m, call_arg(m, 1))
    if first == 0 or last == 0:
        return FastPath.DEFER
    years = (last - first) // 10000 if last >= first else -((first - last) // 10000)
    return unify(m, m.stack[2], years << 3 | Tag.INT)


def today(m: Machine) -> int:
    host: Any = m.db.host
    now = host.day()
    year: int = now.year
    month: int = now.month
    day: int = now.day
    cell = new_compound(m, m.db.atom("date"), 3)
    first = first_argument(cell)
    m.cells[first] = year << 3 | Tag.INT
    m.cells[first + 1] = month << 3 | Tag.INT
    m.cells[first + 2] = day << 3 | Tag.INT
    return unify(m, m.stack[0], cell)
