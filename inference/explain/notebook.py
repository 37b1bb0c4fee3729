"""An explanation as a piece of HTML for a notebook, which allows no script and no style sheet."""

from html import escape

from inference.explain.nodes import Explanation
from inference.explain.outline import MOST_LINES

OPEN_LEVELS = 3
MOST_LEVELS = 30
BRANCH = "margin-left:.35em;padding-left:1.1em;border-left:1px solid #8886"
MARKS = {True: '<b style="color:#2a8a4a">✓</b> ', False: '<b style="color:#d4433b">✗</b> '}


def fragment(root: Explanation) -> str:
    pieces = ['<div style="line-height:1.6;text-align:left">']
    opened: set[Explanation] = set()
    pending: list[tuple[Explanation | None, int]] = [(root, 0)]  # None closes a branch
    while pending:
        node, level = pending.pop()
        if node is None:
            pieces.append("</div></details>")
            continue
        aside = escape(" ".join(filter(None, (node.note, node.source))))
        line = "" if root.holds else MARKS[node.holds]
        line += f'{escape(node.text)} <small style="opacity:.65;margin-left:1em">{aside}</small>'
        if node.because and node not in opened and level < MOST_LEVELS and len(pieces) < MOST_LINES:
            opened.add(node)
            is_open = level < OPEN_LEVELS and node.holds == root.holds
            summary = f'<summary style="display:list-item;cursor:pointer">{line}</summary>'
            pieces.append(f'<details{" open" * is_open}>{summary}<div style="{BRANCH}">')
            pending += [(None, level), *((each, level + 1) for each in reversed(node.because))]
        else:
            more = " …" if node.because else ""
            pieces.append(f'<div style="padding-left:1.05em">{line}{more}</div>')
    return "".join([*pieces, "</div>"])
