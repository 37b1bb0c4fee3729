"""The classic steps, against each other and against a minimax over python-chess."""

import chess
import pytest

from chess_expert import Score
from chess_expert.play.levels import LEVELS
from chess_expert.play.textbook_search import material, piece_square

POSITIONS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
    "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2",
    "4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 2",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1",
    "4k3/p6p/8/8/8/8/PPP2PPP/4K2R w K - 0 1",
    "r3k3/ppp2ppp/8/8/8/8/P6P/4K3 b q - 0 1",
]


def plain_minimax(board, depth, worth):
    if board.is_checkmate():
        return -30_000
    if board.is_stalemate() or board.is_insufficient_material():
        return 0
    if depth == 0:
        seen = board if board.turn == chess.WHITE else board.mirror()
        return sum(
            worth(piece.piece_type, square)
            if piece.color == chess.WHITE
            else -worth(piece.piece_type, chess.square_mirror(square))
            for square, piece in seen.piece_map().items()
        )
    values = []
    for move in board.legal_moves:
        board.push(move)
        values.append(-plain_minimax(board, depth - 1, worth))
        board.pop()
    return max(values)


@pytest.mark.parametrize("fen", POSITIONS)
@pytest.mark.parametrize("depth", [2, 3])
def test_alpha_beta_finds_the_value_of_minimax_in_fewer_nodes(fen, depth):
    whole, pruned, ordered = (
        LEVELS[name].choose(chess.Board(fen), depth=depth, seed=1)
        for name in ("minimax", "alpha-beta", "ordered")
    )
    assert whole.score == pruned.score == ordered.score
    assert whole.move == pruned.move
    assert max(pruned.nodes, ordered.nodes) < whole.nodes


@pytest.mark.parametrize("fen", POSITIONS)
@pytest.mark.parametrize(("name", "worth"), [("minimax", material), ("piece-square", piece_square)])
def test_a_value_is_that_of_a_plain_minimax(fen, name, worth):
    value = plain_minimax(chess.Board(fen), 2, worth)
    expected = Score(mate=1) if value == 30_000 else Score(cp=value)
    assert LEVELS[name].choose(chess.Board(fen), depth=2, seed=1).score == expected


def test_minimax_makes_every_move_and_ordering_saves_most():
    board = chess.Board(POSITIONS[1])
    nodes = {name: step.choose(board, seed=1).nodes for name, step in LEVELS.items()}
    assert nodes["minimax"] == 48 + 2039 + 97_862  # the published move counts
    assert nodes["ordered"] < nodes["alpha-beta"]


def test_greed_takes_a_guarded_pawn_and_looking_ahead_does_not():
    board = chess.Board("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1")
    takers = [
        name
        for name, step in LEVELS.items()
        if name != "random" and step.choose(board, depth=2, seed=1).move.uci() == "d1d5"
    ]
    assert takers == ["greedy"]


def test_the_seed_decides_among_equal_moves():
    for name in ("random", "greedy"):
        moves = [LEVELS[name].choose(chess.Board(), seed=seed % 10).move for seed in range(20)]
        assert moves[:10] == moves[10:]
        assert len(set(moves)) > 3
