"""Derive parents, marriages and divorces from the links between GEDCOM records.

A link may be stated in a family's record, a person's or both. A couple may marry, divorce and marry
again, in one family's record or in several. Dates give the order of those events, and where the
dates leave it open, the order of the lines does.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, permutations
from typing import NamedTuple

from kb.formats.gedcom.dates import read_date
from kb.formats.gedcom.fact_buffer import Collector, quote_text
from kb.formats.gedcom.records import Node, has_happened
from kb.terms import Compound, Term

NOUNS = {"INDI": "person", "FAM": "family"}
ROLES = ("HUSB", "WIFE")
BIRTH, ADOPTIVE, NO_PARENT = "parent", "adoptive_parent", ""
# The predicate for each way of being a child, by how the word for it starts.
PEDIGREES = {
    BIRTH: ("birth", "natural", "biolog", "genetic"),
    ADOPTIVE: ("adop",),
    "foster_parent": ("foster",),
    "step_parent": ("step",),
}
# The tags that say how a child belongs to a family, and the partners of whom they speak.
PEDIGREE_TAGS = {"PEDI": ROLES, "_PEDI": ROLES, "_FREL": ("HUSB",), "_MREL": ("WIFE",)}
VOID = "@VOID@"
MAX_LISTED_LINES = 30  # lines of a circle
MAX_PARTNERS = 20  # in one family, each of whom is married to all the others
# Where lines disagree, any other pedigree outweighs birth by 1, and these outweigh that.
ONE_PARTNER, DISPROVEN = 2, 4
STATUS_TAGS = ("_STAT", "_MSTAT")
ENDED = ("divorced", "annulled")
UNWED = re.compile(r"(not|never)[ _]married|unmarried|single|partners|friends")
EVENT_TYPES = {"marriage": "MARR", "divorce": "DIV", "annulment": "ANUL"}  # of an EVEN line
Day = tuple[float, ...]  # a year, a month and a day, which compare in the calendar's order
EARLIEST, LATEST = (-math.inf,), (math.inf,)


class Event(NamedTuple):
    """A marriage or a divorce: its line in the file, and its date if it has one."""

    line: int
    date: Compound | None = None


class MarriageHistory(NamedTuple):
    """The marriages and divorces in one family's record.

    `status` is a line that calls the couple divorced today.
    """

    marriages: list[Event]
    divorces: list[Event]
    status: int | None


class Pedigree(NamedTuple):
    """The kind of parent, such as adoptive, that one line says a partner is to a child."""

    weight: int
    kind: str
    line: int


@dataclass(slots=True)
class ChildLink:
    """A child's place in a family. `pedigrees` has what is stated for a partner's role."""

    line: int
    pedigrees: dict[str, Pedigree] = field(default_factory=dict)
    adopters: tuple[str, ...] = ()  # the roles that an adoption names
    adopted_at: int = 0

    def state(self, role: str, pedigree: Pedigree) -> None:
        if role not in self.pedigrees or pedigree.weight > self.pedigrees[role].weight:
            self.pedigrees[role] = pedigree


class Families:
    """Collects the links between people and families, and derives facts from them.

    It keeps the lines that point at other records until all of those are known.
    """

    def __init__(self, collector: Collector, prefix: str) -> None:
        self._collector = collector
        self._prefix = prefix
        self._records: dict[str, tuple[str, str, int]] = {}  # by xref: tag, id and line
        self._taken: set[str] = set()
        self._lines: dict[str, list[tuple[str, Node]]] = {"FAM": [], "INDI": []}
        self._sexes: dict[str, str] = {}
        self._histories: dict[str, MarriageHistory] = {}  # by family
        self._partners: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)  # role and line
        self._children: dict[str, dict[str, ChildLink]] = defaultdict(dict)  # by child, by family

    @property
    def has_records(self) -> bool:
        return bool(self._taken)

    def enter(self, record: Node) -> str:
        """Take note of a person or a family, and return its id."""
        name = self._new_id(record)
        if record.xref in self._records:
            first = self._records[record.xref][2]
            fault = f"{record.xref} is already the id of line {first}, where links to it lead"
            self._collector.report("ids", record.line, f"{fault}; this record is {name}")
        elif record.xref:
            self._records[record.xref] = record.tag, name, record.line
        is_person = record.tag == "INDI"
        for node in record.children:
            if node.tag in (("FAMC", "FAMS", "ADOP") if is_person else ("CHIL", *ROLES)):
                self._lines[record.tag].append((name, node))
            elif is_person and node.tag == "SEX":
                self._sexes.setdefault(name, node.text.upper()[:1])
        if not is_person and (history := _marriage_history(record)):
            self._histories[name] = history
        return name

    def _new_id(self, record: Node) -> str:
        plain = re.sub(r"\W", "_", (record.xref or f"line{record.line}").strip("@").lower())
        if not "a" <= plain[0] <= "z":
            plain = record.tag[0].lower() + plain
        name = self._prefix + plain
        if name in self._taken:
            name = f"{name}_line{record.line}"
        self._taken.add(name)
        return name

    def add_facts(self) -> None:
        """Follow the links, once every record has been entered."""
        for family, node in self._lines["FAM"]:
            if person := self._target(node, "INDI"):
                if node.tag == "CHIL":
                    self._add_child(person, family, node)
                elif len(self._partners[family]) < MAX_PARTNERS:
                    self._partners[family].setdefault(person, (node.tag, node.line))
                else:
                    fault = f"{family} has over {MAX_PARTNERS} partners; this one is left out"
                    self._collector.report("links", node.line, fault)
        vague_adoptions = []
        for person, node in self._lines["INDI"]:
            if node.tag == "ADOP":
                if not self._add_adoption(person, node):
                    vague_adoptions.append((person, node.line))
            elif family := self._target(node, "FAM") or "":
                (self._add_child if node.tag == "FAMC" else self._add_partner)(person, family, node)
        self._add_partner_facts()
        self._add_parent_facts()
        for person, line in vague_adoptions:
            pedigrees = [kind for kind, *_ in self._parents(person)]
            if BIRTH in pedigrees and ADOPTIVE not in pedigrees:
                fault = f"the adoption of {person} names no family"
                self._collector.report(
                    "links", line, f"{fault}, so the parents are taken as by birth"
                )

    def _target(self, node: Node, tag: str) -> str | None:
        """Return the id that a line points at, or report why there is none."""
        pointer = node.pointer
        found = self._records.get(pointer or "")
        if found and found[0] == tag:
            return found[1]
        if pointer != VOID and node.text:
            cause = f"is a {NOUNS[found[0]]}, not a" if found else "is the id of no"
            fault = f"{node.tag} {quote_text(node.text)} {cause} {NOUNS[tag]}"
            self._collector.report("links", node.line, f"broken link: {fault}; it is left out")
        return None

    def _add_partner(self, person: str, family: str, node: Node) -> None:
        partners = self._partners[family]
        if person in partners:
            return
        if len(partners) >= len(ROLES):
            fault = f"FAMS {quote_text(node.text)} is a family with two other partners"
            self._collector.report("links", node.line, f"broken link: {fault}; it is left out")
            return
        free = [role for role in ROLES if all(role != held for held, _ in partners.values())]
        partners[person] = free[-1 if self._sexes.get(person) == "F" else 0], node.line

    def _add_child(self, child: str, family: str, node: Node) -> None:
        child_link = self._children[child].setdefault(family, ChildLink(node.line))
        for part in node.children:
            said = part.text.lower()
            if part.tag in ("STAT", "_STAT", "_PROOF") and said == "disproven":
                child_link.pedigrees = dict.fromkeys(
                    ROLES, Pedigree(DISPROVEN, NO_PARENT, part.line)
                )
            elif part.tag == "ADOP":
                child_link.adopters, child_link.adopted_at = _adopters(part), part.line
            elif part.tag in PEDIGREE_TAGS and said:
                self._add_pedigree(child_link, part)

    def _add_pedigree(self, child_link: ChildLink, part: Node) -> None:
        said = part.text.lower()
        if said == "other":
            said = part.text_of("PHRASE").lower() or said
        kind = next((name for name, words in PEDIGREES.items() if said.startswith(words)), "")
        if not kind:
            fault = f"{part.tag} {quote_text(said)} is not birth, adopted, foster or step"
            self._collector.report("links", part.line, f"{fault}, so it makes no parent")
        roles = PEDIGREE_TAGS[part.tag]
        roles = ("HUSB",) if "(father)" in said else ("WIFE",) if "(mother)" in said else roles
        weight = (ONE_PARTNER if len(roles) == 1 else 0) + (kind != BIRTH)
        for role in roles:
            child_link.state(role, Pedigree(weight, kind, part.line))

    def _add_adoption(self, child: str, event: Node) -> bool:
        """Note an adoption, and say whether it is clear into which family."""
        link = event.first("FAMC")
        if link and (family := self._target(link, "FAM")):
            child_link = self._children[child].setdefault(family, ChildLink(link.line))
            child_link.adopters += _adopters(link.first("ADOP"))
            child_link.adopted_at = event.line
        return link is not None or not has_happened(event)

    def _add_partner_facts(self) -> None:
        couples: dict[tuple[str, str], list[MarriageHistory]] = defaultdict(list)
        for family, partners in self._partners.items():
            for person, (_, line) in partners.items():
                self._collector.add(line, "partner_in", person, family)
            if family in self._histories:
                for person, partner in permutations(partners, 2):
                    self._collector.add(partners[person][1], "married", person, partner)
                    couples[person, partner].append(self._histories[family])
        for couple, histories in couples.items():
            if divorce := _divorce_line(histories):
                self._collector.add(divorce, "divorced", *couple)

    def _add_parent_facts(self) -> None:
        lines: dict[str, dict[str, int]] = defaultdict(dict)  # by child, by parent
        for child, families in self._children.items():
            for family, child_link in families.items():
                self._collector.add(child_link.line, "child_in", child, family)
            for kind, parent, line in self._parents(child):
                self._collector.add(line, kind, parent, child)
                if kind == BIRTH:
                    lines[child][parent] = line
        try:
            TopologicalSorter(lines).prepare()
        except CycleError as error:
            *others, (line, child) = sorted(
                (lines[child][parent], child) for parent, child in pairwise(error.args[1])
            )
            listed = ", ".join(str(other) for other, _ in others[:MAX_LISTED_LINES])
            more = "..." if others[MAX_LISTED_LINES:] else ""
            also = f" (with line{'s' * (len(others) > 1)} {listed}{more})" if others else ""
            fault = f"this link{also} makes {child} their own ancestor; it is loaded as it stands"
            self._collector.report("circles", line, fault)

    def _parents(self, child: str) -> Iterator[tuple[str, str, int]]:
        """Yield the predicate, the parent and the line for each of a child's parents."""
        families = self._children.get(child, {})
        for family, child_link in families.items():
            for parent, (role, _) in self._partners.get(family, {}).items():
                _, kind, line = child_link.pedigrees.get(role) or (0, None, child_link.line)
                if role in child_link.adopters:
                    kind, line = ADOPTIVE, child_link.adopted_at
                elif child_link.adopters and kind != BIRTH:
                    # Only the other partner adopted. With no other family, this is a birth parent.
                    is_by_birth = kind is None and len(families) == 1
                    kind = BIRTH if is_by_birth else NO_PARENT if kind in (None, ADOPTIVE) else kind
                if kind != NO_PARENT:
                    yield kind or BIRTH, parent, line


