"""GEDCOM files as programs write them, and as they arrive after mishaps."""

import random
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import pytest
from ansel.encodings.gedcom import getregentry

from kb.errors import HornbookError
from kb.formats.batches import Declaration, Facts, Remark
from kb.formats.gedcom.dates import certain_year, read_date
from kb.formats.gedcom.facts import read_gedcom
from kb.writer import show

MANUAL = (Path(__file__).parents[3] / "docs/data/gedcom.md").read_text(encoding="utf-8")
TUDORS = re.search(r"(?s)```gedcom\n(.*?)```", MANUAL)[1]
DOCUMENTED_DATES = [
    (text, term)
    for texts, term in re.findall(r"(?m)^\| (`.*`) \| `(\w+\(.*\))` \|$", MANUAL)
    for text in re.findall("`(.*?)`", texts)
]
TIES = ("parent", "adoptive_parent", "foster_parent", "step_parent")


def tree(lines, char="UTF-8"):
    """Return a file whose records are these lines, which are joined by `|`. They start at 3."""
    return "\n".join(["0 HEAD", f"1 CHAR {char}", *lines.split("|"), "0 TRLR", ""])


@pytest.fixture
def read(tmp_path):
    """Return a file's facts, as the line of each row by predicate, and its remarks."""

    def run(content):
        path = tmp_path / "t.ged"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        facts, remarks, declared = defaultdict(dict), [], set()
        for batch in read_gedcom(path, "t.ged", ""):
            match batch:
                case Declaration(name, arity):
                    declared.add((name, arity))
                case Facts(name, rows, lines):
                    assert {(name, len(row)) for row in rows} <= declared
                    facts[name].update(zip(rows, lines, strict=True))
                case Remark(text):
                    remarks.append(text)
        return facts, remarks

    return run


@pytest.mark.parametrize(
    ("text", "term"),
    [
        *DOCUMENTED_DATES,
        ("Abt. 3 Sept 1533", "about(date(1533, 9, 3))"),
        ("25/12/1900", "date(1900, 12, 25)"),
        ("1 FEB 1699/00", "date(1700, 2, 1)"),
        ("25 MAR 1637/8", "either(date(1637, 3, 25), date(1638, 3, 25))"),
        ("Bet Feb 1485-1486 and 1490", "between(month(1486, 2), year(1490))"),
        ("BET 1900-1910", "between(year(1900), year(1910))"),
        ("BET 90 AND 110", "between(year(90), year(110))"),
        ("FROM 27 BC TO 14", "period(year(-27), year(14))"),
        ("ABT 1103/1105", "about(between(year(1103), year(1105)))"),
        ("AFT 1103/1105", "after(year(1105))"),
        ("@#DJULIAN@ 4 OCT 1582", "date(1582, 10, 14)"),
        ("@#DJULIAN@ 29 FEB 1700", "date(1700, 3, 11)"),
        ("JULIAN 15 MAR 44 BCE", "date(-44, 3, 13)"),
        ("ABT @#DJULIAN@ 1700", "about(year(1700))"),
        ("@#DHEBREW@ 5 IYR 5708", "date(1948, 5, 14)"),
        ("FRENCH_R 18 BRUM 8", "date(1799, 11, 9)"),
        ("9 THER 2", "date(1794, 7, 27)"),
        ("FRENCH_R 6 COMP 3", "date(1795, 9, 22)"),
    ],
)
def test_a_date_has_its_term(text, term):
    date, fault = read_date(text)
    assert (show(date), fault) == (term, None)


