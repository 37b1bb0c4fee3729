"""The standard streams: make them safe for any text in any locale, and read a player's lines."""

import codecs
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from kb.support.decoding import ERRORS, decode, detect_encoding
from repl import deferred

ESCAPING = "hornbook-escape"  # the error handler of the output streams
MARKED_ENCODINGS = ("utf-8-sig", "utf-16", "utf-32")
TREE_IN_ASCII = str.maketrans("├└│─", "|`|-")


def prepare() -> None:
    """See that all three streams exist, and that no character or byte can make one raise."""
    codecs.register_error(ESCAPING, _escape)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until the process ends
        _configure(getattr(sys, name), errors=ERRORS if mode == "r" else ESCAPING)
    if codecs.lookup(sys.stdin.encoding or "utf-8").name == "ascii":
        _configure(sys.stdin, encoding="utf-8", errors=ERRORS)


def write_utf8() -> None:
    """Write standard output in UTF-8, as data for other programs should be in any locale."""
    _configure(sys.stdout, encoding="utf-8", errors=ESCAPING)


def read_as_saved() -> None:
    """Read standard input as a file that someone saved: any line ends, and any byte order mark.

    This waits for the first input, and must come before any is read.
    """
    _configure(sys.stdin, newline=None)
    buffer = getattr(sys.stdin, "buffer", None)
    if isinstance(buffer, io.BufferedReader):
        start = buffer.peek()
        encoding = "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else detect_encoding(start)
        if encoding in MARKED_ENCODINGS:  # without a mark, the locale's encoding stays
            _configure(sys.stdin, encoding=encoding, errors=ERRORS)


def repaired(text: str) -> str:
    """Return typed text with any bytes that the locale could not decode read as in a rule file."""
    if any("\udc80" <= character <= "\udcff" for character in text):
        return decode(os.fsencode(text))
    return text


def drop_undeliverable() -> None:
    """Drop output that cannot be delivered, or Python would complain of it as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, KeyboardInterrupt):
            with open(os.devnull, "w") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())


def _configure(stream: object, **settings: str | None) -> None:
    if isinstance(stream, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # it has been read from already
            stream.reconfigure(**settings)  # type: ignore[arg-type]


def _escape(error: UnicodeError) -> tuple[str, int]:
    """Write the characters that an encoding lacks as escapes, and a tree's lines in ASCII."""
    if isinstance(error, UnicodeEncodeError):
        text = error.object[error.start : error.end].translate(TREE_IN_ASCII)
        return text.encode("ascii", "backslashreplace").decode(), error.end
    raise error


def line_reader(words: Callable[[list[str]], list[str]]) -> Callable[[str], str | None]:
    """Return a function from a prompt to the next line, which is None at the end of the input.

    On a terminal, Tab offers the `words` that may follow those that have been typed.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return read_piped_line

    def candidates() -> list[str]:
        *before, _ = f"{session.default_buffer.document.text_before_cursor}_".split()
        return words(before)

    session: deferred.PromptSession[str] = deferred.PromptSession(
        completer=deferred.WordCompleter(candidates, ignore_case=True, WORD=True),
        complete_while_typing=False,
        complete_style=deferred.CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=4,
    )

    def typed(prompt: str) -> str | None:
        try:
            return repaired(session.prompt(prompt))
        except EOFError:
            return None
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                raise
            return ""  # it only drops a line that is half typed

    return typed


def read_piped_line(prompt: str) -> str | None:
    """Return the next line, and echo it after the prompt, as a terminal would have shown it."""
    line = sys.stdin.readline().lstrip("\ufeff")
    print(f"{prompt}{line.strip()}", flush=True)
    return line or None
