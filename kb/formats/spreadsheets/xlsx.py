"""Read Excel's `.xlsx` and `.xlsm` files: Office Open XML, both Transitional and Strict."""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, time
from functools import cache, partial
from typing import IO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from kb.formats.spreadsheets.number_formats import (
    BUILT_IN_FORMATS,
    NumberReader,
    iso_timestamp,
    number_reader,
)
from kb.formats.spreadsheets.workbook import (
    UNCALCULATED,
    Area,
    Cells,
    Layout,
    Progress,
    Rows,
    Sheet,
    Workbook,
    column_number,
    error_cell,
    text_cell,
)
from kb.formats.tables.dates import EPOCH_1900, EPOCH_1904
from kb.formats.tables.grid import Cell

NAMESPACES = (
    "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}",
    "{http://purl.oclc.org/ooxml/spreadsheetml/main}",
)
ROW, CELL, VALUE, FORMULA, INLINE, STRING, TEXT, RUN, MERGED = (
    frozenset(namespace + name for namespace in NAMESPACES)
    for name in ("row", "c", "v", "f", "is", "si", "t", "r", "mergeCell")
)
TRUE = ("1", "true")
ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
STALE_SHEET = re.compile(rb"""sheetCalcPr\s+fullCalcOnLoad=["'](?:1|true)""")
PIECE_BYTES = 1 << 20
DIGITS = "0123456789"


