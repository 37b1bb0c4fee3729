"""Parse the numbered lines of a GEDCOM file into records, which are trees of nodes."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from kb.formats.gedcom.dates import MONTHS, read_date

Report = Callable[[int, str], None]  # gets a line and what is wrong there
LINE = re.compile(r"\s*([0-9]{1,2})\s+(?:(@[^@]+@)\s*)?(\w+)(?:\s(.*))?")
POINTER = re.compile(r"@[^@]+@")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufeff]")
# The tags of GEDCOM 5.5, 5.5.1 and 7. A program's own should start with `_`, but some do not.
STANDARD_TAGS = """
    ABBR ADDR ADOP ADR1 ADR2 ADR3 AFN AGE AGNC ALIA ANCE ANCI ANUL ASSO AUTH BAPL BAPM BARM BASM
    BIRT BLES BLOB BURI CALN CAST CAUS CENS CHAN CHAR CHIL CHR CHRA CITY CONC CONF CONL CONT COPR
    CORP CREA CREM CROP CTRY DATA DATE DEAT DESC DESI DEST DIV DIVF DSCR EDUC EMAIL EMIG ENDL ENGA
    EVEN EXID FACT FAM FAMC FAMF FAMS FAX FCOM FILE FONE FORM GEDC GIVN GRAD HEAD HEIGHT HUSB IDNO
    IMMI INDI INIL LANG LATI LEFT LEGA LONG MAP MARB MARC MARL MARR MARS MEDI MIME NAME NATI NATU
    NCHI NICK NMR NO NOTE NPFX NSFX OBJE OCCU ORDI ORDN PAGE PEDI PHON PHRASE PLAC POST PROB PROP
    PUBL QUAY REFN RELA RELI REPO RESI RESN RETI RFN RIN ROLE ROMN SCHMA SDATE SEX SLGC SLGS SNOTE
    SOUR SPFX SSN STAE STAT SUBM SUBN SURN TAG TEMP TEXT TIME TITL TOP TRAN TRLR TYPE UID VERS WIDTH
    WIFE WILL WWW
