"""Read the backslash escapes in quoted text. `kb.writer.quote` writes them."""

import re
import sys

CONTROLS = {"a": "\a", "b": "\b", "t": "\t", "n": "\n", "v": "\v", "f": "\f", "r": "\r"}
MEANINGS = {**CONTROLS, "e": "\x1b", "s": " ", "\\": "\\", "'": "'", '"': '"', "`": "`"}
ESCAPE = (
    r"\\(?:x(?P<hex>[0-9a-fA-F]+)\\?|(?P<octal>[0-7]+)\\?"
    r"|(?P<unicode>u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})"
    r"|(?P<gap>c\s*|\r?\n[^\S\n]*)|(?P<letter>[\s\S]|\Z))"
)
SURROGATES = range(0xD800, 0xE000)


class EscapeError(ValueError):
    """A backslash sequence, from `start` to `end` of some quoted text, that means nothing."""

    def __init__(self, message: str, found: re.Match[str]) -> None:
        super().__init__(message)
        self.start, self.end = found.span()


def unescape(body: str, mark: str) -> str:
    """Return the text that `body` stands for between two quotation marks `mark`."""
    if "\\" not in body:
        return body.replace(mark * 2, mark)
    return re.sub(f"{ESCAPE}|{mark}{mark}", _meaning, body)


def _meaning(found: re.Match[str]) -> str:
    kind = found.lastgroup
    if kind is None:
        return found[0][0]
    if kind == "gap":
        return ""
    if kind == "letter":
        if found[kind] not in MEANINGS:
            raise EscapeError("a backslash starts an escape, and this one is unknown", found)
        return MEANINGS[found[kind]]
    code = int(found[kind].lstrip("uU"), 8 if kind == "octal" else 16)
    if code > sys.maxunicode or code in SURROGATES:
        raise EscapeError("no character has the code in this escape", found)
    return chr(code)
