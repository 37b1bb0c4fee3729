"""Loading a large workbook, beside openpyxl reading its values."""

import sys
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import openpyxl

from benchmarks.comparing import Run
from benchmarks.processes import HORNBOOK, whole

ROWS = 100_000
TOTAL = "aggregate_all(sum(Count), sales(_, _, Count, _, _), Total), print(Total), nl"
PEER = """
import sys, openpyxl
sheet = openpyxl.load_workbook(sys.argv[1], read_only=True, data_only=True).active
print(sum(row[2] for row in sheet.iter_rows(min_row=2, values_only=True)))
"""


def write(folder: Path) -> Path:
    """Each row has an id, a town, a count, a price and a date."""
    book, path = openpyxl.Workbook(write_only=True), folder / "sales.xlsx"
    sheet = book.create_sheet()
    sheet.append(["id", "town", "count", "price", "day"])
    for n in range(ROWS):
        day = date(2020, 1, 1) + timedelta(n % 2000)
        sheet.append([f"s{n}", f"Town {n % 5000}", n % 97, n * 7919 % 100_000 / 100, day])
    book.save(path)
    return path


def jobs(path: Path) -> tuple[partial[Run], partial[Run]]:
    """Return Hornbook's job and the peer's, which both print the sum of a column."""
    return (
        partial(whole, [HORNBOOK, "run", str(path), "-g", TOTAL]),
        partial(whole, [sys.executable, "-c", PEER, str(path)]),
    )
