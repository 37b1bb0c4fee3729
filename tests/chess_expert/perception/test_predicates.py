"""The board predicates, asked as a rule would ask them."""

import chess
import pytest

from chess_expert.advice.rulebook import load_chess
from inference import Engine
from kb.writer import show

PIN = "4k3/4n3/8/3p4/8/8/4R3/4K2R b K - 0 9"
SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6"


@pytest.fixture(scope="module")
def ask():
    engine = Engine()
    perception, _, _ = load_chess(engine)

    def answers(position, goal):
        board = chess.Board(position) if "/" in position else chess.Board()
        for san in () if "/" in position else position.split():
            board.push_san(san)
        found = engine.query(goal, {"P": perception.reset_to(board)})
        return sorted(show(answer["X"]) for answer in found)

    return answers


@pytest.mark.parametrize(
    ("position", "goal", "expected"),
    [
        (PIN, "turn(P, X)", ["black"]),
        (PIN, "move_number(P, X)", ["9"]),
        (PIN, "stands(P, piece(white, rook, X))", ["e2", "h1"]),
        (PIN, "controls(P, piece(_, _, d5), X)", ["c4", "e4"]),
        (PIN, "attacks(P, _, X)", ["piece(black, knight, e7)"]),
        (PIN, "guards(P, X, piece(_, _, d5))", ["piece(black, knight, e7)"]),
        (PIN, "lined_up(P, _, X, piece(_, king, _))", ["piece(black, knight, e7)"]),
        (PIN, "stake(P, _, _, X)", ["-200"]),
        (PIN, "moves(P, X, knight, _, _)", []),
        (PIN, "after(P, d5d4, N), castles(N, M, W), X = M-W", ["e1g1-kingside"]),
        ("4k3/4n3/8/3Q4/8/8/4R3/4K3 w", "stake(P, piece(black, _, _), _, X)", []),
        ("4k3/P7/8/8/8/8/8/4K3 w", "promotes(P, M, X), checks(P, M)", ["queen", "rook"]),
        ("7k/8/5K2/8/8/8/8/6Q1 w", "X = g1g6, after(P, X, N), stalemate(N)", ["g1g6"]),
        (SCHOLAR, "after(P, X, N), checkmate(N), in_check(N)", ["h5f7"]),
        (SCHOLAR, "captures(P, h5e5, X)", ["piece(black, pawn, e5)"]),
        (SCHOLAR, "exchange(P, h5e5, X)", ["-800"]),
        (SCHOLAR, "played(P, 2, X, _, _)", ["d1h5"]),
        (SCHOLAR, "after(P, a2a3, N), played(N, 2, X, _, _)", ["g8f6"]),
        (SCHOLAR, "after(P, a2a6, X)", []),
        (SCHOLAR, "checkmates(P, X)", ["h5f7"]),
        (SCHOLAR, "after_pass(P, N), profits(N, M, _, G), X = M-G", ["f6e4-100", "f6h5-900"]),
        (SCHOLAR, "after(P, h5f7, N), after_pass(N, X)", []),
        (SCHOLAR, "without(P, piece(_, _, c6), N), exchange(N, h5e5, X)", ["100"]),
        (SCHOLAR, "without(P, piece(_, _, f7), X)", []),  # the king could be taken
        (SCHOLAR, "may_castle(P, black, X)", ["kingside", "queenside"]),
        (SCHOLAR, "without(P, piece(_, _, a8), N), may_castle(N, black, X)", ["kingside"]),
        (SCHOLAR, "scope(P, piece(_, _, c6), X)", ["5"]),
        (SCHOLAR, "could_go(P, piece(_, _, f6), d5, X)", ["-300"]),
        (SCHOLAR, "piece_count(P, piece(_, knight, _), X)", ["4"]),
        (PIN, "material(P, S, C), X = S-C", ["black-400", "white-1000"]),
        (PIN, "could_go(P, piece(_, knight, _), X, _)", []),
        (PIN, "move_count(P, X)", ["5"]),
        ("Nf3 Nf6 Ng1", "after(P, f6g8, N), seen_before(N, T), clock(N, C), X = T-C", ["1-4"]),
        (SCHOLAR, "turn(P, _), file(X, c), rank(X, 7)", ["c7"]),
        (SCHOLAR, "turn(P, _), worth(X, 300)", ["bishop", "knight"]),
    ],
)
def test_board_predicates(ask, position, goal, expected):
    assert ask(position, goal) == expected
