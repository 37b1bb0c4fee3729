"""Positions and games as players give them: a FEN, an EPD line, moves or a PGN file."""

from chess_expert.reading.fen import validated
from chess_expert.reading.files import read_lines
from chess_expert.reading.games import Record, games_in, read_games
from chess_expert.reading.moves import read_move
from chess_expert.reading.positions import (
    Setting,
    position_in,
    positions_in,
    read_line,
    read_position,
)

__all__ = [
    "Record",
    "Setting",
    "games_in",
    "position_in",
    "positions_in",
    "read_games",
    "read_line",
    "read_lines",
    "read_move",
    "read_position",
    "validated",
]
