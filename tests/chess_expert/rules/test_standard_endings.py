"""The standard endings are named where they are on the board, and nowhere else."""

import chess
import pytest

NODES = 8000


def images(fen, san):
    """Yield a position and its move, and both for the other colour on the other wing."""
    board = chess.Board(f"{fen} - - 0 1")
    move = board.parse_san(san)
    yield board, move
    turned = chess.Move(63 - move.from_square, 63 - move.to_square)
    yield board.mirror().transform(chess.flip_horizontal), turned


def ideas_for(expert, board, move, **limits):
    return {reason.idea for reason in expert.advise(board, move=move, **limits).asked.reasons}


@pytest.mark.parametrize(
    ("fen", "san", "idea"),
    [
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w", "Rd1+", "lucena"),
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w", "Rd4", "lucena"),
        ("1K6/1P2k3/8/8/3R4/8/8/r7 w", "Kc7", "lucena"),
        ("8/1P2k3/8/1K6/3R4/8/8/1r6 w", "Rb4", "lucena"),
        ("4k3/R7/8/3KP3/8/8/8/7r b", "Rh6", "philidor"),
        ("4k3/R7/4P2r/3K4/8/8/8/8 b", "Rh1", "philidor"),
        ("4k3/R7/3KP3/8/8/8/8/7r b", "Rd1+", "philidor"),
        ("6k1/ppp5/8/PPP5/8/8/8/6K1 w", "b6", "breakthrough"),
        ("8/8/8/K7/8/1Q6/2p5/1k6 b", "Ka1", "stalemate_defence"),
        ("K7/8/8/8/5Q2/8/4p1k1/8 w", "Qe3", "close_in"),
        ("K7/8/8/8/8/4Q3/4p3/5k2 w", "Qf3+", "drive_back"),
        ("8/4k3/8/7P/4B1K1/8/8/8 b", "Kf7", "wrong_bishop"),
        ("8/8/8/8/8/2k5/8/4K2R b", "Kd4", "lone_king"),
    ],
)
def test_the_textbook_move_is_suggested(expert, fen, san, idea):
    for board, move in images(fen, san):
        assert idea in ideas_for(expert, board, move, search=False)


@pytest.mark.parametrize(
    ("fen", "san", "idea"),
    [
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w", "Rd4", "lucena"),
        ("6k1/ppp5/8/PPP5/8/8/8/6K1 w", "b6", "breakthrough"),
        ("8/8/8/K7/8/1Q6/2p5/1k6 b", "Ka1", "stalemate_defence"),
        ("8/k5p1/P4pPp/3K1P1P/8/8/8/8 w", "Ke6", "outside_passer"),
        ("8/8/4k3/8/8/3KP3/8/8 w", "Ke4", "opposition"),
        ("8/4K3/4b3/4k3/8/8/8/2R5 b", "Bd5", "known_draw"),
        ("8/6K1/8/8/3Q4/8/p7/1k6 w", "Qb4+", "known_draw"),
        ("r5k1/5pp1/7p/P7/8/6P1/5PKP/3R4 w", "Ra1", "rook_behind_passer"),
    ],
)
def test_the_ending_is_told_after_the_search(expert, fen, san, idea):
    _, (board, move) = images(fen, san)
    asked = expert.advise(board, move=move, nodes=NODES).asked
    assert idea in {reason.idea for reason in asked.told}


@pytest.mark.parametrize(
    ("fen", "san", "idea"),
    [
        ("K7/P2k4/8/8/8/8/1r6/2R5 w", "Rc4", "lucena"),  # a rook's pawn
        ("7k/R7/8/3KP3/8/8/8/1r6 b", "Rb6", "philidor"),  # the king is not in front
        ("8/ppp5/3k4/PP6/2P5/8/8/6K1 w", "b6", "breakthrough"),  # the king is near
        ("8/5k2/8/7P/3B2K1/8/8/8 b", "Kg8", "wrong_bishop"),  # the right bishop
        ("8/8/8/3K4/3Q4/8/p7/1k6 w", "Qb4+", "known_draw"),  # the king is near
        ("8/8/4k3/8/8/3K4/PPP5/8 w", "Ke4", "outside_passer"),  # there is no other wing
    ],
)
def test_a_lookalike_is_not_named(expert, fen, san, idea):
    board, move = next(images(fen, san))
    assert idea not in ideas_for(expert, board, move, nodes=NODES)


def test_giving_up_the_opposition_is_the_cause(expert):
    for board, move in images("8/8/4k3/8/4K3/8/4P3/8 w", "Kd3"):
        assert expert.advise(board, move=move, nodes=NODES).asked.cause.idea == "loses_opposition"


def test_a_method_is_followed_unless_the_search_objects(expert):
    board = chess.Board("8/8/8/4k3/8/8/8/1N2KB2 w - - 0 1")
    best = expert.advise(board, nodes=NODES).best
    assert best.origin == "rules"
    assert best.point.text.startswith("Step 1 of 5")
