"""The batches that an importer yields: facts, declarations and remarks.

If an importer raises a HornbookError, the load adds nothing.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from kb.data_values import Blank
from kb.numerals import DecimalFraction
from kb.terms import Term

Value: TypeAlias = Term | Decimal | Blank  # a Decimal stands for a rational, and is quicker to make


def term_of(value: Term | Decimal) -> Term:
    """Return the term for a value, in which a Decimal becomes an integer or an exact decimal."""
    if not isinstance(value, Decimal):
        return value
    return int(value) if value == int(value) else DecimalFraction(value)


class Facts(NamedTuple):
    """Some facts of one predicate. A proof cites `lines[i]` for `rows[i]`.

    `label` replaces the file's in citations, where a file has several tables.
    """

    name: str
    rows: Sequence[Sequence[Value]]
    lines: Sequence[int]
    label: str = ""


class ColumnOrigin(NamedTuple):
    """The column of a table that an argument comes from.

    `header` is the cell above it, at `line`, if nothing but its position made that a header.
    """

    label: str
    name: str
    is_verbatim: bool
    header: str = ""
    line: int = 0


class Declaration(NamedTuple):
    """A predicate that exists even if it gets no fact. `doc` is a doc comment."""

    name: str
    arity: int
    doc: str = ""
    columns: Sequence[ColumnOrigin] = ()
    headings: tuple[str, ...] = ()  # see `Doc`


class Remark(NamedTuple):
    """A note for standard error, which is shown as it stands once the load has succeeded."""

    text: str


Batch: TypeAlias = Facts | Declaration | Remark
