"""The puzzle benchmark counts what it says, on puzzles whose outcome is known."""

import chess
import pytest
from click.testing import CliRunner

from benchmarks.chess_motifs import is_discovery, is_fork, is_skewer
from benchmarks.chess_puzzles import main

PUZZLES = """FEN,Moves,Themes
4k3/r7/8/8/4N3/8/4P3/4K3 b - - 0 1,a7b7 e4d6,fork
4k3/r7/8/8/4N3/8/4P3/4K3 b - - 0 1,a7b7 e1f1,hangingPiece
"""


@pytest.mark.parametrize(
    ("fen", "move", "motif"),
    [
        ("4k3/1r6/8/8/4N3/8/4P3/4K3 w", "e4d6", is_fork),
        ("8/8/2k3r1/R7/8/8/P7/1K6 w", "a5a6", is_skewer),
        ("3q2k1/5pp1/7p/8/8/3B4/5PPP/3R2K1 w", "d3h7", is_discovery),
    ],
)
def test_each_motif_is_told_from_the_others(fen, move, motif):
    tests = is_fork, is_skewer, is_discovery
    assert [test for test in tests if test(chess.Board(fen), chess.Move.from_uci(move))] == [motif]


@pytest.mark.parametrize(
    ("half", "expected"),
    [("first", ["rules 100.0%", "fork 100.0%"]), ("second", ["rules 0.0%", "hanging_piece 0.0%"])],
)
def test_each_half_is_scored_on_its_own(tmp_path, half, expected):
    (tmp_path / "puzzles.csv").write_text(PUZZLES)
    output = CliRunner().invoke(main, [str(tmp_path / "puzzles.csv"), "--half", half]).output
    assert all(words in " ".join(output.split()) for words in expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PUZZLES.replace("Moves", "Line"), "csv:1: the column 'Moves' is missing"),
        (PUZZLES.replace(" e1f1", ""), "csv:3: Moves must hold"),
        (PUZZLES.replace("e4d6", "e4e5"), "csv:2: illegal"),
        (PUZZLES + "8/8/8/8/8/8/8/8 w,a1a2 a2a3,fork", "csv:4: 8/8/8/8/8/8/8/8 w is not a legal"),
        (PUZZLES + "4k3/r7", "csv:4: expected"),
        ("", "has no puzzles"),
    ],
)
def test_a_malformed_file_is_refused_at_its_line(tmp_path, text, message):
    (tmp_path / "puzzles.csv").write_text(text)
    result = CliRunner().invoke(main, [str(tmp_path / "puzzles.csv")])
    assert result.exit_code == 1
    assert message in result.output
