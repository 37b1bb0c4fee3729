"""The top of the tree that a search has gone through, kept for a picture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from inference.games.game import Position
from inference.games.rules import GameError
from inference.games.scores import Score
from kb.terms import Term

FITTING_NODES = 100  # to which a tree is trimmed, unless its levels are given
MOST_NODES = 100_000
MOST_LEVELS = 200

Kind = Literal["searched", "end", "estimate", "remembered", "repeated", "cut"]


@dataclass
class Node:
    """`bound` is 1 if the true score may be higher, and -1 if lower. A cut one has no position."""

    action: Term | None
    level: int
    position: Position | None = None
    kind: Kind = "cut"
    score: Score | None = None
    bound: int = 0
    is_best: bool = False
    size: int = 1  # the nodes that were searched here and below
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


class Recorder:
    """Keeps `levels` moves from the root, or as many as fit in a picture."""

    def __init__(self, levels: int | None = None) -> None:
        self._asked = levels
        self.begin(None)

    def begin(self, position: Position | None) -> Node:
        self.root = Node(None, 0, position, "searched", is_best=True)
        self._levels = min(self._asked or MOST_LEVELS, MOST_LEVELS)
        self._counts = Counter[int]()
        self._total = 0
        return self.root

    def add(self, parent: Node, action: Term) -> Node | None:
        level = parent.level + 1
        if level > self._levels:
            return None
        parent.children.append(node := Node(action, level))
        self._counts[level] += 1
        self._total += 1
        if self._asked and self._total > MOST_NODES:
            raise GameError(f"the tree has over {MOST_NODES:,} nodes to show; give fewer --levels")
        while not self._asked and self._total > FITTING_NODES and self._levels > 1:
            self._total -= self._counts.pop(self._levels, 0)
            self._levels -= 1
        return node

    def finish(self, line: list[int]) -> Node:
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
