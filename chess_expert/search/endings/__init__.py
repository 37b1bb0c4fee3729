"""Endings whose result is certain: three men, the standard draws, and a user's Syzygy tables.

The search asks the `recognizer` about its nodes, and advice asks `outcomes` about a position and
its moves. The reader of Syzygy tables is imported only when there are some.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.search.endings.tablebases import Tablebases as Tablebases
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__, {"chess_expert.search.endings.tablebases": "Tablebases"}
    )
