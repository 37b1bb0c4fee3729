"""Claims against given lines, and the words for what a line does."""

import chess
import pytest

from benchmarks.chess_claims import borne_out
from chess_expert.advice.claims import LineOutcome
from chess_expert.advice.move_wording import describe_line, describe_term
from chess_expert.search.constants import Value
from chess_expert.search.scores import Line
from kb.terms import compound

FORK = "4k3/1r6/8/2b5/4N3/8/4P3/4K3 w"
OPEN = "4k3/1r6/8/8/4N3/8/4P3/4K3 w"
RUN = "r7/8/4P2k/8/8/8/8/4R1K1 w"
ROOK = compound("wins", compound("piece", "black", "rook", "b7"))
QUEENS = compound("promotes", compound("piece", "white", "pawn", "e6"))
CLAIMS = [
    ("the piece falls", OPEN, "Nd6+ Kd7 Nxb7 Kc6 Na5+ Kb5 Nb3", ROOK, True),
    ("nothing falls", OPEN, "Nf6+ Kf7 Ne4", ROOK, False),
    ("another piece instead", FORK, "Nxc5 Rb5 Ne4", ROOK, True),
    ("only a pawn instead", FORK.replace("2b5", "2p5"), "Nxc5 Rb5 Ne4", ROOK, False),
    ("an even trade", "2k5/1r6/8/8/8/8/8/1R2K3 w", "Rxb7 Kxb7 Kd2", ROOK, False),
    ("won and lost again", "4k3/1r6/8/8/8/6n1/8/1R2K2R w", "Rxb7 Nxh1 Kf1", ROOK, False),
    ("the pawn queens", RUN, "e7 Kg7 e8=Q Rxe8 Rxe8", QUEENS, True),
    ("it costs the rook", RUN, "e7 Ra7 Kg2 Rxe7 Rxe7", QUEENS, True),
    ("the pawn is stopped", RUN, "e7 Re8 Kg2 Kg7", QUEENS, False),
]


def outcome(position, sans, value=0):
    start = position if isinstance(position, chess.Board) else chess.Board(position)
    board = start.copy()
    return LineOutcome(start, Line(tuple(map(board.push_san, sans.split())), value))


@pytest.mark.parametrize(("_", "position", "sans", "claim", "holds"), CLAIMS)
def test_a_claim_goes_by_the_line(_, position, sans, claim, holds):
    played = outcome(position, sans, 300)
    assert played.bears_out(claim) is holds
    names = [move.uci() for move in played.line.moves]
    assert borne_out(played.board, claim, (names, None)) is holds


def test_mate_settles_a_claim_of_material():
    assert outcome(OPEN, "Nf6+ Kf7", Value.MATE - 9).bears_out(ROOK)
    assert not outcome(OPEN, "Nd6+ Kd7 Nxb7", 10 - Value.MATE).bears_out(ROOK)


def test_a_piece_that_is_not_there_is_never_won():
    assert not outcome(OPEN.replace("1r6", "r7"), "Nf6+", Value.MATE - 9).bears_out(ROOK)


def test_taking_back_is_not_called_a_win():
    board = chess.Board()
    for san in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6"]:
        board.push_san(san)
    assert describe_line(outcome(board, "dxc6 O-O", -20)) == "4... dxc6 wins back a bishop"


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (compound("line", ["e4d6", "e8d7", "d6b7"]), "1. Nd6+ Kd7 2. Nxb7"),
        (compound("line", ["e4c5", "pass", "c5b7"]), "Nc5, Nxb7"),
        (compound("later", ["e4c5", "pass"], "c5b7"), "Nxb7"),
        (compound("line", ["e4e5"]), "line([e4e5])"),
        (compound("later", [1], "x"), "later([1], x)"),
    ],
)
def test_later_moves_are_written_as_a_player_would(term, words):
    assert describe_term(term, chess.Board(OPEN), chess.Move.from_uci("e4d6")) == words


def test_a_pawn_that_falls_late_is_not_the_point_of_a_move():
    position = "4k3/p7/8/8/8/8/4P3/R3K3 w"
    assert describe_line(outcome(position, "Rxa7 Kd8", 600)).endswith("wins the pawn")
    late = outcome(position, "Kd2 Kd8 Kd3 Ke8 Kd4 Kd8 Rxa7 Ke8", 600)
    assert describe_line(late).endswith("(+6.00)")


@pytest.mark.parametrize(
    ("position", "sans", "point"),
    [
        ("6k1/6p1/8/7Q/8/8/qr4PP/7K w", "Qe8+ Kh7 Qh5+ Kg8 Qe8+", "draws by repetition"),
        ("7k/7p/8/8/8/1q6/8/K5R1 w", "Rg8+ Kxg8", "is stalemate"),
        ("4k3/1r6/8/8/4N3/8/8/4K3 w", "Nd6+ Kd7 Nxb7", "2. Nxb7 leaves too little to mate"),
    ],
)
def test_a_drawn_line_says_how(position, sans, point):
    assert describe_line(outcome(position, sans)).endswith(point)


@pytest.mark.parametrize(
    ("position", "sans", "words"),
    [
        ("k7/1p5p/8/8/P3B3/8/8/4K3 w", "Bxb7+ Kxb7", "1. Bxb7+ Kxb7 loses the bishop for a pawn"),
        ("7k/p7/8/1p5P/8/8/4B3/4K3 w", "Bxb5 Kg7", "1. Bxb5 Kg7 (+0.00)"),
        ("7k/8/8/1p5P/8/8/4B3/4K3 w", "Bxb5 Kg7", "1. Bxb5 Kg7 leaves a drawn ending"),
    ],
)
def test_a_level_line_can_lose_material_but_wins_none(position, sans, words):
    assert describe_line(outcome(position, sans, 0)) == words


@pytest.mark.parametrize(("value", "holds"), [(600, True), (100, False)])
def test_a_mere_pawn_must_show_in_the_score(value, holds):
    claim = compound("wins", compound("piece", "black", "pawn", "a7"))
    assert outcome("4k3/p7/8/8/8/8/4P3/R3K3 w", "Rxa7 Kd8", value).bears_out(claim) is holds


@pytest.mark.parametrize("piece", "QRBN")
def test_a_promotion_is_not_told_as_a_trade(piece):
    played = outcome("8/P7/8/7k/8/8/1P6/4K3 w", f"a8={piece} Kg5", 600)
    assert describe_line(played) == f"1. a8={piece} promotes a pawn"
