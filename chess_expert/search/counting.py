"""Counting the legal lines from a position, which tests the move generator."""

import chess

from chess_expert.search.bridge import decode, kernel_board
from chess_expert.search.generator import Generator
from kb.errors import HornbookError

MAX_PERFT_DEPTH = 20


def perft(board: chess.Board, depth: int) -> dict[chess.Move, int]:
    """Count the legal lines of `depth` plies, by their first move."""
    if not 1 <= depth <= MAX_PERFT_DEPTH:
        raise HornbookError(f"the depth of a move count is 1 to {MAX_PERFT_DEPTH}, not {depth}")
    kernel = kernel_board(board)
    generator = Generator(kernel)
    counts = {}
    for move in generator.legal_moves():
        kernel.make(move)
        counts[decode(move)] = generator.perft(depth - 1, lambda: None)
        kernel.unmake(move)
    return counts
