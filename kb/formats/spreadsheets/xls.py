"""Read Excel's old `.xls` files, with xlrd."""

import io
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import IO, Any

from kb.formats.spreadsheets.number_formats import BUILT_IN_FORMATS, NumberReader, number_reader
from kb.formats.spreadsheets.workbook import (
    Area,
    Layout,
    Progress,
    Rows,
    Sheet,
    Workbook,
    error_cell,
    text_cell,
)
from kb.formats.tables.dates import EPOCH_1900, EPOCH_1904
from kb.formats.tables.grid import Cell, UnreadableCell
from kb.support import deferred

NO_RESULT = UnreadableCell(
    "a formula that may never have been calculated, as its whole column is empty",
    "open the workbook in a spreadsheet and save it as .xlsx",
)


def read_workbook(file: IO[bytes]) -> Workbook:
    # xlrd can open the container too, but goes round for ever in some damaged ones.
    with deferred.olefile.OleFileIO(file) as container:
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        if name is None:
            raise ValueError("no sheets can be found in it")
        records = container.openstream(name).read()
    book = deferred.xlrd.open_workbook(
        file_contents=records, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    epoch = EPOCH_1904 if book.datemode else EPOCH_1900

    @cache
    def reader(style: int) -> NumberReader:
        key = book.xf_list[style].format_key
        return number_reader(
            book.format_map[key].format_str or BUILT_IN_FORMATS.get(key, ""), epoch
        )

    return Workbook([_sheet(each, reader) for each in book.sheets()], epoch)


def _sheet(sheet: Any, reader: Callable[[int], NumberReader]) -> Sheet:
    merged = {Area(top + 1, left + 1, end, right) for top, end, left, right in sheet.merged_cells}
    return Sheet(sheet.name, sheet.visibility != 0, partial(_rows, sheet, reader), Layout(merged))


def _rows(sheet: Any, reader: Callable[[int], NumberReader], progress: Progress) -> Rows:
    unsure = _columns_without_results(sheet)
    for row in range(sheet.nrows):
        cells = {}
        for column, cell in enumerate(sheet.row(row), 1):
            if (value := _value(cell, reader)) != "":
                cells[column] = value
            elif column in unsure and cell.ctype == deferred.xlrd.XL_CELL_TEXT:
                cells[column] = NO_RESULT
        if cells:
            yield row + 1, cells
        if row % 1024 == 0:
            progress(row / sheet.nrows)


def _columns_without_results(sheet: Any) -> set[int]:
    """Return the columns that have no value but a header.

    The format cannot say that a formula has no result, so programs store empty text as one.
    """
    rows = map(sheet.row_values, range(sheet.nrows))
    counts = Counter(at for row in rows for at, value in enumerate(row, 1) if value != "")
    return {column for column, count in counts.items() if count == 1}


def _value(cell: Any, reader: Callable[[int], NumberReader]) -> Cell:
    match cell.ctype:
        case deferred.xlrd.XL_CELL_NUMBER | deferred.xlrd.XL_CELL_DATE:
            return reader(cell.xf_index)(cell.value)
        case deferred.xlrd.XL_CELL_BOOLEAN:
            return "true" if cell.value else "false"
        case deferred.xlrd.XL_CELL_ERROR:
            return error_cell(deferred.xlrd.error_text_from_code.get(cell.value, "#ERROR!"))
    return text_cell(cell.value)
