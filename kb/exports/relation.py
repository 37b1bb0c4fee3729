"""A predicate's answers as a table, with a name and a type for each column."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Literal

from kb.cells import is_blank, iso_date
from kb.data.numbers import MOST_CHARACTERS, MOST_EXPONENT
from kb.docs import Doc
from kb.numerals import write_exact, write_portable
from kb.operators import Operators
from kb.terms import String, Term
from kb.writer import write_term

# `number` has both integers and floats, and `term` whatever no other kind holds exactly.
Kind = Literal["text", "string", "integer", "decimal", "float", "number", "date", "term"]
MIXTURES: dict[frozenset[Kind], Kind] = {
    frozenset(): "text",
    frozenset(("integer", "decimal")): "decimal",
    frozenset(("integer", "float")): "number",
}
STANDARD = Operators()
LARGEST_INTEGER = (1 << 63) - 1  # that databases hold
LEAST_FLOAT, MOST_FLOAT = float(f"1e{1 - MOST_EXPONENT}"), float(f"1e{MOST_EXPONENT}")  # that load


@dataclass(frozen=True)
class Relation:
    """`rows` have no variables."""

    name: str
    arity: int
    doc: Doc | None
    rows: Sequence[tuple[Term, ...]]

    @property
    def indicator(self) -> str:
        return f"{write_term(self.name, quoted=True)}/{self.arity}"

    @cached_property
    def columns(self) -> list[str]:
        """The parameters of the doc comment, or else `arg1`, `arg2` and so on."""
        given = dict(enumerate(self.doc.parameters if self.doc else ()))
        names = (
            given.get(place, "").strip("_") or f"arg{place + 1}" for place in range(self.arity)
        )
        return distinct_names(names)

    @cached_property
    def kinds(self) -> list[Kind]:
        found = (frozenset(filter(None, map(_kind, self.column(n)))) for n in range(self.arity))
        return [min(each) if len(each) == 1 else MIXTURES.get(each, "term") for each in found]

    def column(self, place: int) -> Iterable[Term]:
        return (row[place] for row in self.rows)


def table_names(relations: Sequence[Relation]) -> list[str]:
    """Name each relation's table or file. Of two of one name, the longer is as `cousin_4`."""
    least: dict[str, int] = {}
    for each in relations:
        least[each.name] = min(each.arity, least.get(each.name, each.arity))
    return distinct_names(
        each.name if each.arity == least[each.name] else f"{each.name}_{each.arity}"
        for each in relations
    )


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the names that came before, even in other capitals, which SQL and disks ignore."""
    taken: dict[str, str] = {}
    for name in names:
        tries = (f"{name}_{number}" if number > 1 else name for number in count(1))
        free = next(each for each in tries if each.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


def term_text(term: Term) -> str:
    """Return text that reads back as a term with the standard operators, whatever the flags."""
    return write_term(term, STANDARD, quoted=True, spacing=True, numeral=write_portable)


def _kind(value: Term) -> Kind | None:
    if isinstance(value, str):
        return "text" if _is_plain(value) else "term"
    if isinstance(value, int):
        return "integer" if abs(value) <= LARGEST_INTEGER else _exact_kind(value)
    if isinstance(value, float):
        return "float" if not value or LEAST_FLOAT <= abs(value) < MOST_FLOAT else "term"
    if isinstance(value, Fraction):
        return _exact_kind(value)
    if isinstance(value, String):
        return "string" if _is_plain(value.text) else "term"
    return None if is_blank(value) else "date" if iso_date(value) else "term"


def _exact_kind(value: int | Fraction) -> Kind:
    text = write_exact(value)
    return "term" if "r" in text or len(text) > MOST_CHARACTERS else "decimal"


def _is_plain(text: str) -> bool:
    """Tell whether a table can hold some text as it is, and not take it for an empty cell."""
    if not text.strip() or "\0" in text:
        return False
    return text.isascii() or (
        unicodedata.is_normalized("NFC", text) and text.encode(errors="ignore").decode() == text
    )
