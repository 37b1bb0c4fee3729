"""Making the standard streams safe for any text, whatever the locale."""

import codecs
import io
import os
import sys
from contextlib import suppress

from kb.decoding import decode
from kb.sources import MARKS

TREE_IN_ASCII = str.maketrans("├└│─", "|`|-")


def prepare() -> None:
    """See that all three streams exist, and that no character or byte can make one raise."""
    codecs.register_error("hornbook", _substitute)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until the process ends
        _configure(getattr(sys, name), errors="hornbook")
    if codecs.lookup(sys.stdin.encoding or "utf-8").name == "ascii":
        _configure(sys.stdin, encoding="utf-8", errors="hornbook")


def write_utf8() -> None:
    """Write standard output in UTF-8, as data for other programs should be in any locale."""
    _configure(sys.stdout, encoding="utf-8", errors="hornbook")


def read_as_saved() -> None:
    """Read standard input as a file that someone saved: any line ends, and any byte order mark.

    This waits for the first input, and must come before any is read.
    """
    _configure(sys.stdin, newline=None)
    buffer = getattr(sys.stdin, "buffer", None)
    if isinstance(buffer, io.BufferedReader):
        start = buffer.peek()
        for mark, encoding in (*MARKS, (codecs.BOM_UTF8, "utf-8-sig")):
            if start.startswith(mark):
                _configure(sys.stdin, encoding=encoding, errors="hornbook")
                return


def repaired(text: str) -> str:
    """Return typed text with the bytes that the locale refused read as a rule file's would be."""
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


def _substitute(error: UnicodeError) -> tuple[str, int]:
    """Stand in for what an encoding lacks: stray bytes are Windows-1252, characters get escaped."""
    if isinstance(error, UnicodeDecodeError):
        return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
    if isinstance(error, UnicodeEncodeError):
        text = error.object[error.start : error.end].translate(TREE_IN_ASCII)
        return text.encode("ascii", "backslashreplace").decode(), error.end
    raise error
