"""The family rules, against kinship worked out with Python's sets."""

import random
import re
import subprocess
from collections import Counter
from itertools import combinations, product

import pytest

from inference import Engine, Limits
from kb.sources import Source, rules_folder
from tests.rules.kinship import Family, blood_name, blood_ties, kinship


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
    {("abe", "bea"), ("carl", "fay")},
)
GIVEN = {"male": SECOND.men, "female": SECOND.women, "married": SECOND.couples}
WAYS_TO_SAY_IT = {
    "fathers and mothers": facts(father=FATHERS, mother=MOTHERS, **GIVEN),
    "sex only where parenthood does not give it": facts(
        father=FATHERS,
        mother=MOTHERS,
        male=CHILDLESS_MEN,
        female=CHILDLESS_WOMEN,
        married=SECOND.couples,
    ),
    "parents": facts(parent=SECOND.parents, **GIVEN),
    "a mixture": facts(father=FATHERS, parent=MOTHERS, **GIVEN),
}
RELATIONS = sorted(kinship(SECOND))
SEEDS = range(10)


def random_family(seed):
    """Return a possible family, with unknown parents and sexes, remarriages and cousins who wed."""
    chance = random.Random(seed)
    men, women, parents, couples = set(), set(), set(), set()
    elders = []
    for generation in range(5):
        born = [f"p{generation}{number}" for number in range(5)]
        for person in born:
            chance.choice([men, men, women, women, set()]).add(person)
        pairs = [
            (a, b) for a, b in product(elders, elders) if a != b and a not in women and b not in men
        ]
        pairs = chance.sample(pairs, min(3, len(pairs)))
        couples |= {pair[:: chance.choice([1, -1])] for pair in pairs if chance.random() < 0.8}
        for person in born if pairs else ():
            known = chance.sample(chance.choice(pairs), chance.choice([0, 1, 2, 2, 2, 2]))
            parents |= {(parent, person) for parent in known}
        elders = born + chance.sample(elders, min(2, len(elders)))
    return Family(parents, men, women, couples)


def told(family, seed=0):
    """Return an engine that has each parent as parent/2, as father/2 or mother/2, or as both."""
    chance = random.Random(seed)
    rows = {"parent": set(), "father": set(), "mother": set()}
    for pair in sorted(family.parents):
        sexed = "father" if pair[0] in family.men else "mother"
        ways = ["parent", sexed] if pair[0] in family.men | family.women else ["parent"]
        for way in chance.choices(ways, k=2):
            rows[way].add(pair)
    given = facts(**rows, male=family.men, female=family.women, married=family.couples)
    return Engine("family", given)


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
    tables = [kinship(random_family(seed)) for seed in SEEDS]
    assert all(any(table[relation] for table in tables) for relation in RELATIONS)


@pytest.mark.parametrize("way", WAYS_TO_SAY_IT)
def test_a_second_family_has_the_whole_table_however_it_is_given(way):
    engine = Engine("family", WAYS_TO_SAY_IT[way])
    for relation, expected in kinship(SECOND).items():
        assert answers(engine, relation) == Counter(expected), relation


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_family_has_each_answer_once_from_either_end(seed):
    family = random_family(seed)
    engine = told(family, seed)
    for relation, expected in kinship(family).items():
        for person in family.people[seed % 3 :: 3]:
            assert answers(engine, relation, A=person) == Counter(
                p for p in expected if p[0] == person
            ), relation
            assert answers(engine, relation, B=person) == Counter(
                p for p in expected if p[1] == person
            ), relation
        assert answers(engine, relation) == Counter(expected), relation
    assert not list(engine.ask("inconsistent(Problem)"))


IN_LAW = {
    "spouse": 1,
    "step_parent": 2,
    "step_child": 2,
    "parent_in_law": 2,
    "child_in_law": 2,
    "sibling_in_law": 3,
    "step_sibling": 3,
}


