"""An explanation as one HTML page.

Browsers flatten markup that is nested a few hundred deep, and a phone has room for far less, so
a deep explanation is cut into parts that link to each other.
"""

from collections import deque
from dataclasses import dataclass, field

from inference.explain.marks import SIGNS, kind_word, outcome
from inference.explain.nodes import Explanation
from inference.explain.outline import DEPTH
from inference.explain.views.pages import fill
from inference.explain.wording import SHOWN_DEPTH

MOST_STEPS = 50_000  # on a page; the deepest are left out
PART_LEVELS = 12
OPEN_STEPS = 200  # after which the rest start folded
FIRST_REASONS = 50  # of one step, before the rest are folded
LISTED_MISSING = 20


@dataclass
class Step:
    """A line of the page. One with a `link` stands for the step that shows the same reasons."""

    node: Explanation
    number: int
    level: int = 0
    open: bool = False
    reasons: list["Step"] = field(default_factory=list)
    left_out: int = 0
    link: "Step | None" = None
    back: "Step | None" = None  # the line from which a part goes on


def page(root: Explanation, depth: int | None = DEPTH) -> str:
    """Return the page, with `depth` levels open at first, or all for None."""
    parts, homes = _arrange(root, depth)
    missing = {node.text: step for node, step in homes.items() if node.kind == "missing"}
    return fill(
        "explanation.html",
        root=root,
        goal=root.wording.goal(root.goal, SHOWN_DEPTH),
        parts=parts,
        missing=list(missing.values()),
        listed=LISTED_MISSING,
        first=FIRST_REASONS,
        count=len(homes),
        cut=any(step.left_out for step in homes.values()),
        signs=SIGNS,
        outcome=outcome,
        kind_word=kind_word,
    )


def _arrange(root: Explanation, depth: int | None) -> tuple[list[Step], dict[Explanation, Step]]:
    """Return the top of each part, and the step that shows each node: the one nearest the root."""
    parts = [Step(root, 0)]
    homes = {root: parts[0]}
    pending = deque(parts)
    count = 1
    while pending:
        step = pending.popleft()
        node = step.node
        if node.because and step.level and step.level % PART_LEVELS == 0 and count < MOST_STEPS:
            step.link = homes[node] = Step(node, count, step.level, back=step)
            step, count = step.link, count + 1
            parts.append(step)
        wanted = (root.holds or not node.holds) and count < OPEN_STEPS
        step.open = depth is None or len(parts) > 1 or (wanted and step.level < depth)
        shown = node.because[: max(0, MOST_STEPS - count)]
        step.left_out = len(node.because) - len(shown)
        for reason in shown:
            below = Step(reason, count, step.level + 1)
            count += 1
            step.reasons.append(below)
            if reason not in homes:
                homes[reason] = below
                pending.append(below)
            elif reason.because:
                below.link = homes[reason]
    return parts, homes
