"""Helpers for the English of messages: month names, plurals, and text that is safe to print."""

import re

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def counted(count: int, noun: str) -> str:
    """Return `1 answer` or `2 answers`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def printable(text: str) -> str:
    """Escape control characters, so that a name cannot break a line of output or fake one."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def reads_as_verb(words: str) -> bool:
    """Tell whether a column's name cannot follow "the", as `is married` and `moved in` cannot."""
    first, last = words.split(" ")[0], words.split(" ")[-1]
    is_verb = re.fullmatch(r"\w{2,}[^e]ed|at|on|in|by", last)
    return first in ("is", "has", "can", "born") or is_verb is not None
