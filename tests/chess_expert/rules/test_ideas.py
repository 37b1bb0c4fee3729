"""The bundled rules: what they see, what they must not see, and how they say it."""

import chess
import pytest

SEEN = [
    ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "mate_in_1", "The rook delivers checkmate"),
    ("4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5", "hanging_piece", "The rook takes the knight on d5"),
    ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "hanging_pawn", "takes the pawn on d5"),
    ("4k3/8/4p3/3r4/8/2N5/P7/4K3 w", "Nxd5", "winning_exchange", "takes the rook on d5"),
    (
        "4k3/1r6/8/8/4N3/8/4P3/4K3 w",
        "Nd6+",
        "fork",
        "The knight forks the king on e8 and the rook on b7.",
    ),
    ("4k3/8/2n1r3/8/3P4/8/5K2/8 w", "d5", "fork", "the rook on e6 and the knight on c6"),
    ("4k3/8/8/8/1p6/2N5/P7/4K3 w", "Ne4", "save_piece", "away from the threat of the pawn on b4"),
    ("1r2k3/8/8/8/1N6/8/P7/4K3 w", "a3", "save_piece", "The pawn guards the knight on b4"),
    ("6k1/6b1/8/8/8/8/2PP4/R3K3 w", "c3", "save_piece", "The pawn shields the rook on a1"),
    ("4k3/8/8/8/1b6/8/2P5/1N2K3 w", "c3", "escape_check", "blocks the check from the bishop"),
    ("1. e4 e5", "Nf3", "development", "The knight comes into play on f3."),
    (chess.STARTING_FEN, "e4", "centre", "The pawn on e4"),
    ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5", "O-O", "castling", "Castling kingside"),
]
UNSEEN = [
    ("6k1/5pp1/8/8/8/8/8/R3K3 w", "Ra8+", "mate_in_1"),  # the king has h7
    ("4k3/8/4p3/3n4/8/8/8/3RK3 w", "Rxd5", "winning_exchange"),
    ("4k3/8/4p3/3n4/8/8/8/3RK3 w", "Rxd5", "hanging_piece"),
    ("4kb2/1r6/8/8/4N3/8/4P3/4K3 w", "Nd6+", "fork"),  # the bishop takes the knight
    ("4k3/8/8/4p3/1p6/2N5/P7/4K3 w", "a3", "save_piece"),  # a guard is no help against a pawn
    ("1. e4 e5", "Ba6", "development"),
]


def ideas(suggestion):
    return {reason.idea: reason for reason in suggestion.reasons}


@pytest.mark.parametrize(("position", "san", "idea", "words"), SEEN)
def test_an_idea_is_seen_and_worded(expert, position, san, idea, words):
    advice = expert.advise(position, search=False, move=san)
    assert words in ideas(advice.asked)[idea].text
    assert ideas(advice.asked)[idea].source.startswith("hornbook:")
    assert advice.notes == ()


@pytest.mark.parametrize(("position", "san", "idea", "_"), SEEN)
def test_black_sees_what_white_sees(expert, position, san, idea, _):
    white = expert.advise(position, search=False, move=san)
    move = white.asked.move
    mirrored = chess.Move(move.from_square ^ 56, move.to_square ^ 56)
    black = expert.advise(chess.Board(white.fen).mirror(), search=False, move=mirrored)
    assert idea in ideas(black.asked)
    if not white.opening and "opening_line" not in ideas(white.asked):  # theory has no mirror image
        assert black.asked.gain == white.asked.gain


@pytest.mark.parametrize(("position", "san", "idea"), UNSEEN)
def test_a_false_idea_is_not_seen(expert, position, san, idea):
    assert idea not in ideas(expert.advise(position, search=False, move=san).asked)


@pytest.mark.parametrize(
    ("position", "san", "cost"),
    [("1. e4 e5", "Ba6", 300), ("1. e4 e5 2. Nf3 Nc6 3. Nc3", "Nb8", 100), ("1. e4 e5", "d3", 0)],
)
def test_a_move_that_hangs_a_piece_is_cautioned(expert, position, san, cost):
    cautions = expert.advise(position, search=False, move=san).asked.cautions
    assert sum(each.cost for each in cautions if each.idea == "hangs_piece") == cost


@pytest.mark.parametrize(
    ("position", "mode"),
    [
        ("1. e4 e5", "opening"),
        ("4k3/1r6/8/8/4N3/8/4P3/4K3 w", "attack"),
        ("1. f3 e5 2. g4", "checkmate"),
        ("4k3/8/8/8/8/8/8/R3K3 w", "checkmate"),
    ],
)
def test_the_master_picks_a_mode(expert, position, mode):
    assert expert.advise(position, search=False).mode == mode
