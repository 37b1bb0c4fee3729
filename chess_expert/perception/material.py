"""Count the material on a python-chess board, and find where a run of captures began."""

import chess

from chess_expert.search.bitboards import EXCHANGE_VALUES


def material_lead(board: chess.Board, side: chess.Color) -> int:
    return sum(EXCHANGE_VALUES[kind] * surplus(board, kind, side) for kind in chess.PIECE_TYPES)


def surplus(board: chess.Board, kind: chess.PieceType, side: chess.Color) -> int:
    """Return how many more pieces of a kind `side` has than its opponent."""
    return board.pieces_mask(kind, side).bit_count() - board.pieces_mask(kind, not side).bit_count()


def before_exchange(board: chess.Board) -> chess.Board:
    """Return the position before the captures just made, if they left the side to move behind.

    A check and its answer do not end an exchange. Otherwise return `board` itself.
    """
    start, earlier = board, board.copy()
    while earlier.move_stack and earlier.peek():
        is_check = earlier.is_check()
        move = earlier.pop()
        if move.promotion or earlier.is_capture(move):
            start = earlier.copy(stack=False)
        elif not (is_check or earlier.is_check()):
            break
    return start if material_lead(start, board.turn) > material_lead(board, board.turn) else board


def last_victim(board: chess.Board) -> chess.PieceType | None:
    """Return the kind of piece that the last move took, if it is known to have taken one."""
    if not (board.move_stack and board.peek()):
        return None
    earlier = board.copy(stack=1)
    move = earlier.pop()
    return earlier.piece_type_at(move.to_square) or chess.PAWN if earlier.is_capture(move) else None
