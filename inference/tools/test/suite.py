"""The tests of some sources, run where they can reach neither the keyboard nor the screen."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TextIO, cast

from inference.error_messages import predicate_name
from inference.kernel.constants.layout import Clause, Shape
from inference.runtime.limits import Limits
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from inference.runtime.solver import Console
from inference.tools.test.coverage import Coverage
from inference.tools.test.finding import (
    all_units,
    beside,
    is_test_file,
    load_test_file,
    load_test_files,
)
from inference.tools.test.marking import MarkingRuntime
from inference.tools.test.outcomes import Outcome
from inference.tools.test.running import Runner, Testing
from kb.sources import Source

MOST_OUTPUT = 2000  # characters that are kept of what one test writes


@dataclass(frozen=True)
class Rule:
    """`source` is `file:line`, and `start` the rule's offset in that file."""

    predicate: str
    source: str
    start: int


class Suite:
    """A `safe` suite trusts only its test files: each test gets the program as it was loaded."""

    def __init__(
        self,
        sources: Sequence[Source],
        notify: Callable[[str], None],
        limits: Limits,
        *,
        safe: bool,
        standard: bool,
        today: date | None = None,
    ) -> None:
        self._test_files = [source for source in sources if is_test_file(source)]
        self._sources = [source for source in sources if not is_test_file(source)] or [
            rules for tests in self._test_files if (rules := beside(tests, ".pl"))
        ]
        self._is_marking = safe and bool(self._test_files)
        self._transcript = Transcript()
        self._settings = limits, safe, standard
        self._today = today
        self._stopped: set[str] = set()
        self._notify = notify
        self._said: set[str] = set()
        self._used: set[Rule] = set()
        self._runtime = self._load()
        self.units = all_units(self._runtime)
        if self._is_marking:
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
        kind = MarkingRuntime if self._is_marking else Runtime
        runtime = kind(Console(io.StringIO(), output, output), self._say_once, *self._settings)
        Coverage.of(runtime)
        Testing.of(runtime).is_running, runtime.today = True, self._today
        if isinstance(runtime, MarkingRuntime):
            runtime.load_rules(self._sources, self._stopped)
        else:
            runtime.loader.load_all(self._sources, "user")
        for source in self._test_files:
            load_test_file(runtime, source)
        if not self._is_marking:
            load_test_files(runtime)
        self._transcript.take()
        return runtime

    def _renew(self) -> Runtime:
        self._note_used()
        self._runtime = self._load()
        self._ranks = self._rules_under_test()
        return self._runtime

    def run(self) -> Iterator[Outcome]:
        renew = self._renew if self._runtime.safe else None
        runner = Runner(self._runtime, renew, self._transcript.take)
        for unit in self.units:
            yield from runner.run(unit, unit.tests)

    def unused_rules(self) -> list[Rule]:
        """Return the rules under test that no test has brought to their end, in order."""
        self._note_used()
        return [rule for rule in self._rules if rule not in self._used]

    def _note_used(self) -> None:
        coverage = Coverage.of(self._runtime)
        self._used.update(rule for rank, rule in self._ranks.items() if coverage.was_used(rank))

    def _rules_under_test(self) -> dict[int, Rule]:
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
                        found.append((origin, rank, Rule(name, str(origins.cite(origin)), start)))
        return {rank: rule for _, rank, rule in sorted(found, key=lambda entry: entry[:2])}


class Transcript(io.TextIOBase):
    """The start of what a program writes."""

    def __init__(self) -> None:
        self._text = ""
        self._dropped = 0

    @property
    def mid_line(self) -> bool:
        return bool(self._text)

    def write(self, text: str) -> int:
        kept = text[: MOST_OUTPUT - len(self._text)]
        self._text += kept
        self._dropped += len(text) - len(kept)
        return len(text)

    def take(self) -> str:
        """Return what has been written, and start again."""
        text = self._text + (f"\n... and {self._dropped:,} more characters" * bool(self._dropped))
        self._text, self._dropped = "", 0
        return text
