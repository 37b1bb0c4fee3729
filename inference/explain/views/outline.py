"""An explanation as indented text, with its deep parts folded."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from inference.explain.views.node import Node
from kb.support.english import printable

SOURCE_COLUMN = 49
SHOWN_LEVELS = 10  # levels shown unless more are asked for
MOST_LINES = 400  # after which whatever is left is folded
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
    root: AnyNode, depth: int | None = SHOWN_LEVELS, first_mark: int | None = None
) -> Outline[AnyNode]:
    """Show `depth` levels below the root, or everything for None.

    In a why-not, the reasons of the conditions that held are folded too. A folded line ends in
    `…`, followed by a number if `first_mark` says where to start counting.
    """
    lines: list[str] = []
    folded: list[Node] = []
    opened: set[Node] = set()
    pending: list[tuple[Node, str, str, int]] = [(root, "", "", 0)]
    while pending:
        node, branch, indent, level = pending.pop()
        children, end = node.because, ""
        if children and node in opened:
            children, end = (), " (as above)"
        elif children and depth is not None:
            beside_the_point = node.holds and not root.holds
            if level >= depth or beside_the_point or len(lines) > MOST_LINES:
                children, end = (), " …" if first_mark is None else f" …{first_mark + len(folded)}"
                folded.append(node)
        if children:
            opened.add(node)
        mark = "" if root.holds else MARKS[node.holds]
        source = node.source or ("told" if node.kind == "told" else "")
        line = f"{branch}{mark}{printable(node.text)}{end}"
        lines.append(f"{line:<{SOURCE_COLUMN - 2}}  {printable(source)}".rstrip())
        if node.note:
            lines.append(f"{indent}{'│' if children else ' '} {printable(node.note)}")
        for number, child in enumerate(reversed(children)):
            fork, stem = ("└─ ", "   ") if number == 0 else ("├─ ", "│  ")
            inner = indent + stem if level < MOST_INDENTED else indent
            pending.append((child, indent + fork, inner, level + 1))
    return Outline("\n".join(lines), cast("tuple[AnyNode, ...]", tuple(folded)))
