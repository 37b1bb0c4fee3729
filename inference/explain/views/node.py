"""What the views need of a node of an explanation, and the signs that tell nodes apart."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Protocol

from inference.explain.wording import Wording
from kb.terms import Term

SIGNS = {"held": "✓", "failed": "✗", "missing": "?", "unknown": "?"}
KINDS = {"builtin": "built in", "absent": "negation", "rule": "", "unknown": "blank cell"}


class Node(Hashable, Protocol):
    """What the views need of a node of an explanation. `Explanation` has all of it."""

    @property
    def is_always_shown(self) -> bool: ...
    @property
    def is_working(self) -> bool: ...
    @property
    def is_hidden(self) -> bool: ...
    @property
    def goal(self) -> Term: ...
    @property
    def written(self) -> str: ...
    @property
    def template(self) -> str | None: ...
    @property
    def values(self) -> Mapping[str, Any]: ...
    @property
    def negative(self) -> str | None: ...
    @property
    def wording(self) -> Wording: ...
    def worded(self, wording: Wording) -> str: ...
    def noted(self, wording: Wording) -> str | None: ...
    @property
    def holds(self) -> bool | None: ...
    @property
    def kind(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def source(self) -> str | None: ...
    @property
    def note(self) -> str | None: ...
    @property
    def because(self) -> Sequence["Node"]: ...


def outcome(node: Node) -> str:
    """Return `held`, `failed`, `missing` or `unknown`."""
    if node.holds is None:
        return "unknown"
    return "held" if node.holds else "missing" if node.kind == "missing" else "failed"


def kind_word(node: Node) -> str:
    """Return what sort of step a node is. A rule is the usual sort, and gets no word."""
    return KINDS.get(node.kind, node.kind)
