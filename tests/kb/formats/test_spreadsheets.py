"""Workbooks of each format give the values that a spreadsheet shows, or say what is wrong.

LibreOffice saved `samples/libreoffice.*` and `samples/1904.xls`, all from one workbook.
"""

import random
import re
import zipfile
from datetime import date, datetime
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from kb.diagnostics import SourceError
from kb.terms import Compound

SAMPLES = Path(__file__).parent / "samples"
SAVED = ["libreoffice.xlsx", "libreoffice.ods", "libreoffice.xls", "1904.xls"]
SHEET, BOOK, STYLES = "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"
STRINGS = "xl/sharedStrings.xml"
NEW_YEARS_EVE = Compound("date", (2026, 12, 31))


@pytest.fixture
def rows(load):
    return lambda path, options="": [row[1:] for row in load(path, options)]


@pytest.fixture
def workbook(tmp_path):
    def write(rows, formats=(), merged=(), table=None, **others):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cell, form in formats:
            book.active[cell].number_format = form
        for area in merged:
            book.active.merge_cells(area)
        if table:
            book.active.add_table(table)
        for title, more in others.items():
            sheet = book.create_sheet(title)
            for row in more:
                sheet.append(row)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return write


@pytest.fixture
def edited(tmp_path):
    """Return a copy of a sample with edits, each of a part, a pattern and what replaces it."""

    def edit(name, *edits):
        with zipfile.ZipFile(SAMPLES / name) as old:
            parts = {each: old.read(each) for each in old.namelist()}
        for part, pattern, text in edits:
            changed, count = re.subn(pattern, text, parts[part].decode(), flags=re.DOTALL)
            assert count
            parts[part] = changed.encode()
        with zipfile.ZipFile(tmp_path / name, "w") as new:
            for part, content in parts.items():
                new.writestr(part, content)
        return tmp_path / name

    return edit


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("totals-row", [("a", 1), ("b", 2)]),
        ("east-asian-date", [("a", NEW_YEARS_EVE)]),
        (
            "escapes",
            [("a", "one\rtwo"), ("b", "one\vtwo"), ("c", "Order_x0020_Date"), ("d", "a_x000D_b")],
        ),
        (
            "leading-zeros",
            [
                ("a", "02134", "012-34-5678", "02134-1234"),
                ("b", "90210", "123-45-6789", "90210-1234"),
            ],
        ),
        ("durations", [("a", "0:01:23.45"), ("b", "0:01:23.12")]),
        ("strict", [("bolt", 3), ("nut", 4)]),
        ("empty-fill", [("bolt", 3), ("nut", 4)]),
        ("text-filter", [("bolt", 3), ("nut", 4)]),
    ],
)
def test_workbooks_of_other_programs(rows, name, expected):
    assert rows(SAMPLES / f"{name}.xlsx") == expected


@pytest.mark.parametrize("name", SAVED)
def test_each_format_gives_the_same_cells(rows, name):
    numbers = (Fraction(7, 20), Fraction("1200.505"), Fraction(3, 10), 1234567)
    codes = ("02134", "012-34-5678", "90210-1234", "02134-1234", "ID-0007")
    times = ("2026-01-02 09:30:00", "09:30:00", "0:01:23.45", "30:00:00", "30:00:00")
    others = ("true", "two  spaces\nZoë", 2469134)
    first, _ = rows(SAMPLES / name, "sheet(cells)")
    assert first[:-1] == (*numbers, *codes, NEW_YEARS_EVE, *times, *others)
    assert first[-1] is None


