"""The calls behind `advise --input`, `compare`, `perft` and `uci`."""

import chess
import pytest

import chess_expert
from chess_expert import PositionError, advise, advise_each, compare_levels, perft, serve_uci
from kb.errors import UsageError

FOOL = "1. f3 e5 2. g4"


def fool_board():
    board = chess.Board()
    for move in ("f3", "e5", "g4"):
        board.push_san(move)
    return board


def test_every_export_exists():
    assert all(hasattr(chess_expert, name) for name in chess_expert.__all__)


def test_advice_on_a_list_goes_on_past_a_bad_position(tmp_path):
    text, bad, board = advise_each([FOOL, "1. e5", fool_board()], nodes=500)
    assert str(text) == str(board) == advise(FOOL, nodes=500).summary()
    assert (bad.place, bad.to_json()) == ("positions:2: ", {"error": bad.error})
    (tmp_path / "list.txt").write_text(f"{FOOL}\n")
    [row] = advise_each(tmp_path / "list.txt", nodes=500, why=True, jobs=2)
    assert row.to_json()["suggestions"][0]["reasons"][0]["proof"]


@pytest.mark.parametrize("position", [FOOL, fool_board()])
def test_advice_at_a_move_of_a_game(position):
    assert advise(position, at="2w", nodes=2000).asked.san == "g4"


def test_levels_are_compared_lazily():
    results = compare_levels(fool_board(), depth=2)
    assert next(results).to_json()["step"] == "random"
    assert {(each.san, each.score.mate) for each in results} == {("Qh4#", 1)}


def test_perft_counts_as_python_chess_does():
    board = fool_board()
    counts = perft(FOOL, 1)
    assert (set(counts.moves), counts.fen) == (set(board.legal_moves), board.fen())
    assert perft(depth=3).to_json() == {"fen": chess.STARTING_FEN, "depth": 3, "nodes": 8902}


def test_uci_ends_with_its_commands():
    answers = []
    serve_uci(["uci", "position startpos moves f2f3 e7e5 g2g4", "go depth 2"], answers.append)
    assert (answers[0], answers[-1]) == ("id name Hornbook", "bestmove d8h4")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: advise(5), UsageError),
        (lambda: advise(depth="3"), UsageError),
        (lambda: advise(rule="mine.pl"), UsageError),
        (lambda: advise_each(5), UsageError),
        (lambda: list(advise_each([5])), UsageError),
        (lambda: compare_levels(depth=0), UsageError),
        (lambda: perft(depth=21), UsageError),
        (lambda: perft(chess.Board(None)), PositionError),
    ],
)
def test_a_call_that_cannot_work(call, error):
    with pytest.raises(error):
        call()