"""
TAGS = frozenset(STANDARD_TAGS.split())
PROSE = frozenset(("NOTE", "SNOTE", "TEXT", "CONT", "CONC", "SOUR", "PAGE", "ADDR", "CAUS", "DSCR"))
BARE_RECORDS = ("HEAD", "TRLR", "INDI", "FAM")  # that are read without an id


class Node:
    """A GEDCOM line with the lines below it. `xref` is the id of a record, with its @ signs."""

    __slots__ = ("children", "line", "tag", "value", "xref")

    def __init__(self, line: int, xref: str | None, tag: str, value: str) -> None:
        self.line, self.xref, self.tag, self.value = line, xref, tag, value
        self.children: list[Node] = []

    @property
    def text(self) -> str:
        """The value on one line, with single spaces and whole accented letters."""
        text = self.value.replace("@@", "@")
        if not (text.isascii() and text.isprintable()):
            text = unicodedata.normalize("NFC", CONTROL.sub(" ", text))
        return " ".join(text.split())

    @property
    def pointer(self) -> str | None:
        found = POINTER.match(self.value.lstrip())
        return found[0] if found else None

    def first(self, *tags: str) -> "Node | None":
        for child in self.children:
            if child.tag in tags:
                return child
        return None

    def text_of(self, *tags: str) -> str:
        child = self.first(*tags)
        return child.text if child else ""


def read_records(text: str, report: Report) -> Iterator[Node]:
    """Yield each record once it is complete. What is not a GEDCOM line is reported."""
    lines = text.split("\n")
    # Half a date or half a name would be read as another, but half a link cannot be.
    is_torn = bool(lines[-1].strip()) and not re.search(r"(?i)TRLR|@[^@]+@\s*$", lines[-1][-300:])
    open_: list[tuple[int, Node]] = []  # the latest line and those above it, with their levels
    previous, is_broken = None, False  # the latest GEDCOM line, and whether text has followed it
    doubted = None  # a line that is taken for a program's own tag, and may be text
    for number, line in enumerate(lines, 1):
        found = LINE.match(line)
        has_ended = bool(open_) and open_[0][1].tag == "TRLR"
        if is_torn and number == len(lines) and not has_ended:
            break
        if not (found and (open_ or int(found[1]) == 0)) or _is_text(found, previous, is_broken):
            if line.strip(" \t\xa0\0\x1a"):
                if open_ and not is_broken and _completes(open_[-1][1], line):
                    open_[-1][1].value += f" {line}"
                    report(number, "this is not a GEDCOM line, and is joined to the one above")
                else:
                    report(number, "this is not a GEDCOM line, and is left out")
                    is_broken = True
            continue
        level, tag, value = int(found[1]), found[3].upper(), found[4] or ""
        is_in_prose = is_broken or (previous is not None and previous[3].upper() in PROSE)
        previous, is_broken = found, False
        if open_ and tag in ("CONC", "CONT"):  # of the latest line, even at a wrong level
            if open_[-1][1].tag not in ("NOTE", "SNOTE", "TEXT"):  # long, and never read
                open_[-1][1].value += value if tag == "CONC" else f" {value}"
            continue
        if level == 0 and open_:
            yield open_[0][1]
        while open_ and open_[-1][0] >= level:
            open_.pop()
        node = Node(number, found[2], tag, value)
        if open_:
            open_[-1][1].children.append(node)
            if open_[-1][1] is doubted:
                fault = f"{doubted.tag} is no GEDCOM tag, so the lines below it are left out"
                report(doubted.line, f"{fault}; if it is part of the text above, join the two")
                doubted = None
        if is_in_prose and value and tag not in TAGS and tag[0] != "_":
            doubted = node
        open_.append((level, node))
    if open_:
        yield open_[0][1]
        if open_[0][1].tag != "TRLR":
            last = len(lines) - (not lines[-1].strip())
            loss = "; this line may be incomplete, and is left out" if is_torn else ""
            report(last, f"the file ends with no TRLR line, so it may have been cut off{loss}")


def _is_text(line: re.Match[str], previous: re.Match[str] | None, is_broken: bool) -> bool:
    """Tell the rest of a broken value, such as `1 May was a Wednesday`, from a GEDCOM line."""
    level, xref, word, value = line.groups("")
    if previous is None or xref or word[0] == "_" or (word in TAGS and level != "0"):
        return False
    tag = word.upper()
    if int(level) == 0:
        is_bare_record = tag in BARE_RECORDS and not value.strip(" \t\0\x1a")
        return not (is_bare_record or "@" in value)
    if POINTER.fullmatch(value.strip()):
        return False
    is_in_prose = is_broken or previous[3].upper() in PROSE
    is_lower_case = word != tag and previous[3].isupper()
    if tag in TAGS:
        return is_in_prose and is_lower_case and bool(value.strip())
    is_shouted = is_in_prose and value.isupper() and previous.string.isupper()
    return (
        is_lower_case
        or is_shouted
        or tag in MONTHS
        or not (tag.isascii() and tag[0].isalpha())
        or int(level) > int(previous[1]) + 1
        or line.end() < len(line.string)
    )


def _completes(node: Node, rest: str) -> bool:
    """Tell whether a name, a date or a place is unfinished without the text on the next line."""
    match node.tag:
        case "NAME":
            return node.value.count("/") < (node.value + rest).count("/") == 2
        case "DATE":
            date, _ = read_date(" ".join(f"{node.value} {rest}".split()))
            return date is not None and date.functor != "phrase"
        case "PLAC":
            return node.text.endswith(",") or rest.lstrip().startswith(",") or not node.text
    return False


def has_happened(event: Node) -> bool:
    """Tell whether an event took place.

    Programs write `DIV N` for no divorce, and a form with every field blank for no event.
    """
    if said := event.value.strip():
        return said.upper() not in ("N", "NO")
    return not event.children or any(each.value.strip() or each.children for each in event.children)
