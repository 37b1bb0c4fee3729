"""The signs and words by which pictures and pages tell the steps of an explanation apart."""

from inference.explain.nodes import Explanation

SIGNS = {"held": "✓", "failed": "✗", "missing": "?"}
KINDS = {"builtin": "built in", "absent": "negation", "rule": ""}


def outcome(node: Explanation) -> str:
    """Return `held`, `failed` or `missing`."""
    return "held" if node.holds else "missing" if node.kind == "missing" else "failed"


def kind_word(node: Explanation) -> str:
    """Return what sort of step a node is. A rule is the usual sort, and gets no word."""
    return KINDS.get(node.kind, node.kind)
