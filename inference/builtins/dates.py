"""Dates, from the year 1 to 9999. An offset is in seconds west of Greenwich."""

import math
import re
from datetime import UTC, datetime, timedelta, timezone
from time import localtime

from inference.builtins.numbers import need_float
from inference.builtins.texts import need_text
from inference.errors import domain_error, representation_error, type_error
from inference.program.arguments import need_bound, need_integer
from inference.program.builtins import Result, builtin
from kb.terms import Compound, String, Term, Var, compound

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
