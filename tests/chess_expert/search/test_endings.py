"""The recognizer's exact scores, against textbook figures and python-chess's moves."""

import random

import chess
import pytest

from benchmarks.chess_endings import random_position
from chess_expert.notation.moves import board_after
from chess_expert.search.constants import Value
from chess_expert.search.conversion import kernel_board
from chess_expert.search.endings.best_play import played_out
from chess_expert.search.endings.recognizer import Recognizer
from chess_expert.search.endings.retrograde import DIAGONAL, STRAIGHT, RetrogradeAnalysis
from chess_expert.search.scores import Line


def probe(board, ply=0):
    return Recognizer(kernel_board(board)).probe(ply, False)


def test_the_counts_of_wins_and_the_longest_mates_are_the_textbooks():
    analysis = RetrogradeAnalysis()
    rook, queen = analysis.with_piece(STRAIGHT), analysis.with_piece(STRAIGHT + DIAGONAL)
    pawn, _ = analysis.with_pawn(rook, queen)
    for levels, wins, longest in (queen, 144_508, 10), (rook, 175_168, 16), (pawn, 124_960, 28):
        counts = [won.bit_count() for won, _ in levels]
        assert (counts[-1], counts.index(wins)) == (wins, longest)


@pytest.mark.parametrize("piece", "PRQ")
def test_a_position_is_worth_what_its_best_move_is(piece):
    rng = random.Random(piece)
    for _ in range(60):
        board = random_position(piece, rng.random() < 0.5, rng.random() < 0.5, rng)
        board.halfmove_clock = rng.choice([0, rng.randrange(70, 100)])
        best = max(-probe(board_after(board, [move]), 1) for move in board.legal_moves)
        value = probe(board)
        assert (value > 0, value < 0) == (best > 0, best < 0), board.fen()
        assert value == best or board.halfmove_clock, board.fen()


@pytest.mark.parametrize(
    ("fen", "value"),
    [
        ("8/k1P5/2K5/8/8/8/8/8 w", Value.MATE - 3),  # by a rook: a queen would stalemate
        ("k7/8/1K6/8/8/8/8/7R w - - 99 90", Value.MATE - 1),
        ("k7/8/2K5/8/8/8/8/7R w - - 97 90", Value.MATE - 3),
        ("k7/8/2K5/8/8/8/8/7R w - - 98 90", Value.DRAW),
        ("8/8/4k3/8/4K3/8/4P3/8 w - - 99 90", Value.WON - 1),
        ("4k3/8/8/8/8/8/8/4K2R w K", Value.UNKNOWN),
        ("1k6/8/P7/PK6/8/4B3/8/8 w", Value.DRAW),  # the wrong bishop
        ("1k6/8/P7/PK6/8/3B4/8/8 w", Value.UNKNOWN),
        ("2k5/8/P7/PK6/8/4B3/8/8 w", Value.UNKNOWN),
        ("1k6/8/P7/1K5P/8/4B3/8/8 w", Value.UNKNOWN),
        ("8/8/3b4/8/6kp/8/8/6K1 w", Value.DRAW),
        ("8/8/4b3/8/6kp/8/8/6K1 w", Value.UNKNOWN),
        ("k7/8/8/1K6/8/4NN2/8/8 w", Value.DRAW),
        ("k7/3N4/1K6/3N4/8/8/8/8 w", Value.MATE - 1),
        ("k7/2NN4/1K6/8/8/8/8/8 b", -Value.MATE),
        ("kb6/8/1K6/8/8/7B/8/8 w", Value.MATE - 1),
        ("kb6/8/1K6/8/8/7B/8/8 b", Value.DRAW),
        ("k7/8/8/1K6/8/4NB2/8/8 b", Value.UNKNOWN),
    ],
)
def test_what_is_recognized(fen, value):
    assert probe(chess.Board(fen)) == value


def test_a_line_is_played_out_only_as_its_value_says():
    board, move = chess.Board("8/8/3k4/8/3r4/4K3/4P3/8 w"), chess.Move.from_uci("e3d4")
    value = -probe(board_after(board, [move]), 1)
    moves = played_out(board, Line((move,), value)).moves
    assert board_after(board, moves).is_checkmate()
    assert len(moves) == Value.MATE - value
    assert played_out(board, Line((move,), 0)).moves == (move,)
