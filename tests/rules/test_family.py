"""The family rules, against kinship worked out with Python's sets."""

import random
import subprocess
from collections import Counter
from dataclasses import dataclass

import pytest

from inference import Engine
from kb.sources import Source, open_source


@dataclass
class Family:
    parents: set  # of (parent, child)
    men: set
    women: set

    @property
    def people(self):
        return sorted({person for pair in self.parents for person in pair})


def kinship(family):
    """Return each relation as the set of pairs (A, B) in which A is that relation of B."""
    people = family.people
    above = {person: {p for p, child in family.parents if child == person} for person in people}

    def pairs(holds):
        return {(a, b) for a in people for b in people if holds(a, b)}

    def siblings(a, b):
        return a != b and bool(above[a] & above[b])

    def ancestors(person):
        found, frontier = set(), above[person]
        while frontier := frontier - found:
            found |= frontier
            frontier = set().union(*(above[member] for member in frontier))
        return found

    def flipped(relation):
        return {(b, a) for a, b in relation}

    grandparent = pairs(lambda a, b: any(a in above[parent] for parent in above[b]))
    parents_sibling = pairs(lambda a, b: any(siblings(a, parent) for parent in above[b]))
    table = {
        "parent": family.parents,
        "child": flipped(family.parents),
        "sibling": pairs(siblings),
        "grandparent": grandparent,
        "grandchild": flipped(grandparent),
        "cousin": pairs(
            lambda a, b: a != b and any(siblings(x, y) for x in above[a] for y in above[b])
        ),
        "ancestor": {(a, b) for b in people for a in ancestors(b)},
    }
    for relation, of_men, of_women in [
        (table["child"], "son", "daughter"),
        (table["sibling"], "brother", "sister"),
        (grandparent, "grandfather", "grandmother"),
        (table["grandchild"], "grandson", None),
        (parents_sibling, "uncle", "aunt"),
        (flipped(parents_sibling), "nephew", "niece"),
    ]:
        table[of_men] = {(a, b) for a, b in relation if a in family.men}
        if of_women:
            table[of_women] = {(a, b) for a, b in relation if a in family.women}
    return table


def children(**families):
    return {(parent, child) for parent, names in families.items() for child in names.split()}


def facts(**predicates):
    rows = (
        f"{name}({row if isinstance(row, str) else ', '.join(row)}).\n"
        for name, members in predicates.items()
        for row in sorted(members)
    )
    return Source("facts.pl", "".join(rows))


def answers(engine, relation, **known):
    found = ({**answer, **known} for answer in engine.ask(f"{relation}(A, B)", **known))
    return Counter((answer["A"], answer["B"]) for answer in found)


SIX_MEN = {"leo", "andrey", "peter", "alexey", "michael", "dmitry"}
RELATIVES = Family(
    children(leo="andrey peter", andrey="alexey", peter="michael dmitry"), SIX_MEN, set()
)

# Two brothers marry two sisters, which makes double cousins. Ivo is a half-brother, and nobody has
# said whether Kim and Sam are men or women.
FATHERS = children(
    abe="carl dan eve ivo", otto="fay gail", carl="hal ida", dan="jo kim", hal="max", ivo="ned"
)
MOTHERS = children(
    bea="carl dan eve", pia="fay gail", una="ivo", fay="hal ida", gail="jo kim", eve="lea sam"
)
CHILDLESS_MEN, CHILDLESS_WOMEN = {"max", "ned"}, {"ida", "jo", "lea"}
SECOND = Family(
    FATHERS | MOTHERS,
    {father for father, _ in FATHERS} | CHILDLESS_MEN,
    {mother for mother, _ in MOTHERS} | CHILDLESS_WOMEN,
)
SEXES = {"male": SECOND.men, "female": SECOND.women}
WAYS_TO_SAY_IT = {
    "fathers and mothers": facts(
        father=FATHERS, mother=MOTHERS, married={("abe", "bea"), ("carl", "fay")}, **SEXES
    ),
    "sex only where parenthood does not give it": facts(
        father=FATHERS, mother=MOTHERS, male=CHILDLESS_MEN, female=CHILDLESS_WOMEN
    ),
    "parents": facts(parent=SECOND.parents, **SEXES),
    "a mixture": facts(father=FATHERS, parent=MOTHERS, **SEXES),
}
RELATIONS = sorted(kinship(SECOND))


