"""Draw a relation or a program's calls, and give the picture in any format: `hornbook draw`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from inference.errors import refusing_halt
from inference.explain.views.graphviz import Graph, find_dot, render
from inference.explain.views.html import picture_page
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedAnswer
from inference.tools.draw.call_diagram import call_diagram
from inference.tools.draw.relation_diagram import RelationGraph
from inference.tools.export import refuse_source, require_folder_of, takes_text
from kb.errors import UsageError
from kb.support.atomic_files import write_atomically

DRAWING_FORMATS = ("dot", "svg", "png", "pdf", "html")
OTHER_ENDINGS = {"gv": "dot", "htm": "html"}
DEFAULT_DEPTH = 2  # arrows to follow from the centre
TOO_SLOW_REMEDY = "draw less with the `around` and `depth` options"


@dataclass(frozen=True)
class Drawing:
    """A `graph` of boxes and arrows. Every format but DOT needs Graphviz.

    It is `one_way` if its relation could not be asked from both ends, so arrows may be missing.
    `undecided` has the answers that are not drawn because they rest on unknown cells.
    """

    graph: Graph = field(repr=False)
    one_way: bool
    _runtime: Runtime = field(repr=False, compare=False)
    undecided: Sequence[UndecidedAnswer] = ()

    def to_dot(self) -> str:
        return self.graph.to_dot()

    def to_svg(self) -> str:
        return self._rendered("svg").decode()

    def to_html(self) -> str:
        """Return a page with the picture, which needs no other file."""
        return picture_page(self.graph, self._rendered("svg"))

    def render(self, format: str) -> str | bytes:
        """Return text for `dot` and `html`, and bytes for `svg`, `png` and `pdf`."""
        require_format(format)
        if format == "dot":
            return self.to_dot()
        return self.to_html() if format == "html" else self._rendered(format)

    def write(self, to: str | os.PathLike[str] | IO[Any], format: str | None = None) -> None:
        """Write to a file, but never over a source, or to a stream.

        By default a file's extension gives the format, and a stream gets DOT.
        """
        if not isinstance(to, str | os.PathLike):
            self._write_stream(to, format or "dot")
            return
        path = os.fspath(to)
        require_folder_of(path)
        if os.path.isdir(path) or path.endswith(("/", os.sep)):
            raise UsageError(f"cannot write {path!r}: a drawing needs the name of a file")
        ending = os.path.splitext(path)[1][1:].lower()
        refuse_source(self._runtime, path)
        write_atomically(path, self.render(format or OTHER_ENDINGS.get(ending, ending)))

    def _write_stream(self, stream: IO[Any], format: str) -> None:
        is_text = takes_text(stream)
        if is_text and format in ("png", "pdf"):
            raise UsageError(f"{format.upper()} is not text: give a path or a binary stream")
        content = self.render(format)
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        stream.write(data.decode() if is_text else data)

    def __str__(self) -> str:
        return self.to_dot()

    def _rendered(self, format: str) -> bytes:
        return render(self.graph, format, self._runtime.limits.seconds, TOO_SLOW_REMEDY)


def draw_graph(
    runtime: Runtime,
    relation: str | None = None,
    *,
    around: str | None = None,
    depth: int | None = None,
) -> Drawing:
    """Draw a relation, such as `parent` or `road(From, To, Miles)`, or else the program's calls.

    With `around`, draw only what is within `depth` arrows of that value or predicate. Raises
    NothingToDraw if the picture would be empty.
    """
    for name, text in (("the relation", relation), ("around", around)):
        if not isinstance(text, str | None):
            raise UsageError(f"{name} is given as text, not as {text!r:.60}")
    if depth is not None and around is None:
        raise UsageError("depth counts from somewhere: give around too")
    if depth is not None and (not isinstance(depth, int) or depth < 1):
        raise UsageError(f"depth is a number of arrows, 1 or more, not {depth!r:.60}")
    depth = depth or DEFAULT_DEPTH
    if relation is None:
        return Drawing(call_diagram(runtime, around, depth), False, runtime)
    with runtime.lock, refusing_halt():
        asked = RelationGraph(runtime, relation)
        graph = asked.whole() if around is None else asked.around(around, depth)
    return Drawing(graph, asked.one_way, runtime, [*asked.undecided.values()])


def require_format(format: str) -> None:
    """Refuse a format that does not exist, or that needs Graphviz where there is none."""
    if format not in DRAWING_FORMATS:
        raise UsageError(f"the formats are {', '.join(DRAWING_FORMATS)}, not {format!r:.60}")
    if format != "dot":
        find_dot(format)
