"""Moves as people type them, and why one cannot be played."""

import random

import chess
import pytest

from chess_expert.errors import PositionError
from chess_expert.notation.moves import read_move

ENDING = "4k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6 0 1"
TWO_BS = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "uci", "texts"),
    [
        (ENDING, "e1g1", ["0-0", "o-o", "OO", "O–O+", "e1h1", "e1g1", "Ke1-g1"]),
        (ENDING, "e1c1", ["0-0-0", "ooo", "e1a1"]),
        (ENDING, "a7a8q", ["a8Q", "a8q", "a8=Q+", "a8(Q)", "a8/Q", "a8=♕", "A7A8Q", "1. a8Q"]),
        (ENDING, "a7a8b", ["a8b", "a7a8b"]),
        (ENDING, "e5d6", ["exd6 e.p.", "exd6ep", "ed6", "e:d6", "e5xd6", "ed6:"]),
        (ENDING, "h1h7", ["rh7", "RH7", " Rh7!? ", "♜h7", "h1 h7"]),
        (TWO_BS, "b2c3", ["bxc3", "bc3", "b2c3"]),
        (TWO_BS, "d2c3", ["Bxc3", "Bc3", "bdc3"]),
        (TWO_BS, "d2c1", ["bc1", "BC1"]),
        (TWO_BS, "b2b4", ["b4", "B4"]),
    ],
)
def test_forms_of_a_move(fen, uci, texts):
    assert {read_move(chess.Board(fen), text).uci() for text in texts} == {uci}


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (TWO_BS, "BXC3", "write Bxc3 or bxc3"),
        (ENDING, "a8", "say what the pawn becomes"),
        (ENDING, "e6Q", "only a pawn on the last rank"),
        (ENDING, "Rxh7", "takes nothing: did you mean Rh7"),
        (ENDING, "Rxa7", "White's own pawn stands"),
        (ENDING, "Kg1", "no white king can move to g1"),
        (ENDING, "d6", "no white pawn"),
        (ENDING, "c2c4", "White has no piece on c2"),
        (ENDING, "h1g2", "the rook on h1 cannot move to g2"),
        (ENDING, "--", "not a move"),
        (ENDING, "", "not a move"),
        ("1r2k3/8/8/8/8/2n5/1P1B4/1K6 w - - 0 1", "Be3", "White is in check"),
        ("1r2k3/8/8/8/2n5/1P6/4B3/1K6 w - - 0 1", "bxc4", "the pawn on b3 is pinned"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "through or into check"),
        ("3kr3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "out of check"),
        (chess.STARTING_FEN, "O-O-O", "a piece in the way"),
        (TWO_BS, "O-O", "has moved"),
    ],
)
def test_a_refused_move_says_why(fen, text, cause):
    with pytest.raises(PositionError, match=cause):
        read_move(chess.Board(fen), text)


def test_every_move_that_python_chess_writes_is_read_back():
    dice, board = (
        random.Random(1),
        chess.Board("r3k2r/1P4p1/2n2n2/7P/p7/2N2N2/1P4p1/R3K2R w KQkq -"),
    )
    while board.ply() < 60 and (moves := list(board.legal_moves)):
        for move in moves:
            for text in (board.san(move), board.lan(move), move.uci()):
                assert read_move(board, text) == move
        board.push(dice.choice(moves))
