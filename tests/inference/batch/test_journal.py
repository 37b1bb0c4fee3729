"""The results of a batch on disk. The tests of `chess review` try damage and a full disk."""

import json
import shutil
from pathlib import Path

import chess
import pytest

from inference.batch.journal import Journal, Receipt
from kb.errors import HornbookError

STORED = Path(__file__).parents[2] / "stored" / "0.1.0" / "half.pgn.resume"


@pytest.fixture
def stopped(tmp_path):
    path = tmp_path / "out.resume"
    journal = Journal(path, "survey", {"depth": 2}, {"time": 0.5}, resume=False)
    journal.record("first task", {"answer": 1})
    with pytest.raises(KeyboardInterrupt, match="from which it can resume"), journal:
        raise KeyboardInterrupt
    return path


def test_a_stopped_batch_goes_on_with_its_own_defaults(stopped):
    with Journal(stopped, "survey", {"depth": 2}, {"time": 0.9}, resume=True) as journal:
        assert (journal.count, journal.settings) == (1, {"depth": 2, "time": 0.5})
        assert (journal.recall("first task"), journal.recall("other")) == ({"answer": 1}, None)
    assert not stopped.exists()


@pytest.mark.parametrize(
    ("depth", "resume", "message"),
    [(2, False, "holds an unfinished survey"), (3, True, "a different `depth`")],
)
def test_an_unfinished_batch_is_not_written_over(stopped, depth, resume, message):
    before = stopped.read_bytes()
    with pytest.raises(HornbookError, match=message):
        Journal(stopped, "survey", {"depth": depth}, {}, resume=resume)
    assert stopped.read_bytes() == before


def test_a_stored_journal_is_read(tmp_path):
    path = Path(shutil.copy(STORED, tmp_path))
    header, first, _ = map(json.loads, path.read_text().splitlines())
    board = chess.Board(first["review"]["fen"])
    moves = [board.push_san(move["san"]).uci() for move in first["review"]["moves"]]
    with Journal(path, "review", header["settings"], {}, resume=True) as journal:
        assert journal.recall(" ".join([first["review"]["fen"], *moves])) == first["review"]


def test_a_receipt_holds_until_something_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text("tasks")
    output.write_text("results")

    def receipt(options="deep"):
        return Receipt("survey", str(source), options, [str(output)])

    assert receipt().read() is None
    receipt().write(2)
    assert (receipt().read(), receipt("shallow").read()) == (2, None)
    output.write_text("edited")
    assert receipt().read() is None
