"""Decode the bytes of a text file: UTF-8, UTF-16, UTF-32 or Windows-1252.

charset-normalizer detects the encoding. It sees only the start of a file, so that a large file can
be streamed, and it is not even imported for plain UTF-8. Windows-1252 is read as UTF-8 with the
error handler `ERRORS`, because a file's first accent may come long after its start.
"""

import codecs
import re
from collections.abc import Sequence

from kb.support import deferred

ERRORS = "hornbook-1252"  # the `errors` to decode with, whatever `detect_encoding` returns
SAMPLE_BYTES = 4096
NARROW_ENCODINGS = ("utf_8", "cp1252")
MARKED_ENCODINGS = ("utf_16", "utf_32")  # these start with a byte order mark
UNMARKED_ENCODINGS = ("utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")
# The most "mess", on charset-normalizer's scale, that text may have.
PROSE_MESS = 0.2
CODE_MESS = 1.0  # rules and tables are full of punctuation, which counts as mess
HIGH_SURROGATE_BYTES = frozenset(range(0xD8, 0xDC))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text of a whole file, with `\\n` line ends and no byte order mark."""
    text = data.decode(encoding or detect_encoding(data), ERRORS)
    if "\r" in text:
        text = re.sub("\r\r\n|\r\n?", "\n", text)
    # Files joined end to end keep their byte order marks; DOS ended a file with Ctrl-Z.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").removesuffix("\x1a")


def detect_encoding(start: bytes) -> str:
    """Return the codec for a file that starts so: `utf-8`, or a form of UTF-16 or UTF-32.

    Bytes that are not text give `utf-8`, and show themselves by the NUL characters in the result.
    """
    sample = start[:SAMPLE_BYTES]
    has_zeros = b"\0" in sample  # as any space or line end of UTF-16 or UTF-32 has
    if not has_zeros and is_utf8(sample):
        return "utf-8"
    while len(start) > len(sample) > 4 and HIGH_SURROGATE_BYTES.intersection(sample[-2:]):
        sample = sample[:-4]  # the sample must not end in the middle of a character
    candidates = NARROW_ENCODINGS + MARKED_ENCODINGS + (UNMARKED_ENCODINGS if has_zeros else ())
    encoding = best_encoding(sample, candidates, CODE_MESS)
    return "utf-8" if encoding in NARROW_ENCODINGS else codecs.lookup(encoding).name


def best_encoding(data: bytes, candidates: Sequence[str], most_mess: float = PROSE_MESS) -> str:
    """Return the candidate in which the bytes read best. Ties and failures go to the first.

    The candidates are named as charset-normalizer names them, with underscores.
    """
    matches = deferred.charset_normalizer.from_bytes(
        data, cp_isolation=list(candidates), threshold=most_mess, preemptive_behaviour=False
    )
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    return min(filter(mess.__contains__, candidates), key=mess.__getitem__, default=candidates[0])


def is_utf8(start: bytes) -> bool:
    """Tell whether bytes are valid UTF-8. They may stop in the middle of a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return False
    return True


def _read_invalid_bytes(error: UnicodeError) -> tuple[str, int]:
    """Read a byte that is not UTF-8 as Windows-1252, or as Latin-1 where that has a gap."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error(ERRORS, _read_invalid_bytes)
