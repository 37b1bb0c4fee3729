"""Proofs as data, and their views."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.explain.nodes import Explanation as Explanation, Proof as Proof, WhyNot as WhyNot
    from inference.explain.people import people_of as people_of, suggest_family as suggest_family
    from inference.explain.queries import (
        explain_failure as explain_failure,
        latest_proof as latest_proof,
        prove_again as prove_again,
        why as why,
    )
    from inference.explain.views.graph import Graph as Graph
    from inference.explain.views.pages import picture_page as picture_page
    from inference.explain.views.rendering import find_dot as find_dot, render as render
    from inference.explain.views.text import clipped as clipped, visible as visible
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.nodes": "Explanation Proof WhyNot",
            "inference.explain.people": "people_of suggest_family",
            "inference.explain.queries": "explain_failure latest_proof prove_again why",
            "inference.explain.views.graph": "Graph",
            "inference.explain.views.pages": "picture_page",
            "inference.explain.views.rendering": "find_dot render",
            "inference.explain.views.text": "clipped visible",
        },
    )
