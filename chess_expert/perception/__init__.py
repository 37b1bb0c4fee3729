"""The facts of a position, as predicates for the rules. Nothing here judges a move."""

from chess_expert.perception.names import POSITION, piece_of
from chess_expert.perception.predicates import Perception

__all__ = ["POSITION", "Perception", "piece_of"]
