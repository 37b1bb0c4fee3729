"""Reading a GEDCOM file from its bytes to its facts."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kb.data.batches import Batch, Declared, Remark
from kb.data.gedcom.details import add_events, add_person
from kb.data.gedcom.encodings import decode_gedcom
from kb.data.gedcom.links import Links
from kb.data.gedcom.predicates import SENTENCES
from kb.data.gedcom.records import read_records
from kb.data.gedcom.sheet import Sheet
from kb.errors import HornbookError
from kb.sources import MAX_SOURCE_BYTES, MissingSource, reading

RECORDS_A_BATCH = 5_000
ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


def read_gedcom(
    path: Path, label: str, prefix: str, progress: Callable[[float], None] | None = None
) -> Iterator[Batch]:
    """Yield the facts of a file, with `prefix` before each id, and then remarks on its faults.

    `progress` is told now and then what share of the file has been read.
    """
    text, doubt = decode_gedcom(_content(path, label))
    sheet = Sheet(label)
    links = Links(sheet, prefix)
    for mode, sentence in SENTENCES.items():
        yield Declared(mode.partition("(")[0], mode.count("?"), f"%! {mode}\n%  {sentence}.")
    is_gedcom, lines = False, text.count("\n") + 1
    for count, record in enumerate(read_records(text, partial(sheet.report, "lines")), 1):
        if record.tag == "INDI":
            add_person(sheet, links.enter(record), record)
        elif record.tag == "FAM":
            family = links.enter(record)
            sheet.add(record.line, "family", family)
            add_events(sheet, family, record)
        elif record.tag == "HEAD" and links.has_records:
            raise HornbookError(
                f"{label}:{record.line}: a second HEAD starts another tree, whose ids may be those "
                "of the first; save each in a file of its own, and load both"
            )
        is_gedcom |= record.tag in ("HEAD", "INDI", "FAM")
        if count % RECORDS_A_BATCH == 0:
            yield from sheet.batches()
            if progress:
                progress(record.line / lines)
    if not is_gedcom:
        cause = "it has no line `0 HEAD`, so it is not GEDCOM" if text.strip() else "it is empty"
        raise MissingSource(f"cannot read {label}: {cause}")
    links.add_facts()
    yield from sheet.batches()
    if doubt:
        yield Remark(f"note: {label} {doubt}")
    yield from sheet.remarks()


def _content(path: Path, label: str) -> bytes:
    with reading(label):
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise MissingSource(f"cannot read {label}: it is over {MAX_SOURCE_BYTES >> 30} GiB")
        data = path.read_bytes()
    if data.startswith(ARCHIVES):
        raise MissingSource(f"cannot read {label}: it is an archive; unpack the .ged file in it")
    return data