def _adopters(node: Node | None) -> tuple[str, ...]:
    role = node.text.upper() if node else ""
    return (role,) if role in ROLES else ROLES


def _marriage_history(family: Node) -> MarriageHistory | None:
    """Return a family's marriages and divorces, or None if it says that there was no marriage."""
    marriages, divorces, status, is_denied = [], [], None, False
    for node in family.children:
        tag = EVENT_TYPES.get(node.text_of("TYPE").lower()) if node.tag == "EVEN" else node.tag
        if _denies_marriage(node):
            is_denied = True
        elif tag in STATUS_TAGS and node.text.lower() in ENDED:
            status = node.line
        elif tag == "MARR" and has_happened(node):
            marriages.append(node)
        elif tag in ("DIV", "ANUL") and has_happened(node):
            divorces.append(node)
    if is_denied and not (marriages or divorces or status):
        return None
    # A family with no marriage line is a marriage all the same, before any of its divorces.
    return MarriageHistory(
        [*map(_event, marriages)] or [Event(family.line)], [*map(_event, divorces)], status
    )


def _event(node: Node) -> Event:
    return Event(node.line, read_date(node.text_of("DATE"))[0])


def _denies_marriage(node: Node) -> bool:
    """Tell whether a line says, in any program's way, that the partners did not marry."""
    match node.tag:
        case "MARR":
            said = node.text_of("TYPE") or node.text
            return node.text.upper() in ("N", "NO") or bool(UNWED.fullmatch(said.lower()))
        case "NO":
            return node.text.upper() == "MARR" and not node.first("DATE")
        case "_NMR" | "_NOTMARRIED":
            return has_happened(node)
        case "_MARRIED":
            return node.text.upper() in ("N", "NO")
    return node.tag in STATUS_TAGS and bool(UNWED.fullmatch(node.text.lower()))


