"""The referee and the arithmetic of matches, which the strength figures rest on."""

import sys
from threading import Event

import chess
import pytest
from click.testing import CliRunner

from benchmarks import chess_strength
from benchmarks.chess_engines import Player
from benchmarks.chess_match import elo, match, summary
from benchmarks.chess_openings import openings
from benchmarks.chess_referee import Control, agreed, play

SCRIPTED = """
import sys, time
for line in sys.stdin:
    if line.startswith("go") and "depth" not in line:
        {}
    else:
        answers = dict(uci="uciok", isready="readyok", go="bestmove e2e4")
        print(answers.get(line.split()[0], ""))
"""


def scripted(name, action):
    return Player(name, (sys.executable, "-u", "-c", SCRIPTED.format(action)))


@pytest.mark.parametrize(
    ("action", "clock", "cause"),
    [
        ("print('bestmove e2e5')", 60, "illegal move"),
        ("print('bestmove 0000')", 60, "illegal move"),
        ("print('bestmove (none)')", 60, "illegal move"),
        ("time.sleep(0.1); print('bestmove e2e4')", 0.05, "loss on time"),
        ("sys.exit()", 60, "crash"),
    ],
)
def test_a_fault_loses_the_game(action, clock, cause):
    player = scripted("Faulty", action)
    ending = play(player, player, chess.Board(), Control(clock), Event())
    assert (ending.winner, ending.cause) == (chess.BLACK, cause)


def test_a_match_swaps_colours_and_blames_the_right_side(capsys):
    sound, faulty = scripted("Sound", "print('bestmove e2e4')"), scripted("Faulty", "sys.exit()")
    match(sound, faulty, [chess.Board()], Control(nodes=1))
    out = capsys.readouterr().out
    assert "Sound: 2 won, 0 drawn, 0 lost" in out
    assert "Sound: illegal move 0, loss on time 0, crash 0" in out
    assert "Faulty: illegal move 0, loss on time 0, crash 2" in out


@pytest.mark.parametrize(
    ("scores", "move", "verdict"),
    [
        ([1200] * 10, 30, (chess.WHITE, "adjudicated win")),
        ([-1200] * 10, 30, (chess.BLACK, "adjudicated win")),
        ([1200] * 9, 30, None),
        ([1200, 300] * 10, 30, None),
        ([1200, None] * 10, 30, None),
        ([0] * 24, 70, (None, "adjudicated draw")),
        ([0] * 24, 30, None),
        ([0, 50] * 24, 70, None),
    ],
)
def test_adjudication_needs_both_engines_to_agree(scores, move, verdict):
    board = chess.Board()
    board.fullmove_number = move
    ending = agreed(board, scores)
    assert (ending and (ending.winner, ending.cause)) == verdict


def test_the_error_bar_counts_pairs_of_games():
    assert (elo(0.5), round(elo(0.76))) == (0, 200)
    # Fifty pairs at 0.75 or 0.25 have a standard error of 0.25 / 7.
    assert "score 50.0%, Elo +0 (95%: score ±7.0%, Elo -49 to +49)" in summary(
        [1, 0.5, 0, 0.5] * 25
    )


def test_random_openings_differ_and_follow_the_seed():
    first, again, other = (
        [board.fen() for board in openings(None, 20, seed)] for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 20


@pytest.mark.usefixtures("stockfish")
def test_a_wrong_answer_is_counted_as_missed(tmp_path):
    mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    suite = tmp_path / "suite.epd"
    suite.write_text(f'{mate} bm Ra8#; id "right";\n{mate} bm Ra2; id "wrong";\n')
    arguments = ["--sts", str(suite), "--wac", str(suite), "--depth", "2", "--time", "0.05"]
    output = CliRunner().invoke(chess_strength.main, arguments, catch_exceptions=False).stdout
    assert output.count("1 of 2; missed wrong") == output.count(" 0 not reached") == 2
