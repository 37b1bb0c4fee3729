"""The top of a search's tree: recording it, and showing it as text, as JSON and as a graph.

All values are those of the player at the root.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from inference.explain.views.graphviz import (
    AMBER,
    BLUE,
    DASHED,
    GREY,
    INK,
    RED,
    Arrow,
    Box,
    Graph,
    Look,
)
from inference.explain.views.labels import clipped, visible
from inference.games.definition import GameDefinition, GameError
from inference.games.state_space import DRAW, OUTCOMES, Position, Score, plies_of
from kb.data_values import to_json
from kb.support.english import counted
from kb.terms import Term

FITTING_NODES = 100  # to which a tree is trimmed, unless its levels are given
MOST_NODES = 100_000
MOST_LEVELS = 200
STATE_CHARACTERS = 72
BOUNDS = {1: "at least ", 0: "", -1: "at most "}
SIGNS = {1: "≥ ", 0: "", -1: "≤ "}
KINDS = {"estimate": "estimate", "remembered": "seen before", "repeated": "repeats"}
BEST_ARROW: Look = {"penwidth": "2.4", "color": INK, "fontcolor": INK}
CUT_ARROW: Look = {"style": "dashed", "color": RED["color"], "arrowhead": "tee"}

NodeKind = Literal["searched", "end", "estimate", "remembered", "repeated", "cut"]


@dataclass
class TreeNode:
    """One move in the recorded tree of a search.

    `bound` is 1 if the true score may be higher, and -1 if lower. A move that was cut off has no
    position.
    """

    action: Term | None
    level: int
    position: Position | None = None
    kind: NodeKind = "cut"
    score: Score | None = None
    bound: int = 0
    is_best: bool = False
    size: int = 1  # the nodes that were searched here and below
    children: list["TreeNode"] = field(default_factory=list)

    def walk(self) -> Iterator["TreeNode"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


class TreeRecorder:
    """Records the top of a search's tree: `levels` moves deep, or as many as fit in a picture."""

    def __init__(self, levels: int | None = None) -> None:
        self._asked = levels
        self.begin(None)

    def begin(self, position: Position | None) -> TreeNode:
        self.root = TreeNode(None, 0, position, "searched", is_best=True)
        self._levels = min(self._asked or MOST_LEVELS, MOST_LEVELS)
        self._counts = Counter[int]()
        self._total = 0
        return self.root

    def add(self, parent: TreeNode, action: Term) -> TreeNode | None:
        level = parent.level + 1
        if level > self._levels:
            return None
        parent.children.append(node := TreeNode(action, level))
        self._counts[level] += 1
        self._total += 1
        if self._asked and self._total > MOST_NODES:
            raise GameError(f"the tree has over {MOST_NODES:,} nodes to show; give fewer `levels`")
        while not self._asked and self._total > FITTING_NODES and self._levels > 1:
            self._total -= self._counts.pop(self._levels, 0)
            self._levels -= 1
        return node

    def finish(self, line: list[int]) -> TreeNode:
        """Return the tree, trimmed, with the best line marked."""
        for node in self.root.walk():
            if node.level == self._levels:
                node.children = []
        node = self.root
        for move in line:
            if not node.children:
                break
            node = node.children[move]
            node.is_best = True
        return self.root


def tree_as_text(rules: GameDefinition, root: TreeNode) -> str:
    """Return the tree as lines of text, with a star on the best line."""
    rows = []
    pending = [(root, "", "")]
    while pending:
        node, branch, indent = pending.pop()
        name = "start" if node.action is None else _short(rules, node.action)
        said = "cut"
        if node.score:
            value = BOUNDS[node.bound] + rules.show(node.score[1])
            said = f"{value}  ({', '.join(_remarks(rules, node))})"
        rows.append((f"{branch}{name}{' *' * (node.is_best and node is not root)}", said))
        for at, child in enumerate(reversed(node.children)):
            twig, below = ("├─ ", "│  ") if at else ("└─ ", "   ")
            pending.append((child, indent + twig, indent + below))
    width = min(max(len(left) for left, _ in rows), 2 * STATE_CHARACTERS)
    return "\n".join(f"{left:{width}}  {right}" for left, right in rows)


def tree_as_json(root: TreeNode) -> dict[str, object]:
    made: dict[int, dict[str, object]] = {}
    for node in reversed(list(root.walk())):
        action = None if node.action is None else to_json(node.action)
        fields = made[id(node)] = {"action": action, "kind": node.kind}
        if node.position and node.score:
            fields["state"], fields["value"] = to_json(node.position.state), to_json(node.score[1])
            fields["bound"] = {1: "lower", 0: "exact", -1: "upper"}[node.bound]
            fields["children"] = [made[id(child)] for child in node.children]
    return made[id(root)]


def tree_as_graph(rules: GameDefinition, root: TreeNode, player: Term, title: str) -> Graph:
    """Return the tree as a graph, which lies on its side if it has many leaves."""
    leaves = sum(not node.children for node in root.walk())
    layout = {"ordering": "out", "nodesep": "0.12", "rankdir": "LR" if leaves > 14 else "TB"}
    graph = Graph(title, layout)
    for node in root.walk():
        if node.position and node.score:
            look = BLUE if node.position.player is player else AMBER
            look = GREY if node.position.is_over else look
            value = SIGNS[node.bound] + rules.show(node.score[1])
            remarks = (_short(rules, node.position.state), ", ".join(_remarks(rules, node)))
            width = {"penwidth": "2"} if node.is_best else {}
            graph.boxes[id(node)] = Box(value, {**look, **width}, remarks)
        else:
            graph.boxes[id(node)] = Box("cut", {**RED, **DASHED, "height": "0.25"})
        for child in node.children:
            look = BEST_ARROW if child.is_best else {} if child.score else CUT_ARROW
            label = "" if child.action is None else _short(rules, child.action)
            graph.arrows.append(Arrow(id(node), id(child), label, look))
    return graph


def _short(rules: GameDefinition, term: Term) -> str:
    return visible(clipped(rules.show(term), STATE_CHARACTERS))


def _remarks(rules: GameDefinition, node: TreeNode) -> list[str]:
    assert node.position and node.score
    outcome = node.score[0]
    if node.position.is_over:
        return [OUTCOMES[outcome]]
    remarks = []
    if outcome != DRAW and not node.bound:
        remarks.append(f"{OUTCOMES[outcome]} in {plies_of(node.score) - node.level:,}")
    remarks.append(f"{_short(rules, node.position.player)} to move")
    if node.kind in KINDS:
        remarks.append(KINDS[node.kind])
    elif not node.children:
        remarks.append(f"{counted(node.size - 1, 'node')} below")
    return remarks
