"""Mates, their names, attacks on the king and draws: what is seen, and what must not be."""

import random

import chess
import pytest

PATTERNS = [
    ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "back_rank_mate"),
    ("3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w", "Re8+", "back_rank_mate"),
    ("6rk/6pp/8/6N1/8/8/8/4K3 w", "Nf7#", "smothered_mate"),
    ("5r1k/6pp/7N/3Q4/8/8/8/4K3 w", "Qg8+", "smothered_mate"),
    ("8/4N1pk/8/8/8/R7/8/4K3 w", "Rh3#", "anastasia_mate"),
    ("7k/R7/5N2/8/8/8/8/4K3 w", "Rh7#", "arabian_mate"),
    ("R7/4kp2/5N2/4P3/8/8/8/4K3 w", "Re8#", "hook_mate"),
    ("4k3/R7/4N3/2B5/8/8/8/4K3 w", "Re7#", "vukovic_mate"),
    ("4k3/5p2/8/6B1/8/8/8/3RK3 w", "Rd8#", "opera_mate"),
    ("5rk1/5p1p/8/8/8/8/1B6/4K2R w", "Rg1#", "pillsburys_mate"),
    ("7k/7p/8/8/7B/8/8/4K1R1 w", "Bf6#", "morphys_mate"),
    ("7k/7p/8/4N3/8/8/8/4K1R1 w", "Nf7#", "corner_mate"),
    ("2kr4/3p4/8/8/5B2/8/8/4KB2 w", "Ba6#", "boden_mate"),
    ("7k/7p/8/3B4/8/8/3B4/4K3 w", "Bc3#", "double_bishop_mate"),
    ("4k3/8/5Q2/8/8/8/8/4KB2 w", "Bb5#", "balestra_mate"),
    ("8/3p4/3kp3/8/1P6/8/8/2Q1K3 w", "Qc5#", "dovetail_mate"),
    ("3r1r2/4k3/Q7/3P4/8/8/8/4K3 w", "Qe6#", "swallowstail_mate"),
    ("3rkr2/8/Q7/8/8/8/8/4K3 w", "Qe6#", "epaulette_mate"),
    ("4k3/8/3Q4/8/8/8/8/4KR2 w", "Rf8#", "kill_box_mate"),
    ("8/4p3/4k3/3R4/8/8/8/4KQ2 w", "Qf5#", "triangle_mate"),
    ("5rk1/1R5R/8/8/8/8/8/4K3 w", "Rbg7#", "blind_swine_mate"),
    ("4k3/R7/8/8/8/8/8/1R2K3 w", "Rb8#", "ladder_mate"),
]
SEEN = [
    ("3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w", "Re8+", "mate_in_2", "1. Re8+ Rxe8 2. Rxe8#."),
    ("6k1/5p1p/5PpQ/8/8/8/8/4K3 w", "Qg7#", "mate_in_1", "The queen delivers checkmate"),
    ("r5k1/5p1p/8/4R3/3Q4/7P/6P1/7K w", "Rg5+", "mate_in_3", "1. Rg5+ Kf8 2. Qd6+ Ke8 3. R"),
    ("6k1/2p2p1p/5Pp1/8/8/8/8/2Q1K3 w", "Qh6", "mate_in_2", "Qh6 threatens Q"),
    ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6", "mate_in_2", "every move allows mate"),
    ("r4rk1/5ppp/8/8/8/3B4/8/3QK3 w", "Qh5", "mate_threat", "Qh5 threatens Qxh7#."),
    ("4r2k/6pp/8/3Q2N1/8/B7/8/6K1 w", "Nf7+", "mating_attack", "only one answer"),
    ("6k1/6p1/8/7Q/8/8/qr4PP/7K w", "Qe8+", "perpetual_check", "perpetual check"),
    ("7k/7p/8/8/8/8/2q5/K5R1 w", "Rg8+", "stalemate_trick", "stalemate: 1. Rg8+ Kxg8."),
]
UNSEEN = [
    ("3r2k1/5pp1/7p/8/8/8/4R3/4R1K1 w", "Re8+", "mate_in_2"),  # the king has h7
    ("r5k1/5p1p/5Pp1/8/8/8/3Q4/4K3 w", "Qh6", "mate_in_2"),  # the rook has a check
    ("k7/2K5/8/8/8/8/7P/4B3 w", "Bf2", "mate_in_2"),  # stalemate
    ("4k3/R7/8/8/8/8/8/1R2K3 w", "Rb8#", "back_rank_mate"),  # no men of its own
    ("7k/7p/8/4N3/8/8/8/4K1R1 w", "Nf7#", "smothered_mate"),
    ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "ladder_mate"),
    ("2kr4/3p4/8/8/5B2/8/8/4KB2 w", "Ba6#", "double_bishop_mate"),
    ("r4rk1/5ppp/5n2/8/8/3B4/8/3QK3 w", "Qh5", "mate_threat"),
    ("4r2k/6p1/7p/3Q4/8/8/8/6K1 w", "Qg8+", "mating_attack"),
    ("6k1/6p1/8/7Q/8/8/6PP/7K w", "Qe8+", "perpetual_check"),  # White is winning
    ("7k/7p/8/8/8/7P/2q5/K5R1 w", "Rg8+", "stalemate_trick"),  # the pawn can move
]
SHUFFLE = ["Kd1", "Kd8", "Ke1", "Ke8", "Kd1", "Kd8", "Ke1", "Ke8"]


