"""Parse GEDCOM dates into terms that claim no more than the file does, and put those in English.

Dates of the Julian, Hebrew and French Republican calendars are converted to Gregorian days.
"""

import re
from calendar import monthrange

from kb.support import deferred
from kb.support.english import MONTH_NAMES
from kb.terms import Compound, Term, compound

MAX_DATE_CHARACTERS = 200  # characters; more is a phrase
NO_DATE = {"", "?", "UNKNOWN", "<UNKNOWN>", "(UNKNOWN)", "UNK", "PRIVATE", "N/A"}
MONTHS = {
    name[:length].upper(): number
    for number, name in enumerate(MONTH_NAMES, 1)
    for length in (3, 4, 9)
}
QUALIFIERS = {
    "about": "ABT|ABOUT|CAL|CALC|CALCULATED|EST|ESTIMATED|INT|CIRCA|CIR|CA|C|AROUND|APPROX|~",
    "before": "BEF|BEFORE|<",
    "after": "AFT|AFTER|>",
    "since": "FROM",
    "until": "TO",
}
QUALIFIED = re.compile(
    "(?:{})(?![A-Z]) ?(?P<date>.+)".format(
        "|".join(f"(?P<{name}>{words})" for name, words in QUALIFIERS.items())
    )
)
PAIRS = (
    ("between", re.compile(r"(?:BET|BETWEEN|BTW) (.+) (?:AND|&) (.+)")),
    ("between", re.compile(r"(?:BET|BETWEEN|BTW) (.+?) ?- ?(.+)")),
    ("period", re.compile(r"FROM (.+) TO (.+)")),
    ("either", re.compile(r"(.+) OR (.+)")),
)
CALENDAR = re.compile(r"(?:@#D([A-Z _]+)@ ?|(GREGORIAN|JULIAN|HEBREW|FRENCH_R) )(.+)")
YEAR = r"(?P<year>[0-9]{1,4})(?: ?[/-] ?(?P<other>[0-9]{1,4}))?(?: ?(?P<epoch>B ?C(?: ?E)?)| A ?D)?"
DAY = r"(?P<day>[0-9]{1,2})(?:ST|ND|RD|TH)?"
SPELLED = (
    re.compile(rf"(?:(?:{DAY}[ -]?)?(?P<month>[A-Z]{{3,9}})[ -]?)?{YEAR}"),
    re.compile(rf"(?P<month>[A-Z]{{3,9}}) {DAY} {YEAR}"),
)
NO_YEAR = re.compile(r"(?:[0-9]{1,2} )?([A-Z]{3,9})")  # a birthday, say
FIGURES = re.compile(r"([0-9]{1,4})[ /-]([0-9]{1,2})[ /-]([0-9]{1,4})")
NEW_YEARS_DAY = (3, 25)  # in England until 1752, hence the dual years
MAX_MONTH_DAYS = 31
CENTURY = 100  # years
# In the order of convertdate's numbers, which for Hebrew months start in the middle of the year.
CALENDAR_MONTHS = {
    "HEBREW": "NSN IYR SVN TMZ AAV ELL TSH CSH KSL TVT SHV ADR ADS",
    "FRENCH_R": "VEND BRUM FRIM NIVO PLUV VENT GERM FLOR PRAI MESS THER FRUC COMP",
}
LAST_FRENCH_YEAR = 1200  # for which the equinox can be worked out
# How each kind of date is said in a sentence, and beside a name.
DATE_TEMPLATES = {
    ("about", 1): ("about {}", "c. {}"),
    ("before", 1): ("before {}", "bef. {}"),
    ("after", 1): ("after {}", "aft. {}"),
    ("since", 1): ("from {}", "from {}"),
    ("until", 1): ("until {}", "until {}"),
    ("between", 2): ("between {} and {}", "{}/{}"),
    ("period", 2): ("from {} to {}", "{}/{}"),
    ("either", 2): ("{} or {}", "{}/{}"),
}
MAX_NESTING = 3


class _BadDate(Exception):
    """Raised, with the reason, for a text that is not a date."""


def read_date(text: str) -> tuple[Compound | None, str | None]:
    """Return the term for a date, or None, and the fault if it had to be kept as a phrase."""
    if text.upper() in NO_DATE:
        return None, None
    if text.startswith("(") and text.endswith(")"):
        return compound("phrase", text[1:-1].strip()), None
    words = text.upper().replace("–", "-")
    if (found := NO_YEAR.fullmatch(words)) and found[1] in MONTHS:
        return compound("phrase", text), None
    if words.startswith("INT"):
        words = words.partition("(")[0]
    try:
        if len(words) > MAX_DATE_CHARACTERS:
            raise _BadDate("is not a date")
        return _qualified_date(" ".join(re.sub("[.,]", " ", words).split())), None
    except _BadDate as fault:
        return compound("phrase", text), str(fault)


