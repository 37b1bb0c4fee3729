"""Dates of the Julian, Hebrew and French Republican calendars, as Gregorian days."""

from convertdate import french_republican, gregorian, hebrew, julian

from kb.terms import Compound, compound

# In the order of convertdate's numbers, which for Hebrew months start in the middle of the year.
MONTHS = {
    "HEBREW": "NSN IYR SVN TMZ AAV ELL TSH CSH KSL TVT SHV ADR ADS",
    "FRENCH_R": "VEND BRUM FRIM NIVO PLUV VENT GERM FLOR PRAI MESS THER FRUC COMP",
}
LAST_FRENCH_YEAR = 1200  # for which the equinox can be worked out


def calendar_of(month: str) -> str | None:
    """Return the calendar that has a month of this name."""
    return next((name for name, months in MONTHS.items() if month in months.split()), None)


def span(
    calendar: str, year: int, month: str | int | None, day: int | None
) -> tuple[Compound, Compound]:
    """Return the first and the last day of a year, a month or a day. Raises ValueError."""
    if calendar == "JULIAN" and isinstance(month, int):
        year += year < 0
        start, length = julian.to_jd(year, month, 1), julian.month_length(year, month)
    elif calendar in MONTHS and not isinstance(month, int):
        number = MONTHS[calendar].split().index(month) + 1 if month else None
        start, length = (_hebrew if calendar == "HEBREW" else _french)(year, number)
    else:
        raise ValueError(calendar)
    if day is None:
        return _day(start), _day(start + length - 1)
    if not 1 <= day <= length:
        raise ValueError(day)
    return _day(start + day - 1), _day(start + day - 1)


def _hebrew(year: int, month: int | None) -> tuple[float, int]:
    """Return the Julian day on which a year or a month starts, and its number of days."""
    start = hebrew.to_jd(year, hebrew.TISHRI, 1)  # for any later month, it warns of its own code
    if month is None:
        return start, int(hebrew.year_days(year))
    last = hebrew.year_months(year)
    month = min(month, last)  # a year with one Adar may call it the second
    months = [*range(hebrew.TISHRI, last + 1), *range(1, hebrew.TISHRI)]
    start += sum(hebrew.month_length(year, each) for each in months[: months.index(month)])
    return start, hebrew.month_length(year, month)


def _french(year: int, month: int | None) -> tuple[float, int]:
    if year > LAST_FRENCH_YEAR:
        raise ValueError(year)
    start, end = (french_republican.to_jd(each, 1, 1) for each in (year, year + 1))
    if month is None:
        return start, int(end - start)
    start += 30 * (month - 1)
    return start, min(30, int(end - start))


def _day(julian_day: float) -> Compound:
    year, month, day = gregorian.from_jd(julian_day)
    return compound("date", year - (year < 1), month, day)
