"""Floats in a file that loads exact decimals, and so most likely forgot the flag."""

from collections.abc import Iterator

from inference.checks.program import Finding, Program
from kb.listing import EXACT_DECIMALS
from kb.terms import Compound, Term, subterms


def inexact_decimals(program: Program) -> Iterator[Finding]:
    files = {
        clause.source.label
        for clause, call in program.calls_of(("load_facts", 3))
        if any(map(_is_decimal_column, subterms(call.term)))
    }
    if not files:
        return
    files -= {
        clause.source.label
        for clause, call in program.calls_of(("set_prolog_flag", 2))
        if call.args[:1] == ("decimals",)
    }
    for clause in program.clauses:
        for part in subterms(clause.sentence.term) if clause.source.label in files else ():
            if isinstance(part, float):
                files.remove(clause.source.label)
                message = f"{part} is a float, so it makes the exact decimals of this file inexact"
                remedy = f"start the file with {EXACT_DECIMALS.strip()}"
                yield Finding("inexact_decimal", clause, part, message, remedy)
                break


def _is_decimal_column(term: Term) -> bool:
    match term:
        case Compound(":", (_, "decimal" | Compound("decimal"))):
            return True
    return False
