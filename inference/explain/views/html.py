"""HTML that needs no other file: an explanation as a page or for a notebook, and a picture's page.

Browsers flatten markup that is nested a few hundred deep, and a phone has room for far less, so
the page of a deep explanation is cut into parts that link to each other.
"""

from collections import deque
from dataclasses import dataclass, field
from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined

from inference.explain.views.graphviz import Graph
from inference.explain.views.labels import clipped, visible
from inference.explain.views.node import SIGNS, Node, kind_word, outcome
from inference.explain.views.outline import MOST_LINES, SHOWN_LEVELS

MOST_PAGE_LINES = 50_000  # on a page; the deepest are left out
PART_LEVELS = 12
OPEN_STEPS = 200  # after which the rest start folded
FIRST_REASONS = 50  # of one step, before the rest are folded
LISTED_MISSING = 20

NOTEBOOK_OPEN_LEVELS = 3
NOTEBOOK_MOST_LEVELS = 30
NOTEBOOK_BRANCH = "margin-left:.35em;padding-left:1.1em;border-left:1px solid #8886"
NOTEBOOK_SIGNS = {
    True: '<b style="color:#2a8a4a">✓</b> ',
    False: '<b style="color:#d4433b">✗</b> ',
    None: '<b style="color:#b07d10">?</b> ',
}


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("inference.explain.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"visible": visible, "clipped": clipped, "grouped": "{:,}".format}
    return templates


def fill_template(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def picture_page(graph: Graph, svg: bytes) -> str:
    """Return a page around the SVG that Graphviz has made of a graph."""
    text = svg.decode()
    return fill_template("picture.html", title=graph.title, svg=text[text.index("<svg") :])


@dataclass
class PageLine:
    """A line of the page. One with a `link` stands for the step that shows the same reasons."""

    node: Node
    number: int
    level: int = 0
    open: bool = False
    reasons: list["PageLine"] = field(default_factory=list)
    left_out: int = 0
    link: "PageLine | None" = None
    back: "PageLine | None" = None  # the line from which a part goes on


def explanation_page(root: Node, goal: str, depth: int | None = SHOWN_LEVELS) -> str:
    """Return the page for a `goal`, with `depth` levels open at first, or all for None."""
    parts, homes = _arrange(root, depth)
    missing = {node.text: step for node, step in homes.items() if node.kind == "missing"}
    return fill_template(
        "explanation.html",
        root=root,
        goal=goal,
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


def _arrange(root: Node, depth: int | None) -> tuple[list[PageLine], dict[Node, PageLine]]:
    """Return the top of each part, and the step that shows each node: the one nearest the root."""
    parts = [PageLine(root, 0)]
    homes = {root: parts[0]}
    pending = deque(parts)
    count = 1
    while pending:
        step = pending.popleft()
        node = step.node
        if (
            node.because
            and step.level
            and step.level % PART_LEVELS == 0
            and count < MOST_PAGE_LINES
        ):
            step.link = homes[node] = PageLine(node, count, step.level, back=step)
            step, count = step.link, count + 1
            parts.append(step)
        wanted = (root.holds or not node.holds) and count < OPEN_STEPS
        step.open = depth is None or len(parts) > 1 or (wanted and step.level < depth)
        shown = node.because[: max(0, MOST_PAGE_LINES - count)]
        step.left_out = len(node.because) - len(shown)
        for reason in shown:
            below = PageLine(reason, count, step.level + 1)
            count += 1
            step.reasons.append(below)
            if reason not in homes:
                homes[reason] = below
                pending.append(below)
            elif reason.because:
                below.link = homes[reason]
    return parts, homes


def notebook_html(root: Node) -> str:
    """Return a piece of HTML for a notebook, which allows no script and no style sheet."""
    pieces = ['<div style="line-height:1.6;text-align:left">']
    opened: set[Node] = set()
    pending: list[tuple[Node | None, int]] = [(root, 0)]  # None closes a branch
    while pending:
        node, level = pending.pop()
        if node is None:
            pieces.append("</div></details>")
            continue
        aside = escape(" ".join(filter(None, (node.note, node.source))))
        line = "" if root.holds else NOTEBOOK_SIGNS[node.holds]
        line += f'{escape(node.text)} <small style="opacity:.65;margin-left:1em">{aside}</small>'
        if (
            node.because
            and node not in opened
            and level < NOTEBOOK_MOST_LEVELS
            and len(pieces) < MOST_LINES
        ):
            opened.add(node)
            is_open = level < NOTEBOOK_OPEN_LEVELS and node.holds == root.holds
            summary = f'<summary style="display:list-item;cursor:pointer">{line}</summary>'
            pieces.append(f'<details{" open" * is_open}>{summary}<div style="{NOTEBOOK_BRANCH}">')
            pending += [(None, level), *((each, level + 1) for each in reversed(node.because))]
        else:
            more = " …" if node.because else ""
            pieces.append(f'<div style="padding-left:1.05em">{line}{more}</div>')
    return "".join([*pieces, "</div>"])
