"""The terms for dates, in English."""

from kb.terms import Compound, Term
from kb.wording import MONTH_NAMES

# How each kind of date is said in a sentence, and beside a name.
FRAMES = {
    ("about", 1): ("about {}", "c. {}"),
    ("before", 1): ("before {}", "bef. {}"),
    ("after", 1): ("after {}", "aft. {}"),
    ("since", 1): ("from {}", "from {}"),
    ("until", 1): ("until {}", "until {}"),
    ("between", 2): ("between {} and {}", "{}/{}"),
    ("period", 2): ("from {} to {}", "{}/{}"),
    ("either", 2): ("{} or {}", "{}/{}"),
}
MOST_LEVELS = 3


def date_words(date: Term, *, brief: bool = False, levels: int = MOST_LEVELS) -> str | None:
    """Return a date in words, or only its years if `brief`. What is no date gives None."""
    match date:
        case Compound("year", (int(year),)):
            return _year(year)
        case Compound("month", (int(year), int(month))) if 1 <= month <= 12:
            return _year(year) if brief else f"{MONTH_NAMES[month - 1]} {_year(year)}"
        case Compound("date", (int(year), int(month), int(day))) if 1 <= month <= 12:
            return _year(year) if brief else f"{day} {MONTH_NAMES[month - 1]} {_year(year)}"
        case Compound("phrase", (str(text),)) if not brief:
            return f'"{text}"'
        case Compound(name, parts) if levels and (name, len(parts)) in FRAMES:
            words = [date_words(part, brief=brief, levels=levels - 1) for part in parts]
            if brief and len(words) == 2 and words[0] == words[1]:
                return words[0]
            return FRAMES[name, len(parts)][brief].format(*words) if all(words) else None
    return None


def lifespan(born: Term | None, died: Term | None) -> str:
    """Return `1819–1901`, `b. 1926`, `d. c. 1500` or nothing."""
    first, last = (None if each is None else date_words(each, brief=True) for each in (born, died))
    if first and last:
        return f"{first}–{last}"
    return f"b. {first}" if first else f"d. {last}" if last else ""


def _year(year: int) -> str:
    return str(year) if year >= 0 else f"{-year} BC"
