"""Proofs as data, and their views."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.explain.nodes import Explanation as Explanation, Proof as Proof, WhyNot as WhyNot
    from inference.explain.people import suggest_family as suggest_family
    from inference.explain.queries import (
        explain_failure as explain_failure,
        latest_proof as latest_proof,
        prove_again as prove_again,
        why as why,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.nodes": "Explanation Proof WhyNot",
            "inference.explain.people": "suggest_family",
            "inference.explain.queries": "explain_failure latest_proof prove_again why",
        },
    )
