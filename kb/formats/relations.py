"""A relation to export: a predicate's answers as a table, with named and typed columns."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import count, islice
from typing import Literal, Protocol

from kb.clauses import head_of
from kb.data_values import is_blank, iso_date
from kb.doc_comments import Doc
from kb.formats.tables.column_types import SPREADSHEET_ERRORS, ColumnProfile
from kb.formats.tables.grid import BLOCK_ROWS
from kb.formats.tables.numbers import MAX_EXPONENT, MAX_NUMBER_CHARACTERS
from kb.numerals import DecimalFraction, write_exact, write_portable
from kb.operators import Operators
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound, String, Term, Var
from kb.writer import write_term

# `number` has both integers and floats, and `term` whatever no other kind holds exactly.
Kind = Literal["text", "string", "integer", "decimal", "float", "number", "date", "term"]
MIXTURES: dict[frozenset[Kind], Kind] = {
    frozenset(): "text",
    frozenset(("integer", "decimal")): "decimal",
    frozenset(("integer", "float")): "number",
}
STANDARD_OPERATORS = Operators()
MAX_INTEGER = (1 << 63) - 1  # that databases hold
MIN_FLOAT, MAX_FLOAT = float(f"1e{1 - MAX_EXPONENT}"), float(f"1e{MAX_EXPONENT}")  # that load
STRIPPED_ON_LOAD = lazy_pattern(r"\A\s|\s\Z|[\r\xa0]")  # what loading takes out of a cell


class Rows(Protocol):
    """Rows of one width, which can be read in order or by the column."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[tuple[Term, ...]]: ...
    def column(self, position: int) -> Iterable[Term]: ...


@dataclass(frozen=True, eq=False)
class Relation:
    """The answers of one predicate. `rows` have no variables.

    An empty cell is `blank(N)`. `uncertain` has the clause for each row, by its place, in which
    some of those stand for unknown values.
    """

    name: str
    arity: int
    doc: Doc | None
    rows: Rows
    uncertain: Mapping[int, Term] = field(default_factory=dict)

    @property
    def indicator(self) -> str:
        return f"{write_term(self.name, quoted=True)}/{self.arity}"

    @cached_property
    def columns(self) -> list[str]:
        """The parameters of the doc comment, or else `arg1`, `arg2` and so on."""
        given = dict(enumerate(self.doc.headings or self.doc.parameters if self.doc else ()))
        names = (
            given.get(position, "").strip("_") or f"arg{position + 1}"
            for position in range(self.arity)
        )
        return distinct_names(names)

    @cached_property
    def kinds(self) -> list[Kind]:
        found = (frozenset(filter(None, map(_kind, values))) for values in self.values)
        return [min(each) if len(each) == 1 else MIXTURES.get(each, "term") for each in found]

    def unknown_in(self, row: int) -> list[int]:
        """Return the positions of a row's unknown values."""
        head = head_of(self.uncertain.get(row, ""))
        arguments = head.args if isinstance(head, Compound) else ()
        return [position for position, value in enumerate(arguments) if isinstance(value, Var)]

    @cached_property
    def optional(self) -> list[int]:
        """The positions of the columns that have empty cells, all of which mean "none"."""
        unknown = {position for row in self.uncertain for position in self.unknown_in(row)}
        others = (position for position in range(self.arity) if position not in unknown)
        return [position for position in others if any(map(is_blank, self.values[position]))]

    @cached_property
    def values(self) -> list[Collection[Term]]:
        """The values of each column, without repeats if they are only atoms and integers."""
        column = self.rows.column
        return [
            set(column(n)) if {str, int}.issuperset(map(type, column(n))) else list(column(n))
            for n in range(self.arity)
        ]


def table_names(relations: Sequence[Relation]) -> list[str]:
    """Name each relation's table or file.

    Of two with one name, that of higher arity gets a suffix, as in `cousin_4`.
    """
    least: dict[str, int] = {}
    for each in relations:
        least[each.name] = min(each.arity, least.get(each.name, each.arity))
    return distinct_names(
        each.name if each.arity == least[each.name] else f"{each.name}_{each.arity}"
        for each in relations
    )


def distinct_names(names: Iterable[str]) -> list[str]:
    """Make names distinct by numbering repeats. Case is ignored, as it is by SQL and some disks."""
    taken: dict[str, str] = {}
    for name in names:
        tries = (f"{name}_{number}" if number > 1 else name for number in count(1))
        free = next(each for each in tries if each.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


def term_text(term: Term) -> str:
    """Return text that reads back as a term with the standard operators, whatever the flags."""
    return write_term(term, STANDARD_OPERATORS, quoted=True, spacing=True, numeral=write_portable)


def _kind(value: Term) -> Kind | None:
    if isinstance(value, str):
        return "text" if _is_plain(value) else "term"
    if isinstance(value, int):
        return "integer" if abs(value) <= MAX_INTEGER else _exact_kind(value)
    if isinstance(value, float):
        return "float" if not value or MIN_FLOAT <= abs(value) < MAX_FLOAT else "term"
    if isinstance(value, Fraction):
        return _exact_kind(value)
    if isinstance(value, String):
        return "string" if _is_plain(value.text) else "term"
    return None if is_blank(value) else "date" if iso_date(value) else "term"


def _exact_kind(value: int | Fraction) -> Kind:
    text = write_exact(value)
    return "term" if "r" in text or len(text) > MAX_NUMBER_CHARACTERS else "decimal"


def _is_plain(text: str) -> bool:
    """Tell whether a table can hold some text as it is, and not take it for an empty cell."""
    if not text.strip() or "\0" in text:
        return False
    return text.isascii() or (
        unicodedata.is_normalized("NFC", text) and text.encode(errors="ignore").decode() == text
    )


def spelled_as_decimal(value: Term) -> Term:
    """Return a rational as one that is written `0.35`, and any other value as it is."""
    return DecimalFraction(value) if type(value) is Fraction else value


def inexact_columns(relation: Relation, *, is_typed: bool) -> list[str]:
    """Return the columns whose values CSV, or JSON if `is_typed`, would give back as others."""
    return [
        name
        for position, (name, kind) in enumerate(zip(relation.columns, relation.kinds, strict=True))
        if kind in ("string", "term")
        or (kind == "text" and not _stays_text(relation, position, is_typed))
    ]


def _stays_text(relation: Relation, position: int, is_typed: bool) -> bool:
    """Tell whether loading would give a column of atoms back, by the profile that it makes."""
    texts = [value for value in relation.values[position] if isinstance(value, str)]
    if any(map(STRIPPED_ON_LOAD.search, texts)) or any(map(SPREADSHEET_ERRORS.fullmatch, texts)):
        return False
    profile = ColumnProfile(is_text=True, is_declared=False)
    cells = (value for value in relation.rows.column(position) if isinstance(value, str))
    while not profile.is_settled and (block := list(islice(cells, BLOCK_ROWS))):
        profile.add(block)
    kind = profile.kind(is_typed)
    return kind == "text" or (kind == "boolean" and set(texts) <= {"true", "false"})
