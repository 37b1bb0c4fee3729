"""The facts that one record gives by itself: names, sex and events."""

import re

from kb.data.gedcom.dates import certain_year
from kb.data.gedcom.records import Node
from kb.data.gedcom.sheet import Sheet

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


def add_person(sheet: Sheet, person: str, record: Node) -> None:
    sheet.add(record.line, "person", person)
    if (sex := record.first("SEX")) and sex.text.upper() in SEXES:
        sheet.add(sex.line, SEXES[sex.text.upper()], person)
    main = ""
    for node in record.children:
        if node.tag == "NAME":
            main = _add_name(sheet, person, node, main)
        elif node.tag in ATTRIBUTES and (text := node.text):
            sheet.add(node.line, ATTRIBUTES[node.tag], person, text)
        elif node.tag in AFTER_DEATH and has_happened(node):
            sheet.add(node.line, "dead", person)
    add_events(sheet, person, record)


def add_events(sheet: Sheet, subject: str, record: Node) -> None:
    """Of several accounts of a birth or a death, the first is the one that the file prefers."""
    dated, placed = set(), set()
    for event in record.children:
        if event.tag not in EVENTS or not event.children or not has_happened(event):
            continue
        vital = VITAL.get(event.tag) if record.tag == "INDI" else None
        if (node := event.first("DATE")) and (date := sheet.date(node)):
            sheet.add(node.line, "event_date", subject, EVENTS[event.tag], date)
            if vital and event.tag not in dated:
                dated.add(event.tag)
                sheet.add(node.line, vital[0], subject, date)
                if (year := certain_year(date)) is not None:
                    sheet.add(node.line, vital[1], subject, year)
        if (node := event.first("PLAC")) and (place := _place(node.text)):
            sheet.add(node.line, "event_place", subject, EVENTS[event.tag], place)
            if vital and event.tag not in placed:
                placed.add(event.tag)
                sheet.add(node.line, vital[2], subject, place)


def has_happened(event: Node) -> bool:
    """Programs write `DIV N` for no divorce, and a form with every field blank for no event."""
    if said := event.value.strip():
        return said.upper() not in ("N", "NO")
    return not event.children or any(each.value.strip() or each.children for each in event.children)


def _place(text: str) -> str:
    return ", ".join(filter(None, map(str.strip, text.split(","))))


def _add_name(sheet: Sheet, person: str, node: Node, main: str) -> str:
    """Add what a NAME line gives, and return the person's main name, which is the first."""
    text = node.text
    between_slashes = re.search("/([^/]*)", text)
    surname = _words(between_slashes[1] if between_slashes else "") or node.text_of("SURN")
    name = _words(text) or _words(f"{node.text_of('GIVN')} {node.text_of('SPFX')} {surname}")
    if name and not main:
        main = name
        sheet.add(node.line, "name", person, name)
        if surname:
            sheet.add(node.line, "surname", person, surname)
    elif name and name != main:
        sheet.add(node.line, "other_name", person, name)
    if node.children:
        before, after = (_words(node.text_of(tag)) for tag in ("NPFX", "NSFX"))
        before = "" if name.startswith(before) else before
        after = "" if name.endswith(after) else after
        if before or after:
            styled = f"{before} {name}, {after}".strip(", ")
            sheet.add(node.line, "other_name", person, styled)
        for part in node.children:
            other = _words(part.text)
            if part.tag in ("NICK", "_AKA", "_MARNM", "TRAN", "ROMN") and other not in ("", main):
                sheet.add(part.line, "other_name", person, other)
    return main


def _words(name: str) -> str:
    """Slashes mark the surname, and old programs joined words with underscores."""
    return " ".join(name.replace("/", " ").replace("_", " ").split())
