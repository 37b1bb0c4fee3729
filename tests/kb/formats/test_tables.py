"""Tables in each format give the rows that their writers meant, or say what is unclear."""

import csv
import io
import json
import pickle
import random
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from kb.diagnostics import SourceError
from kb.formats import csv as delimited
from kb.formats.batches import Facts, term_of
from kb.formats.tables.facts import read_facts
from kb.formats.tables.grid import ReadRequest, open_grids
from kb.formats.tables.options import BadOption, read_options
from kb.formats.tables.table import Table
from kb.reader import Syntax, read_term
from kb.sources import open_data, reporting_read_errors
from kb.support.name_normalising import snake_case
from kb.terms import Compound, map_leaves


def day(*parts):
    return Compound("date", parts)


@pytest.fixture
def read(tmp_path):
    """Return the names and the rows of a file, which is written first if content is given."""

    def run(content=None, options="", name="t.csv", lines=False):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        chosen = read_options(read_term(f"[{options}]", Syntax()).term)
        path, rows = tmp_path / name, []
        with ExitStack() as resources, reporting_read_errors(name):
            request = ReadRequest(path, name, chosen, path.stem, resources, lambda _: None)
            table = Table(next(open_grids(request)), request)
            for block, _ in table.blocks():
                rows += block.lines if lines else zip(*block.columns, strict=True)
        return table.names, rows

    return run


def facts(path, options=""):
    """Return each fact that a file gives as a SOURCE, as its name and its arguments."""
    chosen = read_options(read_term(f"[{options}]", Syntax()).term)
    source = replace(open_data(path, path.name), options=chosen)
    batches = read_facts(source, count(1), lambda *_: False, lambda _: None)
    return [(each.name, *row) for each in batches if isinstance(each, Facts) for row in each.rows]


def same(found, expected):
    """Equal in type as well, since 1 == 1.0."""
    found, expected = (repr(map_leaves(each, term_of)) for each in (found, expected))
    assert found.replace("DecimalFraction", "Fraction") == expected


