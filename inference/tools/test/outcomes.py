"""The outcome of each test and the report on them all, as data, JSON and text."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from kb.support.english import printable

if TYPE_CHECKING:
    from inference.explain.explanation import Explanation

TestStatus = Literal["passed", "failed", "skipped", "blocked", "fixme"]
STATUSES: tuple[TestStatus, ...] = ("passed", "failed", "skipped", "blocked", "fixme")


@dataclass(frozen=True)
class TestResult:
    """How a test ended. `cause` is one word for the way it failed. Values are Prolog text."""

    __test__ = False  # for pytest, which collects classes by their names

    status: TestStatus
    cause: str | None = None
    message: str | None = None
    expected: str | None = None
    found: str | None = None
    why: "Explanation | None" = None


@dataclass(frozen=True, kw_only=True)
class TestOutcome(TestResult):
    """A test's result, with the test's name and place.

    `case` has the bindings that a `forall` option gave, and `output` what the test wrote.
    """

    unit: str
    test: str
    case: str | None
    source: str
    output: str = ""

    @property
    def is_notable(self) -> bool:
        """Whether there is more to say than that it passed."""
        return self.message is not None

    @property
    def paragraph(self) -> str:
        """Its text as a report has it: one of several lines is followed by an empty line."""
        text = str(self)
        return f"{text}\n" if "\n" in text else text

    def to_json(self) -> dict[str, Any]:
        return {
            "unit": self.unit,
            "test": self.test,
            "case": self.case,
            "source": self.source,
            "status": self.status,
            "cause": self.cause,
            "message": self.message,
            "expected": self.expected,
            "found": self.found,
            "why": None if self.why is None else self.why.to_json(),
            "output": self.output,
        }

    def __str__(self) -> str:
        """Return a heading and indented details, so no rule's output can pass for a heading."""
        first, *lines = (self.message or "").split("\n")
        case = f" with {self.case}" if self.case else ""
        state = {"blocked": "is blocked", "skipped": "was skipped", "fixme": "is marked fixme"}
        heading = f"{self.source}: test {self.unit}:{self.test}{case} "
        heading += f"{state.get(self.status, self.status)}{first and ': '}{first}"
        if self.expected is not None:
            lines.append(f"expected: {self.expected}")
        if self.found is not None:
            lines.append(f"found:    {self.found}")
        if self.why is not None:
            lines += str(self.why).split("\n")
        if self.output and self.status == "failed":
            lines += ["it wrote:", *(f"> {line}" for line in self.output.splitlines())]
        return "\n  ".join(map(_printable, [heading, *lines]))


@dataclass(frozen=True)
class RulePlace:
    """A rule in a source. `source` is `file:line`, and `start` the rule's offset in that file."""

    predicate: str
    source: str
    start: int


@dataclass(frozen=True)
class TestReport:
    """The outcome of every test, and the rules that no test ran to their end."""

    __test__ = False

    outcomes: tuple[TestOutcome, ...]
    unused_rules: tuple[RulePlace, ...] = ()

    @property
    def counts(self) -> dict[TestStatus, int]:
        counts = Counter(outcome.status for outcome in self.outcomes)
        return {status: counts[status] for status in STATUSES}

    @property
    def passed(self) -> bool:
        """Whether a test passed, and none failed."""
        return self.counts["passed"] > 0 and not self.counts["failed"]

    def __bool__(self) -> bool:
        """Return `passed`, so that `assert engine.test()` fails if a test does."""
        return self.passed

    @property
    def summary(self) -> str:
        """The unused rules, if any, and then a sentence such as `3 tests: 2 passed, 1 failed.`"""
        lines = [f"  {rule.source}: {rule.predicate}" for rule in self.unused_rules]
        if lines:
            which = "this rule" if len(lines) == 1 else f"these {len(lines)} rules"
            lines.insert(0, f"No test used {which}:")
        total = len(self.outcomes)
        parts = ", ".join(f"{count} {status}" for status, count in self.counts.items() if count)
        totals = f"{total} test{'s' * (total != 1)}: {parts}."
        return "\n".join([*lines, totals if total else "There are no tests to run."])

    def to_json(self) -> dict[str, Any]:
        """Return the counts and the unused rules. Each outcome has a `to_json` of its own."""
        rules = [{"predicate": rule.predicate, "source": rule.source} for rule in self.unused_rules]
        return {"summary": {"tests": len(self.outcomes), **self.counts, "unused": rules}}

    def __str__(self) -> str:
        notable = [outcome.paragraph for outcome in self.outcomes if outcome.is_notable]
        return "\n".join([*notable, self.summary])


def _printable(line: str) -> str:
    return printable(line.expandtabs())
