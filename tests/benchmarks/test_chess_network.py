"""Training the chess network."""

from random import Random

import chess
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.chess_network import positions, training
from benchmarks.chess_network.__main__ import main
from benchmarks.chess_network.training import Model
from chess_expert.search.board import COMPILED
from chess_expert.search.conversion import kernel_board
from chess_expert.search.evaluation.evaluator import Evaluator
from chess_expert.search.evaluation.network import Network, read_network

pytestmark = pytest.mark.skipif(not COMPILED, reason="training needs a C compiler")


def random_boards():
    random, board = Random(2), chess.Board()
    for _ in range(400):
        if board.is_game_over() or board.ply() > 200:
            board.reset()
        board.push(random.choice(list(board.legal_moves)))
        yield board.copy(stack=False)


def labelled(board):
    value = Evaluator(kernel_board(board)).evaluate()
    men = positions.Placement.of(kernel_board(board)).men()
    return men, not board.turn, value if board.turn else -value


BOARDS = list(random_boards())
POSITIONS = np.array(list(map(labelled, BOARDS)), positions.POSITION)


def run(folder, options):
    return CliRunner().invoke(main, f"{folder} --output {folder}/network.bin {options}".split())


def test_the_search_computes_what_was_trained(tmp_path):
    model = Model(1)
    for epoch in range(10):
        model.learn(POSITIONS, 1, epoch, 10)
    (tmp_path / "network.bin").write_bytes(model.rounded(0.9))
    numbers = read_network(tmp_path / "network.bin")
    found = [Network(kernel_board(board), numbers).output() for board in BOARDS]
    assert found == pytest.approx(0.9 * model.evaluations(POSITIONS)[0], abs=20)


def test_the_gradient_is_that_of_the_error():
    model = Model(1)
    gradient, start = model.gradient(POSITIONS), model.state[0].copy()
    direction = np.sign(gradient) * np.random.default_rng(1).random(len(gradient)) * 1e-4
    errors = []
    for sign in (1, -1):
        model.state[0] = start + sign * direction
        ours, labels = (training.chance(x, training.SLOPE) for x in model.evaluations(POSITIONS))
        errors.append(np.sum(np.square(ours - labels)))
    expected = 4 * training.SLOPE * training.OUTPUT * gradient @ direction
    assert errors[0] - errors[1] == pytest.approx(expected, rel=0.02)


def test_training_that_was_stopped_ends_with_the_same_network(tmp_path, monkeypatch):
    for number in range(2):
        np.savez(tmp_path / f"positions-1-{number:05}.npz", positions=POSITIONS[number::2])
    assert "epoch 1" in run(tmp_path, "--batches 2 --epochs 3").output
    whole, learn = (tmp_path / "network.bin").read_bytes(), Model.learn
    for file in (tmp_path / "network.bin", *tmp_path.glob("checkpoint-*")):
        file.unlink()

    def interrupted(model, positions, seed, epoch, epochs):
        learn(model, positions, seed, epoch, epochs)
        if epoch == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Model, "learn", interrupted)
        assert run(tmp_path, "--batches 2 --epochs 3").exit_code
    assert "epoch 1" not in run(tmp_path, "--batches 2 --epochs 3").output
    assert (tmp_path / "network.bin").read_bytes() == whole
    (tmp_path / "positions-1-00001.npz").write_text("PK")
    assert "00001.npz is damaged" in run(tmp_path, "--batches 2").output


@pytest.mark.usefixtures("stockfish")
def test_a_batch_that_is_made_again_is_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(positions, "GAMES", 3)
    run(tmp_path, "--batches 2 --epochs 0")
    first, second = sorted(tmp_path.iterdir())
    made = np.load(second)["positions"]
    material, labels = Model(1).evaluations(made)
    assert np.corrcoef(material, labels)[0, 1] > 0.3
    second.unlink()
    assert run(tmp_path, "--batches 2 --epochs 0").output == f"made {second.name}\n"
    assert np.load(second)["positions"].tobytes() == made.tobytes()
    assert np.load(first)["positions"].tobytes() != made.tobytes()
