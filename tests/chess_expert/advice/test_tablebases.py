"""Advice under tablebases. Real tables are not shipped, so a stand-in gives the distances."""

import re

import chess
import chess.syzygy
import pytest

from chess_expert import Expert, review_games
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.endings.tablebases import Tablebases
from kb.errors import HornbookError

ROOK = "6n1/8/4k3/8/8/3K4/R7/8 w - - {clock} 90"


class RookTables:
    """White wins unless the rook hangs, and soonest with the rook on h2."""

    def probe_dtz(self, board):
        if not board.rooks or (not board.turn and any(board.generate_legal_captures())):
            return 0
        plies = 20 if board.rooks == chess.BB_H2 else 24
        return plies - 1 if board.turn else -plies

    def probe_wdl(self, board):
        distance = self.probe_dtz(board)
        return 2 * ((distance > 0) - (distance < 0))


@pytest.fixture
def folder(tmp_path):
    for name in ("KRvKN.rtbw", "KRvKN.rtbz"):
        (tmp_path / name).write_bytes(b"not a table".ljust(80))
    return tmp_path


def test_the_tables_choose_and_judge_within_fifty_moves(folder, monkeypatch):
    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: RookTables())
    expert = Expert(syzygy=folder)
    for clock, verdict in [(0, "confirmed"), (74, "confirmed"), (76, "refuted"), (78, "refuted")]:
        advice = expert.advise(ROOK.format(clock=clock), depth=2, move="Rb2")
        assert (advice.best.san, advice.best.origin) == ("Rh2", "tablebase")
        assert advice.asked.verdict == verdict
        assert advice.outcome == "win"
    late = expert.advise(ROOK.format(clock=80), depth=2)
    assert (late.outcome, late.best.score.cp) == ("draw", 0)
    rounded = expert.advise(ROOK.format(clock=79), search=False)  # its distance may be a ply short
    assert (rounded.outcome, rounded.best.san) == (None, "Rh2")

    skewer = expert.advise("1n6/8/8/8/8/2k4q/8/R5K1 w", depth=7)  # only the search reaches them
    assert (skewer.best.san, skewer.outcome) == ("Ra3+", "win")
    assert skewer.best.text.endswith("Rxh3 leaves a won ending.")


def test_a_review_judges_by_the_tables(folder, monkeypatch):
    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: RookTables())
    game = f'[FEN "{ROOK.format(clock=0)}"]\n\n90. Rb2 Kd5 91. Rb5+ Kc6 92. Ke3 *'
    [review] = review_games(game, nodes=300, syzygy=folder)
    assert [move.mark for move in review.moves] == [None, None, None, None, "blunder"]
    assert [move.chance for move in review.moves] == [100, 0, 100, 0, 50]


@pytest.mark.parametrize(
    ("fen", "note"),
    [
        (ROOK.format(clock=0), "is damaged"),
        ("7n/8/4k3/8/8/3K4/1Q6/8 b - - 0 1", "KQvKN"),
        ("n3k3/8/8/8/8/8/8/4K2R w K - 0 1", "castling"),
    ],
)
def test_tables_that_cannot_answer_say_why(folder, fen, note):
    notes = []
    assert not known_results(chess.Board(fen), Tablebases(folder, notes.append)).is_tabled
    assert note in notes[0]


@pytest.mark.parametrize("fen", ["R1k5/8/2K5/8/8/8/8/8 b", "k7/1R6/2K5/8/8/8/8/8 b"])
def test_a_finished_game_is_no_sign_of_damage(folder, fen):
    notes = []
    assert Tablebases(folder, notes.append).distances(chess.Board(fen)) == {}
    assert notes == []


@pytest.mark.parametrize(("name", "message"), [("gone", "cannot read"), (".", "no Syzygy tables")])
def test_a_folder_without_tables_is_an_error(tmp_path, name, message):
    with pytest.raises(HornbookError, match=message):
        Tablebases(tmp_path / name, print)


def test_a_probe_that_never_finds_its_piece_is_stopped(folder, monkeypatch):
    class Endless:
        def probe_dtz(self, board):
            while not board.pieces_mask(chess.QUEEN, chess.BLACK):
                pass

    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: Endless())
    notes = []
    assert Tablebases(folder, notes.append).distances(chess.Board(ROOK.format(clock=0))) == {}
    assert "wrong pieces" in notes[0]


@pytest.mark.parametrize("rook", [chess.BB_B2, chess.BB_E2])
def test_a_damaged_result_of_one_move_is_noticed(folder, monkeypatch, rook):
    class Damaged(RookTables):
        def probe_dtz(self, board):
            return 0 if board.rooks == rook and not board.turn else super().probe_dtz(board)

    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: Damaged())
    notes = []
    assert Tablebases(folder, notes.append).distances(chess.Board(ROOK.format(clock=0))) == {}
    assert "is damaged" in notes[0]


@pytest.fixture
def tabled(expert, folder, monkeypatch):
    """The shared expert, with the stand-in tables for one test."""
    monkeypatch.setattr(chess.syzygy, "open_tablebase", lambda path: RookTables())
    monkeypatch.setattr(expert._rulebook, "tablebases", Tablebases(folder, print))
    return expert


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        (ROOK.format(clock=0), r"Play Rh2\.\n  By the tablebase it wins\.\n"),
        ("8/8/8/8/8/8/k6K/n6R b - - 0 1", r"hornbook:kings\.pl:\d+\n  By the tablebase it loses"),
    ],
)
def test_the_tables_move_is_told_with_its_result_and_any_reason(tabled, fen, words):
    advice = tabled.advise(fen, search=False, why=True)
    assert (advice.best.origin, len(advice.best.line)) == ("tablebase", 3)
    assert re.search(words, str(advice).partition("\n\n")[0] + "\n")
