"""An explanation as a graph, in which a step that is used twice stands once."""

from collections import deque
from collections.abc import Hashable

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
from inference.explain.views.reasons import Reasons

MOST_STEPS = 400  # after which whatever is left is folded
MOST_REASONS = 50  # of one step
SIDE_TO_SIDE = {"tailport": "e", "headport": "w"}
LOOKS = {"held": GREEN, "failed": RED, "missing": {**AMBER, **DASHED}, "unknown": AMBER}


def explanation_graph(root: Node, depth: int | None = SHOWN_LEVELS, steps: bool = False) -> Graph:
    """Show `depth` levels below the root, or everything for None, folding as the text does."""
    graph = Graph(root.text, {"rankdir": "LR", "nodesep": "0.18", "ranksep": "0.55"})
    view = Reasons(root, steps, None if depth is None else MOST_STEPS)
    drawn = {root: None}
    folds: dict[Hashable, Box] = {}
    pending = deque([(root, 0)])
    while pending:
        node, level = pending.popleft()
        reasons = list(dict.fromkeys(view.below(node)))
        room = len(reasons)
        if depth is not None:
            if node.holds and not root.holds:
                continue
            is_far = level >= depth or node in view.unexplored
            room = 0 if is_far else min(MOST_REASONS, max(0, MOST_STEPS - len(drawn)))
        # What failed must not be crowded out by what held.
        kept = set(sorted(reasons, key=lambda each: bool(each.holds))[:room])
        for reason in filter(kept.__contains__, reasons):
            if reason not in drawn:
                drawn[reason] = None
                pending.append((reason, level + 1))
            graph.arrows.append(Arrow(node, reason, look=SIDE_TO_SIDE))
        if left := len(reasons) - len(kept):
            text = f"… {left:,} {'more ' * bool(kept)}reason{'s' * (left > 1)} folded"
            folds[node, "folded"] = Box(text, {**GREY, "style": "rounded,filled,dotted"})
            dotted = {**SIDE_TO_SIDE, "style": "dotted"}
            graph.arrows.append(Arrow(node, (node, "folded"), look=dotted))
    for node, (text, note) in zip(drawn, view.texts([*drawn]), strict=True):
        graph.boxes[node] = _box(node, text, view.note(node, note), root)
    graph.boxes.update(folds)
    return graph


def _box(node: Node, text: str, note: str | None, root: Node) -> Box:
    look = dict(LOOKS[outcome(node)])
    if node.kind in ("fact", "row", "told"):
        look |= SQUARE
    if node is root:
        look["penwidth"] = "2"
    origin = " · ".join(filter(None, (kind_word(node), node.source)))
    remarks = tuple(filter(None, (note, origin)))
    return Box(f"{SIGNS[outcome(node)]} {text}", look, remarks)
