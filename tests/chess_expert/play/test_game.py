"""Playing a game from Python."""

import chess
import pytest

from chess_expert import ChessGame, PositionError
from kb.errors import UsageError


def test_a_blunder_is_seen_punished_and_taken_back():
    game = ChessGame("1. f3 e5", nodes=3000)
    assert (game.blunder("e4"), game.blunder("g4").allowed.san) == (None, "Qh4#")
    assert game.play("g4") == chess.Move.from_uci("g2g4")
    assert "mate" in str(game.reply())
    assert game.ending() == ("0-1", "checkmate")
    with pytest.raises(UsageError, match=r"the game is over$"):
        game.play("a3")
    assert game.undo()
    assert (game.ending(), game.board.ply()) == (None, 2)


def test_each_side_moves_in_its_turn_and_the_callers_board_is_left_alone():
    board = chess.Board()
    game = ChessGame(board, side="black", level=1, seed=1, nodes=500)
    with pytest.raises(UsageError, match=r"call reply\(\)"):
        game.play("e4")
    game.reply()
    with pytest.raises(UsageError, match=r"call play\(\)"):
        game.reply()
    with pytest.raises(PositionError, match="illegal"):
        game.play("Ke5")
    assert (game.level, board.ply()) == ("random", 0)


def test_a_hint_names_the_piece_but_not_the_move():
    [hint] = ChessGame("4k3/1r6/8/8/4N3/8/4P3/4K3 w - - 0 1", nodes=3000).hint()
    assert hint == "Look at your knight on e4. The idea: attack two pieces at once."


def test_a_saved_game_goes_on(tmp_path):
    game = ChessGame(side="black", level="greedy", name="Ann", nodes=500)
    game.reply()
    (tmp_path / "saved.pgn").write_text(game.pgn())
    again = ChessGame(tmp_path / "saved.pgn", nodes=500)
    assert (again.side, again.level, again.pgn()) == (chess.BLACK, "greedy", game.pgn())
    again.resign()
    assert again.ending() == ("1-0", "resignation")


@pytest.mark.parametrize("options", [{"side": "red"}, {"level": 8}, {"time": 0}, {"rule": "x"}])
def test_options_that_mean_nothing(options):
    with pytest.raises(UsageError):
        ChessGame(**options)


def test_a_critique_reads_its_position_and_move_as_advice_does():
    game, move = ChessGame("1. e4 e5", nodes=500), chess.Move.from_uci("f1a6")
    expected = str(game.critique(game.board, move))
    assert str(game.critique(game.board, "Ba6")) == expected
    assert str(game.critique(game.board.fen(), move)) == expected
    with pytest.raises(PositionError, match="illegal"):
        game.critique(game.board, chess.Move.from_uci("e1e5"))
    with pytest.raises(PositionError, match="the game is over"):
        game.critique("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "Ke2")


@pytest.mark.parametrize(
    "options",
    [
        {"nodes": "500"},
        {"seed": [1]},
        {"name": 3},
        {"game": "1"},
        {"at": 3},
        {"notify": 3},
        {"rules": 3},
        {"book": 3},
    ],
)
def test_an_option_of_a_wrong_type_is_named(options):
    with pytest.raises(UsageError, match=f"{next(iter(options))} is .*, not "):
        ChessGame("1. e4", **options)
