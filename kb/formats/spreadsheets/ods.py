"""Read OpenDocument's `.ods` files, as LibreOffice writes them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, partial
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from kb.formats.spreadsheets.number_formats import NumberReader, iso_timestamp, number_reader
from kb.formats.spreadsheets.workbook import (
    UNCALCULATED,
    Area,
    Cells,
    Layout,
    Progress,
    Rows,
    Sheet,
    Workbook,
    error_cell,
    text_cell,
)
from kb.formats.tables.dates import EPOCH_1900
from kb.formats.tables.grid import Cell, ReadRequest, Spool

OFFICE, TABLE, TEXT, STYLE, NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle")
)
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
CONTENT = "content.xml"
DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
DAY_PARTS = (1, 24, 24 * 60, 24 * 60 * 60)
SPACES = {TEXT + "s": " ", TEXT + "tab": "\t", TEXT + "line-break": "\n"}
MAX_REPEATS = 5_000_000  # cells and spaces that are given by a count, or one a byte if more
MAX_FORMAT_DIGITS = 255  # that a format may ask for


def read_workbook(archive: ZipFile, request: ReadRequest) -> Workbook:
    """Read every sheet at once, since they are all in one part."""
    size = archive.getinfo(CONTENT).file_size
    styles, sheets = Styles(), []
    if "styles.xml" in archive.namelist():
        with archive.open("styles.xml") as file:
            styles.add(parse(file).getroot().iterfind(f"{OFFICE}styles/*"))
    with archive.open(CONTENT) as file:
        events = iterparse(file, ("start", "end"))
        reader = SheetReader(request, styles, max(MAX_REPEATS, size))
        for event, element in events:
            if event == "end" and element.tag == OFFICE + "automatic-styles":
                styles.add(iter(element))
            elif event == "start" and element.tag == TABLE + "table":
                layout = Layout()
                title = element.get(TABLE + "name", "")
                is_hidden = styles.hides(element.get(TABLE + "style-name", ""))
                rows = reader.rows(
                    events, element, layout, lambda: request.progress(file.tell() / size)
                )
                sheets.append(
                    Sheet(title, is_hidden, partial(_spooled_rows, Spool(request, rows)), layout)
                )
    return Workbook(sheets, EPOCH_1900)


def _spooled_rows(spool: Spool[tuple[int, Cells]], _: Progress) -> Rows:
    return (row for batch, _ in spool for row in batch)


class Styles:
    """The styles of a workbook.

    A number's style is translated to Excel's format code, as far as it bears on values.
    """

    def __init__(self) -> None:
        self._styles: dict[tuple[str, str], Element] = {}  # by family and name
        self.reader = cache(self._reader)

    def add(self, styles: Iterator[Element]) -> None:
        for each in styles:
            if name := each.get(STYLE + "name"):
                self._styles[each.get(STYLE + "family", "data"), name] = each

    def hides(self, name: str) -> bool:
        properties = self._styles.get(("table", name), ())
        return any(each.get(TABLE + "display") == "false" for each in properties)

    def _reader(self, name: str, is_time: bool) -> NumberReader:
        data = self._data_style(name)
        if is_time:
            is_elapsed = data.get(NUMBER + "truncate-on-overflow") == "false"
            return number_reader("[h]" if is_elapsed else "h", EPOCH_1900)
        sections = [
            f"[{each.get(STYLE + 'condition', '').removeprefix('value()').replace('!=', '<>')}]"
            + _format_code(
                self._styles.get(("data", each.get(STYLE + "apply-style-name", "")), each)
            )
            for each in data.iterfind(STYLE + "map")
        ]
        return number_reader(";".join([*sections, _format_code(data)]), EPOCH_1900)

    def _data_style(self, name: str) -> Element:
        style = self._styles.get(("table-cell", name))
        if style is None:
            return Element("none")
        if data := style.get(STYLE + "data-style-name"):
            return self._styles.get(("data", data), Element("none"))
        return self._data_style(style.get(STYLE + "parent-style-name", ""))


def _format_code(style: Element) -> str:
    code = ""
    for part in style if style.tag == NUMBER + "number-style" else ():
        if part.tag == NUMBER + "text":
            code += _quoted(part)
        elif part.tag == NUMBER + "number":
            texts = {int(each.get(NUMBER + "position", 0)): _quoted(each) for each in part}
            zeros = int(part.get(NUMBER + "min-integer-digits", 1))
            for place in reversed(
                range(min(max(zeros, max(texts, default=0) + 1), MAX_FORMAT_DIGITS))
            ):
                code += ("0" if place < zeros else "#") + texts.get(place, "")
            code += "," * (part.get(NUMBER + "grouping") == "true")
            code += "." * (part.get(NUMBER + "decimal-places", "0") != "0")
    return code


def _quoted(part: Element) -> str:
    return "".join(f"\\{character}" for character in part.text or "")


class SheetReader:
    """Reads the sheets of one workbook, allowing at most `room` repeats of rows and cells."""

    def __init__(self, request: ReadRequest, styles: Styles, room: int) -> None:
        self._request, self._styles, self._room = request, styles, room
        self._line = 1
        self._column_ends: list[int] = []  # of each run of columns with one style
        self._column_styles: list[str] = []

    def rows(
        self,
        events: Iterator[tuple[str, Element]],
        table: Element,
        layout: Layout,
        tick: Callable[[], None],
    ) -> Rows:
        """Take the parser's events up to the end of a table, and yield its rows."""
        self._line, self._column_ends, self._column_styles = 1, [0], [""]
        for event, element in events:
            if event == "start":
                continue
            if element is table:
                return
            if element.tag == TABLE + "table-column":
                self._column_ends.append(
                    self._column_ends[-1] + _count(element, "columns-repeated")
                )
                self._column_styles.append(element.get(TABLE + "default-cell-style-name", ""))
            elif element.tag == TABLE + "table-row":
                count = _count(element, "rows-repeated")
                if cells := self._cells(element, layout):
                    self._spend((count - 1) * len(cells))
                    if self._line + count > 1 << 31:
                        raise ValueError(f"it has a row {self._line + count - 1}")
                    yield from ((self._line + more, dict(cells)) for more in range(count))
                self._line += count
                element.clear()
                if self._line % 1024 == 0:
                    tick()

    def _spend(self, repeats: int) -> None:
        self._room -= repeats
        if self._room < 0:
            cause = "it repeats its cells too often for a workbook of its size"
            raise self._request.fail(min(self._line, 1 << 30), cause, "save it as CSV")

    def _cells(self, row: Element, layout: Layout) -> Cells:
        cells: Cells = {}
        line, column = self._line, 1
        for cell in row:
            count = _count(cell, "columns-repeated")
            height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if height * width > 1:
                layout.merged.add(Area(line, column, line + height - 1, column + width - 1))
            if formula := cell.get(TABLE + "formula"):
                layout.add_formula(re.sub(r"^\w*:?=|[][.]", "", formula), line, column)
            if formula or len(cell) or cell.get(OFFICE + "value-type"):
                style = cell.get(TABLE + "style-name") or row.get(TABLE + "default-cell-style-name")
                if (value := self._value(cell, style or self._column_style(column))) != "":
                    self._spend(count - 1)
                    cells[column] = value
                    for each in range(column + 1, column + count):  # whose styles may differ
                        cells[each] = self._value(cell, style or self._column_style(each))
            column += count
        return cells

    def _column_style(self, column: int) -> str:
        at = bisect_left(self._column_ends, column)
        return self._column_styles[at] if at < len(self._column_styles) else ""

    def _value(self, cell: Element, style: str) -> Cell:
        if cell.get(CALC + "value-type") == "error":
            return error_cell(self._text(cell))
        match cell.get(OFFICE + "value-type"):
            case "float" | "percentage" | "currency" if text := cell.get(OFFICE + "value"):
                number = int(text) if text.isdigit() else float(text)
                return self._styles.reader(style, False)(number)
            case "date" if text := cell.get(OFFICE + "date-value"):
                return iso_timestamp(datetime.fromisoformat(text))
            case "time" if text := cell.get(OFFICE + "time-value"):
                return self._styles.reader(style, True)(_days(text))
            case "boolean" if text := cell.get(OFFICE + "boolean-value"):
                return "true" if text.lower() in ("true", "1") else "false"
            case "string" if text := cell.get(OFFICE + "string-value"):
                return text_cell(text)
        has_result = cell.find(TEXT + "p") is not None or OFFICE + "string-value" in cell.attrib
        return self._text(cell) if has_result or not cell.get(TABLE + "formula") else UNCALCULATED

    def _text(self, cell: Element) -> str:
        return text_cell("\n".join(map(self._words, cell.iterfind(TEXT + "p"))))

    def _words(self, element: Element) -> str:
        if element.tag in SPACES:
            count = max(int(element.get(TEXT + "c", 1)), 1)
            self._spend(count - 1)
            return SPACES[element.tag] * count
        inner = (self._words(each) + (each.tail or "") for each in element)
        return (element.text or "") + "".join(inner)


def _count(element: Element, what: str) -> int:
    text = element.get(f"{TABLE}number-{what}")
    return max(int(text), 1) if text else 1


def _days(duration: str) -> float:
    """Return 1.25 for `PT30H00M00S`."""
    found = DURATION.fullmatch(duration)
    if found is None:
        raise ValueError(f"it has a time {duration}")
    sign, *parts = found.groups("0")
    days = sum(float(part) / share for part, share in zip(parts, DAY_PARTS, strict=True))
    return -days if sign else days
