"""What a piece is worth on a square, in centipawns."""

from collections.abc import Callable

import chess

Worth = Callable[[chess.PieceType, chess.Square], int]  # the square as White sees the board

MATERIAL = {
    chess.PAWN: 100,
    chess.KNIGHT: 300,
    chess.BISHOP: 300,
    chess.ROOK: 500,
    chess.QUEEN: 900,
    chess.KING: 0,
}
# Round numbers that state the textbook's advice, not tuned.
CENTRE_BONUS = {chess.KNIGHT: 10, chess.BISHOP: 5, chess.QUEEN: 2}  # for each step inwards
PAWN_STEP = 3  # for each rank gained, and as much again for each file from the edge
SEVENTH_RANK = 20
KING_EXPOSURE = 10  # for each step from the knight's file of the home rank


def material(kind: chess.PieceType, _square: chess.Square) -> int:
    return MATERIAL[kind]


def piece_square(kind: chess.PieceType, square: chess.Square) -> int:
    """Pawns advance, rooks like the seventh rank, the king hides, and the rest seek the centre."""
    file, rank = square % 8, square // 8
    files_in, ranks_in = min(file, 7 - file), min(rank, 7 - rank)
    if kind == chess.PAWN:
        bonus = PAWN_STEP * (rank - 1) * (1 + files_in)
    elif kind == chess.ROOK:
        bonus = SEVENTH_RANK if rank == 6 else files_in
    elif kind == chess.KING:
        bonus = -KING_EXPOSURE * (rank + abs(files_in - 1))
    else:
        bonus = CENTRE_BONUS[kind] * (files_in + ranks_in)
    return MATERIAL[kind] + bonus
