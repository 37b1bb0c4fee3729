"""Chess advice: rules suggest moves and a search verifies them."""

from chess_expert.advice import Advice, Best, Caution, Effort, Reason, Score, Suggestion, Threat
from chess_expert.errors import PositionError
from chess_expert.expert import Expert, advise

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
