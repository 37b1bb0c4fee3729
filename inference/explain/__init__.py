"""Explanations: the proof of a goal that holds, and the why-not of one that does not.

`queries` is the way in. `proofs` builds a proof from the steps that a query recorded, and `why_not`
searches for the conditions that failed. Both give the tree of `explanation`, whose English comes
from `sentences`, and which `views` shows as text, as a page or as a picture.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.explain.explanation import Proof as Proof, Unknown as Unknown, WhyNot as WhyNot
    from inference.explain.family_labels import (
        people_of as people_of,
        suggest_family as suggest_family,
    )
    from inference.explain.find_explanation import (
        explain_failure as explain_failure,
        latest_proof as latest_proof,
        prove_again as prove_again,
        why as why,
    )
    from inference.explain.views.graphviz import Graph as Graph, render as render
    from inference.explain.views.html import picture_page as picture_page
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.explanation": "Proof Unknown WhyNot",
            "inference.explain.family_labels": "people_of suggest_family",
            "inference.explain.find_explanation": ("explain_failure latest_proof prove_again why"),
            "inference.explain.views.graphviz": "Graph render",
            "inference.explain.views.html": "picture_page",
        },
    )
