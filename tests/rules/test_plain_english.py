"""Explanations of the bundled domains can be read by someone who knows no Prolog."""

import random
import re
from dataclasses import dataclass
from decimal import Decimal
from html.parser import HTMLParser

import pytest

from hornbook import Engine
from kb.sources import Source
from kb.terms import Compound, Var
from kb.writer import write_term
from tests.rules.kinship import Family, kinship

QUESTIONS_EACH = 40  # for a domain, unless it has more predicates than that
# Only the sums of certainties, such as 0.7 × 1 = 0.7, may have an equals sign.
PROLOG = re.compile(
    r"\w\(|[\[\]{}]|_|\\|[<>]|=(?! -?\d)|:-|\d\*|\w/\d|\b(?:anything|is true|is false)\b"
)
CITATION = re.compile(r"\S+\.(?:pl|csv|ged):\d+")

PEOPLE = """\
Abe M 1900, Bea F 1902, Carl M 1925, Dan M 1927, Eve F 1930, Una F 1910, Ivo M 1940, Otto M 1898,
Fay F 1926, Gail F 1929, Hal M 1950, Ida F 1952, Jo F 1955, Lea F 1956, Sam U 1958, Rex M 1905,
Sue F 1908, Tia F 1935, Pia F 1951, Max M 1975, Zoe F 1978, Abe M 2001, Lone U 1990"""
# A husband, a wife and their children, by their places in PEOPLE.
HOUSEHOLDS = [
    (0, 1, 2, 3, 4),
    (0, 5, 6),
    (7, None, 8, 9),
    (2, 8, 10, 11),
    (3, 9, 12),
    (None, 4, 13, 14),
    (15, 16, 17),
    (15, 5),
    (10, 18, 19),
    (None, 11, 20),
    (19, 20, 21),
]


def family_tree():
    lines = ["0 HEAD", "1 CHAR UTF-8"]
    for number, (name, sex, year) in enumerate(map(str.split, PEOPLE.split(","))):
        lines += [f"0 @I{number}@ INDI", f"1 NAME {name} /Lee/", f"1 SEX {sex}"]
        lines += ["1 BIRT", f"2 DATE {year}"]
    for number, (husband, wife, *children) in enumerate(HOUSEHOLDS):
        members = [("HUSB", husband), ("WIFE", wife), *(("CHIL", each) for each in children)]
        lines += [f"0 @F{number}@ FAM"]
        lines += [f"1 {tag} @I{who}@" for tag, who in members if who is not None]
        lines += ["1 DIV Y"] * ((husband, wife) == (0, 5))
    return "\n".join([*lines, "0 TRLR\n"])


KINSHIP = " ".join(f"{name}/2" for name in sorted(kinship(Family(set(), set(), set()))))
KINSHIP += """ male/1 female/1 married/2 divorced/2 adoptive_parent/2 foster_parent/2 stepparent/2
    stepchild/2 stepsibling/2 both_parents/3 relationship/3 blood_relationship/4 cousin/4
    inconsistent/1"""
MISTAKES = "father(peter, alexey). mother(ann, alexey). female(leo). married(ann, ann)."
FAULTS = """reading(generator, temperature, 104). reading(filter, flow, 20).
    reading(fuel_tank, level, 3). in_maintenance(tower)."""
STALLED = """cranking(slowly). headlights(dim). volts(11.8). battery_age(6). corroded_terminals.
    gauge(low). smells_of(petrol). plug_miles(60000)."""
ROUGH = "starts. misfires. squeals. runs_hot. puddle. warning_light(battery). plug_miles(900)."
CAR = "fault/1 fault/1 fault/1 barely_turns/0 turns_without_firing/0 weak_supply/0 fuel_arrives/0"
CAR += " old_plugs/0 starts/0"
FAULT_NAMES = "flat_battery bad_terminals starter_motor no_fuel fuel_pump ignition loose_belt"
ANIMALS = "animal/1 animal/1 animal/1 mammal/0 bird/0 fish/0 reptile/0 hunter/0 grazer/0 large/0"


@dataclass(frozen=True)
class Domain:
    """Rule sets, facts to go with them, and what to ask. `others` are values in no answer."""

    sources: str
    predicates: str
    others: str
    facts: str = ""

    def engine(self, folder):
        (folder / "tree.ged").write_text(family_tree())
        sources = [folder / each if "." in each else each for each in self.sources.split()]
        return Engine(*sources, Source("facts.pl", self.facts), notify=lambda note: None)