CLEAN = "id,name,pay\n007,Zoë,1200.5\n12,José,3.25\n"
SAVED = {
    "semicolons": "id;name;pay\n007;Zoë;1.200,5\n12;José;3,25\n",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Pay in 2026\n\n" + CLEAN,
    "padded title": "Pay,,\nExported:,2026-01-01,\n,,\n" + CLEAN,
    "commas in all but the header": "Pay, 2026\n\nid;name;pay\n007;Zoë;1200,5\n12;José;3,25\n",
    "title with a comma": "Pay, by person\n\n" + CLEAN,
    "comment": "# made by a script\n" + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "spaces": ' id , name , pay \n "007" , Zoë\xa0, "1,200.5" \n12,José ,3.25',
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas in rows": "id,name,pay\n007,Zoë,1200.5,\n12,José,3.25,,\n",
    "empty first column": ",id,name,pay\n,007,Zoë,1200.5\n,12,José,3.25\n",
    "two files joined": "id,name,pay\n007,Zoë,1200.5\n\ufeffid,name,pay\n12,José,3.25\n",
    "decomposed": CLEAN.replace("ë", "e\u0308"),
    "CRLF and Ctrl-Z": CLEAN.replace("\n", "\r\n") + "\x1a",
    "CR": CLEAN.replace("\n", "\r"),
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_gives_the_same_rows_however_it_was_saved(read, form):
    same(
        read(SAVED[form]),
        (
            ["id", "name", "pay"],
            [("007", "Zoë", Fraction("1200.5")), ("12", "José", Fraction("3.25"))],
        ),
    )


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        ("1|-2|", "", [1, -2, None]),
        ("1|2.50|1e3|.5", "", [1, Fraction(5, 2), 1000, Fraction(1, 2)]),
        ("£1,200.50|£3|-£0.10", "", [Fraction(2401, 2), 3, Fraction(-1, 10)]),
        ("$1,200|($5.25)|$(1)|7", "", [1200, Fraction(-21, 4), -1, 7]),
        ("1 200,50 €|−3 €", "", [Fraction(2401, 2), -3]),
        ("35%|12.5 %|200%", "", [Fraction(7, 20), Fraction(1, 8), 2]),
        ("1'200.5|12,34,567", "", [Fraction(2401, 2), 1234567]),
        ("1,200|2,5", "", [Fraction(6, 5), Fraction(5, 2)]),
        ("1.200|1.200.000", "", [1200, 1200000]),
        ("0.35|2", "columns([x:decimal])", [Fraction(7, 20), 2]),
        ("£1|2.5", "columns([x:float])", [1.0, 2.5]),
        ("007|3.0", "columns([x:integer])", [7, 3]),
        ("1|2", "columns(['X':text])", ["1", "2"]),
        ("007|12", "", ["007", "12"]),
        ("12E3|45E2", "", ["12E3", "45E2"]),
        ("Ann|BOB", "columns([x:lowercase])", ["ann", "bob"]),
        (
            "Self Employed|RETIRED",
            "columns([x:one_of([retired, self_employed])])",
            ["self_employed", "retired"],
        ),
        ("+442079460000|+15550100123", "", ["+442079460000", "+15550100123"]),
        ("1.2.10|2.0.11", "", ["1.2.10", "2.0.11"]),
        ("a|b|3", "", ["a", "b", "3"]),
        ("NA|none", "", ["NA", "none"]),
        ("TRUE|false", "", ["true", "false"]),
        ("Yes|n", "columns([x:boolean])", ["true", "false"]),
        ("'=1+1|'tis", "", ["=1+1", "'tis"]),
        ("2026-12-31|2026/1/2 00:00", "", [day(2026, 12, 31), day(2026, 1, 2)]),
        ("03/04/2026|25/04/2026", "", [day(2026, 4, 3), day(2026, 4, 25)]),
        ("03/04/2026|04/25/2026", "", [day(2026, 3, 4), day(2026, 4, 25)]),
        ("3rd Apr 2026|April 5, 2026", "", [day(2026, 4, 3), day(2026, 4, 5)]),
        ("2026-12-31 09:30|2026-12-30", "", ["2026-12-31 09:30", "2026-12-30"]),
        ("1/25/2026 12:00:00 AM|2/3/2026 12:00am", "", [day(2026, 1, 25), day(2026, 2, 3)]),
        ("1/25/2026 11:00:00 AM", "", ["1/25/2026 11:00:00 AM"]),
        ("1/25/2026 12:00:00 PM", "", ["1/25/2026 12:00:00 PM"]),
        ("2026-12-31T09:30Z|46387|20261231", "columns([x:date])", [day(2026, 12, 31)] * 3),
        ("31-Dec-49|1-Jan-50", "years_from(1950)", [day(2049, 12, 31), day(1950, 1, 1)]),
    ],
)
def test_a_column_gets_one_type(read, cells, options, values):
    text = "k,X\n" + "".join(f'r,"{cell}"\n' for cell in cells.split("|"))
    same([value for _, value in read(text, options)[1]], values)