def certain_year(date: Compound) -> int | None:
    """Return the year of a date that leaves no doubt of it."""
    match date:
        case Compound("date" | "month" | "year", (int(year), *_)):
            return year
        case Compound("between" | "period" | "either", (Compound() as one, Compound() as other)):
            first = certain_year(one)
            return first if first == certain_year(other) else None
    return None


def _qualified_date(words: str) -> Compound:
    if words[:1].isdigit() and " OR " not in words and not words.endswith("?"):
        return _plain_date(words)
    for name, pattern in PAIRS:
        if found := pattern.fullmatch(words):
            first, last = _plain_date(found[1]), _plain_date(found[2])
            if _is_shortened(_range_end(first, 0), _range_end(last, 1)):
                raise _BadDate("leaves out part of one of its dates (write both in full)")
            if name == "either":
                return compound(name, first, last)
            return compound(name, _range_end(first, 0), _range_end(last, 1))
    if found := QUALIFIED.fullmatch(words):
        name = next(name for name in QUALIFIERS if found[name])
        date = _plain_date(found["date"])
        if name != "about":
            date = _range_end(date, name in ("after", "until"))
        return compound(name, date)
    if words.endswith("?"):
        return compound("about", _plain_date(words[:-1].strip()))
    return _plain_date(words)


def _is_shortened(first: Compound, last: Compound) -> bool:
    """Tell whether one of a pair only seems a year, as in `3 AND 5 MAY 1900` or `1900 OR 01`."""
    start, end = certain_year(first), certain_year(last)
    if start is None or end is None:
        return False
    has_short = any(
        date.functor == "year" and 0 < year < CENTURY
        for date, year in ((first, start), (last, end))
    )
    return end < 0 < start or (has_short and abs(end - start) > CENTURY)


def _range_end(date: Compound, which: int) -> Compound:
    """Return the start or the end of a date that is itself a range."""
    end = date.args[which] if date.functor == "between" else date
    assert isinstance(end, Compound)
    return end


def _plain_date(words: str) -> Compound:
    calendar = "GREGORIAN"
    if found := CALENDAR.fullmatch(words):
        calendar, words = (found[1] or found[2]).replace(" ", "_"), found[3]
    elif found := FIGURES.fullmatch(words):
        return _from_figures(*found.groups())
    found = SPELLED[0].fullmatch(words) or SPELLED[1].fullmatch(words)
    if found is None:
        raise _BadDate("is not a date")
    year, day = int(found["year"]), int(found["day"]) if found["day"] else None
    name = found["month"]
    if calendar == "GREGORIAN" and name and name not in MONTHS:
        calendar = _calendar_of(name) or calendar
    is_western = calendar in ("GREGORIAN", "JULIAN")
    if is_western and name and day is None and year <= MAX_MONTH_DAYS and not found["epoch"]:
        raise _BadDate("has no year")
    if year == 0 or (not is_western and (found["epoch"] or found["other"])):
        raise _BadDate("is not a date")
    if not found["other"]:
        return _dated(calendar, -year if found["epoch"] else year, name, day)
    other = _second_year(year, found["other"])
    could_be_month = not name and len(found["other"]) < 3 and int(found["other"]) <= 12
    if found["epoch"] or other <= year or (could_be_month and other > year + 1):
        raise _BadDate("is not a date")
    if name is None:
        return compound("between", compound("year", year), compound("year", other))
    if other == year + 1 and (MONTHS.get(name, 12), day or 1) < NEW_YEARS_DAY:
        return _dated(calendar, other, name, day)
    return compound("either", _dated(calendar, year, name, day), _dated(calendar, other, name, day))


def _second_year(year: int, digits: str) -> int:
    """Return the year that `1699/00` or `1513/4` ends with."""
    if len(digits) >= len(str(year)):
        return int(digits)
    unit: int = 10 ** len(digits)
    return year + (int(digits) - year) % unit


def _from_figures(first: str, second: str, third: str) -> Compound:
    if len(first) == 4 and len(third) <= 2:
        return _gregorian(int(first), int(second), int(third))
    if len(third) < 4:
        raise _BadDate("is not a date")
    month, day = sorted((int(first), int(second)))
    if month != day and month > 0 and day <= len(MONTH_NAMES):
        raise _BadDate("could have the day or the month first (write the month as JAN, FEB...)")
    return _gregorian(int(third), month, day)