def reasons(expert, position, move, **limits):
    advice = expert.advise(position, move=move, **(limits or {"search": False}))
    assert advice.notes == ()
    return {reason.idea: reason for reason in advice.asked.reasons}


def cautions(expert, position, move):
    return {each.idea for each in expert.advise(position, move=move, search=False).asked.cautions}


@pytest.mark.parametrize(("position", "san", "idea"), PATTERNS)
def test_a_pattern_is_named_on_either_wing_and_for_either_side(expert, position, san, idea):
    board = chess.Board(position)
    move = board.parse_san(san)
    assert "# is " in reasons(expert, board, move)[idea].text
    turned = board.mirror().transform(chess.flip_horizontal)
    assert idea in reasons(expert, turned, chess.Move(63 - move.from_square, 63 - move.to_square))


@pytest.mark.parametrize(("position", "san", "idea", "words"), SEEN)
def test_an_idea_is_seen_and_worded(expert, position, san, idea, words):
    assert words in reasons(expert, position, san)[idea].text


@pytest.mark.parametrize(("position", "san", "idea"), UNSEEN)
def test_a_near_miss_is_not_seen(expert, position, san, idea):
    assert idea not in reasons(expert, position, san)


def mates_in_two(board, move):
    board = board.copy()
    board.push(move)
    for reply in board.legal_moves:
        board.push(reply)
        if not any(map(board.gives_checkmate, board.legal_moves)):
            return False
        board.pop()
    return not board.is_game_over()


def test_mates_in_two_are_those_that_python_chess_finds(expert):
    chance, found = random.Random(1), 0
    for _ in range(80):
        squares = chance.sample(chess.SQUARES, 5)
        board = chess.Board(None)
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, "KQRkp"), strict=True)))
        if not board.is_valid() or any(map(board.gives_checkmate, board.legal_moves)):
            continue
        expected = {move for move in board.legal_moves if mates_in_two(board, move)}
        suggestions = expert.advise(board, search=False).suggestions
        seen = {s.move for s in suggestions if any(r.idea == "mate_in_2" for r in s.reasons)}
        assert seen <= expected
        assert bool(seen) == bool(expected)
        found += len(seen)
    assert found > 3


def test_a_stalemate_trick_holds_only_if_it_draws(expert):
    forced, declined = "7k/7p/8/8/8/8/2q5/K5R1 w", "6k1/8/8/8/8/8/2q2R2/K6b w"
    assert reasons(expert, forced, "Rg8+", depth=4)["stalemate_trick"].holds
    assert not reasons(expert, declined, "Rf8+", depth=2)["stalemate_trick"].holds


def test_the_winning_side_is_warned_of_stalemate(expert):
    assert "stalemates" in cautions(expert, "7k/8/8/8/8/8/8/K5Q1 w", "Qg6")
    assert "stalemates" not in cautions(expert, "7k/8/8/8/8/8/8/K5Q1 w", "Qg5")


@pytest.mark.parametrize(("rook", "is_winning"), [("R", True), ("r", False)])
def test_repeating_suits_only_the_losing_side(expert, rook, is_winning):
    board = chess.Board(f"4k3/8/8/8/{rook}7/8/8/4K3 w")
    for san in SHUFFLE:
        board.push_san(san)
    assert ("repeats_position" in cautions(expert, board, "Kd1")) == is_winning
    assert ("repetition" in reasons(expert, board, "Kd1")) != is_winning