@pytest.mark.parametrize(
    ("text", "place", "option", "last"),
    [
        ("a,b\nx,03/04/2026\n", "2:2", "columns([b:date(dmy)])", ("x", day(2026, 4, 3))),
        ("a,b\nx,31/12/26\n", "2:2", "years_from(1950)", ("x", day(2026, 12, 31))),
        ("a,b\nx,2026-02-30\n", "2:2", "columns([b:text])", ("x", "2026-02-30")),
        (
            "a,b\nx,13/1/2026\nx,14/1/2026\ny,1/13/2026",
            "4:2",
            "columns([b:text])",
            ("y", "1/13/2026"),
        ),
        ("a,b\nx,20-45-77\n", "2:2", "columns([b:text])", ("x", "20-45-77")),
        ("a;b\nx;1,200\n", "2:2", "decimal_mark(comma)", ("x", Fraction(6, 5))),
        ("a;b\nx;1,5\nx;2,5\ny;2.5\n", "4:2", "columns([b:text])", ("y", "2.5")),
        ("a,b\nx,1\ny,#N/A\n", "3:2", "blank(['#N/A'])", ("y", None)),
        ("a,b\nx,p\ny,#REF!\n", "3:2", "blank(['#REF!'])", ("y", None)),
        ("a,b\nx,1\ny,-\ny,-\n", "3:2", "blank(['-'])", ("y", None)),
        ("a,b\nx,1\nx,2\ny,2b\n", "4:2", "columns([b:text])", ("y", "2b")),
        ("a,b\nx,£1\nx,£2\ny,$2\n", "4:2", "columns([b:decimal])", ("y", 2)),
        ("a,b\nx,5%\ny,2\n", "3:2", "columns([b:decimal])", ("y", 2)),
        ("a,b\nx,1e999\n", "2:2", "columns([b:text])", ("x", "1e999")),
        ("a,b\nx,1\ny\n", "3:1", "ragged(pad)", ("y", None)),
        ("a,b\nx,1\ny,2,3\n", "3:1", "ragged(skip)", ("x", 1)),
        ("a,A\nx,1\n", "1:2", "rename([2:a_2])", ("x", 1)),
        ("a,b\nx,1\ny,2\nTotal,3\n", "4:1", "last_row(3)", ("y", 2)),
        ("a,b\nx,1\ny,2\nSumme:,3\n", "4:1", "last_row(3)", ("y", 2)),
        ("a,b\nx,1\ny,2\nShipments total,3\nExported today,\n", "4:1", "last_row(3)", ("y", 2)),
        ("a,b\nx,1\ny,2\nSubtotal,3\nz,5\n", "4:1", "last_row(3)", ("y", 2)),
        ("a,b\nx,£5\nz,£1.50\ny,£2\n,£8.50\n", "5:1", "last_row(4)", ("y", 2)),
        ("a,b,c\nx,1,4\nz,-1,1\ny,2,2\nAll,2,7\n", "5:1", "last_row(4)", ("y", 2, 2)),
        ('a,b\nx,"1\ny,2\n', "2:1", "quote(none)", ("y", "2")),
        ("land,2026\nx,1\n", "1:1", "header(1)", ("x", 1)),
    ],
)
def test_a_fault_names_its_row_and_an_option_that_settles_it(read, text, place, option, last):
    with pytest.raises(SourceError) as caught:
        read(text)
    assert str(caught.value).startswith(f"t.csv:{place}: ") and option in str(caught.value)
    same(read(text, option)[1][-1], last)


@pytest.mark.parametrize(
    ("text", "names", "length"),
    [
        ("york,leeds,24\nhull,york,38\n", ["column_1", "column_2", "column_3"], 2),
        ("land,2025,2026\nx,1,2\n", ["land", "2025", "2026"], 1),
        ("land,2026-01-31,2026-02-28\nx,1,2\n", ["land", "2026_01_31", "2026_02_28"], 1),
        ("x,2026-01-31\ny,2026-02-28\n", ["column_1", "column_2"], 2),
        (",a,b\n0,x,y\n1,x,y\n", ["column_1", "a", "b"], 2),
        (",a\n0,x\n1,y\n", ["column_1", "a"], 2),
        ("name\nann\n\nbob\n", ["name"], 2),
        ("a,b\n", ["a", "b"], 0),
        ("Title\na,b,c,d\nx,,,\ny,,,\n", ["a", "b", "c", "d"], 2),
        ("name,tags\nann,x;y;z\nbob,p;q;r\n", ["name", "tags"], 2),
    ],
)
def test_the_header_is_found(read, text, names, length):
    found, rows = read(text)
    assert (found, len(rows)) == (names, length)


def test_headers_become_names():
    headers = [
        "Monthly Income (£)",
        "dateOfBirth",
        "HTTPStatus",
        "IDs",
        "Owner's Größe",
        "नाम",
        "%",
    ]
    names = ["monthly_income", "date_of_birth", "http_status", "ids", "owners_größe", "नाम", ""]
    assert list(map(snake_case, headers)) == names


