"""Relations as the lines of a rule file, CSV, TSV or JSON."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from kb.cells import cell, csv_line, is_blank, iso_date
from kb.data.grid import BLOCK_ROWS
from kb.data.survey import ERRORS, Survey
from kb.exports.relation import STANDARD, Relation, term_text
from kb.listing import EXACT_DECIMALS
from kb.numerals import DecimalFraction, write_exact, write_number
from kb.terms import Compound, Term, subterms
from kb.values import to_json
from kb.writer import with_full_stop, write_term

UNTIDY = re.compile(r"\A\s|\s\Z|[\r\xa0]")  # what loading takes out of a cell


def rule_file(relations: Sequence[Relation], *, exact: bool) -> Iterator[str]:
    """Yield each predicate's facts under its doc comment. `exact` is whether the program is."""
    numeral = write_exact if exact else write_number
    if exact or any(DecimalFraction in map(type, subterms([*row])) for row in _rows(relations)):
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


def _rows(relations: Sequence[Relation]) -> Iterator[Sequence[Term]]:
    return (row for relation in relations for row in relation.rows)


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
        or (kind == "text" and not _stays_text(relation.column(place), is_typed))
    ]


def _stays_text(column: Iterable[Term], is_typed: bool) -> bool:
    """Tell whether loading would give a column of atoms back, by the survey that it makes."""
    texts = [value for value in column if isinstance(value, str)]
    if any(map(UNTIDY.search, texts)) or any(map(ERRORS.fullmatch, texts)):
        return False
    survey = Survey(is_text=True, is_declared=False)
    for start in range(0, len(texts), BLOCK_ROWS):
        survey.add(texts[start : start + BLOCK_ROWS])
    kind = survey.kind(is_typed)
    return kind == "text" or (kind == "boolean" and set(texts) <= {"true", "false"})
