"""The ties between people, which a file may state in a family's record, a person's or both."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, permutations
from typing import NamedTuple

from kb.data.gedcom.details import has_happened
from kb.data.gedcom.marriages import Union, divorce_line, union_of
from kb.data.gedcom.records import Node
from kb.data.gedcom.sheet import Sheet, quoted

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
MOST_LISTED = 30  # lines of a circle
MOST_PARTNERS = 20  # in one family, each of whom is married to all the others
# Where lines disagree, any other tie outweighs birth by 1, and these outweigh that.
ONE_PARTNER, DISPROVEN = 2, 4


class Tie(NamedTuple):
    """What a line says that a partner is to a child."""

    weight: int
    kind: str
    line: int


@dataclass(slots=True)
class Childhood:
    """A child's place in a family. `ties` has what is stated for a partner's role."""

    line: int
    ties: dict[str, Tie] = field(default_factory=dict)
    adopters: tuple[str, ...] = ()  # the roles that an adoption names
    adopted_at: int = 0

    def state(self, role: str, tie: Tie) -> None:
        if role not in self.ties or tie.weight > self.ties[role].weight:
            self.ties[role] = tie


class Links:
    """Keeps the lines that point at other records until all of those are known."""

    def __init__(self, sheet: Sheet, prefix: str) -> None:
        self._sheet = sheet
        self._prefix = prefix
        self._records: dict[str, tuple[str, str, int]] = {}  # by xref: tag, id and line
        self._taken: set[str] = set()
        self._lines: dict[str, list[tuple[str, Node]]] = {"FAM": [], "INDI": []}
        self._sexes: dict[str, str] = {}
        self._unions: dict[str, Union] = {}  # by family
        self._partners: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)  # role and line
        self._children: dict[str, dict[str, Childhood]] = defaultdict(dict)  # by child, by family

    @property
    def has_records(self) -> bool:
        return bool(self._taken)

    def enter(self, record: Node) -> str:
        """Take note of a person or a family, and return its id."""
        name = self._new_id(record)
        if record.xref in self._records:
            first = self._records[record.xref][2]
            fault = f"{record.xref} is already the id of line {first}, where links to it lead"
            self._sheet.report("ids", record.line, f"{fault}; this record is {name}")
        elif record.xref:
            self._records[record.xref] = record.tag, name, record.line
        is_person = record.tag == "INDI"
        for node in record.children:
            if node.tag in (("FAMC", "FAMS", "ADOP") if is_person else ("CHIL", *ROLES)):
                self._lines[record.tag].append((name, node))
            elif is_person and node.tag == "SEX":
                self._sexes.setdefault(name, node.text.upper()[:1])
        if not is_person and (union := union_of(record)):
            self._unions[name] = union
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
                    self._join(person, family, node)
                elif len(self._partners[family]) < MOST_PARTNERS:
                    self._partners[family].setdefault(person, (node.tag, node.line))
                else:
                    fault = f"{family} has over {MOST_PARTNERS} partners; this one is left out"
                    self._sheet.report("links", node.line, fault)
        vague = []
        for person, node in self._lines["INDI"]:
            if node.tag == "ADOP":
                if not self._adopt(person, node):
                    vague.append((person, node.line))
            elif family := self._target(node, "FAM") or "":
                (self._join if node.tag == "FAMC" else self._marry)(person, family, node)
        self._add_partners()
        self._add_parents()
        for person, line in vague:
            ties = [kind for kind, *_ in self._parents(person)]
            if BIRTH in ties and ADOPTIVE not in ties:
                fault = f"the adoption of {person} names no family"
                self._sheet.report("links", line, f"{fault}, so the parents are taken as by birth")

    def _target(self, node: Node, tag: str) -> str | None:
        """Return the id that a line points at, or report why there is none."""
        pointer = node.pointer
        found = self._records.get(pointer or "")
        if found and found[0] == tag:
            return found[1]
        if pointer != VOID and node.text:
            cause = f"is a {NOUNS[found[0]]}, not a" if found else "is the id of no"
            fault = f"{node.tag} {quoted(node.text)} {cause} {NOUNS[tag]}"
            self._sheet.report("links", node.line, f"broken link: {fault}; it is left out")
        return None

    def _marry(self, person: str, family: str, node: Node) -> None:
        partners = self._partners[family]
        if person in partners:
            return
        if len(partners) >= len(ROLES):
            fault = f"FAMS {quoted(node.text)} is a family with two other partners"
            self._sheet.report("links", node.line, f"broken link: {fault}; it is left out")
            return
        free = [role for role in ROLES if all(role != held for held, _ in partners.values())]
        partners[person] = free[-1 if self._sexes.get(person) == "F" else 0], node.line

    def _join(self, child: str, family: str, node: Node) -> None:
        childhood = self._children[child].setdefault(family, Childhood(node.line))
        for part in node.children:
            said = part.text.lower()
            if part.tag in ("STAT", "_STAT", "_PROOF") and said == "disproven":
                childhood.ties = dict.fromkeys(ROLES, Tie(DISPROVEN, NO_PARENT, part.line))
            elif part.tag == "ADOP":
                childhood.adopters, childhood.adopted_at = _adopters(part), part.line
            elif part.tag in PEDIGREE_TAGS and said:
                self._describe(childhood, part)

    def _describe(self, childhood: Childhood, part: Node) -> None:
        said = part.text.lower()
        if said == "other":
            said = part.text_of("PHRASE").lower() or said
        kind = next((name for name, words in PEDIGREES.items() if said.startswith(words)), "")
        if not kind:
            fault = f"{part.tag} {quoted(said)} is not birth, adopted, foster or step"
            self._sheet.report("links", part.line, f"{fault}, so it makes no parent")
        roles = PEDIGREE_TAGS[part.tag]
        roles = ("HUSB",) if "(father)" in said else ("WIFE",) if "(mother)" in said else roles
        weight = (ONE_PARTNER if len(roles) == 1 else 0) + (kind != BIRTH)
        for role in roles:
            childhood.state(role, Tie(weight, kind, part.line))

    def _adopt(self, child: str, event: Node) -> bool:
        """Note an adoption, and say whether it is clear into which family."""
        link = event.first("FAMC")
        if link and (family := self._target(link, "FAM")):
            childhood = self._children[child].setdefault(family, Childhood(link.line))
            childhood.adopters += _adopters(link.first("ADOP"))
            childhood.adopted_at = event.line
        return link is not None or not has_happened(event)

    def _add_partners(self) -> None:
        couples: dict[tuple[str, str], list[Union]] = defaultdict(list)
        for family, partners in self._partners.items():
            for person, (_, line) in partners.items():
                self._sheet.add(line, "partner_in", person, family)
            if family in self._unions:
                for person, partner in permutations(partners, 2):
                    self._sheet.add(partners[person][1], "married", person, partner)
                    couples[person, partner].append(self._unions[family])
        for couple, unions in couples.items():
            if divorce := divorce_line(unions):
                self._sheet.add(divorce, "divorced", *couple)

    def _add_parents(self) -> None:
        lines: dict[str, dict[str, int]] = defaultdict(dict)  # by child, by parent
        for child, families in self._children.items():
            for family, childhood in families.items():
                self._sheet.add(childhood.line, "child_in", child, family)
            for kind, parent, line in self._parents(child):
                self._sheet.add(line, kind, parent, child)
                if kind == BIRTH:
                    lines[child][parent] = line
        try:
            TopologicalSorter(lines).prepare()
        except CycleError as error:
            *others, (line, child) = sorted(
                (lines[child][parent], child) for parent, child in pairwise(error.args[1])
            )
            listed = ", ".join(str(other) for other, _ in others[:MOST_LISTED])
            more = "..." if others[MOST_LISTED:] else ""
            also = f" (with line{'s' * (len(others) > 1)} {listed}{more})" if others else ""
            fault = f"this link{also} makes {child} their own ancestor; it is loaded as it stands"
            self._sheet.report("circles", line, fault)

    def _parents(self, child: str) -> Iterator[tuple[str, str, int]]:
        """Yield the predicate, the parent and the line of each tie of a child."""
        families = self._children.get(child, {})
        for family, childhood in families.items():
            for parent, (role, _) in self._partners.get(family, {}).items():
                _, kind, line = childhood.ties.get(role) or (0, None, childhood.line)
                if role in childhood.adopters:
                    kind, line = ADOPTIVE, childhood.adopted_at
                elif childhood.adopters and kind != BIRTH:
                    # Only the other partner adopted. With no other family, this is a birth parent.
                    is_by_birth = kind is None and len(families) == 1
                    kind = BIRTH if is_by_birth else NO_PARENT if kind in (None, ADOPTIVE) else kind
                if kind != NO_PARENT:
                    yield kind or BIRTH, parent, line


def _adopters(node: Node | None) -> tuple[str, ...]:
    role = node.text.upper() if node else ""
    return (role,) if role in ROLES else ROLES
