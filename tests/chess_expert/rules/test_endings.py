"""The endgame plans, played by the rules alone."""

import random
import re

import chess
import pytest

from benchmarks.chess_endings import ENDINGS, played_out, random_position, rules_alone
from chess_expert.search.iterative_deepening import Search


def searcher(board):
    return Search(1).analyse(board, [], depth=4).best.moves[0]


@pytest.mark.parametrize("side", chess.COLORS)
@pytest.mark.parametrize("name", ["KQK", "KRK", "KQRK", "KRRK"])
def test_the_rules_alone_mate_the_search(expert, name, side):
    start = random_position(ENDINGS[name], side, side, random.Random(f"{name}{side}"))
    assert played_out(start, rules_alone(expert), searcher).outcome().winner == side


@pytest.mark.parametrize(
    ("fen", "steps"),
    [
        ("8/8/4k3/8/4K3/8/8/2B2B2 w - - 0 1", 3),
        ("8/8/3b4/8/4n3/5k2/8/7K b - - 0 1", 5),  # from the wrong corner
    ],
)
def test_minor_pieces_mate_step_by_step(expert, fen, steps):
    board, told = chess.Board(fen), []
    while not board.is_game_over(claim_draw=True):
        first = expert.advise(board, search=False).suggestions[0]
        board.push(first.move)
        if not board.is_game_over():
            (step,) = re.findall(rf"Step (\d) of {steps}", " ".join(x.text for x in first.reasons))
            told.append(int(step))
            board.push(searcher(board))
    assert board.is_checkmate()
    assert told == sorted(told)
    assert told[0] < told[-1] == steps


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/4k3/8/8/8/8/B1B1K3 w - - 0 1",  # bishops of one colour
        "8/8/8/8/8/8/1k6/NB5K w - - 0 1",  # a piece is lost
    ],
)
def test_minor_pieces_that_cannot_mate_have_no_plan(expert, fen):
    suggestions = expert.advise(fen, search=False).suggestions
    assert "known_case" not in {reason.idea for each in suggestions for reason in each.reasons}


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1",
        "8/8/8/8/1p6/2k5/K7/8 b - - 0 1",  # a knight's pawn, with its stalemate
        "8/8/8/1K2k3/8/P7/8/8 w - - 0 1",
        "3k4/8/8/8/3K4/8/3R4/3R4 w - - 0 1",  # the king is in both rooks' way
        "6K1/6R1/8/8/8/8/6R1/7k w - - 0 1",  # keeping the fence would stalemate
        "1k6/3K4/2Q5/8/8/8/8/8 w - - 0 1",
    ],
)
def test_awkward_positions_are_won(expert, fen):
    start = chess.Board(fen)
    assert played_out(start, rules_alone(expert), searcher).outcome().winner == start.turn


def test_the_lone_king_holds_a_drawn_pawn_ending(expert):
    start = chess.Board("8/8/4k3/8/4P3/4K3/8/8 b - - 0 1")
    assert not played_out(start, rules_alone(expert), searcher).is_checkmate()


@pytest.mark.parametrize(
    ("fen", "san", "idea"),
    [
        ("8/8/4k3/8/8/3K4/R7/8 w - - 0 1", "Ra5", "confine"),
        ("8/8/4k3/R7/8/8/8/1R4K1 w - - 0 1", "Rb6+", "drive_back"),
        ("8/8/4k3/8/8/3KP3/8/8 w - - 0 1", "Ke4", "opposition"),
        ("8/8/8/P4k2/8/8/8/7K w - - 0 1", "a6", "pawn_run"),
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "c8=R", "promote"),  # a queen would stalemate
        ("3k4/8/8/4K3/4P3/8/8/8 b - - 0 1", "Ke7", "opposition"),
    ],
)
def test_the_step_is_named(expert, fen, san, idea):
    first = expert.advise(fen, search=False).suggestions[0]
    assert first.san == san
    assert {idea, "known_case"} <= {reason.idea for reason in first.reasons}


@pytest.mark.parametrize(
    "fen", ["8/8/3k4/P7/8/8/8/7K w - - 0 1", "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1"]
)
def test_a_pawn_that_can_be_caught_does_not_run(expert, fen):
    suggestions = expert.advise(fen, search=False).suggestions
    assert "pawn_run" not in {reason.idea for each in suggestions for reason in each.reasons}


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/4k3/8/8/3K4/R7/8 w - - 0 1",
        "8/8/4k3/8/8/3K4/1Q6/8 w - - 0 1",
        "8/8/8/7k/8/8/P7/K7 w - - 0 1",
    ],
)
def test_the_proof_of_a_step_tells_of_no_rival_step(expert, fen):
    first = expert.advise(fen, search=False, why=True).suggestions[0]
    goals = [node.goal for reason in first.reasons for node in reason.proof.nodes()]
    named = {move.uci() for move in chess.Board(fen).legal_moves if move.uci() in repr(goals)}
    assert named == {first.move.uci()}
