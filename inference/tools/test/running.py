"""Running units of tests in order."""

import gc
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from inference.program.extensions import Extension
from inference.tools.test.bench import Bench
from inference.tools.test.judging import (
    Stopped,
    clean_up,
    judge,
    packed,
    prepare,
    stopped,
    unpacked,
    wording,
)
from inference.tools.test.outcomes import Outcome, Verdict
from inference.tools.test.units import Options, Test, Unit
from kb.terms import Compound, Term, Var, variables

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


class Runner:
    """Tests share a program, unless `renew` gives a new one after each that had an effect.

    `written` takes away what the program has written since it was last called.
    """

    def __init__(
        self,
        runtime: "Runtime",
        renew: "Callable[[], Runtime] | None" = None,
        written: Callable[[], str] = str,
    ) -> None:
        self._runtime = runtime
        self._renew = renew
        self._written = written
        self._is_spoiled = False
        self._open: tuple[Bench, Options | Verdict] | None = None

    def run(self, unit: Unit, tests: list[Test]) -> Iterator[Outcome]:
        for test in tests:
            place = f"{test.source.label}:{test.sentence.place.line}"
            for case, verdict in self._cases(unit, test):
                yield Outcome(unit.name, wording(test.name), case, place, verdict, self._written())
        if self._open:
            bench, options = self._open
            if not isinstance(options, Verdict) and (trouble := clean_up(bench, options)):
                self._runtime.notify(f"{unit.sentence.place}: warning: {trouble}")
            self._is_spoiled |= bench.is_spoiled
            self._open = None
            self._written()

    def _ready(self, unit: Unit) -> Bench | Verdict:
        """Return a program in which a unit's setup has run, or why its tests cannot."""
        if self._renew and (self._open[0].is_spoiled if self._open else self._is_spoiled):
            self._open = None
            self._runtime, self._is_spoiled = self._renew(), False
            gc.collect()  # the old program may have filled its memory
        if self._open is None:
            bench = Bench(self._runtime, unit)
            self._open = bench, prepare(bench, unit.options, "its unit's")
            self._is_spoiled, bench.is_spoiled = bench.is_spoiled, False
        bench, options = self._open
        return options if isinstance(options, Verdict) else bench

    def _cases(self, unit: Unit, test: Test) -> Iterator[tuple[str | None, Verdict]]:
        options = unit.options | test.options
        if "blocked" in options:
            yield None, Verdict("blocked", None, wording(options["blocked"]))
            return
        cases = self._generate(unit, test)
        if isinstance(cases, Verdict):
            yield None, cases
            return
        for bindings, case in cases:
            yield bindings, self._judge(unit, test, case)

    def _judge(self, unit: Unit, test: Test, case: Options) -> Verdict:
        bench = self._ready(unit)
        return bench if isinstance(bench, Verdict) else judge(bench, test, case)

    def _generate(self, unit: Unit, test: Test) -> list[tuple[str | None, Options]] | Verdict:
        """Return a case for each answer of a test's `forall` option, with its bindings as text."""
        case = test.options | {"body": test.body}
        if "forall" not in case:
            return [(None, case)]
        bench = self._ready(unit)
        if isinstance(bench, Verdict):
            return bench
        generator = case.pop("forall")
        named = [each for each in variables(generator) if not each.name.startswith("_")]
        try:
            answers = bench.after_each(generator, Compound("case", (packed(case), *named)))
        except Stopped as stop:
            return stopped(bench, stop, "in its forall, ")
        cases = [
            (_bindings(bench, named, answer.args[1:]), unpacked(answer.args[0]))
            for answer in answers
            if isinstance(answer, Compound)
        ]
        return cases or Verdict("skipped", None, "its forall has no answer")


def _bindings(bench: Bench, named: list[Var], values: tuple[Term, ...]) -> str | None:
    pairs = zip(named, values, strict=True)
    bound = [f"{var.name} = {bench.show(term)}" for var, term in pairs if not isinstance(term, Var)]
    return ", ".join(bound) or None


class Testing(Extension):
    """While tests are being run, run_tests/0 has nothing to add."""

    is_running = False
