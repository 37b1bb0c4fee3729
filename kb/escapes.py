"""Text to and from its spelling between quotes."""

import re
import sys

from kb.safepoints import paced

CONTROLS = {"a": "\a", "b": "\b", "t": "\t", "n": "\n", "v": "\v", "f": "\f", "r": "\r"}
MEANINGS = {**CONTROLS, "e": "\x1b", "s": " ", "\\": "\\", "'": "'", '"': '"', "`": "`"}
SPELLINGS = {char: f"\\{letter}" for letter, char in CONTROLS.items()}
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


def quote(text: str, mark: str, unicode_escapes: bool = False) -> str:
    """Return `text` between two quotation marks `mark`, spelled so that it reads back."""
    text = text.replace("\\", "\\\\").replace(mark, f"\\{mark}")
    if not text.isprintable():
        text = "".join(
            char if char.isprintable() else _escape(char, unicode_escapes) for char in paced(text)
        )
    return f"{mark}{text}{mark}"


def _escape(char: str, unicode_escapes: bool) -> str:
    if char in SPELLINGS:
        return SPELLINGS[char]
    code = ord(char)
    if unicode_escapes:
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
    return f"\\x{code:X}\\"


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