@pytest.mark.parametrize(
    "row", [" a b,c", "a b ,c", "a b, c", "a b,c ", '" a b",c', '"a b ",c', 'a b,"c "', "a b,c"]
)
@pytest.mark.parametrize("place", range(3))
def test_one_stray_space_among_clean_rows_is_stripped(read, row, place):
    rows = ["a b,c"] * 3
    rows[place] = row
    before = "w,x,y,z\n" + "".join(f"d,e,{each}\n" for each in rows)
    assert read(before)[1] == [("d", "e", "a b", "c")] * 3
    after = "w,x,y,z\n" + "".join(f"{each},d,e\n" for each in rows)
    assert read(after)[1] == [("a b", "c", "d", "e")] * 3


@pytest.mark.parametrize("seed", range(20))
def test_rows_and_lines_agree_with_pythons_writer_across_blocks(read, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", chance.choice([16, 50, 300]))
    pieces = ["a", "é", ",", '"', ";", " b", "\n", "\x01"][: chance.randint(2, 8)]
    rows = [tuple(f"x{''.join(chance.choices(pieces, k=2))}y" for _ in "abc") for _ in range(40)]
    out, lines = io.StringIO("a,b,c\r\n", newline=""), []
    out.seek(0, io.SEEK_END)
    for row in rows:
        lines.append(out.getvalue().count("\n") + 1)
        csv.writer(out).writerow(row)
    assert read(out.getvalue(), "separator(comma)")[1] == rows
    assert read(None, "separator(comma)", lines=True)[1] == lines


@pytest.mark.parametrize(
    ("cells", "policy", "values"),
    [
        ("1|2", "first", [1]),
        ("1|2", "last", [2]),
        ("1|2", "all", [1, 2]),
        ("1|", "all", [1]),
        ("|1", "all", [1]),
        ("|1", "first", []),
    ],
)
def test_a_repeated_key_is_listed_once(tmp_path, cells, policy, values):
    (tmp_path / "t.csv").write_text("k,v\n" + "".join(f"a,{cell}\n" for cell in cells.split("|")))
    found = facts(tmp_path / "t.csv", f"key(k), optional([v]), repeated_keys({policy})")
    assert found == [("t", "a"), *(("v", "a", value) for value in values)]


def test_a_late_cell_decides_the_type_of_all(read):
    rows = read("a,b\n" + "1,1/2/2026\n" * 20_000 + "007,1/13/2026\n")[1]
    assert rows[0] == ("1", day(2026, 1, 2))


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("t.csv", "", "", "the file is empty"),
        ("t.csv", "```csv\na,b\n1,2\n```\n", "", "t.csv:1:1: the table has Markdown's ```"),
        ("t.csv", b"PK\x03\x04", "", "a zip archive"),
        ("t.csv", "a name that is long\nb\0\n", "", "t.csv:2:1: a NUL"),
        ("t.csv", b"a\n\xff\n", "encoding(utf8)", "t.csv:2:1: this is not utf-8"),
        ("t.csv", "income\n1\n", "columns([incme:text])", "did you mean income?"),
        ("t.csv", "a\n1\n", "header(9)", "t.csv:9:1: this row is empty"),
        ("t.csv", "a,b\nx,00/00/0000\n", "", "not a day of the calendar; mend it"),
        ("t.csv", "a,b\nx,31/12/2026\n", "date_order(ymd)", "calendar in ymd order"),
        ("t.csv", "a," * 1001 + "\n", "", "over 1,000 columns"),
        ("t.json", '[{"a": 1},\n{"a": 2},\n]', "", "t.json:3:1: this is not JSON: no comma"),
        ("t.json", '[{"a": 1}', "", "it ends too soon"),
        ("t.json", '[{"a": 1, "a": 2}]', "", "the key 'a' twice"),
        ("t.json", "[" * 5000, "", "nested too deeply"),
        ("t.json", '[{"a": [1e999999]}]', "", "out of range"),
        ("t.json", '[{"a": 1}, {"a": NaN}]', "", "blank(['NaN'])"),
        ("t.json", '{"a": [{"x": 1}], "b": [{"x": 1}]}', "", "several tables: a, b"),
        ("t.jsonl", '{"a": 1}\n\n{"a": }\n', "", "t.jsonl:3:7: this is not JSON"),
        ("t.db", "a,b\n", "", "not a SQLite database"),
        ("t.db", b"SQLite format 3\0" + b"x" * 200, "", "cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused(read, name, content, options, message):
    with pytest.raises(SourceError) as caught:
        read(content, options, name)
    assert message in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "option", ["seperator(x)", "separator(ab)", "header(0)", "columns([a:money])", "encoding(hex)"]
)
def test_a_bad_option_shows_a_good_one(read, option):
    with pytest.raises(BadOption, match=option[:3]):
        read("a\n", option)


@pytest.mark.parametrize(
    ("value", "names", "rows"),
    [
        ([{"a": 1}, {"b": "42", "a": 2.5}], ["a", "b"], [(1, None), (Fraction(5, 2), "42")]),
        ([{"a": None}, {"a": {"B": True}}], ["a_b"], [(None,), ("true",)]),
        ([{"a": [1.5, {"k": None}]}], ["a"], [([Fraction(3, 2), [Compound("-", ("k", "null"))]],)]),
        ([{"a": {"functor": "f", "args": [1]}}], ["a"], [(Compound("f", (1,)),)]),
        ([{"a": "2026-12-31", "b": "35%"}], ["a", "b"], [(day(2026, 12, 31), Fraction(7, 20))]),
        ([[1, "x"], ["y", "z"]], ["column_1", "column_2"], [(1, "x"), ("y", "z")]),
        ([3, 4], ["value"], [(3,), (4,)]),
        ({"count": 1, "data": [{"a": 1}]}, ["a"], [(1,)]),
        ({"ann": {"age": 3}}, ["key", "age"], [("ann", 3)]),
        ({"a": 1}, ["a"], [(1,)]),
        ([], [], []),
    ],
)
def test_the_shapes_of_json(read, value, names, rows):
    same(read(json.dumps(value, indent=1), name="t.json"), (names, rows))


def test_json_rows_are_cited_by_line_or_else_by_number(read):
    rows = [{"a": 1}, {"a": 2}]
    assert read(json.dumps(rows, indent=1), name="t.json", lines=True)[1] == [2, 5]
    assert read(json.dumps(rows), name="t.json", lines=True)[1] == [1, 2]
    assert read('{"a": 1}\n\n{"a": 2}', name="t.jsonl", lines=True)[1] == [1, 3]


def test_a_member_of_plain_values_gives_each_with_its_key(read):
    text = '{"base": "GBP", "rates": {"USD": 2, "EUR": 3}}'
    same(read(text, "table(rates)", "t.json"), (["key", "value"], [("USD", 2), ("EUR", 3)]))


WORDS = "name,note\n" + "".join(f"name{number},some words\n" for number in range(9000))


@pytest.mark.parametrize(
    ("ending", "options", "words"),
    [
        ("Total,12\n", "", "t.csv:9002:1: this row looks like a total"),
        ("a,£5\nb,£7\nsub total,£12\nc,d\n", "", "t.csv:9004:1: this row looks like a total"),
        ("a,5 kr\nb,7 kr\nSumme,12 kr\nc,d\n", "", "t.csv:9004:1: this row looks like a total"),
        ("Total,12\n,\nTotal,12\n", "key(name)", "this row looks like a total"),
        ("a,b,c\n", "", "t.csv:9002:1: this row has 3 cells"),
        ("a,b,c\n", "columns([name:skip, note:skip])", "t.csv:9002:1: this row has 3 cells"),
    ],
)
def test_a_long_table_of_words_is_checked_to_its_end(read, ending, options, words):
    with pytest.raises(SourceError, match=words):
        read(WORDS + ending, options)


def test_a_long_table_of_words_notes_once_what_it_left_out(load, tmp_path):
    (tmp_path / "t.csv").write_text(WORDS + "name,note\na,b,c\nd,e\n")
    assert len(load(tmp_path / "t.csv", "ragged(skip)")) == 9001
    assert load.notes.splitlines() == [
        "note: t.csv: left out 1 ragged row: 9003",
        "note: t.csv: left out 1 repeated header: 9002",
    ]
