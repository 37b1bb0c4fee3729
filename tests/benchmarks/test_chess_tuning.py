"""Fitting the chess evaluation."""

import json
from random import Random

import chess
import pytest
from click.testing import CliRunner

from benchmarks.chess_tuning import fitting
from benchmarks.chess_tuning.__main__ import main
from benchmarks.chess_tuning.priors import guessed
from benchmarks.chess_tuning.selfplay import Game, play
from chess_expert.search.board import COMPILED
from chess_expert.search.conversion import kernel_board
from chess_expert.search.evaluation.evaluator import Evaluator

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")


def judged_game(seed, weights):
    """Random moves, scored by known weights."""
    random, board, positions = Random(seed), chess.Board(), []
    while board.ply() < 60 and not board.is_game_over():
        value = Evaluator(kernel_board(board), weights).evaluate()
        positions.append((board.fen(), value if board.turn else -value))
        board.push(random.choice(list(board.legal_moves)))
    return Game(0.5, positions)


def test_the_fit_finds_a_weight_that_was_planted(monkeypatch):
    monkeypatch.setattr(fitting, "RESULT_SHARE", 0)
    monkeypatch.setattr(fitting, "EVIDENCE", 100_000)
    truth = {**guessed(), "doubled pawn": (-48, -20)}
    games = [judged_game(seed, truth) for seed in range(30)]
    fitted = fitting.fit(fitting.Samples.of(games, truth))
    assert fitted["doubled pawn"][0] == pytest.approx(-48, abs=3)
    assert fitted["isolated pawn"][0] == pytest.approx(truth["isolated pawn"][0], abs=3)


def test_a_seed_decides_the_game():
    first, again, other = (play(seed, guessed(), 500) for seed in "aab")
    assert first == again != other


def test_the_command_writes_weights_and_reuses_its_games(tmp_path):
    output = tmp_path / "weights.json"
    options = f"--rounds 1 --games 10 --nodes 500 --keep {tmp_path} --output {output}".split()
    assert "held out" in CliRunner().invoke(main, options).output
    written = output.read_text()
    assert json.loads(written)["weights"].keys() == guessed().keys()
    next(tmp_path.glob("games-*")).write_text("[{")
    assert "is damaged" in CliRunner().invoke(main, options).output
    assert output.read_text() == written