class Package:
    """The parts of a workbook's archive, and the relationships that lead from one to another."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {_normal(each.filename): each for each in archive.infolist()}

    def open(self, part: str) -> IO[bytes]:
        if part not in self._members:
            raise ValueError(f"it lacks {part}")
        return self._archive.open(self._members[part])

    def has(self, part: str) -> bool:
        return part in self._members

    def size(self, part: str) -> int:
        return self._members[part].file_size

    def root(self, part: str) -> Element:
        with self.open(part) as file:
            return parse(file).getroot()

    def related(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of some kind to which a part refers, by the ids that it gives them."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            each.get("Id", ""): _normal(posixpath.join(folder, unquote(each.get("Target", ""))))
            for each in (self.root(listing) if self.has(listing) else ())
            if each.get("Type", "").endswith(f"/{kind}")
        }


def _normal(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/")).lstrip("/").lower()


def read_workbook(archive: ZipFile) -> Workbook:
    package = Package(archive)
    part = next(iter(package.related("", "officeDocument").values()), "xl/workbook.xml")
    root = package.root(part)
    reader = SheetReader(package, part, root)
    parts, sheets = package.related(part, "worksheet"), []
    for each in root.iterfind("{*}sheets/{*}sheet"):
        link = next((value for name, value in each.items() if name.endswith("}id")), "")
        if link in parts:  # and not a chart or a page of macros
            layout, is_hidden = Layout(), each.get("state", "visible") != "visible"
            rows = partial(reader.rows, parts[link], layout)
            sheets.append(Sheet(_unescaped(each.get("name", "")), is_hidden, rows, layout))
    return Workbook(sheets, reader.epoch)


class SheetReader:
    """Reads the sheets of one workbook, with the strings and the formats that they share."""

    def __init__(self, package: Package, part: str, root: Element) -> None:
        self._package = package
        is_1904 = any(each.get("date1904") in TRUE for each in root.iterfind("{*}workbookPr"))
        self.epoch = EPOCH_1904 if is_1904 else EPOCH_1900
        # A program that writes formulas but cannot calculate them asks Excel to, on opening.
        self._is_stale = any(
            each.get("fullCalcOnLoad") in TRUE or each.get("calcCompleted", "1") not in TRUE
            for each in root.iterfind("{*}calcPr")
        )
        strings, styles = (
            [each for each in package.related(part, kind).values() if package.has(each)]
            for kind in ("sharedStrings", "styles")
        )
        self._strings = list(self._shared_strings(strings[0])) if strings else []
        self._codes = _format_codes(package.root(styles[0])) if styles else {}
        self._reader, self._column = cache(self._number_reader), cache(column_number)
        self._has_stale_results = cache(self._asks_for_calculation)

    def _shared_strings(self, part: str) -> Iterator[str]:
        with self._package.open(part) as file:
            for _, element in iterparse(file):
                if element.tag in STRING:
                    yield _rich_text(element)
                    element.clear()

    def _number_reader(self, style: str) -> NumberReader:
        if int(style or 0) and not self._codes:
            raise ValueError("it lacks the formats that tell its dates from its numbers")
        return number_reader(self._codes.get(int(style or 0), ""), self.epoch)

    def _asks_for_calculation(self, part: str) -> bool:
        """Tell whether a sheet asks to be recalculated.

        It says so after its cells, so look ahead.
        """
        with self._package.open(part) as file:
            last = b""
            while piece := file.read(PIECE_BYTES):
                if STALE_SHEET.search(last[-100:] + piece):
                    return True
                last = piece
        return False

    def rows(self, part: str, layout: Layout, progress: Progress) -> Rows:
        line = 0
        with self._package.open(part) as file:
            for _, element in iterparse(file):
                if element.tag in ROW:
                    line = int(element.get("r") or line + 1)
                    if not 0 < line < 1 << 31:
                        raise ValueError(f"it has a row {line}")
                    if cells := self._cells(element, line, part, layout):
                        yield line, cells
                    element.clear()
                    if line % 1024 == 0:
                        progress(file.tell() / self._package.size(part))
                elif element.tag in MERGED:
                    layout.merged.add(_area(element.attrib["ref"]))
        for table in map(self._package.root, self._package.related(part, "table").values()):
            area = _area(table.attrib["ref"])
            if count := int(table.get("totalsRowCount", 0)):
                layout.totals.add(area._replace(top=area.bottom - count + 1))
            if table.get("headerRowCount") == "0":
                layout.headless.add(area.top)

    def _cells(self, row: Element, line: int, part: str, layout: Layout) -> Cells:
        cells: Cells = {}
        column = 0
        for cell in row:
            if cell.tag not in CELL:
                continue
            place, kind = cell.get("r"), cell.get("t", "n")
            column = self._column(place.rstrip(DIGITS)) if place else column + 1
            text = formula = None
            for child in cell:
                if child.tag in VALUE:
                    text = text or child.text or ""
                elif child.tag in FORMULA:
                    formula = child.text or ""
                elif child.tag in INLINE:
                    text, kind = _rich_text(child), "is"
            if formula is not None:
                layout.add_formula(formula, line, column)
                has_result = text or (text == "" and kind in ("str", "is"))
                if not has_result or self._is_stale or self._has_stale_results(part):
                    cells[column] = UNCALCULATED
                    continue
            if text and (value := self._value(kind, text, cell.get("s", ""))) != "":
                cells[column] = value
        return cells

    def _value(self, kind: str, text: str, style: str) -> Cell:
        match kind:
            case "s":
                return self._strings[int(text)]
            case "n":
                return self._reader(style)(int(text) if text.lstrip("-").isdigit() else float(text))
            case "is":
                return text
            case "b":
                return "true" if text.strip() in TRUE else "false"
            case "e":
                return error_cell(text)
            case "d" if text[4:5] == "-":
                return iso_timestamp(datetime.fromisoformat(text))
            case "d" if ":" in text:
                return time.fromisoformat(text).isoformat()
        return text_cell(_unescaped(text))


def _format_codes(styles: Element) -> dict[int, str]:
    """Return the number format of each style. Nothing else in a style bears on a value."""
    codes = BUILT_IN_FORMATS | {
        int(each.attrib["numFmtId"]): each.get("formatCode", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    # A style may come wrapped, as a choice between a program's own kind and the usual one.
    found = (next(each.iterfind(".//{*}xf"), each) for each in styles.iterfind("{*}cellXfs/*"))
    return {at: codes.get(int(each.get("numFmtId") or 0), "") for at, each in enumerate(found)}


def _rich_text(string: Element) -> str:
    """Join the runs of a string, less the guide to pronunciation that Japanese text has."""
    parts = (part for each in string for part in (each if each.tag in RUN else (each,)))
    return text_cell(_unescaped("".join([each.text or "" for each in parts if each.tag in TEXT])))


def _unescaped(text: str) -> str:
    """Replace each `_x000D_` and the like, which stands for a unit of UTF-16."""
    if "_x" not in text:
        return text
    units = ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _area(reference: str) -> Area:
    corners = re.findall(r"([A-Za-z]+)\$?([0-9]+)", reference)
    (left, top), (right, bottom) = corners[0], corners[-1]
    return Area(int(top), column_number(left), int(bottom), column_number(right))
