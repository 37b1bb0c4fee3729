"""Positions as players give them: a FEN, an EPD line, moves or a PGN file."""

from chess_expert.reading.fen import validated
from chess_expert.reading.moves import read_move
from chess_expert.reading.positions import Setting, read_line, read_position, read_text

__all__ = ["Setting", "read_line", "read_move", "read_position", "read_text", "validated"]