@pytest.mark.parametrize("name", SAVED)
def test_each_format_has_merged_cells_errors_and_hidden_sheets(load, rows, name):
    path = SAMPLES / name
    assert rows(path, "sheet(teams)") == [("red", "a", "a"), ("red", "a", "a"), ("red", "c", "d")]
    assert load.lines == [5, 6, 7]
    with pytest.raises(SourceError, match=r"\[Errors\]:2:2: ratio is '#DIV/0!'"):
        load(path, "sheet(errors)")
    assert rows(path, "sheet(errors), blank(['#DIV/0!', '#N/A'])")[::2] == [("a", None), ("c", 2)]
    assert "secret" not in {
        fact[0] for fact in load(path, "blank(['#DIV/0!', '#N/A']), last_row(7)")
    }
    assert "hidden or as notes: 'Secret'" in load.notes
    assert load(path, name="secret") == [("secret", 1234)]


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (7, "000", "007"),
        (123456789, '0#" "##" "##" "##" "##', "01 23 45 67 89"),
        (1234567890, r"000\.000\.000\-00", "012.345.678-90"),
        (212345678, r"\(000\)\ 000\-0000", "(021) 234-5678"),
        (2134, "[<=99999]00000;00000-0000", "02134"),
        (2079460000, r"\0#", "02079460000"),
        (7, "[Red]000_);(000)", "007"),
        (7.5, "000", Fraction(15, 2)),
        (-7, "000", -7),
        (7, "00.00", 7),
        (7, "£00", 7),
        (7, '00" kg"', 7),
        (7, '0 "days"', 7),
        (7, "#,##0;[Red]-#,##0", 7),
        (7, "0.00E+00", 7),
        (7, "General", 7),
        (7, "@", 7),
        (1.5, "# ?/?", Fraction(3, 2)),
        (46387, "[$-F800]dddd, mmmm dd, yyyy", NEW_YEARS_EVE),
        (46387, '[$-411]ggge"年"m"月"d"日"', NEW_YEARS_EVE),
        (46387, "mmm", NEW_YEARS_EVE),
        (46386.99999999999, "yyyy-mm-dd", NEW_YEARS_EVE),
        (1, "yyyy-mm-dd", Compound("date", (1900, 1, 1))),
        (61, "yyyy-mm-dd", Compound("date", (1900, 3, 1))),
        (46387.5, "h:mm", "2026-12-31 12:00:00"),
        (46387 + 0.25 / 86400, "yyyy-mm-dd hh:mm:ss.00", "2026-12-31 00:00:00.25"),
        (0.5, "h:mm AM/PM", "12:00:00"),
        (1.25, "h:mm", "30:00:00"),
        (1, "[h]:mm", "24:00:00"),
        (-0.25, "[h]:mm", "-6:00:00"),
        (83.45 / 86400, "mm:ss.00", "00:01:23.45"),
    ],
)
def test_a_number_is_read_by_its_format(rows, workbook, value, code, expected):
    assert rows(workbook([["name", "x"], ["a", value]], [("B2", code)])) == [("a", expected)]


@pytest.mark.parametrize("value", [0, 60, 1e9])
def test_a_number_that_is_no_day_is_refused(load, workbook, value):
    with pytest.raises(SourceError, match=r"t.xlsx:2:2: x is '(1900-0|####)"):
        load(workbook([["name", "x"], ["a", value]], [("B2", "yyyy-mm-dd")]))


@pytest.mark.parametrize("number", [*range(27, 37), *range(50, 59), 71, 81])
def test_the_built_in_formats_of_asia_are_dates(rows, edited, number):
    path = edited("east-asian-date.xlsx", (STYLES, 'numFmtId="[1-9][0-9]"', f'numFmtId="{number}"'))
    assert rows(path) == [("a", NEW_YEARS_EVE)]


def test_days_are_counted_from_1904_where_the_workbook_says_so(rows, edited):
    edits = [(BOOK, "<workbookPr", '<workbookPr date1904="true"'), (SHEET, "46387", "44925")]
    assert rows(edited("east-asian-date.xlsx", *edits)) == [("a", NEW_YEARS_EVE)]
    plain = edited("east-asian-date.xlsx", *edits, (SHEET, ' s="1"', ""))
    assert rows(plain, "columns([day:date])") == [("a", NEW_YEARS_EVE)]


