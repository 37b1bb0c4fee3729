"""Games from files and pipes reach the chess commands."""

import json

import pytest

GAMES = '[White "A"]\n\n1. e4\ne5 *\n[White "B"]\n1. e5 *\n[White "C"]\n1. f3 e5 2. g4 Qh4# 0-1\n'


@pytest.mark.parametrize("source", ["games.pgn", "-"])
def test_a_list_of_games_gets_an_answer_a_game(hornbook, folder, source):
    (folder / "games.pgn").write_text(GAMES)
    outcome = hornbook("chess", "advise", "--input", source, "--no-search", stdin=GAMES)
    first, second, third = map(json.loads, outcome.out.splitlines())
    assert first["fen"].endswith("w KQkq - 0 2")
    assert ":6: game 2 (B - ?): White's move 1: e5 is illegal" in second["error"]
    assert (third["result"], outcome.status) == ("checkmate", 2)


def test_a_position_can_be_piped(hornbook):
    assert hornbook("chess", "perft", "-", "--depth=1", stdin=GAMES).out == "29\n"
