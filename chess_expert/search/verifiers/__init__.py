"""What verifies the rules' moves: Hornbook's own search, or another engine in its place.

`choice` has what a caller chooses, and opens it. Another engine is run by `process`, asked about
one position at a time by `thinking`, and made to look like a `Search` by `engine_search`. Those are
imported on first use.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.search.verifiers.engine_search import EngineSearch as EngineSearch
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.search.verifiers.engine_search": "EngineSearch",
        },
    )
