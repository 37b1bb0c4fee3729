"""Solving, playing and learning any game that a rule file defines. `game.Game` is the way in."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.games.definition import GameError as GameError
    from inference.games.game import Game as Game
    from inference.games.match import Match as Match, Move as Move
    from inference.games.solution import Solution as Solution
    from inference.games.training import OPPONENTS as OPPONENTS, Training as Training
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.games.definition": "GameError",
            "inference.games.game": "Game",
            "inference.games.match": "Match Move",
            "inference.games.solution": "Solution",
            "inference.games.training": "OPPONENTS Training",
        },
    )
