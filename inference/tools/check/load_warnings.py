"""Warn of likely bugs whenever rules are loaded or told.

Most commands import this as they start, so it must not import the passes that only
`hornbook check` runs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from inference.program.origins import ReadSentence
from inference.runtime.runtime import Runtime
from inference.tools.check.parsed_program import Mistake, ParsedProgram
from inference.tools.check.passes.arithmetic import dates_as_arithmetic, equals_for_is
from inference.tools.check.passes.askables import empty_goals, impossible_answers
from inference.tools.check.passes.dead_clauses import directives_as_facts, unreachable_clauses
from inference.tools.check.passes.sentences import bad_fields
from inference.tools.check.passes.unknown_predicates import unknown_predicates
from inference.tools.check.passes.variable_use import early_tests, singletons
from inference.tools.check.suppression import Suppressions

Pass = Callable[[ParsedProgram], Iterator[Mistake]]
LIKELY_BUGS: tuple[Pass, ...] = (
    directives_as_facts,
    unknown_predicates,
    equals_for_is,
    dates_as_arithmetic,
    early_tests,
    empty_goals,
    impossible_answers,
    unreachable_clauses,
    singletons,
    bad_fields,
)
MAX_WARNINGS = 20  # on loading


def run_passes(program: ParsedProgram, passes: Iterable[Pass]) -> Iterator[Mistake]:
    """Yield what the passes find, except what the sources suppress."""
    suppressions = Suppressions(program)
    return (found for each in passes for found in each(program) if not suppressions.covers(found))


def warn_of_bugs(runtime: Runtime, written: Sequence[ReadSentence], complete: bool) -> None:
    """Send `notify` the first likely bugs in the clauses that have just been added."""
    program = ParsedProgram(runtime, written, complete)
    found = list(islice(run_passes(program, LIKELY_BUGS), MAX_WARNINGS + 1))
    for diagnostic in sorted(
        (each.diagnostic() for each in found[:MAX_WARNINGS]),
        key=lambda each: (each.place.file, each.place.line, each.place.column),
    ):
        runtime.notify(str(diagnostic))
    if len(found) > MAX_WARNINGS:
        runtime.notify("note: there are more warnings; `hornbook check` lists them all")
