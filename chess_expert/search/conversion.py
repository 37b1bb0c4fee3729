"""Convert positions and moves between python-chess's objects and the kernel's integers."""

import chess

from chess_expert.search.board import Board
from chess_expert.search.constants import Side, Size


def encode(move: chess.Move) -> int:
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12


def decode(move: int) -> chess.Move:
    return chess.Move(move & 63, move >> 6 & 63, move >> 12 or None)


def arrange(kernel: Board, board: chess.Board) -> None:
    """Set `kernel` to the valid position on `board`, without its past."""
    rooks = board.castling_rights
    kernel.arrange(
        (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        board.occupied_co[chess.BLACK],
        Side.WHITE if board.turn == chess.WHITE else Side.BLACK,
        rooks >> chess.H1 & 1 | (rooks & 1) << 1 | rooks >> chess.H8 << 2 | rooks >> 53 & 8,
        board.ep_square or 0,
        min(board.halfmove_clock, Size.PAST),
    )


def replay(kernel: Board, board: chess.Board) -> None:
    """Set `kernel` to the position on `board`, with as much of its past as could be repeated."""
    earlier = board.copy(stack=min(board.halfmove_clock, Size.PAST))
    moves: list[chess.Move] = []
    while earlier.move_stack and earlier.peek():  # nothing repeats across a null move
        moves.append(earlier.pop())
    arrange(kernel, earlier)
    for move in reversed(moves):
        kernel.make(encode(move))


def kernel_board(board: chess.Board) -> Board:
    kernel = Board()
    replay(kernel, board)
    return kernel
