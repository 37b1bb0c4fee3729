"""Showing an explanation or a graph: as indented text, as HTML, or as a Graphviz picture.

The views read an explanation through the protocol in `node`, so `Explanation` can offer them as
its methods. They are exported lazily, since HTML needs Jinja.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.explain.views.graphviz import render as render
    from inference.explain.views.html import (
        explanation_page as explanation_page,
        notebook_html as notebook_html,
    )
    from inference.explain.views.proof_graph import explanation_graph as explanation_graph
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.views.graphviz": "render",
            "inference.explain.views.html": "explanation_page notebook_html",
            "inference.explain.views.proof_graph": "explanation_graph",
        },
    )
