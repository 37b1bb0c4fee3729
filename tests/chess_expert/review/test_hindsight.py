"""Naming the blow in a line that is known to win material."""

import math

import chess
import pytest

from chess_expert.advice.claims import LineOutcome
from chess_expert.advice.options import Knowledge
from chess_expert.advice.pipeline import rulebook_snapshot
from chess_expert.advice.suggest import RuleRun
from chess_expert.review.mistakes import tactic_in
from chess_expert.search.scores import Line


def blow(fen, moves):
    board = chess.Board(fen)
    ahead = board.copy()
    line = Line(tuple(ahead.push_san(move) for move in moves.split()), 300)
    return tactic_in(
        LineOutcome(board, line), RuleRun(rulebook_snapshot(Knowledge()).restore(), board, math.inf)
    )


@pytest.mark.parametrize(
    ("fen", "moves", "idea", "words"),
    [
        ("4k3/1r6/8/8/4N3/8/4P3/4K3 w - -", "Nd6+ Kd7 Nxb7 Kc7", "fork", "the rook on b7"),
        (
            "8/8/8/3k4/q7/8/7R/4K3 b - -",
            "Qa1+ Ke2 Qa2+ Kd3 Qxh2",
            "skewer",
            "The point is 2... Qa2+",
        ),
        ("4k3/8/8/4r3/8/8/5P2/K6R w - -", "f4 Rd5 Rh7 Kd8", None, ""),
        ("4k3/8/2r5/8/8/8/4B3/4K3 w - -", "Bb5 Kd7 Bxc6+ Kxc6", "pin", "to the king on e8"),
        ("q3k3/8/8/8/N7/8/8/R3K3 w - -", "Nb6 Ke7 Rxa8", "discovered_attack", "queen on a8"),
        ("4k3/8/8/8/8/8/5PPb/5K2 w - -", "g3 Kd7 Kg2 Kd6 Kxh2", "trapped_piece", "bishop on h2"),
        ("k7/8/6P1/8/8/8/8/4K3 w - -", "g7 Kb7 g8=Q Kb6", "advanced_pawn", "promoting"),
        ("k7/8/8/7p/7P/8/8/K1R5 w - -", "Rc5 Kb7 Rxh5", "winning_attack", "the pawn on h5"),
    ],
)
def test_a_line_shows_its_blow(fen, moves, idea, words):
    found = blow(fen, moves)
    assert (found and found.idea) == idea
    assert words in (found.text if found else "")
