"""Relations as the lines of a rule file, CSV, TSV or JSON."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from kb.cells import cell, csv_line, is_blank, iso_date
from kb.exports.relation import STANDARD, Relation, term_text
from kb.listing import EXACT_DECIMALS
from kb.numerals import DecimalFraction, write_exact, write_number, write_standard
from kb.terms import Compound, Term
from kb.values import to_json
from kb.writer import with_full_stop, write_term

# Text that a reader of CSV would trim, or take for a number or a date. `007` it would not.
AMBIGUOUS = re.compile(r"\s.*|.*\s|(?!0\d+$)[-+(£$€]*\d[-\d.,/: ]*[%)]?", re.DOTALL)


def rule_file(relations: Sequence[Relation], *, exact: bool) -> Iterator[str]:
    """Yield each predicate's facts under its doc comment. With `exact`, rationals are decimals."""
    numeral = write_exact if exact else write_standard
    if exact:
        yield f"{EXACT_DECIMALS}\n"
    for number, relation in enumerate(relations):
        yield "\n" * bool(number)
        if relation.doc:
            yield f"%! {relation.doc.mode_line}\n"
            yield from (f"%  {line}".rstrip() + "\n" for line in relation.doc.text.splitlines())
        if not relation.rows:
            indicator = term_text(Compound("/", (relation.name, relation.arity)))
            yield f":- dynamic({indicator}).\n"
        for row in relation.rows:
            fact = Compound(relation.name, row) if row else relation.name
            text = write_term(fact, STANDARD, quoted=True, spacing=True, numeral=numeral)
            yield with_full_stop(text) + "\n"


def delimited(relation: Relation, delimiter: str) -> Iterator[str]:
    line = csv_line(delimiter)
    show = partial(write_term, operators=STANDARD, quoted=True, spacing=True, numeral=write_number)
    yield line(relation.columns)
    for row in relation.rows:
        yield line([cell(_as_decimal(value), show) for value in row])


def json_objects(relation: Relation, encode: Callable[[object], str]) -> Iterator[str]:
    """Yield an object for each row, with no line end."""
    for row in relation.rows:
        yield encode(dict(zip(relation.columns, map(_json, row), strict=True)))


def _json(value: Term) -> object:
    return None if is_blank(value) else iso_date(value) or to_json(_as_decimal(value))


def _as_decimal(value: Term) -> Term:
    return DecimalFraction(value) if type(value) is Fraction else value


def inexact_columns(relation: Relation, *, is_typed: bool) -> list[str]:
    """Return the columns whose values CSV, or JSON if `is_typed`, would give back as others."""
    return [
        name
        for place, (name, kind) in enumerate(zip(relation.columns, relation.kinds, strict=True))
        if kind in ("string", "term")
        or (kind == "text" and not is_typed and any(map(_is_ambiguous, relation.column(place))))
    ]


def _is_ambiguous(value: Term) -> bool:
    return isinstance(value, str) and AMBIGUOUS.fullmatch(value) is not None
