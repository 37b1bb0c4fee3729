"""Making any text fit to be a label in a picture or on a page: short enough, and visible."""

import unicodedata

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of some scripts and of emoji
UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")


def visible(text: str) -> str:
    """Escape control characters, and any others that would be dropped or that XML cannot hold."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_unseen(char) else char for char in text)


def clipped(text: str, most: int) -> str:
    """Shorten a long text in the middle, since names often differ only at their ends."""
    if len(text) <= most:
        return text
    end = most // 4
    return f"{text[: most - end - 1]}…{text[-end:]}"


def _is_unseen(char: str) -> bool:
    return char in "\ufffe\uffff" or (unicodedata.category(char) in UNSEEN and char not in JOINERS)