def _dated(calendar: str, year: int, name: str | None, day: int | None) -> Compound:
    if calendar in ("GREGORIAN", "JULIAN"):
        if name is None:
            return compound("year", year)
        if name not in MONTHS:
            raise _BadDate("is not a date")
    if calendar != "GREGORIAN":
        try:
            first, last = _convert_calendar(calendar, year, MONTHS.get(name or "") or name, day)
        except ValueError:
            raise _BadDate("is no day of a calendar that can be converted") from None
        return first if first == last else compound("between", first, last)
    month = MONTHS[name or ""]
    return compound("month", year, month) if day is None else _gregorian(year, month, day)


def _gregorian(year: int, month: int, day: int) -> Compound:
    if not (year and 1 <= month <= 12 and 1 <= day <= monthrange(year + (year < 0), month)[1]):
        raise _BadDate("is not in the calendar")
    return compound("date", year, month, day)


def _calendar_of(month: str) -> str | None:
    """Return the calendar that has a month of this name."""
    return next((name for name, months in CALENDAR_MONTHS.items() if month in months.split()), None)


def _convert_calendar(
    calendar: str, year: int, month: str | int | None, day: int | None
) -> tuple[Compound, Compound]:
    """Return the first and the last Gregorian day of a year, month or day. Raises ValueError."""
    julian = deferred.convertdate.julian
    if calendar == "JULIAN" and isinstance(month, int):
        year += year < 0
        start, length = julian.to_jd(year, month, 1), julian.month_length(year, month)
    elif calendar in CALENDAR_MONTHS and not isinstance(month, int):
        number = CALENDAR_MONTHS[calendar].split().index(month) + 1 if month else None
        start, length = (_hebrew_span if calendar == "HEBREW" else _french_span)(year, number)
    else:
        raise ValueError(calendar)
    if day is None:
        return _gregorian_day(start), _gregorian_day(start + length - 1)
    if not 1 <= day <= length:
        raise ValueError(day)
    return _gregorian_day(start + day - 1), _gregorian_day(start + day - 1)


def _hebrew_span(year: int, month: int | None) -> tuple[float, int]:
    """Return the Julian day on which a year or a month starts, and its number of days."""
    hebrew = deferred.convertdate.hebrew
    start = hebrew.to_jd(year, hebrew.TISHRI, 1)  # for any later month, it warns of its own code
    if month is None:
        return start, int(hebrew.year_days(year))
    last = hebrew.year_months(year)
    month = min(month, last)  # a year with one Adar may call it the second
    months = [*range(hebrew.TISHRI, last + 1), *range(1, hebrew.TISHRI)]
    start += sum(hebrew.month_length(year, each) for each in months[: months.index(month)])
    return start, hebrew.month_length(year, month)


def _french_span(year: int, month: int | None) -> tuple[float, int]:
    if year > LAST_FRENCH_YEAR:
        raise ValueError(year)
    start, end = (
        deferred.convertdate.french_republican.to_jd(each, 1, 1) for each in (year, year + 1)
    )
    if month is None:
        return start, int(end - start)
    start += 30 * (month - 1)
    return start, min(30, int(end - start))


def _gregorian_day(julian_day: float) -> Compound:
    year, month, day = deferred.convertdate.gregorian.from_jd(julian_day)
    return compound("date", year - (year < 1), month, day)


def date_words(date: Term, *, brief: bool = False, levels: int = MAX_NESTING) -> str | None:
    """Return a date in words, or only its years if `brief`. What is no date gives None."""
    match date:
        case Compound("year", (int(year),)):
            return _year_words(year)
        case Compound("month", (int(year), int(month))) if 1 <= month <= 12:
            return _year_words(year) if brief else f"{MONTH_NAMES[month - 1]} {_year_words(year)}"
        case Compound("date", (int(year), int(month), int(day))) if 1 <= month <= 12:
            return (
                _year_words(year)
                if brief
                else f"{day} {MONTH_NAMES[month - 1]} {_year_words(year)}"
            )
        case Compound("phrase", (str(text),)) if not brief:
            return f'"{text}"'
        case Compound(name, parts) if levels and (name, len(parts)) in DATE_TEMPLATES:
            words = [date_words(part, brief=brief, levels=levels - 1) for part in parts]
            if brief and len(words) == 2 and words[0] == words[1]:
                return words[0]
            return DATE_TEMPLATES[name, len(parts)][brief].format(*words) if all(words) else None
    return None


def lifespan(born: Term | None, died: Term | None) -> str:
    """Return `1819–1901`, `b. 1926`, `d. c. 1500` or nothing."""
    first, last = (None if each is None else date_words(each, brief=True) for each in (born, died))
    if first and last:
        return f"{first}–{last}"
    return f"b. {first}" if first else f"d. {last}" if last else ""


def _year_words(year: int) -> str:
    return str(year) if year >= 0 else f"{-year} BC"
