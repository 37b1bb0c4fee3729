"""Export relations as the facts of a rule file."""

from collections.abc import Iterator, Sequence

from kb.formats.relations import STANDARD_OPERATORS, Relation, term_text
from kb.listing import EXACT_DECIMALS, portray_clause
from kb.numerals import DecimalFraction, write_exact, write_number
from kb.terms import Compound, Term, subterms
from kb.writer import with_full_stop, write_term


def prolog_lines(relations: Sequence[Relation], *, exact: bool) -> Iterator[str]:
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
        for place, row in enumerate(relation.rows):
            if clause := relation.uncertain.get(place):
                yield portray_clause(clause, STANDARD_OPERATORS, numeral=numeral)
                continue
            fact = Compound(relation.name, row) if row else relation.name
            text = write_term(fact, STANDARD_OPERATORS, quoted=True, spacing=True, numeral=numeral)
            yield with_full_stop(text) + "\n"


def _rows(relations: Sequence[Relation]) -> Iterator[Sequence[Term]]:
    return (row for relation in relations for row in relation.rows)
