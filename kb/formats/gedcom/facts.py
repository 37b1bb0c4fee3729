"""Read a GEDCOM file into facts, and make those that need no link: names, sex and events."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kb.errors import HornbookError
from kb.formats.batches import Batch, Declaration, Remark
from kb.formats.gedcom.dates import certain_year
from kb.formats.gedcom.encodings import decode_gedcom
from kb.formats.gedcom.fact_buffer import Collector
from kb.formats.gedcom.families import Families
from kb.formats.gedcom.records import Node, has_happened, read_records
from kb.sources import MAX_SOURCE_BYTES, MissingSource, reporting_read_errors

SENTENCES = {
    "person(?Person)": "Person is a person",
    "name(?Person, ?Name)": "Person is called Name",
    "other_name(?Person, ?Name)": "Person is also called Name",
    "surname(?Person, ?Surname)": "Person has the surname Surname",
    "title(?Person, ?Title)": "Person has the title Title",
    "occupation(?Person, ?Occupation)": "Person has the occupation Occupation",
    "male(?Person)": "Person is male",
    "female(?Person)": "Person is female",
    "born(?Person, ?Date)": "The date of birth of Person is Date",
    "birth_year(?Person, ?Year)": "Person was born in Year",
    "birth_place(?Person, ?Place)": "Person was born in Place",
    "dead(?Person)": "Person has died",
    "died(?Person, ?Date)": "The date of death of Person is Date",
    "death_year(?Person, ?Year)": "Person died in Year",
    "death_place(?Person, ?Place)": "Person died in Place",
    "parent(?Parent, ?Child)": "Parent is a parent of Child",
    "adoptive_parent(?Parent, ?Child)": "Parent is an adoptive parent of Child",
    "foster_parent(?Parent, ?Child)": "Parent is a foster parent of Child",
    "step_parent(?StepParent, ?Child)": "StepParent is a step-parent of Child",
    "married(?Person, ?Partner)": "Person is married to Partner",
    "divorced(?Person, ?Partner)": "Person is divorced from Partner",
    "family(?Family)": "Family is a family",
    "partner_in(?Person, ?Family)": "Person is a partner in the family Family",
    "child_in(?Child, ?Family)": "Child is a child of the family Family",
    "event_date(?Subject, ?Event, ?Date)": "The date of the Event of Subject is Date",
    "event_place(?Subject, ?Event, ?Place)": "The Event of Subject took place in Place",
}


RECORDS_A_BATCH = 5_000
ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")
SEXES = {"M": "male", "MALE": "male", "F": "female", "FEMALE": "female"}
ATTRIBUTES = {"TITL": "title", "OCCU": "occupation"}
EVENTS = {
    "BIRT": "birth",
    "CHR": "christening",
    "BAPM": "baptism",
    "ADOP": "adoption",
    "RESI": "residence",
    "CENS": "census",
    "EMIG": "emigration",
    "IMMI": "immigration",
    "NATU": "naturalization",
    "DEAT": "death",
    "BURI": "burial",
    "CREM": "cremation",
    "WILL": "will",
    "PROB": "probate",
    "ENGA": "engagement",
    "MARR": "marriage",
    "DIV": "divorce",
    "ANUL": "annulment",
}
# The predicates for the date, the year and the place of the events that have their own.
VITAL = {
    "BIRT": ("born", "birth_year", "birth_place"),
    "DEAT": ("died", "death_year", "death_place"),
}
AFTER_DEATH = ("DEAT", "BURI", "CREM")


def read_gedcom(
    path: Path, label: str, prefix: str, progress: Callable[[float], None] | None = None
) -> Iterator[Batch]:
    """Yield the facts of a file, with `prefix` before each id, and then remarks on its faults.

    `progress` is told now and then what share of the file has been read.
    """
    text, doubt = decode_gedcom(_read_bytes(path, label))
    collector = Collector(label)
    families = Families(collector, prefix)
    for mode, sentence in SENTENCES.items():
        yield Declaration(mode.partition("(")[0], mode.count("?"), f"%! {mode}\n%  {sentence}.")
    is_gedcom, lines = False, text.count("\n") + 1
    for count, record in enumerate(read_records(text, partial(collector.report, "lines")), 1):
        if record.tag == "INDI":
            _add_person(collector, families.enter(record), record)
        elif record.tag == "FAM":
            family = families.enter(record)
            collector.add(record.line, "family", family)
            _add_events(collector, family, record)
        elif record.tag == "HEAD" and families.has_records:
            raise HornbookError(
                f"{label}:{record.line}: a second HEAD starts another tree, whose ids may be those "
                "of the first; save each in a file of its own, and load both"
            )
        is_gedcom |= record.tag in ("HEAD", "INDI", "FAM")
        if count % RECORDS_A_BATCH == 0:
            yield from collector.batches()
            if progress:
                progress(record.line / lines)
    if not is_gedcom:
        cause = "it has no line `0 HEAD`, so it is not GEDCOM" if text.strip() else "it is empty"
        raise MissingSource(f"cannot read {label}: {cause}")
    families.add_facts()
    yield from collector.batches()
    if doubt:
        yield Remark(f"note: {label} {doubt}")
    yield from collector.remarks()


def _read_bytes(path: Path, label: str) -> bytes:
    with reporting_read_errors(label):
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise MissingSource(f"cannot read {label}: it is over {MAX_SOURCE_BYTES >> 30} GiB")
        data = path.read_bytes()
    if data.startswith(ARCHIVES):
        raise MissingSource(f"cannot read {label}: it is an archive; unpack the .ged file in it")
    return data


def _add_person(collector: Collector, person: str, record: Node) -> None:
    collector.add(record.line, "person", person)
    if (sex := record.first("SEX")) and sex.text.upper() in SEXES:
        collector.add(sex.line, SEXES[sex.text.upper()], person)
    main = ""
    for node in record.children:
        if node.tag == "NAME":
            main = _add_name(collector, person, node, main)
        elif node.tag in ATTRIBUTES and (text := node.text):
            collector.add(node.line, ATTRIBUTES[node.tag], person, text)
        elif node.tag in AFTER_DEATH and has_happened(node):
            collector.add(node.line, "dead", person)
    _add_events(collector, person, record)


def _add_events(collector: Collector, subject: str, record: Node) -> None:
    """Add a record's events. Of several births or deaths, the first is the preferred one."""
    dated, placed = set(), set()
    for event in record.children:
        if event.tag not in EVENTS or not event.children or not has_happened(event):
            continue
        vital = VITAL.get(event.tag) if record.tag == "INDI" else None
        if (node := event.first("DATE")) and (date := collector.date(node)):
            collector.add(node.line, "event_date", subject, EVENTS[event.tag], date)
            if vital and event.tag not in dated:
                dated.add(event.tag)
                collector.add(node.line, vital[0], subject, date)
                if (year := certain_year(date)) is not None:
                    collector.add(node.line, vital[1], subject, year)
        if (node := event.first("PLAC")) and (place := _place(node.text)):
            collector.add(node.line, "event_place", subject, EVENTS[event.tag], place)
            if vital and event.tag not in placed:
                placed.add(event.tag)
                collector.add(node.line, vital[2], subject, place)