DOMAINS = {
    "relatives": Domain("family relatives", KINSHIP, "leo alexey michael peter"),
    "a tree": Domain("family tree.ged", KINSHIP, "i0 i14 i22"),
    "ties": Domain("family tree.ged", "relationship/3 blood_relationship/4 cousin/4", "i22"),
    "mistakes": Domain("family relatives", "inconsistent/1", "own_ancestor(leo)", MISTAKES),
    "loans": Domain(
        "loans",
        "eligible/1 eligible/1 offer/2 refused/1 repayment/2 applicant/1",
        "'L103' 'L104' 'L105' 'L106' 'L108' 'L999'",
    ),
    "a stalled car": Domain("car", CAR, FAULT_NAMES, STALLED),
    "a rough car": Domain("car", CAR, FAULT_NAMES, ROUGH),
    "an otter": Domain(
        "animals",
        ANIMALS,
        "tiger fox zebra bat penguin tuna snake",
        "has(hair). eats(fish). colour(brown). weight(9).",
    ),
    "no animal": Domain("animals", ANIMALS, "tiger ostrich"),
    "monitoring": Domain(
        "monitoring waterworks",
        "depends_on/2 reading/3 safe_range/4 in_maintenance/1 out_of_range/2 faulty/1 threatens/2"
        " impact/2 explains/2 alarm/1",
        "fuel_tank pump tower cooler",
        FAULTS,
    ),
}


def written(value):
    return str(value) if isinstance(value, Decimal) else write_term(value, quoted=True)


def questions(engine, domain, seed):
    """Yield goals about each predicate in turn: answers, with some values changed or left open."""
    chance = random.Random(seed)
    predicates = domain.predicates.split()
    for turn in range(max(QUESTIONS_EACH, len(predicates))):
        name, _, arity = predicates[turn % len(predicates)].partition("/")
        names = "ABCD"[: int(arity)]
        general = Compound(name, tuple(map(Var, names))) if names else name
        answers = [
            [written(answer[each]) for each in names] for answer in engine.ask(write_term(general))
        ]
        others = domain.others.split()
        values = chance.choice(answers) if answers else [chance.choice(others) for _ in names]
        for place, value in enumerate(values):
            rivals = [answer[place] for answer in answers] + others * (place == 0 or not answers)
            values[place] = chance.choice([value, value, names[place], chance.choice(rivals)])
            if place == 0 and chance.random() < 0.3:
                values[0] = chance.choice(others)
        yield f"{name}({', '.join(values)})" if values else name, chance.random() < 0.5


class VisibleText(HTMLParser):
    """The words that a browser shows of a page, with its title."""

    def __init__(self, page):
        super().__init__()
        self.lines, self._tag = [], None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self._tag = tag

    def handle_data(self, data):
        if self._tag not in ("script", "style"):
            self.lines.append(data)


def prolog_in(explanation):
    """Return the lines of an explanation's text and page that show Prolog."""
    lines = explanation.to_text().splitlines() + VisibleText(explanation.to_html()).lines
    return [line for line in lines if PROLOG.search(CITATION.sub("", line))]


@pytest.mark.parametrize("name", DOMAINS)
def test_no_explanation_shows_prolog(name, tmp_path):
    engine, verdicts, faults = DOMAINS[name].engine(tmp_path), set(), {}
    for goal, every in questions(engine, DOMAINS[name], seed=1):
        explanation = engine.explain(goal, every=every)
        verdicts.add(explanation.holds)
        if lines := prolog_in(explanation):
            faults[goal, every] = lines[0]
    assert not faults
    assert verdicts >= ({False} if name == "no animal" else {True, False})


@pytest.mark.parametrize(
    "program",
    [
        "ok :- fine(a).\nfine(a).",
        "%! ok\n%  All is well.\n% @reason It has Items.\nok :- Items = [a, b], is_list(Items).",
        "%! ok\n%  All is well.\n% @reason It is Kind.\nok :- Kind = flat_tyre, atom(Kind).",
        "%! ok\n%  All is well, for anything.\nok.",
        "ok :- 1 >= 2.",
    ],
)
def test_prolog_is_noticed_in_both_text_and_page(program):
    explanation = Engine(Source("bare.pl", program)).why("ok")
    shown = prolog_in(explanation)
    assert set(shown) & set(explanation.to_text().splitlines())
    assert set(shown) & set(VisibleText(explanation.to_html()).lines)