def test_a_packed_date_does_not_take_the_order_of_another_column(rows, workbook):
    path = workbook([["a", "b"], ["31/12/2026", 20111012], ["31/12/2026", 31122026]])
    days = [row[1] for row in rows(path, "columns([b:date])")]
    assert days == [Compound("date", (2011, 10, 12)), NEW_YEARS_EVE]


def test_cells_keep_their_types(rows, workbook):
    cells = [0.1 + 0.2, date(2026, 12, 31), datetime(2026, 1, 2, 9, 30), True, " 12 "]
    expected = (Fraction(3, 10), NEW_YEARS_EVE, "2026-01-02 09:30:00", "true", 12)
    assert rows(workbook([list("abcde"), cells])) == [expected]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ((STRINGS, "<t>bolt</t>", "<r><t>bo</t></r><r><rPr/><t>lt</t></r>"), ("bolt", 3)),
        ((STRINGS, "<t>bolt</t>", "<t>東</t><rPh><t>ヒガシ</t></rPh>"), ("東", 3)),
        ((STRINGS, "bolt", "_xD83D__xDE00__xD83D_"), ("😀\ufffd", 3)),
        ((STRINGS, "bolt", "a_x000D_\nb"), ("a\nb", 3)),
        ((SHEET, 't="s"><v>2</v>', 't="inlineStr"><is><t>a_x0009_b</t></is>'), ("a\tb", 3)),
        ((SHEET, 't="s"><v>2</v>', 't="str"><v>a_x0009_b</v>'), ("a\tb", 3)),
        ((SHEET, ' r="[A-Z]?[0-9]"', ""), ("bolt", 3)),
        ((SHEET, '<dimension ref="A1:B3"/>', '<dimension ref="A1"/><odd/>'), ("bolt", 3)),
        ((SHEET, '<c r="B2">', '<c r="B2" s="99">'), ("bolt", 3)),
        (
            (STYLES, "<fonts.*</fonts>", '<fonts><font><family val="99"/></font></fonts>'),
            ("bolt", 3),
        ),
        (("docProps/core.xml", ".+", "not XML"), ("bolt", 3)),
        (("xl/theme/theme1.xml", ".+", ""), ("bolt", 3)),
        (("xl/_rels/workbook.xml.rels", '"worksheets/s', '"/xl/Worksheets/S'), ("bolt", 3)),
    ],
)
def test_the_ways_of_writing_a_workbook(rows, edited, edit, expected):
    assert rows(edited("empty-fill.xlsx", edit)) == [expected, ("nut", 4)]


def test_strict_dates_are_written_out(rows, edited):
    path = edited("strict.xlsx", (SHEET, r'(r="B.")><v>.', r'\1 t="d"><v>2026-12-31T00:00:00Z'))
    assert rows(path) == [("bolt", NEW_YEARS_EVE), ("nut", NEW_YEARS_EVE)]


def test_a_far_cell_costs_no_more_than_a_near_one(load, rows, edited):
    far = '<row r="1048576"><c r="XFD1048576"><v>9</v></c></row></sheetData>'
    assert rows(edited("empty-fill.xlsx", (SHEET, "</sheetData>", far)))[-1][-1] == 9
    assert load.lines == [2, 3, 1048576]


