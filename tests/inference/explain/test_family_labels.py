"""Finding the people of a family tree by name, and telling them apart."""

import pytest

from inference import Engine, PrologError
from kb.sources import Source

TREE = """0 HEAD
0 @I1@ INDI
1 NAME Louis_XIV Dieudonné /de Bourbon/
1 TITL King of France
1 BIRT
2 DATE ABT 1638
0 @I2@ INDI
1 NAME Louis /Bourbon/
2 NICK Søren
0 @F1@ FAM
1 HUSB @I1@
1 CHIL @I2@
0 TRLR
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "kings.ged").write_text(TREE, encoding="utf-8")
    return tmp_path / "kings.ged"


def named(engine, words):
    return [answer["Person"] for answer in engine.ask("named(Words, Person)", Words=words)]


@pytest.mark.parametrize(
    ("words", "people"),
    [
        ("bourbon LOUIS", ["i2", "i1"]),
        ("Louis XIV", ["i1"]),
        ("Louis XI", []),
        ("dieudonne", ["i1"]),
        ("soren", ["i2"]),
        ("King Louis", ["i1"]),
        ("", []),
    ],
)
def test_people_are_found_by_whole_words(path, words, people):
    assert named(Engine(path), words) == people


def test_two_files_keep_their_people_apart_even_after_a_reload(path):
    other = path.with_name("other.ged")
    other.write_text(TREE, encoding="utf-8")
    engine = Engine(path, "family", other)
    assert named(engine, "XIV") == ["i1", "other_i1"]
    assert not list(engine.ask("relationship(i1, other_i2, _)"))
    other.write_text(TREE.replace("Louis_XIV", "Henri"), encoding="utf-8")
    engine.reload()
    assert named(engine, "Henri") == ["other_i1"]
    assert engine.why("person(other_i1)").text.startswith("Henri Dieudonné")


def test_a_table_that_searches_names_follows_them(path):
    engine = Engine(path, Source("t.pl", ":- table sun/1. sun(P) :- named(sun, P)."))
    assert not list(engine.ask("sun(P)"))
    engine.tell("other_name", "i1", "the Sun King")
    assert list(engine.ask("sun(P)")) == [{"P": "i1"}]


def test_without_names_it_is_an_unknown_predicate():
    with pytest.raises(PrologError, match="named/2"):
        named(Engine(), "Louis")


def test_a_proof_has_labels_in_its_text_and_ids_in_its_goal(path):
    proof = Engine(path).why("born(i1, _)").to_json()
    label = "Louis XIV Dieudonné de Bourbon (b. c. 1638, i1)"
    assert proof["text"] == f"The date of birth of {label} is about 1638"
    assert (proof["goal"], proof["kind"]) == ("born(i1, about(year(1638)))", "row")
    assert proof["source"].endswith("kings.ged:6")


def test_people_from_rule_files_get_no_label(path):
    engine = Engine(path, Source("t.pl", "person(al). name(al, 'Al'). parent(i2, al)."))
    assert engine.why("parent(i2, al)").text == "Louis Bourbon (i2) is a parent of al"


def test_a_full_name_is_given_once_unless_two_people_share_it(path):
    proof = Engine(path, "family").why("child(i2, i1)")
    for shown in (str(proof), proof.to_dot(), proof.to_html().partition("<body")[2]):
        assert shown.count("de Bourbon") > shown.count("1638, i1)") >= 1
    path.write_text(TREE.replace("Louis_XIV Dieudonné /de ", "Louis /"), encoding="utf-8")
    shown = str(Engine(path, "family").why("child(i2, i1)"))
    assert shown.count("Louis Bourbon") == shown.count("Louis Bourbon (") > 2


def test_a_note_does_not_introduce_a_person_again(path):
    why_not = Engine("family", path).why("child(i1, i2)")
    assert "1638" in why_not.note
    assert why_not.to_text().count("1638") == 1
