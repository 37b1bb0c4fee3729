"""The judge of printed claims tests the move that is named, and counts a whole exchange."""

import json

import chess
import pytest

from benchmarks.chess_claims import Judge, Statement, threat_named


@pytest.mark.parametrize(
    ("text", "threat"),
    [
        ("That threatens Qe8+, which would win the knight.", "b5e8"),
        ("The rook now attacks the knight on c8, and Rxc8+ is a threat.", "c1c8"),
        ("That builds up against the knight on c8.", "0000"),
    ],
)
def test_a_threat_is_the_move_that_the_words_name(text, threat):
    board = chess.Board("2n3k1/1q2bpp1/1p2p2p/1Q1pP3/3P4/P4N2/1P3PPP/2R3K1 w")
    assert threat_named(text, board, (chess.Move.from_uci("h2h4"),)).uci() == threat


@pytest.mark.parametrize(
    ("line", "contradicted"), [("b3c4 b8b2 e1e5 g7g6", False), ("b3c4 g7g6", True)]
)
def test_taking_back_fails_if_the_whole_exchange_is_lost(line, contradicted):
    board = chess.Board("1r1r3k/2p3pp/p7/2q1pb2/2N5/1PP5/PQ3PP1/R3R1K1 b")
    offer, capture = map(chess.Move.from_uci, ("c5c4", "b3c4"))
    board.push(offer)
    known = {f"{board.fen()} {capture} 1": json.dumps([line.split(), 0])}
    board.pop()
    said = Statement("fails", (offer, capture), "")
    assert Judge(None, 1, known).contradicts(board, said) == contradicted
