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
from inference.explain.views.reasons import Reasons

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
    text: str = ""
    note: str | None = None
    open: bool = False
    reasons: list["PageLine"] = field(default_factory=list)
    left_out: int = 0
    link: "PageLine | None" = None
    back: "PageLine | None" = None  # the line from which a part goes on


def explanation_page(
    root: Node, goal: str, depth: int | None = SHOWN_LEVELS, steps: bool = False
) -> str:
    """Return the page for a `goal`, with `depth` levels open at first, or all for None."""
    view = Reasons(root, steps, MOST_PAGE_LINES)
    parts, homes = _arrange(view, root, depth)
    lines = _in_order(parts)
    (heading, _), *texts = view.texts([root, *(line.node for line in lines)])
    for line, (text, note) in zip(lines, texts, strict=True):
        line.text, line.note = text, view.note(line.node, note) if line.reasons else note
    missing = {node.text: step for node, step in homes.items() if node.kind == "missing"}
    return fill_template(
        "explanation.html",
        root=root,
        heading=heading,
        goal=goal,
        shows_goal=steps or not root.wording.is_documented,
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


def _in_order(parts: list[PageLine]) -> list[PageLine]:
    """Return the lines of a page from top to bottom."""
    lines, pending = [], parts[::-1]
    while pending:
        lines.append(pending.pop())
        pending += reversed(lines[-1].reasons)
    return lines


def _arrange(
    view: Reasons, root: Node, depth: int | None
) -> tuple[list[PageLine], dict[Node, PageLine]]:
    """Return the top of each part, and the step that shows each node: the one nearest the root."""
    parts = [PageLine(root, 0)]
    homes = {root: parts[0]}
    pending = deque(parts)
    count = 1
    while pending:
        step = pending.popleft()
        node = step.node
        reasons = view.below(node) if count < MOST_PAGE_LINES else node.because
        if reasons and step.level and step.level % PART_LEVELS == 0 and count < MOST_PAGE_LINES:
            step.link = homes[node] = PageLine(node, count, step.level, back=step)
            step, count = step.link, count + 1
            parts.append(step)
        wanted = (root.holds or not node.holds) and count < OPEN_STEPS
        step.open = depth is None or len(parts) > 1 or (wanted and step.level < depth)
        shown = reasons[: max(0, MOST_PAGE_LINES - count)]
        step.left_out = len(reasons) - len(shown)
        for reason in shown:
            below = PageLine(reason, count, step.level + 1)
            count += 1
            step.reasons.append(below)
            if reason not in homes:
                homes[reason] = below
                pending.append(below)
            elif view.below(reason):
                below.link = homes[reason]
    return parts, homes


def notebook_html(root: Node) -> str:
    """Return a piece of HTML for a notebook, which allows no script and no style sheet."""
    view = Reasons(root, False, MOST_LINES)
    shown: list[tuple[Node, str, str]] = []  # with the markup before it and after it
    opened: set[Node] = set()
    pending: list[tuple[Node | None, int]] = [(root, 0)]  # None closes a branch
    while pending:
        node, level = pending.pop()
        if node is None:
            last, before, after = shown.pop()
            shown.append((last, before, f"{after}</div></details>"))
            continue
        below = view.below(node)
        is_far = level >= NOTEBOOK_MOST_LEVELS or len(shown) >= MOST_LINES
        if below and not (is_far or node in opened or node in view.unexplored):
            opened.add(node)
            is_open = level < NOTEBOOK_OPEN_LEVELS and node.holds == root.holds
            summary = '<summary style="display:list-item;cursor:pointer">'
            branch = f'</summary><div style="{NOTEBOOK_BRANCH}">'
            shown.append((node, f"<details{' open' * is_open}>{summary}", branch))
            pending += [(None, level), *((each, level + 1) for each in reversed(below))]
        else:
            shown.append((node, '<div style="padding-left:1.05em">', f"{' …' * bool(below)}</div>"))
    pieces = ['<div style="line-height:1.6;text-align:left">']
    texts = view.texts([each[0] for each in shown])
    for (node, before, after), (text, note) in zip(shown, texts, strict=True):
        aside = escape(" ".join(filter(None, (view.note(node, note), node.source))))
        sign = "" if root.holds else NOTEBOOK_SIGNS[node.holds]
        small = f'<small style="opacity:.65;margin-left:1em">{aside}</small>'
        pieces.append(f"{before}{sign}{escape(text)} {small}{after}")
    return "".join([*pieces, "</div>"])
