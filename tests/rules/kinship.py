"""Kinship worked out with Python's sets and by listing every line of descent."""

from dataclasses import dataclass, field
from itertools import product

SEXED = {
    "parent": ("father", "mother"),
    "child": ("son", "daughter"),
    "sibling": ("brother", "sister"),
    "half_sibling": ("half_brother", "half_sister"),
    "grandparent": ("grandfather", "grandmother"),
    "grandchild": ("grandson", "granddaughter"),
    "great_grandparent": ("great_grandfather", "great_grandmother"),
    "great_grandchild": ("great_grandson", "great_granddaughter"),
    "aunt or uncle": ("uncle", "aunt"),
    "niece or nephew": ("nephew", "niece"),
    "great_aunt or uncle": ("great_uncle", "great_aunt"),
    "great_niece or nephew": ("great_nephew", "great_niece"),
    "spouse": ("husband", "wife"),
    "parent_in_law": ("father_in_law", "mother_in_law"),
    "child_in_law": ("son_in_law", "daughter_in_law"),
    "sibling_in_law": ("brother_in_law", "sister_in_law"),
    "step_parent": ("stepfather", "stepmother"),
    "step_child": ("stepson", "stepdaughter"),
    "step_sibling": ("stepbrother", "stepsister"),
}
ORDINALS = ["", "first", "second", "third", "fourth", "fifth", "sixth"]
REMOVES = ["", "once", "twice", "three times", "four times", "five times"]


@dataclass
class Family:
    parents: set  # of (parent, child)
    men: set
    women: set
    couples: set = field(default_factory=set)

    @property
    def people(self):
        return sorted({person for pair in self.parents | self.couples for person in pair})

    def above(self, person):
        return {parent for parent, child in self.parents if child == person}

    def word(self, person, kind):
        if (person in self.men) == (person in self.women):
            return kind.replace("_", "-").replace("step-child", "stepchild")
        return SEXED[kind][person in self.women].replace("_", "-")


def flipped(relation):
    return {(b, a) for a, b in relation}


def of(first, second):
    """Return the pairs in which A is the `first` of the `second` of B."""
    return {(a, b) for a, x in first for y, b in second if x == y}


def others(relation):
    return {(a, b) for a, b in relation if a != b}


def kinship(family):
    """Return each relation as the set of pairs (A, B) in which A is that relation of B."""
    parent, above = family.parents, family.above
    child, grandparent = flipped(parent), of(parent, parent)
    sibling = others(of(child, parent))
    spouse = others(family.couples | flipped(family.couples))
    ancestor = set(parent)
    while more := of(parent, ancestor) - ancestor:
        ancestor |= more
    known = {person for person in family.people if len(above(person)) > 1}
    full = {(a, b) for a, b in sibling if len(above(a) & above(b)) > 1}
    step_parent = {(a, b) for a, b in others(of(spouse, parent)) - parent if b in known}
    table = {
        "parent": parent,
        "sibling": sibling,
        "full_sibling": full,
        "half_sibling": {pair for pair in sibling - full if known.issuperset(pair)},
        "grandparent": grandparent,
        "great_grandparent": of(parent, grandparent),
        "aunt or uncle": of(sibling, parent),
        "great_aunt or uncle": of(sibling, grandparent),
        "cousin": others(of(child, of(sibling, parent))),
        "ancestor": ancestor,
        "spouse": spouse,
        "parent_in_law": others(of(parent, spouse)),
        "sibling_in_law": others(of(sibling, spouse) | of(spouse, sibling)),
        "step_parent": step_parent,
        "step_sibling": {(a, b) for a, b in others(of(child, step_parent)) - sibling if a in known},
    }
    for younger, elder in [
        ("child", "parent"),
        ("grandchild", "grandparent"),
        ("great_grandchild", "great_grandparent"),
        ("niece or nephew", "aunt or uncle"),
        ("great_niece or nephew", "great_aunt or uncle"),
        ("descendant", "ancestor"),
        ("child_in_law", "parent_in_law"),
        ("step_child", "step_parent"),
    ]:
        table[younger] = flipped(table[elder])
    for relation, (of_men, of_women) in SEXED.items():
        table[of_men] = {(a, b) for a, b in table[relation] if a in family.men}
        table[of_women] = {(a, b) for a, b in table[relation] if a in family.women}
    return {name: pairs for name, pairs in table.items() if " " not in name}


def lines(family, person):
    """Return every line that climbs from a person, in a family without circles."""
    higher = (line for parent in family.above(person) for line in lines(family, parent))
    return [(person,), *((person, *line) for line in higher)]


def blood_ties(family, a, b):
    """Return (A's height, B's height, ancestor) for each tie by descent, closest first."""
    from_a, from_b = lines(family, a), lines(family, b)
    shared = {line[-1] for line in from_a} & {line[-1] for line in from_b}
    ties = {
        (len(one) - 1, len(other) - 1, one[-1])
        for one, other in product(from_a, from_b)
        if a != b and one[-1] == other[-1]
        if shared.isdisjoint(one[:-1]) or shared.isdisjoint(other[:-1])
    }
    return sorted(ties, key=lambda tie: (tie[0] + tie[1], min(tie[:2]), tie[2], tie[0]))


def blood_name(family, a, up, down, half):
    near, far = sorted((up, down))
    if near > 1:
        removed = f" {REMOVES[far - near]} removed" if far > near else ""
        return f"{ORDINALS[near - 1]} cousin{removed}"
    if far == 1:
        siblings = "half_sibling" if half else "sibling"
        return family.word(a, siblings if near else "child" if up else "parent")
    kinds = [("grandchild", "grandparent"), ("niece or nephew", "aunt or uncle")]
    words = family.word(a, kinds[near][up < down]).split(" or ")
    return " or ".join("great-" * (far - 2) + word for word in words)