def test_relatives_holds_five_fathers_and_six_men():
    engine = Engine("relatives")
    assert answers(engine, "father") == Counter(RELATIVES.parents)
    assert sorted(answer["X"] for answer in engine.ask("male(X)")) == sorted(SIX_MEN)


@pytest.mark.parametrize("sources", [("family", "relatives"), ("relatives", "family")])
def test_the_six_men_have_the_whole_table_with_no_repeats(sources):
    engine = Engine(*sources)
    for relation, expected in kinship(RELATIVES).items():
        assert answers(engine, relation) == Counter(expected), relation


def test_the_oracle_agrees_with_a_table_written_out():
    table = kinship(RELATIVES)
    assert table["uncle"] == children(andrey="michael dmitry", peter="alexey")
    assert table["nephew"] == children(michael="andrey", dmitry="andrey", alexey="peter")
    assert table["grandson"] == children(alexey="leo", michael="leo", dmitry="leo")
    assert table["brother"] == children(
        andrey="peter", peter="andrey", michael="dmitry", dmitry="michael"
    )
    assert all(kinship(SECOND).values())


@pytest.mark.parametrize("way", WAYS_TO_SAY_IT)
def test_a_second_family_has_the_whole_table_however_it_is_given(way):
    engine = Engine("family", WAYS_TO_SAY_IT[way])
    for relation, expected in kinship(SECOND).items():
        assert answers(engine, relation) == Counter(expected), relation


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_relation_can_be_asked_from_either_end(relation):
    engine, expected = Engine("family", WAYS_TO_SAY_IT["parents"]), kinship(SECOND)[relation]
    for person in SECOND.people:
        assert set(answers(engine, relation, A=person)) == {p for p in expected if p[0] == person}
        assert set(answers(engine, relation, B=person)) == {p for p in expected if p[1] == person}


@pytest.mark.parametrize("seed", range(5))
def test_tangled_and_even_cyclic_families_get_every_answer(seed):
    chance = random.Random(seed)
    people = [f"p{number}" for number in range(14)]
    parents = {(chance.choice(people), chance.choice(people)) for _ in range(20)}
    family = Family(parents, set(people[:6]), set(people[6:12]))
    engine = Engine("family", facts(parent=parents, male=family.men, female=family.women))
    for relation, expected in kinship(family).items():
        assert set(answers(engine, relation)) == expected, relation


def test_the_rules_alone_say_no_instead_of_raising():
    engine = Engine("family")
    for relation in [*RELATIONS, "father", "mother", "married"]:
        assert not answers(engine, relation)


def test_new_facts_change_tabled_answers():
    engine = Engine("family", "relatives")
    assert not answers(engine, "brother", B="alexey")
    assert not answers(engine, "ancestor", B="ivan")
    engine.tell("father", "andrey", "ivan")
    assert set(answers(engine, "ancestor", B="ivan")) == {("leo", "ivan"), ("andrey", "ivan")}
    assert not answers(engine, "brother", B="alexey")
    engine.tell("male", "ivan")
    assert set(answers(engine, "brother", B="alexey")) == {("ivan", "alexey")}


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_proof_opens_with_a_sentence_that_reads_from_a_to_b(relation):
    a, b = min(kinship(SECOND)[relation])
    proof = Engine("family", WAYS_TO_SAY_IT["parents"]).why(f"{relation}({a}, {b})")
    assert proof.text in (f"{a} is a {relation} of {b}", f"{a} is an {relation} of {b}")


def test_the_rules_give_the_same_table_in_swi_prolog(swipl, tmp_path):
    program = tmp_path / "second.pl"
    program.write_text(open_source("family").text + WAYS_TO_SAY_IT["a mixture"].text)
    goal = f"member(R, [{', '.join(RELATIONS)}]), call(R, A, B), format('~w ~w ~w~n', [R, A, B])"
    command = [swipl, "-g", f"forall(({goal}), true)", "-t", "halt", program]
    lines = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.splitlines()
    expected = [f"{name} {a} {b}" for name, pairs in kinship(SECOND).items() for a, b in pairs]
    assert sorted(lines) == sorted(expected)
