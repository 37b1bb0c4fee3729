"""Parse the dates in cells: `2026-12-31`, `31/12/2026`, `31 Dec 2026`, `December 31, 2026`."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from math import floor
from typing import NamedTuple

from kb.formats.tables.errors import BadCell
from kb.formats.tables.numbers import has_digit
from kb.support.english import MONTH_NAMES
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound

MONTH_NUMBERS = {"sept": 9} | {
    name.lower(): number
    for number, month in enumerate(MONTH_NAMES, 1)
    for name in (month, month[:3])
}
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
DAY, MONTH, YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<m>[a-z]{3,9})\.?", r"(?P<y>\d{4}|\d\d)"
TIME = (
    r"(?:(?:T|,? )(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?) ?(?:Z|UTC|[-+][\d:]{2,5})?)?"
)
FORMS = [
    lazy_pattern(form + TIME, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<y>\d{4})(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)",
        rf"(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)(?P=mark) ?{YEAR}",
        rf"{WEEKDAY}{DAY}\.?[-/ ]?{MONTH},?[-/ ]?{YEAR}",
        rf"{WEEKDAY}{MONTH}[- ]{DAY}(?:, ?|[- ]){YEAR}",
    )
]
MIDNIGHT = lazy_pattern(r"[0:.]*(?: ?am)?|12[0:.]* ?am", re.IGNORECASE)
TWELVE_AM = lazy_pattern(r"12(?<![0-9:]12)(?=:00[0:.]* ?[aA][mM])")  # its hour
LEAP_YEAR = 2000
OVER_TWELVE = r"(?:1[3-9]|2\d|3[01])"
ORDER_PATTERNS = {  # to be looked for in a column, a cell to a line
    "dmy": lazy_pattern(rf"(?m)^{OVER_TWELVE}[-/.] ?(?:0?\d|1[0-2])[-/.]"),
    "mdy": lazy_pattern(rf"(?m)^(?:0?\d|1[0-2])[-/.] ?{OVER_TWELVE}[-/.]"),
}
NUMBER = lazy_pattern(r"-?[0-9]+(?:\.[0-9]+)?")
EPOCH_1900, EPOCH_1904 = date(1899, 12, 30), date(1904, 1, 1)  # of spreadsheets
UNIX_EPOCH, DAY_SECONDS = date(1970, 1, 1), 86_400
JULIAN_UNIX_EPOCH = 2_440_587.5
FIRST_JULIAN, LAST_JULIAN = 1_721_425.5, 5_373_484.5  # the years 1 to 9999
JULIAN_3000 = 2_816_787.5  # beyond which a whole number is taken for no Julian day
MAX_UNIX_SECONDS = 10**10  # from 1970, which reach 2286; a larger number counts in a smaller unit
DIGITS_ONLY_DATE = lazy_pattern(  # 20261231, or 31122026
    r"(?:1[89]|2[01])\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])|[0-3]?\d[0-3]\d(?:19|20)\d\d"
)
# Gives the day that a number counts to, or None for one such as 20261231. It is also told
# whether the order of the day, the month and the year is known.
DayNumbering = Callable[[str, bool], date | None]


def spreadsheet_day(number: str, is_ordered: bool, epoch: date = EPOCH_1900) -> date | None:
    """Return the day that a spreadsheet's serial number, such as 46387, stands for."""
    is_day = re.fullmatch(r"[1-7][0-9]{4}(\.[0-9]+)?", number)
    return epoch + timedelta(int(number[:5])) if is_day else None