def rows(engine, goal, **known):
    """Return the answers to a goal on A and B, as a list for each pair."""
    found = {}
    for answer in engine.ask(goal, **known):
        values = {**answer, **known}
        found.setdefault((values.pop("A"), values.pop("B")), []).append(tuple(values.values()))
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_ties_have_their_names_and_their_order_in_every_mode(seed):
    family = random_family(seed)
    table, engine = kinship(family), told(family, seed)
    blood, cousins, closest = {}, {}, {}
    for pair in product(family.people, repeat=2):
        named = []
        for up, down, ancestor in blood_ties(family, *pair):
            name = blood_name(family, pair[0], up, down, pair in table["half_sibling"])
            blood.setdefault(pair, {})[name, ancestor] = None
            named.append((up + down, name))
            if min(up, down) > 1:
                cousins.setdefault(pair, set()).add((min(up, down) - 1, abs(up - down)))
        named += [
            (steps, family.word(pair[0], kind))
            for kind, steps in IN_LAW.items()
            if pair in table[kind]
        ]
        if named:
            closest[pair] = [(min(named, key=lambda tie: tie[0])[1],)]
    for goal, expected, arranged in [
        ("blood_relationship(A, B, Name, Ancestor)", blood, list),
        ("cousin(A, B, Degree, Removed)", cousins, sorted),
        ("relationship(A, B, Name)", closest, list),
    ]:
        a, b = max(expected)
        for known in [{"A": a, "B": b}, {"A": a}, {"B": b}, {}]:
            assert {
                pair: arranged(found) for pair, found in rows(engine, goal, **known).items()
            } == {
                pair: arranged(found)
                for pair, found in expected.items()
                if pair == (known.get("A", pair[0]), known.get("B", pair[1]))
            }


@pytest.mark.parametrize("seed", SEEDS)
def test_cousins_of_a_given_kind_are_the_same_from_either_end(seed):
    engine = told(random_family(seed), seed)
    every = {tuple(answer.values()) for answer in engine.ask("cousin(A, B, Degree, Removed)")}
    for a, _, *kind in sorted(every)[::10]:
        expected = sorted(b for one, b, *other in every if (one, other) == (a, kind))
        for goal in ("cousin({}, Kin, {}, {})", "cousin(Kin, {}, {}, {})"):
            assert sorted(each["Kin"] for each in engine.ask(goal.format(a, *kind))) == expected


@pytest.mark.parametrize("seed", range(5))
def test_tangled_and_even_cyclic_families_get_every_answer(seed):
    chance = random.Random(seed)
    people = [f"p{number}" for number in range(14)]
    parents, couples = (
        {(chance.choice(people), chance.choice(people)) for _ in range(count)} for count in (20, 5)
    )
    family = Family(parents, set(people[:7]), set(people[6:12]), couples)
    engine, table = told(family, seed), kinship(family)
    for relation, expected in table.items():
        assert set(answers(engine, relation)) == expected, relation
    assert set(answers(engine, "spouse")) <= set(rows(engine, "relationship(A, B, Name)"))
    sound = Family({pair for pair in parents if pair[::-1] not in table["ancestor"]}, set(), set())
    related = {pair for pair in product(people, repeat=2) if blood_ties(sound, *pair)}
    assert set(rows(engine, "blood_relationship(A, B, Name, Ancestor)")) == related

    expected = [("own_ancestor", (a,)) for a, b in table["ancestor"] if a == b]
    expected += [("own_spouse", (a,)) for a, b in couples if a == b] + [("both_sexes", ("p6",))]
    for child in people:
        above = sorted(family.above(child))
        expected += [("too_many_parents", (child, above))] * (len(above) > 2)
        for name, sex in [("two_fathers", family.men), ("two_mothers", family.women)]:
            expected += [(name, (child, *two)) for two in combinations(above, 2) if sex >= set(two)]
    problems = [answer["Problem"] for answer in engine.ask("inconsistent(Problem)")]
    assert sorted((problem.functor, problem.args) for problem in problems) == sorted(expected)


