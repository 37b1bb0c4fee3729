"""Chess advice: rules suggest moves and a search verifies them."""

from chess_expert.advice import Advice, Best, Effort, Threat
from chess_expert.errors import PositionError
from chess_expert.interface import Expert, advise
from chess_expert.suggestion import Caution, Reason, Score, Suggestion

__all__ = [
    "Advice",
    "Best",
    "Caution",
    "Effort",
    "Expert",
    "PositionError",
    "Reason",
    "Score",
    "Suggestion",
    "Threat",
    "advise",
]
