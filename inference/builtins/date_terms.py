"""Check that a term `date(Year, Month, Day)` names a real day."""

from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, date

from inference.errors import (
    PrologError,
    standard_error,
)
from inference.runtime.argument_checks import need_bound, need_integer
from kb.clauses import key_of
from kb.terms import Compound, Term, compound

YEARS = f"years run from {MINYEAR} to {MAXYEAR}"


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
