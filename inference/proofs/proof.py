"""Why a goal holds, or why it does not. A proof can be deep, so nothing here recurses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from inference.proofs.wording import Wording
from kb.terms import Compound, Term

SOURCE_COLUMN = 49
MOST_LINES = 2000  # of a proof as text


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """A goal that holds, `because` some others do.

    `kind` is `rule`, `fact`, `told`, `builtin` or `absent`. `text` words the goal: it is
    `template`, a sentence from the source, filled in with `values`.
    """

    kind: str
    goal: Term
    wording: Wording
    source: str | None = None
    because: tuple["Proof", ...] = ()
    template: str | None = None
    values: Mapping[str, Term] = field(default_factory=dict)

    @cached_property
    def written(self) -> str:
        """The goal as Prolog text."""
        return self.wording.goal(self.goal)

    @cached_property
    def text(self) -> str:
        if self.kind == "absent" and isinstance(self.goal, Compound):
            negated = self.wording.sentence(self.goal.args[0], self.template, self.values)
            return f"nothing shows that {negated}"
        return self.wording.sentence(self.goal, self.template, self.values)

    def __repr__(self) -> str:
        return f"<Proof of {self.written}>"

    def __str__(self) -> str:
        lines: list[str] = []
        explained: set[Proof] = set()
        pending = [(self, "", "")]
        while pending and len(lines) < MOST_LINES:
            node, branch, indent = pending.pop()
            again = node in explained and bool(node.because)
            explained.add(node)
            line = f"{branch}{node.text}{' (as above)' * again}"
            note = node.source or ("told" if node.kind == "told" else "")
            lines.append(f"{line:<{SOURCE_COLUMN - 2}}  {note}".rstrip())
            for number, child in enumerate(() if again else reversed(node.because)):
                fork, stem = ("└─ ", "   ") if number == 0 else ("├─ ", "│  ")
                pending.append((child, indent + fork, indent + stem))
        return "\n".join(lines + [f"... cut off at {MOST_LINES} lines"] * bool(pending))

    def to_json(self) -> dict[str, Any]:
        root: list[dict[str, Any]] = []
        pending = [(self, root)]
        while pending:
            node, siblings = pending.pop()
            because: list[dict[str, Any]] = []
            siblings.append(_node(True, node.kind, node.written, node.text, node.source, because))
            pending += [(child, because) for child in reversed(node.because)]
        return root[0]


@dataclass(frozen=True, eq=False)
class WhyNot:
    """A goal that cannot be proved. It is falsy."""

    goal: Term
    written: str

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"{self.written} is not provable from these facts"

    def to_json(self) -> dict[str, Any]:
        return _node(False, "missing", self.written, str(self), None, [])


def _node(
    holds: bool, kind: str, goal: str, text: str, source: str | None, because: list[dict[str, Any]]
) -> dict[str, Any]:
    return {
        "holds": holds,
        "kind": kind,
        "goal": goal,
        "text": text,
        "source": source,
        "because": because,
    }
