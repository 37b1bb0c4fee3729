"""Builtins for dates: counting and adding days, time stamps, and `format_time/3`.

Years run from 1 to 9999. A zone's offset is in seconds west of Greenwich.
"""

import math
import re
from calendar import monthrange
from datetime import UTC, date, datetime, timedelta, timezone
from time import localtime

from inference.builtins.date_terms import YEARS, need_date
from inference.builtins.numbers import need_float
from inference.builtins.streams.format_directives import evaluated
from inference.errors import domain_error, representation_error, standard_error, type_error
from inference.program.builtin_registry import Effect, Result, builtin
from inference.runtime.argument_checks import need_bound, need_integer, need_text
from inference.runtime.runtime import Runtime
from kb.terms import Compound, String, Term, Var, compound

DAYS_IN = {"days": 1, "weeks": 7}
MONTHS_IN = {"months": 1, "years": 12}
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
OUT_OF_RANGE = (OverflowError, ValueError, OSError)
DIRECTIVE = re.compile(r"%(:z|\d?f|[EO]?.)", re.DOTALL)
PORTABLE = "aAbBcdGHIjmMpSuUVwWxXyYzZ%"  # the letters that strftime has on every system
SHORTHANDS = {
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "h": "%b",
    "n": "\n",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "t": "\t",
    "T": "%H:%M:%S",
    "+": "%a %b %e %H:%M:%S %Y",
}


def _term(day: date) -> Term:
    return Compound("date", (day.year, day.month, day.day))


@builtin("today(-Date)", pure=True, also=Effect.READS_OUTSIDE)
def today(runtime: Runtime, _: Term) -> Result:
    """Date is the local date, as `date(Year, Month, Day)`, unless `--today` pins another."""
    return (_term(runtime.day()),)


@builtin("days_between(+From, +To, ?Days)", pure=True)
def days_between(start: Term, end: Term, _: Term) -> Result:
    """The date To is Days days after the date From."""
    first, last = need_date(start), need_date(end)
    return None, None, (last - first).days


@builtin("years_between(+From, +To, ?Years)", pure=True)
def years_between(start: Term, end: Term, _: Term) -> Result:
    """The date To is Years whole years after the date From, as an age is counted."""
    given = need_date(start), need_date(end)
    first, last = sorted(given)
    years = last.year - first.year - ((last.month, last.day) < (first.month, first.day))
    return None, None, years if first is given[0] else -years


@builtin("date_add(+Date, +Period, ?Result)", pure=True)
def date_add(runtime: Runtime, start: Term, period: Term, _: Term) -> Result:
    """Result is Period after Date, or the end of the month if that has no such day.

    Period is `days(N)`, `weeks(N)`, `months(N)`, `years(N)`, a number of days, or a list of these.
    """
    day = need_date(start)
    for step in period if isinstance(period, list) else (period,):
        unit, count = _measured(runtime, step)
        try:
            if unit in DAYS_IN:
                day = date.fromordinal(day.toordinal() + count * DAYS_IN[unit])
            else:
                year, month = divmod(12 * day.year + day.month - 1 + count * MONTHS_IN[unit], 12)
                day = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
        except (ValueError, OverflowError):
            raise standard_error(compound("representation_error", "dates"), YEARS) from None
    return None, None, _term(day)


def _measured(runtime: Runtime, period: Term) -> tuple[str, int]:
    match need_bound(period):
        case int(count):
            return "days", count
        case Compound(unit, (amount,)) if unit in DAYS_IN or unit in MONTHS_IN:
            return unit, need_integer(evaluated(runtime, amount))
    remark = "write days(N), weeks(N), months(N) or years(N)"
    raise standard_error(compound("type_error", "period", period), remark)


def _zone(offset: Term, name: Term = "-") -> timezone:
    ahead = timedelta(seconds=-need_integer(offset))
    return timezone(ahead, name) if isinstance(name, str) and name != "-" else timezone(ahead)


def _from_stamp(stamp: float, zone: timezone | None) -> datetime:
    return (EPOCH + timedelta(seconds=stamp)).astimezone(zone)


