"""An explanation as a graph, in which a step that is used twice stands once."""

from collections import deque

from inference.explain.views.graphviz import (
    AMBER,
    DASHED,
    GREEN,
    GREY,
    RED,
    SQUARE,
    Arrow,
    Box,
    Graph,
)
from inference.explain.views.node import SIGNS, Node, kind_word, outcome
from inference.explain.views.outline import SHOWN_LEVELS

MOST_STEPS = 400  # after which whatever is left is folded
MOST_REASONS = 50  # of one step
SIDE_TO_SIDE = {"tailport": "e", "headport": "w"}
LOOKS = {"held": GREEN, "failed": RED, "missing": {**AMBER, **DASHED}, "unknown": AMBER}


def explanation_graph(root: Node, depth: int | None = SHOWN_LEVELS) -> Graph:
    """Show `depth` levels below the root, or everything for None, folding as the text does."""
    graph = Graph(root.text, {"rankdir": "LR", "nodesep": "0.18", "ranksep": "0.55"})
    graph.boxes[root] = _box(root, root)
    pending = deque([(root, 0)])
    while pending:
        node, level = pending.popleft()
        reasons = list(dict.fromkeys(node.because))
        room = len(reasons)
        if depth is not None:
            if node.holds and not root.holds:
                continue
            room = min(MOST_REASONS, max(0, MOST_STEPS - len(graph.boxes))) if level < depth else 0
        # What failed must not be crowded out by what held.
        kept = set(sorted(reasons, key=lambda each: bool(each.holds))[:room])
        for reason in filter(kept.__contains__, reasons):
            if reason not in graph.boxes:
                graph.boxes[reason] = _box(reason, root)
                pending.append((reason, level + 1))
            graph.arrows.append(Arrow(node, reason, look=SIDE_TO_SIDE))
        if left := len(reasons) - len(kept):
            text = f"… {left:,} {'more ' * bool(kept)}reason{'s' * (left > 1)} folded"
            graph.boxes[node, "folded"] = Box(text, {**GREY, "style": "rounded,filled,dotted"})
            dotted = {**SIDE_TO_SIDE, "style": "dotted"}
            graph.arrows.append(Arrow(node, (node, "folded"), look=dotted))
    return graph


def _box(node: Node, root: Node) -> Box:
    look = dict(LOOKS[outcome(node)])
    if node.kind in ("fact", "row", "told"):
        look |= SQUARE
    if node is root:
        look["penwidth"] = "2"
    origin = " · ".join(filter(None, (kind_word(node), node.source)))
    remarks = tuple(filter(None, (node.note, origin)))
    return Box(f"{SIGNS[outcome(node)]} {node.text}", look, remarks)
