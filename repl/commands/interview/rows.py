"""What came of one row's interview, as text, CSV or JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from inference.expert.certainty import format_certainty
from kb.data_values import csv_line, escape_formula
from kb.english import printable
from kb.json_text import json_line

HEADINGS = ("status", "conclusion", "certainty", "others", "undecided", "missing", "error")
STATUSES = ("concluded", "undecided", "none", "missing", "error")


@dataclass
class Outcome:
    """Plain data, since it comes from another process.

    `conclusions` and `undecided` are as in JSON. `lines` has both in words, with any explanations.
    `missing` names the questions that the row leaves open, and `used` the columns that were read.
    """

    line: int
    id: str | None = None
    conclusions: list[dict[str, Any]] = field(default_factory=list)
    undecided: list[dict[str, Any]] = field(default_factory=list)
    why_not: list[dict[str, Any]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    error: str | None = None
    used: set[int] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.error or self.missing:
            return "error" if self.error else "missing"
        return "concluded" if self.conclusions else "undecided" if self.undecided else "none"


Layout = tuple[str, Callable[[Outcome], str]]  # the heading, and what gives a row's lines


def _text(key: str | None) -> Layout:
    def lines(row: Outcome) -> str:
        said = [f"error: {row.error}"] if row.error else list(row.lines)
        if row.missing:
            said.append(f"missing: {', '.join(row.missing)}")
        parts = "\n".join(said).split("\n")
        name = printable(row.id or f"line {row.line}")
        if len(parts) == 1:
            return f"{name}: {printable(parts[0])}\n"
        return "".join([f"{name}:\n", *(f"  {printable(part)}\n" for part in parts)])

    return "", lines


def _csv(key: str | None) -> Layout:
    line = csv_line(",")

    def lines(row: Outcome) -> str:
        first, *others = row.conclusions or [{"conclusion": ""}]
        rest = (
            x["conclusion"]
            + (f" ({format_certainty(x['certainty'])})" if x["certainty"] != 1 else "")
            for x in others
        )
        hanging = (f"{x['conclusion']} needs {', '.join(x['needs'])}" for x in row.undecided)
        texts = "; ".join(rest), "; ".join(hanging), "; ".join(row.missing), row.error or ""
        name = str(row.line) if row.id is None else row.id
        best = (
            escape_formula(first["conclusion"]),
            format_certainty(first["certainty"]) if row.conclusions else "",
        )
        return line([escape_formula(name), row.status, *best, *map(escape_formula, texts)])

    heading = "line" if key is None else f"{key} (input)" if key.lower() in HEADINGS else key
    return line([escape_formula(heading), *HEADINGS]), lines


def _json(key: str | None) -> Layout:
    def lines(row: Outcome) -> str:
        first = row.conclusions[0] if row.conclusions else {}
        fields = {
            "id": row.id,
            "line": row.line,
            "status": row.status,
            "conclusion": first.get("conclusion"),
            "certainty": first.get("certainty"),
            "conclusions": row.conclusions,
            "undecided": row.undecided,
            "missing": row.missing,
        }
        extra = {"why_not": row.why_not, "error": row.error}
        return json_line(fields | {name: value for name, value in extra.items() if value}) + "\n"

    return "", lines


LAYOUTS = {"text": _text, "csv": _csv, "json": _json}
