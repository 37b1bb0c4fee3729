"""Whether a couple ever married, and whether their last marriage has ended.

A couple may marry, divorce and marry again, in one family's record or in several. Dates give the
order of those events, and where the dates leave it open, the order of the lines does.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from kb.data.gedcom.dates import read_date
from kb.data.gedcom.details import has_happened
from kb.data.gedcom.records import Node
from kb.terms import Compound, Term

STATUS_TAGS = ("_STAT", "_MSTAT")
ENDED = ("divorced", "annulled")
UNWED = re.compile(r"(not|never)[ _]married|unmarried|single|partners|friends")
EVENT_TYPES = {"marriage": "MARR", "divorce": "DIV", "annulment": "ANUL"}  # of an EVEN line
Day = tuple[float, ...]  # a year, a month and a day, which compare in the calendar's order
EARLIEST, LATEST = (-math.inf,), (math.inf,)


class Event(NamedTuple):
    line: int
    date: Compound | None = None


class Union(NamedTuple):
    """What one family's record says. `status` is a line that calls the couple divorced today."""

    marriages: list[Event]
    divorces: list[Event]
    status: int | None


def union_of(family: Node) -> Union | None:
    """Return a family's marriages and divorces, or None if it says that there was no marriage."""
    marriages, divorces, status, is_denied = [], [], None, False
    for node in family.children:
        tag = EVENT_TYPES.get(node.text_of("TYPE").lower()) if node.tag == "EVEN" else node.tag
        if _denies_marriage(node):
            is_denied = True
        elif tag in STATUS_TAGS and node.text.lower() in ENDED:
            status = node.line
        elif tag == "MARR" and has_happened(node):
            marriages.append(node)
        elif tag in ("DIV", "ANUL") and has_happened(node):
            divorces.append(node)
    if is_denied and not (marriages or divorces or status):
        return None
    # A family with no marriage line is a marriage all the same, before any of its divorces.
    return Union(
        [*map(_event, marriages)] or [Event(family.line)], [*map(_event, divorces)], status
    )


def _event(node: Node) -> Event:
    return Event(node.line, read_date(node.text_of("DATE"))[0])


def _denies_marriage(node: Node) -> bool:
    """Each program has its own way to say that partners did not marry."""
    match node.tag:
        case "MARR":
            said = node.text_of("TYPE") or node.text
            return node.text.upper() in ("N", "NO") or bool(UNWED.fullmatch(said.lower()))
        case "NO":
            return node.text.upper() == "MARR" and not node.first("DATE")
        case "_NMR" | "_NOTMARRIED":
            return has_happened(node)
        case "_MARRIED":
            return node.text.upper() in ("N", "NO")
    return node.tag in STATUS_TAGS and bool(UNWED.fullmatch(node.text.lower()))


def divorce_line(unions: Sequence[Union]) -> int | None:
    """Return the line of a couple's divorce, unless one of their marriages still stands."""
    lines = [each.line for union in unions for each in union.divorces]
    lines += [union.status for union in unions if union.status]
    if not lines:
        return None
    for union in unions:
        for marriage in union.marriages:
            if not any(_ends(other, marriage, is_own=other is union) for other in unions):
                return None
    return max(lines)


def _ends(union: Union, marriage: Event, *, is_own: bool) -> bool:
    """Tell whether a family's record ends a marriage, which is its own or another record's."""
    is_same = is_own or (
        marriage.date is not None and any(each.date == marriage.date for each in union.marriages)
    )
    if is_same and union.status:
        return True
    for divorce in union.divorces:
        if _is_before(marriage, divorce):
            return True
        if not _is_before(divorce, marriage):
            if is_same and not (is_own and _follows(marriage, divorce, union.marriages)):
                return True
        elif is_own and len(union.marriages) == 1 and _is_estimate(marriage, divorce):
            return True
    return False


def _follows(marriage: Event, divorce: Event, marriages: list[Event]) -> bool:
    """Tell whether the lines go: a marriage, this divorce, and this marriage, which is another."""
    earlier = [each for each in marriages if each.line < divorce.line]
    is_repeated = marriage.date is not None and any(each.date == marriage.date for each in earlier)
    return divorce.line < marriage.line and bool(earlier) and not is_repeated


def _is_estimate(*events: Event) -> bool:
    return any(each.date and each.date.functor == "about" for each in events)


def _is_before(one: Event, other: Event) -> bool:
    return _span(one.date)[1] < _span(other.date)[0]


def _span(date: Term | None) -> tuple[Day, Day]:
    """Return bounds on the days that a date can mean. An estimate is taken at its word."""
    match date:
        case Compound("date" | "month" | "year", parts):
            known = tuple(part for part in parts if isinstance(part, int))
            return (*known, 0), (*known, math.inf)
        case Compound("about", (estimate,)):
            return _span(estimate)
        case Compound("before", (limit,)):
            return EARLIEST, _span(limit)[0][:-1]
        case Compound("after", (limit,)):
            return (*_span(limit)[1], 0), LATEST
        case Compound("since", (start,)):
            return _span(start)[0], LATEST
        case Compound("until", (end,)):
            return EARLIEST, _span(end)[1]
        case Compound("between" | "period" | "either", (one, other)):
            return min(_span(one)[0], _span(other)[0]), max(_span(one)[1], _span(other)[1])
    return EARLIEST, LATEST