@pytest.mark.parametrize(
    "text",
    [
        "31 FEB 1900",
        "03/04/1900",
        "1900-05",
        "MAR 12",
        "0",
        "soon",
        "BET 1900",
        "BET 3 AND 5 MAY 1900",
        "FROM 3 TO 5 MAY 1900",
        "BET 1900-05",
        "1900 OR 01",
        "BET 50 AND 44 BC",
        "FRENCH_R 6 COMP 4",
        "@#DROMAN@ 12",
    ],
)
def test_a_doubtful_date_is_a_phrase_with_a_warning(read, text):
    facts, (remark,) = read(tree(f"0 @I1@ INDI|1 BIRT|2 DATE {text}"))
    assert [(date.functor, date.args) for _, date in facts["born"]] == [("phrase", (text,))]
    assert remark.startswith(f"t.ged:5: warning: '{text}'")
    assert not facts["birth_year"]


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("MAY 1900", 1900),
        ("BET JAN 1900 AND 3 MAY 1900", 1900),
        ("BET 1900 AND 1901", None),
        ("ABT 1900", None),
        ("BEF 1900", None),
        ("HEBREW 5780", None),
    ],
)
def test_a_year_is_given_only_where_it_is_certain(text, year):
    assert certain_year(read_date(text)[0]) == year


WESTERN = ["José Muñoz", "Hélène Lefèvre", "Jürgen Müller", "Åsa Lindström", "François Noël"]
CZECH, RUSSIAN = ["Antonín Dvořák", "Łukasz Żółć", "Karel Čapek"], ["Иван Петров", "Ольга Ильина"]


def encoded(text, encoding):
    if encoding == "ansel":
        return getregentry().encode(unicodedata.normalize("NFD", text))[0]
    return text.encode(encoding)


def people(names, char):
    return tree("|".join(f"0 @I{n}@ INDI|1 NAME {name}" for n, name in enumerate(names)), char)


