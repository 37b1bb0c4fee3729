"""Decode a GEDCOM file in the encoding that its CHAR line names."""

import codecs
import re
from contextlib import suppress

from ansel.encodings.gedcom import getregentry

from kb.support.decoding import best_encoding, decode, detect_encoding, is_utf8

HEADER_BYTES = 1 << 16
ANSEL = "ansel"
# What CHAR lines say, less spaces and punctuation, where Python has another name or none.
CHAR_NAMES = {
    ANSEL: ("ANSEL",),
    "cp1252": ("ANSI", "WINDOWS", "IBMWINDOWS", "MSWINDOWS", "ISO88591", "LATIN1"),
    "cp437": ("IBMPC", "IBM", "IBMDOS", "MSDOS", "DOS", "OEM"),
    "mac_roman": ("MACINTOSH", "MACROMAN", "MAC"),
}
CODE_PAGE_PREFIXES = ("cp", "iso8859", "koi8", "mac-", "gb", "big5", "euc", "shift_jis")
# The encodings that a file may be in if its CHAR line names none that it can be in.
UNDECLARED = {"cp1252": "Windows-1252", "cp437": "IBMPC", "mac_roman": "MacRoman"}
CHAR_LINE = re.compile(rb"(?i)[\r\n]\s*1\s+CHAR(?:ACTER)?[ \t]+([ -~]{1,40})")
CENTRAL_EUROPEAN = re.compile(
    rb"(?i)[\r\n]\s*1 LANG +(czech|slov|polish|hungarian|romanian|serbo|croatian)"
)
CONC = rb"([\r\n]+[ \t]*\d+ CONC )"
ACCENTED_LINE = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*[\x80-\xff][^\r\n]*")


def decode_gedcom(data: bytes) -> tuple[str, str | None]:
    """Return the text of a file, and a remark if its CHAR line could not be obeyed."""
    if detect_encoding(data) != "utf-8" or data.isascii():
        return decode(data), None
    # Programs break a long line between the bytes of a letter.
    joined = re.sub(CONC + rb"([\x80-\xbf]+)", rb"\2\1", data)
    if is_utf8(joined) or data.startswith(codecs.BOM_UTF8):
        return decode(joined, "utf-8"), None
    line = CHAR_LINE.search(data, 0, HEADER_BYTES)
    label = line[1].decode().strip() if line else ""
    if re.fullmatch(r"(?i)utf[-_ ]?8", label):
        remark = f"says that it is in {label}, but is not: other bytes were read as Windows-1252"
        return decode(joined, "utf-8"), remark
    encoding = _named_encoding(label)
    if encoding == ANSEL:
        return decode(_decode_ansel(data).encode(), "utf-8"), None
    if encoding:
        return decode(data, _windows_code_page(data) if encoding == "cp1252" else encoding), None
    encoding = best_encoding(_accented_lines(data), list(UNDECLARED))
    claim = f"says that it is in {label}, but" if label else "names no encoding, and"
    remark = (
        f"{claim} was read as {UNDECLARED[encoding]}; if accents look wrong, correct its CHAR line"
    )
    return decode(data, encoding), remark


def _named_encoding(label: str) -> str | None:
    """Return the encoding that a CHAR line names, unless it is ASCII, Unicode or unknown."""
    for encoding, names in CHAR_NAMES.items():
        if re.sub(r"[\W_]", "", label.upper()) in names:
            return encoding
    with suppress(LookupError):
        name = codecs.lookup(label).name
        if name.startswith(CODE_PAGE_PREFIXES):
            return name
    return None


def _windows_code_page(data: bytes) -> str:
    """Return what ANSI stands for: the code page of the Windows that wrote the file."""
    if CENTRAL_EUROPEAN.search(data, 0, HEADER_BYTES):
        return "cp1250"
    return best_encoding(_accented_lines(data), ("cp1252", "cp1251"))


def _accented_lines(data: bytes) -> bytes:
    return b"\n".join(ACCENTED_LINE.findall(data))


def _decode_ansel(data: bytes) -> str:
    codec = getregentry()
    # An accent at the end of a broken line belongs to the first letter of the next.
    data = re.sub(rb"([\xe0-\xfe]{1,3})" + CONC, rb"\2\1", data)
    # The codec is slow, so it gets only what is not ASCII, with the letter that follows.
    return re.sub(
        "[\x80-\xff]+[ -~]?",
        lambda run: codec.decode(run[0].encode("latin-1"), "replace")[0],
        data.decode("latin-1"),
    )