CALCULATED = (BOOK, ' fullCalcOnLoad="1"', "")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("uncalculated.xlsx", []),
        ("uncalculated.xlsx", [(SHEET, "</f><v>0", "</f><v>10")]),
        ("uncalculated.xlsx", [(BOOK, 'fullCalcOnLoad="1"', 'calcCompleted="0"')]),
        ("uncalculated.xlsx", [CALCULATED, (SHEET, "</f><v>0</v>", "</f><v/>")]),
        (
            "uncalculated.xlsx",
            [
                CALCULATED,
                (SHEET, "</sheetData>", '</sheetData><sheetCalcPr fullCalcOnLoad="true"/>'),
            ],
        ),
        ("no-result.xlsx", []),
        ("no-result.xlsx", [CALCULATED]),
        ("no-result.xlsx", [CALCULATED, (SHEET, "<f>B.\\*C.</f>", '<f t="shared" si="0"/>')]),
        ("uncalculated.xls", []),
    ],
)
def test_a_formula_without_a_sure_result_is_refused(rows, edited, name, edits):
    path = edited(name, *edits) if edits else SAMPLES / name
    with pytest.raises(SourceError, match=r":2:\d: total is a formula.*columns\(\[total:skip\]\)"):
        rows(path)
    assert len(rows(path, "columns([total:skip])")) == 2


def test_a_saved_result_may_be_zero_or_empty(rows, edited):
    assert rows(edited("uncalculated.xlsx", CALCULATED))[1] == ("nut", 3, 5, 0)
    empty = edited("no-result.xlsx", CALCULATED, (SHEET, "</f>", "</f><v></v>"))
    assert rows(empty)[0][-1] is None


def test_an_opendocument_formula_without_a_result_is_refused(load, edited):
    path = edited(
        "libreoffice.ods", ("content.xml", r'(D2\]\*2")[^>]*><text:p>\d+</text:p>', r"\1>")
    )
    with pytest.raises(SourceError, match="product is a formula"):
        load(path, "sheet(cells)")


def test_a_formula_without_a_result_names_no_column(load, workbook):
    path = workbook([["a", "=1+1"], ["x", 2]])
    assert load(path, "key(a)") == [("t", "x"), ("column_2", "x", 2)]


def test_an_error_of_any_name_is_refused(rows, edited):
    path = edited("empty-fill.xlsx", (SHEET, 't="s"><v>2</v>', 't="e"><v>#BUSY!</v>'))
    with pytest.raises(SourceError, match="2:1: name is the spreadsheet's error '#BUSY!'"):
        rows(path)
    assert rows(path, "blank(['#BUSY!'])")[0] == (None, 3)


def test_a_table_says_whether_it_has_totals_and_a_header(load, rows, workbook):
    cells = [["name", "qty"], ["a", 1], ["b", 2], ["合計", "=SUBTOTAL(109,B2:B3)"]]
    table = Table(displayName="T", ref="A1:B4", totalsRowCount=1)
    assert rows(workbook(cells, table=table)) == [("a", 1), ("b", 2)]
    assert "left out the totals in row 4" in load.notes
    table = Table(displayName="T", ref="A1:B2", headerRowCount=0)
    assert rows(workbook([["ann", "York"], ["bob", "Hull"]], table=table))[0] == ("ann", "York")


@pytest.mark.parametrize("name", SAVED[:2])
def test_a_row_that_adds_up_the_others_is_refused_in_any_language(rows, name):
    with pytest.raises(SourceError, match=r"\[Sums\]:4:2: this row is a total.*last_row\(3\)"):
        rows(SAMPLES / name, "sheet(sums)")
    assert rows(SAMPLES / name, "sheet(sums), last_row(3)") == [("a", 1), ("b", 2)]
    assert rows(SAMPLES / name, "sheet(sums), last_row(4)")[-1] == ("Summe", 3)


def test_a_subtotal_is_refused_but_a_running_total_is_not(rows, edited):
    def with_sum(formula):
        return edited("uncalculated.xlsx", CALCULATED, (SHEET, r"B3\*C3", formula))

    assert len(rows(with_sum("SUM(C$2:C3)"))) == 2
    for formula in ("SUBTOTAL(9,D2:D2)", "sum($D$4:$D$9)"):
        with pytest.raises(SourceError, match="3:4: this row is a total"):
            rows(with_sum(formula))