def _place(text: str) -> str:
    return ", ".join(filter(None, map(str.strip, text.split(","))))


def _add_name(collector: Collector, person: str, node: Node, main: str) -> str:
    """Add what a NAME line gives, and return the person's main name, which is the first."""
    text = node.text
    between_slashes = re.search("/([^/]*)", text)
    surname = _words(between_slashes[1] if between_slashes else "") or node.text_of("SURN")
    name = _words(text) or _words(f"{node.text_of('GIVN')} {node.text_of('SPFX')} {surname}")
    if name and not main:
        main = name
        collector.add(node.line, "name", person, name)
        if surname:
            collector.add(node.line, "surname", person, surname)
    elif name and name != main:
        collector.add(node.line, "other_name", person, name)
    if node.children:
        before, after = (_words(node.text_of(tag)) for tag in ("NPFX", "NSFX"))
        before = "" if name.startswith(before) else before
        after = "" if name.endswith(after) else after
        if before or after:
            styled = f"{before} {name}, {after}".strip(", ")
            collector.add(node.line, "other_name", person, styled)
        for part in node.children:
            other = _words(part.text)
            if part.tag in ("NICK", "_AKA", "_MARNM", "TRAN", "ROMN") and other not in ("", main):
                collector.add(part.line, "other_name", person, other)
    return main


def _words(name: str) -> str:
    """Return a name less the slashes round its surname and old programs' underscores."""
    return " ".join(name.replace("/", " ").replace("_", " ").split())
