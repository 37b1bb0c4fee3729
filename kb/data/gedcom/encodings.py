"""The text of a GEDCOM file. Its CHAR line is often wrong, so the bytes have the last word."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, pairwise

from kb.sources import decode

HEADER_BYTES = 1 << 16
SAMPLE_WORDS = 2_000  # with accents, by which an encoding is judged
LEAST_EVIDENCE = 3  # signs of a wrong encoding that overrule the CHAR line; real names have some
ANSEL = "ansel"
# The encodings of one byte a letter that are tried, the likeliest first.
LEGACY = {
    ANSEL: "ANSEL",
    "cp1252": "Windows-1252",
    "cp437": "IBMPC",
    "mac-roman": "MacRoman",
    "cp850": "code page 850",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}
# What CHAR lines say, less spaces and punctuation, where Python has another name or none.
DECLARED = {
    ANSEL: ("ANSEL",),
    "cp1252": ("ANSI", "WINDOWS", "IBMWINDOWS", "MSWINDOWS", "ISO88591", "LATIN1"),
    "cp437": ("IBMPC", "IBM", "IBMDOS", "MSDOS", "DOS", "OEM"),
    "mac-roman": ("MACINTOSH", "MACROMAN", "MAC"),
}
# ANSI is the code page of the writer's Windows, which the header's language gives away.
CENTRAL_EUROPEAN = rb"(?im)^\s*1 LANG +(czech|slov|polish|hungarian|romanian|serbo|croatian)"
USUAL_LETTERS = set("àáâãäåæçèéêëìíîïñòóôõöøùúûüýßœðþąăćčďđęěğıłľńňőřśšşșťţțůűźżž")
USUAL_SIGNS = set("‘’“”„«»–—…°£€©§½†\xa0")
# An ANSEL accent comes before its letter. Read as Windows text, the two make these pairs.
ANSEL_AS_WINDOWS = re.compile("[áâè][aeouAEOU]|[âè][iI]|ðc")
# No name has a byte that is undefined, part of a drawn box, or an accent that its letter never has.
IMPOSSIBLE = re.compile("[\ufffd\u2500-\u25a0]|(?<![^ -~])[\u0300-\u036f]")
CONC = rb"([\r\n]+[ \t]*\d+ CONC )"


def read_text(data: bytes) -> tuple[str, str | None]:
    """Return the text of a file, and a remark if its CHAR line is in doubt."""
    if data.isascii() or b"\0" in data[:HEADER_BYTES]:
        return decode(data), None
    # Programs break a long line between the bytes of a letter.
    joined = re.sub(CONC + rb"([\x80-\xbf]+)", rb"\2\1", data)
    if _is_mostly_utf8(joined):
        return decode(joined), None
    data = data.removeprefix(codecs.BOM_UTF8)
    label, declared = _declared(data[:HEADER_BYTES])
    encoding, likeliest = _chosen(data, declared)
    text = decode(_decoder(encoding)(data).encode())
    if likeliest == declared:
        return text, None
    if encoding == declared:
        return text, (
            f"was read as {label}, as its CHAR line says; if accents look wrong, "
            f"it may be in {LEGACY[likeliest]}: correct that line"
        )
    claim = f"says that it is in {label}, but" if label else "names no encoding, and"
    return text, f"{claim} was read as {LEGACY[encoding]}, which fits its accents better"


def _is_mostly_utf8(data: bytes) -> bool:
    """Other encodings seldom make a valid sequence by chance."""
    text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
    stray = len(re.findall("[\udc80-\udcff]", text))
    return stray <= len(text) - len(text.encode("ascii", "ignore")) - stray


def _declared(header: bytes) -> tuple[str, str | None]:
    """Return what the CHAR line says, and that encoding if it has one byte a letter."""
    line = re.search(rb"(?i)[\r\n]\s*1\s+CHAR(?:ACTER)?[ \t]+([ -~]{1,40})", header)
    label = line[1].decode().strip() if line else ""
    for encoding, names in DECLARED.items():
        if re.sub(r"[\W_]", "", label.upper()) in names:
            is_central = encoding == "cp1252" and re.search(CENTRAL_EUROPEAN, header)
            return label, "cp1250" if is_central else encoding
    with suppress(LookupError):
        name = codecs.lookup(label).name
        if name.startswith(("cp", "iso8859", "koi8", "mac-", "gb", "big5", "euc", "shift_jis")):
            return label, name
    return label, None


def _chosen(data: bytes, declared: str | None) -> tuple[str, str]:
    """Return the encoding to read by, and the one whose words are least odd.

    The declared one is kept unless there are several signs against it.
    """
    data = re.sub(CONC, b"", data)
    found = re.finditer(rb"(?<![A-Za-z])[A-Za-z]{0,40}[\x80-\xff][A-Za-z\x80-\xff]{0,40}", data)
    sample = b" ".join({word[0] for word in islice(found, SAMPLE_WORDS)}) + b" "

    def oddness(encoding: str) -> int:
        text = unicodedata.normalize("NFC", _decoder(encoding)(sample))
        pairs = len(ANSEL_AS_WINDOWS.findall(text)) if encoding in ("cp1250", "cp1252") else 0
        impossible = len(IMPOSSIBLE.findall(text))
        return sum(map(_oddness, text.split(" "))) + pairs + impossible * LEAST_EVIDENCE

    if declared is None:
        return (best := min(LEGACY, key=oddness)), best
    if declared not in LEGACY or not (own := oddness(declared)):
        return declared, declared
    best = min(LEGACY, key=oddness)
    if 2 * oddness(best) >= own:
        return declared, declared
    return best if own >= LEAST_EVIDENCE else declared, best


def _oddness(word: str) -> int:
    """Count the signs that a word was read in the wrong encoding."""
    count = 0
    accented = 0  # Latin letters in a row
    for place, char in enumerate(word):
        is_latin = char.isalpha() and not char.isascii() and not _is_cyrillic(char)
        accented = accented + 1 if is_latin else 0
        if is_latin:
            count += (char.lower() not in USUAL_LETTERS) + (accented > 3)
        elif not char.isalpha():
            is_inside = 0 < place < len(word) - 1 and char not in "’–—\xa0"
            count += 2 if is_inside or char not in USUAL_SIGNS else len(word) > 1
            count += is_inside and word[place + 1].islower() and char not in "·´‘"
    for first, second in pairwise(word):
        if first.isalpha() and second.isalpha() and not (first + second).isascii():
            count += 2 * (_is_cyrillic(first) != _is_cyrillic(second))
            count += 2 * (first.islower() and second.isupper())
    return count + (len(word) > 2 and word[1].isupper() and word[-1].islower())


def _is_cyrillic(char: str) -> bool:
    return "Ѐ" <= char <= "ӿ"


def _decoder(encoding: str) -> Callable[[bytes], str]:
    if encoding != ANSEL:
        return lambda data: data.decode(encoding, "replace")
    from ansel.encodings.gedcom import getregentry

    codec = getregentry()

    def decoded(data: bytes) -> str:
        # An accent at the end of a broken line belongs to the first letter of the next.
        data = re.sub(rb"([\xe0-\xfe]{1,3})" + CONC, rb"\2\1", data)
        # The codec is slow, so it gets only what is not ASCII, with the letter that follows.
        return re.sub(
            "[\x80-\xff]+[ -~]?",
            lambda run: codec.decode(run[0].encode("latin-1"), "replace")[0],
            data.decode("latin-1"),
        )

    return decoded
