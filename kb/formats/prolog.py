"""Export relations as the facts of a rule file."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kb.formats.relations import STANDARD_OPERATORS, Relation, term_text
from kb.listing import EXACT_DECIMALS, portray_clause
from kb.numerals import DecimalFraction, write_exact, write_number
from kb.operators import ARGUMENT_PRIORITY
from kb.row_templates import RowTemplate
from kb.terms import LIST_CELL, Compound, Number, subterms
from kb.writer import with_full_stop, write_term


def prolog_lines(relations: Sequence[Relation], *, exact: bool) -> Iterator[str]:
    """Yield each predicate's facts under its doc comment. `exact` is whether the program is."""
    numeral = write_exact if exact else write_number
    if exact or any(map(_has_decimals, relations)):
        yield f"{EXACT_DECIMALS}\n"
    for number, relation in enumerate(relations):
        yield "\n" * bool(number)
        if relation.doc:
            yield f"%! {relation.doc.mode_line}\n"
            yield from (f"%  {line}".rstrip() + "\n" for line in relation.doc.text.splitlines())
        if not relation.rows:
            indicator = term_text(Compound("/", (relation.name, relation.arity)))
            yield f":- dynamic({indicator}).\n"
        yield from _fact_lines(relation, numeral)


def _fact_lines(relation: Relation, numeral: Callable[[Number], str]) -> Iterator[str]:
    name, arity = relation.name, relation.arity
    show = partial(
        write_term, operators=STANDARD_OPERATORS, quoted=True, spacing=True, numeral=numeral
    )
    argument = partial(show, priority=ARGUMENT_PRIORITY)
    template = RowTemplate([f"{show(name)}(", *[", "] * (arity - 1), ").\n"], lambda row: argument)
    has_own_syntax = not arity or name in STANDARD_OPERATORS.uses or name in ("{}", LIST_CELL)
    for place, row in enumerate(relation.rows):
        if clause := relation.uncertain.get(place):
            yield portray_clause(clause, STANDARD_OPERATORS, numeral=numeral)
        elif has_own_syntax:
            yield with_full_stop(show(Compound(name, row) if row else name)) + "\n"
        else:
            yield template.fill(row)


def _has_decimals(relation: Relation) -> bool:
    return any(DecimalFraction in map(type, subterms([*values])) for values in relation.values)
