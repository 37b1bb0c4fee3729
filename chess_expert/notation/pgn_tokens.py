"""Split PGN text into tokens, a line at a time."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

LOOKAHEAD_LINES = 100  # how far past a tag inside a comment its closing brace may be
GLYPHS = {  # the standard's numbers, and from 140 on ChessBase's
    "!": 1,
    "?": 2,
    "!!": 3,
    "‼": 3,
    "??": 4,
    "⁇": 4,
    "!?": 5,
    "⁉": 5,
    "?!": 6,
    "⁈": 6,
    "□": 7,
    "™": 7,
    "=": 10,
    "∞": 13,
    "~": 13,
    "⨀": 22,
    "⟳": 32,
    "↑": 36,
    "→": 40,
    "+=": 14,
    "+/=": 14,
    "⩲": 14,
    "²": 14,
    "=+": 15,
    "=/+": 15,
    "⩱": 15,
    "³": 15,
    "+/-": 16,
    "±": 16,
    "-/+": 17,
    "∓": 17,
    "µ": 17,
    "+-": 18,
    "+–": 18,
    "+−": 18,
    "-+": 19,
    "–+": 19,
    "−+": 19,
    "+--": 20,
    "--+": 21,
    "=/∞": 44,
    "©": 44,
    "⇆": 132,
    "∆": 140,
    "Δ": 140,
    "⌓": 142,
    "N": 146,
    "TN": 146,
}
SIGNS = "|".join(
    re.escape(sign) for sign in sorted(GLYPHS, key=len, reverse=True) if sign not in ("N", "TN")
)
TAG_START = r"\[\s*([A-Za-z0-9][A-Za-z0-9_+#=:-]{0,254})\s*"
STANDARD_TAG = re.compile(TAG_START + r'"((?:\\.|[^\\\n"]){0,4096})"\s*\]')
# This one also takes curly quotes, and quotes or a last backslash that are not escaped.
TAG = re.compile(TAG_START + r'["“„]((?:\\.|[^\\\n]){0,4096}?)\\?["”“]\s*\]')
BROKEN_TAG = re.compile(r"\[([A-Za-z]{3,255})[ \t]+(.*)")
DASH = "[-–—‑−:]"
TOKEN = re.compile(
    rf"""
      (?P<space>[\s,\u200b\ufeff]+ | \(?e\.\ ?p\.?\)?[+\#]? | ep\b | \[\#\] | [+\#](?=\s))
    | (?P<brace>\{{) | ;(?P<comment>[^\n]*) | (?P<open>[(\[]) | (?P<close>[)\]])
    | (?P<result>(?:1\ ?{DASH}\ ?0 | 0\ ?{DASH}\ ?1 | (?:1/2|½|0\.5)\ ?{DASH}\ ?(?:1/2|½|0\.5)
        | (?:1/2 | ½)(?!{DASH}))(?![\w/-]) | \*)
    | (?P<null>(?:-- | Z0 | 0000 | @@@@)(?![\w+-]))
    | (?P<number>[1-9][0-9]{{0,5}}(?![0-9])(?:\ ?[.…](?:\ ?[.…])* | (?!{DASH})))
    | (?P<dots>[.…]+)
    | (?P<glyph>\$[0-9]{{1,3}}(?![0-9]) | {SIGNS} | T?N(?![^\s)\]]))
    | (?P<word>(?:(?!{SIGNS})[^\s(){{}}\[\];$,*+\#.…] | =(?=[^\W\d]) | \([QRBN]\)
        | (?<=[1-8]e)\.p\.? | \.(?=[a-z]{{2}}))+ (?:\#|(?!{SIGNS})\++)? | \S)
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    """A token of PGN.

    `kind` is a group of TOKEN, `tag`, or `unclosed` for a comment without an end.
    """

    kind: str
    text: str  # as written: all the tokens together are the whole text
    line: int
    value: str = ""  # of a tag or a comment
    name: str = ""  # of a tag


def tokenize(lines: Iterable[str], limit: int) -> Iterator[Token]:
    """Yield the tokens. A comment is cut off, as unclosed, once it has over `limit` characters."""
    source = LineReader(lines)
    while line := source.take():
        if line.startswith("%"):
            yield Token("space", line, source.number)
            continue
        at = 0
        while at < len(line):
            token = token_at(line, at, source.number)
            if token.kind == "brace":
                token, line, at = comment_at(line, at, source, limit)
            else:
                at += len(token.text)
            yield token


class LineReader:
    """Numbered lines, with a look at those to come."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = filter(None, lines)
        self._ahead: deque[str] = deque()
        self.number = 0

    def take(self) -> str:
        self.number += 1
        return self._ahead.popleft() if self._ahead else next(self._lines, "")

    def peek(self, count: int) -> list[str]:
        self._ahead.extend(islice(self._lines, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))


def token_at(line: str, at: int, number: int) -> Token:
    if line[at] == "[":
        if tag := STANDARD_TAG.match(line, at) or TAG.match(line, at):
            return Token("tag", tag[0], number, re.sub(r'\\(["\\])', r"\1", tag[2]), tag[1])
        if at == 0 and (tag := BROKEN_TAG.match(line)):
            return Token("tag", tag[0], number, tag[2].strip("\"'] \t"), tag[1])
    found = TOKEN.match(line, at)
    assert found and found.lastgroup  # the last choice takes any character
    return Token(found.lastgroup, found[0], number, found["comment"] or "")


def comment_at(line: str, at: int, source: LineReader, limit: int) -> tuple[Token, str, int]:
    """Return the comment that opens at `at`, and the line and column at which to go on."""
    first, parts, size = source.number, [], 0
    while (end := line.find("}", at)) < 0:
        parts.append(line[at:])
        size += len(line)
        if size > limit or game_is_over(source):
            return Token("unclosed", "".join(parts), first), "", 0
        line, at = source.take(), 0
    text = "".join(parts) + line[at : end + 1]
    return Token("comment", text, first, text[1:-1]), line, end + 1


def game_is_over(source: LineReader) -> bool:
    """Tell the next game's tags from tags that an open comment quotes."""
    coming = source.peek(1)
    if not coming or not TAG.match(coming[0].lstrip()):
        return not coming
    brace = re.search("[{}]", "".join(source.peek(LOOKAHEAD_LINES)))
    return brace is None or brace[0] == "{"
