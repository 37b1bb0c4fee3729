"""The numbered lines of a GEDCOM file, as trees."""

import re
import unicodedata
from collections.abc import Callable, Iterator

Report = Callable[[int, str], None]  # gets a line and what is wrong there
LINE = re.compile(r"\s*([0-9]{1,2})\s+(?:(@[^@]+@)\s*)?(\w+)(?:\s(.*))?")
POINTER = re.compile(r"@[^@]+@")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufeff]")


class Node:
    """A line with those below it. `xref` is the id of a record, with its @ signs."""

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
    """Yield each record once it is complete. What is not a GEDCOM line is reported and skipped."""
    lines = text.split("\n")
    # Half a date or half a name would be read as another, but half a link cannot be.
    is_torn = bool(lines[-1].strip()) and not re.search(r"(?i)TRLR|@[^@]+@\s*$", lines[-1][-300:])
    open_: list[tuple[int, Node]] = []  # the latest line and those above it, with their levels
    for number, line in enumerate(lines, 1):
        found = LINE.match(line)
        has_ended = bool(open_) and open_[0][1].tag == "TRLR"
        if is_torn and number == len(lines) and not has_ended:
            break
        if found is None or not (open_ or int(found[1]) == 0):
            if line.strip(" \t\xa0\0\x1a"):
                report(number, "this is not a GEDCOM line, and is left out")
            continue
        level, tag, value = int(found[1]), found[3].upper(), found[4] or ""
        if level == 0 and open_:
            yield open_[0][1]
        while open_ and open_[-1][0] >= level:
            open_.pop()
        if open_ and tag in ("CONC", "CONT"):
            if open_[-1][1].tag not in ("NOTE", "SNOTE", "TEXT"):  # long, and never read
                open_[-1][1].value += value if tag == "CONC" else f" {value}"
            continue
        node = Node(number, found[2], tag, value)
        if open_:
            open_[-1][1].children.append(node)
        open_.append((level, node))
    if open_:
        yield open_[0][1]
        if open_[0][1].tag != "TRLR":
            last = len(lines) - (not lines[-1].strip())
            loss = "; this line may be incomplete, and is left out" if is_torn else ""
            report(last, f"the file ends with no TRLR line, so it may have been cut off{loss}")
