"""The passes that look for likely bugs, and the warnings that they give on loading."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from inference.program.origins import Written
from inference.tools.check.arithmetic import uncalculated
from inference.tools.check.dates import dates_as_arithmetic
from inference.tools.check.directives import directives_as_facts
from inference.tools.check.early_tests import early_tests
from inference.tools.check.interviews import empty_goals, impossible_answers
from inference.tools.check.program import Finding, Program
from inference.tools.check.silencing import Silence
from inference.tools.check.singletons import singletons
from inference.tools.check.unknown import unknown_predicates
from inference.tools.check.unreachable import unreachable_clauses

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

Pass = Callable[[Program], Iterator[Finding]]
LIKELY_BUGS: tuple[Pass, ...] = (
    directives_as_facts,
    unknown_predicates,
    uncalculated,
    dates_as_arithmetic,
    early_tests,
    empty_goals,
    impossible_answers,
    unreachable_clauses,
    singletons,
)
MAX_WARNINGS = 20  # on loading


def findings(program: Program, passes: Iterable[Pass]) -> Iterator[Finding]:
    silence = Silence(program)
    return (found for each in passes for found in each(program) if not silence.covers(found))


def warn(runtime: "Runtime", written: Sequence[Written], complete: bool) -> None:
    """Tell of the likely bugs in what has just been loaded."""
    program = Program(runtime, written, complete)
    found = list(islice(findings(program, LIKELY_BUGS), MAX_WARNINGS + 1))
    for diagnostic in sorted(
        (each.diagnostic() for each in found[:MAX_WARNINGS]),
        key=lambda each: (each.place.file, each.place.line, each.place.column),
    ):
        runtime.notify(str(diagnostic))
    if len(found) > MAX_WARNINGS:
        runtime.notify("note: there are more warnings; `hornbook check` lists them all")
