"""Checking sources in full, with nothing in them run."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from inference.forward import Chainer
from inference.program.origins import Inspection
from inference.runtime.loading.source_lookup import identity
from inference.tools.check.dates import impossible_dates
from inference.tools.check.duplicates import duplicate_clauses
from inference.tools.check.joins import Joins
from inference.tools.check.program import Program
from inference.tools.check.review import LIKELY_BUGS, findings
from inference.tools.check.scattering import scattered_clauses
from inference.tools.check.self_relations import self_relations
from inference.tools.check.silencing import COMMENT, codes_in
from kb.diagnostics import Diagnostic, SourceError
from kb.reader.places import Cursor
from kb.sources import Source, rules_folder

if TYPE_CHECKING:
    from inference.engine import Engine

STYLE = (impossible_dates, self_relations, scattered_clauses, duplicate_clauses)
CODES = (
    "unknown_predicate",
    "singleton",
    "variable_in_fact",
    "directive_as_fact",
    "equals_for_is",
    "date_as_arithmetic",
    "impossible_date",
    "early_test",
    "unreachable",
    "empty_goal",
    "impossible_answer",
    "self_relation",
    "scattered",
    "duplicate",
    "unknown_code",
)


def inspect(
    engine: "Engine", sources: Sequence[Source], module: str, *, safe: bool
) -> list[Diagnostic]:
    """Return the errors and findings of sources, in order. The engine is good for nothing after."""
    runtime, loader = engine.runtime, engine.runtime.loader
    runtime.safe = safe
    inspection = runtime.origins.inspection = Inspection({identity(source) for source in sources})
    for source in sources:
        if is_bundled_in(source, "library"):
            loader.load_library(Path(identity(source)).stem)
    errors: list[Diagnostic] = []
    try:
        loader.load_all([each for each in sources if not is_bundled_in(each, "library")], module)
    except SourceError as error:  # of a data file
        errors += error.diagnostics
    errors += [error for _, error in inspection.errors]
    complete = all(error.code not in ("missing_source", "bad_data") for error in errors)
    program = Program(runtime, runtime.origins.unchecked, complete)
    found = errors + [each.diagnostic() for each in findings(program, (*LIKELY_BUGS, *STYLE))]
    found += chainer.mistakes() if (chainer := Chainer.find(runtime)) else []
    found += joins.mistakes() if (joins := Joins.find(runtime)) else []
    read = {each.label: each for each in (*sources, *(one.source for one in program.clauses))}
    found += [each for source in read.values() for each in _unknown_codes(source)]
    order = {label: number for number, label in enumerate(read)}
    return sorted(
        dict.fromkeys(found),
        key=lambda each: (order.get(each.place.file, -1), each.place.line, each.place.column),
    )


def is_bundled_in(source: Source, folder: str) -> bool:
    return Path(identity(source)).is_relative_to((rules_folder() / folder).resolve())


def _unknown_codes(source: Source) -> Iterator[Diagnostic]:
    """A misspelt code would silence nothing, and leave its writer to wonder why."""
    cursor = Cursor(source)
    for comment in COMMENT.finditer(source.text):
        for code in codes_in(comment):
            if code not in CODES:
                place = cursor.place(comment.start(2) + comment[2].index(code))
                near = get_close_matches(code, CODES, 1)
                remedy = f"did you mean {near[0]}?" if near else f"there are {', '.join(CODES)}"
                message, line = f"no finding has the code {code}", cursor.source_line()
                yield Diagnostic(place, message, line, len(code), remedy, "warning", "unknown_code")
