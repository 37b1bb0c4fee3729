"""The facts of a position, as predicates for the rules. Nothing here judges a move."""

from chess_expert.perception.predicates import Perception
from chess_expert.perception.scene import POSITION, piece_of

__all__ = ["POSITION", "Perception", "piece_of"]
