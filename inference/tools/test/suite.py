"""Run all the tests of a program on a copy of it, with coverage: `hornbook test`.

The copy can reach neither the keyboard nor the screen. Under `safe`, named test files grade the
other sources, which are not trusted.
"""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO, cast

from inference.builtins.streams.input_streams import InputEnded
from inference.error_messages import predicate_name
from inference.errors import LimitError
from inference.kernel.constants.layout import Clause, Shape
from inference.runtime.loading.consult import is_translated
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import StandardStreams
from inference.tools.program_copy import TOLD, ProgramCopy
from inference.tools.test.coverage import Coverage
from inference.tools.test.outcomes import RulePlace, TestOutcome, TestReport
from inference.tools.test.runner import Runner, Testing
from inference.tools.test.units import (
    all_units,
    is_test_file,
    load_test_file,
    load_test_files,
    sibling_file,
)
from kb.errors import HornbookError, UsageError
from kb.sources import SourceName
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical

MAX_OUTPUT_CHARACTERS = 2000  # that are kept of what one test writes
NO_TESTS = (
    "no tests found in {}\n"
    "Write them between `:- begin_tests(name).` and `:- end_tests(name).`, in NAME.pl itself or "
    "in NAME.plt beside it. `hornbook new` makes an example."
)


def run_tests(
    runtime: Runtime,
    sources: Iterable[SourceName] = (),
    *,
    on_outcome: Callable[[TestOutcome], None] | None = None,
) -> TestReport:
    """Run the tests of a program and of more sources, on a copy, and return the report.

    The runtime's limits hold for each test. `on_outcome` gets each outcome as soon as it is known.
    The notes of loading are given only with more sources: the runtime has given its own already.
    """
    if on_outcome is not None and not callable(on_outcome):
        raise UsageError(f"on_outcome is a function, not {on_outcome!r:.60}")
    copy = ProgramCopy(runtime, sources := list(sources))
    if not copy.sources:
        raise UsageError("there is nothing to test: no source is loaded, and none is named")
    suite = Suite(copy, runtime.notify if sources else lambda note: None, safe=runtime.safe)
    if not any(unit.tests for unit in suite.units):
        files = [source.label for source in copy.sources if source.label != TOLD]
        raise HornbookError(NO_TESTS.format(", ".join(files) or "the program"))
    outcomes = []
    for outcome in suite.run():
        outcomes.append(outcome)
        if on_outcome:
            on_outcome(outcome)
    return TestReport(tuple(outcomes), tuple(suite.unused_rules()))