def test_lines_that_double_in_every_generation_are_not_followed_one_by_one():
    parents = {(f"{a}{n}", f"{b}{n + 1}") for n in range(60) for a in "mf" for b in "mf"}
    engine = Engine(
        "family", facts(parent=parents, male={"m0"}), limits=Limits(inferences=2_000_000)
    )
    assert rows(engine, "blood_relationship(A, B, Name, Ancestor)", A="m0", B="f60") == {
        ("m0", "f60"): [("58th great-grandfather", "m0")]
    }


def test_facts_that_define_each_other_bring_no_note_about_looping(capsys):
    engine = told(random_family(0))
    for relation in [*RELATIONS, "married"]:
        answers(engine, relation)
    assert capsys.readouterr().err == ""


def test_the_parts_are_cited_as_bundled_and_load_in_safe_mode():
    engine = Engine("family", facts(married={("al", "bea")}), safe=True)
    assert engine.why("spouse(bea, al)").source.startswith("hornbook:marriage.pl:")


def test_the_rules_alone_say_no_instead_of_raising():
    engine = Engine("family")
    for relation in [*RELATIONS, "married", "divorced", "adoptive_parent"]:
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


def test_a_proof_opens_with_a_sentence_that_reads_from_a_to_b():
    for seed in SEEDS:
        family = random_family(seed)
        engine = told(family, seed)
        for relation, pairs in kinship(family).items():
            for a, b in sorted(pairs)[:1]:
                words = "[ -]?".join(relation.split("_"))
                text = engine.why(f"{relation}({a}, {b})").text
                assert re.fullmatch(f"{a} is (a|an|the) {words} of {b}", text)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_the_reason_for_a_tie_is_two_lines_that_meet_only_at_the_ancestor(seed):
    family = random_family(seed)
    engine = told(family, seed)
    ties = [
        (a, b, *tie) for a, b in combinations(family.people, 2) for tie in blood_ties(family, a, b)
    ]
    distant = [tie for tie in ties if tie[2] + tie[3] > 2]
    assert distant
    for a, b, up, down, ancestor in random.Random(seed).choices(distant, k=25):
        name = blood_name(family, a, up, down, half=False)
        text = engine.why(f"blood_relationship({a}, {b}, '{name}', {ancestor})").to_text()
        links = re.findall(r"─ (\w+) is (?:a parent|the father|the mother) of (\w+)", text)
        assert set(links) <= family.parents
        assert len({child for _, child in links}) == len(links) == up + down, text
        lines = []
        for parent, child in links:
            if parent == ancestor:
                lines.append([parent])
            assert lines[-1][-1] == parent, text
            lines[-1].append(child)
        assert [line[-1] for line in lines] == [end for end in (a, b) if end != ancestor]


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("uncle(leo, michael)", "no parent of leo is known"),
        ("brother(alexey, B)", "andrey has no other known child"),
        ("blood_relationship(leo, zoe, N, A)", "no common ancestor is recorded for leo and zoe"),
        ("relationship(leo, michael, uncle)", "leo is instead the grandfather of michael"),
    ],
)
def test_a_why_not_opens_with_what_is_not_known(goal, reason):
    assert Engine("family", "relatives").why(goal).text.endswith(f": {reason}")


def test_the_rules_give_the_same_table_in_swi_prolog(swipl, tmp_path):
    program = tmp_path / "second.pl"
    rules = rules_folder() / "family" / "family.pl"
    program.write_text(f":- include('{rules}').\n" + WAYS_TO_SAY_IT["a mixture"].text)
    goal = f"member(R, [{', '.join(RELATIONS)}]), call(R, A, B), format('~w ~w ~w~n', [R, A, B])"
    command = [swipl, "-g", f"forall(({goal}), true)", "-t", "halt", program]
    lines = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.splitlines()
    expected = [f"{name} {a} {b}" for name, pairs in kinship(SECOND).items() for a, b in pairs]
    assert sorted(lines) == sorted(expected)


@pytest.mark.parametrize("rule_set", ["family", "relatives"])
def test_the_rule_tests_pass_in_swi_prolog(swipl, rule_set):
    folder = rules_folder() / "family"
    goal = f"consult(['{rule_set}.pl', '{rule_set}.plt']), run_tests"
    command = [swipl, "-g", goal, "-t", "halt"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
