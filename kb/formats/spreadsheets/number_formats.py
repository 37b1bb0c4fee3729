"""Interpret a sheet's numbers by their formats, as numbers, dates, times or codes."""

import operator
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial

from kb.formats.tables.dates import EPOCH_1900
from kb.formats.tables.grid import Cell

# The formats that a file gives only by number. Their codes vary by country, but not their kinds.
BUILT_IN_FORMATS = {
    **dict.fromkeys((*range(14, 18), *range(27, 32), 36, *range(50, 55), 57, 58), "yyyy-mm-dd"),
    **dict.fromkeys((*range(71, 75), 81), "yyyy-mm-dd"),
    **dict.fromkeys((22, 34, 35, 55, 56, 77), "yyyy-mm-dd h:mm"),
    **dict.fromkeys((*range(18, 22), 32, 33, 45, 47, 75, 76, 78, 80), "h:mm:ss"),
    **dict.fromkeys((46, 79), "[h]:mm:ss"),
}
TOKEN = re.compile(r'(?is)"[^"]*"?|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|.')
ELAPSED = re.compile(r"(?i)\[(?:h+|m+|s+)\]")
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
COMPARISONS |= {">": operator.gt, ">=": operator.ge, "<>": operator.ne}
CURRENCY = re.compile(r"[$£¥₠-₿]")
DIGITS = ("0", "#")  # the places for one, of which only the first shows a leading zero
DAY_MILLISECONDS = 86_400_000  # a spreadsheet keeps no finer time
LONGEST_DAYS = 10_000  # of a length of time; a larger number that shows as a time has a date too
FALSE_LEAP_DAY = 60  # Excel counts a 29 February in 1900
OVERFLOW = "########"  # as a spreadsheet shows a date that it cannot
NumberReader = Callable[[int | float], Cell]


def number_reader(code: str, epoch: date) -> NumberReader:
    """Return the function that gives the cell for a number with a format such as `dd/mm/yy`."""
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return _conditional(sections[:3], epoch)


def _conditional(sections: list[list[str]], epoch: date) -> NumberReader:
    """Read by the first section, unless it has a condition such as `[<=99999]` that fails."""
    first = _section(sections[0], epoch)
    condition = next(filter(None, map(CONDITION.fullmatch, sections[0])), None)
    if condition is None or len(sections) == 1:
        return first
    holds, bound = COMPARISONS[condition[1]], float(condition[2])
    other = _conditional(sections[1:], epoch)
    return lambda value: first(value) if holds(value, bound) else other(value)


def _section(tokens: list[str], epoch: date) -> NumberReader:
    signs = "".join(token.lower() for token in tokens if len(token) == 1)
    if any(map(ELAPSED.fullmatch, tokens)):
        return _duration
    if not re.search("[0#?]", re.sub("s[.,]0+", "s", signs)):
        has_time = "h" in signs or "s" in signs
        if re.search("[dy]|mmm", signs) or (re.search("[me]", signs) and not has_time):
            return partial(_date, epoch, has_time)
        return partial(_time, epoch) if has_time else plain_number
    if re.search("[.,%?e]", signs) or CURRENCY.search("".join(tokens).replace("[$-", "")):
        return plain_number
    places = [at for at, token in enumerate(tokens) if token in DIGITS]
    literals = ["" if token in DIGITS else _literal(token) for token in tokens]
    is_padded = "0" in [*(tokens[at] for at in places[:-1]), "".join(literals[: places[0]])]
    has_unit = re.match(r" +\w", "".join(literals[places[-1] :]))
    return partial(_code, tokens, literals, places) if is_padded and not has_unit else plain_number


def _literal(token: str) -> str:
    """Return the text that a part of a format shows."""
    if token[0] in "[_*":
        return ""
    return token.strip('"') if token[0] == '"' else token[-1]


def plain_number(value: int | float) -> int | Decimal:
    if isinstance(value, int):
        return value
    # A spreadsheet keeps 15 digits, and those beyond are the noise of binary arithmetic.
    number = Decimal(f"{value:.15g}")
    return int(number) if number.is_finite() and number == number.to_integral_value() else number


def _code(tokens: list[str], literals: list[str], places: list[int], value: int | float) -> Cell:
    """Return a whole number as a format such as `000-00-0000` shows it."""
    number = plain_number(value)
    if not isinstance(number, int) or number < 0:
        return number
    digits, parts = list(str(number)), literals.copy()
    for at in reversed(places):
        parts[at] = digits.pop() if digits else tokens[at].strip("#")
    parts[places[0]] = "".join(digits) + parts[places[0]]
    return "".join(parts).strip()


def _date(epoch: date, has_time: bool, value: int | float) -> Cell:
    try:
        days, milliseconds = divmod(round(value * DAY_MILLISECONDS), DAY_MILLISECONDS)
        if days == 0 and (has_time or milliseconds):
            return _time(epoch, value)
        if epoch == EPOCH_1900 and 0 <= days <= FALSE_LEAP_DAY:
            if days in (0, FALSE_LEAP_DAY):  # as Excel shows them, for their column to refuse
                return "1900-02-29" if days else "1900-01-00"
            days += 1
        return iso_timestamp(
            datetime.combine(epoch, time()) + timedelta(days, milliseconds=milliseconds)
        )
    except (OverflowError, ValueError):
        return OVERFLOW


def _time(epoch: date, value: int | float) -> Cell:
    if not abs(value) < LONGEST_DAYS:
        return _date(epoch, True, value)
    return _duration(value, hour_digits=2)


def _duration(days: int | float, hour_digits: int = 1) -> str:
    try:
        seconds, milliseconds = divmod(round(abs(days) * DAY_MILLISECONDS), 1000)
    except (OverflowError, ValueError):
        return OVERFLOW
    clock = f"{seconds // 3600:0{hour_digits}}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return "-" * (days < 0) + clock + f".{milliseconds:03}".rstrip(".0")


def iso_timestamp(value: datetime) -> str:
    """Return `2026-12-31`, with the time of day unless that is midnight."""
    text = value.replace(tzinfo=None).isoformat(" ")
    return text.rstrip("0") if value.microsecond else text.removesuffix(" 00:00:00")
