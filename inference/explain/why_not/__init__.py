"""Explain why a goal has no proof. Nothing here is imported for a goal that holds.

`search` has `rules/library/why_not.pl` find the conditions that failed, and `diagnosis` reads its
result as `failures`, with the help of `failed_tests`, `missing_facts`, `left_out` and `recursions`.
From those, `reasons` makes the sentences of a verdict, and `tree` the nodes of a why-not.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.explain.why_not.tree import build_why_not as build_why_not
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.why_not.tree": "build_why_not",
        },
    )
