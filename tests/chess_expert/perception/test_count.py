"""The count, against sums done by hand and against mates that python-chess finds by brute force."""

import random

import chess
import pytest

from chess_expert.advice.rulebook import Rulebook
from chess_expert.notation.moves import board_after

MATES = {10000: 1, 9000: 2, 8000: 3}
ATTACK = "r5k1/5p1p/8/4R3/3Q4/7P/6P1/7K w - - 0 1"


@pytest.fixture(scope="module")
def ask():
    rulebook = Rulebook()
    return lambda board, goal: rulebook.ask(goal, Position=rulebook.reset_to(board))


def mates_within(board, move, moves):
    """Tell whether a move forces mate, with nothing but checks after it."""
    after = board_after(board, [move])
    if moves == 1 or not any(after.legal_moves):
        return after.is_checkmate()
    return all(
        any(then.gives_check(x) and mates_within(then, x, moves - 1) for x in then.legal_moves)
        for then in (board_after(after, [reply]) for reply in after.legal_moves)
    )


@pytest.mark.parametrize(
    ("fen", "move", "net"),
    [
        ("4k3/1r6/8/8/4N3/8/4P3/4K3 w", "e4d6", 500),  # a fork
        ("4k3/8/4p3/3p4/8/8/3Q4/4K3 w", "d2d5", -800),  # a guarded pawn
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
        ("7k/P7/8/8/8/8/8/K7 w", "a7a8q", 800),
        ("3r2k1/5ppp/8/8/8/8/n4PPP/R5K1 w", "a1a2", -10000),  # mated at once
        ("7k/8/5K2/8/8/8/8/6Q1 w", "g1g6", 0),  # stalemate
        (ATTACK, "e5g5", 8000),
    ],
)
def test_a_move_nets_what_a_player_counts(ask, fen, move, net):
    assert ask(chess.Board(fen), f"nets(Position, {move}, Net)")["Net"] == net


def test_the_count_goes_on_where_a_rule_must_stop(ask):
    goal = "after(Position, h1h2, _A), after(_A, a8b8, _B), after(_B, h2h1, _C), "
    assert ask(chess.Board(ATTACK), f"{goal}after(_C, b8a8, _D), nets(_D, e5g5, N)")["N"] == 8000


def test_every_line_is_legal_and_every_mate_is_forced(ask):
    chance, found = random.Random(1), set()
    goal = "findall([_Line, _Net], counted_line(Position, _, line(_Line), _Net), All)"
    for _ in range(12):
        board = chess.Board(ATTACK)
        for _ in range(chance.choice([0, 2, 4])):
            board.push(chance.choice([x for x in board.legal_moves if not board.gives_check(x)]))
        for names, net in ask(board, goal)["All"]:
            played = board.copy()
            first, *_ = [played.push_uci(name) for name in names]
            if net in MATES:
                found.add(net)
                assert mates_within(board, first, MATES[net])
    assert {8000, 9000} <= found
