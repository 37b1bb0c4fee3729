"""Positions, moves and games as players write them: FEN, EPD, algebraic notation and PGN."""
