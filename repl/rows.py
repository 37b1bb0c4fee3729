"""Write rows of results as text, a table, CSV or JSON Lines.

A command that prints rows subclasses `RowWriter`, and says there what a row holds. Every cell of
CSV goes through `csv_cell`, so a user's text never runs as a formula in a spreadsheet.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Generic, TypeVar

from kb.row_templates import RowTemplate, Show
from kb.terms import Term
from repl import deferred

Item = TypeVar("Item")

GUTTER = "  "  # between the columns of a table


class RowWriter(Generic[Item]):
    """Turns items into text in one `form`: `text`, `table`, `csv` or `json`.

    A subclass defines the methods of the forms that it offers. `names` head the columns.
    """

    def __init__(self, form: str, names: Sequence[str]) -> None:
        self.form, self.names = form, names
        self.widths: Sequence[int] = ()  # of a table's columns, to be set before the heading

    def heading(self) -> str:
        """Return the lines that come before the first row."""
        if self.form == "table":
            rule = GUTTER.join("─" * width for width in self.widths)
            return f"{table_row(self.names, self.widths)}{rule}\n"
        return csv_row(self.names) if self.form == "csv" else ""

    def row(self, item: Item) -> str:
        """Return an item's lines, each with its line end."""
        if self.form == "text":
            return f"{self.text(item)}\n"
        if self.form == "table":
            return table_row(self.cells(item), self.widths)
        if self.form == "csv":
            return self._csv.fill(self.values(item))
        return f"{self.json(item)}\n"

    @cached_property
    def _csv(self) -> RowTemplate:
        return deferred.csv_template(len(self.names), ",", self._csv_speller)

    def _csv_speller(self, values: Sequence[Term]) -> Show:
        show = self.show(values)
        return lambda value: deferred.csv_cell(value, show)

    def fitted_table(self, rows: Sequence[Sequence[str]]) -> str:
        """Return a whole table of some items' `cells`, with each column as wide as its widest."""
        self.widths = [max(map(width_of, cells)) for cells in zip(self.names, *rows, strict=True)]
        return self.heading() + "".join(table_row(cells, self.widths) for cells in rows)

    def text(self, item: Item) -> str:
        """Return an item as a person reads it, without the last line end."""
        raise NotImplementedError

    def cells(self, item: Item) -> Sequence[str]:
        """Return an item's cells in a table. The last may have several lines."""
        raise NotImplementedError

    def values(self, item: Item) -> Sequence[Term]:
        """Return the values of an item's cells in CSV."""
        raise NotImplementedError

    def show(self, values: Sequence[Term]) -> Show:
        """Return what writes those of an item's `values` that are neither text nor numbers."""
        return str

    def json(self, item: Item) -> str:
        """Return an item as a line of JSON, which is usually `json_line` of something."""
        raise NotImplementedError


def width_of(text: str) -> int:
    """Return how many columns of a terminal a text takes."""
    return len(text) if text.isascii() else deferred.cell_len(text)


def table_row(cells: Sequence[str], widths: Sequence[int]) -> str:
    """Return a row of a table. A cell that is too wide pushes the rest of its row along.

    rich's own Table would take ten times as long, and could not write a row before the last is in.
    """
    padded = zip(cells[:-1], widths, strict=False)
    start = "".join([text + " " * (width - width_of(text)) + GUTTER for text, width in padded])
    last = cells[-1]
    if "\n" in last:
        last = last.replace("\n", "\n" + " " * sum(width + len(GUTTER) for width in widths[:-1]))
    return f"{(start + last).rstrip()}\n"


def csv_row(values: Iterable[Term], show: Show = str) -> str:
    """Return a line of CSV, with its line end."""
    return _csv_joiner()([deferred.csv_cell(value, show) for value in values])


@cache
def _csv_joiner() -> Callable[[Iterable[str]], str]:
    return deferred.csv_line(",")
