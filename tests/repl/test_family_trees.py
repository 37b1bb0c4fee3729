"""The commands on a GEDCOM file."""

import pytest

TREE = (
    "0 HEAD|0 @I1@ INDI|1 NAME Ann /Lee/|1 SEX F|1 BIRT|2 DATE 2 MAY 1900|1 DEAT|2 DATE BEF 1980"
    "|0 @I2@ INDI|1 NAME Bo <b> /Lee/|0 @I3@ INDI|1 SEX M|1 FAMC @F1@|2 PEDI foster"
    "|0 @F1@ FAM|1 WIFE @I1@|1 CHIL @I2@|0 TRLR"
)
ANN, BO = "Ann Lee (1900–bef. 1980, i1)", "Bo <b> Lee (i2)"


@pytest.fixture(autouse=True)
def tree(folder):
    (folder / "lee.ged").write_text(TREE.replace("|", "\n"))


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["query", "mother(M, C)", "family", "lee.ged"], f"M = {ANN}, C = {BO}\n"),
        (["query", "mother(M, C)", "lee.ged", "family"], f"M = {ANN}, C = {BO}\n"),
        (["query", "X = [f(i2), i9]", "lee.ged"], f"X = [f({BO}), i9]\n"),
        (["query", "relationship(i3, i1, Name)", "family", "lee.ged"], "'foster son'"),
        (["query", "male(X)", "lee.ged", "--format", "table"], "\nunnamed (i3)\n"),
        (["query", "parent(P, C)", "lee.ged", "--format", "csv"], "P,C\ni1,i2\n"),
        (["query", "parent(P, C)", "lee.ged", "--format", "json"], '{"P": "i1", "C": "i2"}'),
        (["why", "son(i2, i1)", "family", "lee.ged"], f"{BO} is not known to be a son of {ANN}"),
        (["draw", "parent", "lee.ged", "--around", "ann"], ">1900–bef. 1980, i1<"),
        (["draw", "parent", "lee.ged"], ">Bo &lt;b&gt; Lee<"),
    ],
)
def test_text_shows_people_by_name_and_data_keeps_ids(hornbook, arguments, shown):
    outcome = hornbook(*arguments)
    assert shown in outcome.out
    assert outcome.err == ""


def test_a_relation_asked_of_the_file_alone_points_to_the_rules(hornbook):
    assert "add family to the sources" in hornbook("query", "uncle(U, i2)", "lee.ged").err


def test_the_repl_shows_people_by_name(hornbook):
    assert f"X = {BO}\n" in hornbook("lee.ged", stdin="parent(i1, X).\n").out


def test_a_picture_around_a_shared_name_lists_those_who_have_it(hornbook):
    outcome = hornbook("draw", "parent", "lee.ged", "--around", "Lee")
    assert outcome.status == 2
    assert ANN in outcome.err
    assert BO in outcome.err


@pytest.mark.parametrize("second", ["", "|0 @F2@ FAM|1 HUSB @I1@|1 WIFE @I2@"])
def test_a_couple_who_married_again_are_husband_and_wife(hornbook, folder, second):
    lines = (
        "0 HEAD|0 @I1@ INDI|1 SEX M|0 @I2@ INDI|1 SEX F|0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I2@"
        f"|1 MARR|2 DATE 1911|1 DIV|2 DATE 1912{second}|1 MARR|2 DATE 1914|0 TRLR"
    )
    (folder / "again.ged").write_text(lines.replace("|", "\n"))
    outcome = hornbook("query", "relationship(i1, i2, Name)", "family", "again.ged")
    assert outcome.out == "Name = husband\n"


@pytest.mark.parametrize(("year", "count"), [(1899, 0), (1900, 1), ("unknown", 1)])
@pytest.mark.parametrize("engine", ["native", "pydatalog"])
def test_a_wife_who_died_before_the_birth_makes_no_step_relations(hornbook, year, count, engine):
    facts = f"""father(al, cy). mother(bea, cy). father(rex, dot). mother(una, dot).
        married(al, una). married(al, bea). birth_year(cy, 1900). death_year(una, {year})."""
    for goal in ("stepmother(Who, cy)", "step_sibling(Who, cy)", "step_sibling(cy, Who)"):
        outcome = hornbook("query", goal, "family", "kin", "--count", "--engine", engine, kin=facts)
        assert outcome.out == f"{count}\n"