def test_merged_cells_fill_downwards_and_head_groups(load, workbook):
    cells = [["Team", "Person"], [None, "First", "Last"], ["red", "a", "b"], [None, "c", "d"]]
    facts = load(workbook(cells, merged=["A1:A2", "B1:C1", "A3:A4"]), "key(first)")
    assert {("team", "c", "red"), ("last", "c", "d")} <= set(facts)


def test_a_sheet_is_chosen(load, workbook):
    path = workbook([["a"], [1]], Notes=[["remark"], ["made today"]], Empty=[])
    assert load(path, name="t") == [("t", 1)]
    assert load(path, name="notes") == [("notes", "made today")]
    workbook([["a"], [1]], Costs=[["b"], [2]])
    with pytest.raises(SourceError, match="several sheets: 'Sheet', 'Costs'"):
        load(path, name="t")
    assert load(path, "sheet(costs)") == load(path, "sheet(2)") == [("costs", 2)]


@pytest.mark.parametrize(
    ("cells", "option"),
    [
        ([["land", 2026], ["x", 1]], "header(1)"),
        ([["a", "b"], ["x", "#N/A"]], "blank(['#N/A'])"),
    ],
)
def test_the_advice_names_the_sheet_at_fault(load, workbook, cells, option):
    with pytest.raises(SourceError) as caught:
        load(workbook([["a"], [1]], Costs=cells))
    assert str(caught.value).endswith(f"('t.xlsx', costs, [sheet('Costs'), {option}]).")


@pytest.mark.parametrize("name", SAVED[:3])
def test_a_workbook_is_known_by_its_content(rows, tmp_path, name):
    (tmp_path / "t.xlsm").write_bytes((SAMPLES / name).read_bytes())
    assert rows(tmp_path / "t.xlsm", "sheet(secret)") == [(1234,)]


def test_a_workbook_that_would_swell_is_refused(load, workbook):
    path = workbook([["a"], [1]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", b" " * (20 << 20))
    with pytest.raises(SourceError, match="would unpack to 20 MiB"):
        load(path)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (
            '(<table:table-row) (table:style-name="ro1">)',
            r'\1 table:number-rows-repeated="999999" \2',
        ),
        ('columns-repeated="2" office', 'columns-repeated="999999999" office'),
        ("Zoë", '<text:s text:c="99999999999"/>'),
    ],
)
def test_a_sheet_of_endless_repeats_is_refused(load, edited, pattern, text):
    with pytest.raises(SourceError, match="repeats its cells too often"):
        load(edited("libreoffice.ods", ("content.xml", pattern, text)))


@pytest.mark.parametrize("content", [b"", b"a,b\n", b"\xd0\xcf\x11\xe0", b"PK\x03\x04"])
def test_another_kind_of_file_is_refused(load, tmp_path, content):
    (tmp_path / "t.xls").write_bytes(content)
    with pytest.raises(SourceError, match="not a workbook" if content else "the file is empty"):
        load(tmp_path / "t.xls")


@pytest.mark.parametrize("name", SAVED[:3])
def test_a_workbook_that_is_cut_short_is_refused(load, tmp_path, name):
    whole = (SAMPLES / name).read_bytes()
    for length in range(500, len(whole) - 1000, 500):
        (tmp_path / name).write_bytes(whole[:length])
        with pytest.raises(SourceError, match="damaged"):
            load(tmp_path / name, "sheet(teams)")


@pytest.mark.parametrize("name", SAVED[:3])
def test_damage_gives_a_message(load, tmp_path, capfd, name):
    whole, dice, refused = (SAMPLES / name).read_bytes(), random.Random(1), 0
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(8):
            damaged[dice.randrange(len(whole))] = dice.randrange(256)
        (tmp_path / name).write_bytes(damaged)
        try:
            load(tmp_path / name, "sheet(teams)")
        except SourceError:
            refused += 1
    assert refused and capfd.readouterr() == ("", "")
