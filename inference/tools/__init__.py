"""Tools that work on a whole program: check, test, draw, export and edit."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.tools.check.joins import Joins as Joins
    from inference.tools.check.review import warn as warn
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.tools.check.joins": "Joins",
            "inference.tools.check.review": "warn",
        },
    )
