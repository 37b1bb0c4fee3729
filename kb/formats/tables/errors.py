"""Errors in a table, each with the option that settles it, and helpers for their messages."""

from collections.abc import Iterable
from typing import NamedTuple

from kb.diagnostics import Diagnostic, Place, SourceError
from kb.support.english import printable
from kb.writer import write_term

SHOWN_CHARACTERS = 40  # of a cell in a message


class TableFault(NamedTuple):
    """What is wrong at a line of a table.

    In `remedy`, `{}` stands for `option`, which is an option of `load_facts` as written.
    """

    label: str
    line: int
    cause: str
    remedy: str = ""
    option: str = ""
    column: int = 1

    def diagnostic(self, ending: str = "") -> Diagnostic:
        remedy = self.remedy.replace("{}", self.option, 1) + ending
        place = Place(self.label, self.line, self.column)
        return Diagnostic(place, self.cause, remedy=remedy, code="bad_data")


class TableError(SourceError):
    """A table that cannot be taken as it is."""

    def __init__(self, *faults: TableFault) -> None:
        super().__init__(fault.diagnostic() for fault in faults)
        self.faults = self.args = faults  # pickle builds an error again from its `args`


class BadCell(Exception):
    """A cell that does not suit its column. `cause` follows "COLUMN is VALUE, which".

    In `remedy` and `option`, `COLUMN` stands for the column's name.
    """

    def __init__(self, cause: str, remedy: str = "", option: str = "") -> None:
        self.cause, self.remedy, self.option = cause, remedy, option


def quote_atom(text: str) -> str:
    """Return text as it is written in an option."""
    written = write_term(text, quoted=True)
    is_symbol = written == text and not text[:1].isalpha()
    return "'" + text.replace("\\", "\\\\") + "'" if is_symbol else written


def quote_cell(value: object) -> str:
    """Return a cell for a message: short, and with nothing that a terminal would obey."""
    text = str(value)
    text = text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}..."
    return f"'{printable(text)}'"


def comma_list(words: Iterable[str], most: int = 12) -> str:
    """Join words with commas, and only count those beyond the first `most`."""
    every = list(words)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest
