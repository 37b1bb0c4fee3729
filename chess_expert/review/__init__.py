"""A player's own games, explained: what each bad move missed or allowed.

`games` takes each game through `scoring` by the search and `mistakes` by the rules, which also
give the `marks` and the `praise`. The result is a `move_review` for each move, which `story`,
`annotation`, `formats` and `summary` present.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.review.games import review as review
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.review.games": "review",
        },
    )