def sqlite_day(number: str, is_ordered: bool) -> date | None:
    """Read a Julian day or Unix seconds, but no number that is more likely to be something else."""
    value = float(number)
    is_midnight = value % DAY_SECONDS == 0 != value
    is_julian = FIRST_JULIAN <= value < (LAST_JULIAN if value % 1 else JULIAN_3000)
    if is_julian and not is_midnight:
        return UNIX_EPOCH + timedelta(floor(value - JULIAN_UNIX_EPOCH))
    if DIGITS_ONLY_DATE.fullmatch(number) and not is_midnight:
        if is_ordered and len(number) == 8:
            return None
        remedy = "if it is a year, a month and a day, give their order, as in {}"
        raise BadCell("is not surely Unix seconds", remedy, "columns([COLUMN:date(ymd)])")
    if (
        not is_julian
        and abs(value) < MAX_UNIX_SECONDS
        and (is_midnight or abs(value) > LAST_JULIAN)
    ):
        return UNIX_EPOCH + timedelta(value // DAY_SECONDS)
    remedy = "make it a date in a view, or keep the column's numbers with {}"
    cause = "is not surely a Julian day or Unix seconds, by which SQLite numbers dates"
    raise BadCell(cause, remedy, "columns([COLUMN:number])")


def _parts(text: str) -> dict[str, str] | None:
    if not has_digit(text):
        return None
    text = " ".join(text.split())
    for form in FORMS:
        if found := form.fullmatch(text):
            parts = found.groupdict("")
            month = parts.get("m", "1")
            return parts if month.isdigit() or month.lower() in MONTH_NUMBERS else None
    return None


def date_kind(text: str) -> str | None:
    """Return `date`, `unordered` as for 03/04/2026, `moment` if it has a time of day, or None."""
    parts = _parts(text)
    if parts is None:
        return None
    if "a" in parts and len(parts["y"]) == 2 and parts["mark"] != "/" and len(text) < 8:
        return None  # such as the version 1.2.10
    if not MIDNIGHT.fullmatch(parts["time"]):
        return "moment"
    return "unordered" if "a" in parts else "date"


class DateStyle(NamedTuple):
    """How a column writes dates. A year of two digits is in the century from `years_from`."""

    order: str | None
    years_from: int | None
    numbering: DayNumbering | None  # if the column is known to hold dates, so that 46387 can be one

    def read(self, text: str) -> Compound | None:
        """Return the date, less any time of day, or None if the text is not written as one."""
        if self.numbering and NUMBER.fullmatch(text):
            if numbered := self.numbering(text, self.order is not None):
                text = numbered.isoformat()
            elif re.fullmatch("[0-9]{8}", text):
                ends = (2, 4) if text[4:6] > "12" else (4, 6)  # a century is no month
                text = f"{text[: ends[0]]}-{text[ends[0] : ends[1]]}-{text[ends[1] :]}"
        parts = _parts(text)
        if parts is None:
            return None
        if "a" in parts:
            parts |= self._ordered(parts["a"], parts["b"], parts["y"])
        month = MONTH_NUMBERS.get(parts["m"].lower()) or int(parts["m"])
        try:
            # What is a day in no year is refused before anyone is asked for its century.
            day = date(LEAP_YEAR, month, int(parts["d"])).replace(year=self._year(parts["y"]))
        except (ValueError, OverflowError):
            cause = "is not a day of the calendar"
            cause += f" in {self.order} order" if self.order and "a" in parts else ""
            remedy = "mend it, or keep the column as text with {}"
            raise BadCell(cause, remedy, "columns([COLUMN:text])") from None
        return Compound("date", (day.year, day.month, day.day))

    def _ordered(self, first: str, second: str, last: str) -> dict[str, str]:
        one, other = int(first), int(second)
        if self.order is None and one != other and 0 < one <= 12 and 0 < other <= 12:
            readings = f"{one} {MONTH_NAMES[other - 1]} or {other} {MONTH_NAMES[one - 1]}"
            remedy = "say which with {} or date(mdy)"
            raise BadCell(f"could be {readings}", remedy, "columns([COLUMN:date(dmy)])")
        return dict(zip(self.order or "dmy", (first, second, last), strict=True))

    def _year(self, digits: str) -> int:
        if len(digits) > 2:
            return int(digits)
        if self.years_from is None:
            remedy = "give the earliest year that it could be, as in {}"
            raise BadCell("does not give its century", remedy, "years_from(1950)")
        return self.years_from + (int(digits) - self.years_from) % 100
