"""What came of a test, as data and as text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from kb.english import printable

if TYPE_CHECKING:
    from inference.explain.explanation import Explanation

Status = Literal["passed", "failed", "skipped", "blocked", "fixme"]
STATUSES: tuple[Status, ...] = ("passed", "failed", "skipped", "blocked", "fixme")


@dataclass(frozen=True)
class Verdict:
    """`cause` is one word for the way in which a test failed. Values are Prolog text."""

    status: Status
    cause: str | None = None
    message: str | None = None
    expected: str | None = None
    found: str | None = None
    why: "Explanation | None" = None


@dataclass(frozen=True)
class Outcome:
    """`case` has the bindings that a `forall` option gave, and `output` what the test wrote."""

    unit: str
    test: str
    case: str | None
    source: str
    verdict: Verdict
    output: str = ""

    @property
    def is_notable(self) -> bool:
        return self.verdict.message is not None

    def to_json(self) -> dict[str, Any]:
        verdict = self.verdict
        return {
            "unit": self.unit,
            "test": self.test,
            "case": self.case,
            "source": self.source,
            "status": verdict.status,
            "cause": verdict.cause,
            "message": verdict.message,
            "expected": verdict.expected,
            "found": verdict.found,
            "why": None if verdict.why is None else verdict.why.to_json(),
            "output": self.output,
        }

    def __str__(self) -> str:
        """Only the heading starts at the margin, so nothing that a rule wrote can pose as one."""
        verdict = self.verdict
        first, *lines = (verdict.message or "").split("\n")
        case = f" with {self.case}" if self.case else ""
        state = {"blocked": "is blocked", "skipped": "was skipped", "fixme": "is marked fixme"}
        heading = f"{self.source}: test {self.unit}:{self.test}{case} "
        heading += f"{state.get(verdict.status, verdict.status)}{first and ': '}{first}"
        if verdict.expected is not None:
            lines.append(f"expected: {verdict.expected}")
        if verdict.found is not None:
            lines.append(f"found:    {verdict.found}")
        if verdict.why is not None:
            lines += str(verdict.why).split("\n")
        if self.output and verdict.status == "failed":
            lines += ["it wrote:", *(f"> {line}" for line in self.output.splitlines())]
        return "\n  ".join(map(harmless, [heading, *lines]))


def harmless(line: str) -> str:
    return printable(line.expandtabs())


def tally(statuses: Iterable[Status]) -> dict[Status, int]:
    counts = Counter(statuses)
    return {status: counts[status] for status in STATUSES}


def summary(counts: dict[Status, int]) -> str:
    """Return a sentence such as `3 tests: 2 passed, 1 failed.`"""
    total = sum(counts.values())
    parts = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    return f"{total} test{'s' * (total != 1)}: {parts}." if total else "There are no tests to run."
