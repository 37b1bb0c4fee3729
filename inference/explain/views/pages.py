"""Filling in the templates of pages that need nothing but themselves."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from inference.explain.views.graph import Graph
from inference.explain.views.text import clipped, visible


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


def fill(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def picture_page(graph: Graph, svg: bytes) -> str:
    """Return a page around the SVG that Graphviz has made of a graph."""
    text = svg.decode()
    return fill("picture.html", title=graph.title, svg=text[text.index("<svg") :])