def _from_date(date: Term) -> datetime:
    """Return the moment of a date term. A field past its range carries over into the next."""
    if not isinstance(date, Compound) or date.functor != "date" or len(date.args) not in (3, 9):
        raise type_error("time", need_bound(date))
    fields = (*date.args, *[Var()] * 6)
    year, month, day, hour, minute = (
        default if isinstance(field, Var) and default is not None else need_integer(field)
        for field, default in zip(fields, (None, 1, 1, 0, 0), strict=False)
    )
    seconds = 0.0 if isinstance(fields[5], Var) else need_float(fields[5])
    years, month = divmod(month - 1, 12)
    moment = datetime(year + years, month + 1, 1) + timedelta(day - 1, seconds, 0, 0, minute, hour)
    if isinstance(fields[6], Var):
        return moment.replace(tzinfo=UTC) if fields[7] == "UTC" else moment.astimezone()
    return moment.replace(tzinfo=_zone(fields[6], fields[7]))


def _moment(time: Term) -> datetime:
    try:
        return (
            _from_date(time) if isinstance(time, Compound) else _from_stamp(need_float(time), None)
        )
    except OUT_OF_RANGE:
        raise representation_error("time") from None


@builtin("stamp_date_time(+Stamp, -Date, +Zone)", pure=True)
def stamp_date_time(stamp: Term, _: Term, zone: Term) -> Result:
    """Stamp is Date, a term `date(Y, M, D, H, Mn, S, Offset, Name, Summer)`, in Zone.

    Zone is `local`, `'UTC'` or an offset in seconds west of Greenwich.
    """
    seconds = need_float(stamp)
    local = zone == "local" or isinstance(zone, Var)
    if isinstance(zone, str) and zone not in ("local", "UTC"):
        raise domain_error("timezone", zone)
    try:
        whole = math.floor(seconds)
        moment = _from_stamp(whole, None if local else UTC if zone == "UTC" else _zone(zone))
        summer = ("true" if localtime(whole).tm_isdst > 0 else "false") if local else "-"
    except OUT_OF_RANGE:
        raise representation_error("time") from None
    offset = -int((moment.utcoffset() or timedelta()).total_seconds())
    name = (moment.tzname() or "-") if local or zone == "UTC" else "-"
    second = moment.second + (seconds - whole)
    date = compound("date", *moment.timetuple()[:5], second, offset, name, summer)
    return None, date, "local" if local else None


@builtin("date_time_stamp(+Date, -Stamp)", pure=True)
def date_time_stamp(date: Term, _: Term) -> Result:
    """Date, a term `date/9` or `date(Y, M, D)`, is Stamp seconds since the start of 1970."""
    if not isinstance(date, Compound):
        raise type_error("time", need_bound(date))
    return None, (_moment(date) - EPOCH).total_seconds()


@builtin("day_of_the_week(+Date, -Day)", pure=True)
def day_of_the_week(date: Term, _: Term) -> Result:
    """Date, a term `date(Y, M, D)`, falls on Day, which is 1 for Monday and 7 for Sunday."""
    return None, _moment(date).isoweekday()


def _field(moment: datetime, directive: str) -> str:
    letter = directive[-1]
    if directive == ":z":
        return f"{moment:%z}"[:3] + ":" + f"{moment:%z}"[3:5]
    if letter == "f":
        return f"{moment.microsecond:06d}000"[: int(directive[:-1] or 6)]
    if letter in PORTABLE:
        return moment.strftime(f"%{letter}")
    if letter in SHORTHANDS:
        return _formatted(moment, SHORTHANDS[letter])
    return {
        "C": f"{moment.year // 100:02d}",
        "e": f"{moment.day:2d}",
        "g": f"{moment.isocalendar().year % 100:02d}",
        "k": f"{moment.hour:2d}",
        "l": f"{(moment.hour - 1) % 12 + 1:2d}",
        "P": "am" if moment.hour < 12 else "pm",
        "s": str((moment - EPOCH) // timedelta(seconds=1)),
    }.get(letter, f"%{directive}")


def _formatted(moment: datetime, pattern: str) -> str:
    return DIRECTIVE.sub(lambda found: _field(moment, found[1]), pattern)


@builtin("'$time_text'(+Format, +Time, -String)", pure=True)
def time_text(pattern: Term, time: Term, _: Term) -> Result:
    return None, None, String(_formatted(_moment(time), need_text(pattern)))
