"""The network: its incremental sums against plain ones, its symmetry, and its endings."""

from array import array
from random import Random

import chess
import pytest

from chess_expert.search.board import Board
from chess_expert.search.conversion import arrange, kernel_board
from chess_expert.search.evaluation.constants import Shape
from chess_expert.search.evaluation.network import FILE, Network, bundled_network

WORTHS = Shape.INPUTS * Shape.WIDTH
OUTPUTS = WORTHS + Shape.INPUTS
BIASES = OUTPUTS + Shape.STAGES * 2 * Shape.WIDTH


def wandering(plies):
    """Yield the positions of random games, in which moves are also taken back."""
    random, board = Random(3), chess.Board()
    for _ in range(plies):
        if board.is_game_over() or board.ply() > 200:
            board.reset()
        elif board.move_stack and random.random() < 0.2:
            board.pop()
        else:
            board.push(random.choice(list(board.legal_moves)))
        yield board


def evaluate(board):
    return Network(kernel_board(board), bundled_network()).evaluate()


def plain_output(board, numbers):
    stage = (len(board.piece_map()) - 1) // 4
    total, value = 0, numbers[BIASES + stage]
    for half, colour in enumerate((board.turn, not board.turn)):
        view = board if colour == chess.WHITE else board.mirror()
        if chess.square_file(view.king(chess.WHITE)) > 3:
            view = view.transform(chess.flip_horizontal)
        inputs = [
            64 * (man.piece_type + 8 * (not man.color)) + square
            for square, man in view.piece_map().items()
        ]
        value += (-1) ** half * sum(numbers[WORTHS + each] for each in inputs)
        for neuron in range(Shape.WIDTH):
            summed = sum(numbers[each * Shape.WIDTH + neuron] for each in inputs)
            weight = numbers[OUTPUTS + (2 * stage + half) * Shape.WIDTH + neuron]
            total += min(max(summed, 0), Shape.ACTIVE) ** 2 * weight
    return value + (total >> Shape.SHIFT)


def test_updates_give_what_a_plain_sum_does():
    kernel = Board()
    network = Network(kernel, bundled_network())
    for board in wandering(600):
        arrange(kernel, board)
        assert network.output() == plain_output(board, bundled_network()), board.fen()


@pytest.mark.parametrize("weight", [127, -127])
def test_the_largest_weights_do_not_overflow(weight):
    numbers = array("h", [0]) * (BIASES + Shape.STAGES)
    for piece in (*range(1, 7), *range(9, 15)):
        start, size = piece * 64 * Shape.WIDTH, 64 * Shape.WIDTH
        numbers[start : start + size] = array("h", [2 * Shape.ACTIVE]) * size
    numbers[OUTPUTS:BIASES] = array("h", [weight]) * (BIASES - OUTPUTS)
    network = Network(kernel_board(chess.Board()), memoryview(numbers))
    assert network.output() == plain_output(chess.Board(), numbers)


def test_either_colour_and_either_wing_is_judged_alike():
    for board in wandering(300):
        board = chess.Board(f"{board.board_fen()} {'bw'[board.turn]}")
        others = board.mirror(), board.transform(chess.flip_horizontal)
        assert list(map(evaluate, others)) == [evaluate(board)] * 2, board.fen()


@pytest.mark.parametrize(
    ("fen", "wins"),
    [
        ("7k/8/8/7P/8/8/4B3/4K3 w", False),  # the wrong bishop
        ("7k/8/8/7P/8/8/3B4/4K3 w", True),
        ("4k3/8/8/8/8/8/3NN3/4K3 w", False),
        ("4k3/4b3/8/8/8/8/3R4/4K3 w", False),
        ("4k3/8/8/8/8/8/3R4/4K3 w", True),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", True),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", False),
    ],
)
def test_only_a_lead_that_can_win_counts_for_much(fen, wins):
    value = evaluate(chess.Board(fen))
    assert value > 200 if wins else abs(value) < 100


def test_the_file_is_small():
    assert FILE.stat().st_size < 1_000_000


def test_a_file_of_another_size_is_refused():
    with pytest.raises(ValueError, match="size"):
        Network(Board(), bundled_network()[1:])
