"""Counting and adding days, months and years, on terms `date(Year, Month, Day)`."""

from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, date
from typing import TYPE_CHECKING

from inference.builtins.streams.templates import evaluated
from inference.errors import PrologError, standard_error
from inference.program.arguments import need_bound, need_integer
from inference.program.builtins import Effect, Result, builtin
from kb.clauses import key_of
from kb.terms import Compound, Term, compound

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

YEARS = f"years run from {MINYEAR} to {MAXYEAR}"
DAYS_IN = {"days": 1, "weeks": 7}
MONTHS_IN = {"months": 1, "years": 12}


def fault_in(year: int, month: int, day: int) -> str | None:
    """Return why there is no such day, or None if there is."""
    if not MINYEAR <= year <= MAXYEAR:
        return YEARS
    if not 1 <= month <= 12:
        return "months run from 1 to 12, and the order is year, month, day"
    last = monthrange(year, month)[1]
    if 1 <= day <= last:
        return None
    if day > 999:
        return "the order is year, month, day"
    return f"{date(year, month, 1):%B} {year} has {last} days"


def _no_date(term: Term, remark: str) -> PrologError:
    if key_of(need_bound(term)) == ("blank", 1):
        remark = "a cell of a table is empty; list its column in required([...])"
    return standard_error(compound("type_error", "date", term), remark)


def need_date(term: Term) -> date:
    """Return the day that a term names."""
    if type(term) is not Compound or term.functor != "date" or len(term.args) != 3:
        raise _no_date(term, "write date(Year, Month, Day)")
    try:
        return date(*term.args)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        pass
    if not all(isinstance(need_bound(field), int) for field in term.args):
        raise _no_date(term, "its parts must be integers")
    fault = fault_in(*map(need_integer, term.args))
    raise standard_error(compound("domain_error", "date", term), fault or "")


def refuse_comparison(left: Term, right: Term) -> None:
    """Raise the error for a comparison of a date in which one side is not a real date."""
    for side in (left, right):
        if key_of(side) != ("date", 3):
            raise _no_date(side, "a date compares only with another date(Year, Month, Day)")
        need_date(side)


def _term(day: date) -> Term:
    return Compound("date", (day.year, day.month, day.day))


# It has no effect, so a why-not goes past it. `Tables` knows that its answer can change.
@builtin("today(-Date)", pure=True, also=Effect.READS_OUTSIDE)
def today(runtime: "Runtime", _: Term) -> Result:
    """Date is the local date, as `date(Year, Month, Day)`, unless `--today` pins another."""
    return (_term(runtime.today or date.today()),)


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
def date_add(runtime: "Runtime", start: Term, period: Term, _: Term) -> Result:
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


def _measured(runtime: "Runtime", period: Term) -> tuple[str, int]:
    match need_bound(period):
        case int(count):
            return "days", count
        case Compound(unit, (amount,)) if unit in DAYS_IN or unit in MONTHS_IN:
            return unit, need_integer(evaluated(runtime, amount))
    remark = "write days(N), weeks(N), months(N) or years(N)"
    raise standard_error(compound("type_error", "period", period), remark)
