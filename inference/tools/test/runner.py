"""Run the tests of a unit in order, with its setup and cleanup."""

import gc
from collections.abc import Callable, Iterator

from inference.builtins import Streams
from inference.program.extensions import Extension
from inference.runtime.runtime import Runtime
from inference.tools.test.assertions import (
    STOPS,
    clean_up,
    packed,
    plain_text,
    prepare,
    run_case,
    stopped_result,
    unpacked,
)
from inference.tools.test.fixture import Fixture
from inference.tools.test.outcomes import TestOutcome, TestReport, TestResult
from inference.tools.test.units import Options, Test, Unit, all_units, load_test_files, select_tests
from kb.terms import Compound, Term, Var, variables


class Testing(Extension):
    """Whether tests are being run. Meanwhile `run_tests` does nothing, so none runs twice."""

    is_running = False


class Runner:
    """Runs the tests of units, in order.

    Tests share a program, unless `renew` gives a new one after each that had an effect. `written`
    returns, and clears, what the program has written since it was last called.
    """

    def __init__(
        self,
        runtime: Runtime,
        renew: Callable[[], Runtime] | None = None,
        written: Callable[[], str] = str,
    ) -> None:
        self._runtime = runtime
        self._renew = renew
        self._written = written
        self._is_dirty = False
        self._open: tuple[Fixture, Options | TestResult] | None = None

    def run(self, unit: Unit, tests: list[Test]) -> Iterator[TestOutcome]:
        for test in tests:
            place = f"{test.source.label}:{test.sentence.place.line}"
            for case, result in self._cases(unit, test):
                yield TestOutcome(
                    **vars(result),
                    unit=unit.name,
                    test=plain_text(test.name),
                    case=case,
                    source=place,
                    output=self._written(),
                )
        if self._open:
            fixture, options = self._open
            if not isinstance(options, TestResult) and (trouble := clean_up(fixture, options)):
                self._runtime.notify(f"{unit.sentence.place}: warning: {trouble}")
            self._is_dirty |= fixture.is_dirty
            self._open = None
            self._written()

    def _ready(self, unit: Unit) -> Fixture | TestResult:
        """Return a program in which a unit's setup has run, or why its tests cannot."""
        if self._renew and (self._open[0].is_dirty if self._open else self._is_dirty):
            self._open = None
            self._runtime, self._is_dirty = self._renew(), False
            gc.collect()  # the old program may have filled its memory
        if self._open is None:
            fixture = Fixture(self._runtime, unit)
            self._open = fixture, prepare(fixture, unit.options, "its unit's")
            self._is_dirty, fixture.is_dirty = fixture.is_dirty, False
        fixture, options = self._open
        return options if isinstance(options, TestResult) else fixture

    def _cases(self, unit: Unit, test: Test) -> Iterator[tuple[str | None, TestResult]]:
        options = unit.options | test.options
        if "blocked" in options:
            yield None, TestResult("blocked", None, plain_text(options["blocked"]))
            return
        cases = self._generate(unit, test)
        if isinstance(cases, TestResult):
            yield None, cases
            return
        for bindings, case in cases:
            yield bindings, self._run_case(unit, test, case)

    def _run_case(self, unit: Unit, test: Test, case: Options) -> TestResult:
        fixture = self._ready(unit)
        return fixture if isinstance(fixture, TestResult) else run_case(fixture, test, case)

    def _generate(self, unit: Unit, test: Test) -> list[tuple[str | None, Options]] | TestResult:
        """Return a case for each answer of a test's `forall` option, with its bindings as text."""
        case = test.options | {"body": test.body}
        if "forall" not in case:
            return [(None, case)]
        fixture = self._ready(unit)
        if isinstance(fixture, TestResult):
            return fixture
        generator = case.pop("forall")
        named = [each for each in variables(generator) if not each.name.startswith("_")]
        try:
            answers = fixture.bound_by_each(generator, Compound("case", (packed(case), *named)))
        except STOPS as stop:
            return stopped_result(fixture, stop, "in its forall, ")
        cases = [
            (_bindings(fixture, named, answer.args[1:]), unpacked(answer.args[0]))
            for answer in answers
            if isinstance(answer, Compound)
        ]
        return cases or TestResult("skipped", None, "its forall has no answer")


def _bindings(fixture: Fixture, named: list[Var], values: tuple[Term, ...]) -> str | None:
    pairs = zip(named, values, strict=True)
    bound = [
        f"{var.name} = {fixture.show(term)}" for var, term in pairs if not isinstance(term, Var)
    ]
    return ", ".join(bound) or None


def run_in_place(runtime: Runtime, chosen: Term, *, is_silent: bool) -> bool:
    """Run tests in the program itself, as `run_tests/1` does, and tell whether none failed."""
    testing = Testing.of(runtime)
    if testing.is_running:
        return True
    if not all_units(runtime) and not runtime.safe:
        load_test_files(runtime)
    runner, outcomes = Runner(runtime), []
    stream = Streams.of(runtime).writer("user_error")
    testing.is_running = True
    try:
        for unit, tests in select_tests(all_units(runtime), chosen):
            for outcome in runner.run(unit, tests):
                outcomes.append(outcome)
                if outcome.is_notable and (outcome.status == "failed" or not is_silent):
                    stream.write(f"{outcome}\n")
    finally:
        testing.is_running = False
    report = TestReport(tuple(outcomes))
    if report.counts["failed"] or not is_silent:
        stream.write(f"{report.summary}\n")
    return not report.counts["failed"]
