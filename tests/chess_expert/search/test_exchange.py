"""What captures on one square win."""

import chess
import pytest

from chess_expert.search.conversion import encode, kernel_board
from chess_expert.search.exchange import played_exchange, static_exchange
from chess_expert.search.move_generation import MoveGenerator


@pytest.mark.parametrize(
    ("fen", "san", "played", "static"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", 100, 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", -400, -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", 100, 100),  # a rook behind the rook
        ("4k3/8/4p3/3r4/8/2N5/8/4K3 w - - 0 1", "Nxd5", 200, 200),
        ("4k3/4p3/3p4/8/8/8/4R3/3RK3 w - - 0 1", "Rxd6", 100, -400),  # the guard is pinned
        ("4k3/3p4/8/1B6/8/8/8/3RK3 w - - 0 1", "Rxd7", 100, 100),  # the king may not take back
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", 100, 100),
        ("4k3/8/4p3/8/8/8/8/3RK3 w - - 0 1", "Rd5", -500, -500),
    ],
)
def test_exchange_values(fen, san, played, static):
    board = chess.Board(fen)
    move = board.parse_san(san)
    assert played_exchange(MoveGenerator(kernel_board(board)), encode(move), 0) == played
    assert static_exchange(kernel_board(board), encode(move)) == static