class Suite:
    """All the tests of a program, and the copy of the program that they run on.

    A `safe` suite trusts only its test files: each test gets the program as it was loaded.
    """

    def __init__(self, copy: ProgramCopy, notify: Callable[[str], None], *, safe: bool) -> None:
        self._copy, sources = copy, copy.sources
        self._test_files = [source for source in sources if is_test_file(source)]
        self._sources = [source for source in sources if not is_test_file(source)] or [
            rules for tests in self._test_files if (rules := sibling_file(tests, ".pl"))
        ]
        self._is_grading = safe and bool(self._test_files)
        self._transcript = Transcript()
        self._stopped: set[str] = set()
        self._notify = notify
        self._said: set[str] = set()
        self._used: set[RulePlace] = set()
        self._runtime = self._load()
        self.units = all_units(self._runtime)
        if self._is_grading:
            trusted = set(map(identity, self._test_files))
            loaded = self._runtime.loader.sources()
            files = [each for each in loaded if identity(each.source) in trusted]
            self.units = [unit for each in files for unit in each.units]
        self._ranks = self._rules_under_test()
        self._rules = list(dict.fromkeys(self._ranks.values()))

    def _say_once(self, note: str) -> None:
        if note not in self._said:
            self._said.add(note)
            self._notify(note)

    def _load(self) -> Runtime:
        output = cast(TextIO, self._transcript)
        kind = GradingRuntime if self._is_grading else Runtime
        runtime = self._copy.new_runtime(
            StandardStreams(io.StringIO(), output, output), self._say_once, kind
        )
        Coverage.of(runtime)
        Testing.of(runtime).is_running = True
        if isinstance(runtime, GradingRuntime):
            with runtime.skipping(self._stopped):
                self._copy.load(runtime, self._sources)
        else:
            self._copy.load(runtime, self._sources)
        self._copy.repeat_changes(runtime)
        for source in self._test_files:
            load_test_file(runtime, source)
        if not self._is_grading:
            load_test_files(runtime)
        self._transcript.take()
        return runtime

    def _renew(self) -> Runtime:
        self._note_used()
        self._runtime = self._load()
        self._ranks = self._rules_under_test()
        return self._runtime

    def run(self) -> Iterator[TestOutcome]:
        renew = self._renew if self._runtime.safe else None
        runner = Runner(self._runtime, renew, self._transcript.take)
        for unit in self.units:
            yield from runner.run(unit, unit.tests)

    def unused_rules(self) -> list[RulePlace]:
        """Return the rules under test that no test has brought to their end, in order."""
        self._note_used()
        return [rule for rule in self._rules if rule not in self._used]

    def _note_used(self) -> None:
        coverage = Coverage.of(self._runtime)
        self._used.update(rule for rank, rule in self._ranks.items() if coverage.was_used(rank))

    def _rules_under_test(self) -> dict[int, RulePlace]:
        """Return the rule of each clause's rank. Bundled ones count if their tests are run."""
        runtime = self._runtime
        store, origins = runtime.store, runtime.origins
        tests_bundled = any(unit.source.bundled for unit in self.units)
        found = []
        for loaded in origins.files:
            source = loaded.source
            if is_test_file(source) or (source.bundled and not tests_bundled):
                continue
            for pred in loaded.preds:
                if runtime.modules[store.module(pred)].unit_of:
                    continue
                name = predicate_name(store.indicator(pred))
                is_forward = (form := runtime.hooks.form_of(pred)) and form.is_forward
                rules = store.clauses(pred) if is_forward else store.clauses(pred, Shape.RULE)
                for clause in rules:
                    origin, rank = store.get(clause, Clause.ORIGIN), store.get(clause, Clause.RANK)
                    if origins.source(origin) is source and rank in origins.notes:
                        start = origins.notes[rank].start
                        found.append(
                            (origin, rank, RulePlace(name, str(origins.cite(origin)), start))
                        )
        return {rank: rule for _, rank, rule in sorted(found, key=lambda entry: entry[:2])}


class Transcript(io.TextIOBase):
    """An output stream that keeps the start of what a test writes."""

    def __init__(self) -> None:
        self._text = ""
        self._dropped = 0

    @property
    def mid_line(self) -> bool:
        return bool(self._text)

    def write(self, text: str) -> int:
        kept = text[: MAX_OUTPUT_CHARACTERS - len(self._text)]
        self._text += kept
        self._dropped += len(text) - len(kept)
        return len(text)

    def take(self) -> str:
        """Return what has been written, and start again."""
        text = self._text + (f"\n... and {self._dropped:,} more characters" * bool(self._dropped))
        self._text, self._dropped = "", 0
        return text


class GradingRuntime(Runtime):
    """A runtime for testing untrusted rules.

    They cannot rewrite a test file, and a runaway directive is skipped.
    """

    _stopped: set[str] | None = None

    @contextmanager
    def skipping(self, stopped: set[str]) -> Iterator[None]:
        """Skip the `stopped` directives meanwhile. One that meets a limit is added to them."""
        self._stopped = stopped
        try:
            yield
        finally:
            self._stopped = None

    def once(
        self, goal: Term, module: str = "user", wanted: Sequence[Var] = ()
    ) -> list[Term] | None:
        match goal:
            case Compound("$expand", (Compound(":", (_, term)), _)) if self.loader.open:
                if is_test_file(self.loader.open[-1].source) and not is_translated(term):
                    return None
        if self._stopped is None or self.running or wanted:
            return super().once(goal, module, wanted)
        directive = write_canonical(goal)
        try:
            return [] if directive in self._stopped else super().once(goal, module)
        except (LimitError, InputEnded) as error:
            self._stopped.add(directive)
            self.notify(f"warning: a directive was stopped while loading: {error}")
            return []