@pytest.mark.parametrize("char", ["UTF-8", "UNICODE", "ANSEL", "ANSI", "IBMPC", "MACINTOSH", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_is_read_right_whatever_the_char_line_says(read, encoding, char):
    facts, remarks = read(encoded(people(WESTERN, char), encoding))
    assert [name for _, name in facts["name"]] == WESTERN
    assert not remarks


@pytest.mark.parametrize(
    ("encoding", "char", "is_noted"),
    [
        *[("ansel", "ANSEL", False), ("cp1252", "ANSI", False)],
        *[("cp437", "IBMPC", False), ("mac-roman", "MACINTOSH", False)],
        *[("cp1252", "UTF-8", True), ("cp1252", "UNICODE", True), ("cp1252", "ASCII", True)],
        *[("cp1252", "", True), ("cp437", "", True), ("mac-roman", "", True)],
    ],
)
def test_the_char_line_is_obeyed_or_else_noted(read, encoding, char, is_noted):
    facts, remarks = read(encoded(people(WESTERN, char), encoding))
    assert [name for _, name in facts["name"]] == WESTERN
    assert len(remarks) == is_noted


@pytest.mark.parametrize(
    ("names", "char", "encoding"),
    [
        (CZECH, "ANSEL", "ansel"),
        (CZECH, "ANSI\n1 LANG Czech", "cp1250"),
        (CZECH, "ISO-8859-2", "iso8859-2"),
        (RUSSIAN, "ANSI", "cp1251"),
        (["Søren Ærø", "Nguyễn Văn"], "ANSEL", "ansel"),
        (["Raphaël O’Brien", "João Simões", "Éire"], "IBM WINDOWS", "cp1252"),
    ],
)
def test_names_in_other_languages(read, names, char, encoding):
    assert [name for _, name in read(encoded(people(names, char), encoding))[0]["name"]] == names


@pytest.mark.parametrize(
    ("char", "encoding"),
    [("ANSEL", "ansel"), ("ANSI", "cp1252"), ("IBMPC", "cp437"), ("MACINTOSH", "mac-roman")],
)
@pytest.mark.parametrize(
    "names",
    ["Mäntylä", "Väänänen", "Máire", "Corrêa", "McÉlroy", "12°N", "Fränkel Bänz Hänsel Jänis"],
)
def test_a_true_char_line_holds_against_unusual_names(read, names, char, encoding):
    facts, _ = read(encoded(people(names.split(), char), encoding))
    assert [name for _, name in facts["name"]] == names.split()


@pytest.mark.parametrize("broken", [b"Ren\xc3\r\n2 CONC \xa9e", b"Ren\xe2\r\n2 CONC ee"])
def test_a_letter_that_a_line_break_splits_is_joined(read, broken):
    facts, _ = read(people(["?"], "ANSEL").encode().replace(b"?", broken))
    assert list(facts["name"]) == [("i0", "Renée")]


def test_names_sexes_and_events(read):
    facts, remarks = read(
        tree(
            "0 @I1@ INDI|1 NAME Ann_Mary  /de Vere/|2 NPFX Lady|2 NICK Nan|1 NAME Ann /Roe/|1 SEX U"
            "|1 BIRT|2 PLAC , Bath,,England|1 BIRT|2 DATE 1900|1 BIRT|2 DATE 1901|1 DEAT Y"
            "|0 @2@ INDI|1 NAME|2 GIVN Bo|2 SURN Li|1 SEX X|1 DEAT|2 DATE|2 PLAC"
            "|0 @i1@ INDI|1 NAME \x1b[2J|1 sex f|1 BIRT|2 DATE|3 PHRASE in the war"
        )
    )
    assert facts["person"] == {("i1",): 3, ("i2",): 16, ("i1_line24",): 24}
    assert [name for _, name in facts["name"]] == ["Ann Mary de Vere", "Bo Li", "[2J"]
    assert [name for _, name in facts["surname"]] == ["de Vere", "Li"]
    assert [name for _, name in facts["other_name"]] == ["Lady Ann Mary de Vere", "Nan", "Ann Roe"]
    assert (list(facts["female"]), facts["male"]) == ([("i1_line24",)], {})
    assert [show(date) for _, date in facts["born"]] == ["year(1900)", "phrase('in the war')"]
    assert facts["birth_year"] == {("i1", 1900): 12}
    assert facts["birth_place"] == {("i1", "Bath, England"): 10}
    assert (list(facts["dead"]), facts["died"], remarks) == ([("i1",)], {}, [])


@pytest.mark.parametrize(
    ("in_child", "in_family", "husband", "wife", "warnings"),
    [
        ("", "", "parent", "parent", 0),
        ("|1 FAMC @F@|2 PEDI BIRTH", "", "parent", "parent", 0),
        ("|1 FAMC @F@|2 PEDI adopted", "", "adoptive_parent", "adoptive_parent", 0),
        ("|1 FAMC @F@|2 PEDI FOSTER", "", "foster_parent", "foster_parent", 0),
        ("|1 FAMC @F@|2 PEDI OTHER|3 PHRASE Stepchild", "", "step_parent", "step_parent", 0),
        ("|1 FAMC @F@|2 PEDI sealing", "", None, None, 1),
        ("|1 FAMC @F@|2 STAT disproven|2 PEDI birth", "", None, None, 0),
        ("", "|2 _FREL Step|2 _MREL Natural", "step_parent", "parent", 0),
        ("|1 FAMC @F@|2 PEDI adopted", "|2 _MREL Natural", "adoptive_parent", "parent", 0),
        ("", "|2 _MREL Guardian", "parent", None, 1),
        ("|1 ADOP|2 FAMC @F@", "", "adoptive_parent", "adoptive_parent", 0),
        ("|1 ADOP|2 FAMC @F@|3 ADOP HUSB", "", "adoptive_parent", "parent", 0),
        ("|1 ADOP|2 FAMC @F@|3 ADOP WIFE|1 FAMC @G@", "", None, "adoptive_parent", 0),
        ("|1 ADOP Y", "", "parent", "parent", 1),
    ],
)
def test_only_birth_makes_a_parent(read, in_child, in_family, husband, wife, warnings):
    facts, remarks = read(
        tree(
            f"0 @H@ INDI|0 @W@ INDI|0 @C@ INDI{in_child}"
            f"|0 @G@ FAM|0 @F@ FAM|1 HUSB @H@|1 WIFE @W@|1 CHIL @C@{in_family}"
        )
    )
    found = {(*row, tie) for tie in TIES for row in facts[tie]}
    assert found == {(who, "c", tie) for who, tie in (("h", husband), ("w", wife)) if tie}
    assert len(remarks) == warnings


@pytest.mark.parametrize(
    ("family", "divorced"),
    [
        ("1 HUSB @A@|1 HUSB @B@|1 DIV Y", True),
        ("1 HUSB @A@|1 WIFE @B@|1 DIV N", False),
        ("1 WIFE @A@|1 HUSB @VOID@|1 NO DIV", False),
        ("1 ANUL|2 DATE 1990", True),
    ],
)
def test_partners_of_any_sex_however_they_are_linked(read, family, divorced):
    facts, remarks = read(
        tree(f"0 @A@ INDI|1 SEX F|1 FAMS @F@|0 @B@ INDI|1 FAMS @F@|0 @F@ FAM|{family}")
    )
    couple = {("a", "b"), ("b", "a")}
    assert (set(facts["married"]), remarks) == (couple, [])
    assert set(facts["divorced"]) == (couple if divorced else set())
    assert (list(facts["female"]), facts["male"]) == ([("a",)], {})


def couple_with(events):
    """Return a couple's file. Events are parted by commas, and `;` starts another family."""
    lines = "0 @A@ INDI|0 @B@ INDI"
    for number, family in enumerate(events.split(";")):
        lines += f"|0 @F{number}@ FAM|1 HUSB @A@|1 WIFE @B@"
        for event in filter(str.strip, family.split(",")):
            lines += "|1 " + event.strip().replace(": ", "|2 DATE ")
    return tree(lines)


@pytest.mark.parametrize(
    ("events", "is_divorced"),
    [
        ("MARR: 1911, DIV: 1912, MARR: 1914", False),
        ("MARR: 1911, MARR: 1914, DIV: 1912", False),
        ("DIV: 1912, MARR: 1914", False),
        ("MARR, DIV, MARR", False),
        ("MARR: 1911, DIV Y, MARR: 1914", False),
        ("MARR: 1911, ANUL: 1912, MARR Y", False),
        ("MARR: 1911, DIV: 1912, MARR: 1912", False),
        ("MARR: 1911, MARR: 2 MAY 1912, DIV: 1 MAY 1912", False),
        ("MARR: 1911, MARR: 1914, DIV: ABT 1912", False),
        ("MARR: 1911, MARR: 1914, DIV: BEF 1914", False),
        ("MARR: 1911, MARR: AFT 1912, DIV: BET 1911 AND 1912", False),
        ("MARR: 1911, DIV: 1912, EVEN|2 TYPE Marriage: 1914", False),
        ("MARR: 1911, DIV: 1912; MARR: 1914", False),
        ("MARR: 1914; MARR: 1911, DIV: 1912", False),
        ("MARR: 1911, DIV Y; MARR: 1914", False),
        ("MARR: 1911, _STAT Divorced; MARR: 1914", False),
        ("DIV Y; ", False),
        ("MARR: 1911, DIV: 1912, MARR: 1914, DIV: 1920", True),
        ("MARR: 1911, MARR: 1914, DIV: 1912, DIV: 1920", True),
        ("MARR: 1911, DIV: 1912, MARR: 1914, DIV Y", True),
        ("MARR: 1911, DIV: 1912, MARR: 1914, _STAT Divorced", True),
        ("MARR: 1914, DIV: 1920; MARR: 1911, DIV: 1912", True),
        ("MARR: 1911, DIV: 1912; MARR: 1914, DIV Y", True),
        ("DIV Y, MARR: 1911", True),
        ("MARR, MARR, DIV", True),
        ("MARR: 1911, DIV: 1920, MARR: 1912", True),
        ("MARR: 1911, DIV Y, MARR: 1911", True),
        ("MARR: 1911, DIV: 1912, MARR N", True),
        ("MARR: 1913, DIV: ABT 1912", True),
        ("MARR: 1911, DIV: 1920; MARR: 1911", True),
        ("MARR: 1911, DIV Y; MARR: 1911", True),
        ("MARR: 1911, DIV: 1912; NO MARR", True),
        ("MARR: 1911, EVEN|2 TYPE Divorce", True),
    ],
)
def test_a_couple_is_divorced_only_if_their_last_marriage_ended(read, events, is_divorced):
    facts, remarks = read(couple_with(events))
    couple = {("a", "b"), ("b", "a")}
    assert (set(facts["married"]), remarks) == (couple, [])
    assert set(facts["divorced"]) == (couple if is_divorced else set())


@pytest.mark.parametrize(
    ("events", "is_married"),
    [
        ("NO MARR", False),
        ("MARR N", False),
        ("_NMR", False),
        ("_MARRIED N", False),
        ("_STAT Never married", False),
        ("_MSTAT Partners", False),
        ("MARR|2 TYPE unmarried", False),
        ("NO MARR: TO 1910", True),
        ("_MSTAT Partners, MARR: 1911", True),
        ("NO MARR; MARR: 1911", True),
    ],
)
def test_partners_who_never_married_are_not_married(read, events, is_married):
    facts, _ = read(couple_with(events))
    assert (("a", "b") in facts["married"], ("a", "f0") in facts["partner_in"]) == (
        is_married,
        True,
    )


ADA = "0 @I1@ INDI|1 NAME Ada /Stone/|1 BIRT|2 NOTE {}|2 DATE 3 MAY 1901|2 PLAC Bath|1 SEX F"


@pytest.mark.parametrize("note", ["From the register.", "From|3 CONT the", "From\nthe register"])
@pytest.mark.parametrize(
    "stray",
    [
        "1 May was a Wednesday",
        "1 MAY 1901",
        "1 May",
        "1 son, who died young",
        "1 will was proved",
        "1 name was changed",
        "1 000 pounds",
        "1 août 1901",
        "2 date unknown",
        "2 sons",
        "12 High Street",
        "0 children survived",
        "0 head of cattle",
        "0 NOTE was left",
        "01 Jan 1901",
    ],
)
def test_a_broken_note_that_goes_on_with_a_digit_loses_nothing(read, note, stray):
    clean, _ = read(tree(ADA.format("x")))
    text = tree(ADA.format(f"{note}|{stray}"))
    facts, remarks = read(text)
    assert [show(date) for _, date in facts["born"]] == ["date(1901, 5, 3)"]
    assert {name: set(rows) for name, rows in facts.items()} == {
        name: set(rows) for name, rows in clean.items()
    }
    line = text.splitlines().index(stray) + 1
    assert remarks[-1] == f"t.ged:{line}: warning: this is not a GEDCOM line, and is left out"


@pytest.mark.parametrize(
    ("note", "warnings"),
    [("FROM THE REGISTER|1 SON DIED YOUNG", 1), ("From|1 CONT the", 0), ("From|2 CONC the", 0)],
)
def test_other_ways_for_a_note_to_go_on(read, note, warnings):
    facts, remarks = read(tree(ADA.format(note)))
    assert (list(facts["birth_year"]), len(remarks)) == ([("i1", 1901)], warnings)


@pytest.mark.parametrize(("tag", "warnings"), [("_MILT Army", 0), ("MILI", 0), ("MILI Army", 1)])
def test_a_programs_own_tag_keeps_its_date_from_the_event_above(read, tag, warnings):
    facts, remarks = read(tree(ADA.format(f"From the register.|1 {tag}")))
    assert (facts["born"], len(remarks)) == ({}, warnings)


def test_a_file_in_lower_case_is_read(read):
    facts, remarks = read(tree(ADA.format("x|1 occu smith|1 birt")).lower())
    assert (list(facts["birth_year"]), remarks) == ([("i1", 1901)], [])
    assert list(facts["occupation"]) == [("i1", "smith")]


def test_a_broken_name_date_or_place_is_joined(read):
    lines = "0 @I1@ INDI|1 NAME Ada|/Stone/|1 BIRT|2 DATE|3 MAY 1901|2 PLAC Bath,|England"
    facts, remarks = read(tree(f"{lines}|1 DEAT|2 DATE 1980|page 2|2 PLAC Ely|2 CONC sium"))
    assert list(facts["name"]) == [("i1", "Ada Stone")]
    assert [show(date) for _, date in facts["born"]] == ["date(1901, 5, 3)"]
    assert list(facts["birth_place"]) == [("i1", "Bath, England")]
    assert [*facts["death_year"], *facts["death_place"]] == [("i1", 1980), ("i1", "Elysium")]
    assert ["joined" in remark for remark in remarks] == [True, True, True, False]


@pytest.mark.parametrize(
    ("extra", "line", "words"),
    [
        ("1 CHIL @I9@", 8, "CHIL '@I9@' is the id of no person"),
        ("1 WIFE @F1@", 8, "is a family, not a person"),
        ("0 @I3@ INDI|1 FAMC F1", 9, "is the id of no family"),
        ("0 @I1@ INDI", 8, "already the id of line 3"),
        ("the rest of a note", 8, "not a GEDCOM line"),
        ("1 CHIL @I1@", 8, "makes i1 their own ancestor"),
    ],
)
def test_a_fault_is_reported_with_its_line_and_the_rest_loads(read, extra, line, words):
    facts, (remark,) = read(
        tree(f"0 @I1@ INDI|0 @I2@ INDI|0 @F1@ FAM|1 HUSB @I1@|1 CHIL @I2@|{extra}")
    )
    assert remark.startswith(f"t.ged:{line}: warning: ")
    assert words in remark
    assert facts["parent"]["i1", "i2"] == 7


def test_a_circle_is_reported_with_all_its_lines(read):
    families = "|".join(f"0 @F{a}@ FAM|1 HUSB @{a}@|1 CHIL @{b}@" for a, b in ("AB", "BC", "CA"))
    _, (remark,) = read(tree(f"0 @A@ INDI|0 @B@ INDI|0 @C@ INDI|{families}"))
    assert remark.startswith("t.ged:14: warning: this link (with lines 8, 11) makes a their own")


def test_a_file_of_several_batches_loses_nobody_and_reports_progress(tmp_path):
    (tmp_path / "t.ged").write_text(tree("|".join(f"0 @I{n}@ INDI" for n in range(12_000))))
    shares = []
    batches = read_gedcom(tmp_path / "t.ged", "t.ged", "", shares.append)
    assert sum(len(each.rows) for each in batches if isinstance(each, Facts)) == 12_000
    assert 0 < shares[0] < shares[-1] < 1


def test_many_faults_are_counted(read):
    _, remarks = read(tree("0 @F@ FAM" + "|1 CHIL @X@" * 50))
    assert len(remarks) == 21
    assert "30 more, up to line 53" in remarks[-1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "it is empty"),
        ("name,born\nann,1900\n", "not GEDCOM"),
        (b"PK\x03\x04", "archive"),
        (TUDORS * 2, "t.ged:37: a second HEAD"),
    ],
)
def test_what_is_not_one_tree_is_refused(read, content, words):
    with pytest.raises(HornbookError, match=words):
        read(content)


def test_a_file_that_is_cut_off_anywhere_says_so_and_gives_no_false_fact(read):
    whole, _ = read(TUDORS)
    for length in range(len("0 HEAD\n"), len(TUDORS) - 1):
        facts, remarks = read(TUDORS[:length])
        assert all(rows.keys() <= whole[name].keys() for name, rows in facts.items())
        assert any("cut off" in remark for remark in remarks)


def test_damage_never_crashes_and_remarks_name_the_file(read):
    chance = random.Random(1)
    for _ in range(150):
        data = bytearray(TUDORS.encode())
        for _ in range(8):
            data[chance.randrange(7, len(data))] = chance.choice(b"0129 @/\n\xe2\x81\0AZ")
        facts, remarks = read(bytes(data))
        assert facts["person"]
        assert all("t.ged" in remark and remark.isprintable() for remark in remarks)
