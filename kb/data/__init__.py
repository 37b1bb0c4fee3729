"""Importers, which turn data files into rows of terms.

A reader (`delimited`, `spreadsheet`, `records`, `database`) gives a `Grid` of cells. A first pass
over it (`survey`) decides what each column holds, and a second (`table`) converts it.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from kb.data.options import Options
    from kb.data.table import Table


def read_table(path: "Path", label: str, options: "Options | None" = None) -> "Table":
    """Return a file's one table, or the one that the options choose. Close it after use."""
    from kb.data.table import open_table

    return open_table(path, label, options)
