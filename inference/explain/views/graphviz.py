"""A graph of boxes and arrows: its text in Graphviz's language, and its layout by `dot`."""

import html
import shutil
import subprocess
import textwrap
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from inference.explain.views.labels import clipped, visible
from kb.errors import HornbookError, UsageError

MOST_ARROWS = 5_000  # in a picture that is to be laid out
CAREFUL_ARROWS = 500  # above which Graphviz is told to hurry
MOST_CHARACTERS = 300  # of a label
LINE_CHARACTERS = 36
PICTURE_FORMS = ("svg", "png", "pdf")
LAYOUT_SECONDS = 60.0
PNG_OPTIONS = ("-Gdpi=144", "-Gsize=80,80")  # inches; without a bound it can take gigabytes
INK, FAINT, LINE = "#1f2933", "#55606c", "#7b8794"
FONT = "Helvetica,Arial,sans-serif"

Look = Mapping[str, str]  # Graphviz attributes, which never hold a user's text
BLUE: Look = {"fillcolor": "#eaf2fb", "color": "#5583b5"}
GREEN: Look = {"fillcolor": "#e9f6ee", "color": "#3f8f5f"}
RED: Look = {"fillcolor": "#fdeeec", "color": "#c0483c"}
AMBER: Look = {"fillcolor": "#fff5dc", "color": "#a9730a"}
GREY: Look = {"fillcolor": "#f4f5f7", "color": LINE}
SQUARE: Look = {"style": "filled"}
DASHED: Look = {"style": "filled,dashed"}


@dataclass(frozen=True)
class Box:
    """A node of a graph. `remarks` stand in small print below its text."""

    text: str
    look: Look = field(default_factory=dict)
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Arrow:
    """An edge of a graph. `start` and `end` are keys of boxes."""

    start: Hashable
    end: Hashable
    text: str = ""
    look: Look = field(default_factory=dict)


@dataclass
class Graph:
    """A graph of boxes and arrows to draw. `layout` holds its Graphviz attributes."""

    title: str
    layout: Look = field(default_factory=dict)
    boxes: dict[Hashable, Box] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)

    def to_dot(self) -> str:
        layout = {"pad": "0.2", "nodesep": "0.25", "ranksep": "0.45", **self.layout}
        if len(self.arrows) > CAREFUL_ARROWS:
            layout |= {"splines": "line", "nslimit": "1", "nslimit1": "1", "mclimit": "0.2"}
        box = {"shape": "box", "style": "rounded,filled", "margin": "0.16,0.07", "height": "0.4"}
        box |= {"fontname": FONT, "fontsize": "12", "fontcolor": INK, **BLUE}
        arrow = {"fontname": FONT, "fontsize": "10", "fontcolor": FAINT}
        arrow |= {"color": LINE, "arrowsize": "0.7"}
        lines = ["digraph hornbook {"]
        for name, look in (("graph", layout), ("node", box), ("edge", arrow)):
            lines.append(_statement(name, "", look))
        names = {key: f"n{number}" for number, key in enumerate(self.boxes, 1)}
        for key, each in self.boxes.items():
            lines.append(_statement(names[key], _label(each.text, each.remarks), each.look))
        for link in self.arrows:
            label = _label(link.text, ()) if link.text else ""
            lines.append(_statement(f"{names[link.start]} -> {names[link.end]}", label, link.look))
        return "\n".join([*lines, "}\n"])


def _statement(subject: str, label: str, look: Look) -> str:
    settings = [f"label={label}"] if label else []
    settings += [f'{name}="{value}"' for name, value in look.items()]
    return f"  {subject} [{', '.join(settings)}];" if settings else f"  {subject};"


def _label(text: str, remarks: tuple[str, ...]) -> str:
    """Return a quoted label, or one in markup if it has small print. Both obey entities."""
    lines = _lines(text, LINE_CHARACTERS)
    small = [line for remark in remarks for line in _lines(remark, LINE_CHARACTERS * 4 // 3)]
    if not small:
        quoted = (line.replace("&", "&amp;").replace('"', '\\"') for line in lines)
        return '"' + "\\n".join(quoted) + '"'
    rows = [_row(line, 12, INK) for line in lines] + [_row(line, 9, FAINT) for line in small]
    return f'<<table border="0" cellspacing="0" cellpadding="1">{"".join(rows)}</table>>'


def _row(line: str, size: int, colour: str) -> str:
    escaped = html.escape(line, quote=False).replace("]", "&#93;")  # Graphviz drops a lone `]`
    return f'<tr><td><font point-size="{size}" color="{colour}">{escaped}</font></td></tr>'


def _lines(text: str, width: int) -> list[str]:
    """Wrap a text, and keep Graphviz from reading `\\N` and its kin."""
    lines = textwrap.wrap(visible(clipped(text, MOST_CHARACTERS)), width, break_on_hyphens=False)
    return [line.replace("\\", "\\\\") for line in lines]


def find_dot(form: str) -> str:
    """Return the path of `dot`, or say how to get a format without it."""
    path = shutil.which("dot")
    if path is None:
        raise HornbookError(
            f"this {form.upper()} needs Graphviz, and its `dot` program is not on the PATH\n"
            "Install it (apt install graphviz, brew install graphviz), or use --format dot."
        )
    return path


def render(graph: Graph, form: str, seconds: float | None, remedy: str) -> bytes:
    """Return a graph as `svg`, `png` or `pdf`. `remedy` says how to ask for a smaller one."""
    if form not in PICTURE_FORMS:
        raise UsageError(f"a picture is one of {', '.join(PICTURE_FORMS)}, not {form!r:.60}")
    if len(graph.arrows) > MOST_ARROWS:
        raise HornbookError(f"over {MOST_ARROWS:,} arrows are too many for a picture; {remedy}")
    command = [find_dot(form), f"-T{form}", *(PNG_OPTIONS if form == "png" else ())]
    seconds = min(seconds or LAYOUT_SECONDS, 1e6)  # the system cannot wait much longer
    try:
        done = subprocess.run(
            command, input=graph.to_dot().encode(), capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise HornbookError(
            f"Graphviz had not laid the picture out after {seconds:g} s; "
            f"allow more with --timeout, or {remedy}"
        ) from None
    if done.returncode or not done.stdout:
        cause = done.stderr.decode(errors="replace").strip()[:500] or f"status {done.returncode}"
        raise HornbookError(f"Graphviz could not draw the picture: {cause}")
    return done.stdout
