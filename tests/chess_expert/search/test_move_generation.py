"""The kernel's moves, held to python-chess and to published move counts."""

import random

import chess
import pytest
from hypothesis import given, settings, strategies as st

from chess_expert.search.conversion import decode, encode, kernel_board
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.perft import divide
from kb.errors import HornbookError

# The Chess Programming Wiki's "Perft Results".
COUNTS = [
    (chess.STARTING_FEN, 3, 8902),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97862),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43238),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9467),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62379),
]


def assert_same_moves(board):
    generator = MoveGenerator(kernel_board(board))
    moves = list(map(decode, generator.legal_moves()))
    assert sorted(moves, key=str) == sorted(board.legal_moves, key=str), board.fen()
    checks = [generator.gives_check(encode(move)) for move in moves]
    assert checks == [board.gives_check(move) for move in moves], board.fen()


@pytest.mark.parametrize(("fen", "depth", "count"), COUNTS)
def test_move_counts_match_the_published_ones(fen, depth, count):
    assert sum(divide(chess.Board(fen), depth).values()) == count


@settings(max_examples=30)
@given(st.sampled_from([fen for fen, _, _ in COUNTS]), st.integers())
def test_moves_match_python_chess_throughout_a_random_game(fen, seed):
    board, dice = chess.Board(fen), random.Random(seed)
    kernel = kernel_board(board)
    keys = []
    while len(keys) < 60 and any(board.legal_moves):
        assert_same_moves(board)
        move = dice.choice(list(board.legal_moves))
        keys.append(kernel.key)
        board.push(move)
        kernel.make(encode(move))
        assert kernel.key == kernel_board(board.copy(stack=False)).key
        assert kernel.lacks_material() == board.is_insufficient_material()
    while keys:
        kernel.unmake(encode(board.pop()))
        assert kernel.key == keys.pop()


@settings(max_examples=200)
@given(st.integers())
def test_moves_match_python_chess_among_scattered_pieces(seed):
    dice, board = random.Random(seed), chess.Board(None)
    while not board.is_valid():
        men = ["K", "k", *dice.choices("PPPNBRQpppnbrq", k=dice.randrange(16))]
        squares = dice.sample(range(64), len(men))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        board.turn = dice.random() < 0.5
    assert_same_moves(board)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/K2pP2r/8/8/8/7k w - d6 0 1",  # en passant would bare the king along the rank
        "8/8/8/3pP3/4K3/8/8/7k w - d6 0 1",  # en passant takes the checker
        "4k3/8/8/8/8/8/6r1/R3K2R w KQ - 0 1",  # castling into check
        "1r2k3/8/8/8/8/8/8/R3K2R w KQ - 0 1",  # only the rook crosses an attacked square
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",  # 218 moves
    ],
)
def test_moves_match_python_chess_in_rare_cases(fen):
    assert_same_moves(chess.Board(fen))


@pytest.mark.parametrize("depth", [0, 21])
def test_a_depth_out_of_range_is_refused(depth):
    with pytest.raises(HornbookError, match="1 to 20"):
        divide(chess.Board(), depth)
