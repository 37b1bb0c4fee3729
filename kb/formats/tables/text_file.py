"""Open a data file as a stream of text, which can be read more than once."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from kb.formats.tables.grid import ReadRequest
from kb.sources import BINARY_SIGNATURES, SQLITE_HEADER
from kb.support.decoding import ERRORS, decode, detect_encoding, is_utf8

SAMPLE_BYTES = 1 << 16
OTHER_FILES = {
    **BINARY_SIGNATURES,
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document",
    SQLITE_HEADER: "a SQLite database",
}


class TextFile:
    """A file in UTF-8, UTF-16, UTF-32, Windows-1252, or the encoding that the options name."""

    def __init__(self, request: ReadRequest) -> None:
        self._request = request
        if not request.path.is_file():
            raise request.fail(1, "this is not a regular file", "save the data in one")
        self._file = request.resources.enter_context(request.path.open("rb"))
        self._size = os.fstat(self._file.fileno()).st_size
        start = self._file.read(SAMPLE_BYTES)
        for signature, kind in OTHER_FILES.items():
            if start.startswith(signature):
                raise request.fail(1, f"this is {kind}, not text", "mend the ending of its name")
        named = request.options.encoding
        self._encoding = named or detect_encoding(start)
        self._errors = ERRORS if not named and self._encoding == "utf-8" else "strict"
        self.remarks = []
        if self._errors == ERRORS and not is_utf8(start):
            self.remarks.append(
                "it is not UTF-8, so it was read as Windows-1252; "
                "the option encoding(Name) names another"
            )
        self.start = decode(start)  # a first look, which may not be in the named encoding
        if not request.options.encoding:
            self.require_text(self.start, 1)

    def require_text(self, text: str, first_line: int) -> None:
        if "\0" in text:
            line = first_line + text.count("\n", 0, text.index("\0"))
            raise self._request.fail(line, "a NUL character shows a binary file or damaged text")

    @property
    def done(self) -> float:
        return self._file.tell() / (self._size or 1)

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        """Read from the start, less any byte order mark. Every line ends in `\\n`."""
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, self._encoding, self._errors)
        try:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
        except UnicodeError:
            cause = f"this is not {self._encoding} text"
            remedy = "name its encoding, as in {}"
            raise self._request.fail(self._bad_line(), cause, remedy, "encoding(cp1252)") from None
        finally:
            if not self._file.closed:
                text.detach()

    def _bad_line(self) -> int:
        self._file.seek(0)
        decoder, line = codecs.getincrementaldecoder(self._encoding)("replace"), 1
        try:
            while piece := self._file.read(SAMPLE_BYTES):
                before, found, _ = decoder.decode(piece).partition("\ufffd")
                line += before.count("\n")
                if found:
                    break
        except UnicodeError:  # UTF-16 without its mark is refused outright
            pass
        return line
