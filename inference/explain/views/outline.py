"""An explanation as indented text, with its deep parts folded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

from inference.explain.views.node import Node
from inference.explain.views.reasons import Reasons
from kb.support.english import printable

SOURCE_COLUMN = 49
SHOWN_LEVELS = 10  # levels shown unless more are asked for
MOST_LINES = 400  # after which whatever is left is folded
MOST_SIBLINGS = 1000  # beneath one line, after which the rest are folded
MOST_INDENTED = 60  # levels; a longer chain goes on without moving right
MARKS = {True: "✓ ", False: "✗ ", None: "? "}

AnyNode = TypeVar("AnyNode", bound=Node)


@dataclass(frozen=True)
class Outline(Generic[AnyNode]):
    """An explanation as indented text.

    `folded` has the nodes whose reasons are left out, in the order of their marks.
    """

    text: str
    folded: tuple[AnyNode, ...]


def outline(
    root: AnyNode,
    depth: int | None = SHOWN_LEVELS,
    first_mark: int | None = None,
    steps: bool = False,
) -> Outline[AnyNode]:
    """Show `depth` levels below the root, or everything for None.

    In a why-not, the reasons of the conditions that held are folded too. A folded line ends in
    `…`, followed by a number if `first_mark` says where to start counting.
    """
    reasons = Reasons(root, steps, None if depth is None else MOST_LINES)
    shown: list[tuple[Node, str, str, str]] = []  # with what comes before, after and below it
    folded: list[Node] = []
    opened: set[Node] = set()
    pending: list[tuple[Node, str, str, int]] = [(root, "", "", 0)]
    while pending:
        node, branch, indent, level = pending.pop()
        children, end = reasons.below(node), ""
        if children and node in opened:
            children, end = (), " (as above)"
        elif children and depth is not None:
            beside_the_point = node.holds and not root.holds
            is_far = level >= depth or len(shown) > MOST_LINES or node in reasons.unexplored
            if is_far or beside_the_point:
                children, end = (), " …" if first_mark is None else f" …{first_mark + len(folded)}"
                folded.append(node)
            elif node.holds and len(children) > MOST_SIBLINGS:
                children = [*children[:MOST_SIBLINGS], _rest(node, children[MOST_SIBLINGS:])]
        if children:
            opened.add(node)
        below = f"\n{indent}{'│' if children else ' '} "
        shown.append((node, branch + ("" if root.holds else MARKS[node.holds]), end, below))
        for number, child in enumerate(reversed(children)):
            fork, stem = ("└─ ", "   ") if number == 0 else ("├─ ", "│  ")
            inner = indent + stem if level < MOST_INDENTED else indent
            pending.append((child, indent + fork, inner, level + 1))
    lines = []
    texts = reasons.texts([each[0] for each in shown])
    for (node, before, end, below), (text, own) in zip(shown, texts, strict=True):
        note = own if end else reasons.note(node, own)
        remark = below + printable(note) if note else ""
        source = node.source or ("told" if node.kind == "told" else "")
        line = f"{before}{printable(text)}{end}"
        lines.append(f"{line:<{SOURCE_COLUMN - 2}}  {printable(source)}".rstrip() + remark)
    return Outline("\n".join(lines), cast("tuple[AnyNode, ...]", tuple(folded)))


def _rest(node: Any, left_out: Sequence[Node]) -> Node:
    """Return a line that stands for the last reasons of a node."""
    words: dict[str, Any] = {
        "template": f"{len(left_out):,} more",
        "values": {},
        "note": None,
        "source": None,
    }
    return cast("Node", replace(node, kind="builtin", because=tuple(left_out), **words))
