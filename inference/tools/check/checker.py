"""Check a program and its sources in full, with nothing in them run: `hornbook check`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inference.forward import Chainer
from inference.kernel.constants.layout import Pred
from inference.program.origins import Inspection
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import StandardStreams
from inference.tools.check.load_warnings import LIKELY_BUGS, run_passes
from inference.tools.check.mistyped_cells import NearMissChecker
from inference.tools.check.parsed_program import ParsedProgram
from inference.tools.check.passes.double_counts import double_counts
from inference.tools.check.passes.sentences import bare_names
from inference.tools.check.passes.style import (
    duplicate_clauses,
    impossible_dates,
    scattered_clauses,
    self_relations,
)
from inference.tools.check.suppression import COMMENT, codes_in
from inference.tools.program_copy import ProgramCopy, is_bundled_in
from kb.clauses import Key
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import UsageError
from kb.reader.places import Cursor
from kb.sources import Source, SourceName
from kb.support.did_you_mean import did_you_mean

STYLE = (
    impossible_dates,
    self_relations,
    scattered_clauses,
    duplicate_clauses,
    bare_names,
    double_counts,
)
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
    "bad_field",
    "bare_name",
    "double_count",
    "unknown_code",
)


@dataclass(frozen=True)
class Finding(Diagnostic):
    """An error or a warning. A warning's text shows its code, by which it can be silenced."""

    def __str__(self) -> str:
        code = f" [{self.code}]" if self.severity == "warning" else ""
        return Diagnostic.__str__(replace(self, message=self.message + code))

    def to_json(self) -> dict[str, object]:
        return {
            "file": self.place.file,
            "line": self.place.line,
            "column": self.place.column,
            "end_column": self.place.column + max(1, self.width),
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "remedy": self.remedy,
        }


@dataclass(frozen=True)
class Framework:
    """A bundled program that rule files extend by defining its `hooks`, as chess's is.

    Its own rules are in `folder`. `load` returns a new runtime with it, and the module it is in.
    """

    folder: str
    hooks: Sequence[Key]
    load: Callable[[], tuple[Runtime, str]]


def check_program(
    runtime: Runtime,
    sources: Iterable[SourceName] = (),
    *,
    ignore: str | Collection[str] = (),
    framework: Framework | None = None,
) -> list[Finding]:
    """Return the mistakes in a program and in more sources, which are neither loaded nor run.

    Warnings with the codes in `ignore` are left out. Sources that are written for the `framework`
    are checked beside it, if that leaves fewer predicates unknown.
    """
    if not isinstance(ignore, Collection):
        raise UsageError(f"ignore is a code or a list of codes, not {ignore!r:.60}")
    ignored = known_codes([ignore] if isinstance(ignore, str) else ignore)
    copy = ProgramCopy(runtime, sources)
    alone = copy.new_runtime(StandardStreams(), runtime.on_note)
    found = _inspect(alone, copy, "user")
    if framework and _count_unknown(found):
        is_bundled = any(is_bundled_in(source, framework.folder) for source in copy.sources)
        if is_bundled or any(_has_clauses(alone, hook) for hook in framework.hooks):
            beside, module = framework.load()
            beside.safe = runtime.safe
            other = _inspect(beside, copy, module if is_bundled else "user")
            found = min(found, other, key=_count_unknown)
    kept = (each for each in found if each.severity == "error" or each.code not in ignored)
    return [Finding(**vars(each)) for each in kept]


def known_codes(codes: Iterable[str]) -> set[str]:
    """Return the codes of some warnings as a set. Raises UsageError if there is no such code."""
    named = set(codes)
    for code in sorted(named.difference(CODES), key=str):
        raise UsageError(f"no finding has the code {code!r}; there are {', '.join(CODES)}")
    return named


def _count_unknown(found: list[Diagnostic]) -> int:
    return sum(each.code == "unknown_predicate" for each in found)


def _has_clauses(runtime: Runtime, key: Key) -> bool:
    pred = runtime.linker.own(runtime.store.record("user", *key))
    return bool(pred and runtime.store.get(pred, Pred.LIVE))


def _inspect(runtime: Runtime, copy: ProgramCopy, module: str) -> list[Diagnostic]:
    """Return the errors and warnings of sources, in order. The runtime cannot be used after."""
    sources = copy.sources
    inspection = runtime.origins.inspection = Inspection({identity(source) for source in sources})
    for source in sources:
        if is_bundled_in(source, "library"):
            runtime.loader.load_library(Path(identity(source)).stem)
    errors: list[Diagnostic] = []
    try:
        copy.load(runtime, [each for each in sources if not is_bundled_in(each, "library")], module)
    except SourceError as error:  # of a data file
        errors += error.diagnostics
    errors += [error for _, error in inspection.errors]
    complete = all(error.code not in ("missing_source", "bad_data") for error in errors)
    program = ParsedProgram(runtime, runtime.origins.unchecked, complete)
    found = errors + [each.diagnostic() for each in run_passes(program, (*LIKELY_BUGS, *STYLE))]
    found += chainer.mistakes() if (chainer := Chainer.find(runtime)) else []
    found += tables.mistakes() if (tables := NearMissChecker.find(runtime)) else []
    read = {each.label: each for each in (*sources, *(one.source for one in program.clauses))}
    found += [each for source in read.values() for each in _unknown_codes(source)]
    order = {label: number for number, label in enumerate(read)}
    return sorted(
        dict.fromkeys(found),
        key=lambda each: (order.get(each.place.file, -1), each.place.line, each.place.column),
    )


def _unknown_codes(source: Source) -> Iterator[Diagnostic]:
    """Warn of unknown codes in `ignore` comments, which would otherwise silence nothing."""
    cursor = Cursor(source)
    for comment in COMMENT.finditer(source.text):
        for code in codes_in(comment):
            if code not in CODES:
                place = cursor.place(comment.start(2) + comment[2].index(code))
                remedy = did_you_mean(code, CODES) or f"there are {', '.join(CODES)}"
                message, line = f"no finding has the code {code}", cursor.source_line()
                yield Diagnostic(place, message, line, len(code), remedy, "warning", "unknown_code")
