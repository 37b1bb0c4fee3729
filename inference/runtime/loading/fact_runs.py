"""Handing a source's runs of ground facts to the kernel."""

from functools import partial
from typing import TYPE_CHECKING

from inference.kernel.clauses.bulk_loading import FactReader
from inference.program.origins import LINE_BITS, Loaded
from kb.numerals import parse_numeral
from kb.reader import Sentence, Syntax
from kb.reader.tokens import text_term
from kb.terms import Number

if TYPE_CHECKING:
    from inference.runtime.solver import Solver

AT_A_TIME = 20_000  # facts, between which progress is shown and Ctrl-C is noticed


def read_facts(
    solver: "Solver", loaded: Loaded, module: str, syntax: Syntax, last: Sentence
) -> int:
    """Store the facts after `last` whose predicates the source has met. Return where they end."""
    label, text = loaded.source.label, loaded.source.text
    decimal = partial(_decimal, syntax)
    quoted = partial(text_term, form=syntax.double_quotes)
    reader = FactReader(solver.pool.scribe, text, decimal, quoted, syntax.operators.uses)
    origin = loaded.number << LINE_BITS | last.place.line + text.count("\n", last.start, last.end)
    name = solver.db.atom(module)
    at = reader.read_facts(name, loaded.preds, last.end, origin, AT_A_TIME)
    if not reader.finished:
        try:
            while not reader.finished:
                solver.progress(label, at, len(text))
                with solver.loading_facts():
                    at = reader.read_facts(name, loaded.preds, at, reader.origin, AT_A_TIME)
        finally:
            solver.progress(label, len(text), len(text))
    return at


def _decimal(syntax: Syntax, text: str) -> Number:
    if not syntax.is_exact():
        return float(text)
    return -parse_numeral(text[1:], True) if text[0] == "-" else parse_numeral(text, True)