def _divorce_line(histories: Sequence[MarriageHistory]) -> int | None:
    """Return the line of a couple's divorce, unless one of their marriages still stands."""
    lines = [each.line for history in histories for each in history.divorces]
    lines += [history.status for history in histories if history.status]
    if not lines:
        return None
    for history in histories:
        for marriage in history.marriages:
            if not any(_ends(other, marriage, is_own=other is history) for other in histories):
                return None
    return max(lines)


def _ends(history: MarriageHistory, marriage: Event, *, is_own: bool) -> bool:
    """Tell whether a family's record ends a marriage, which is its own or another record's."""
    is_same = is_own or (
        marriage.date is not None and any(each.date == marriage.date for each in history.marriages)
    )
    if is_same and history.status:
        return True
    for divorce in history.divorces:
        if _is_before(marriage, divorce):
            return True
        if not _is_before(divorce, marriage):
            if is_same and not (is_own and _follows(marriage, divorce, history.marriages)):
                return True
        elif is_own and len(history.marriages) == 1 and _is_estimate(marriage, divorce):
            return True
    return False


def _follows(marriage: Event, divorce: Event, marriages: list[Event]) -> bool:
    """Tell whether the lines go: a marriage, this divorce, and this marriage, which is another."""
    earlier = [each for each in marriages if each.line < divorce.line]
    is_repeated = marriage.date is not None and any(each.date == marriage.date for each in earlier)
    return divorce.line < marriage.line and bool(earlier) and not is_repeated


def _is_estimate(*events: Event) -> bool:
    return any(each.date and each.date.functor == "about" for each in events)


def _is_before(one: Event, other: Event) -> bool:
    return _span(one.date)[1] < _span(other.date)[0]


def _span(date: Term | None) -> tuple[Day, Day]:
    """Return bounds on the days that a date can mean. An estimate is taken at its word."""
    match date:
        case Compound("date" | "month" | "year", parts):
            known = tuple(part for part in parts if isinstance(part, int))
            return (*known, 0), (*known, math.inf)
        case Compound("about", (estimate,)):
            return _span(estimate)
        case Compound("before", (limit,)):
            return EARLIEST, _span(limit)[0][:-1]
        case Compound("after", (limit,)):
            return (*_span(limit)[1], 0), LATEST
        case Compound("since", (start,)):
            return _span(start)[0], LATEST
        case Compound("until", (end,)):
            return EARLIEST, _span(end)[1]
        case Compound("between" | "period" | "either", (one, other)):
            return min(_span(one)[0], _span(other)[0]), max(_span(one)[1], _span(other)[1])
    return EARLIEST, LATEST
