"""A search's tree as an outline, as data and as a graph. Values are the root player's."""

from inference.explain.views.graph import (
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
from inference.explain.views.text import clipped, visible
from inference.games.game import DRAW
from inference.games.rules import Rules
from inference.games.scores import plies_of
from inference.games.trees import Node
from inference.games.wording import OUTCOMES
from kb.english import counted
from kb.formats.values import to_json
from kb.terms import Term

STATE_CHARACTERS = 72
BOUNDS = {1: "at least ", 0: "", -1: "at most "}
SIGNS = {1: "≥ ", 0: "", -1: "≤ "}
KINDS = {"estimate": "estimate", "remembered": "seen before", "repeated": "repeats"}
BEST_ARROW: Look = {"penwidth": "2.4", "color": INK, "fontcolor": INK}
CUT_ARROW: Look = {"style": "dashed", "color": RED["color"], "arrowhead": "tee"}


def outline(rules: Rules, root: Node) -> str:
    """Return the tree as lines of text, with a star on the best line."""
    rows = []
    pending = [(root, "", "")]
    while pending:
        node, branch, indent = pending.pop()
        name = "start" if node.action is None else _short(rules, node.action)
        said = "cut"
        if node.score:
            value = BOUNDS[node.bound] + rules.written(node.score[1])
            said = f"{value}  ({', '.join(_remarks(rules, node))})"
        rows.append((f"{branch}{name}{' *' * (node.is_best and node is not root)}", said))
        for at, child in enumerate(reversed(node.children)):
            twig, below = ("├─ ", "│  ") if at else ("└─ ", "   ")
            pending.append((child, indent + twig, indent + below))
    width = min(max(len(left) for left, _ in rows), 2 * STATE_CHARACTERS)
    return "\n".join(f"{left:{width}}  {right}" for left, right in rows)


def as_data(root: Node) -> dict[str, object]:
    made: dict[int, dict[str, object]] = {}
    for node in reversed(list(root.walk())):
        action = None if node.action is None else to_json(node.action)
        fields = made[id(node)] = {"action": action, "kind": node.kind}
        if node.position and node.score:
            fields["state"], fields["value"] = to_json(node.position.state), to_json(node.score[1])
            fields["bound"] = {1: "lower", 0: "exact", -1: "upper"}[node.bound]
            fields["children"] = [made[id(child)] for child in node.children]
    return made[id(root)]


def as_graph(rules: Rules, root: Node, player: Term, title: str) -> Graph:
    """Return the tree as a graph, which lies on its side if it has many leaves."""
    leaves = sum(not node.children for node in root.walk())
    layout = {"ordering": "out", "nodesep": "0.12", "rankdir": "LR" if leaves > 14 else "TB"}
    graph = Graph(title, layout)
    for node in root.walk():
        if node.position and node.score:
            look = BLUE if node.position.player is player else AMBER
            look = GREY if node.position.is_over else look
            value = SIGNS[node.bound] + rules.written(node.score[1])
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


def _short(rules: Rules, term: Term) -> str:
    return visible(clipped(rules.written(term), STATE_CHARACTERS))


def _remarks(rules: Rules, node: Node) -> list[str]:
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
