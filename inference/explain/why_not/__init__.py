"""Explain why a goal has no proof. Nothing here is imported for a goal that holds."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.explain.why_not.builder import build_why_not as build_why_not
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.explain.why_not.builder": "build_why_not",
        },
    )
